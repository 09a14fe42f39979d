package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
)

func fmtCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:   "fmt GAME",
		Short: "Give scripts the standard indentation and spacing",
		Long:  "Rewrites the scripts that need it, and lists them. Comments and line ids stay as they are.",
		Args:  oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, scripts, err := game.Find(args[0])
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			folder, ok := game.Folder(args[0])
			if !ok {
				return wrongCallf("fmt works on a folder or a script; unpack %s first", args[0])
			}
			var outcome error
			for _, name := range slices.DeleteFunc(scripts, func(name string) bool { return !script.IsScript(name) }) {
				file := filepath.Join(folder, name)
				if _, err := os.Stat(file); err != nil {
					continue // It is in a package or an archive.
				}
				changed, err := formatFile(file, check)
				if err != nil {
					fmt.Fprint(cmd.ErrOrStderr(), diag.Printable(report(err)))
				} else if changed {
					fmt.Fprintln(cmd.OutOrStdout(), diag.Printable(file))
				}
				if err != nil || changed && check {
					outcome = errReported
				}
			}
			return outcome
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and fail if a script would change")
	return cmd
}

func formatFile(file string, check bool) (changed bool, err error) {
	data, err := readText(file)
	if err != nil {
		return false, err
	}
	src, fault := diag.Decode(file, data)
	if fault != nil {
		return false, fault
	}
	text, faults := script.Format(src)
	switch {
	case faults != nil:
		return false, faults
	case text == src.Text || check:
		return text != src.Text, nil
	}
	return true, replaceFile(file, diag.EncodeLike(data, text))
}
