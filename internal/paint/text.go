package paint

import (
	"image/color"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

func (j *job) text(r *value.Record, c Context) Drawing {
	var words string
	switch v := r.Get("text").(type) {
	case nil:
	case value.Tuple:
		for _, item := range v {
			words += (*value.Heap)(nil).Str(item)
		}
	default:
		words = (*value.Heap)(nil).Str(v)
	}
	if r.Flag("substitute", true) {
		words = j.interpolate(j.world.Thread().Translated(words), c)
	}
	width := c.Room.W
	if limit, ok := timeline.LengthOf(r.Get("xmaximum")); ok {
		width = min(width, limit.In(width))
	}
	return j.written(j.fonts.Layout(words, j.textStyle(r), width), text.Reveal{}, c)
}

// written draws as much of a text as has been typed, with the pictures in it.
func (j *job) written(layout *text.Layout, reveal text.Reveal, c Context) Drawing {
	g := newCollage(1)
	if layout.Animated() || !reveal.Complete() {
		g.add(&display.Text{Layout: layout, Reveal: reveal, Time: c.Time}, c.Time)
	} else {
		g.add(&display.Text{Layout: layout}, display.Never)
	}
	for i, inline := range layout.Images(reveal) {
		box := display.Size{W: inline.Box.Width, H: inline.Box.Height}
		d := j.draw(value.Str(inline.Name), c.part(i+1, box))
		g.add(display.Moved(d.Node, inline.Box.X, inline.Box.Y), d.Next)
	}
	return g.drawing(display.Size{W: layout.Width, H: layout.Height})
}

func (j *job) textStyle(r *value.Record) text.Style {
	s := j.TextStyle
	s.Font, s.Size = r.Text("font", s.Font), number(r, "size", s.Size)
	s.Bold, s.Italic = r.Flag("bold", s.Bold), r.Flag("italic", s.Italic)
	s.Underline, s.Strikethrough = r.Flag("underline", s.Underline), r.Flag("strikethrough", s.Strikethrough)
	s.Align, s.Justify = number(r, "textalign", number(r, "text_align", s.Align)), r.Flag("justify", s.Justify)
	s.LineSpacing, s.Kerning = number(r, "line_spacing", s.LineSpacing), number(r, "kerning", s.Kerning)
	s.MinWidth = number(r, "min_width", s.MinWidth)
	if given(r, "color") != nil {
		s.Color = j.color(r, "color")
	}
	if r.Get("outlines") != nil {
		s.Outlines = Outlines(items(r, "outlines"))
	}
	return s
}

// Contrasted returns a style as a player who has asked for high contrast sees it.
func Contrasted(s text.Style, ink color.NRGBA) text.Style {
	const outline = 3
	s.Color, s.Outlines = ink, []text.Outline{{Width: outline, Color: color.NRGBA{A: 0xff}}}
	return s
}

// Outlines reads the property outlines: a (width, colour, x, y) for each.
func Outlines(list value.Tuple) []text.Outline {
	var outlines []text.Outline
	for _, item := range list {
		parts, _ := item.(value.Tuple)
		pixels := func(i int) float64 {
			if i >= len(parts) {
				return 0
			}
			l, _ := timeline.LengthOf(parts[i])
			return l.In(1)
		}
		if len(parts) >= 2 {
			tint, _ := builtin.ColorOf(parts[1])
			outlines = append(outlines, text.Outline{Width: pixels(0), Color: tint, X: pixels(2), Y: pixels(3)})
		}
	}
	return outlines
}
