package expr

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/cow"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// story is a Host with a thread to run on.
type story struct {
	Thread
	variables cow.Map[value.Value]
	generator *rand.PCG
	functions []*Function
}

func newStory() *story {
	s := &story{generator: rand.NewPCG(1, 2)}
	s.Thread = Thread{Heap: new(value.Heap), Host: storyHost{s}}
	return s
}

type storyHost struct{ *story }

func (h storyHost) Get(name string) (value.Value, bool) { return h.variables.Get(name) }
func (h storyHost) Random() uint64                      { return h.generator.Uint64() }

func (h storyHost) Set(name string, v value.Value) error {
	h.variables.Set(name, v)
	return nil
}

func (h storyHost) Delete(name string) error {
	h.variables.Delete(name)
	return nil
}

func (h storyHost) Names() (names []string) {
	for name := range h.variables.All() {
		names = append(names, name)
	}
	return names
}

func (storyHost) Call(_ *Thread, callee *value.Record, _ Arguments) (value.Value, error) {
	return nil, Errorf("TypeError", "'%s' object is not callable", callee.Kind)
}

func whole(text string) diag.Span { return diag.NewSource("test.rpy", text).Whole() }

func mustParse(t testing.TB, source string) *Block {
	t.Helper()
	b, fault := Dialect{}.ParseBlock(whole(source))
	if fault != nil {
		t.Fatal(fault)
	}
	return b
}

func (s *story) mustRun(t testing.TB, source string) {
	t.Helper()
	b := mustParse(t, source)
	s.functions = append(s.functions, b.Functions()...)
	if err := s.Exec(b, nil); err != nil {
		t.Fatal(err)
	}
}

// outcome runs a block whose last line is an expression. It returns the repr of
// that, or an error with its place.
func (s *story) outcome(source string) string {
	file, last := whole(source).Source, strings.LastIndexByte(source, '\n')+1
	b, fault := Dialect{}.ParseBlock(file.Span(0, last))
	e, lastFault := Dialect{}.ParseExpr(file.Span(last, len(source)))
	if fault == nil {
		fault = lastFault
	}
	if fault != nil {
		return "SyntaxError: " + fault.Message + place(fault.Span)
	}
	err := s.Exec(b, nil)
	if err == nil {
		var v value.Value
		if v, err = s.Eval(e, nil); err == nil {
			return s.Heap.Repr(v)
		}
	}
	text := err.Error()
	if exception, ok := errors.AsType[*Error](err); ok {
		text = exception.Kind + ": " + exception.Message + place(exception.Span)
		for i, frame := range exception.Stack[:min(3, len(exception.Stack))] {
			text += fmt.Sprintf(" %d:%s%s", i+1, frame.Function, place(frame.Span))
		}
	}
	return text
}

func place(span diag.Span) string {
	at := span.Position()
	return fmt.Sprintf(" @%d:%d", at.Line, at.Column)
}

func (s *story) want(t *testing.T, source, want string) {
	t.Helper()
	if got := s.outcome(source); got != want {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}
