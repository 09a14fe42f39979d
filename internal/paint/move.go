package paint

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// Move draws the layers part of the way through a transition of kind Move. An
// image whose tag is on both stages slides to its new place; a new one comes from
// the transform "enter", and one that is gone goes to "leave". Without those, they
// appear and vanish at once. Progress runs steadily from 0 to 1.
func (p *Painter) Move(w stage.World, from, to stage.Stage, move *value.Record, progress float64, now time.Duration) (under, over display.Node) {
	m := mover{job: p.begin(w), move: move, progress: progress, now: now}
	m.stage = to
	layers := slices.Clone(to.Layers())
	for _, l := range from.Layers() {
		if i, found := slices.BinarySearchFunc(layers, l, stage.CompareLayers); !found {
			layers = slices.Insert(layers, i, &stage.Layer{Name: l.Name})
		}
	}
	under, over, _ = m.layers(layers, now, func(l *stage.Layer, g *collage) {
		m.layer(new(from.Layer(l.Name)), l, g)
	})
	return under, over
}

type mover struct {
	*job
	move     *value.Record
	progress float64
	now      time.Duration
}

// layer draws the images of after, and those only in before at their old depth.
func (m mover) layer(before, after *stage.Layer, g *collage) {
	waiting := before.Images
	flush := func(n int) {
		for _, old := range waiting[:n] {
			stays := slices.ContainsFunc(after.Images, func(image *stage.Image) bool { return image.Tag == old.Tag })
			if leave := given(m.move, "leave"); leave != nil && !stays && !old.Leaving {
				g.add(m.toward(m.shown(old, m.now), leave, m.warped("leave_warper")), m.now)
			}
		}
		waiting = waiting[n:]
	}
	for _, image := range after.Images {
		d := m.shown(image, m.now)
		old, found := before.Find(image.Tag)
		if found {
			flush(slices.Index(waiting, old) + 1)
		} else if i := slices.IndexFunc(waiting, func(o *stage.Image) bool { _, stays := after.Find(o.Tag); return stays }); i < 0 {
			flush(len(waiting))
		}
		switch enter := given(m.move, "enter"); {
		case found && !image.Leaving && old != image:
			g.add(m.slide(d, m.shown(old, m.now).Placement, 1-m.warped("warper")), m.now)
		case !found && !image.Leaving && enter != nil:
			g.add(m.toward(d, enter, 1-m.warped("enter_warper")), m.now)
		default:
			g.place(d, m.size.Rect())
		}
	}
	flush(len(waiting))
}

func (m mover) warped(field string) float64 {
	return Warp(m.move.Text(field, m.move.Text("warper", "")), m.progress)
}

// slide returns a drawing the share t of the way from its own place to another.
func (m mover) slide(d Drawing, other Placement, t float64) display.Node {
	x, y := d.Corner(m.size)
	d.Placement = other
	otherX, otherY := d.Corner(m.size)
	return display.Moved(d.Node, x+(otherX-x)*t, y+(otherY-y)*t)
}

// toward returns a drawing the share t of the way to the place, the zoom and the
// opacity that a transform gives it. It zooms about its anchor.
func (m mover) toward(d Drawing, transform value.Value, t float64) display.Node {
	end := m.program(transform, 0).At(m.world, timeline.Start{Position: d.Placement}, 0)
	partly := func(factor float64) float64 { return 1 + (factor-1)*t }
	zoom := end.Number(timeline.Zoom)
	x, y := partly(zoom*end.Number(timeline.XZoom)), partly(zoom*end.Number(timeline.YZoom))
	if alpha := min(max(partly(end.Number(timeline.Alpha)), 0), 1); d.Node != nil && (x != 1 || y != 1 || alpha != 1) {
		matrix := display.Scale(x, y).Then(display.Translate(d.XAnchor.In(d.Size.W)*(1-x), d.YAnchor.In(d.Size.H)*(1-y)))
		d.Node = &display.Group{Children: []display.Node{d.Node}, Matrix: matrix, Alpha: alpha}
	}
	return m.slide(d, end.Placement().Over(d.Placement), t)
}
