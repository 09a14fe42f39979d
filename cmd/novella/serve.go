package main

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/export"
)

func serveCommand() *cobra.Command {
	var port uint16
	var options export.Options
	cmd := &cobra.Command{
		Use:   "serve GAME",
		Short: "Play a game in a browser, reloading when a file changes",
		Long:  "Exports for the web, serves that to this computer alone, and prints its address.",
		Args:  oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := console.UntilStopped(cmd.Context())
			defer stop()
			var config net.ListenConfig
			listener, err := config.Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
			if err != nil && !cmd.Flags().Changed("port") {
				notifier(cmd)(fmt.Sprintf("port %d is taken; on another, the browser keeps other saves", port))
				listener, err = config.Listen(ctx, "tcp", "127.0.0.1:0")
			}
			if err != nil {
				return err
			}
			options.Messages = cmd.ErrOrStderr()
			return export.Serve(ctx, listener, args[0], options, func() {
				fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
				fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl+C stops the server.")
			})
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 8041, "listen on this `port`; 0 takes any that is free")
	cmd.Flags().BoolVar(&options.AllowCPython, "python", false, exportPythonUsage)
	return cmd
}
