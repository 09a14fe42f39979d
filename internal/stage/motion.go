package stage

import (
	"time"

	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// maxLinks is how many transforms of one `at` list apply.
const maxLinks = 64

// Motion is the transforms of an image or a layer, with all that they start
// from. It must not be changed.
type Motion struct {
	Links    []Link             // From the innermost.
	Position timeline.Placement // Where the image was when they were applied.
	Since    time.Duration
	Seed     uint64
	Events   timeline.Events
}

// Link is one transform of a motion.
type Link struct {
	Transform value.Value
	From      *value.Record // The properties that it took over from the one it replaced.
}

// Links returns the links for an `at` list, whose items may be lists themselves.
func Links(at []value.Value) []Link {
	links := make([]Link, 0, len(at))
	for _, transform := range at {
		items, ok := transform.(value.Tuple)
		if !ok && transform != value.None {
			items = value.Tuple{transform}
		}
		for _, item := range items {
			links = append(links, Link{Transform: item})
		}
	}
	return links[:min(len(links), maxLinks)]
}

// NewMotion returns the motion of something that has just been shown.
func NewMotion(at []value.Value, now time.Duration, seed uint64) *Motion {
	return &Motion{Links: Links(at), Since: now, Seed: seed, Events: shown}
}

// LinkSeed returns the seed of link i of a motion with some seed.
func LinkSeed(seed uint64, i int) uint64 { return timeline.Mix(seed, uint64(i)) }

// HandOver returns the motion of the image that replaces this one's. With no
// transforms of its own it carries on. Otherwise its links, paired with these
// from the outermost, start from the present values.
func (m *Motion) HandOver(w World, at []value.Value, now time.Duration, seed uint64) *Motion {
	if len(at) == 0 {
		for i, link := range m.Links {
			if isTimeline(link.Transform) && timeline.Compile(w, link.Transform, LinkSeed(m.Seed, i)).Handles(timeline.Replace) {
				return m.Raise(timeline.Replace, now)
			}
		}
		return m
	}
	next := NewMotion(at, now, seed)
	next.Position, next.Events = m.Position, replaces
	for i, link := range m.Links {
		from := timeline.Start{Position: next.Position, Properties: link.From, Events: m.Events}
		frame := timeline.Compile(w, link.Transform, LinkSeed(m.Seed, i)).At(w, from, now-m.Since)
		next.Position = frame.Placement().Over(next.Position)
		if heir := i + len(next.Links) - len(m.Links); heir >= 0 {
			next.Links[heir].From = frame.Snapshot()
		}
	}
	// Offsets go with the link that set them.
	next.Position.XOffset, next.Position.YOffset = 0, 0
	return next
}

// Raise returns the motion after an event, which its `on` blocks may handle.
func (m *Motion) Raise(event string, now time.Duration) *Motion {
	raised := *m
	raised.Events = m.Events.Raise(event, now-m.Since)
	return &raised
}

// Lingers returns how long the transforms take to handle a Hide or a Replaced.
func (m *Motion) Lingers(w World, event string, now time.Duration) time.Duration {
	var stay time.Duration
	for i, link := range m.Links {
		if isTimeline(link.Transform) {
			program := timeline.Compile(w, link.Transform, LinkSeed(m.Seed, i))
			stay = max(stay, program.Lingers(w, m.Events.Raise(event, now-m.Since)))
		}
	}
	return stay
}

func isTimeline(v value.Value) bool {
	r, _ := v.(*value.Record)
	return r.Type() == story.TimelineKind
}
