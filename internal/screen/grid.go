package screen

import (
	"fmt"
	"math"

	"github.com/novella-vn/novella/internal/value"
)

func (b *builder) readGrid(n *node, c context) error {
	for axis, argument := range n.template.Args[:min(len(n.template.Args), len(n.cells))] {
		v, err := b.eval(argument, c)
		if err != nil {
			return err
		}
		count, ok := value.Integer(v)
		if !ok || count < 0 || count > maxSteps {
			return fmt.Errorf("a grid needs whole numbers of columns and rows, not %s", b.thread.Heap.Repr(v))
		}
		n.cells[axis] = int(count)
	}
	return nil
}

// lattice is cells of one size in rows and columns.
type lattice struct {
	counts        [2]int
	first         int // The axis along which it fills.
	cell, spacing vec
	corner, edges vec
}

// newLattice adds rows, or columns if it is transposed, until every child fits.
func newLattice(n *node, room vec, transposed bool) lattice {
	l := lattice{counts: n.cells, spacing: n.look.Spacing}
	if transposed {
		l.first = down
	}
	along := max(l.counts[l.first], 1)
	l.counts[l.first] = along
	l.counts[1-l.first] = max(l.counts[1-l.first], (len(n.children)+along-1)/along, 1)
	before, after := insets(&n.look.Margin, room)
	l.corner, l.edges = before, before.plus(after)
	return l
}

// share returns the size of a cell when the lattice fills the room along an axis.
func (l *lattice) share(room vec, axis int) float64 {
	count := float64(l.counts[axis])
	return math.Floor((room[axis] - l.edges[axis] - (count-1)*l.spacing[axis]) / count)
}

func (l *lattice) size() (size vec) {
	for axis, count := range l.counts {
		size[axis] = l.edges[axis] + float64(count)*(l.cell[axis]+l.spacing[axis]) - l.spacing[axis]
	}
	return size
}

func (l *lattice) cellAt(i int) vec {
	var index [2]int
	index[l.first], index[1-l.first] = i%l.counts[l.first], i/l.counts[l.first]
	corner := l.corner
	for axis := range corner {
		corner[axis] += float64(index[axis]) * (l.cell[axis] + l.spacing[axis])
	}
	return corner
}

// cellRoom returns what each child is offered, and the least that a cell takes.
func (l *lattice) cellRoom(n *node, b bounds) (room, least vec) {
	room = b.room
	for axis, fill := range n.look.Fill {
		if fill {
			room[axis] = l.share(b.room, axis)
			least[axis] = room[axis]
		}
	}
	return room, least
}

func (e *Engine) measureGrid(n *node, b bounds) {
	l := newLattice(n, b.room, n.own.Flag("transpose", false))
	room, least := l.cellRoom(n, b)
	l.cell = e.measureAll(n.children, room).atLeast(least)
	n.size = l.size()
	mirrored := [2]bool{n.own.Flag("right_to_left", false), n.own.Flag("bottom_to_top", false)}
	for i, child := range n.children {
		corner := l.cellAt(i)
		for axis, mirror := range mirrored {
			if mirror {
				corner[axis] = n.size[axis] - corner[axis] - l.cell[axis]
			}
		}
		child.place(corner, l.cell)
	}
}
