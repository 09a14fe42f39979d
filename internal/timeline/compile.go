package timeline

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Limits on transforms that include others, or themselves.
const (
	maxInclusion = 32
	maxSteps     = 100_000
)

// Compile evaluates the expressions of a transform. Whatever they and its
// choices draw at random comes from the seed. What is no transform compiles to
// a program that does nothing and has a fault.
func Compile(w World, transform value.Value, seed uint64) *Program {
	p := &Program{seed: seed}
	c := compiler{world: w, program: p}
	p.body = c.transform(diag.Span{}, transform)
	return p
}

// IsTransform reports whether v can stand after `at`.
func IsTransform(v value.Value) bool {
	switch r, _ := v.(*value.Record); r.Type() {
	case transformKind, positionKind, motionKind, story.TimelineKind:
		return true
	}
	return false
}

// KeepsDefault reports whether v is a Position(). Unlike other transforms, it
// leaves a new image at the default position in whatever it does not say.
func KeepsDefault(v value.Value) bool {
	r, _ := v.(*value.Record)
	return r.Type() == positionKind
}

func childOf(transform value.Value) value.Value {
	r, _ := transform.(*value.Record)
	if child := r.Get("child"); child != value.None {
		return child
	}
	return nil
}

type compiler struct {
	world   World
	program *Program
	thread  *expr.Thread
	locals  expr.Locals
	depth   int
	steps   int
	gaveUp  bool
	picks   int // How many choices have been compiled so far.
}

func (c *compiler) report(span diag.Span, err error) {
	const maxFaults = 20
	if len(c.program.Faults) < maxFaults {
		c.program.Faults = append(c.program.Faults, fault(span, err))
	}
}

// giveUp leaves out all that is still to be compiled.
func (c *compiler) giveUp(span diag.Span, err error) {
	if !c.gaveUp {
		c.gaveUp, c.program.Faults = true, append(c.program.Faults, fault(span, err))
	}
}

// spend counts the step at span, and reports whether to compile it.
func (c *compiler) spend(span diag.Span) bool {
	if c.steps++; c.steps > maxSteps {
		c.giveUp(span, fmt.Errorf("this timeline has more than %d steps, with those that it includes; the rest are left out", maxSteps))
	}
	return !c.gaveUp
}

// transform compiles a transform that is named at span.
func (c *compiler) transform(span diag.Span, v value.Value) sequence {
	r, _ := v.(*value.Record)
	if c.depth == maxInclusion {
		c.giveUp(span, fmt.Errorf("this transform includes itself, or others more than %d deep", maxInclusion))
	}
	if !c.spend(span) {
		return nil
	}
	c.depth++
	defer func() { c.depth-- }()
	switch r.Type() {
	case transformKind, positionKind:
		return c.static(span, r)
	case story.TimelineKind:
		return c.timeline(span, r)
	case motionKind:
		return motion(r)
	}
	items, ok := v.(value.Tuple)
	if !ok {
		c.report(span, fmt.Errorf("%s is not a transform", (*value.Heap)(nil).Repr(v)))
	}
	var bodies parallel
	for _, item := range items {
		bodies = append(bodies, c.transform(span, item))
	}
	return sequence{bodies}
}

func (c *compiler) static(span diag.Span, r *value.Record) sequence {
	set := &change{settings: make([]setting, 0, len(r.Fields))}
	body := sequence{set}
	for _, f := range r.Fields {
		switch {
		case f.Name == "child":
		case f.Name != "function":
			if err := set.add(f.Name, f.Value, nil); err != nil {
				c.report(span, err)
			}
		case f.Value != value.None:
			body = append(body, function{span, f.Value})
		}
	}
	return body
}

