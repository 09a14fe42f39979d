package screen

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// overhang is how far beyond its box an element is expected to draw.
const overhang = 64

// canvas collects the display nodes that share one system of coordinates.
type canvas struct {
	nodes    []display.Node
	matrix   display.Matrix // To the screen.
	clip     display.Rect   // On the screen.
	clipped  bool
	viewport int // The index of the innermost one's target, or outside.
}

// moved is a display node and the group that moves it, in one allocation.
type moved struct {
	group display.Group
	child [1]display.Node
}

func (m *moved) hold(n display.Node, at vec) display.Node {
	m.child[0] = n
	m.group = display.Group{Children: m.child[:], Matrix: display.Translate(at[across], at[down]), Alpha: 1}
	return &m.group
}

func (c *canvas) add(n display.Node, at vec) {
	if n == nil {
		return
	}
	switch fill, isFill := n.(*display.Fill); {
	case at == vec{}:
	case isFill: // A moved copy is smaller than a group, and one node fewer to draw.
		shifted := *fill
		shifted.Rect = rectAt(at.plus(cornerOf(fill.Rect)), sizeOf(fill.Rect))
		n = &shifted
	default:
		n = new(moved).hold(n, at)
	}
	c.nodes = append(c.nodes, n)
}

// shows reports whether a box is worth drawing.
func (c *canvas) shows(at, size vec) bool {
	margin := vec{overhang, overhang}
	return !c.clipped || !c.matrix.Bounds(rectAt(at.minus(margin), size.plus(margin).plus(margin))).Intersect(c.clip).Empty()
}

// draw draws a node whose parent's corner is at origin.
func (e *Engine) draw(n *node, origin vec, c *canvas) {
	at := origin.plus(n.pos)
	if n.motion == nil {
		e.drawClipped(n, at, c)
		return
	}
	inner := *c
	inner.nodes = nil
	if n.object != nil && n.object.Clip != nil {
		inner.clip = c.clip.Intersect(display.Translate(at[across], at[down]).Then(c.matrix).Bounds(*n.object.Clip))
	}
	toMotion, found := matrixOf(n.motion.slot, n.motion.node)
	if !found {
		toMotion = display.Identity() // It is wholly clear, but takes input all the same.
	}
	inner.matrix = toMotion.Then(display.Translate(at[across], at[down])).Then(c.matrix)
	e.drawClipped(n, vec{}, &inner)
	n.motion.slot.Children = inner.nodes
	c.add(n.motion.node, at)
}

// matrixOf returns what takes the coordinates of a group to those of a tree that holds it.
func matrixOf(slot *display.Group, tree display.Node) (display.Matrix, bool) {
	group, ok := tree.(*display.Group)
	if !ok || group == slot {
		return display.Identity(), ok
	}
	for _, child := range group.Children {
		if m, ok := matrixOf(slot, child); ok {
			return m.Then(group.Matrix), true
		}
	}
	return display.Matrix{}, false
}

func (e *Engine) drawClipped(n *node, at vec, c *canvas) {
	scrolls := n.kind.scrolls()
	if !scrolls && !n.look.Clip {
		e.drawContent(n, at, c)
		return
	}
	box := rectAt(at, n.size)
	inner := canvas{matrix: c.matrix, clip: c.clip.Intersect(c.matrix.Bounds(box)), clipped: true, viewport: c.viewport}
	if scrolls {
		if e.addTarget(n, at, c) != nil {
			inner.viewport = len(e.targets) - 1
		}
		offset := n.memory.scroll.offset
		at = at.minus(vec{math.Round(offset[across]), math.Round(offset[down])})
	}
	e.drawContent(n, at, &inner)
	group := display.NewGroup(inner.nodes...)
	group.Clip = &box
	c.add(group, vec{})
}

func (e *Engine) drawContent(n *node, at vec, c *canvas) {
	switch n.kind {
	case textKind, inputKind:
		e.drawText(n, at, c)
	case barKind:
		e.drawBar(n, at, c)
	case mouseAreaKind:
		area := newTarget(n, at, n.size, c)
		if n.object != nil {
			area.mask = n.objectMask()
		}
		e.areas = append(e.areas, area)
	case windowKind, buttonKind, dragKind:
		e.drawWindow(n, at, c)
	default:
		if n.drawn != nil && c.shows(at, n.size) {
			c.add(n.drawn, at)
		}
		e.drawChildren(n, at, c)
	}
}

func (e *Engine) drawChildren(n *node, at vec, c *canvas) {
	children := n.children
	if n.look.OrderReverse {
		children = slices.Clone(children)
		slices.Reverse(children)
	} else if e.raises > 0 && slices.ContainsFunc(children, func(n *node) bool { return n.height() > 0 }) {
		children = slices.Clone(children)
		slices.SortStableFunc(children, func(a, b *node) int { return cmp.Compare(a.height(), b.height()) })
	}
	for _, child := range children {
		if child.kind == dragKind {
			child.siblings = n.children
		}
		if !child.unseen {
			e.draw(child, at, c)
		}
	}
}

func (e *Engine) drawWindow(n *node, at vec, c *canvas) {
	before, after := insets(&n.look.Margin, n.size)
	corner, size := at.plus(before), n.size.minus(before).minus(after)
	target := -1
	if n.takesFocus() && n.view().live {
		target = len(e.targets)
		e.targets = append(e.targets, newTarget(n, corner, size, c))
	}
	first := len(c.nodes)
	e.drawBackdrop(n, n.back, corner, size, c)
	e.drawChildren(n, at, c)
	e.drawBackdrop(n, n.front, corner, size, c)
	switch mask := n.look.FocusMask; {
	case target < 0:
	case mask == nil:
		if handle, ok := rectIn(n.get("drag_handle"), size); ok {
			e.targets[target].mask = &display.Fill{Rect: handle, Color: color.NRGBA{A: 0xff}}
		}
	case mask == value.Bool(true) && n.object != nil:
		e.targets[target].mask = n.objectMask()
	case mask == value.Bool(true):
		e.targets[target].mask = display.Moved(display.NewGroup(slices.Clone(c.nodes[first:])...), -corner[across], -corner[down])
	default:
		e.targets[target].mask = e.paint(n, mask, size).Node
	}
}

func (n *node) takesFocus() bool {
	return n.kind == buttonKind && n.sensitive() || n.draggable() || n.kind == dragKind && n.get("action") != nil
}

// drawBackdrop draws a background or a foreground, which has a placement of its own.
func (e *Engine) drawBackdrop(n *node, source value.Value, corner, size vec, c *canvas) {
	if source == nil || !c.shows(corner, size) {
		return
	}
	d := e.paint(n, source, size)
	x, y := d.Corner(size.size())
	c.add(d.Node, corner.plus(vec{x, y}))
}
