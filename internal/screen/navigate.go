package screen

import (
	"slices"

	"github.com/novella-vn/novella/internal/input"
)

// arrow returns the direction of an arrow key.
func arrow(event input.Event) (direction, bool) {
	for i, name := range [...]string{"focus_left", "focus_right", "focus_up", "focus_down"} {
		if Means(event, name) {
			return directions()[i], true
		}
	}
	return direction{}, false
}

// navigate moves the focus, or scrolls where that shows more of the way. It
// reports whether the screens have any use for the arrows.
func (e *Engine) navigate(d direction) bool {
	from := e.focused()
	if from == nil || !from.byKeys && !from.isViewport() {
		start := e.start(d)
		if start == nil {
			return false
		}
		e.focusByKeys(start)
		if start.isViewport() {
			e.scrollToward(start, d)
		}
		return true
	}
	if from.isViewport() && e.enterViewport(from, d) {
		return true
	}
	reachable := e.reachable(from)
	spots := make([]spot, len(reachable))
	for i, t := range reachable {
		spots[i] = e.spotOf(t)
	}
	here := slices.Index(reachable, from)
	var to *target
	if i := neighbour(spots, here, d); i != nowhere {
		to = reachable[i]
	}
	switch {
	case e.scrollInstead(from, to, d):
	case to != nil:
		e.focusByKeys(to)
	case d.axis == across:
		e.focusByKeys(from)
	case e.frame.Line != nil && !e.frame.Modal:
		e.focusByKeys(nil) // So that Enter goes back to the dialogue.
	default:
		e.focusByKeys(reachable[farEnd(spots, here, direction{d.axis, -d.sign})])
	}
	return true
}

// start returns where the first arrow puts the focus, on the topmost screen that
// has anywhere for it.
func (e *Engine) start(d direction) *target {
	for _, v := range slices.Backward(e.stacked) {
		if t := e.defaultTarget(v); t != nil {
			return t
		}
		if t := e.end(d, func(t *target) bool { return t.view == v && t.node != e.typing }); t != nil {
			return t
		}
	}
	return nil
}

// end returns the first target in view that passes the test, or the last for Up.
func (e *Engine) end(d direction, test func(*target) bool) (found *target) {
	for i := range e.targets {
		t := &e.targets[i]
		if t.byKeys && (t.inView() || t.viewport == outside) && test(t) && (found == nil || d == direction{down, -1}) {
			found = t
		}
	}
	return found
}

// reachable returns the targets that one arrow could lead to. What a viewport has
// scrolled away counts only from inside that viewport.
func (e *Engine) reachable(from *target) []*target {
	var targets []*target
	for i := range e.targets {
		t := &e.targets[i]
		if t == from || t.byKeys && (t.inView() || t.viewport == from.viewport) {
			targets = append(targets, t)
		}
	}
	return targets
}

func (e *Engine) spotOf(t *target) spot {
	s := spot{box: t.box, viewport: t.viewport}
	if t.node.kind == barKind {
		axis, _ := t.node.barAxis()
		s.keeps[axis] = true
	}
	s.keeps[across] = s.keeps[across] || t.node.kind == inputKind
	if v := e.viewportOf(t); v != nil {
		span := v.node.memory.scroll.span
		s.scrolls = [2]bool{span[across] > 0, span[down] > 0}
	}
	return s
}

// farEnd follows a direction for as long as it leads anywhere.
func farEnd(spots []spot, from int, d direction) int {
	for range spots {
		next := nearest(spots, from, d)
		if next == nowhere {
			break
		}
		from = next
	}
	return from
}

func (e *Engine) scrollToward(viewport *target, d direction) bool {
	moved := viewport.node.memory.scroll.moveBy(d.axis, d.sign*scrollStep)
	e.changed = e.changed || moved
	return moved
}

// enterViewport passes the focus from a viewport to what has come into its view,
// or else scrolls it.
func (e *Engine) enterViewport(viewport *target, d direction) bool {
	ahead := func(t *target) bool {
		// What lies wholly in the half that is being left was passed already.
		start := cornerOf(t.box)[d.axis] + sizeOf(t.box)[d.axis]/2
		centre := cornerOf(viewport.box)[d.axis] + sizeOf(viewport.box)[d.axis]/2
		return e.viewportOf(t) == viewport && (start-centre)*d.sign >= 0
	}
	if t := e.end(d, ahead); t != nil {
		e.focusByKeys(t)
		return true
	}
	return e.scrollToward(viewport, d)
}

// scrollInstead scrolls the viewport round the focus when a move to the target
// would pass over something that has not been in view.
func (e *Engine) scrollInstead(from, to *target, d direction) bool {
	viewport := e.viewportOf(from)
	if viewport == nil {
		return false
	}
	page := sizeOf(viewport.box)[d.axis]
	beyond := func(t *target) float64 { // How far past the view's leading edge the target begins.
		start := cornerOf(t.box)[d.axis] - cornerOf(viewport.box)[d.axis]
		if d.sign > 0 {
			return start - page
		}
		return -start - sizeOf(t.box)[d.axis]
	}
	if to != nil && to.viewport == from.viewport && beyond(to) < page/2 || !e.scrollToward(viewport, d) {
		return false
	}
	if beyond(from)+sizeOf(from.box)[d.axis]-scrollStep <= -page {
		e.focus.byKeys = true
		e.moveFocus(viewport) // The element has scrolled out of view.
	}
	return true
}
