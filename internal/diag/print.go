package diag

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerptReach is how many characters are quoted on each side of a fault, so
// that a file of one huge line does not flood the terminal.
const excerptReach = 100

// Report returns d as a compiler prints it: the place, the severity and the
// message, then the source line with a mark under the fault.
func (d *Diagnostic) Report() string {
	var b strings.Builder
	b.WriteString(placed(d.Span, d.Severity.String()+": "+d.Message) + "\n")
	writeExcerpt(&b, d.Span)
	for _, n := range d.Notes {
		b.WriteString(placed(n.Span, "note: "+n.Message) + "\n")
		writeExcerpt(&b, n.Span)
	}
	return b.String()
}

// Report returns the reports of all of l.
func (l List) Report() string {
	var b strings.Builder
	for _, d := range l {
		b.WriteString(d.Report())
	}
	return b.String()
}

func writeExcerpt(b *strings.Builder, span Span) {
	if !span.located() {
		return
	}
	text := span.Source.Text
	offset := min(int(span.Start), len(text))
	line, start := span.Source.line(offset)
	if originals := span.Source.originals; len(originals) > 0 {
		writeExcerpt(b, originals[min(line, len(originals))-1])
		return
	}
	rest := text[offset:]
	if i := strings.IndexAny(rest, "\r\n"); i >= 0 {
		rest = rest[:i]
	}
	before, after := []rune(Printable(text[start:offset])), []rune(Printable(rest))
	if len(before)+len(after) == 0 {
		return
	}
	if len(before) > excerptReach {
		before = append([]rune("…"), before[len(before)-excerptReach:]...)
	}
	if len(after) > excerptReach {
		after = append(after[:excerptReach], '…')
	}
	b.WriteString("    " + string(before) + string(after) + "\n    ")
	for _, r := range before {
		b.WriteString(blankFor(r))
	}
	b.WriteString("^\n")
}

// blankFor returns white space that a terminal draws as wide as r.
func blankFor(r rune) string {
	if r == '\t' {
		return "\t"
	}
	return strings.Repeat(" ", Columns(string(r)))
}

// Columns returns how wide a terminal draws s.
func Columns(s string) int {
	columns := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Printable replaces the control characters in s, which a terminal would obey.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
