package screen

import (
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// bounds are the sizes within which a node lays itself out.
type bounds struct {
	room  vec // What it may fill.
	least vec
	most  vec // Infinite where it has no maximum.
}

func boundsOf(look *style.Look, room vec) bounds {
	b := bounds{most: vec{math.Inf(1), math.Inf(1)}}
	for axis, offered := range room {
		offered = max(offered, 0)
		b.least[axis] = max(look.Min[axis].In(offered), 0)
		if look.Max[axis].Set {
			b.most[axis] = max(look.Max[axis].In(offered), b.least[axis])
		}
		b.room[axis] = max(min(offered, b.most[axis]), b.least[axis])
	}
	return b
}

// around returns the size of a node whose content needs so much.
func (b bounds) around(content vec, look *style.Look) vec {
	for axis := range content {
		if look.Fill[axis] {
			content[axis] = b.room[axis]
		}
	}
	return content.atLeast(b.least)
}

// measure sizes a node in the room it is offered and places its children. It
// returns the size that the parent sees.
func (e *Engine) measure(n *node, room vec) vec {
	if len(n.at) > 0 {
		e.transform(n, room)
	} else {
		e.measureItself(n, room)
	}
	return n.outerSize()
}

func (e *Engine) measureItself(n *node, room vec) {
	e.measured++
	b := boundsOf(n.look, room)
	n.placement = &n.look.Placement
	switch n.kind {
	case nullKind:
		n.size = vec{n.own.Number("width", 0), n.own.Number("height", 0)}.atLeast(b.least)
	case textKind, inputKind:
		e.measureText(n, b)
	case pictureKind:
		e.measurePicture(n, b.room)
	case fixedKind:
		e.measureFixed(n, b)
	case nearRectKind:
		e.measureNearRect(n, b)
	case hboxKind:
		e.measureBox(n, b, across)
	case vboxKind:
		e.measureBox(n, b, down)
	case gridKind:
		e.measureGrid(n, b)
	case sideKind:
		e.measureSide(n, b)
	case windowKind, buttonKind, dragKind:
		e.measureWindow(n, b)
	case viewportKind:
		e.measureViewport(n, b)
	case vpgridKind:
		e.measureVPGrid(n, b)
	default:
		n.size = b.room
	}
}

func (n *node) outerSize() vec {
	if n.motion != nil {
		return n.motion.size
	}
	return n.size
}

// place puts a measured node in an area of its parent.
func (n *node) place(corner, area vec) {
	x, y := paint.Drawing{Size: n.outerSize().size(), Placement: *n.placement}.Corner(area.size())
	n.pos, n.room = vec{math.Floor(corner[across]) + x, math.Floor(corner[down]) + y}, area
}

// measureAll measures each child in the same room, and returns the greatest size.
func (e *Engine) measureAll(children []*node, room vec) (largest vec) {
	for _, child := range children {
		largest = largest.atLeast(e.measure(child, room))
	}
	return largest
}

func (e *Engine) measureFixed(n *node, b bounds) {
	n.size = b.room
	if n.picture != nil {
		e.measurePicture(n, b.room)
		n.placement = &n.look.Placement
	}
	wraps := n.template != nil && n.template.transforms() && len(n.children) == 1
	var extent vec
	var near nearObjects
	for i, child := range n.children {
		if key := child.own.Text("_over", ""); key != "" {
			e.cover(n, i, key, &near)
			continue
		}
		size := e.measure(child, n.size)
		for axis, fit := range n.look.FitFirst {
			if fit && i == 0 {
				n.size[axis] = size[axis]
			}
		}
		if child.place(vec{}, n.size); child.kind == dragKind {
			e.placeDrag(child)
		}
		if wraps {
			child.pos, n.placement = vec{}, child.placement
		}
		extent = extent.atLeast(child.pos.plus(size))
	}
	for axis, fit := range n.look.Fit {
		if fit || wraps {
			n.size[axis] = max(extent[axis], b.least[axis])
		}
	}
}

// measureNearRect puts its child under a rectangle, or over it if there is no
// room there. With `focus`, the rectangle is the focused element's.
func (e *Engine) measureNearRect(n *node, b bounds) {
	n.size = b.room
	near, known := rectIn(n.get("rect"), n.size)
	if n.get("focus") != nil {
		near, known = e.focus.box, e.focus.view != nil
	}
	below := n.size[down] - near.Y - near.H
	for _, child := range n.children {
		if child.unseen = !known; child.unseen {
			continue
		}
		size := e.measure(child, vec{n.size[across], max(near.Y, below)})
		child.place(cornerOf(near), sizeOf(near))
		y := near.Y + near.H
		if size[down] > below || n.own.Flag("prefer_top", false) && size[down] < near.Y {
			y = near.Y - size[down]
		}
		child.pos = vec{max(min(child.pos[across], n.size[across]-size[across]), 0), y + child.placement.YOffset}
	}
}

// rectIn reads (x, y, width, height), whose fractions are of the room.
func rectIn(v value.Value, room vec) (display.Rect, bool) {
	var numbers [4]float64
	items, _ := v.(value.Tuple)
	if len(items) != len(numbers) {
		return display.Rect{}, false
	}
	for i, item := range items {
		length, _ := timeline.LengthOf(item)
		numbers[i] = length.In(room[i%len(room)])
	}
	return display.Rect{X: numbers[0], Y: numbers[1], W: numbers[2], H: numbers[3]}, true
}

// insets returns the room that edges take before and after the content.
func insets(edges *style.Edges, room vec) (before, after vec) {
	for axis := range room {
		before[axis], after[axis] = edges[axis][0].In(room[axis]), edges[axis][1].In(room[axis])
	}
	return before, after
}

func (e *Engine) measureWindow(n *node, b bounds) {
	look := n.look
	marginBefore, marginAfter := insets(&look.Margin, b.room)
	paddingBefore, paddingAfter := insets(&look.Padding, b.room)
	corner := marginBefore.plus(paddingBefore)
	edges := corner.plus(marginAfter).plus(paddingAfter)
	inner := b.room.minus(edges)

	content := e.measureAll(n.children, inner)
	if len(n.children)+n.controls != 1 && n.kind != dragKind {
		content = inner.atLeast(vec{}) // They stand in an implied fixed, which fills the room.
	}
	n.size = b.around(content.plus(edges), look)
	if group := look.SizeGroup; group != "" {
		if widest, known := e.sizeGroups[group]; n.size[across] > widest {
			e.sizeGroups[group], e.regroup = n.size[across], e.regroup || known
		}
		n.size[across] = e.sizeGroups[group]
	}
	n.size = vec{min(n.size[across], b.most[across]), min(n.size[down], b.most[down])}
	for _, child := range n.children {
		child.place(corner, n.size.minus(edges))
	}
}
