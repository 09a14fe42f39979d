package screen

import (
	"math"

	"github.com/novella-vn/novella/internal/display"
)

// What a move by an arrow costs, beyond the distance along it in pixels.
const (
	sidewaysCost  = 4   // For each pixel by which two boxes miss each other's line.
	unalignedCost = 40  // For missing it at all, on top of the length of one box.
	raggedCost    = 0.1 // For each pixel between their leading edges.
	leavingCost   = 1e6 // For leaving a viewport along the way that it scrolls.
)

// maxMended is the most spots for which the whole map of moves is worked out.
const maxMended = 512

const nowhere = -1

// direction is one of the four arrows.
type direction struct {
	axis int
	sign float64
}

func directions() [4]direction {
	return [4]direction{{across, -1}, {across, 1}, {down, -1}, {down, 1}}
}

func (d direction) index() int { return 2*d.axis + int(d.sign+1)/2 }

// spot is a place that the arrows can move the focus to.
type spot struct {
	box      display.Rect
	keeps    [2]bool // It uses the arrows along that axis itself.
	viewport int
	scrolls  [2]bool // Its viewport does.
}

// cost returns what it takes to move to another spot, if that lies in the direction.
func (s *spot) cost(to *spot, d direction) (float64, bool) {
	axis, cross := d.axis, 1-d.axis
	start, size, toStart, toSize := cornerOf(s.box), sizeOf(s.box), cornerOf(to.box), sizeOf(to.box)
	end, toEnd := start.plus(size), toStart.plus(toSize)
	gap := toStart[axis] - end[axis]
	if d.sign < 0 {
		gap = start[axis] - toEnd[axis]
	}
	if gap <= -min(size[axis], toSize[axis])/2 && gap < 0 {
		return 0, false
	}
	cost := max(gap, 0) + raggedCost*math.Abs(toStart[cross]-start[cross])
	if miss := max(toStart[cross]-end[cross], start[cross]-toEnd[cross]); miss >= 0 {
		cost += unalignedCost + size[axis] + sidewaysCost*miss
	}
	if s.scrolls[axis] && to.viewport != s.viewport {
		cost += leavingCost
	}
	return cost, true
}

func nearest(spots []spot, from int, d direction) int {
	best, least := nowhere, math.Inf(1)
	for i := range spots {
		if i == from {
			continue
		}
		if cost, ok := spots[from].cost(&spots[i], d); ok && cost < least {
			best, least = i, cost
		}
	}
	return best
}

// neighbour returns the spot that an arrow moves to, or nowhere.
func neighbour(spots []spot, from int, d direction) int {
	if len(spots) > maxMended {
		return nearest(spots, from, d)
	}
	return mapMoves(spots)[from][d.index()]
}

// moves holds, for each spot, where each arrow leads.
type moves [][4]int

// mapMoves links each spot to its nearest in each direction, then works in those
// that this leaves out, as it does where boxes overlap.
func mapMoves(spots []spot) moves {
	m := make(moves, len(spots))
	for i := range spots {
		for j, d := range directions() {
			if m[i][j] = nowhere; !spots[i].keeps[d.axis] {
				m[i][j] = nearest(spots, i, d)
			}
		}
	}
	reached := make([]bool, len(spots))
	m.reach(0, reached)
	for i := range spots {
		if !reached[i] {
			m.workIn(spots, i, reached)
			m.reach(i, reached)
		}
	}
	return m
}

func (m moves) reach(from int, reached []bool) {
	if from != nowhere && !reached[from] {
		reached[from] = true
		for _, to := range m[from] {
			m.reach(to, reached)
		}
	}
}

// workIn puts a spot on the way out from the closest one that is reached, so that
// nothing which was reached is lost.
func (m moves) workIn(spots []spot, lost int, reached []bool) {
	x, y := spots[lost].box.Center()
	from, least := nowhere, math.Inf(1)
	var way direction
	for i := range spots {
		if !reached[i] {
			continue
		}
		fromX, fromY := spots[i].box.Center()
		offset := vec{x - fromX, y - fromY}
		for axis := range offset {
			distance := math.Abs(offset[axis]) + 2*math.Abs(offset[1-axis])
			if !spots[i].keeps[axis] && !spots[lost].keeps[axis] && distance <= least {
				from, least, way = i, distance, direction{axis, math.Copysign(1, offset[axis])}
			}
		}
	}
	if from == nowhere {
		return
	}
	out, back := way.index(), direction{way.axis, -way.sign}.index()
	if beyond := m[from][out]; beyond != nowhere {
		m[lost][out] = beyond
	}
	m[from][out], m[lost][back] = lost, from
}
