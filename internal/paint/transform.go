package paint

import (
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/transition"
	"github.com/novella-vn/novella/internal/value"
)

type programKey struct {
	transform *value.Record
	seed      uint64
}

func (j *job) program(transform value.Value, seed uint64) *timeline.Program {
	compile := func() *timeline.Program {
		p := timeline.Compile(j.world, transform, seed)
		for _, fault := range p.Faults {
			j.warnf("%v", fault)
		}
		return p
	}
	if r, ok := transform.(*value.Record); ok {
		return j.programs.get(programKey{r, seed}, compile)
	}
	return compile()
}

// subject draws what a transform applies to, in the room that it leaves.
type subject func(room display.Size) Drawing

// chain applies transforms, from the innermost. A position that neither they nor
// the subject give moves from origin.
func (j *job) chain(links []stage.Link, origin Placement, c Context, inner subject) Drawing {
	last := len(links) - 1
	if last < 0 {
		return inner(c.Room)
	}
	program := j.program(links[last].Transform, stage.LinkSeed(c.Seed, last))
	from := timeline.Start{Position: origin, Properties: links[last].From, Events: c.Events}
	return j.play(program, from, c, func(room display.Size) Drawing {
		within := c
		within.Room = room
		return j.chain(links[:last], origin, within, inner)
	})
}

// play applies one transform.
func (j *job) play(program *timeline.Program, from timeline.Start, c Context, inner subject) Drawing {
	frame := program.At(j.world, from, c.Time)
	within := c
	within.Room = sized(c.Room, frame.Length(timeline.XSize), frame.Length(timeline.YSize))
	d := j.pictureOf(frame, within, inner)
	// The room had to be known first, but only now is it known where a move starts from.
	if start := d.Over(from.Position); start != from.Position && frame.Next != timeline.Never {
		from.Position = start
		frame = program.At(j.world, from, c.Time)
	}
	if frame.Fault != nil {
		j.warnf("%v", frame.Fault)
	}
	d = j.apply(&frame.State, d, from.Position, c.Room)
	d.Next = min(d.Next, frame.Next)
	return d
}

// pictureOf draws what a timeline shows: its subject, until a line replaces that.
func (j *job) pictureOf(frame *timeline.Frame, c Context, inner subject) Drawing {
	d := j.picture(frame.Picture, c, inner)
	length, ok := builtin.TransitionDuration(frame.Transition)
	elapsed := c.Time - frame.Picture.Since
	if !ok || elapsed >= length {
		return d
	}
	before := j.picture(frame.Previous, c, inner)
	if frame.Previous.Empty() && before.Node == nil {
		return d
	}
	d.Size = display.Size{W: max(d.Size.W, before.Size.W), H: max(d.Size.H, before.Size.H)}
	env := transition.Env{Warp: Warp, Image: func(source value.Value, t time.Duration) display.Node {
		return j.draw(source, Context{Room: d.Size, Time: t, Seed: c.Seed}).Placed(d.Size)
	}}
	d.Node, d.Next = transition.Draw(frame.Transition, before.Node, d.Node, d.Size, elapsed, env), c.Time
	return d
}

func (j *job) picture(p timeline.Picture, c Context, inner subject) Drawing {
	if p.Empty() {
		return inner(c.Room)
	}
	c = c.later(p.Since)
	var d Drawing
	if p.Source != nil {
		d = j.draw(p.Source, c)
	} else {
		g := newCollage(len(p.Parts))
		for i := 0; i < len(p.Parts) && j.spend(1); i++ {
			empty := func(display.Size) Drawing { return nothing }
			g.place(j.play(p.Parts[i], timeline.Start{Events: c.Events}, c.part(i, c.Room), empty), c.Room.Rect())
		}
		d = g.drawing(c.Room)
	}
	d.Next = delayed(d.Next, p.Since)
	return d
}

// Warp applies the warper of a name. Any other name keeps a steady pace.
func Warp(name string, progress float64) float64 {
	if curve, ok := timeline.Warper(name); ok {
		return curve(min(max(progress, 0), 1))
	}
	return progress
}
