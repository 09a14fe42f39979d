package transition

import (
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// heading returns the way that a transition travels, as a step of one screen.
func (c change) heading(t *value.Record) (dx, dy float64) {
	switch t.Text("direction", "") {
	case "left":
		return -c.size.W, 0
	case "up":
		return 0, -c.size.H
	case "down":
		return 0, c.size.H
	}
	return c.size.W, 0
}

// piece returns the part of n within crop, moved by x, y.
func piece(n display.Node, crop display.Rect, x, y float64) display.Node {
	return &display.Group{Children: []display.Node{n}, Matrix: display.Translate(x, y), Alpha: 1, Clip: &crop}
}

// cropMove lays a piece of one picture over the whole of the other.
func (c change) cropMove(t *value.Record, progress float64) display.Node {
	screen := c.size.Rect()
	dx, dy := c.heading(t)
	behindX, behindY := dx*(progress-1), dy*(progress-1)
	switch t.Text("effect", "") {
	case "wipe":
		swept := display.Rect{X: behindX, Y: behindY, W: screen.W, H: screen.H}
		return display.NewGroup(c.from, piece(c.to, swept.Intersect(screen), 0, 0))
	case "slide":
		return c.clipped(c.from, piece(c.to, screen, behindX, behindY))
	case "slideaway":
		return c.clipped(c.to, piece(c.from, screen, dx*progress, dy*progress))
	case "iris":
		if t.Text("direction", "") == "in" {
			return display.NewGroup(c.to, piece(c.from, c.middle(1-progress), 0, 0))
		}
		return display.NewGroup(c.from, piece(c.to, c.middle(progress), 0, 0))
	}
	return c.customCropMove(t, progress)
}

func (c change) clipped(layers ...display.Node) display.Node {
	return piece(display.NewGroup(layers...), c.size.Rect(), 0, 0)
}

// middle returns a rectangle in the middle of the screen, a fraction of its size.
func (c change) middle(fraction float64) display.Rect {
	w, h := c.size.W*fraction, c.size.H*fraction
	return display.Rect{X: (c.size.W - w) / 2, Y: (c.size.H - h) / 2, W: w, H: h}
}

func (c change) customCropMove(t *value.Record, progress float64) display.Node {
	between := func(name string, i int, start, end float64) float64 {
		start, _ = item(t.Get("start"+name), i, start)
		end, _ = item(t.Get("end"+name), i, end)
		return lerp(start, end, progress) * [2]float64{c.size.W, c.size.H}[i%2]
	}
	crop := display.Rect{X: between("crop", 0, 0, 0), Y: between("crop", 1, 0, 0), W: between("crop", 2, 0, 1), H: between("crop", 3, 1, 1)}
	bottom, top := c.from, c.to
	if !t.Flag("topnew", true) {
		bottom, top = top, bottom
	}
	return c.clipped(bottom, piece(top, crop, between("pos", 0, 0, 0)-crop.X, between("pos", 1, 0, 0)-crop.Y))
}

func (c change) push(t *value.Record, progress float64) display.Node {
	dx, dy := c.heading(t)
	screen := c.size.Rect()
	return c.clipped(piece(c.from, screen, dx*progress, dy*progress), piece(c.to, screen, dx*(progress-1), dy*(progress-1)))
}

// swing turns the old picture edge on, and brings the new one round as its back.
func (c change) swing(t *value.Record, progress float64) display.Node {
	face := c.to
	if progress < 0.5 {
		face = c.from
	}
	x, y := math.Abs(math.Cos(progress*math.Pi)), 1.0
	if t.Flag("vertical", false) {
		x, y = y, x
	}
	turned := display.NewGroup(c.clipped(face))
	turned.Matrix = display.Scale(x, y).Then(display.Translate(c.size.W*(1-x)/2, c.size.H*(1-y)/2))
	return c.expecting(display.NewGroup(c.cover(t.Get("background"), nil), turned))
}

// motion carries the new picture between two places, which shakes it if it is
// quick and repeats.
func (c change) motion(t *value.Record) display.Node {
	phase := 1.0
	if period := t.Number("period", 0); period > 0 {
		phase = c.elapsed.Seconds() / period
	}
	if t.Flag("repeat", false) {
		phase -= math.Floor(phase)
	}
	phase = c.warp(t, min(phase, 1))
	if t.Flag("bounce", false) {
		phase = 1 - math.Abs(1-2*phase)
	}
	// A place is a position and perhaps an anchor, each in pixels or as a fraction.
	along := func(axis int, screen float64) float64 {
		pixels := func(place string, i int) float64 {
			n, fraction := item(t.Get(place), i, 0)
			if fraction {
				return n * screen
			}
			return n
		}
		start := pixels("startpos", axis) - pixels("startpos", axis+2)
		return math.Round(lerp(start, pixels("endpos", axis)-pixels("endpos", axis+2), phase))
	}
	return display.Moved(c.to, along(0, c.size.W), along(1, c.size.H))
}

// item returns a number from a tuple, and whether it is a float.
func item(tuple value.Value, i int, fallback float64) (n float64, isFloat bool) {
	if items, _ := tuple.(value.Tuple); i < len(items) {
		if n, ok := value.Number(items[i]); ok {
			_, isFloat = items[i].(value.Float)
			return n, isFloat
		}
	}
	return fallback, false
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