// motion compiles Move() and Pan(), whose places are a position and perhaps an anchor.
func motion(r *value.Record) sequence {
	curve, ok := Warper(r.Text("warper", "linear"))
	if !ok {
		curve, _ = Warper("linear")
	}
	bounces := r.Flag("bounce", false)
	glide := &change{duration: Seconds(r.Number("period", 0)), warp: func(_ *run, t float64) float64 {
		if bounces {
			return 1 - math.Abs(1-2*curve(t))
		}
		return curve(t)
	}}
	start := &change{}
	for step, field := range map[*change]string{start: "startpos", glide: "endpos"} {
		place, _ := r.Get(field).(value.Tuple)
		for i, v := range place[:min(len(place), int(XOffset))] {
			if to, ok := LengthOf(v); ok {
				step.settings = append(step.settings, setting{slot: Slot(i), to: to})
			}
		}
	}
	body := sequence{start, glide}
	if bounces {
		body = append(body, start)
	}
	if r.Flag("repeat", false) {
		return sequence{loop{body: body, count: -1}}
	}
	return body
}

func (c *compiler) timeline(span diag.Span, r *value.Record) sequence {
	t, err := lookUp(c.world.Timeline, r)
	if err != nil {
		c.report(span, err)
		return nil
	}
	if c.thread == nil {
		c.thread = seededThread(c.world.Constants(), c.program.seed, nil)
	}
	outer := c.locals
	defer func() { c.locals = outer }()
	if c.locals, err = scope(c.thread, t, r); err != nil {
		c.report(t.Span, err)
	}
	return c.block(t.Body)
}

// eval returns the frozen value of e, or nil if it is absent or at fault.
func (c *compiler) eval(e *expr.Expr) value.Value {
	if e == nil {
		return nil
	}
	v, err := c.thread.Eval(e, c.locals)
	if err != nil {
		c.report(e.Span(), c.explain(e, err))
		return nil
	}
	return c.thread.Heap.Freeze(v)
}

// explain says why a variable that the story does have is unknown to a timeline.
func (c *compiler) explain(e *expr.Expr, err error) error {
	for _, name := range e.Names() {
		_, constant := c.thread.Host.Get(name)
		if _, variable := c.world.Thread().Host.Get(name); variable && !constant && c.locals[name] == nil {
			return fmt.Errorf("a timeline reads only defined names and its parameters, and %s is a variable: pass it as an argument", name)
		}
	}
	return err
}

func (c *compiler) number(e *expr.Expr, fallback float64) float64 {
	v := c.eval(e)
	if n, ok := number(v); ok {
		return n
	}
	if v != nil && v != value.None {
		c.report(e.Span(), fmt.Errorf("a number is needed here, not %s", v.Type()))
	}
	return fallback
}

func (c *compiler) block(steps []story.Step) sequence {
	body := sequence{}
	picks, repeated := c.picks, false
	for _, s := range steps {
		if !c.spend(s.Place()) {
			break
		}
		switch s := s.(type) {
		case *story.Time:
			body, repeated = sequence{timed{body, Seconds(c.number(s.Seconds, 0))}}, false
		case *story.Repeat:
			if !repeated {
				body, repeated = sequence{loop{body, c.count(s), c.picks > picks}}, true
			}
		default:
			// As in Ren'Py, a block ends when its repeats do.
			if !repeated {
				body = append(body, c.step(s)...)
			}
		}
	}
	return body
}

func (c *compiler) count(s *story.Repeat) int64 {
	const forever = -2 * maxMagnitude
	if n := c.number(s.Count, forever); n != forever {
		return max(int64(n), 1)
	}
	return -1
}

func (c *compiler) blocks(bodies [][]story.Step) []sequence {
	compiled := make([]sequence, len(bodies))
	for i, body := range bodies {
		compiled[i] = c.block(body)
	}
	return compiled
}

func (c *compiler) step(s story.Step) sequence {
	switch s := s.(type) {
	case *story.Change:
		if isLone(s) {
			return c.lone(s)
		}
		return sequence{c.change(s)}
	case *story.Sequence:
		return sequence{c.block(s.Body)}
	case *story.Parallel:
		return sequence{parallel(c.blocks(s.Bodies))}
	case *story.Pick:
		return sequence{c.pick(s)}
	case *story.On:
		return sequence{c.handlers(s)}
	case *story.Event:
		return sequence{raise(s.Name)}
	case *story.Contains:
		return c.contains(s)
	case *story.Function:
		if f := c.eval(s.Func); f != nil {
			return sequence{function{s.Span, f}}
		}
	}
	return nil
}

