package script

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// indentWidth is the width of a level in a formatted script, and of a tab.
const indentWidth = 4

// Format returns a script with the standard indentation and spacing. It changes
// only white space, and none that a story, an id or a save depends on. It refuses
// a script whose lines and blocks are in doubt, and returns the reasons.
func Format(src *diag.Source) (string, diag.List) {
	outline, faults := ParseOutline(src)
	if faults.HasErrors() {
		return "", faults
	}
	f := formatter{Outline: outline, statements: map[int32]story.Statement{}, eol: "\n", widths: []int{0}}
	if i := lineEnd(src.Text, 0); strings.HasPrefix(src.Text[i:], "\r\n") {
		f.eol = "\r\n"
	}
	parsed, _ := Parse(src)
	for statement := range parsed.Body.All() {
		if menu, ok := statement.(*story.Menu); ok && menu.Caption != nil {
			statement = menu.Caption
		}
		if start := statement.Place().Start; f.statements[start] == nil {
			f.statements[start] = statement
		}
	}
	f.block(outline.Lines, 0)
	f.comments(0, 0)
	return f.out.String(), nil
}

type formatter struct {
	*Outline
	statements map[int32]story.Statement // By where they begin.
	eol        string

	out     strings.Builder
	waiting Lines // Comments and blank lines, until it is known what follows them.
	widths  []int // Of the blocks round the latest statement, as they were written.
	gap     bool  // A blank line is due before anything more.
}

func widthOf(indentation string) int {
	return strings.Count(indentation, " ") + indentWidth*strings.Count(indentation, "\t")
}

func (f *formatter) block(lines Lines, depth int) {
	for l, inner := range lines.All() {
		if l.Blank() {
			f.waiting = append(f.waiting, l)
			continue
		}
		width := widthOf(f.Indentation(l))
		f.comments(depth, width)
		f.widths = append(f.widths[:depth], width)
		f.statement(l, depth*indentWidth-width)
		f.block(inner, depth+1)
	}
}

// comments writes what comes before a statement of some depth and width. A comment
// moves with the block that it stands in, so code that is commented out keeps its shape.
func (f *formatter) comments(depth, width int) {
	if depth == len(f.widths) {
		f.widths = append(f.widths, width)
	}
	for _, l := range f.waiting {
		comment := f.Comment(l)
		if comment == "" {
			f.gap = f.out.Len() > 0
			continue
		}
		own, level := widthOf(f.Indentation(l)), len(f.widths)-1
		if own == width {
			level, f.widths[depth] = depth, width
		}
		for f.widths[level] > own {
			level--
		}
		f.begin(level*indentWidth + own - f.widths[level])
		f.out.WriteString(trimEnd(comment) + f.eol)
	}
	f.waiting = f.waiting[:0]
}

func trimEnd(s string) string { return strings.TrimRight(s, " \t") }

func (f *formatter) begin(width int) {
	if f.gap {
		f.out.WriteString(f.eol)
	}
	f.gap = false
	f.out.WriteString(strings.Repeat(" ", width))
}

func (f *formatter) statement(l Line, shift int) {
	f.begin(widthOf(f.Indentation(l)) + shift)
	code, statement := f.Statement(l), f.statements[l.Code]
	say, _ := statement.(*story.Say)
	// Ids are made from how the speaker is written, and Ren'Py's from the clauses too.
	simple := say == nil || isSpaced(say.Who) && isSpaced(say.With) && say.Args == nil
	if strings.ContainsAny(code, "\r\n") {
		f.rows(code, shift, say != nil && simple)
	} else if spaced := respace(code); simple && spaced != code && f.keepsSaves(statement, spaced) {
		f.out.WriteString(spaced)
	} else {
		f.out.WriteString(code)
	}
	rest := f.Source.Text[l.CodeEnd:l.End]
	if comment := f.Comment(l); comment != "" {
		gap := rest[:strings.IndexByte(rest, '#')]
		if len(gap) < 2 || strings.Trim(gap, " ") != "" { // A wider gap may line comments up.
			gap = "  "
		}
		f.out.WriteString(gap + trimEnd(comment))
	}
	f.out.WriteString(f.eol)
}

