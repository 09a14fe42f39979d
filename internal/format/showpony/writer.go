package showpony

import (
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

// writer writes script, and notes what was wrong with the lines that it came from.
type writer struct {
	emit.Writer
	faults diag.List
}

func (w *writer) label(name string) {
	w.Depth = 0
	w.Blank()
	w.Line("label %s:", name)
	w.Depth = 1
}

// call writes a call of one of the prelude's functions.
func (w *writer) call(function string, args ...string) {
	w.Line("$ vn_%s(%s)", function, strings.Join(args, ", "))
}

func (w *writer) fail(code, format string, args ...any) {
	w.faults.Add(diag.Errorf(w.At, code, format, args...))
}

func (w *writer) warn(code, format string, args ...any) {
	w.faults.Add(diag.Warningf(w.At, code, format, args...))
}

func number(n float64) string { return strings.TrimSuffix(fraction(n), ".0") }

// fraction returns a number with a decimal point, which a transform does not take for pixels.
func fraction(n float64) string {
	text := strings.TrimRight(strconv.FormatFloat(n, 'f', 4, 64), "0")
	if strings.HasSuffix(text, ".") {
		text += "0"
	}
	return text
}
