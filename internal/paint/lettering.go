package paint

import (
	"cmp"
	"image/color"
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// lettering draws the text of an object, aligned within the object's size.
func (j *job) lettering(o *pose, c Context) Drawing {
	if o.Flag("on_screen", false) { // A screen writes over it.
		return Drawing{Size: c.Room, Next: display.Never}
	}
	look, _ := o.Get("lettering").(*value.Record)
	worded := o.Record
	if button := o.Text("caption_of", ""); button != "" {
		if changes := object.Changes(j.world.Thread().Host, button); changes.Get("text") != nil {
			worded = changes
		}
	}
	words := worded.Text("text", "")
	switch source := o.Text("text_of", ""); {
	case worded.Flag("text_set", false):
		words = markup.Escape(words)
	case source != "":
		said, _ := j.evaluated(source, c).(value.Str)
		words = string(said)
	default:
		words = j.interpolate(j.world.Thread().Translated(words), c)
	}
	if o.Flag("fades_in", false) {
		words = "{fade}" + words
	}
	style, width := j.textStyle(look), 0.0
	style.Color = o.ink()
	fit, choice := o.Flag("fit", false), o.Flag("choice", false)
	if fit {
		width = c.Room.W
	}
	margin := style.Size / 2
	if choice { // Its words are the story's, and its size the player's, so the Button gives way.
		if style.Size *= cmp.Or(c.TextScale, 1); c.HighContrast {
			style = Contrasted(style, color.NRGBA{0xff, 0xff, 0xff, 0xff})
		}
		fit, width = false, max(c.Room.W-2*margin, style.Size)
	}
	layout := j.fonts.Layout(words, style, width)
	var reveal text.Reveal
	if speed := number(o.Record, "speed", 0); speed > 0 && layout.Parts() == 1 {
		reveal = layout.RevealAt(0, c.Time, text.Pace{CPS: speed})
	}
	d := j.written(layout, reveal, c)
	size := o.fitted(d.Size, c.Room)
	if o.Flag("loose", false) && !c.button.Rect().Empty() {
		size = c.button
	}
	if choice && o.Get("height") != nil && d.Size.H > size.H {
		j.spill = max(j.spill, math.Ceil(d.Size.H+margin-size.H))
	}
	if !fit {
		size = display.Size{W: max(size.W, d.Size.W), H: max(size.H, d.Size.H)}
	}
	down := number(o.Record, "align_y", 0)
	if o.Flag("keeps_end", false) && d.Size.H > size.H {
		down = 1
	}
	d.Node = display.Moved(d.Node, math.Round(style.Align*(size.W-d.Size.W)), math.Round(down*(size.H-d.Size.H)))
	if d.Size.W > size.W || d.Size.H > size.H {
		d.Node = clipped(d.Node, size.Rect())
	}
	d.Size = size
	return d
}
