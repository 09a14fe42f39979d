package runner

import (
	"errors"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// maxFramesShown keeps the report of a deep recursion readable.
const maxFramesShown = 12

// storyError describes a fault in play, with the calls that led to it.
func (r *Runner) storyError(err error) *diag.Diagnostic {
	var place diag.Span
	if statement := r.instruction(r.state.At).statement; statement != nil && (r.serial > 0 || r.state.Visits.Len() > 0) {
		place = statement.Place()
	}
	d := diagnose(err, place, "story-error")
	for c, n := r.state.Calls, 0; c != nil && n < maxFramesShown; c, n = c.Below, n+1 {
		if caller := r.instruction(c.Top.From).statement; caller != nil {
			d = d.Note(caller.Place(), "called from here")
		}
	}
	return d
}

// diagnose gives an error the most exact place known, or else that of the
// statement.
func diagnose(err error, statement diag.Span, code string) *diag.Diagnostic {
	if known, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d := *known
		d.Notes = d.Notes[:len(d.Notes):len(d.Notes)]
		if d.Span.Source == nil {
			d.Span = statement
		}
		return &d
	}
	if errors.Is(err, errMoved) || errors.Is(err, errEnded) {
		return diag.Errorf(statement, code, "the story cannot jump, call or end from a definition")
	}
	e, ok := errors.AsType[*expr.Error](err)
	if !ok {
		return diag.Errorf(statement, code, "%v", err)
	}
	d := diag.Errorf(statement, code, "%s: %s", e.Kind, e.Message)
	if e.Span.Source == nil || e.Span.Source.Name == "" {
		return d // It arose in text, such as an interpolation, that is no file.
	}
	d.Span = e.Span
	last := e.Span.Position()
	for i := len(e.Stack) - 1; i >= 0 && len(d.Notes) < maxFramesShown; i-- {
		caller := e.Stack[i].Span
		if caller.Source == nil || caller.Source.Name == "" {
			caller = statement
		}
		if at := caller.Position(); at.File != last.File || at.Line != last.Line {
			d, last = d.Note(caller, "called from here"), at
		}
	}
	return d
}

// wrongCall blames arguments that do not fit on the call, not on the parameters.
func wrongCall(kind, name string, err error) error {
	if e, ok := errors.AsType[*expr.Error](err); ok {
		return expr.Errorf(e.Kind, "the %s %q: %s", kind, name, e.Message)
	}
	return err
}
