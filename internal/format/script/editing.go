package script

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// Try parses a source as one of the game that c last parsed, with the statements
// that the game registers. It keeps nothing.
func (c *Cache) Try(src *diag.Source) (*story.Script, diag.List) { return parse(src, c.extensions) }

// Row is one row of a logical line, with its line break.
type Row struct {
	Start, End int
	Quoted     bool // It begins within a string, whose text its indentation is part of.
}

// Rows cuts a line at its line breaks.
func (o *Outline) Rows(l Line) (rows []Row) {
	text, quoted := o.Source.Text[:l.End], 0
	for start := int(l.Start); start < len(text); {
		end := lineEnd(text, start)
		row := Row{start, end, start < quoted}
		for i := max(start, quoted); i < end && text[i] != '#'; i++ {
			if isQuote(text[i]) {
				quoted, _ = stringEnd(text, i)
				i = quoted - 1
			}
		}
		if end < len(text) {
			row.End = afterBreak(text, end)
		}
		rows, start = append(rows, row), row.End
	}
	return rows
}

// Respace gives a statement of one row the spacing that [Format] would.
func Respace(statement string) string {
	if statement == "" || lineEnd(statement, 0) < len(statement) {
		return statement
	}
	return respace(statement)
}
