package edit

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// The kinds of node that are no item.
const (
	passKind Kind = "pass"
	fileKind Kind = "file"
)

// node is a statement with its block, or a run of comments.
type node struct {
	file        *file
	kind        Kind
	first, last int // Indexes of the outline's lines. Comments that close its block are within.
	parent      *node
	index       int // Among the parent's children.
	children    []*node

	statement story.Statement // Nil for a definition, and for a line that has failed.
	label     *story.Label    // The one that a label, a storylet or a named menu declares.
	choice    *story.Choice
	condition *expr.Expr // Of a choice or a branch.
}

// file is one version of a script. The fields from the outline on wait for load.
type file struct {
	Name, Text string
	script     *story.Script
	faults     diag.List

	*script.Outline
	eol, unit string // Its line break, and one level of its indentation.
	root      *node
	nodes     []*node // By the index of their first line.
	numbers   []int   // The row that each line begins on, and then the one after the last.
	depths    []int
	scenes    []*node
	said      [][]story.Statement // What each line has been read as.
}

func (f *file) load() *file {
	if f.root != nil {
		return f
	}
	f.Outline, _ = script.ParseOutline(f.script.Source)
	f.survey()
	f.said = make([][]story.Statement, len(f.Lines))
	all, i := slices.Collect(f.script.Body.All()), 0
	for n, s := range all {
		for i+1 < len(f.Lines) && f.Lines[i+1].Start <= s.Place().Start {
			i++
		}
		f.said[i] = all[n-len(f.said[i]) : n+1]
	}
	f.root, f.nodes = &node{file: f, kind: fileKind, last: len(f.Lines) - 1}, make([]*node, len(f.Lines))
	f.block(f.root, 0, len(f.Lines))
	return f
}

// survey numbers the lines, and learns how the file is laid out.
func (f *file) survey() {
	f.eol = "\n"
	if i := strings.IndexAny(f.Text, "\r\n"); i >= 0 && f.Text[i] == '\r' {
		if f.eol = "\r"; strings.HasPrefix(f.Text[i:], "\r\n") {
			f.eol = "\r\n"
		}
	}
	f.numbers, f.depths = make([]int, len(f.Lines)+1), make([]int, len(f.Lines))
	f.numbers[0] = 1
	var open []int // Where the blocks round a line end.
	for i, l := range f.Lines {
		f.numbers[i+1] = f.numbers[i] + max(1, countRows(f.Text[l.Start:l.End]))
		for len(open) > 0 && open[len(open)-1] < i {
			open = open[:len(open)-1]
		}
		if f.depths[i] = len(open); len(open) == 1 && f.unit == "" && !l.Blank() {
			f.unit = f.Indentation(l)
		}
		if l.Inner > 0 {
			open = append(open, i+int(l.Inner))
		}
	}
	f.unit = cmp.Or(f.unit, standardUnit)
}

const standardUnit = "    "

func countRows(text string) int {
	rows := strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
	if text != "" && !endsRow(text) {
		rows++
	}
	return rows
}

