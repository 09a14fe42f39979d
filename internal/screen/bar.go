package screen

import (
	"fmt"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

const (
	barSteps       = 20       // Presses of an arrow from one end to the other.
	thumbShare     = 1.0 / 11 // Of the bar, offered to the thumb when it stands for no page.
	minThumbLength = 24
)

// slider is a bar's value, and how to change it.
type slider struct {
	Bar
	tie    *value.Record // The value as written, if it is not a plain number.
	set    *value.Record // The action that stores it, if it is the story's.
	offset float64       // Added before it is stored.
	whole  bool

	scroll *scroll // For a scrollbar, with the axis it moves along.
	axis   int

	// Where it was drawn, along its length.
	start, travel, thumb float64
}

// readBar reads a bar's value and returns the name of the style that suits it.
func (b *builder) readBar(n *node) (string, error) {
	s := &slider{}
	n.bar = s
	b.hoverIfFocused(n)
	suffix := "bar"
	switch v := n.get("value").(type) {
	case *value.Record:
		s.tie = v
		var err error
		if suffix, err = b.readTie(n); err != nil {
			return "", err
		}
	default:
		if _, ok := value.Number(v); !ok && v != nil {
			return "", fmt.Errorf("a bar's value must be a number or a bar value, not %s", b.thread.Heap.Repr(v))
		}
		s.Bar = Bar{Value: n.own.Number("value", 0), Range: n.own.Number("range", 1), Adjustable: n.get("changed") != nil}
		_, s.whole = n.get("range").(value.Int)
	}
	switch n.template.Kind {
	case "vbar":
		return "v" + suffix, nil
	case "hotbar":
		return "hotbar", nil
	}
	return suffix, nil
}

func (b *builder) readTie(n *node) (suffix string, err error) {
	s, tie := n.bar, n.bar.tie
	s.Bar = Bar{Value: tie.Number("value", 0), Range: tie.Number("range", 1), Step: tie.Number("step", 0)}
	switch tie.Kind {
	case "StaticValue":
		return "bar", nil
	case "AnimatedValue":
		n.memory = b.remember(n)
		g := &n.memory.glide
		if g.begun && g.to != s.Value && n.view().Inert {
			g.from, g.to = s.Value, s.Value // Its time stands still, so it would never get there.
		}
		g.aim(s.Value, tie, n.memory.since, b.now)
		return "bar", nil
	case "XScrollValue":
		return "scrollbar", nil
	case "YScrollValue":
		s.axis = down
		return "scrollbar", nil
	}
	if s.set = setter(tie); s.set == nil {
		var known bool
		if s.Bar, known = b.host.Bar(tie); !known {
			return "", fmt.Errorf("%s is not a bar value", b.thread.Heap.Repr(tie))
		}
		return "slider", nil
	}
	current, ok := value.Number(b.read(s.set, n.scope.Scope))
	if !ok {
		return "", fmt.Errorf("%s does not name a number", b.thread.Heap.Repr(tie))
	}
	s.offset = tie.Number("offset", 0)
	_, s.whole = tie.Get("range").(value.Int)
	if low, high := tie.Get("min"), tie.Get("max"); low != nil && high != nil {
		s.offset = tie.Number("min", 0)
		s.Range = tie.Number("max", 0) - s.offset
		_, s.whole = high.(value.Int)
	}
	s.Value, s.Adjustable = current-s.offset, true
	if current == 0 && tie.Flag("max_is_zero", false) {
		s.Value = s.Range
	}
	if action := tie.Get("action"); action != nil {
		n.set("action", unlist(b.thread.Heap, action))
	}
	return tie.Text("style", "bar"), nil
}

// glide is an AnimatedValue on its way.
type glide struct {
	from, to     float64
	start, delay time.Duration
	begun        bool
}

func (g *glide) aim(to float64, tie *value.Record, shown, now time.Duration) {
	if g.begun && to == g.to {
		return
	}
	from, start := tie.Number("old_value", to), shown
	if g.begun {
		from, _ = g.at(now)
		start = now
	}
	*g = glide{from, to, start, seconds(tie.Number("delay", 1)), true}
}

func (g *glide) at(now time.Duration) (v float64, moving bool) {
	if g.from == g.to || now < g.start || now-g.start >= g.delay {
		return g.to, false
	}
	return g.from + (g.to-g.from)*float64(now-g.start)/float64(g.delay), true
}

// barAxis returns the axis of a bar, and whether its value grows towards the start.
func (n *node) barAxis() (axis int, backwards bool) {
	if n.look.Vertical {
		axis = down
	}
	return axis, n.look.Vertical != n.look.Invert
}

// share returns how far along its travel a bar's thumb is.
func (n *node) share() float64 {
	share := n.bar.Value / n.bar.Range
	if !(share > 0) {
		share = 0
	}
	if _, backwards := n.barAxis(); backwards {
		return 1 - min(share, 1)
	}
	return min(share, 1)
}

// refreshBar reads the values that are known only once everything is measured. It
// returns the share of the bar that is offered to the thumb.
func (e *Engine) refreshBar(n *node) float64 {
	s := n.bar
	switch s.tie.Type() {
	case "XScrollValue", "YScrollValue":
		s.scroll = n.view().viewports[s.tie.Text("viewport", "")]
	case "AnimatedValue":
		var moving bool
		if s.Value, moving = n.memory.glide.at(e.now); moving && !n.view().Inert {
			e.due(e.now)
		}
	}
	if s.scroll == nil {
		return thumbShare
	}
	span, page := s.scroll.span[s.axis], s.scroll.page[s.axis]
	s.Bar = Bar{Value: s.scroll.offset[s.axis], Range: span, Step: scrollStep, Adjustable: span > 0}
	return page / max(page+span, 1)
}

func (e *Engine) drawBar(n *node, at vec, c *canvas) {
	s, look := n.bar, n.look
	share := e.refreshBar(n)
	if s.Range <= 0 && look.Unscrollable == "hide" {
		return
	}
	axis, _ := n.barAxis()
	length := n.size[axis]
	active := length - look.ForeGutter - look.AftGutter
	room := n.size
	room[axis] = min(max(math.Floor(active*share), minThumbLength), active)
	thumb := e.paint(n, n.picture, room)
	thumbSize := sizeOf(thumb.Size.Rect())
	if n.picture != nil {
		s.thumb = thumbSize[axis] - 2*look.ThumbOffset
	}
	s.start, s.travel = look.ForeGutter, active-s.thumb
	before := s.start + s.travel*n.share()
	if s.Adjustable {
		e.addTarget(n, at, c)
	}
	if !c.shows(at, n.size) {
		return
	}
	split := math.Round(before + s.thumb/2)
	e.drawBarPart(n, n.front, at, 0, split, c)
	e.drawBarPart(n, n.back, at, split, length, c)
	var corner vec
	corner[axis], corner[1-axis] = math.Round(before-look.ThumbOffset), math.Round((n.size[1-axis]-thumbSize[1-axis])/2)
	c.add(thumb.Node, at.plus(corner))
}

// drawBarPart draws the stretch of a bar between two points along it.
func (e *Engine) drawBarPart(n *node, source value.Value, at vec, from, to float64, c *canvas) {
	if source == nil || to <= from {
		return
	}
	axis, _ := n.barAxis()
	var corner vec
	size := n.size
	corner[axis], size[axis] = from, to-from
	if n.look.Resizing {
		c.add(e.paint(n, source, size).Node, at.plus(corner))
		return
	}
	whole := e.paint(n, source, n.size).Node
	if fill, ok := whole.(*display.Fill); ok && *fill == (display.Fill{Rect: fill.Rect, Color: fill.Color}) {
		cut := fill.Rect.Intersect(rectAt(corner, size))
		c.add(&display.Fill{Rect: rectAt(at.plus(cornerOf(cut)), sizeOf(cut)), Color: fill.Color}, vec{})
		return
	}
	group := display.NewGroup(whole)
	group.Clip = new(rectAt(corner, size))
	c.add(group, at)
}

// slideTo puts the start of a bar's thumb at a point along it.
func (e *Engine) slideTo(n *node, point float64) {
	s := n.bar
	if s.travel <= 0 {
		return
	}
	share := (point - s.start) / s.travel
	if _, backwards := n.barAxis(); backwards {
		share = 1 - share
	}
	v := share * s.Range
	if s.Step > 0 && s.tie.Flag("force_step", false) {
		v = math.Round(v/s.Step) * s.Step
	}
	e.setBar(n, v)
}

// nudge moves a bar by one step, towards the end of its axis if sign is 1.
func (e *Engine) nudge(n *node, sign float64) {
	s := n.bar
	step := s.Step
	if step <= 0 {
		step = s.Range / barSteps
	}
	if s.whole {
		step = max(math.Round(step), 1)
	}
	if _, backwards := n.barAxis(); backwards {
		sign = -sign
	}
	e.setBar(n, s.Value+sign*step)
	e.run(n, n.get("released"))
}

func (e *Engine) setBar(n *node, v float64) {
	s := n.bar
	if v = max(min(v, s.Range), 0); s.whole {
		v = math.Round(v)
	}
	if v == s.Value || math.IsNaN(v) {
		return
	}
	s.Value, e.changed = v, true
	number := v + s.offset
	if v == s.Range && s.tie.Flag("max_is_zero", false) {
		number = 0
	}
	var stored value.Value = value.Float(number)
	if s.whole {
		stored = value.Int(number)
	}
	switch {
	case s.scroll != nil:
		s.scroll.moveTo(s.axis, v)
	case s.set != nil:
		e.run(n, s.set.With("value", stored))
	case s.tie != nil:
		e.pending = append(e.pending, Trigger{Kind: Adjust, Scope: n.scope.Scope, Value: s.tie, Number: v})
	}
	e.run(n, calling(n.get("changed"), stored), n.get("action"))
}
