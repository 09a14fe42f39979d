package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/export"
)

func buildCommand() *cobra.Command {
	var options export.Options
	var targets []string
	cmd := &cobra.Command{
		Use:   "build GAME",
		Short: "Export a game for Windows, macOS, Linux or the browser",
		Long: "Makes a folder and a zip archive for each target. Players install nothing.\n" +
			"GAME may also be the folder of a Go program that calls window.Run.",
		Example: "  novella build my-story\n  novella build my-story --target web --target windows --out release",
		Args:    oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.Targets, err = targetsNamed(targets); err != nil {
				return err
			} else if options.Out == "" {
				return wrongCallf("--out needs a folder")
			}
			options.Results, options.Messages = cmd.OutOrStdout(), cmd.ErrOrStderr()
			ctx, stop := console.UntilStopped(cmd.Context())
			defer stop()
			if err = export.Build(ctx, args[0], options); err != nil && ctx.Err() != nil {
				return errors.New("the build was interrupted")
			}
			return err
		},
	}
	f := cmd.Flags()
	f.StringSliceVar(&targets, "target", []string{"all"}, "the `platform`: linux, windows, mac, web or all; may repeat")
	f.StringVar(&options.Out, "out", "dist", "write to this `folder`")
	f.StringArrayVar(&options.PythonDirs, "python-dir", nil, "bundle the CPython in this `folder` for the system that it runs on; may repeat")
	f.BoolVar(&options.AllowCPython, "python", false, exportPythonUsage)
	return cmd
}

func targetsNamed(names []string) ([]export.Target, error) {
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		if name != "all" && !slices.Contains(export.Targets(), export.Target(name)) {
			return nil, wrongCallf("there is no target %q; give linux, windows, mac, web or all", name)
		}
	}
	return slices.DeleteFunc(export.Targets(), func(t export.Target) bool {
		return !slices.Contains(names, "all") && !slices.Contains(names, string(t))
	}), nil
}
