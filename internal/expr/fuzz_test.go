package expr

import (
	"bytes"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

const fuzzSteps = 20_000

func addExamples(f *testing.F) {
	for _, file := range readTranscripts(f, "*") {
		for _, e := range file.examples {
			f.Add(e.source)
		}
	}
}

func FuzzParse(f *testing.F) {
	addExamples(f)
	f.Fuzz(func(t *testing.T, source string) {
		d, span := Dialect{LowercaseConstants: true}, whole(source)
		e, inExpr := d.ParseExpr(span)
		b, inBlock := d.ParseBlock(span)
		_, inParams := d.ParseParams(span)
		_, inArgs := d.ParseArgs(span)
		_, inTarget := d.ParseTarget(span)
		for _, fault := range []*diag.Diagnostic{inExpr, inBlock, inParams, inArgs, inTarget} {
			if fault != nil && (fault.Span.Start > fault.Span.End || int(fault.Span.End) > len(source) || fault.Report() == "") {
				t.Errorf("%s has no place in the source", fault.Message)
			}
		}
		if e != nil && e.String() == "" || b != nil && len(b.Assigned()) > 0 && b.String() == "" {
			t.Error("the source prints as nothing")
		}
	})
}

// FuzzRun also checks that whatever a block leaves behind can be saved and loaded.
func FuzzRun(f *testing.F) {
	addExamples(f)
	f.Fuzz(func(t *testing.T, source string) {
		b, fault := Dialect{}.ParseBlock(whole(source))
		if fault != nil {
			return
		}
		s := newStory()
		s.Steps = fuzzSteps
		_ = s.Exec(b, nil)
		var all value.Tuple
		for _, v := range s.variables.All() {
			all = append(all, v)
		}
		if _, err := s.Heap.ReprWithin(all, new(value.Budget(fuzzSteps))); err != nil {
			return
		}
		first, err := value.Marshal(s.Heap, all)
		if err != nil {
			return
		}
		other := new(value.Heap)
		loaded, err := value.UnmarshalWith(other, first, NewResolver(b.Functions(), nil))
		if err != nil {
			t.Fatalf("%s cannot be loaded: %v", first, err)
		}
		// Bytes that are not UTF-8, which no loaded script has, come back as one character.
		if second, _ := value.Marshal(other, loaded); !bytes.Equal(first, second) && !bytes.ContainsRune(first, '\uFFFD') {
			t.Fatalf("%s came back as %s", first, second)
		}
	})
}

func FuzzInterpolate(f *testing.F) {
	f.Add("[name!cq:>8] [[ [stats[hp]] %(name)5s %% [', '.join(stats)] [echo!i] [it's")
	f.Fuzz(func(t *testing.T, text string) {
		s := newStory()
		s.mustRun(t, "name, stats = 'ada', {'hp': 1}")
		s.variables.Set("echo", value.Str(text))
		s.Steps = fuzzSteps
		_, _ = s.InterpolateLine(text, nil)
		for _, in := range Interpolations(text) {
			if text[in.Start] != '[' || in.End > len(text) || (in.Expr == nil) == (in.Problem == "") {
				t.Errorf("%+v", in)
			}
		}
	})
}

// TestTheLibraryTakesAnyArguments calls everything with ill-matched values.
func TestTheLibraryTakesAnyArguments(t *testing.T) {
	s := newStory()
	s.mustRun(t, `samples = (None, -1, 2, 2 ** 62 - 1 + 2 ** 62, -2 ** 62 * 2, 1e999, 1e999 * 0, '', 'é{}%s', (), (1, 'a'), [2.5, 1],
		{'a': 1}, {1}, frozenset([1]), range(-2 ** 62 * 2, 2 ** 62, 3), iter('ab'), len, random, ValueError('a'))`)
	v, _ := s.variables.Get("samples")
	samples := append(v.(value.Tuple), value.NewRecord("list"), &value.Reference{Kind: "str"})
	s.Steps = 500
	base := s.Heap.Snapshot()
	try := func(name string, fn value.Value, args ...value.Value) {
		defer func() {
			if r := recover(); r != nil {
				t.Fatalf("%s%s: %v", name, s.Heap.Repr(value.Tuple(args)), r)
			}
		}()
		*s.Heap = base.Snapshot()
		if v, err := s.Call(fn, positional(args...)); (v == nil) == (err == nil) {
			t.Fatalf("%s%s gave %v and %v", name, s.Heap.Repr(value.Tuple(args)), v, err)
		}
	}
	exercise := func(name string, fn value.Value) {
		try(name, fn)
		for i, a := range samples {
			try(name, fn, a)
			for j, b := range samples {
				try(name, fn, a, b)
				try(name, fn, a, b, samples[(i+3*j)%len(samples)])
			}
		}
	}
	for name, fn := range library {
		exercise(name, fn)
	}
	for _, receiver := range samples {
		for name := range methods[receiver.Type()] {
			exercise(s.Heap.Repr(receiver)+"."+name, bindMethod(receiver, name))
		}
	}
	for _, op := range []string{"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "<", "==", "in", "is"} {
		exercise(op, &Builtin{op, func(t *Thread, a Arguments) (value.Value, error) {
			if a.Len() != 2 {
				return nil, nil
			}
			return t.Binary(op, a.Positional[0], a.Positional[1])
		}})
	}
}
