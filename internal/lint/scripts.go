package lint

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
)

// gatherScripts notes what object scripts may change or name.
func (l *linter) gatherScripts() {
	scripts := l.game.Scripts()
	for _, name := range scripts.Variables {
		l.variable(name).open()
	}
	for _, text := range scripts.Texts {
		l.mentions.add(text)
	}
}

// checkScripts checks the names that object scripts give to their library.
func (l *linter) checkScripts() {
	for _, m := range l.game.Scripts().Mentions {
		switch m.Of {
		case runner.ALabel:
			l.checkLabel(m.Span, m.Name)
		case runner.AnObject:
			// A script may be asking whether there is one, as it gets null if not.
			if unknown := l.unknownObject(m.Span, m.Name); unknown != nil {
				unknown.Severity = diag.Warning
				l.report(unknown)
			}
		case runner.ASound:
			l.checkSound(m.Span, l.game.Aliased(m.Name))
		case runner.AMovie:
			l.checkMovie(m.Span, m.Name)
		case runner.AVariable, runner.AHandler: // Any variable will do, and loading checks handlers.
		}
	}
}

// checkRun checks a `run` statement or a Run action.
func (l *linter) checkRun(span diag.Span, name string, args []*expr.Tree) {
	if unknown := l.game.UnknownCommand(span, name); unknown != nil {
		l.report(unknown)
	}
	function, scripted := l.game.Scripts().Functions[name]
	spread := slices.ContainsFunc(args, isSpread)
	if !scripted || spread || function.Least <= len(args) && len(args) <= function.Most {
		return
	}
	takes := fmt.Sprint(function.Most)
	if function.Least < function.Most {
		takes = fmt.Sprint(function.Least, " to ", takes)
	}
	l.report(diag.Errorf(span, wrongArguments, "the number of arguments to %s is %s, not %d", name, takes, len(args)).
		Note(function.Span, "it is defined here"))
}
