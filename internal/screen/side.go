package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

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

// sideTable is the three columns and the three rows of a side.
type sideTable struct{ lengths, gaps [2][3]float64 }

// edges returns the room that is not the centre's.
func (t *sideTable) edges() (size vec) {
	for axis := range size {
		size[axis] = t.lengths[axis][0] + t.gaps[axis][0] + t.gaps[axis][2] + t.lengths[axis][2]
	}
	return size
}

func (t *sideTable) cell(at [2]int) (corner, size vec) {
	for axis, index := range at {
		for before := range index {
			corner[axis] += t.lengths[axis][before] + t.gaps[axis][before*2]
		}
		size[axis] = t.lengths[axis][index]
	}
	return corner, size
}

// measureSide gives the centre what the edges leave, and the edges the centre's length.
func (e *Engine) measureSide(n *node, b bounds) {
	places := strings.Fields(string(n.argument.(value.Str)))
	n.children = n.children[:min(len(n.children), len(places))]
	cellOf := func(i int) [2]int {
		index := slices.Index(sidePlaces[:], places[i])
		return [2]int{index % 3, index / 3}
	}
	centre := [2]int{middle, middle}
	var t sideTable
	for i, child := range n.children {
		if cellOf(i) == centre {
			continue
		}
		size := e.measure(child, b.room)
		for axis, index := range cellOf(i) {
			if index != middle {
				t.lengths[axis][index], t.gaps[axis][index] = max(t.lengths[axis][index], size[axis]), n.look.Spacing[axis]
			} else if size[axis] < b.room[axis] { // Otherwise it takes whatever length it is given.
				t.lengths[axis][middle] = max(t.lengths[axis][middle], size[axis])
			}
		}
	}
	left := b.room.minus(t.edges()).atLeast(vec{})
	var content vec
	for i, child := range n.children {
		if cellOf(i) == centre {
			content = e.measure(child, left)
		}
	}
	for axis, fill := range n.look.Fill {
		if t.lengths[axis][middle] = min(max(t.lengths[axis][middle], content[axis]), left[axis]); fill {
			t.lengths[axis][middle] = left[axis]
		}
	}
	n.size = t.edges().plus(vec{t.lengths[across][middle], t.lengths[down][middle]})
	for i, child := range n.children {
		corner, area := t.cell(cellOf(i))
		// Sides nested in one another's edges double the work at each level, so it is bounded.
		if cellOf(i) != centre && e.measured < maxSteps {
			e.measure(child, area)
		}
		child.place(corner, area)
	}
}
