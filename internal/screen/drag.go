package screen

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// carryStep is how far an arrow moves a drag that has nothing to be dropped on.
const carryStep = 24

func (n *node) draggable() bool { return n.dragFlag("draggable") }

// dragFlag returns draggable or droppable: the screen's word, or else a callback's.
func (n *node) dragFlag(name string) bool {
	return n.kind == dragKind && n.own.Flag(name, n.memory == nil || n.memory.assigned.Flag(name, true))
}

// dropsOn reports whether a drag may be dropped on another node.
func (b *builder) dropsOn(n, other *node) bool {
	if other == n || !other.dragFlag("droppable") {
		return false
	}
	test := n.get("drop_allowable")
	if test == nil {
		return true
	}
	allowed, err := b.thread.Call(test, expr.Arguments{Positional: []value.Value{other.atRest(), value.Tuple{n.atRest()}}})
	return err == nil && b.thread.Heap.Truth(allowed)
}

// setDragState makes the held drag selected_hover, and the one under it selected_idle.
func (b *builder) setDragState(n *node) {
	b.hoverIfFocused(n)
	switch g := b.grab; {
	case g.what != aDrag || g.view != n.view():
	case g.id == n.id:
		n.state = style.Selected + style.Hover
	case g.over == n.id:
		n.state = style.Selected + style.Idle
	}
}

// height orders drags: the one picked up last is on top.
func (n *node) height() int {
	if n.kind != dragKind {
		return 0
	}
	return n.memory.raised
}

func (n *node) box() display.Rect { return rectAt(n.pos, n.outerSize()) }

// placeVariable returns the screen variable that keeps where a drag was left.
func (n *node) placeVariable() string {
	switch name := n.get("drag_name").(type) {
	case value.Str, value.Int:
		return "drag " + (*value.Heap)(nil).Str(name)
	}
	return "drag " + strconv.FormatUint(n.id, 36)
}

// keepPlace returns the action that stores where a drag was left. Its home is
// stored too, because a drag whose style has moved since goes where that says.
func (n *node) keepPlace(at vec) value.Value {
	var place value.Value = value.None
	if at != n.home {
		place = value.Tuple{pixels(at[across]), pixels(at[down]), pixels(n.home[across]), pixels(n.home[down])}
	}
	return setScreenVariable(n.placeVariable(), place)
}

func pixels(n float64) value.Value { return value.Int(math.Round(n)) }

// snap is a drag on its way to where its `snap` method sent it.
type snap struct {
	from         vec
	to           [2]timeline.Length
	start, delay time.Duration
	asked        bool // No layout has seen it yet.
}

// placeDrag moves a drag from where its style puts it to where it is held or was left.
func (e *Engine) placeDrag(n *node) {
	m := n.memory
	n.home = vec{math.Round(n.pos[across]), math.Round(n.pos[down])}
	if e.grab.what == aDrag && e.grab.identity == (identity{n.view(), n.id}) {
		n.pos, m.snap = e.grab.pos, snap{}
		return
	}
	kept, left := rectIn(n.view().Variables[n.placeVariable()], vec{})
	outdated := left && sizeOf(kept) != n.home
	switch s := &m.snap; {
	case s.asked:
		n.pos = vec{s.to[across].In(n.room[across]), s.to[down].In(n.room[down])}
		if s.asked, s.start = false, e.now; outdated {
			n.pos = n.home
		}
		e.run(n, n.keepPlace(n.pos))
	case outdated && !m.outdated:
		e.run(n, n.keepPlace(n.home))
	case left && !outdated:
		n.pos = cornerOf(kept)
	}
	m.outdated = outdated
	if passed := e.now - m.snap.start; passed >= 0 && passed < m.snap.delay {
		for axis, from := range m.snap.from {
			n.pos[axis] = math.Round(from + (n.pos[axis]-from)*float64(passed)/float64(m.snap.delay))
		}
		e.due(e.now)
	}
}

// inParent returns a point of the screen in the coordinates of a drag's parent.
func (t *target) inParent(at vec) vec {
	local, _ := t.local(at)
	return local.plus(t.node.pos)
}

func (e *Engine) pickUp(t *target, byKeys bool) {
	n := t.node
	e.grab = grab{identity: t.identity, what: aDrag, byKeys: byKeys, from: n.pos, pos: n.pos}
	e.grab.anchor = t.inParent(e.pointer.pressedAt).minus(n.pos)
	e.changed = true
	e.play(n, n.look.ActivateSound)
	if n.own.Flag("drag_raise", true) {
		e.raises++
		n.memory.raised = e.raises
	}
	e.run(n, calling(n.get("activated"), value.Tuple{dragRecord(n, n.pos, n.pos, e)}))
}

func (e *Engine) moveDrag(n *node, to vec) {
	if !n.own.Flag("drag_offscreen", false) {
		for axis, limit := range n.room.minus(n.outerSize()) {
			to[axis] = max(min(to[axis], limit), min(limit, 0))
		}
	}
	e.grab.pos, e.changed = vec{math.Round(to[across]), math.Round(to[down])}, true
	e.run(n, calling(n.get("dragging"), value.Tuple{dragRecord(n, e.grab.from, e.grab.pos, e)}))
}

// overlapped returns the drop target that a drag held by the pointer covers most.
func (e *Engine) overlapped(t *target) (best *node) {
	n := t.node
	box, most := rectAt(e.grab.pos, n.outerSize()), 0.0
	if n.own.Flag("mouse_drop", false) {
		box = rectAt(t.inParent(e.pointer.at), vec{1, 1})
	}
	for _, other := range n.siblings {
		if shared := box.Intersect(other.box()); shared.W*shared.H > most && e.builder.dropsOn(n, other) {
			best, most = other, shared.W*shared.H
		}
	}
	return best
}

