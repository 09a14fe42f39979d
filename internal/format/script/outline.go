package script

import (
	"iter"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// Outline is a script cut into logical lines and nested by indentation. Every
// byte of the source belongs to exactly one line, even when there are errors.
type Outline struct {
	Source *diag.Source
	Lines  Lines
}

// Line is a logical line, a comment or a blank line, as offsets into the source.
// A logical line runs on over line breaks inside strings and brackets.
type Line struct {
	Start   int32 // Where the indentation begins.
	Code    int32 // Where the statement begins.
	CodeEnd int32 // Where it ends; spaces, a comment and the line break follow.
	End     int32
	Inner   int32 // How many of the following lines make up its block, at any depth.
	Broken  bool  // Its quotes, brackets or indentation have been reported as wrong.

	plain bool // It is only a string that stands for itself, perhaps after one word and a space.
}

// Blank reports whether l holds only white space, and perhaps a comment.
func (l Line) Blank() bool { return l.Code == l.CodeEnd }

// Lines is a block in the order of the text: each line, then those of its own
// block. Blank lines and comments lie at the depth of the statement after them.
type Lines []Line

// All yields the lines at the top of b, each with its block.
func (b Lines) All() iter.Seq2[Line, Lines] {
	return func(yield func(Line, Lines) bool) {
		for rest := b; len(rest) > 0; {
			end := 1 + rest[0].Inner
			if !yield(rest[0], rest[1:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// code returns b from its first statement on.
func (b Lines) code() Lines {
	for len(b) > 0 && b[0].Blank() {
		b = b[1:]
	}
	return b
}

// ParseOutline cuts src into lines, and reports faults of quoting, bracketing
// and indentation.
func ParseOutline(src *diag.Source) (*Outline, diag.List) {
	s := scanner{src: src, text: src.Text}
	o := &Outline{Source: src, Lines: s.lines()}
	faults := slices.Concat(s.faults, o.nest())
	faults.Sort()
	return o, faults
}

// Indentation returns the white space before the statement or comment of l.
func (o *Outline) Indentation(l Line) string { return o.Source.Text[l.Start:l.Code] }

// Statement returns the text of l without its indentation and final comment.
func (o *Outline) Statement(l Line) string { return o.Source.Text[l.Code:l.CodeEnd] }

// Comment returns the comment that ends l, from its #, or "".
func (o *Outline) Comment(l Line) string {
	rest := o.Source.Text[l.CodeEnd:l.End]
	if i := strings.IndexByte(rest, '#'); i >= 0 {
		return rest[i:lineEnd(rest, i)]
	}
	return ""
}

// String prints the lines, which gives the source back byte for byte.
func (o *Outline) String() string {
	var b strings.Builder
	o.print(&b, o.Lines)
	return b.String()
}

func (o *Outline) print(b *strings.Builder, lines Lines) {
	for l, block := range lines.All() {
		b.WriteString(o.Source.Text[l.Start:l.End])
		o.print(b, block)
	}
}
