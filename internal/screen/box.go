package screen

import "slices"

// line is a run of a box's children, which is all of them unless it wraps.
type line struct {
	children  []*node
	length    float64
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
		gap := boxGap(n, axis, len(current.children), i)
		room := b.room
		room[cross] -= content[cross]
		if !look.Wrap {
			room[axis] -= current.length + gap
		}
		size := e.measure(child, room)
		if look.Wrap && len(current.children) > 0 && current.length+gap+size[axis] > b.room[axis] {
			content[cross] += current.thickness + look.WrapSpacing
			lines = append(lines, line{})
			current, gap = &lines[len(lines)-1], 0
		}
		child.pos[axis] = current.length + gap
		current.children = children[i-len(current.children) : i+1]
		current.length += gap + size[axis]
		current.thickness = max(current.thickness, size[cross])
		content[axis] = max(content[axis], current.length)
	}
	content[cross] += lines[len(lines)-1].thickness
	n.size = b.around(content, look)

	if len(lines) == 1 {
		lines[0].thickness = max(lines[0].thickness, n.size[cross])
	}
	target := b.around(vec{}, look)[axis]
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

// boxGap returns the space before child i, which has so many before it in its line.
func boxGap(box *node, axis, before, i int) float64 {
	switch {
	case before == 0:
		return 0
	case i == 1 && box.look.HasFirstSpacing:
		return box.look.FirstSpacing
	}
	return box.look.Spacing[axis]
}

// place shares the spare length equally among the children.
func (l line) place(axis int, offset, spare float64) {
	share := spare / float64(len(l.children))
	for i, child := range l.children {
		var corner, area vec
		corner[axis], corner[1-axis] = child.pos[axis]+float64(i)*share, offset
		area[axis], area[1-axis] = child.outerSize()[axis]+share, l.thickness
		child.place(corner, area)
	}
}