// keepsSaves reports whether a save made at a statement would know it when respaced.
func (f *formatter) keepsSaves(statement story.Statement, spaced string) bool {
	switch statement.(type) {
	case *story.Python:
		if !strings.Contains(spaced, "(") {
			return true // With no call, it cannot wait for the player.
		}
	case *story.Call, *story.Run, *story.Pause, *story.With, *story.Show, *story.Scene, *story.UseScreen:
	default:
		return true
	}
	alone, _ := Parse(diag.NewSource(f.Source.Name, spaced))
	return len(alone.Body) > 0 && slices.Equal(story.Content(alone.Body[0]), story.Content(statement))
}

func isSpaced(e *expr.Expr) bool {
	if e == nil {
		return true
	}
	written := e.Span().Content()
	return !strings.ContainsAny(written, "\r\n") && respace(written) == written
}

// rows writes a statement of several rows, each moved as far as the first. Only in
// dialogue does the white space within a string not count.
func (f *formatter) rows(code string, shift int, dialogue bool) {
	verbatim := 0 // Up to here the text is in a string.
	for start := 0; ; {
		end := lineEnd(code, start)
		row := code[start:end]
		begunInside := start < verbatim
		for i := max(start, verbatim); i < end && code[i] != '#'; i++ {
			if isQuote(code[i]) {
				verbatim, _ = stringEnd(code, i)
				dialogue = dialogue && (i == 0 || code[i-1] != 'r')
				i = verbatim - 1
			}
		}
		if end < len(code) && (dialogue && !strings.HasSuffix(trimEnd(row), `\`) || end >= verbatim) {
			row = trimEnd(row)
		}
		if text := strings.TrimLeft(row, " \t"); start > 0 && text != "" && (dialogue || !begunInside) {
			row = strings.Repeat(" ", max(widthOf(row[:len(row)-len(text)])+shift, 0)) + text
		}
		if f.out.WriteString(row); end == len(code) {
			return
		}
		f.out.WriteString(f.eol)
		start = afterBreak(code, end)
	}
}

// respace gives a statement of one row the standard spacing outside its strings.
func respace(code string) string {
	var out []byte
	first := code[:wordEnd(code, 0)]
	assigns := code[0] == '$' || first == "define" || first == "default" || first == "image"
	depth, space := 0, false
	for i := 0; i < len(code); {
		c, end := code[i], i+1
		spaceAfter := c == ',' || c == '$' && i == 0
		switch {
		case c == ' ' || c == '\t':
			space, i = true, end
			continue
		case isQuote(c):
			if strings.ContainsAny(code[max(i-2, 0):i], "fF") && code[i-1] != ' ' {
				return code // The fields of an f-string may hold strings of their own.
			}
			end, _ = stringEnd(code, i)
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth, space = depth-1, false
		case c == ',' || c == ':' && end == len(code):
			space = false
		case assigns && depth == 0 && assignmentLength(code, i) > 0:
			end, space, spaceAfter, assigns = i+assignmentLength(code, i), true, true, false
		}
		if space && !strings.ContainsRune("([{", rune(out[len(out)-1])) {
			out = append(out, ' ')
		}
		out, space, i = append(out, code[i:end]...), spaceAfter, end
	}
	return string(out)
}

// assignmentLength returns the length of the = or the += and the like that begins at i, or 0.
func assignmentLength(code string, i int) int {
	const operators = "+-*/%&|^<>=!:@"
	if i > 0 && strings.IndexByte(operators, code[i-1]) >= 0 {
		return 0
	}
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "//=", "%=", "**=", "|=", "&="} {
		if strings.HasPrefix(code[i:], operator) && byteAt(code, i+len(operator)) != '=' {
			return len(operator)
		}
	}
	return 0
}
