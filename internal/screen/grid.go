package screen

import (
	"fmt"
	"slices"
	"strings"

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
	return (room[axis] - l.edges[axis] - (count-1)*l.spacing[axis]) / count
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

// sidePlaces are the places of a side, row by row.
var sidePlaces = [...]string{"tl", "t", "tr", "l", "c", "r", "bl", "b", "br"}

// middle is the index of a side's middle column and row.
const middle = 1

func checkPlaces(places string) error {
	for place := range strings.FieldsSeq(places) {
		if !slices.Contains(sidePlaces[:], place) {
			return fmt.Errorf("a side has no place %q; it has %s", place, strings.Join(sidePlaces[:], ", "))
		}
	}
	return nil
}

// measureSide sizes the edges first, and gives the centre what they leave.
func (e *Engine) measureSide(n *node, b bounds) {
	places := strings.Fields(string(n.argument.(value.Str)))
	n.children = n.children[:min(len(n.children), len(places))]
	cellOf := func(i int) [2]int {
		index := slices.Index(sidePlaces[:], places[i])
		return [2]int{index % 3, index / 3}
	}
	var lengths, gaps [2][3]float64 // Of the columns and of the rows.
	grow := func(cell [2]int, size vec, edge bool) {
		for axis, index := range cell {
			if (index != middle) == edge {
				lengths[axis][index] = max(lengths[axis][index], size[axis])
			}
			if index != middle {
				gaps[axis][index] = n.look.Spacing[axis]
			}
		}
	}
	centre := [2]int{middle, middle}
	for i, child := range n.children {
		if cellOf(i) != centre {
			grow(cellOf(i), e.measure(child, b.room), true)
		}
	}
	var edges vec
	for axis := range edges {
		edges[axis] = lengths[axis][0] + gaps[axis][0] + gaps[axis][2] + lengths[axis][2]
	}
	for i, child := range n.children {
		if cellOf(i) == centre {
			grow(centre, e.measure(child, b.room.minus(edges)), false)
		} else if child.kind != barKind {
			size := child.outerSize()
			grow(cellOf(i), vec{min(size[across], b.room[across]-edges[across]), min(size[down], b.room[down]-edges[down])}, false)
		}
	}
	n.size = b.around(edges.plus(vec{lengths[across][middle], lengths[down][middle]}), n.look)
	for i, child := range n.children {
		var corner, area vec
		for axis, index := range cellOf(i) {
			lengths[axis][middle] = n.size[axis] - edges[axis]
			starts := [3]float64{0, lengths[axis][0] + gaps[axis][0], n.size[axis] - lengths[axis][2]}
			corner[axis], area[axis] = starts[index], lengths[axis][index]
		}
		if child.kind == barKind {
			e.measure(child, area) // A scrollbar is as long as what it scrolls.
		}
		child.place(corner, area)
	}
}
