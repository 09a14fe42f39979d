package main

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/lint"
)

func lintCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "lint GAME",
		Short: "Find mistakes in a game without playing it",
		Long: "Lists what keeps a game from loading, or else what would go wrong in play.\n" +
			"A comment such as `# lint: ignore unreachable-label` silences a finding.",
		Args: oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			defer postponeCollection()()
			findings := lint.Open(args[0])
			write := writeFindings
			if asJSON {
				write = writeFindingsAsJSON
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			write(out, findings)
			if err := out.Flush(); err != nil {
				return err
			}
			errors := len(findings.Errors())
			if !asJSON {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s, %s\n", diag.Counted(errors, "error"), diag.Counted(len(findings)-errors, "warning"))
			}
			if errors > 0 {
				return errReported
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each finding as a line of JSON")
	return cmd
}

// writeFindings ends each message with its code, which is what silences it.
func writeFindings(out io.Writer, findings diag.List) {
	for _, d := range findings {
		coded := *d
		coded.Message += " [" + d.Code + "]"
		fmt.Fprint(out, diag.Printable(coded.Report()))
	}
}

type findingRecord struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
}

func recordOf(d *diag.Diagnostic) findingRecord {
	at := d.Span.Position()
	return findingRecord{at.File, at.Line, at.Column, d.Severity.String(), d.Code, d.Message}
}

func writeFindingsAsJSON(out io.Writer, findings diag.List) {
	encoder := recordEncoder(out)
	for _, d := range findings {
		_ = encoder.Encode(recordOf(d)) // Flushing reports it.
	}
}
