package edit

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
)

// In the story's text a plain [, { or % is doubled, and a single one may begin a
// field: a value or a tag. A writer types each once, and it is a field only if it
// would work as one. So "[sighs]" comes out as it was typed, and "[name]" as a name.

const openers = "[{%"

// typed returns the story's text as a writer would type it.
func (p *Project) typed(stored string) string {
	return p.respell(stored, stored, func(run, _ string) string { return run[:(len(run)+1)/2] })
}

// stored returns the story's text for what a writer has typed. The fields of the
// text that it replaces stay fields.
func (p *Project) stored(typed, before string, renpy bool) string {
	return p.respell(unixRows(strings.ToValidUTF8(typed, "\uFFFD")), before, func(run, after string) string {
		if run == "%" && !renpy && !strings.HasPrefix(after, "(") {
			return run // It starts no format.
		}
		return run + run
	})
}

// respell changes each run of an opener, but for those that a field follows.
func (p *Project) respell(text, before string, plain func(run, after string) string) string {
	if !strings.ContainsAny(text, openers) {
		return text
	}
	kept := fieldsOf(before)
	var b strings.Builder
	for run, field := range runs(text) {
		switch {
		case field != "" && (kept[field] || p.works(field) || p.fields()[field]):
			b.WriteString(run.before + run.marks)
		default:
			b.WriteString(run.before + plain(run.marks, run.after))
			continue
		}
		if len(run.marks)%2 == 1 {
			b.WriteString(field[1:])
			run.after = run.after[len(field)-1:]
		}
	}
	return b.String()
}

// run is one opener several times over, and the text round it. The last has only text before it.
type run struct{ before, marks, after string }

// runs yields each run with the field that its last mark may begin. The loop may shorten after.
func runs(text string) iter.Seq2[*run, string] {
	return func(yield func(*run, string) bool) {
		for r := (run{after: text}); r.after != ""; {
			rest, field := r.after, ""
			r = run{before: rest}
			if i := strings.IndexAny(rest, openers); i >= 0 {
				end := len(rest) - len(strings.TrimLeft(rest[i:], rest[i:i+1]))
				r, field = run{rest[:i], rest[i:end], rest[end:]}, fieldAt(rest[end-1:])
			}
			if !yield(&r, field) {
				return
			}
		}
	}
}

// fieldsOf returns the fields in a text of the story.
func fieldsOf(stored string) map[string]bool {
	fields := map[string]bool{}
	for run, field := range runs(stored) {
		if field != "" && len(run.marks)%2 == 1 {
			fields[field], run.after = true, run.after[len(field)-1:]
		}
	}
	return fields
}

// fields returns those that the story's lines have. They may show what only Python
// or a screen sets, so each works in a new line too.
func (p *Project) fields() map[string]bool {
	if p.shown != nil {
		return p.shown
	}
	p.shown = map[string]bool{}
	for _, f := range p.chapters() {
		for _, unit := range story.Units(f.script) {
			text := ""
			if unit.Say != nil {
				text = unit.Say.Text
			} else if unit.Choice != nil {
				text = unit.Choice.Text
			}
			if strings.ContainsAny(text, openers) {
				maps.Copy(p.shown, fieldsOf(text))
			}
		}
	}
	return p.shown
}

var (
	tag     = regexp.MustCompile(`^\{/?([^{}=\n]*)(=[^{}\n]*)?\}`)
	percent = regexp.MustCompile(`^%\([\pL\pN_]+\)[-+#0-9.]*[a-zA-Z]`)
)

// fieldAt returns the field that a text begins with, by its shape alone, or "".
func fieldAt(text string) string {
	const longest = 2000
	text = text[:min(len(text), longest)]
	switch text[0] {
	case '{':
		return tag.FindString(text)
	case '%':
		return percent.FindString(text)
	}
	for depth, i := 0, 0; i < len(text); i++ {
		if text[i] == '[' {
			depth++
		} else if text[i] == ']' {
			if depth--; depth <= 0 && interpolated(text[:i+1]) != nil {
				return text[:i+1]
			} else if depth <= 0 && !strings.ContainsAny(text[:i], `'"`) {
				break // With no string about, no later bracket can close it.
			}
		}
	}
	return ""
}

// interpolated returns the expression of a text that is one pair of brackets, or nil.
func interpolated(field string) *expr.Expr {
	if found := expr.Interpolations(field); len(found) > 0 && found[0].Start == 0 && found[0].End == len(field) {
		return found[0].Expr
	}
	return nil
}

// works reports whether a field is a tag that there is, or shows what the game has.
func (p *Project) works(field string) bool {
	switch field[0] {
	case '{':
		found := tag.FindStringSubmatch(field)
		return slices.Contains(markup.Tags(), found[1]) || strings.HasPrefix(found[1], "#") || found[1] == "" && found[2] != ""
	case '%':
		return false
	}
	names := interpolated(field).Names()
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		root, _, _ := strings.Cut(name, ".")
		isUsed := strings.Contains(field, root+"(") || strings.Contains(field, root+".")
		return !p.variables()[root] && root[0] != '_' && (!isUsed || !p.isEngines(root))
	})
}
