package screen

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// motion is a node's transforms at one moment.
type motion struct {
	node         display.Node
	slot         *display.Group // Within node; it is given the node's own drawing.
	subject      paint.Drawing  // Of the slot.
	size         vec
	placement    timeline.Placement
	answersHover bool // Known only while the node has the focus.
}

// followTransforms brings a node's memory up to date with its `at` list. A timeline
// that has changed starts afresh from where the old one had got to.
func (e *Engine) followTransforms(n *node) {
	m := n.memory
	switch {
	case m.motion == nil:
		since := e.now
		if m.born == n.view().passes {
			since = m.since
		}
		m.motion, m.state = stage.NewMotion(n.at, since, n.id), n.state
		m.motion.Events = n.firstEvents()
	case same(m.at, n.at):
	case slices.EqualFunc(m.motion.Links, stage.Links(n.at), keepsRunning):
		next := *m.motion
		next.Links = stage.Links(n.at)
		for i, old := range m.motion.Links {
			if old.Transform.Type() == story.TimelineKind {
				next.Links[i] = old
			}
		}
		m.motion = &next
	default:
		m.motion = m.motion.HandOver(e.builder.host, n.at, e.now, n.id)
	}
	m.at = n.at
}

func keepsRunning(old, next stage.Link) bool {
	return old.Transform.Type() != story.TimelineKind && next.Transform.Type() != story.TimelineKind ||
		same(old.Transform, next.Transform)
}

// transform measures a node in the room that its transforms leave it, and applies them.
func (e *Engine) transform(n *node, room vec) {
	e.followTransforms(n)
	c, at := e.circumstances(n, room), n.memory.motion
	m := &motion{slot: display.NewGroup()}
	measure := func(room display.Size) paint.Drawing {
		e.measureItself(n, sizeOf(room.Rect()))
		m.subject = paint.Drawing{Node: m.slot, Size: n.size.size(), Placement: *n.placement, Next: display.Never}
		return m.subject
	}
	d := e.move(at, c, measure)
	if m.subject.Node == nil {
		measure(c.Room) // The timeline shows a picture in its place.
	}
	m.node, m.size, m.placement = d.Node, sizeOf(d.Size.Rect()), d.Placement
	m.answersHover = n.state%style.Selected == style.Hover && slices.ContainsFunc(at.Links, func(link stage.Link) bool {
		return link.Transform.Type() == story.TimelineKind && e.answersHover(link.Transform)
	})
	n.motion, n.placement = m, &m.placement
}

func (e *Engine) answersHover(transform value.Value) bool {
	if transform != e.hoverAsked {
		e.hoverAsked, e.hoverAnswered = transform, timeline.Compile(e.builder.host, transform, 0).Handles("hover")
	}
	return e.hoverAnswered
}

func (e *Engine) move(at *stage.Motion, c paint.Context, subject func(display.Size) paint.Drawing) paint.Drawing {
	c.Time, c.Events, c.Seed = max(e.now-at.Since, 0), at.Events, at.Seed
	d := e.painter.Moving(e.builder.host, at, c, subject)
	e.dueAfter(c.Time, d.Next)
	return d
}

// ghost is the last picture of an element whose screen has gone, kept while its
// transforms handle "hide".
type ghost struct {
	key         string
	zorder      int
	subject     paint.Drawing
	motion      *stage.Motion
	from, until time.Duration
}

// linger makes ghosts of the outermost elements of a view that has just gone.
func (e *Engine) linger(host Host, v *view) {
	if v.root == nil || v.Inert {
		return
	}
	for _, n := range v.root.children {
		// What lies over an object moves only with that, and the clock may have gone back to before a motion began.
		if n.motion == nil || n.object != nil || n.memory.motion == nil {
			continue
		}
		at := n.memory.motion
		if stay := at.Lingers(host, timeline.Hide, e.now); stay > 0 {
			e.ghosts = append(e.ghosts, ghost{v.Key, v.zorder, n.motion.subject, at.Raise(timeline.Hide, e.now), e.now, e.now + stay})
		}
	}
}

// drawGhosts adds a layer for each ghost that is still in sight.
func (e *Engine) drawGhosts() {
	e.ghosts = slices.DeleteFunc(e.ghosts, func(g ghost) bool {
		return e.now < g.from || e.now >= g.until || slices.ContainsFunc(e.views, func(v *view) bool { return v.Key == g.key })
	})
	for _, g := range e.ghosts {
		room := e.size.size()
		d := e.move(g.motion, paint.Context{Room: room}, func(display.Size) paint.Drawing { return g.subject })
		e.frame.Layers = append(e.frame.Layers, Layer{g.key, g.zorder, display.NewGroup(d.Placed(room))})
		e.due(g.until)
	}
}
