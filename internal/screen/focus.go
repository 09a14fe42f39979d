package screen

import (
	"cmp"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// focus is the element that Enter would press. It keeps enough about that
// element to find its like when the element goes.
type focus struct {
	identity
	byKeys bool // The arrows moved it last, not the pointer.

	template  *template
	name      string
	box       display.Rect
	tooltip   value.Value
	unhovered Trigger
}

func (f *focus) holds(v *view, id uint64) bool { return f.identity == identity{v, id} }

func (e *Engine) focused() *target { return e.find(e.focus.identity) }

// moveFocus gives the focus to a target, or to nothing.
func (e *Engine) moveFocus(t *target) {
	f := &e.focus
	if t == nil && f.view == nil || t != nil && t.identity == f.identity {
		return
	}
	e.report(f.unhovered)
	*f = focus{byKeys: f.byKeys}
	e.changed = true
	if t == nil {
		return
	}
	e.noteFocus(t)
	n := t.node
	e.play(n, n.look.HoverSound)
	e.run(n, n.get("hovered"))
	if n.kind == inputKind && f.byKeys {
		e.typed = t.identity
	}
}

func (e *Engine) noteFocus(t *target) {
	f, n := &e.focus, t.node
	f.identity, f.template, f.name, f.box = t.identity, n.template, n.name(), t.box
	f.unhovered = n.trigger(n.get("unhovered"))
	f.tooltip = n.get("tooltip")
}

// focusByKeys is moveFocus for the keyboard and the pad.
func (e *Engine) focusByKeys(t *target) {
	e.changed = e.changed || !e.focus.byKeys
	e.focus.byKeys = true
	if e.moveFocus(t); t != nil {
		e.bringIntoView(t)
	}
}

// settleFocus puts the focus right after a pass, and reports whether that changes
// how the screens look.
func (e *Engine) settleFocus() bool {
	if e.grab.what != nothing {
		if e.find(e.grab.identity) != nil {
			return false
		}
		e.grab, e.changed = grab{}, true
	}
	current := e.focused()
	if current == nil && e.focus.byKeys && e.focus.view != nil && !e.focus.view.live {
		e.focus.view.covered = new(e.focus)
	}
	switch wanted := e.claimant(); {
	case wanted != nil:
		e.focusByKeys(wanted)
	case !e.focus.byKeys:
		e.hover()
	case current == nil:
		e.focusByKeys(e.successor())
	}
	if t := e.focused(); t != nil {
		e.noteFocus(t)
	}
	return e.changed
}

// claimant returns the target that takes the focus because its screen has just
// begun to take input: the one that had it before, or else its default_focus.
func (e *Engine) claimant() (claimant *target) {
	for _, v := range e.stacked {
		if v.live && !v.wasLive {
			if v.covered != nil && e.focus.byKeys {
				claimant = cmp.Or(e.find(v.covered.identity), e.nearestTo(v.covered))
			} else if t := e.defaultTarget(v); t != nil {
				claimant = t
			}
			v.covered = nil
		}
	}
	for _, v := range e.views {
		v.wasLive = v.live
	}
	return claimant
}

func (e *Engine) defaultTarget(v *view) (best *target) {
	priority := 0.0
	for i := range e.targets {
		if t := &e.targets[i]; t.view == v {
			if p := t.node.own.Number("default_focus", 0); p > priority {
				best, priority = t, p
			}
		}
	}
	return best
}

// successor returns what takes over from a focused element that has gone: the
// nearest in its screen, or the same button in the screen that replaced it.
func (e *Engine) successor() *target {
	f := &e.focus
	if f.view == nil {
		return nil
	}
	if !slices.Contains(e.views, f.view) {
		return e.first(func(t *target) bool {
			return t.byKeys && t.view.replaces(f.view) && t.view.Name != f.view.Name &&
				t.node.template == f.template && t.name() == f.name
		})
	}
	return e.nearestTo(f)
}

func (e *Engine) nearestTo(f *focus) (best *target) {
	x, y := f.box.Center()
	nearest := math.Inf(1)
	for i := range e.targets {
		if t := &e.targets[i]; t.byKeys && t.view == f.view {
			tx, ty := t.box.Center()
			if distance := math.Hypot(tx-x, ty-y); distance < nearest {
				best, nearest = t, distance
			}
		}
	}
	return best
}

// hover gives the focus to what is under the pointer.
func (e *Engine) hover() {
	e.changed = e.changed || e.focus.byKeys && e.focus.view != nil
	e.focus.byKeys = false
	if e.pointer.known {
		e.moveFocus(e.targetAt(e.pointer.at))
	} else {
		e.moveFocus(nil)
	}
}

// watchAreas reports the mouseareas that the pointer has entered or left.
func (e *Engine) watchAreas() {
	for i := range e.areas {
		t := &e.areas[i]
		inside := t.view.live && e.pointer.known && t.covers(e.pointer.at)
		if m := t.node.memory; inside != m.inside {
			if m.inside = inside; inside {
				e.run(t.node, t.node.get("hovered"))
			} else {
				e.run(t.node, t.node.get("unhovered"))
			}
		}
	}
}