// drop lets go of the held drag, over a target or over nil.
func (e *Engine) drop(n, on *node) {
	g := e.grab
	var target value.Value = value.None
	if on != nil {
		target = dragRecord(on, on.pos, on.pos, e)
	}
	e.run(n, n.keepPlace(g.pos), dropActions(n, on, dragRecord(n, g.from, g.pos, e), target))
	e.grab, e.changed = grab{}, true
}

// dropActions calls the drag's `dragged` and then the target's `dropped`.
func dropActions(n, on *node, drag, target value.Value) value.Value {
	var actions value.Tuple
	if f := n.get("dragged"); f != nil {
		actions = append(actions, calling(f, value.Tuple{drag}, target))
	}
	if on != nil && on.get("dropped") != nil {
		actions = append(actions, calling(on.get("dropped"), target, value.Tuple{drag}))
	}
	return actions
}

func (n *node) atRest() value.Value { return dragRecord(n, n.pos, n.pos, nil) }

// dragRecord is what a callback is given for a drag. With no engine, nothing moves.
func dragRecord(n *node, from, at vec, e *Engine) value.Value {
	m := n.memory
	snapTo := func(_ *expr.Thread, args expr.Arguments) (value.Value, error) {
		bound, err := args.Bind("snap", "x", "y", "delay?", "warper?")
		if err == nil && e != nil {
			x, _ := timeline.LengthOf(bound[0])
			y, _ := timeline.LengthOf(bound[1])
			delay, _ := value.Number(bound[2])
			m.snap = snap{from: at, to: [2]timeline.Length{x, y}, delay: seconds(delay), asked: true}
		}
		return value.None, err
	}
	top := func(*expr.Thread, expr.Arguments) (value.Value, error) {
		if e != nil {
			e.raises++
			m.raised = e.raises
		}
		return value.None, nil
	}
	assign := func(t *expr.Thread, args expr.Arguments) (value.Value, error) {
		bound, err := args.Bind("setattr", "name", "value")
		if err != nil {
			return nil, err
		}
		name := t.Heap.Str(bound[0])
		if name != "draggable" && name != "droppable" {
			return nil, expr.Errorf("AttributeError", "a drag's %s cannot be changed", name)
		}
		if e != nil {
			m.assigned = m.assigned.With(name, value.Bool(t.Heap.Truth(bound[1])))
		}
		return value.None, nil
	}
	name := n.get("drag_name")
	if name == nil {
		name = value.None
	}
	size := n.outerSize()
	return value.NewRecord("Drag",
		value.Field{Name: "drag_name", Value: name},
		value.Field{Name: "x", Value: pixels(at[across])}, value.Field{Name: "y", Value: pixels(at[down])},
		value.Field{Name: "w", Value: pixels(size[across])}, value.Field{Name: "h", Value: pixels(size[down])},
		value.Field{Name: "start_x", Value: pixels(from[across])}, value.Field{Name: "start_y", Value: pixels(from[down])},
		value.Field{Name: "snap", Value: &expr.Builtin{Name: "Drag.snap", Func: snapTo}},
		value.Field{Name: "top", Value: &expr.Builtin{Name: "Drag.top", Func: top}},
		value.Field{Name: expr.Setter, Value: &expr.Builtin{Name: "Drag.set", Func: assign}},
	)
}

// carry handles a drag that was picked up with Enter: the arrows take it from
// target to target, Enter drops it, and Escape or a click puts it back.
func (e *Engine) carry(event input.Event) bool {
	t := e.find(e.grab.identity)
	if t == nil || !e.grab.byKeys {
		return false
	}
	n := t.node
	stops := []*node{n} // The first is where it came from.
	for _, other := range n.siblings {
		if e.builder.dropsOn(n, other) {
			stops = append(stops, other)
		}
	}
	here := max(slices.IndexFunc(stops, func(stop *node) bool { return stop.id == e.grab.over }), 0)
	switch d, isArrow := arrow(event); {
	case isArrow && len(stops) == 1:
		to := e.grab.pos
		to[d.axis] += d.sign * carryStep
		e.moveDrag(n, to)
	case isArrow:
		e.carryTo(stops, here, d)
	case e.selects(event) && here > 0:
		e.drop(n, stops[here])
	case e.selects(event) && e.grab.pos != e.grab.from:
		e.drop(n, nil)
	case e.selects(event): // Put down where it was picked up: a click.
		e.grab, e.changed = grab{}, true
		e.activate(n, "action")
	case Means(event, "game_menu") || Means(event, "mouseup_1"):
		e.grab, e.changed = grab{}, true
	}
	return event.Kind == input.Move || blockable(event)
}

func (e *Engine) carryTo(stops []*node, here int, d direction) {
	n := stops[0]
	spots := make([]spot, len(stops))
	for i, stop := range stops {
		spots[i].box = stop.box()
	}
	spots[0].box = rectAt(e.grab.from, n.outerSize())
	if next := neighbour(spots, here, d); next != nowhere {
		x, y := spots[next].box.Center()
		size := n.outerSize()
		e.grab.over = stops[next].id
		e.moveDrag(n, vec{x - size[across]/2, y - size[down]/2})
	}
}

// spokenDrop says what a held drag would land on.
func (e *Engine) spokenDrop(n *node) string {
	for _, other := range n.siblings {
		if e.grab.what == aDrag && other != n && other.id == e.grab.over {
			return ", over " + markup.Spoken(other.name())
		}
	}
	return ""
}