func endsRow(text string) bool { return strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r") }

func (f *file) isRenPy() bool { return renpy.IsScript(f.Name) }

func (f *file) isComment(i int) bool { return f.Lines[i].Blank() && f.Comment(f.Lines[i]) != "" }

// isEmpty reports whether there is a line at an index, and it has only white space.
func (f *file) isEmpty(i int) bool {
	return i >= 0 && i < len(f.Lines) && f.Lines[i].Blank() && !f.isComment(i)
}

// offset returns where the line at an index begins, or the end of the text.
func (f *file) offset(i int) int {
	if i >= len(f.Lines) {
		return len(f.Text)
	}
	return int(f.Lines[i].Start)
}

// lineAt returns the index of the line that an offset lies in.
func (f *file) lineAt(offset int) int {
	i, _ := slices.BinarySearchFunc(f.Lines, offset+1, func(l script.Line, at int) int { return int(l.Start) - at })
	return i - 1
}

// block makes nodes of the lines from one index up to another.
func (f *file) block(parent *node, from, to int) {
	for i := from; i < to; i++ {
		if f.isEmpty(i) {
			continue
		}
		n := &node{file: f, first: i, last: f.extent(i, to)}
		f.nodes[i] = n
		f.classify(n, parent)
		f.adopt(parent, n)
		if n.label != nil {
			f.scenes = append(f.scenes, n)
		}
		if n.holdsStatements() {
			f.block(n, i+1, n.last+1)
		}
		if n.kind == Menu {
			findCaption(n)
		}
		i = n.last
	}
}

// extent returns the index of the last line of what begins at i.
func (f *file) extent(i, to int) int {
	indent, last := f.Indentation(f.Lines[i]), min(i+int(f.Lines[i].Inner), to-1)
	if f.isComment(i) {
		for last+1 < to && f.isComment(last+1) && f.Indentation(f.Lines[last+1]) == indent {
			last++
		}
		return last
	}
	if !strings.HasSuffix(f.Statement(f.Lines[i]), ":") {
		return last
	}
	for next := last + 1; next < to && f.Lines[next].Blank(); next++ {
		if f.isComment(next) {
			if len(f.Indentation(f.Lines[next])) <= len(indent) {
				break
			}
			last = next
		}
	}
	return last
}

// adopt adds n to its parent. The branches of an if, and the comments between them, gather in a node.
func (f *file) adopt(parent, n *node) {
	if n.kind == Branch {
		whole := parent.lastStatement()
		if n.statement != nil {
			whole = &node{file: f, kind: If, first: n.first, statement: n.statement}
			f.nodes[n.first], n.statement = whole, nil
			parent.add(whole)
		}
		for _, comment := range parent.children[whole.index+1:] {
			whole.add(comment)
		}
		parent.children, whole.last = parent.children[:whole.index+1], n.last
		parent = whole
	}
	parent.add(n)
}

func (n *node) add(child *node) {
	child.parent, child.index = n, len(n.children)
	n.children = append(n.children, child)
}

func (f *file) classify(n, parent *node) {
	l := n.line()
	said := f.said[n.first]
	if n.kind = Script; l.Blank() {
		n.kind = Comment
		return
	}
	if menu, ok := parent.statement.(*story.Menu); ok {
		if i := slices.IndexFunc(menu.Choices, func(c *story.Choice) bool { return c.Start == l.Code }); i >= 0 {
			n.kind, n.choice, n.condition = Choice, menu.Choices[i], menu.Choices[i].Condition
		}
		return
	}
	if len(said) == 0 {
		if whole := parent.lastStatement(); whole != nil && whole.kind == If {
			for _, b := range whole.statement.(*story.If).Branches {
				if b.Start == l.Code {
					n.kind, n.condition = Branch, b.Condition
				}
			}
		}
		return
	}
	n.statement = said[0]
	switch s := said[0].(type) {
	case *story.Label:
		if n.keyword() != "call" {
			n.kind, n.label = Label, s
		}
		if len(said) > 1 {
			n.kind, n.statement = Menu, said[1]
		}
	case *story.If:
		n.kind, n.condition = Branch, s.Branches[0].Condition
	case *story.Say:
		if len(said) == 1 { // Or else it is a monologue.
			n.kind = Say
		}
	default:
		n.kind = kindOf(n)
	}
}

// findCaption makes a Say of a menu's caption, unless that is made of several lines.
func findCaption(menu *node) {
	say := menu.statement.(*story.Menu).Caption
	var lines []*node
	for _, n := range menu.children {
		if n.isCaption() {
			lines = append(lines, n)
		}
	}
	if say != nil && len(lines) == 1 && lines[0].line().Code == say.Start {
		lines[0].kind, lines[0].statement = Say, say
	}
}

func (n *node) holdsStatements() bool {
	if n.kind != Script {
		return hasBody(n.kind)
	}
	return n.keyword() == "while" || n.keyword() == "init" && !strings.Contains(n.code(), "python")
}

func hasBody(kind Kind) bool {
	return slices.Contains([]Kind{If, Branch, Menu, Choice, Label, Cutscene}, kind)
}

func (n *node) line() script.Line { return n.file.Lines[n.first] }
func (n *node) code() string      { return n.file.Statement(n.line()) }
func (n *node) indent() string    { return n.file.Indentation(n.line()) }
func (n *node) start() int        { return n.file.offset(n.first) }
func (n *node) end() int          { return n.file.offset(n.last + 1) }
func (n *node) endLine() int      { return n.file.numbers[n.last+1] - 1 }
func (n *node) isElse() bool      { return n.kind == Branch && n.keyword() == "else" }

func (n *node) keyword() string {
	code := n.code()
	return code[:len(code)-len(strings.TrimLeftFunc(code, isWordRune))]
}

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func (n *node) ref() Ref {
	if n == nil {
		return Ref{}
	}
	return Ref{File: n.file.Name, Line: n.file.numbers[n.first], Branch: n.kind == Branch}
}

// sibling returns the node some places after n in its block, or nil.
func (n *node) sibling(by int) *node {
	if i := n.index + by; n.parent != nil && i >= 0 && i < len(n.parent.children) {
		return n.parent.children[i]
	}
	return nil
}

func (n *node) lastStatement() *node { return lastStatement(n.children) }

func lastStatement(nodes []*node) *node {
	for _, n := range slices.Backward(nodes) {
		if n.kind != Comment {
			return n
		}
	}
	return nil
}

// statements returns the children that are not comments.
func (n *node) statements() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool { return c.kind == Comment })
}

// arms returns the choices of a menu, or the branches of an if.
func (n *node) arms() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool { return !isArm(c.kind) })
}

func isArm(kind Kind) bool { return kind == Choice || kind == Branch }

// note returns the comment just above n, or nil.
func (n *node) note() *node {
	if above := n.sibling(-1); above != nil && above.kind == Comment && above.last+1 == n.first && above.indent() == n.indent() {
		return above
	}
	return nil
}

// within reports whether n is outer, or lies in it.
func (n *node) within(outer *node) bool {
	for n != nil && n != outer {
		n = n.parent
	}
	return n != nil
}

// all yields n and the nodes within it, as they are written.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.children, func(c *node) bool { return !c.walk(yield) })
}
