package showpony

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// writer writes script, and notes where each line came from and what was wrong there.
type writer struct {
	script  []string
	origins []diag.Span
	at      diag.Span // Of the lines being written.
	depth   int
	faults  diag.List
}

func (w *writer) line(format string, args ...any) {
	w.script = append(w.script, strings.Repeat("    ", w.depth)+fmt.Sprintf(format, args...))
	w.origins = append(w.origins, w.at)
}

func (w *writer) block(head string, body func()) {
	w.line("%s:", head)
	w.depth++
	written := len(w.script)
	if body(); len(w.script) == written {
		w.line("pass")
	}
	w.depth--
}

func (w *writer) label(name string) {
	w.depth = 0
	w.line("")
	w.line("label %s:", name)
	w.depth = 1
}

// call writes a call of one of the prelude's functions.
func (w *writer) call(function string, args ...string) {
	w.line("$ vn_%s(%s)", function, strings.Join(args, ", "))
}

func (w *writer) source(name string) *diag.Source {
	return diag.Derived(name, strings.Join(w.script, "\n")+"\n", w.origins)
}

func (w *writer) fail(code, format string, args ...any) {
	w.faults.Add(diag.Errorf(w.at, code, format, args...))
}

func (w *writer) warn(code, format string, args ...any) {
	w.faults.Add(diag.Warningf(w.at, code, format, args...))
}

// literal returns text as a string of Python.
func literal(text string) string { return strconv.QuoteToGraphic(text) }

func literals(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = literal(text)
	}
	return tuple(items...)
}

func tuple(items ...string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

// escape returns text that a line shows as it is.
var escape = strings.NewReplacer("[", "[[", "{", "{{", "%", "%%").Replace

func boolean(on bool) string { return map[bool]string{true: "True", false: "False"}[on] }

func number(n float64) string { return strings.TrimSuffix(fraction(n), ".0") }

// fraction returns a number with a decimal point, which a transform does not take for pixels.
func fraction(n float64) string {
	text := strings.TrimRight(strconv.FormatFloat(n, 'f', 4, 64), "0")
	if strings.HasSuffix(text, ".") {
		text += "0"
	}
	return text
}
