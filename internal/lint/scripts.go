package lint

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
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

// checkRun checks a `run` statement or a Run action.
func (l *linter) checkRun(span diag.Span, name string, args []*expr.Tree) {
	if unknown := l.game.UnknownCommand(span, name); unknown != nil {
		l.report(unknown)
	}
	function, scripted := l.game.Scripts().Functions[name]
	spread := slices.ContainsFunc(args, func(t *expr.Tree) bool { return t.Kind == expr.TreeSpread })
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
