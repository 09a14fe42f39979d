// Package transition draws a change of picture. It turns the display lists from
// before and after into the one for a moment in between, and is a pure function
// of its arguments. Package builtin makes the records that it reads.
package transition

import (
	"image/color"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// maxDepth bounds transitions made of transitions.
	maxDepth = 6
	// maxMosaicSteps makes a cell larger than any screen.
	maxMosaicSteps = 14
)

// Env is what transitions need from outside. Any of its functions may be nil: a
// transition that needs a missing one is drawn as a steady dissolve.
type Env struct {
	// Image draws an image source that has been showing for a while, in its
	// place on the screen.
	Image func(source value.Value, elapsed time.Duration) display.Node
	// Move draws the whole picture for a record of kind "Move". Progress runs
	// steadily from 0 to 1: the record names the warpers to apply to it.
	Move func(move *value.Record, progress float64) display.Node
	// Warp applies the warper of a name.
	Warp func(name string, progress float64) float64
}

// Draw returns the picture of a screen of some size when transition t has been
// running for elapsed. That is to itself once t is over, or if t is no transition.
func Draw(t value.Value, from, to display.Node, size display.Size, elapsed time.Duration, env Env) display.Node {
	return change{Env: env, from: from, to: to, size: size, elapsed: max(0, elapsed)}.draw(t)
}

// change is one moment of a change of picture.
type change struct {
	Env
	from, to display.Node
	size     display.Size
	elapsed  time.Duration
	depth    int
}

func (c change) draw(v value.Value) display.Node {
	length, _ := builtin.TransitionDuration(v)
	if c.depth++; c.elapsed >= length || c.depth > maxDepth {
		return c.to
	}
	t := v.(*value.Record)
	steady := float64(c.elapsed) / float64(length)
	progress := c.warp(t, steady)
	switch t.Kind {
	case "Pause":
		return c.to
	case "Fade":
		return c.fade(t, length)
	case "Pixellate":
		return c.pixellate(t, progress)
	case "ImageDissolve", "AlphaDissolve", "Blinds", "Squares":
		return c.controlledDissolve(t, progress)
	case "CropMove":
		return c.cropMove(t, progress)
	case "PushMove":
		return c.push(t, progress)
	case "Motion":
		return c.motion(t)
	case "Swing":
		return c.swing(t, progress)
	case "MultipleTransition":
		return c.multiple(t)
	case "ComposeTransition":
		c.from, c.to = c.part(t.Get("before"), c.from), c.part(t.Get("after"), c.to)
		return c.draw(t.Get("trans"))
	case "Move":
		if c.Move != nil {
			return c.Move(t, steady)
		}
	}
	return &display.Blend{From: c.from, To: c.to, Amount: progress}
}

func (c change) warp(t *value.Record, progress float64) float64 {
	if name := t.Text("warper", ""); name != "" && c.Warp != nil {
		return c.Warp(name, progress)
	}
	return progress
}

func (c change) image(source value.Value) display.Node {
	if source == nil || c.Image == nil {
		return nil
	}
	return c.Image(source, c.elapsed)
}

// expecting adds the new picture, unseen, to one that does not show it yet, so
// that the renderer has it ready and need not stop half way.
func (c change) expecting(n display.Node) display.Node {
	unseen := display.NewGroup(c.to)
	unseen.Alpha = 0
	return display.NewGroup(n, unseen)
}

func (c change) fade(t *value.Record, length time.Duration) display.Node {
	cover := c.cover(t.Get("widget"), t.Get("color"))
	out, in := t.Number("out_time", 0), t.Number("in_time", 0)
	switch gone, left := c.elapsed.Seconds(), (length - c.elapsed).Seconds(); {
	case gone < out:
		return c.expecting(&display.Blend{From: c.from, To: cover, Amount: gone / out})
	case left < in:
		return &display.Blend{From: c.to, To: cover, Amount: left / in}
	}
	return c.expecting(cover)
}

// cover fills the screen with an image, or else a colour, or else black.
func (c change) cover(image, shade value.Value) display.Node {
	if n := c.image(image); n != nil {
		return n
	}
	fill, ok := builtin.ColorOf(shade)
	if !ok {
		fill = color.NRGBA{A: 0xff}
	}
	return &display.Fill{Rect: c.size.Rect(), Color: fill}
}

// pixellate doubles the size of the cells in steps, and then halves it again.
func (c change) pixellate(t *value.Record, progress float64) display.Node {
	steps := max(1, min(math.Floor(t.Number("steps", 1)), maxMosaicSteps))
	step := math.Floor(2 * steps * progress)
	if step < steps {
		return c.expecting(&display.Mosaic{Child: c.from, Cell: math.Exp2(step + 1)})
	}
	return &display.Mosaic{Child: c.to, Cell: math.Exp2(2*steps - step)}
}

// part draws one side of a ComposeTransition.
func (c change) part(t value.Value, otherwise display.Node) display.Node {
	if t == nil {
		return otherwise
	}
	return c.draw(t)
}

// multiple draws the step of a MultipleTransition that is running.
func (c change) multiple(t *value.Record) display.Node {
	steps, _ := t.Get("steps").(value.Tuple)
	step := c
	for i := 1; i+1 < len(steps); i += 2 {
		length, _ := builtin.TransitionDuration(steps[i])
		if step.elapsed < length {
			step.from, step.to = c.scene(steps[i-1]), c.scene(steps[i+1])
			return c.expecting(step.draw(steps[i]))
		}
		step.elapsed -= length
	}
	return c.to
}

// scene draws False as the old picture, True as the new, and anything else as an image.
func (c change) scene(v value.Value) display.Node {
	switch v {
	case value.Bool(false):
		return c.from
	case value.Bool(true):
		return c.to
	}
	return c.image(v)
}
