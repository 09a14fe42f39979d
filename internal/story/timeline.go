package story

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Timeline is a block of ATL.
type Timeline struct {
	diag.Span
	// ID is how the stage and saves refer to it: "transform NAME", "image NAME",
	// or a hash of the words of an inline block.
	ID     string
	Params *expr.Params
	// Captures are variables that the block reads. Their values are fixed when it
	// is applied, so that the animation never depends on later state.
	Captures []string
	Body     []Step
}

// Value returns the timeline as a transform or an image source, with the given
// parameters and captured variables bound. Their values must be frozen.
func (t *Timeline) Value(bound ...value.Field) *value.Record {
	return value.NewRecord(TimelineKind, append([]value.Field{{Name: TimelineID, Value: value.Str(t.ID)}}, bound...)...)
}

// The kind of a timeline's record, and the field that holds its ID. The space
// keeps that field apart from any parameter.
const (
	TimelineKind = "Timeline"
	TimelineID   = "timeline id"
)

// Step is a pointer to one of the types that embed [StepAt].
type Step interface {
	Place() diag.Span
	step()
}

// StepAt is where a step was written.
type StepAt struct{ diag.Span }

func (StepAt) step() {}

// Change is the general step. With a duration it moves to its properties, or
// pauses when it has none; without one it sets them. A lone expression is told
// apart when it is evaluated: a number pauses, a transform runs, and an image
// source changes the picture.
type Change struct {
	StepAt
	Warper     string     // "linear", "pause", ...; empty with no duration or with WarpExpr.
	WarpExpr   *expr.Expr // Of `warp f 1.0`.
	Duration   *expr.Expr
	Properties []Property
	Knots      map[string][]*expr.Expr // The control points of a property's spline.
	Exprs      []*expr.Expr
	With       *expr.Expr // The transition of a change of picture.
	Revolution string     // "clockwise", "counterclockwise" or empty.
	Circles    *expr.Expr
}

// Repeat starts the enclosing block again, until it has run Count times.
type Repeat struct {
	StepAt
	Count *expr.Expr
}

// Sequence is `block:`.
type Sequence struct {
	StepAt
	Body []Step
}

// Parallel is consecutive `parallel:` blocks.
type Parallel struct {
	StepAt
	Bodies [][]Step
}

// Pick is consecutive `choice:` blocks, of which one runs.
type Pick struct {
	StepAt
	Weights []*expr.Expr // Nil for a weight of 1.
	Bodies  [][]Step
}

// Time cuts short what precedes it, or waits, so that what follows starts then.
type Time struct {
	StepAt
	Seconds *expr.Expr
}

// On is consecutive `on` blocks, by event.
type On struct {
	StepAt
	Handlers map[string][]Step
}

// Event raises an event for the enclosing On.
type Event struct {
	StepAt
	Name string
}

// Contains is consecutive `contains` steps. `contains x` is a body of one Change.
type Contains struct {
	StepAt
	Bodies [][]Step
}

// Function hands the properties to a function on each frame.
type Function struct {
	StepAt
	Func *expr.Expr
}

// Warpers returns the names of the curves that shape the course of a timed change.
func Warpers() []string {
	names := []string{"pause", "instant", "linear"}
	for _, shape := range []string{"", "_back", "_bounce", "_circ", "_cubic", "_elastic", "_expo", "_quad", "_quart", "_quint"} {
		names = append(names, "ease"+shape, "easein"+shape, "easeout"+shape)
	}
	return names
}
