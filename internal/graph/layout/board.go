package layout

import (
	"math"
	"slices"
)

// Card is a box on a board, which a person may have put somewhere.
type Card struct {
	Size
	Point       // Of its top left corner.
	Group  int  // Counted from 0.
	Pinned bool // Its point is given.
}

const (
	acrossGap = 64 // With [Place]'s own, the room for edges between two columns of cards.
	downGap   = 16
	bandGap   = 72
	groupGap  = 160
	grid      = 8

	narrowestBand = 2400
	screenShape   = 2 // Its width over its height.
)

// Arrange gives a point to each card that is not pinned, so that edges run from left to
// right. A group with no pinned card is laid out afresh, after the group before it. In
// the others each new card takes a free place beside one that it is joined to.
func Arrange(cards []Card, edges []Edge) {
	if !slices.ContainsFunc(cards, func(c Card) bool { return !c.Pinned }) {
		return
	}
	groups, area := groupsOf(cards, edges), 0.0
	for _, g := range groups {
		if g.hasPins() {
			g.fillIn()
		} else {
			g.layOut()
		}
		whole := around(g.cards)
		area += (whole.W + groupGap) * (whole.H + groupGap)
	}
	width := max(2*narrowestBand, math.Sqrt(area*screenShape))
	var before []box
	for i, g := range groups {
		from := around(g.cards)
		at := from
		if i > 0 && !g.hasPins() {
			last := before[i-1]
			if at.Point = (Point{last.X + last.W + groupGap, last.Y}); at.X+at.W > before[0].X+width {
				at.X = before[0].X
				for _, b := range before {
					at.Y = max(at.Y, b.bottom()+groupGap)
				}
			}
		}
		// A group that has grown pushes the later ones out of its way.
		if i > 0 && at.X > before[i-1].X+before[i-1].W/2 && at.isNear(before[i-1], groupGap/2) {
			at.X = before[i-1].X + before[i-1].W + groupGap
		}
		at.Y = at.clearOf(before, groupGap)
		for _, c := range g.cards {
			if c.X, c.Y = c.X+at.X-from.X, c.Y+at.Y-from.Y; !c.Pinned {
				c.Point = Point{math.Round(c.X/grid) * grid, math.Round(c.Y/grid) * grid}
			}
		}
		before = append(before, at)
	}
}

type group struct {
	cards []*Card
	edges []Edge // Among its own cards.
}

func (g group) hasPins() bool {
	return slices.ContainsFunc(g.cards, func(c *Card) bool { return c.Pinned })
}

func groupsOf(cards []Card, edges []Edge) []group {
	var groups []group
	index := make([]int, len(cards))
	for i := range cards {
		c := &cards[i]
		for len(groups) <= c.Group {
			groups = append(groups, group{})
		}
		index[i], groups[c.Group].cards = len(groups[c.Group].cards), append(groups[c.Group].cards, c)
	}
	for _, e := range edges {
		if at := cards[e.From].Group; at == cards[e.To].Group && e.From != e.To {
			groups[at].edges = append(groups[at].edges, Edge{index[e.From], index[e.To]})
		}
	}
	return slices.DeleteFunc(groups, func(g group) bool { return len(g.cards) == 0 })
}

// layOut turns [Place]'s rows into columns, and breaks a long run of them as lines of text are broken.
func (g group) layOut() {
	sizes := make([]Size, len(g.cards))
	for i, c := range g.cards {
		sizes[i] = Size{c.H + downGap, c.W + acrossGap}
	}
	placed := Place(sizes, g.edges)
	width := max(narrowestBand, math.Sqrt(placed.Size.W*placed.Size.H*screenShape))
	bands := make([][]*Card, int(placed.Size.H/width)+1)
	for i, c := range g.cards {
		c.Point = Point{placed.Centers[i].Y - c.W/2, placed.Centers[i].X - c.H/2}
		bands[int(c.X/width)] = append(bands[int(c.X/width)], c)
	}
	top := 0.0
	for _, band := range bands {
		if len(band) == 0 {
			continue
		}
		whole := around(band)
		for _, c := range band {
			c.Point = Point{c.X - whole.X, c.Y - whole.Y + top}
		}
		top += whole.H + bandGap
	}
}

// fillIn places the cards that are not pinned.
func (g group) fillIn() {
	var taken []box
	var standing []*Card
	stands, before, after := map[int]bool{}, map[int][]int{}, map[int][]int{}
	for i, c := range g.cards {
		if c.Pinned {
			stands[i], standing, taken = true, append(standing, c), append(taken, box{c.Point, c.Size})
		}
	}
	for _, e := range g.edges {
		before[e.To], after[e.From] = append(before[e.To], e.From), append(after[e.From], e.To)
	}
	for i, c := range g.cards {
		if stands[i] {
			continue
		}
		isStanding := func(other int) bool { return stands[other] }
		if j := slices.IndexFunc(before[i], isStanding); j >= 0 {
			from := g.cards[before[i][j]]
			c.Point = Point{from.X + from.W + acrossGap + rowGap, from.Y}
		} else if j := slices.IndexFunc(after[i], isStanding); j >= 0 {
			to := g.cards[after[i][j]]
			c.Point = Point{to.X - c.W - acrossGap - rowGap, to.Y}
		} else {
			whole := around(standing)
			c.Point = Point{whole.X, whole.bottom() + 2*downGap}
		}
		c.Y = box{c.Point, c.Size}.clearOf(taken, 2*downGap)
		stands[i], standing, taken = true, append(standing, c), append(taken, box{c.Point, c.Size})
	}
}

type box struct {
	Point
	Size
}

func (b box) bottom() float64 { return b.Y + b.H }

func (b box) isNear(o box, gap float64) bool {
	return b.X < o.X+o.W+gap && o.X < b.X+b.W+gap && b.Y < o.bottom()+gap && o.Y < b.bottom()+gap
}

// clearOf returns the top of b once it has sunk below whatever it comes within half a gap of.
func (b box) clearOf(others []box, gap float64) float64 {
	for moved := true; moved; {
		moved = false
		for _, o := range others {
			if b.isNear(o, gap/2) {
				b.Y, moved = o.bottom()+gap, true
			}
		}
	}
	return b.Y
}

func around(cards []*Card) box {
	from, to := cards[0].Point, cards[0].Point
	for _, c := range cards {
		from, to = Point{min(from.X, c.X), min(from.Y, c.Y)}, Point{max(to.X, c.X+c.W), max(to.Y, c.Y+c.H)}
	}
	return box{from, Size{to.X - from.X, to.Y - from.Y}}
}
