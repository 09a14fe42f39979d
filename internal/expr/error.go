package expr

import (
	"errors"
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Error is a Python exception.
type Error struct {
	Kind    string // Such as "TypeError".
	Message string
	Span    diag.Span // What failed. It is zero for an interpolation.
	Stack   []Frame   // The functions in progress, outermost first.
}

// Frame is one call in progress.
type Frame struct {
	Function string
	Span     diag.Span // Where it was called.
}

// Errorf returns an exception. When a Builtin or the Host returns one, the
// thread adds the place and the stack.
func Errorf(kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Message == "" {
		return e.Kind
	}
	return e.Kind + ": " + e.Message
}

// failure is the panic that carries an error to the nearest exported method.
type failure struct{ err error }

func (t *Thread) fail(kind, format string, args ...any) { t.pass(Errorf(kind, format, args...)) }

func (t *Thread) typeError(format string, args ...any) { t.fail("TypeError", format, args...) }

func (t *Thread) valueError(format string, args ...any) { t.fail("ValueError", format, args...) }

// pass fails with the error of a Builtin or the Host, if there is one.
func (t *Thread) pass(err error) {
	if err == nil {
		return
	}
	//nolint:errorlint // An error that wraps an exception is the caller's own, and passes unchanged.
	if e, ok := err.(*Error); ok && e.Span.Source == nil {
		err = &Error{e.Kind, e.Message, t.place(), slices.Clone(t.calls)}
	}
	panic(failure{err})
}

// check fails with the exception for an error of package value, if there is one.
func (t *Thread) check(err error) {
	switch {
	case err == nil:
	case errors.Is(err, value.ErrBudget):
		t.fail("RuntimeError", "this code ran for too long or used too much memory; is there an endless loop?")
	case errors.Is(err, value.ErrTooDeep):
		t.fail("RecursionError", "%v", err)
	case errors.Is(err, value.ErrTooLarge):
		t.fail("MemoryError", "%v", err)
	default:
		t.typeError("%v", err)
	}
}

// place returns the span being evaluated, if it is in a file.
func (t *Thread) place() diag.Span {
	if t.at == nil || t.at.Source == nil || t.at.Source.Name == textSource {
		return diag.Span{}
	}
	return *t.at
}

// suggestion returns the end of a message about a name that may be misspelt.
func suggestion(name string, candidates []string) string {
	slices.Sort(candidates) // They may come from a map, and the first wins a tie.
	if best := diag.Closest(name, candidates); best != "" {
		return ". Did you mean: '" + best + "'?"
	}
	return ""
}

// brief returns the repr of v, cut to a length that suits a message.
func (t *Thread) brief(v value.Value) string {
	const longest = 100
	s, err := t.Heap.ReprWithin(v, new(value.Budget(10*longest)))
	if runes := []rune(s); len(runes) > longest || err != nil {
		return string(runes[:min(longest, len(runes))]) + "..."
	}
	return s
}
