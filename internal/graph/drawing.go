package graph

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/graph/layout"
)

// drawing is a graph as boxes and lines. The text of an edge is a box of its own.
// An edge that would lead up the page, or far across it, ends in a signpost.
type drawing struct {
	boxes []*box
	lines []line
	index map[*Node]int
	layout.Layout
}

type box struct {
	class       string
	node        *Node // The one that it is or, for a signpost, points to.
	rows, notes []string
	title       string
	unreachable bool
}

type line struct {
	layout.Edge
	edge *Edge
}

const (
	signpost = "signpost"

	rowHeight  = 17
	noteHeight = 14
	// No font is embedded, so these are generous for the usual ones.
	cellWidth, boldWidth, noteWidth = 7.0, 8.2, 6.7
	widestRow                       = 28 // In cells.
)

func draw(g *Graph) *drawing {
	d := &drawing{index: map[*Node]int{}}
	callers, needed := map[*Node]int{}, map[*Node]bool{}
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			if needed[e.To] = needed[e.To] || n.Kind != Label && n.Kind != Call; e.Kind == Calls {
				callers[e.To]++
			}
		}
	}
	// A label with no way on plainly returns, but a choice must lead to something.
	isShown := func(n *Node) bool { return n.Kind != Return || needed[n] }
	if g.Start != nil {
		d.addNode(g.Start)
	}
	for _, n := range g.Nodes {
		if n != g.Start && isShown(n) {
			d.addNode(n)
		}
	}
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			if isShown(e.To) {
				// Lines to a label from several callers would run all over the page.
				d.addEdge(n, e, e.Kind == Calls && (callers[e.To] > 1 && len(n.Edges) > 1 || n.Kind == Label))
			}
		}
	}
	for i, detour := range layout.Detours(len(d.boxes), d.edges()) {
		if l := &d.lines[i]; detour != layout.None {
			l.To = d.addSignpost(map[layout.Detour]string{layout.Back: "↑ ", layout.Far: "↓ "}[detour], l.edge)
		}
	}
	sizes := make([]layout.Size, len(d.boxes))
	for i, b := range d.boxes {
		sizes[i] = b.size()
	}
	d.Layout = layout.Place(sizes, d.edges())
	return d
}

func (d *drawing) edges() []layout.Edge {
	edges := make([]layout.Edge, len(d.lines))
	for i, l := range d.lines {
		edges[i] = l.Edge
	}
	return edges
}

func (d *drawing) add(b *box) int {
	d.boxes = append(d.boxes, b)
	return len(d.boxes) - 1
}

func (d *drawing) addNode(n *Node) {
	b := &box{class: string(n.Kind), node: n, rows: wrap(n.caption(), 3), unreachable: n.Unreachable}
	b.title = n.caption() + "\n" + place(n.Span.Position())
	if n.Kind == Label && n.Count.Lines > 0 {
		b.notes = []string{diag.Counted(n.Count.Lines, "line") + ", " + diag.Counted(n.Count.Words, "word")}
	}
	if n.Unreachable && (n.Kind == Label || n.Kind == Ending) {
		b.notes = append(b.notes, "unreachable")
	}
	d.index[n] = d.add(b)
}

func (n *Node) callsOne() bool {
	return n.Kind == Call && len(n.Edges) > 0 && n.Edges[0].Target.Source != nil
}

func (n *Node) caption() string {
	switch n.Kind {
	case Menu:
		if n.Text == "" {
			return "menu"
		}
	case Call, Screen:
		return string(n.Kind) + " " + n.Text
	case Ending:
		return "End: " + n.Text
	case Return:
		return "return"
	case Unknown:
		return "? " + n.Text
	}
	return n.Text
}

// caption returns the words of a choice, and when the edge is taken.
func (e *Edge) caption() (text, condition string) {
	switch {
	case e.Condition != "" && e.Kind != Branch:
		return e.Text, "if " + e.Condition
	case e.Condition == "" && e.Kind == Branch:
		return "", "otherwise"
	}
	return e.Text, e.Condition
}

func (d *drawing) addEdge(from *Node, e *Edge, asSignpost bool) {
	start, end := d.index[from], d.index[e.To]
	if asSignpost && from.callsOne() {
		return // Its own box names the label, and leads there.
	}
	if text, condition := e.caption(); text+condition != "" {
		b := &box{class: string(Branch), rows: wrap(text, 3), notes: wrap(condition, 3), unreachable: e.Unreachable}
		if b.title = strings.TrimSpace(text + "\n" + condition + "\n" + place(e.Span.Position())); e.Kind == Choice {
			b.class = string(Choice)
		}
		middle := d.add(b)
		d.lines, start = append(d.lines, line{layout.Edge{From: start, To: middle}, e}), middle
	}
	if asSignpost {
		end = d.addSignpost("call ", e)
	}
	d.lines = append(d.lines, line{layout.Edge{From: start, To: end}, e})
}

func (d *drawing) addSignpost(prefix string, e *Edge) int {
	name := e.To.caption()
	if e.To.Kind != Label && e.To.Kind != Ending && e.To.Kind != Screen {
		name += " in " + e.To.Label
	}
	return d.add(&box{class: signpost, node: e.To, notes: wrap(prefix+name, 2), title: prefix + name, unreachable: e.Unreachable})
}

func (b *box) size() layout.Size {
	const padX, padY = 11, 6
	each, w := cellWidth, 0.0
	if b.class == string(Label) || b.class == string(Ending) {
		each = boldWidth
	}
	for _, row := range b.rows {
		w = max(w, each*cells(row))
	}
	for _, note := range b.notes {
		w = max(w, noteWidth*cells(note))
	}
	return layout.Size{W: w + 2*padX, H: float64(len(b.rows)*rowHeight+len(b.notes)*noteHeight) + 2*padY}
}

// cells returns roughly how many lower-case letters would be as wide as text.
func cells(text string) (n float64) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case unicode.IsUpper(r) || r == 'm' || r == 'w':
			n += 1.35
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

// wrap breaks text into at most some rows, after a space or an underscore where it can.
func wrap(text string, most int) []string {
	var rows []string
	for text != "" {
		end, used, soft := len(text), 0.0, 0
		for i, r := range text {
			if used += cells(string(r)); used > widestRow {
				if end = i; soft > 0 {
					end = soft
				}
				break
			}
			if r == ' ' || r == '_' {
				soft = i + 1
			}
		}
		rows, text = append(rows, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
		if len(rows) == most && text != "" {
			rows[most-1] += "…"
			break
		}
	}
	return rows
}
