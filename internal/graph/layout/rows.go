package layout

import (
	"cmp"
	"math"
	"slices"
)

// sweep visits the rows downward on an even pass and upward on an odd one, with the
// neighbours that each cell has in the row before.
func (p part) sweep(pass int, visit func(row []*cell, neighbours func(*cell) []*cell)) {
	for i := range p {
		if pass%2 == 0 {
			visit(p[i], func(c *cell) []*cell { return c.above })
		} else {
			visit(p[len(p)-1-i], func(c *cell) []*cell { return c.below })
		}
	}
}

// order sorts each row by where its cells' neighbours are, and keeps the order with the fewest crossings.
func (p part) order() {
	const passes = 12
	best, fewest := p.clone(), p.crossings()
	for pass := 0; pass < passes && fewest > 0; pass++ {
		p.sweep(pass, sortRow)
		if n := p.crossings(); n < fewest {
			best, fewest = p.clone(), n
		}
	}
	for i, row := range best {
		p[i] = row
		number(row)
	}
}

func (p part) clone() part {
	rows := make(part, len(p))
	for i, row := range p {
		rows[i] = slices.Clone(row)
	}
	return rows
}

func number(row []*cell) {
	for i, c := range row {
		c.index = i
	}
}

// sortRow leaves the cells that have no neighbours where they are.
func sortRow(row []*cell, neighbours func(*cell) []*cell) {
	var moving []*cell
	for _, c := range row {
		if near := neighbours(c); len(near) > 0 {
			c.key, moving = 0, append(moving, c)
			for _, n := range near {
				c.key += float64(n.index) / float64(len(near))
			}
		}
	}
	slices.SortStableFunc(moving, func(a, b *cell) int { return cmp.Compare(a.key, b.key) })
	for i, c := range row {
		if len(neighbours(c)) > 0 {
			row[i], moving = moving[0], moving[1:]
		}
	}
	number(row)
}

// crossings counts with a Fenwick tree of the edges that end at each place.
func (p part) crossings() int {
	total := 0
	for i := 1; i < len(p); i++ {
		ends, seen := make([]int, len(p[i])+1), 0
		for _, c := range p[i-1] {
			for _, to := range c.below {
				total += seen
				for j := to.index + 1; j > 0; j -= j & -j {
					total -= ends[j]
				}
			}
			for _, to := range c.below {
				for j := to.index + 1; j < len(ends); j += j & -j {
					ends[j]++
				}
				seen++
			}
		}
	}
	return total
}

// arrange gives each cell its place and the height of its row, and returns the room they take.
func (p part) arrange() Size {
	const passes = 21 // The last is downward, which hangs each branch under where it leaves.
	for pass := range passes {
		// Nothing else would close a gap that an early pass has opened.
		shrink := min(0.8+float64(pass)/passes/4, 1)
		p.sweep(pass, func(row []*cell, neighbours func(*cell) []*cell) { align(row, neighbours, shrink) })
	}
	left, right, y := math.Inf(1), math.Inf(-1), 0.0
	for i, row := range p {
		height, drift := 0.0, 0.0
		for _, c := range row {
			left, right, height = min(left, c.X-c.W/2), max(right, c.X+c.W/2), max(height, c.H)
			for _, from := range c.above {
				drift = max(drift, math.Abs(from.X-c.X))
			}
		}
		if i > 0 {
			y += rowGap + min(drift/8, 4*rowGap) // Edges that go far sideways need room to be told apart.
		}
		for _, c := range row {
			c.Y, c.H = y+height/2, height
		}
		y += height
	}
	for _, row := range p {
		for _, c := range row {
			c.X -= left
		}
	}
	return Size{right - left, y}
}

// align moves each cell as near to its neighbours as the order of the row allows.
// Cells that would overlap move as a block, to the mean of what they want.
func align(row []*cell, neighbours func(*cell) []*cell, shrink float64) {
	type block struct {
		first        int
		pull, weight float64
	}
	var blocks []block
	offsets := make([]float64, len(row))
	for i, c := range row {
		if i > 0 {
			gap := float64(lineGap)
			if c.isBox && row[i-1].isBox {
				gap = boxGap
			}
			offsets[i] = offsets[i-1] + (row[i-1].W+c.W)/2 + gap
		}
		x, weight := wish(c, neighbours(c))
		b := block{i, (x*shrink - offsets[i]) * weight, weight}
		for ; len(blocks) > 0; blocks = blocks[:len(blocks)-1] {
			last := blocks[len(blocks)-1]
			if last.pull/last.weight < b.pull/b.weight {
				break
			}
			b = block{last.first, last.pull + b.pull, last.weight + b.weight}
		}
		blocks = append(blocks, b)
	}
	end := len(row)
	for _, b := range slices.Backward(blocks) {
		for i := b.first; i < end; i++ {
			row[i].X = b.pull/b.weight + offsets[i]
		}
		end = b.first
	}
}

// wish returns where a cell would like to be, and how much. A long edge wants most to run straight.
func wish(c *cell, near []*cell) (x, weight float64) {
	if len(near) == 0 {
		return c.X, 0.01
	}
	count := 0.0
	for _, n := range near {
		if !c.isBox && !n.isBox {
			return n.X, 8
		}
		x, count = x+n.X, count+1
	}
	return x / count, 1
}
