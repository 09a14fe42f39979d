package noveltyml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/noveltyml"
)

func outline(e *noveltyml.Element) string {
	parts := []string{e.Tag}
	for _, a := range e.Attributes {
		parts = append(parts, fmt.Sprintf("%s=%q", a.Name, a.Value))
	}
	for _, child := range e.Children {
		parts = append(parts, outline(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestParse(t *testing.T) {
	for markup, want := range map[string]string{
		`<?xml version="1.0"?><!DOCTYPE x><!-- <B> --><A><B/></A >`: `(A (B))`,
		`<A n=word m=0.5 p=10,20 s=a/b.png/>`:                       `(A n="word" m="0.5" p="10,20" s="a/b.png")`,
		`<A n = 'say "no"' m=""></A>`:                               `(A n="say \"no\"" m="")`,
		`<A n="&lt;&gt;&amp;&quot;&apos;&#x0A;&#233;"/>`:            `(A n="<>&\"'\né")`,
		`<A n="salt & pepper; a < b > c"/>`:                         `(A n="salt & pepper; a < b > c")`,
		"<A\r\n\tn=\"one\r\ntwo\"m='x ='/>":                         `(A n="one two" m="x =")`,
		`<A/><B/>`:                                                  `( (A) (B))`,
		``:                                                          `()`,
	} {
		root, faults := noveltyml.Parse(diag.NewSource("a.nml", markup))
		if got := outline(root); got != want || len(faults) > 0 {
			t.Errorf("%s: got %s %v, want %s", markup, got, faults, want)
		}
	}
}

func TestSpans(t *testing.T) {
	root, _ := noveltyml.Parse(diag.NewSource("a.nml", `<R> <A n="x &amp; y" m=5> <B/> </A> </R>`))
	a := root.Children[0]
	got := []string{a.Span.Content(), a.Open.Content(), a.Attribute("n").Span.Content(), a.Attribute("n").ValueSpan.Content(), a.Attribute("m").ValueSpan.Content()}
	if want := `<A n="x &amp; y" m=5> <B/> </A>|<A n="x &amp; y" m=5>|n="x &amp; y"|x &amp; y|5`; strings.Join(got, "|") != want || a.Empty || !a.Children[0].Empty {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMalformedMarkup(t *testing.T) {
	for markup, want := range map[string]string{
		"<R>\n<A>\n</R>":                "a.nml:2:2: <A> is never closed; end it with /> or </A>",
		"<R>\n<Image>\n</Imgae></R>":    "a.nml:3:1: </Imgae> does not close <Image>",
		"<R/>\n</A>":                    "a.nml:2:1: </A> closes nothing",
		"<R>\n<A n=\"1\"\n<B/></R>":     "a.nml:2:1: this tag has no >",
		"<R>\n<A n=\"1 m=\"2\"/></R>":   "a.nml:2:4: the value of n has no closing quotation mark",
		"<A n=\"1/>":                    "a.nml:1:4: the value of n has no closing quotation mark",
		"<A n=“1”/>":                    `a.nml:1:6: these quotation marks are curly; write plain ones (")`,
		"<A fit/>":                      `a.nml:1:4: fit has no value; write fit="..."`,
		"<A n=/>":                       "a.nml:1:4: n has no value",
		"<A n=1 n=2/>":                  "a.nml:1:8: <A> has n twice",
		"<A n=1 ,2/>":                   "a.nml:1:8: ',' cannot stand here; a value with spaces needs quotation marks",
		"<A n='&#xD800;'/>":             "a.nml:1:7: &#xD800; is no character",
		"<R>\n<!-- note\n</R>":          "a.nml:2:1: this <!-- has no -->",
		"<R>< A/></R>":                  "a.nml:1:4: a tag's name must follow <",
		"<R>\n  Hello\n</R>":            "a.nml:2:3: text between tags is left out; words to show go in the attribute text",
		strings.Repeat("<A>", 1000_000): "a.nml:1:194: tags are nested more than 64 deep",
	} {
		if _, faults := noveltyml.Parse(diag.NewSource("a.nml", markup)); faults.Error() != want {
			t.Errorf("%.40q: got %q, want %q", markup, faults.Error(), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`<?xml?><R a=1 b='&amp;&#65;'><!-- c --><A/>x</R>`)
	f.Add(`<R><A n="1 m="2"></B>`)
	f.Fuzz(func(t *testing.T, markup string) {
		root, faults := noveltyml.Parse(diag.NewSource("a.nml", markup))
		_ = faults.Report()
		var visit func(e *noveltyml.Element)
		visit = func(e *noveltyml.Element) {
			if e.Tag != "" && !strings.HasPrefix(e.Span.Content(), "<"+e.Tag) {
				t.Errorf("<%s> spans %q", e.Tag, e.Span.Content())
			}
			for _, a := range e.Attributes {
				if !strings.Contains(e.Open.Content(), a.Span.Content()) || !strings.Contains(a.Span.Content(), a.ValueSpan.Content()) {
					t.Errorf("%s spans %q in %q", a.Name, a.Span.Content(), e.Open.Content())
				}
			}
			for _, child := range e.Children {
				visit(child)
			}
		}
		visit(root)
	})
}
