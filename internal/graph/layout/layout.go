// Package layout places the boxes of a directed graph in rows, so that its edges
// run downward and seldom cross. It knows nothing of stories, and the same graph
// always gets the same places.
package layout

import "slices"

// Size is the room that a box takes.
type Size struct{ W, H float64 }

// Point is a place. Y grows downward.
type Point struct{ X, Y float64 }

// Edge joins two boxes, by their indices.
type Edge struct{ From, To int }

// Layout is where everything goes.
type Layout struct {
	Size    Size
	Centers []Point // Of each box.
	// Routes has the points that each edge passes, heading straight down at each.
	// That of a [Detour] is nil.
	Routes [][]Point
}

const (
	rowGap    = 26
	boxGap    = 18
	lineGap   = 12
	partGap   = 56
	margin    = 24
	longestIn = 48 // Rows that an edge may cross. The eye loses a longer one.
)

// Detour says why an edge is not drawn.
type Detour uint8

// The detours.
const (
	None Detour = iota
	Back        // It closes a loop.
	Far         // It would cross too many rows.
)

// Detours says which edges among n boxes [Place] would leave out, so that the caller
// can show them another way. Loops are entered at the earliest box that leads to them.
func Detours(n int, edges []Edge) []Detour {
	_, detours := rank(n, edges)
	return detours
}

// rank returns the row of each box: the highest that is below all that lead to it.
func rank(n int, edges []Edge) ([]int, []Detour) {
	out, entered := make([][]int, n), make([]bool, n)
	for i, e := range edges {
		out[e.From], entered[e.To] = append(out[e.From], i), true
	}
	detours, finished := make([]Detour, len(edges)), make([]int, 0, n)
	met, open := make([]bool, n), make([]bool, n)
	var visit func(int)
	visit = func(box int) {
		met[box], open[box] = true, true
		for _, i := range out[box] {
			if to := edges[i].To; open[to] {
				detours[i] = Back
			} else if !met[to] {
				visit(to)
			}
		}
		open[box], finished = false, append(finished, box)
	}
	for box := range n {
		if !met[box] {
			visit(box)
		}
	}
	rows := make([]int, n)
	for _, box := range slices.Backward(finished) {
		for _, i := range out[box] {
			if detours[i] == None {
				rows[edges[i].To] = max(rows[edges[i].To], rows[box]+1)
			}
		}
	}
	// What only joins the flow from the side sinks to where it joins.
	fed := make([]bool, n)
	for _, box := range slices.Backward(finished) {
		for _, i := range out[box] {
			fed[edges[i].To] = fed[edges[i].To] || fed[box] || box == 0
		}
	}
	for _, box := range finished {
		lowest := -1
		for _, i := range out[box] {
			if above := rows[edges[i].To] - 1; detours[i] == None && (lowest < 0 || above < lowest) {
				lowest = above
			}
		}
		if !fed[box] && box != 0 && (!entered[box] || len(out[box]) == 1) {
			rows[box] = max(rows[box], lowest)
		}
	}
	for i, e := range edges {
		if detours[i] == None && rows[e.To]-rows[e.From] > longestIn {
			detours[i] = Far
		}
	}
	return rows, detours
}

// cell is a box, or the place where the edges to one box cross a row.
type cell struct {
	Size
	Point
	isBox        bool
	row, index   int
	above, below []*cell
	key          float64 // What its row is being sorted by.
}

func link(from, to *cell) {
	if !slices.Contains(from.below, to) {
		from.below, to.above = append(from.below, to), append(to.above, from)
	}
}

// Place lays a graph out. The part that holds the first box comes first, and the
// parts that are not joined to it stand to its right.
func Place(sizes []Size, edges []Edge) Layout {
	rows, detours := rank(len(sizes), edges)
	boxes := make([]*cell, len(sizes))
	for i, size := range sizes {
		boxes[i] = &cell{Size: size, isBox: true, row: rows[i]}
	}
	// Edges to one box share their last rows, as streams join a river.
	lanes := make([][]*cell, len(sizes)) // From the box upward.
	for i, e := range edges {
		if detours[i] != None {
			continue
		}
		lane := lanes[e.To]
		if lane == nil {
			lane = []*cell{boxes[e.To]}
		}
		for len(lane) < rows[e.To]-rows[e.From] {
			crossing := &cell{row: rows[e.To] - len(lane)}
			link(crossing, lane[len(lane)-1])
			lane = append(lane, crossing)
		}
		lanes[e.To] = lane
		link(boxes[e.From], lane[rows[e.To]-rows[e.From]-1])
	}

	l := Layout{Centers: make([]Point, len(sizes)), Routes: make([][]Point, len(edges))}
	l.Size = pack(parts(boxes))
	for i, box := range boxes {
		l.Centers[i] = box.Point
	}
	for i, e := range edges {
		if detours[i] == None {
			l.Routes[i] = route(boxes[e.From], sizes[e.From], lanes[e.To][:rows[e.To]-rows[e.From]], sizes[e.To])
		}
	}
	return l
}

// route runs straight through each row, whose height its cells have by now, and bends between rows.
func route(from *cell, start Size, lane []*cell, end Size) []Point {
	points := []Point{{from.X, from.Y + start.H/2}, {from.X, from.Y + from.H/2}}
	for _, c := range slices.Backward(lane) {
		points = append(points, Point{c.X, c.Y - c.H/2}, Point{c.X, c.Y + c.H/2})
	}
	points[len(points)-1].Y = lane[0].Y - end.H/2
	return slices.Compact(points)
}

// part is the rows of cells that are joined to one another.
type part [][]*cell

// parts lists each row in the order in which a walk from the first box meets its
// cells, which keeps choices in the order they are written.
func parts(boxes []*cell) []part {
	var all []part
	partOf, listed := map[*cell]int{}, map[*cell]bool{}
	var tops []int
	for _, box := range boxes {
		if _, known := partOf[box]; known {
			continue
		}
		top, bottom := box.row, box.row
		partOf[box] = len(all)
		for queue := []*cell{box}; len(queue) > 0; queue = queue[1:] {
			top, bottom = min(top, queue[0].row), max(bottom, queue[0].row)
			for _, next := range slices.Concat(queue[0].above, queue[0].below) {
				if _, known := partOf[next]; !known {
					partOf[next], queue = len(all), append(queue, next)
				}
			}
		}
		all, tops = append(all, make(part, bottom-top+1)), append(tops, top)
	}
	var list func(*cell)
	list = func(c *cell) {
		if !listed[c] {
			row := &all[partOf[c]][c.row-tops[partOf[c]]]
			listed[c], c.index, *row = true, len(*row), append(*row, c)
			for _, next := range c.below {
				list(next)
			}
		}
	}
	for _, box := range boxes {
		list(box)
	}
	return all
}

// pack arranges each part, sets them out in columns, and returns the room they take.
func pack(all []part) Size {
	const shortestColumn = 900
	var whole Size
	at, columnHeight := Point{margin, margin}, 0.0
	for i, p := range all {
		p.order()
		size := p.arrange()
		if columnHeight = max(columnHeight, size.H, shortestColumn); i == 1 || at.Y+size.H > margin+columnHeight {
			at = Point{whole.W + partGap, margin}
		}
		for _, row := range p {
			for _, c := range row {
				c.X, c.Y = c.X+at.X, c.Y+at.Y
			}
		}
		whole = Size{max(whole.W, at.X+size.W), max(whole.H, at.Y+size.H)}
		at.Y += size.H + rowGap
	}
	return Size{whole.W + margin, whole.H + margin}
}
