package paint

import (
	"cmp"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// The looks of a Button object, which are also its states.
const (
	Idle     = "Default"
	Hover    = "Hover"
	Pressed  = "Pressed"
	Disabled = "Disabled"
)

// container draws an object that has no picture but its children.
func (j *job) container(o *pose, c Context) Drawing {
	if o.Text("type", "") == "Button" {
		return j.button(o, c)
	}
	inner := c
	canvas, _ := builtin.Numbers(o.Get("canvas"))
	if len(canvas) == 2 {
		inner.Room = display.Size{W: canvas[0], H: canvas[1]}
	}
	d, first := j.contents(o, inner)
	switch {
	case len(canvas) == 2:
		d.Size = inner.Room
	case o.Text("canvas", "") == "auto":
		d.Size = first
	default:
		d.Size = o.fitted(d.Size, c.Room)
	}
	if o.Flag("clips", false) && d.Node != nil {
		d.Node = clipped(d.Node, d.Size.Rect())
	}
	size := o.fitted(d.Size, c.Room)
	d.Node, d.Size = stretched(d.Node, d.Size, size), size
	return d
}

// button draws a Button, and draws it again if only that has settled its size.
func (j *job) button(o *pose, c Context) Drawing {
	defer func(outer float64) { j.spill = outer }(j.spill)
	j.spill, c.button = 0, display.Size{}
	d, _ := j.contents(o, c)
	size := o.fitted(d.Size, c.Room)
	if size.H += j.spill; size != c.Room {
		c.Room, c.button = size, size
		d, _ = j.contents(o, c)
	}
	d.Size = size
	return d
}

// contents draws the children of an object in its present state. Their size is how far
// they reach in its first state; the size of the first that has one is returned too.
func (j *job) contents(o *pose, c Context) (Drawing, display.Size) {
	states := items(o.Record, "states")
	if len(states) == 0 {
		return j.inState(o, "", c)
	}
	state, former, age := j.stateOf(o, c)
	d, first := j.inState(o, state, c)
	if initial, _ := states[0].(value.Str); state != string(initial) && (o.Get("width") == nil || o.Get("height") == nil) {
		var measured Drawing
		measured, first = j.inState(o, string(initial), c)
		d.Size = measured.Size
	}
	if fade := timeline.Seconds(number(o.Record, "fade", 0)); former != state && age < fade {
		before, _ := j.inState(o, former, c)
		d.Node, d.Next = &display.Blend{From: before.Node, To: d.Node, Amount: float64(age) / float64(fade)}, c.Time
	}
	return d, first
}

// stateOf returns the state of an object, the one before it, and how long ago that changed.
func (j *job) stateOf(o *pose, c Context) (state, former string, age time.Duration) {
	if o.Text("type", "") == "Button" {
		state = cmp.Or(j.Looks[o.Text("key", "")], c.Look)
		if !o.Flag("enabled", true) {
			state = Disabled
		}
		if state == Pressed && !object.HasState(o.Record, state) {
			state = Hover
		}
		if !object.HasState(o.Record, state) {
			state = Idle
		}
		return state, state, 0
	}
	state = object.State(o.Record, j.attributes)
	since, _ := o.Get("since").(value.Int)
	former, age = o.Text("former", state), max(c.Clock-time.Duration(since), 0)
	if image := j.image; image != nil && len(image.Former) > 0 && len(j.names) == 1 && o.Flag("follows", false) {
		if shown := object.State(o.Record, image.Former[1:]); shown != state {
			return state, shown, max(c.Clock-image.Shown, 0)
		}
		if image.Shown > time.Duration(since) {
			former = state
		}
	}
	return state, former, age
}

// inState draws the children that show in a state.
func (j *job) inState(o *pose, state string, c Context) (_ Drawing, first display.Size) {
	children := items(o.Record, "children")
	g, reach := newCollage(len(children)), display.Size{}
	var thumbs []Drawing
	for i, source := range children {
		child, _ := source.(*value.Record)
		own := child.Text("in_state", "")
		if own != "" && own != state && own != thumb {
			continue
		}
		d := j.draw(source, c.part(i+1, c.Room))
		x, y := d.Corner(c.Room)
		reach = display.Size{W: max(reach.W, x+d.Size.W-d.XOffset), H: max(reach.H, y+d.Size.H-d.YOffset)}
		if first.Rect().Empty() {
			first = d.Size
		}
		if own == thumb && own != state {
			thumbs = append(thumbs, d)
		} else {
			g.place(d, c.Room.Rect())
		}
	}
	for _, d := range thumbs {
		g.place(d, display.Rect{X: j.slid(o) * (o.fitted(reach, c.Room).W - d.Size.W), W: c.Room.W, H: c.Room.H})
	}
	return g.drawing(reach), first
}

// thumb is the state of what a Slider moves.
const thumb = "Thumb"

// slid returns how far along a Slider is, from 0 to 1.
func (j *job) slid(o *pose) float64 {
	at := number(o.Record, "value", 0)
	if variable := o.Text("variable", ""); variable != "" {
		v, _ := j.world.Thread().Host.Get(variable)
		at, _ = value.Number(v)
	}
	low := number(o.Record, "low", 0)
	if share := (at - low) / (number(o.Record, "high", 1) - low); share > 0 {
		return min(share, 1)
	}
	return 0
}

// scenery draws as one picture what the stage would show in parts.
func (j *job) scenery(r *value.Record, c Context) Drawing {
	parts := stage.PartsOf(r)
	slices.SortStableFunc(parts, func(a, b *value.Record) int { return cmp.Compare(a.Number("zorder", 0), b.Number("zorder", 0)) })
	g := newCollage(len(parts))
	for i, part := range parts {
		g.place(j.draw(part.Get("image"), c.part(i, j.size)), j.size.Rect())
	}
	return g.drawing(j.size)
}
