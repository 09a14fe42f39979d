package main

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/graph"
)

func graphCommand() *cobra.Command {
	writers := map[string]func(*graph.Graph) string{
		"html": (*graph.Graph).HTML, "svg": (*graph.Graph).SVG, "dot": (*graph.Graph).DOT, "json": (*graph.Graph).JSON,
	}
	var format, out string
	cmd := &cobra.Command{
		Use:     "graph GAME",
		Short:   "Draw a story's labels, choices, conditions and endings",
		Example: "  novella graph my-story --out map.html",
		Args:    oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			format = cmp.Or(format, strings.TrimPrefix(strings.ToLower(filepath.Ext(out)), "."), "html")
			write := writers[format]
			if write == nil {
				return wrongCallf("there is no format %q; give --format html, svg, dot or json", format)
			}
			g, faults := game.Inspect(args[0])
			if g == nil {
				return faults.Errors()
			}
			text := write(graph.Build(g, faults))
			if out != "" {
				return replaceFile(out, []byte(text))
			}
			_, err := io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "html, svg, dot or json (default: by the name of --out, or html)")
	addOutputFlag(cmd, &out, "out", "write to this `file` and not to standard output")
	return cmd
}
