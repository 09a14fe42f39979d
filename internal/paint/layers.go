package paint

import (
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/stage"
)

// Layers draws the stage at a story time: the layers under the dialogue window
// and those over it. It also returns the story time at which they next change.
func (p *Painter) Layers(w stage.World, s stage.Stage, now time.Duration) (under, over display.Node, next time.Duration) {
	j := p.begin(w)
	j.stage = s
	return j.layers(s.Layers(), now, func(l *stage.Layer, g *collage) {
		for _, image := range l.Images {
			g.place(j.shown(image, now), j.size.Rect())
		}
	})
}

// layers draws each layer as fill says, through the layer's transforms.
func (j *job) layers(layers []*stage.Layer, now time.Duration, fill func(*stage.Layer, *collage)) (under, over display.Node, next time.Duration) {
	below, above := newCollage(len(layers)), newCollage(0)
	for _, l := range layers {
		g := newCollage(len(l.Images))
		fill(l, &g)
		d := g.drawing(j.size)
		for _, motion := range [...]*stage.Motion{l.Transform, l.Camera} {
			if motion != nil {
				whole := Drawing{Node: d.Placed(j.size), Size: j.size, Next: d.Next}
				d = j.moving(motion, now, func(display.Size) Drawing { return whole })
			}
		}
		if l.OverWindow() {
			above.place(d, j.size.Rect())
		} else {
			below.place(d, j.size.Rect())
		}
	}
	return below.node(), above.node(), min(below.next, above.next)
}

// shown draws an image of the stage. Its Next is a story time.
func (j *job) shown(image *stage.Image, now time.Duration) Drawing {
	if image.Leaving && now >= image.Until {
		return nothing
	}
	j.image = image
	d := j.moving(image.Motion, now, func(room display.Size) Drawing {
		c := Context{Room: room, Time: max(now-image.Shown, 0), Clock: now, Seed: image.Seed, Events: image.Events}
		var d Drawing
		if image.Source != nil {
			d = j.draw(image.Source, c)
		} else {
			d = j.named(image.Name, c)
		}
		d.Next = delayed(d.Next, image.Shown)
		return j.marked(image, d)
	})
	j.image, d = nil, j.marked(image, d)
	if image.Leaving {
		d.Next = min(d.Next, image.Until)
	}
	return d
}

// moving applies a motion to a subject whose Next is a story time, as the result's is.
func (j *job) moving(m *stage.Motion, now time.Duration, inner subject) Drawing {
	c := Context{Room: j.size, Time: max(now-m.Since, 0), Seed: m.Seed, Events: m.Events}
	d := j.chain(m.Links, m.Position, c, func(room display.Size) Drawing {
		d := inner(room)
		d.Next = delayed(d.Next, -m.Since)
		return d
	})
	d.Placement, d.Next = d.Over(m.Position), delayed(d.Next, m.Since)
	return d
}
