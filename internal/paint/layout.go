package paint

import (
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// collage gathers nodes into one drawing.
type collage struct {
	nodes []display.Node
	next  time.Duration
}

func newCollage(capacity int) collage {
	return collage{make([]display.Node, 0, capacity), display.Never}
}

// add puts in front a node that next changes at some time.
func (g *collage) add(node display.Node, next time.Duration) {
	if node != nil {
		g.nodes = append(g.nodes, node)
	}
	g.next = min(g.next, next)
}

// place adds a drawing at its place in a cell.
func (g *collage) place(d Drawing, cell display.Rect) {
	x, y := d.Corner(display.Size{W: cell.W, H: cell.H})
	g.add(display.Moved(d.Node, cell.X+x, cell.Y+y), d.Next)
}

func (g *collage) node() display.Node {
	switch len(g.nodes) {
	case 0:
		return nil
	case 1:
		return g.nodes[0]
	}
	return display.NewGroup(g.nodes...)
}

func (g *collage) drawing(size display.Size) Drawing {
	return Drawing{Node: g.node(), Size: size, Next: g.next}
}

func clipped(node display.Node, to display.Rect) *display.Group {
	g := display.NewGroup(node)
	g.Clip = &to
	return g
}

// children draws the children of a box, and returns the largest width and height.
func (j *job) children(r *value.Record, c Context) (drawings []Drawing, largest display.Size) {
	sources := items(r, "children")
	drawings = make([]Drawing, len(sources))
	for i, source := range sources {
		drawings[i] = j.draw(source, c.part(i, c.Room))
		largest = display.Size{W: max(largest.W, drawings[i].Size.W), H: max(largest.H, drawings[i].Size.H)}
	}
	return drawings, largest
}

// fixed stacks its children, each at its own place. With fit_first the first
// gives the room of the others; with xfit or yfit it ends where they do.
func (j *job) fixed(r *value.Record, c Context) Drawing {
	children := items(r, "children")
	g := newCollage(len(children))
	size, reach := c.Room, display.Size{}
	for i, source := range children {
		d := j.draw(source, c.part(i, size))
		if i == 0 && r.Flag("fit_first", false) {
			if r.Text("fit_first", "") != "height" {
				size.W = d.Size.W
			}
			if r.Text("fit_first", "") != "width" {
				size.H = d.Size.H
			}
		}
		x, y := d.Corner(size)
		reach = display.Size{W: max(reach.W, x+d.Size.W), H: max(reach.H, y+d.Size.H)}
		g.place(d, size.Rect())
	}
	_, width, height := timeline.Keywords(r)
	if r.Flag("xfit", false) && !width.Set {
		size.W = reach.W
	}
	if r.Flag("yfit", false) && !height.Set {
		size.H = reach.H
	}
	return g.drawing(size)
}

// box draws an HBox or a VBox. Its children are placed across it as they ask.
func (j *job) box(r *value.Record, c Context) Drawing {
	children, largest := j.children(r, c)
	g := newCollage(len(children))
	var along, end float64
	for _, child := range children {
		cell := display.Rect{X: along, W: child.Size.W, H: largest.H}
		end = along + cell.W
		if r.Kind == "VBox" {
			cell = display.Rect{Y: along, W: largest.W, H: child.Size.H}
			end = along + cell.H
		}
		g.place(child, cell)
		along = end + number(r, "spacing", 0)
	}
	if r.Kind == "VBox" {
		return g.drawing(display.Size{W: largest.W, H: end})
	}
	return g.drawing(display.Size{W: end, H: largest.H})
}

// composite draws each image with its top left corner at the point before it.
// With no size given, it has that of the first.
func (j *job) composite(r *value.Record, c Context) Drawing {
	size := c.Room
	n, _ := builtin.Numbers(r.Get("size"))
	if len(n) == 2 {
		size = display.Size{W: n[0], H: n[1]}
	}
	parts := items(r, "parts")
	g := newCollage(len(parts) / 2)
	for i := 0; i+1 < len(parts); i += 2 {
		d := j.draw(parts[i+1], c.part(i, size))
		if i == 0 && len(n) != 2 {
			size = d.Size
		}
		at, _, _ := timeline.Keywords(&value.Record{Fields: []value.Field{{Name: "pos", Value: parts[i]}}})
		at.XAnchor, at.YAnchor = timeline.Pixels(0), timeline.Pixels(0)
		d.Placement = at.Over(d.Placement)
		g.place(d, size.Rect())
	}
	d := g.drawing(size)
	if r.Kind == "im.Composite" && d.Node != nil {
		d.Node = clipped(d.Node, size.Rect())
	}
	return d
}

func (j *job) alphaMask(r *value.Record, c Context) Drawing {
	d := j.draw(r.Get("child"), c)
	mask := j.draw(r.Get("mask"), c.part(1, d.Size))
	stencil := mask.Placed(d.Size)
	switch {
	case r.Flag("by_red", false):
		stencil = recolored(stencil, redAsAlpha)
	case r.Flag("invert", false):
		// White under the mask drawn in black is red wherever the mask is not.
		white := filled(&display.Fill{Color: white}, d.Size).Node
		stencil = recolored(display.NewGroup(white, recolored(stencil, display.ColorMatrix{3: {3: 1}})), redAsAlpha)
	}
	d.Node, d.Next = masked(d.Node, stencil), min(d.Next, mask.Next)
	return d
}

var redAsAlpha = display.ColorMatrix{3: {0: 1}}

func recolored(node display.Node, m display.ColorMatrix) *display.Group {
	g := display.NewGroup(node)
	g.Color = &m
	return g
}

func masked(node, mask display.Node) display.Node {
	if node == nil || mask == nil {
		return nil
	}
	g := display.NewGroup(node)
	g.Mask = mask
	return g
}
