package screen

import (
	"math"

	"github.com/novella-vn/novella/internal/input"
)

// dragThreshold is how far a held pointer moves before it drags and no longer clicks.
const dragThreshold = 8

// pointer is the mouse or the finger.
type pointer struct {
	at    vec
	known bool // False before it first moves, and once a finger lifts.

	held      bool
	touch     bool
	pressedAt vec
	pressed   identity // What it went down on.
}

// holding is what a grab has hold of.
type holding uint8

const (
	nothing holding = iota
	aBar
	aViewport
	aDrag
)

// grab is an element that follows the pointer, or a drag that follows the arrows.
type grab struct {
	identity
	what   holding
	anchor vec // Where it was taken hold of, as each kind measures that.

	// Of a drag.
	byKeys    bool
	from, pos vec
	over      uint64 // The drop target that it would land on.
}

// point handles the pointer's moves and its left button.
func (e *Engine) point(event input.Event) bool {
	if event.Kind != input.Move && event.Kind != input.Wheel && !isMouse(event.Key) {
		return false
	}
	p, at := &e.pointer, vec{event.X, event.Y}
	if event.Kind == input.Move && p.known && p.at == at {
		return false
	}
	p.at, p.known = at, true
	if p.held && e.grab.what == nothing {
		e.beginDragging()
	}
	if e.grab.what == nothing {
		e.hover()
	} else {
		e.follow()
	}
	if event.Kind == input.Move {
		e.reportMove()
	}
	defer e.watchAreas()
	switch {
	case event.Key != input.MouseLeft:
		return false
	case event.Kind == input.Press:
		return e.press(event.Touch)
	}
	consumed := e.release()
	if p.known = !event.Touch; e.grab.what == nothing {
		e.hover()
	}
	return consumed
}

func (e *Engine) press(touch bool) bool {
	p, t := &e.pointer, e.targetAt(e.pointer.at)
	p.held, p.touch, p.pressedAt, p.pressed = true, touch, p.at, identity{}
	if t == nil {
		return false
	}
	p.pressed, e.changed = t.identity, e.changed || t.node.kind == buttonKind // An object has a look for that.
	n := t.node
	local, _ := t.local(p.at)
	switch n.kind {
	case barKind:
		// A press on the thumb holds it where it is; one elsewhere brings its middle there.
		axis, _ := n.barAxis()
		e.grab = grab{identity: t.identity, what: aBar}
		within := local[axis] - n.bar.start - n.bar.travel*n.share()
		if within < 0 || within > n.bar.thumb {
			within = n.bar.thumb / 2
		}
		e.grab.anchor[axis] = within
		e.follow()
	case inputKind:
		ed := &n.memory.editor
		ed.caret = min(max(n.layout.IndexAt(local[across], local[down])-n.prefixLength(), 0), len(ed.runes))
		e.typed, e.changed = t.identity, true
	}
	return true
}

// beginDragging takes hold of a drag or a viewport once the pointer has moved far enough.
func (e *Engine) beginDragging() {
	p := &e.pointer
	if moved := p.at.minus(p.pressedAt); math.Hypot(moved[across], moved[down]) < dragThreshold {
		return
	}
	if t := e.find(p.pressed); t != nil && t.node.draggable() {
		e.pickUp(t, false)
		return
	}
	if t := e.viewportAt(p.pressedAt, func(n *node) bool { return p.touch || n.own.Flag("draggable", false) }); t != nil {
		local, _ := t.local(p.pressedAt)
		e.grab = grab{identity: t.identity, what: aViewport, anchor: local.plus(t.node.memory.scroll.offset)}
		e.moveFocus(nil)
	}
}

// follow moves what is held to the pointer.
func (e *Engine) follow() {
	g, t := &e.grab, e.find(e.grab.identity)
	if t == nil {
		return
	}
	n := t.node
	local, ok := t.local(e.pointer.at)
	switch {
	case !ok:
	case g.what == aBar:
		axis, _ := n.barAxis()
		e.slideTo(n, local[axis]-g.anchor[axis])
	case g.what == aViewport:
		for axis, offset := range g.anchor.minus(local) {
			e.changed = n.memory.scroll.moveTo(axis, offset) || e.changed
		}
	default:
		e.moveDrag(n, t.inParent(e.pointer.at).minus(g.anchor))
		g.over = 0
		if under := e.overlapped(t); under != nil {
			g.over = under.id
		}
	}
}

// release ends a grab, or clicks what the pointer went down on if it is still there.
func (e *Engine) release() bool {
	p, g := &e.pointer, e.grab
	pressed := p.pressed
	p.held, p.pressed, e.changed = false, identity{}, e.changed || pressed.view != nil
	held, under := e.find(g.identity), e.targetAt(p.at)
	switch {
	case held != nil && g.what == aBar:
		e.run(held.node, held.node.get("released"))
	case held != nil && g.what == aDrag:
		e.drop(held.node, e.overlapped(held))
	case g.what != nothing || under == nil || under.identity != pressed:
	case under.node.kind == textKind:
		e.followLink(under)
	case under.node.kind == buttonKind || under.node.kind == dragKind:
		e.activate(under.node, "action")
	}
	e.grab = grab{}
	return g.what != nothing || pressed.view != nil || under != nil
}
