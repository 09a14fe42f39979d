package script

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
)

// maxNesting is how deep blocks may lie within one another.
const maxNesting = 100

func tooDeep(span diag.Span) *diag.Diagnostic {
	return diag.Errorf(span, "too-deep", "blocks are nested more than %d deep here", maxNesting)
}

// level is a block that is still open.
type level struct {
	width int // Of its first line.
	stray int // A wrong width that has been reported, and passes from then on.
	last  int // The index of its latest line.
}

// nester groups lines into blocks by their indentation.
type nester struct {
	*Outline
	tabs     bool // Most lines are indented with tabs.
	tabWidth int  // In spaces, to place a line that is indented the wrong way.
	inRun    bool // The line before had the same fault, which is reported once.
	levels   []level
	previous int // The index of the latest statement, and its width.
	width    int
	faults   diag.List
}

// nest fills in the Inner of each line.
func (o *Outline) nest() diag.List {
	n := nester{Outline: o, levels: []level{{last: -1}}, previous: -1, tabWidth: 4}
	n.survey()
	for i, l := range o.Lines {
		if !l.Blank() {
			width := n.widthOf(l)
			n.check(i)
			n.place(i, width)
			n.previous, n.width = i, width
		}
	}
	n.closeTo(0)
	return n.faults
}

// survey learns how the file is indented, so that the odd lines take the blame.
func (n *nester) survey() {
	lead := 0
	for _, l := range n.Lines {
		if l.Blank() || l.Code == l.Start {
			continue
		}
		tab := n.Source.Text[l.Start] == '\t'
		if !tab {
			n.tabWidth = min(n.tabWidth, utf8.RuneCountInString(n.Indentation(l)))
		}
		if lead == 0 {
			n.tabs = tab
		}
		if tab == n.tabs {
			lead++
		} else {
			lead--
		}
	}
}

func (n *nester) widthOf(l Line) int {
	width := 0
	for _, r := range n.Indentation(l) {
		if r == '\t' {
			width += n.tabWidth
		} else if !isZeroWidth(r) {
			width++
		}
	}
	return width
}

// check reports what does not belong in a line's indentation.
func (n *nester) check(i int) {
	l, usual := n.Lines[i], " "
	if n.tabs {
		usual = "\t"
	}
	odd := len(strings.TrimLeft(n.Indentation(l), usual))
	if odd > 0 && !n.inRun {
		n.report(i, n.oddIndentation(int(l.Code)-odd))
	}
	n.inRun = odd > 0
	n.Lines[i].Broken = n.Lines[i].Broken || n.inRun
}

func (n *nester) oddIndentation(pos int) *diag.Diagnostic {
	r, size := utf8.DecodeRuneInString(n.Source.Text[pos:])
	span := n.Source.Span(pos, pos+size)
	switch r {
	case '\t':
		return diag.Errorf(span, "mixed-indentation", "this line is indented with a tab, but the file is indented with spaces; replace the tab with spaces")
	case ' ':
		return diag.Errorf(span, "mixed-indentation", "this line is indented with spaces, but the file is indented with tabs; replace the spaces with tabs")
	case '\u00A0':
		return diag.Errorf(span, "no-break-space", "this line is indented with a no-break space, which often comes with text pasted from a web page; type the indentation again")
	}
	return diag.Errorf(span, "no-break-space", "this line is indented with %U, which only looks like an ordinary space; type the indentation again", r)
}

// place puts a line in the block that its width selects.
func (n *nester) place(i, width int) {
	depth := len(n.levels) - 1
	top := n.levels[depth]
	if n.previous >= 0 && width > n.width && (width != top.width || n.opensBlock(n.previous)) {
		if depth < maxNesting {
			n.levels = append(n.levels, level{width: width, stray: width, last: i})
			return
		}
		if !n.Lines[n.previous].Broken {
			n.report(i, tooDeep(n.codeSpan(i)))
		}
		n.Lines[n.previous].Broken, n.Lines[i].Broken = true, true
	} else if depth = n.nearest(width, n.blockWidth(i)); n.levels[depth].width != width && n.levels[depth].stray != width {
		n.report(i, n.misaligned(i, n.levels[depth]))
		n.levels[depth].stray = width
	}
	n.closeTo(depth)
	n.levels = n.levels[:depth+1]
	n.levels[depth].last = i
}

// blockWidth returns the width of the block that a line opens. The line cannot
// be meant to lie that far in.
func (n *nester) blockWidth(i int) int {
	if n.opensBlock(i) {
		if after := n.Lines[i+1:].code(); len(after) > 0 && after[0].Code-after[0].Start > n.Lines[i].Code-n.Lines[i].Start {
			return n.widthOf(after[0])
		}
	}
	return math.MaxInt
}

func (n *nester) opensBlock(i int) bool { return strings.HasSuffix(n.Statement(n.Lines[i]), ":") }

// nearest returns the depth of the open block that best fits a width, among
// those narrower than limit.
func (n *nester) nearest(width, limit int) int {
	best, gap := 0, width+1
	for depth := len(n.levels) - 1; depth >= 0; depth-- {
		l := n.levels[depth]
		if l.width == width || l.stray == width {
			return depth
		}
		if d := max(l.width-width, width-l.width); d < gap && l.width < limit {
			best, gap = depth, d
		}
	}
	return best
}

// closeTo ends the blocks of the latest lines at depth and below.
func (n *nester) closeTo(depth int) {
	for _, l := range n.levels[depth:] {
		if l.last >= 0 {
			n.Lines[l.last].Inner = int32(n.previous - l.last)
		}
	}
}

func (n *nester) misaligned(i int, block level) *diag.Diagnostic {
	if block.last < 0 {
		return diag.Errorf(n.codeSpan(i), "bad-indentation", "the first statement of a file must not be indented; remove the space before it")
	}
	l, model := n.Lines[i], n.Lines[block.last]
	d := diag.Errorf(n.codeSpan(i), "bad-indentation",
		"this line does not line up with any line above it; indent it exactly as far as line %d", n.codeSpan(block.last).Position().Line)
	d.Fix = &diag.Fix{Span: n.Source.Span(int(l.Start), int(l.Code)), Text: n.Indentation(model)}
	return d
}

func (n *nester) codeSpan(i int) diag.Span {
	return n.Source.Span(int(n.Lines[i].Code), int(n.Lines[i].CodeEnd))
}

// report adds d unless the line has a fault already.
func (n *nester) report(i int, d *diag.Diagnostic) {
	if !n.Lines[i].Broken {
		n.Lines[i].Broken = true
		n.faults.Add(d)
	}
}
