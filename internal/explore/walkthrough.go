package explore

import (
	"fmt"
	"strings"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

// Walkthrough returns a guide to each ending, in Markdown.
func (r *Result) Walkthrough(g *runner.Game) (string, error) {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s: a walkthrough\n", literal(g.Config.Title))
	if !r.Complete {
		b.WriteString("\nNot every route was tried, so the game may have more endings than these.\n")
	}
	for _, ending := range r.Endings {
		fmt.Fprintf(&b, "\n## %s\n\n", literal(ending.Label))
		steps, err := stepsOf(g, ending.Route)
		if err != nil {
			return "", fmt.Errorf("the route to %s did not play again: %w", ending.Label, err)
		}
		if ending.Route.byChance {
			b.WriteString("Chance plays a part in this route, so it may take more than one try.\n\n")
		}
		if len(steps) == 0 {
			b.WriteString("There is nothing to choose.\n")
		}
		for i, step := range steps {
			fmt.Fprintf(&b, "%d. %s\n", i+1, step)
		}
	}
	return b.String(), nil
}

func stepsOf(g *runner.Game, route *Route) (steps []string, err error) {
	var said string
	add := func(format string, args ...any) {
		step := fmt.Sprintf(format, args...)
		if said != "" {
			step += " (after “" + literal(shortened(said)) + "”)"
		}
		steps, said = append(steps, step), ""
	}
	_, err = trace.Run(g, route.Options, func(record trace.Record) error {
		switch record.Kind {
		case trace.Say:
			said = record.Text
		case trace.Menu:
			add("Choose **%s**", literal(record.Choices[record.Chose]))
		case trace.Screen:
			label := record.Choices[record.Chose]
			if strings.TrimSpace(label) == "" {
				label = fmt.Sprint("button ", record.Chose+1)
			}
			add("On the screen %s: **%s**", literal(*record.Name), literal(label))
		case trace.Input:
			if said = record.Prompt; record.Answer == "" {
				add("Type nothing")
			} else {
				add("Type **%s**", literal(record.Answer))
			}
		case trace.Restart:
			said = ""
			add("Read to the end, and start a new game")
		}
		return nil
	})
	return steps, err
}

func shortened(text string) string {
	const longest = 60
	if characters := []rune(text); len(characters) > longest {
		return "…" + string(characters[len(characters)-longest:])
	}
	return text
}

// literal returns Markdown that reads as the text does, on one line.
func literal(text string) string {
	var b strings.Builder
	for _, c := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_[]<>#|~&", c) {
			b.WriteByte('\\')
		}
		b.WriteRune(c)
	}
	return b.String()
}
