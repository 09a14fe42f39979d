package edit

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// shown types a line, and returns its script, the form that is read back and what a player sees.
func shown(t *testing.T, file, typed string) (code, form, seen string) {
	t.Helper()
	p := open(t, texts{file: "default name = 'Ash'\nlabel start:\n    pass\n"})
	c, err := p.Insert(Place{Ref{File: file, Line: 2}, Last}, say(typed))
	if err != nil {
		t.Fatalf("%q: %v", typed, err)
	}
	n, _ := c.after.item(c.Ref)
	thread := expr.Thread{Heap: new(value.Heap)}
	seen, err = thread.InterpolateLine(n.statement.(*story.Say).Text, expr.Locals{"name": value.Str("Ash")})
	if err != nil {
		t.Fatalf("%q: %v", typed, err)
	}
	return n.code(), c.after.read(n).Text, markup.Plain(seen)
}

func TestTypedText(t *testing.T) {
	for _, c := range []struct{ typed, code, seen string }{
		{`She said "no".`, `"She said \"no\"."`, ""},
		{`C:\new\`, `"C:\\new\\"`, ""},
		{"One\ntwo  three\tfour", `"One\ntwo \ three\u0009four"`, ""},
		{"100% sure, 5%% or %(name)s", `"100% sure, 5%%%% or %%(name)s"`, ""},
		{"[sighs] [1] [max] [[x]] [", `"[[sighs] [[1] [[max] [[[[x]] [["`, ""},
		{"{sic} {", `"{{sic} {{"`, ""},
		{"# Not a comment: really", `"# Not a comment: really"`, ""},
		{"", `""`, ""},
		{`[name], [name!u], [len(name) % 2], [name + "]"]`, `"[name], [name!u], [len(name) % 2], [name + \"]\"]"`, "Ash, ASH, 1, Ash]"},
		{"{b}[[name]{/b} {{b} [[[name]]", `"{b}[[name]{/b} {{b} [[[name]]"`, "[name] {b} [Ash]"},
	} {
		if c.seen == "" {
			c.seen = c.typed
		}
		if code, form, seen := shown(t, main, c.typed); code != c.code || form != c.typed || seen != c.seen {
			t.Errorf("%q is written %s, read as %q and seen as %q", c.typed, code, form, seen)
		}
	}
	if code, _, _ := shown(t, "script.rpy", "100% sure"); code != `"100%% sure"` {
		t.Errorf("in a .rpy file it is written %s", code)
	}
}

func TestFieldsThatTheStoryHasStayFields(t *testing.T) {
	runExamples(t, []example{{name: "in another line", do: insert(line(2), After, say("[set_by_a_screen]")), text: `
label start:
    "Hello, [set_by_a_screen]."
+    "[set_by_a_screen]"
`}, {name: "unknown ones", do: alter(line(2), func(i *Item) { i.Text += " [new]" }), text: `
label start:
-    "[unknown] {own}%(old)s{/own}"
+    "[unknown] {own}%(old)s{/own} [[new]"
`}})
}

func FuzzText(f *testing.F) {
	f.Add("a [b] {c} 5% \"d\" \\ \n [[ %( {{")
	f.Fuzz(func(t *testing.T, typed string) {
		typed = unixRows(strings.ToValidUTF8(typed, "?"))
		p := open(t, texts{main: "default name = 1\n"})
		for _, field := range runs(typed) {
			if field != "" && p.works(field) {
				return
			}
		}
		if _, form, seen := shown(t, main, typed); form != typed || seen != typed {
			t.Errorf("%q is read as %q and seen as %q", typed, form, seen)
		}
	})
}

func TestParts(t *testing.T) {
	for source, want := range map[string]string{
		"(a) and ((b) and c)":             "a and b and c",
		"(a or b) and not (c == 1)":       "(a or b) and not c == 1",
		"not (a and b) or (c and d)":      "not (a and b) or c and d",
		"(a - b) - (c - d) * (e * f)":     "a - b - (c - d) * (e * f)",
		"(a < b) == (not c)":              "(a < b) == (not c)",
		"(0 < a < 3) and (a if b else c)": "0 < a < 3 and (a if b else c)",
		"(a | b) + (-c) * (d ** 2) - -1":  "(a | b) + -c * d ** 2 - -1",
		"'x' not  in (1, 2)":              `"x" not in (1, 2)`,
		"(lambda: 1)":                     "(lambda: 1)",
		"(n := 1) > len(bag)":             "(n := 1) > len(bag)",
		"visited('a.b') is not none":      `visited("a.b") is not None`,
		`'\x07\\é"'`:                      `"\a\\é\""`,
		"f(1,\n2) + (a **\nb)":            "f(1,\n2) + (a **\nb)",
	} {
		p := part(source)
		if got, err := p.Script(); got != want || err != nil || !samePart(p, part(got)) {
			t.Errorf("%s is written %s (%v), want %s", source, got, err, want)
		}
	}
	want := &Part{Kind: AndPart, Parts: []Part{
		{Kind: NotPart, Parts: []Part{{Kind: VisitedPart, Text: "pier"}}},
		{ComparePart, ">=", []Part{{ArithmeticPart, "+", []Part{{Kind: VariablePart, Text: "a.b"}, {Kind: NumberPart, Text: "-1"}}}, {Kind: RawPart, Text: "len(c)"}}},
		{Kind: ConstantPart, Text: "True"},
	}}
	if got := part("not visited('pier') and a.b + -1 >= len(c) and true"); !samePart(got, want) {
		t.Errorf("got %+v", got)
	}
	for _, wrong := range []Part{
		{}, {Kind: VariablePart}, {Kind: VariablePart, Text: "a or b"}, {Kind: NumberPart, Text: "1,5"}, {Kind: RawPart, Text: "a)"},
		{Kind: ComparePart, Text: "+", Parts: want.Parts[:2]}, {Kind: NotPart}, {Kind: ConstantPart, Text: "Maybe"},
	} {
		if text, err := wrong.Script(); err == nil {
			t.Errorf("%+v is written %s", wrong, text)
		}
	}
}

func FuzzPart(f *testing.F) {
	f.Add("not (a or 'b') and (1 + -2) * f(x)[0] < 3 < 4")
	f.Fuzz(func(t *testing.T, source string) {
		p, err := parsePart(source)
		if err != nil || strings.ToValidUTF8(source, "") != source {
			return
		}
		text, err := p.Script()
		if err != nil {
			t.Fatalf("%q: %v", source, err)
		}
		if again, err := parsePart(text); err != nil || shape(again) != shape(p) {
			t.Errorf("%q is written %q, which reads as %+v (%v)", source, text, again, err)
		}
	})
}

// shape returns a part without the digits of its numbers, which may lose their leading zeros.
func shape(p Part) string {
	text := string(p.Kind) + " " + flag(p.Kind != NumberPart, p.Text)
	for _, inner := range p.Parts {
		text += "(" + shape(inner) + ")"
	}
	return text
}
