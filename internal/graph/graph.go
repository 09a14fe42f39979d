// Package graph is the map of a story: its labels, menus, conditions and endings,
// and the ways between them. It reads the story model, so it serves every format.
package graph

import (
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
)

// Graph is a story's map. Its nodes are in the order they are written.
type Graph struct {
	Title string
	Start *Node // Nil if the story lacks its start label.
	Nodes []*Node
}

// NodeKind says what a node stands for.
type NodeKind string

// The kinds of node.
const (
	Label     NodeKind = "label"
	Menu      NodeKind = "menu"
	Condition NodeKind = "condition" // An if or a while that changes the story's course.
	Call      NodeKind = "call"
	Screen    NodeKind = "screen" // One with buttons that lead to labels.
	Ending    NodeKind = "ending"
	Return    NodeKind = "return"  // To whatever called.
	Unknown   NodeKind = "unknown" // A label that is worked out in play, or missing.
)

// Node is a place where the story can be entered, divides or stops.
type Node struct {
	ID          string // A label's name, or else that and a number, as in "quay#2".
	Kind        NodeKind
	Label       string // The label that it stands under.
	Text        string // Without text tags.
	Span        diag.Span
	Count       Count // Of a label: all that stands between it and the next.
	Unreachable bool
	Edges       []*Edge

	returns bool // It is a return, which is an ending only when nothing has called.
}

// EdgeKind says how the story takes an edge.
type EdgeKind string

// The kinds of edge.
const (
	Onward EdgeKind = "next" // By running on, or by a jump.
	Choice EdgeKind = "choice"
	Branch EdgeKind = "branch"
	Calls  EdgeKind = "call"   // The story comes back afterwards.
	Action EdgeKind = "action" // A button, or Python, may take it.
)

// Edge is a way from one node to the next.
type Edge struct {
	To          *Node
	Kind        EdgeKind
	Text        string // Of a choice.
	Condition   string // Empty on the branch that is taken when no other is.
	Span        diag.Span
	Target      diag.Span // Where a jump or a call names To, if one does.
	Words       Range     // What is read on the way, apart from the labels that a call node calls.
	Unreachable bool

	written bool      // A jump, a call or a return ends it.
	joined  bool      // It meets other edges before its end, and runs a statement with them.
	ends    diag.Span // The return that it comes to, if one is written.
}

// Count is an amount of dialogue and narration.
type Count struct {
	Lines int `json:"lines"`
	Words int `json:"words"`
}

// Add counts one more line.
func (c *Count) Add(text string) {
	c.Lines++
	c.Words += Words(text)
}

// Range is a number that depends on the route.
type Range struct{ Least, Most int }

// Plus returns the range of the sum.
func (r Range) Plus(other Range) Range { return Range{r.Least + other.Least, r.Most + other.Most} }

// Or returns the range that holds both.
func (r Range) Or(other Range) Range {
	return Range{min(r.Least, other.Least), max(r.Most, other.Most)}
}

// Words counts the words of a line, without its tags. In Chinese and Japanese,
// which put no spaces between words, two characters count as one.
func Words(text string) int {
	if strings.IndexByte(text, '{') >= 0 {
		text = markup.Plain(text)
	}
	words, unspaced, counted := 0, 0, false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r), r == '—':
			counted = false
		case r >= '\u3040' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			unspaced, counted = unspaced+1, false
		case !counted && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			words, counted = words+1, true
		}
	}
	return words + (unspaced+1)/2
}
