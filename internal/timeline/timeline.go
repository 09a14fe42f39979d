// Package timeline works out what a transform does to a picture at a given time.
//
// A transform is a record of kind Transform, which sets properties, or of kind
// Timeline, which is a block of ATL. [Compile] evaluates its expressions once;
// [Program.At] is then a pure function of the time, the seed and the events so
// far, and costs no more after hours than after seconds. A fault never stops a
// timeline: the step or property at fault is left out and reported.
package timeline

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Never is the time at which a finished timeline next changes.
const Never = time.Duration(math.MaxInt64)

const (
	transformKind = "Transform"
	positionKind  = "Position"
	motionKind    = "Motion"

	maxTime   = 10 * 365 * 24 * time.Hour // Keeps sums of times from overflowing.
	maxWork   = 500_000                   // Steps played for one frame.
	callCost  = 200                       // The steps that calling a function counts as.
	maxEvents = 16
)

// World is what a timeline needs of the story.
type World interface {
	// Timeline returns a timeline by its ID, or nil.
	Timeline(id string) *story.Timeline
	// Thread returns a view of the story's variables whose changes are thrown away.
	Thread() *expr.Thread
	// Constants returns such a view of the defined and built-in names only.
	Constants() *expr.Thread
}

// The events that the stage raises.
const (
	Show     = "show"
	Replace  = "replace"
	Hide     = "hide"
	Replaced = "replaced"
)

// Event is something that an `on` block can handle, and when it happened.
type Event struct {
	Name string        `json:"name"`
	At   time.Duration `json:"at"`
}

// Events are events in the order they happened, on the timeline's clock.
type Events []Event

// Raise returns the events with one more. Only the first and the latest few are
// kept, which is enough because a handler moves properties to fixed values.
func (e Events) Raise(name string, at time.Duration) Events {
	if len(e) >= maxEvents {
		return slices.Concat(e[:1], e[len(e)-maxEvents+2:], Events{{name, at}})
	}
	return append(slices.Clip(e), Event{name, at})
}

// Program is a transform with its expressions evaluated. It never changes.
type Program struct {
	// Sources are those of its picture lines, for loading them ahead.
	Sources []value.Value
	// Faults name what was left out, each with its place.
	Faults []error

	body    sequence
	seed    uint64
	handles []string
}

// Start is what a transform starts from.
type Start struct {
	Position   Placement     // Where the picture is until the transform says.
	Properties *value.Record // The other properties, as a Transform; may be nil.
	Events     Events
}

// Frame is a transform at one moment.
type Frame struct {
	State
	Next  time.Duration // When it next changes: the present if it is moving, or Never.
	Fault error         // Of a function that it called.

	gone time.Duration // When its hide or replaced handler ended.
}

// run is one evaluation of a program.
type run struct {
	Frame
	world  World
	events Events
	work   int
}

var errTooLong = errors.New("a timeline takes too many steps for one frame, and has been stopped")

func (r *run) spend(steps int) bool {
	if r.work += steps; r.work > maxWork {
		r.Fault = errTooLong
	}
	return r.work <= maxWork
}

// At returns the transform a time t after it was applied.
func (p *Program) At(w World, from Start, t time.Duration) *Frame {
	r := &run{world: w, events: from.Events}
	r.inherited = from.Position
	r.restore(from.Properties)
	o := p.body.play(r, 0, min(max(t, 0), maxTime), p.seed)
	r.Next = o.at
	if o.done || o.event != "" {
		r.Next = Never
	}
	return &r.Frame
}

// maxLinger is the longest that a hide handler keeps its image.
const maxLinger = time.Minute

// Lingers returns how long the handler for the last of the events, a Hide or a
// Replaced, keeps the image in sight.
func (p *Program) Lingers(w World, events Events) time.Duration {
	if len(events) == 0 || !p.Handles(events[len(events)-1].Name) {
		return 0
	}
	at := min(max(events[len(events)-1].At, 0), maxTime)
	return min(max(p.At(w, Start{Events: events}, at+maxLinger).gone-at, 0), maxLinger)
}

// Handles reports whether the transform has an `on` block for the event.
func (p *Program) Handles(event string) bool { return slices.Contains(p.handles, event) }

// Seconds converts a script's time, which cannot be negative.
func Seconds(s float64) time.Duration {
	if !(s > 0) {
		return 0
	}
	return time.Duration(math.Round(min(s, maxTime.Seconds()) * float64(time.Second)))
}

// fault puts the place before an error.
func fault(span diag.Span, err error) error {
	if span == (diag.Span{}) {
		return err
	}
	return fmt.Errorf("%s: %w", span.Position(), err)
}
