package paint

import (
	"image/color"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// pose is an object at one moment: as the story has changed it and its traits have moved it.
type pose struct {
	*value.Record
	shift, scroll  display.Point
	degrees, scale float64
	tint           [4]float64
	next           time.Duration
}

// object draws a scene object: its own picture, then its children in the room that gives.
func (j *job) object(defined *value.Record, c Context) Drawing {
	o := j.poseOf(defined, c)
	if when := o.Text("when", ""); !o.Flag("visible", true) || when != "" && !j.holds(j.condition(when), c.Locals) {
		return nothing
	}
	outer := c.Room
	if o.Get("width") != nil {
		c.Room.W = max(lengthOf(o.Record, "width").In(outer.W), 0)
	}
	if o.Get("height") != nil {
		c.Room.H = max(lengthOf(o.Record, "height").In(outer.H), 0)
	}
	var since time.Duration // What the story has shown anew plays from then.
	if began, ok := o.Get("began").(value.Int); ok {
		since = max(c.Time-max(c.Clock-time.Duration(began), 0), 0)
		c.Time -= since
	}
	var d Drawing
	if o.Flag("container", false) {
		d = j.container(o, c)
		d.Node = j.finished(o, d, c)
	} else {
		d = j.surface(o, c)
		g := newCollage(2)
		g.add(j.finished(o, d, c), d.Next)
		c.Room = d.Size
		children, _ := j.contents(o, c)
		g.add(children.Node, children.Next)
		d = g.drawing(d.Size)
	}
	d.Next = delayed(d.Next, since)
	return o.placed(d, defined, outer)
}

// lengthOf reads a length of an object, which is pixels and a share of some whole.
func lengthOf(o *value.Record, name string) timeline.Length {
	return timeline.Length{Pixels: number(o, name, 0), Fraction: number(o, name+object.ShareSuffix, 0), Set: true}
}

// poseOf plays an object's traits, which keep the story's time and so never start again.
func (j *job) poseOf(defined *value.Record, c Context) *pose {
	r := defined
	if defined.Get("key") != nil {
		r = object.Current(j.world.Thread().Host, defined)
	}
	o := &pose{Record: r, degrees: number(r, "rotation", 0) * 180 / math.Pi, scale: number(r, "scale", 1), next: display.Never}
	for i, name := range [...]string{"red", "green", "blue", "opacity"} {
		o.tint[i] = number(r, name, 1)
	}
	for _, item := range items(r, "traits") {
		trait, _ := item.(value.Tuple)
		if len(trait) != 3 {
			continue
		}
		seconds, _ := value.Number(trait[1])
		now := c.Clock + timeline.Seconds(seconds)
		frame := j.program(trait[0], 0).At(j.world, timeline.Start{}, now)
		o.next = min(o.next, delayed(frame.Next, c.Time-now))
		moved := &o.shift
		if trait[2] == value.Str("texture") {
			moved = &o.scroll
		}
		moved.X, moved.Y = moved.X+frame.Number(timeline.XOffset), moved.Y+frame.Number(timeline.YOffset)
		o.degrees, o.scale = o.degrees+frame.Number(timeline.Rotate), o.scale*frame.Number(timeline.Zoom)
		o.tint[3] *= frame.Number(timeline.Alpha)
		if m, ok := builtin.ColorMatrix(frame.Color); ok {
			for i := range o.tint {
				o.tint[i] *= m[i][i]
			}
		}
	}
	for i, part := range o.tint {
		o.tint[i] = min(max(part, 0), 1)
	}
	return o
}

// fitted returns the size of an object whose content has some size, in the room that its
// own width and height have given.
func (o *pose) fitted(content, room display.Size) display.Size {
	if o.Get("width") != nil {
		content.W = room.W
	}
	if o.Get("height") != nil {
		content.H = room.H
	}
	return content
}

// placed turns and scales a drawing about its pivot, and puts the pivot at its position.
// What has moved it since it was defined is an offset, so that it adds to an `at`.
func (o *pose) placed(d Drawing, defined *value.Record, room display.Size) Drawing {
	x, y := lengthOf(o.Record, "pivot_x").In(d.Size.W), lengthOf(o.Record, "pivot_y").In(d.Size.H)
	zoom := math.Abs(o.scale)
	g := &display.Group{Alpha: 1, Pixelated: o.Flag("pixelated", false)}
	g.Matrix = display.Translate(-x, -y).Then(display.Scale(o.scale, o.scale)).Then(display.Rotate(o.degrees)).Then(display.Translate(x*zoom, y*zoom))
	if d.Node != nil {
		g.Children = []display.Node{d.Node}
	}
	if key := o.Text("key", ""); key != "" {
		g.Spot = &display.Spot{Name: key, Size: d.Size}
	}
	if !o.Flag("own_opacity", false) {
		g.Alpha = o.tint[3]
	}
	moved := func(name string, whole float64) float64 {
		return lengthOf(o.Record, name).In(whole) - lengthOf(defined, name).In(whole)
	}
	at := Placement{XOffset: o.shift.X + moved("x", room.W), YOffset: o.shift.Y + moved("y", room.H)}
	at.Subpixel = o.Record != defined || o.Get("traits") != nil
	if defined.Get("x") != nil {
		at.XPos, at.YPos = lengthOf(defined, "x"), lengthOf(defined, "y")
		at.XAnchor, at.YAnchor = timeline.Pixels(x*zoom), timeline.Pixels(y*zoom)
	}
	return Drawing{Node: g, Size: display.Size{W: d.Size.W * zoom, H: d.Size.H * zoom}, Placement: at, Next: min(d.Next, o.next)}
}

// surface draws an object's own picture, at the object's size.
func (j *job) surface(o *pose, c Context) Drawing {
	if o.Get("lettering") != nil {
		return j.lettering(o, c)
	}
	d := j.draw(o.Get("picture"), c)
	if channel := int(number(o.Record, "channel", 0)); channel > 0 {
		d = j.video(channel, c)
	} else if source := o.Text("picture_of", ""); source != "" {
		if found := j.draw(j.evaluated(source, c), c); found.Node != nil {
			d = found
		}
	}
	if n, _ := builtin.Numbers(o.Get("crop")); len(n) == 4 && d.Node != nil {
		d.Size = display.Size{W: n[2], H: n[3]}
		d.Node = patch(d.Node, display.Rect{X: n[0], Y: n[1], W: n[2], H: n[3]}, d.Size.Rect())
	}
	if o.scroll != (display.Point{}) && !d.Size.Rect().Empty() {
		side := func(length, moved float64) []span {
			shift := wrap(-moved, length)
			return []span{{shift, length - shift, 0, length - shift}, {0, shift, length - shift, shift}}
		}
		d = j.patchwork(d, side(d.Size.W, o.scroll.X), side(d.Size.H, o.scroll.Y), d.Size)
	}
	size := o.fitted(d.Size, c.Room)
	if o.Flag("border", false) {
		return j.border(o, d, size)
	}
	d.Node, d.Size = stretched(d.Node, d.Size, size), size
	if shade := o.Get("shade"); shade != nil && d.Node != nil {
		colors := j.draw(shade, c.part(1, size)).Node
		darkening := display.NewGroup(recolored(colors, opaque))
		darkening.Multiply = true
		d.Node = masked(masked(display.NewGroup(recolored(d.Node, opaque), darkening), d.Node), colors)
	}
	return d
}

// opaque keeps colours and makes them opaque.
var opaque = display.ColorMatrix{0: {0: 1}, 1: {1: 1}, 2: {2: 1}, 3: {4: 1}}

// border stretches the middle of a picture. Its corners are a third of each side unless given.
func (j *job) border(o *pose, d Drawing, size display.Size) Drawing {
	corner := []float64{math.Floor(d.Size.W / 3), math.Floor(d.Size.H / 3)}
	if n, _ := builtin.Numbers(o.Get("corners")); len(n) == 2 {
		corner = n
	}
	return j.patchwork(d, cut(corner[0], corner[0], d.Size.W, size.W, stretch), cut(corner[1], corner[1], d.Size.H, size.H, stretch), size)
}

func stretched(node display.Node, from, to display.Size) display.Node {
	switch {
	case from == to:
		return node
	case node == nil || from.Rect().Empty():
		return nil
	}
	return &display.Group{Children: []display.Node{node}, Matrix: display.Scale(to.W/from.W, to.H/from.H), Alpha: 1}
}

func (j *job) video(channel int, c Context) Drawing {
	playing := object.Changes(j.world.Thread().Host, object.VideoKey(channel))
	since, _ := playing.Get("since").(value.Int)
	own := c
	own.Time = max(c.Clock-time.Duration(since), 0)
	d := j.movieFrame(playing.Text("file", ""), playing.Flag("loop", false), own)
	d.Next = delayed(d.Next, c.Time-own.Time)
	return d
}

// evaluated returns the value of an expression, or nil.
func (j *job) evaluated(code string, c Context) value.Value {
	e := j.condition(code)
	if e == nil {
		return nil
	}
	v, err := j.world.Thread().Eval(e, c.Locals)
	if err != nil {
		j.warnf("in %q: %v", code, err)
	}
	return v
}

// finished returns a drawing's node mirrored, cut to its shape, masked, tinted and blended.
func (j *job) finished(o *pose, d Drawing, c Context) display.Node {
	node := d.Node
	if node == nil {
		return nil
	}
	mask := j.maskOf(o, d.Size, c)
	if corners := items(o.Record, "shape"); len(corners) > 0 {
		node, mask = j.shaped(node, corners, uv, d.Size), j.shaped(mask, corners, maskUV, d.Size)
	}
	g := display.NewGroup(node)
	g.Mask = mask
	if o.Flag("mirror", false) {
		g.Matrix.A, g.Matrix.X = -1, d.Size.W
	}
	if o.Flag("flip", false) {
		g.Matrix.D, g.Matrix.Y = -1, d.Size.H
	}
	if o.Flag("own_opacity", false) {
		g.Alpha = o.tint[3]
	}
	if o.Get("lettering") == nil && [3]float64(o.tint[:3]) != [3]float64{1, 1, 1} {
		g.Color = &display.ColorMatrix{0: {0: o.tint[0]}, 1: {1: o.tint[1]}, 2: {2: o.tint[2]}, 3: {3: 1}}
	}
	switch o.Text("blending", "") {
	case "add":
		g.Additive = 1
	case "multiply":
		g.Multiply = true
	default:
		if g.Mask == nil && g.Color == nil && g.Alpha == 1 && g.Matrix == display.Identity() {
			return node
		}
	}
	return g
}

// maskOf returns an object's mask, stretched over its rectangle or else over the object, or nil.
func (j *job) maskOf(o *pose, size display.Size, c Context) display.Node {
	if o.Get("mask") == nil {
		return nil
	}
	area := size.Rect()
	if n, _ := builtin.Numbers(o.Get("mask_rect")); len(n) == 4 {
		area = display.Rect{X: n[0], Y: n[1], W: n[2], H: n[3]}
	}
	room := display.Size{W: area.W, H: area.H}
	d := j.draw(o.Get("mask"), c.part(1, room))
	return display.Moved(stretched(d.Node, d.Size, room), area.X, area.Y)
}

// ink returns the colour of an object, without its opacity.
func (o *pose) ink() color.NRGBA {
	part := func(i int) uint8 { return uint8(math.Round(o.tint[i] * math.MaxUint8)) }
	return color.NRGBA{part(0), part(1), part(2), math.MaxUint8}
}
