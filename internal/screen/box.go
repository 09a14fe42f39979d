package screen

import (
	"math"
	"slices"
)

// line is a run of a box's children, which is all of them unless it wraps.
type line struct {
	children  []*node
	length    float64 // With the spacing after its last child, which Ren'Py counts.
	thickness float64
}

// measureBox lays out an hbox or a vbox along an axis. Each child is offered the
// room that those before it have left.
func (e *Engine) measureBox(n *node, b bounds, axis int) {
	look, cross := n.look, 1-axis
	children := n.children
	if look.Reverse {
		children = slices.Clone(children)
		slices.Reverse(children)
	}
	lines := make([]line, 1, 4)
	var content vec
	for i, child := range children {
		current := &lines[len(lines)-1]
		gap := look.Spacing[axis]
		if look.HasFirstSpacing && i == 0 {
			gap = look.FirstSpacing
		}
		room := b.room
		room[cross] -= content[cross]
		if !look.Wrap {
			room[axis] -= current.length
		}
		size := e.measure(child, room)
		if look.Wrap && len(current.children) > 0 && current.length+size[axis]+gap > b.room[axis] {
			content[cross] += current.thickness + look.WrapSpacing
			lines = append(lines, line{})
			current = &lines[len(lines)-1]
		}
		child.pos[axis] = current.length
		content[axis] = max(content[axis], current.length+size[axis])
		current.children = children[i-len(current.children) : i+1]
		current.length += size[axis] + gap
		current.thickness = max(current.thickness, size[cross])
	}
	content[cross] += lines[len(lines)-1].thickness
	n.size = b.around(content, look)

	if len(lines) == 1 {
		lines[0].thickness = max(lines[0].thickness, n.size[cross])
	}
	target := look.Min[axis].Pixels // A fraction sizes the box but does not spread its children.
	if look.Fill[axis] {
		target = b.room[axis]
	}
	offset := 0.0
	for i, l := range lines {
		spare := max(target-l.length, 0)
		if look.Wrap && i == len(lines)-1 {
			spare = 0
		}
		l.place(axis, offset, spare)
		offset += l.thickness + look.WrapSpacing
	}
}

// place shares the spare length equally among the children.
func (l line) place(axis int, offset, spare float64) {
	share := math.Floor(spare / float64(len(l.children)))
	for i, child := range l.children {
		var corner, area vec
		corner[axis], corner[1-axis] = child.pos[axis]+float64(i)*share, offset
		area[axis], area[1-axis] = child.outerSize()[axis]+share, l.thickness
		child.place(corner, area)
	}
}
