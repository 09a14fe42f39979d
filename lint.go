package novella

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
)

// Problem is a fault that [Game.Lint] found.
type Problem struct {
	File         string // A script, or the Go file that built the statement.
	Line, Column int    // From 1; each is 0 when it is not known.
	Warning      bool   // It is advice, and not an error.
	Code         string // Stable, such as "unknown-label".
	Message      string
}

// String returns the problem as a compiler would print it.
func (p Problem) String() string {
	severity := diag.Error
	if p.Warning {
		severity = diag.Warning
	}
	text := severity.String() + ": " + p.Message
	if p.File == "" {
		return text
	}
	return diag.Position{File: p.File, Line: p.Line, Column: p.Column}.String() + ": " + text
}

// Lint checks the game without playing it, as the command `novella lint` does. It
// also warns, with the code "runs-off-end", of a built label that can reach its
// end while another follows: a script would fall through there, and it does not.
func (g *Game) Lint() []Problem {
	defined, faults := g.load(runner.CPython{Withheld: true})
	faults = lint.Game(defined, faults)
	if defined != nil {
		faults = append(faults, g.runningOff()...)
	}
	var problems []Problem
	for _, d := range faults {
		at := d.Span.Position()
		problems = append(problems, Problem{at.File, at.Line, at.Column, d.Severity == diag.Warning, d.Code, d.Message})
	}
	return problems
}

func (g *Game) runningOff() (faults diag.List) {
	var previous *Label
	for _, p := range g.parts {
		l, ok := p.(*Label)
		if !ok || l.storylet {
			continue
		}
		if previous != nil && previous.needsReturn() {
			faults.Add(diag.Warningf(spanAt(previous.at.position()), "runs-off-end",
				"the label %q can run off its end, where it returns and does not go on to %q; end it with Jump or Return",
				previous.name, l.name))
		}
		previous = l
	}
	return faults
}
