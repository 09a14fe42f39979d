package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/export"
)

func packCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "pack DIR --out F.nvz",
		Short:   "Make a content package",
		Long:    "Checks the files of a folder and writes them as one file, which any game can use by having it in its own folder.",
		Example: "  novella pack art/harbour --out my-story/harbour.nvz",
		Args:    oneArgument("folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := os.Stat(args[0])
			switch {
			case !assets.IsPackage(out):
				return wrongCallf("pack needs --out, the file to write, with a name that ends in %s", assets.PackageExtension)
			case err != nil || !dir.IsDir():
				return wrongCallf("%s is not a folder", args[0])
			}
			if info, err := os.Stat(out); err == nil && !info.Mode().IsRegular() {
				return wrongCallf("%s is in the way, and is not a file", out)
			}
			return export.Package(args[0], export.Options{Out: out, Results: cmd.OutOrStdout(), Messages: cmd.ErrOrStderr()})
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write")
	return cmd
}
