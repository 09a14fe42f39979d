package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/convert"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
)

func convertCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "convert GAME --out DIR",
		Short:   "Write a Twine or Showpony story as a .novella project",
		Long:    "Writes a game as .novella scripts that play the same, with its maps, pictures and sounds, in a folder that is new or empty.",
		Example: "  novella convert examples/adventure --out my-adventure",
		Args:    oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return wrongCallf("convert needs --out, the folder to write")
			}
			g, faults := game.Inspect(args[0])
			if faults.HasErrors() {
				return faults.Errors()
			}
			// What the story leaves out will no longer be there to be warned of.
			fmt.Fprint(cmd.ErrOrStderr(), diag.Printable(faults.Report()))
			made, err := convert.Write(g, game.IsLowered(args[0]), out)
			for _, name := range made {
				fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(out, name))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `folder` to write")
	return cmd
}
