package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/studio"
)

func studioCommand() *cobra.Command {
	var options studio.Options
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "studio GAME",
		Short: "Make a game in a browser, without typing code",
		Long:  "Serves Studio to this computer alone, prints its address and opens that in a browser. Each change is saved to the game's own files at once.",
		Args:  oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := console.UntilStopped(cmd.Context())
			defer stop()
			options.Page = runtimes.Finder{Progress: notifier(cmd)}.Studio
			options.ShowFolder = desktop.OpenURL
			return studio.Serve(ctx, args[0], options, func(url string) {
				fmt.Fprintln(cmd.OutOrStdout(), url)
				if noOpen {
					return
				}
				if err := desktop.OpenURL(url); err != nil {
					fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser.")
				}
				fmt.Fprintln(cmd.ErrOrStderr(), "Studio saves as you go. Ctrl+C stops it.")
			})
		},
	}
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "print the address, and open no browser")
	cmd.Flags().Uint16Var(&options.Port, "port", 0, "listen on this `port`; 0 takes any that is free")
	cmd.Flags().BoolVar(&options.AllowCPython, "python", false, exportPythonUsage)
	return cmd
}
