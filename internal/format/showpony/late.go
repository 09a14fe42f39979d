package showpony

import (
	"cmp"
	"maps"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// lateMark stands in the script for a late line, which no script can write.
const lateMark = "$ vn_late()"

// lateLine is a line that variables decide, and so is compiled when it is reached.
type lateLine struct {
	line
	of           *compiler
	chapter      *chapter
	past         string // The label past the next line.
	translations map[string]*lateLine
}

// compile is [story.Late.Compile]. It changes nothing that runners share.
func (l *lateLine) compile(get func(string) value.Value) (story.Block, error) {
	words := l
	if len(l.translations) > 0 { // Otherwise `check` would say that the story depends on the language.
		language, _ := get("preferences.language").(value.Str)
		words = cmp.Or(l.translations[string(language)], l)
	}
	ch := *l.chapter
	ch.kinds, ch.units = maps.Clone(ch.kinds), nil
	c := &compiler{shared: l.of.shared, chapter: &ch, lookUp: get, folders: map[string]string{}, sounds: map[string]bool{}}
	c.At = words.span
	head, _ := split(words.text)
	_, operator := operatorOf(head)
	text, err := expand(words.text, func(name string) (string, bool) {
		if v := words.of.natures.of(name); v != nil && v.constant && v.first < words.index {
			return v.text, true
		}
		return c.sourceOf(name, operator != "" && !compares(operator))
	})
	if err != nil {
		return nil, diag.Errorf(c.At, "endless-variable", "%v", err)
	}
	c.label("late")
	if c.compile(text, func() string { return l.past }); c.faults.HasErrors() {
		return nil, c.faults.Errors()[0]
	}
	parsed, faults := script.Parse(c.Source(l.chapter.file))
	if faults.HasErrors() {
		return nil, faults.Errors()[0]
	}
	return parsed.Body[0].(*story.Label).Body, nil
}

// sourceOf returns a variable as part of a line. In what the player typed every
// character but a digit is escaped, so that none of it has a meaning.
func (c *compiler) sourceOf(name string, assigning bool) (string, bool) {
	v := c.lookUp(variable(name))
	if v == nil || v == value.Str(undefined) {
		return undefined, !assigning
	}
	text := new(value.Heap).Str(scalar(v))
	if n := c.natures.of(name); n == nil || n.code || !n.typed {
		return withoutReferences(text), true
	}
	var b strings.Builder
	for _, r := range text {
		if r < '0' || r > '9' {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String(), true
}

// scalar leaves out the lists and dicts that another script may have put in a variable.
func scalar(v value.Value) value.Value {
	switch v.(type) {
	case value.Str, value.Int, value.Float, value.Bool:
		return v
	}
	return value.Str(undefined)
}

// placeLate puts the late lines where their marks are.
func (c *compiler) placeLate(s *story.Script) {
	pending := c.late
	for _, top := range s.Body {
		label, ok := top.(*story.Label)
		if !ok {
			continue
		}
		for i, statement := range label.Body {
			if python, ok := statement.(*story.Python); ok && "$ "+python.Code.String() == lateMark {
				l := pending[0]
				label.Body[i] = &story.Late{At: python.At, ID: labelName(label.Name, l.text), Text: l.text, Compile: l.compile}
				pending = pending[1:]
			}
		}
	}
}
