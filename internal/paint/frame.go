package paint

import (
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// maxTiles is how many copies of a picture may lie along one side. More than
// that are stretched instead.
const maxTiles = 256

// maxCells is how many pieces a tiled frame may have before it too is stretched.
const maxCells = 4096

// span is a stretch of one side of a picture, and where it goes.
type span struct{ from, fromLength, to, toLength float64 }

// tiling is how the middle of a frame fills its room.
type tiling uint8

const (
	stretch tiling = iota
	tileAndCut
	tileWhole // A whole number of copies, stretched a little to fit.
)

// cut splits one side of a frame into its borders and its middle. Borders that
// do not fit are narrowed, and at least two pixels are left for the middle.
func cut(before, after, source, room float64, how tiling) []span {
	before, after = max(before, 0), max(after, 0)
	if fits := max(min(source-2, room), 0); before+after > fits {
		share := fits / (before + after)
		before, after = math.Floor(before*share), math.Floor(after*share)
	}
	spans := append(make([]span, 0, 3), span{0, before, 0, before})
	spans = how.repeat(spans, span{before, source - before - after, before, room - before - after})
	return append(spans, span{source - after, after, room - after, after})
}

func (how tiling) repeat(spans []span, middle span) []span {
	copies := middle.toLength / middle.fromLength
	if how == stretch || !(copies > 0 && copies <= maxTiles) {
		return append(spans, middle)
	}
	step := middle.fromLength
	if how == tileWhole {
		copies = max(math.Round(copies), 1)
		step = middle.toLength / copies
	}
	for i := 0.0; i < copies; i++ {
		share := min(copies-i, 1)
		spans = append(spans, span{middle.from, middle.fromLength * share, middle.to + i*step, step * share})
	}
	return spans
}

// frame draws a picture at the size of its room, with its borders unstretched.
func (j *job) frame(r *value.Record, c Context) Drawing {
	d := j.draw(r.Get("child"), c)
	if d.Size == c.Room {
		return Drawing{Node: d.Node, Size: d.Size, Next: d.Next}
	}
	borders := r
	if b, ok := r.Get("left").(*value.Record); ok {
		borders = b
	}
	left, top := number(borders, "left", number(r, "xborder", 0)), number(borders, "top", number(r, "yborder", 0))
	how := stretch
	switch {
	case r.Text("tile", "") == "integer":
		how = tileWhole
	case r.Flag("tile", false):
		how = tileAndCut
	}
	grid := func(how tiling) (columns, rows []span) {
		return cut(left, number(borders, "right", left), d.Size.W, c.Room.W, how), cut(top, number(borders, "bottom", top), d.Size.H, c.Room.H, how)
	}
	columns, rows := grid(how)
	if len(columns)*len(rows) > maxCells {
		columns, rows = grid(stretch)
	}
	return j.patchwork(d, columns, rows, c.Room)
}

func (j *job) tile(r *value.Record, c Context) Drawing {
	return j.tiled(j.draw(r.Get("child"), c), c.Room)
}

// tiled fills a size with copies of a drawing.
func (j *job) tiled(d Drawing, size display.Size) Drawing {
	return j.patchwork(d, tileAndCut.repeat(nil, span{0, d.Size.W, 0, size.W}), tileAndCut.repeat(nil, span{0, d.Size.H, 0, size.H}), size)
}

// patchwork draws each cell of a grid of spans. Neighbours share their edges
// exactly, so that no seam shows at any scale.
func (j *job) patchwork(d Drawing, columns, rows []span, size display.Size) Drawing {
	if d.Node == nil || !j.spendOnCopies(d.Node, len(columns)*len(rows)) {
		return Drawing{Size: size, Next: d.Next}
	}
	g := newCollage(len(columns) * len(rows))
	for _, y := range rows {
		for _, x := range columns {
			from := display.Rect{X: x.from, Y: y.from, W: x.fromLength, H: y.fromLength}
			to := display.Rect{X: x.to, Y: y.to, W: x.toLength, H: y.toLength}
			if !from.Empty() && !to.Empty() {
				g.add(patch(d.Node, from, to), d.Next)
			}
		}
	}
	return g.drawing(size)
}

// patch returns one rectangle of a node stretched over another.
func patch(node display.Node, from, to display.Rect) display.Node {
	if p, ok := node.(*display.Picture); ok && p.Src == p.Dst {
		return &display.Picture{Picture: p.Picture, Src: from, Dst: to}
	}
	g := clipped(node, from)
	g.Matrix = display.Mapping(from, to)
	return g
}
