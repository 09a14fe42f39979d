package main

import (
	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/lsp"
)

func lspCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server for an editor, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return lsp.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), version())
		},
	}
}
