package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/stats"
)

func statsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "stats GAME",
		Short: "Count lines and words by speaker, label and route",
		Args:  oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, faults := game.Inspect(args[0])
			if g == nil {
				return faults.Errors()
			}
			s := stats.Of(g, faults)
			if asJSON {
				return recordEncoder(cmd.OutOrStdout()).Encode(s)
			}
			_, err := io.WriteString(cmd.OutOrStdout(), diag.Printable(statsReport(s)))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// statsReport puts names last, so that the columns line up in any alphabet.
func statsReport(s *stats.Stats) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %s: %s to read it all\n%s, %s, %s\n", diag.Counted(s.Lines, "line"), diag.Counted(s.Words, "word"), readingTime(s.Words),
		diag.Counted(len(s.Labels), "label"), diag.Counted(s.Menus, "menu"), diag.Counted(s.Choices, "choice"))
	const row = "%8v %9v  %s\n"
	fmt.Fprintf(&b, "\n"+row, "Lines", "Words", "Speaker")
	for _, speaker := range s.Speakers {
		if speaker.Name != "" {
			speaker.Speaker += " (" + speaker.Name + ")"
		}
		fmt.Fprintf(&b, row, speaker.Lines, speaker.Words, speaker.Speaker)
	}
	fmt.Fprintf(&b, "\n"+row, "Lines", "Words", "Label")
	for _, label := range s.Labels {
		if label.Lines > 0 {
			fmt.Fprintf(&b, row, label.Lines, label.Words, label.Label)
		}
	}
	fmt.Fprintf(&b, "\n"+row, "Shortest", "Longest", "Route, in words, to the ending")
	for _, route := range s.Routes {
		time := readingTime(route.Shortest)
		if longest := readingTime(route.Longest); longest != time {
			time += " to " + longest
		}
		fmt.Fprintf(&b, row, route.Shortest, route.Longest, route.Ending+" ("+time+")")
	}
	return b.String()
}

func readingTime(words int) string {
	minutes := (words + stats.WordsPerMinute - 1) / stats.WordsPerMinute
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
