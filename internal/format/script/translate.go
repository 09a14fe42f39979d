package script

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func (r *reader) translate() {
	t := &story.Translate{Span: r.span(), Language: r.name("the name of a language"), BlockEnd: len(r.text)}
	if t.Language == "None" {
		t.Language = ""
	}
	for _, line := range r.rest[:r.line.Inner] {
		if !line.Blank() {
			t.BlockEnd = int(line.CodeEnd)
		}
	}
	outer, definitions, blocks := r.scope, len(r.script.Definitions), len(r.script.PythonBlocks)
	r.inInit = false
	switch word := r.peekWord(); {
	case word == "python" || word == "style" && !strings.HasPrefix(r.text[r.pos:], "style."):
		r.initLine()
	case word == "strings" && r.accept(word):
		r.open("`translate strings`")
		t.Strings = r.inner().stringPairs()
	default:
		t.ID = r.translationID()
		r.open("a translate block")
		t.Body = r.translatable(r.body())
	}
	t.Definitions = slices.Clone(r.script.Definitions[definitions:])
	r.scope, r.script.Definitions, r.script.PythonBlocks = outer, r.script.Definitions[:definitions], r.script.PythonBlocks[:blocks]
	if r.end(); !r.failed {
		r.script.Translations = append(r.script.Translations, t)
	}
}

// translationID reads an id, which has dots where a local label's name does.
func (r *reader) translationID() string {
	id := r.lineID()
	for r.accept(".") {
		id += "." + r.lineID()
	}
	return id
}

// translatable returns block without what cannot stand for a line.
func (r *reader) translatable(block story.Block) story.Block {
	return slices.DeleteFunc(block, func(statement story.Statement) bool {
		switch s := statement.(type) {
		case *story.If:
			for i := range s.Branches {
				s.Branches[i].Body = r.translatable(s.Branches[i].Body)
			}
		case *story.Label, *story.Menu, *story.While, *story.Cutscene, *story.Jump, *story.Call, *story.CallAny,
			*story.Return, *story.Input, *story.Movie, *story.UseScreen:
			r.frown(diag.Errorf(s.Place(), "unsupported",
				"a translate block holds lines, `if`, Python, pictures, sounds and pauses; this statement is left out"))
			return true
		}
		return false
	})
}

func (r *reader) stringPairs() []story.StringPair {
	var pairs []story.StringPair
	for r.next() {
		if !r.keyword("old") {
			r.expected("old, and the string to translate", "old")
			continue
		}
		pair := story.StringPair{OldAt: r.span(), Old: r.pythonString()}
		broken := r.failed
		if !r.nextIf("new") {
			r.fail(pair.OldAt, "unexpected-text", "this `old` line has no `new` line after it")
			continue
		}
		if pair.NewAt, pair.New = r.span(), r.pythonString(); !broken && !r.failed {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// pythonString reads the rest of the line as a string of Python's, in which
// spaces count, as they do in the strings that it must match.
func (r *reader) pythonString() string {
	marked := r.accept("_(") && strings.HasSuffix(r.text, ")")
	e := r.required("a string in quotation marks", func() {
		if marked {
			r.moveTo(len(r.text) - 1)
		} else {
			r.moveTo(len(r.text))
		}
	})
	if r.accept(")"); r.failed {
		return ""
	}
	v, _ := e.Literal()
	text, ok := v.(value.Str)
	if !ok {
		r.fail(e.Span(), "unexpected-text", "expected a string in quotation marks")
	}
	return string(text)
}

// SayLine returns the statement in which the speaker of s says a text. It leaves
// out the line's id.
func SayLine(s *story.Say, text string) string {
	spelling := SaySpelling{Text: Quote(text), NoInteract: s.NoInteract}
	if s.Args != nil {
		spelling.Args = s.Args.String()
	}
	return spelling.Of(s)
}

// SaySpelling is the parts of a line that can be written in more than one way.
type SaySpelling struct {
	Text       string // With its quotation marks.
	NoInteract bool
	ID         string // Of its `id` clause, if it is to have one.
	Args       string // Without their brackets.
}

// Of returns a line as a statement, with these parts in place of its own.
func (p SaySpelling) Of(s *story.Say) string {
	var words []string
	if who := s.Speaker(); who != "" {
		words = append(words, who)
	}
	words = append(words, s.Attributes...)
	if len(s.Temporary) > 0 {
		words = append(append(words, "@"), s.Temporary...)
	}
	words = append(words, p.Text)
	if p.NoInteract {
		words = append(words, "nointeract")
	}
	if p.ID != "" {
		words = append(words, "id", p.ID)
	}
	if s.Args != nil {
		words = append(words, "("+p.Args+")")
	}
	if s.With != nil {
		words = append(words, "with", s.With.String())
	}
	return strings.Join(words, " ")
}
