package paint

import (
	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// movie draws the present frame of a Movie, or its still image when it has none.
func (j *job) movie(r *value.Record, c Context) Drawing {
	loop := r.Flag("loop", true)
	d := j.movieFrame(r.Text("play", ""), loop, c)
	if d.Node == nil {
		still := given(r, "start_image")
		if still == nil || d.Next == display.Never && given(r, "image") != nil {
			still = r.Get("image")
		}
		next := d.Next
		d = j.draw(still, c)
		d.Next = min(d.Next, next)
		return d
	}
	if r.Flag("side_mask", false) {
		d.Size.W /= 2
		d.Node = masked(clipped(d.Node, d.Size.Rect()), recolored(display.Moved(d.Node, -d.Size.W, 0), redAsAlpha))
	} else if file := r.Text("mask", ""); file != "" {
		mask := j.movieFrame(file, loop, c)
		d.Node, d.Next = masked(d.Node, recolored(mask.Node, redAsAlpha)), min(d.Next, mask.Next)
	}
	if n, _ := builtin.Numbers(r.Get("size")); len(n) == 2 && d.Node != nil {
		size := display.Size{W: n[0], H: n[1]}
		d.Node, d.Size = patch(d.Node, d.Size.Rect(), size.Rect()), size
	}
	return d
}

func (j *job) movieFrame(file string, loop bool, c Context) Drawing {
	if j.Movies == nil || file == "" {
		return nothing
	}
	frame, size, next := j.Movies.Frame(j.expand(file, c), loop, c.Time)
	if frame.Pixels == nil || size.Rect().Empty() {
		return Drawing{Next: next}
	}
	frame.Dst = size.Rect()
	return Drawing{Node: &frame, Size: size, Next: next}
}
