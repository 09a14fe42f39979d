// Package emit writes Novella script for the formats that are lowered by way of it.
package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// Writer writes script, and notes where each line came from.
type Writer struct {
	At    diag.Span // Of the lines being written.
	Depth int

	lines   []string
	origins []diag.Span
	titles  map[string]string
}

// Line writes one line at the current depth.
func (w *Writer) Line(format string, args ...any) {
	w.add(strings.Repeat("    ", w.Depth) + fmt.Sprintf(format, args...))
}

// Blank writes an empty line.
func (w *Writer) Blank() { w.add("") }

func (w *Writer) add(line string) {
	w.lines, w.origins = append(w.lines, line), append(w.origins, w.At)
}

// Block writes a line that opens a block, and then whatever body writes, or else pass.
func (w *Writer) Block(head string, body func()) {
	if w.Depth == 0 {
		w.Blank()
	}
	w.Line("%s:", head)
	w.Depth++
	written := len(w.lines)
	if body(); len(w.lines) == written {
		w.Line("pass")
	}
	w.Depth--
}

// Last returns the latest line, with its indentation.
func (w *Writer) Last() string { return w.lines[len(w.lines)-1] }

// Source returns what has been written, with each line placed where it came from.
func (w *Writer) Source(name string) *diag.Source {
	return diag.Derived(name, strings.Join(w.lines, "\n")+"\n", w.origins)
}

// Title notes what the story itself calls a label.
func (w *Writer) Title(label, title string) {
	if w.titles == nil {
		w.titles = map[string]string{}
	}
	w.titles[label] = title
}

// Parse reads what has been written, and gives its labels their titles.
func (w *Writer) Parse(name string) (*story.Script, diag.List) {
	parsed, faults := script.Parse(w.Source(name))
	if parsed != nil {
		for _, statement := range parsed.Body {
			if label, ok := statement.(*story.Label); ok {
				label.Title = w.titles[label.Name]
			}
		}
	}
	return parsed, faults
}

// Literal returns text as a string of Python.
func Literal(text string) string { return strconv.QuoteToGraphic(text) }

// Tuple returns a tuple of Python expressions.
func Tuple(items ...string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

// Literals returns a tuple of strings.
func Literals(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = Literal(text)
	}
	return Tuple(items...)
}

// File is [Literal] for the path of a file as it was found. Statements are known to
// saves by their words, which must outlast a change in the letter case of the file.
func File(path string) string { return Literal(assets.Key(path)) }

var escaper = strings.NewReplacer("[", "[[", "{", "{{", "%", "%%")

// Escape returns text that a line shows as it is.
func Escape(text string) string { return escaper.Replace(text) }

// Boolean returns True or False.
func Boolean(on bool) string {
	if on {
		return "True"
	}
	return "False"
}

var keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except false
	finally for from global if import in is lambda none nonlocal not or pass raise return true try while with yield`)

// IsKeyword reports whether an expression could not use a word as a name.
func IsKeyword(word string) bool { return slices.Contains(keywords, word) }

// HasStart reports whether one of a game's own scripts begins it, so that the written one must not.
func HasStart(scripts []*story.Script) bool {
	return slices.ContainsFunc(scripts, func(s *story.Script) bool {
		return slices.ContainsFunc(s.Body, func(statement story.Statement) bool {
			label, ok := statement.(*story.Label)
			return ok && label.Name == "start"
		})
	})
}

// WithoutRepeats keeps one of the faults of a source that was written more than once.
func WithoutRepeats(faults diag.List) diag.List {
	seen := map[string]bool{}
	return slices.DeleteFunc(faults, func(d *diag.Diagnostic) bool {
		text := d.Error()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
