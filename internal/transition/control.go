package transition

import (
	"image/color"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

const (
	rampLevels = 256 // What ImageDissolve's ramplen is counted in.
	blindsRamp = 8.0 / rampLevels
	maxStripes = 512
)

// controlledDissolve draws the dissolves in which a control picture says when
// each place changes.
func (c change) controlledDissolve(t *value.Record, progress float64) display.Node {
	blend := &display.Blend{From: c.from, To: c.to, Amount: progress, Ramp: 1, Reverse: t.Flag("reverse", false)}
	white, black := color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}, color.NRGBA{A: 0xff}
	size := t.Number("size", 0)
	switch t.Kind {
	case "ImageDissolve":
		blend.Control = c.image(t.Get("image"))
		blend.Ramp = max(1, t.Number("ramplen", 1)) / rampLevels
	case "AlphaDissolve":
		// Half way through a dissolve with the longest ramp, red is the amount itself.
		if control := c.image(t.Get("control")); control != nil {
			redden := display.NewGroup(control)
			redden.Color = &display.ColorMatrix{0: {4: 1}, 3: {3: 1}}
			blend.Control, blend.Amount = redden, 0.5
		}
	case "Blinds":
		blend.Control = c.stripes(size, !t.Flag("vertical", false), white, black)
		blend.Ramp = blindsRamp
	case "Squares":
		down := c.stripes(size, false, black, white)
		down.Alpha = 0.5
		blend.Control = display.NewGroup(c.stripes(size, true, black, white), down)
	}
	return blend
}

// stripes covers the screen with a gradient that repeats across it or down it.
func (c change) stripes(width float64, horizontal bool, from, to color.NRGBA) *display.Group {
	length := c.size.H
	if horizontal {
		length = c.size.W
	}
	width = max(width, length/maxStripes)
	gradient := &display.Gradient{To: to, Horizontal: horizontal}
	group := display.NewGroup()
	for at := 0.0; at < length; at += width {
		stripe := display.Rect{Y: at, W: c.size.W, H: width}
		if horizontal {
			stripe = display.Rect{X: at, W: width, H: c.size.H}
		}
		group.Children = append(group.Children, &display.Fill{Rect: stripe, Color: from, Gradient: gradient})
	}
	group.Clip = new(c.size.Rect())
	return group
}
