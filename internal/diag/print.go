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

// around returns the line on which s begins, as the author wrote it, divided at that place.
func (s Span) around() (before, after string) {
	if !s.located() {
		return "", ""
	}
	text := s.Source.Text
	offset := min(int(s.Start), len(text))
	line, start := s.Source.line(offset)
	if originals := s.Source.originals; len(originals) > 0 {
		return originals[min(line, len(originals))-1].around()
	}
	after = text[offset:]
	if i := strings.IndexAny(after, "\r\n"); i >= 0 {
		after = after[:i]
	}
	return text[start:offset], after
}

// Excerpt returns the line that a report of s would quote, or "" if there is none.
func (s Span) Excerpt() string {
	before, after := s.around()
	return before + after
}

func writeExcerpt(b *strings.Builder, span Span) {
	left, right := span.around()
	before, after := []rune(Printable(left)), []rune(Printable(right))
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