func (c *compiler) pick(s *story.Pick) pick {
	c.picks++
	p, total := pick{bodies: c.blocks(s.Bodies)}, 0.0
	for i := range s.Bodies {
		weight := 1.0
		if i < len(s.Weights) {
			weight = max(c.number(s.Weights[i], 1), 0)
		}
		total += weight
		p.limits = append(p.limits, total)
	}
	return p
}

func (c *compiler) handlers(s *story.On) handlers {
	h := handlers{}
	names := slices.Sorted(maps.Keys(s.Handlers)) // Their expressions may draw random numbers.
	for _, name := range names {
		h[name] = c.block(s.Handlers[name])
	}
	c.program.handles = append(c.program.handles, names...)
	return h
}

func isLone(s *story.Change) bool {
	return s.Warper == "" && s.WarpExpr == nil && s.Duration == nil && len(s.Properties) == 0 && len(s.Exprs) == 1
}

// lone compiles a line that is one expression: a pause, a transform or a picture.
func (c *compiler) lone(s *story.Change) sequence {
	v := c.eval(s.Exprs[0])
	if n, ok := number(v); ok {
		return sequence{&change{duration: Seconds(n)}}
	}
	if IsTransform(v) && childOf(v) == nil {
		return c.transform(s.Span, v)
	}
	return c.picture(v, c.eval(s.With))
}

func (c *compiler) picture(source, transition value.Value) sequence {
	if source == nil {
		return nil
	}
	if transition == value.None {
		transition = nil
	}
	c.program.Sources = append(c.program.Sources, source)
	return sequence{showPicture{Picture{Source: source}, transition}}
}

func (c *compiler) contains(s *story.Contains) sequence {
	if len(s.Bodies) == 1 && len(s.Bodies[0]) == 1 {
		if line, ok := s.Bodies[0][0].(*story.Change); ok && isLone(line) {
			return c.picture(c.eval(line.Exprs[0]), nil)
		}
	}
	var parts []*Program
	for _, body := range c.blocks(s.Bodies) {
		parts = append(parts, &Program{body: body, seed: Mix(c.program.seed, uint64(c.steps+len(parts)))})
	}
	return sequence{showPicture{picture: Picture{Parts: parts}}}
}

func (c *compiler) change(s *story.Change) *change {
	compiled := &change{duration: Seconds(c.number(s.Duration, 0)), warp: c.warper(s), circles: c.number(s.Circles, 0)}
	switch s.Revolution {
	case "clockwise":
		compiled.turn = 1
	case "counterclockwise":
		compiled.turn = -1
	}
	for _, p := range s.Properties {
		v := c.eval(p.Value)
		var knots []value.Value
		for _, knot := range s.Knots[p.Name] {
			knots = append(knots, c.eval(knot))
		}
		if v == nil || slices.ContainsFunc(knots, func(k value.Value) bool { return k == nil }) {
			continue
		}
		if err := compiled.add(p.Name, v, knots); err != nil {
			c.report(p.Span, err)
		}
	}
	for _, e := range s.Exprs {
		if v := c.eval(e); v != nil {
			c.absorb(compiled, e.Span(), c.transform(e.Span(), v))
		}
	}
	return compiled
}

// absorb makes a change move to the properties that another transform sets.
func (c *compiler) absorb(into *change, span diag.Span, body sequence) {
	for _, s := range body {
		other, ok := s.(*change)
		if !ok || other.duration > 0 {
			c.report(span, errors.New("only a transform that just sets properties can be moved to"))
			return
		}
		into.merge(other.settings)
		if other.color != nil {
			into.color = other.color
		}
	}
}

func (c *compiler) warper(s *story.Change) func(*run, float64) float64 {
	name := s.Warper
	switch f := c.eval(s.WarpExpr).(type) {
	case nil:
	case value.Str:
		name = string(f)
	default:
		return func(r *run, t float64) float64 {
			if warped, ok := r.call(s.Span, f, 0, value.Float(t)); ok {
				return warped
			}
			return t
		}
	}
	if name == "pause" || name == "" {
		return nil
	}
	curve, ok := Warper(name)
	if !ok {
		c.report(s.Span, fmt.Errorf("there is no warper %q", name))
		curve, _ = Warper("linear")
	}
	return func(_ *run, t float64) float64 { return curve(t) }
}
