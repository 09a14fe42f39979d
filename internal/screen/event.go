package screen

import (
	"slices"

	"github.com/novella-vn/novella/internal/input"
)

// Handle gives an event to the screens of the last layout.
func (e *Engine) Handle(event input.Event) Outcome {
	e.changed = false
	consumed := e.carry(event) || e.point(event) || e.typeText(event) || e.useFocused(event) ||
		e.useKeys(event) || e.useDefault(event) || e.scrollByWheel(event) || e.scrollByPage(event) || e.useArrows(event)
	blocked := !consumed && e.frame.Modal && blockable(event)
	outcome := Outcome{Triggers: e.pending, Consumed: consumed || blocked, Blocked: blocked, Changed: e.changed}
	e.pending = nil
	return outcome
}

// blockable lets through a modal screen what ends something, such as letting go of Ctrl.
func blockable(event input.Event) bool {
	return event.Kind != input.Close && event.Kind != input.Move && (event.Kind != input.Release || isMouse(event.Key))
}

func isMouse(key input.Key) bool {
	return key == input.MouseLeft || key == input.MouseMiddle || key == input.MouseRight
}

// selects reports whether a key presses the focused element. Space, which
// readers tap to go on, does not press what the pointer merely rests on.
func (e *Engine) selects(event input.Event) bool {
	return !isMouse(event.Key) && Means(event, "button_select") || e.focus.byKeys && Means(event, "K_SPACE")
}

// useFocused gives a key to the element that has the focus.
func (e *Engine) useFocused(event input.Event) bool {
	t := e.focused()
	if t == nil {
		return false
	}
	n := t.node
	if Means(event, "button_alternate") && n.get("alternate") != nil {
		e.activate(n, "alternate")
		return true
	}
	if !t.byKeys || n.kind == textKind && !e.focus.byKeys {
		return false
	}
	if d, ok := arrow(event); ok && n.kind == barKind {
		if axis, _ := n.barAxis(); axis == d.axis {
			e.nudge(n, d.sign)
			return true
		}
	}
	switch {
	case !e.selects(event):
		return false
	case n.kind == textKind:
		e.followLink(t)
	case n.draggable():
		e.pickUp(t, true)
	case n.kind == buttonKind || n.kind == dragKind:
		e.activate(n, "action")
	default:
		return false
	}
	return true
}

// useDefault lets Enter press a built-in screen's default button after a nudge of the
// mouse has left nothing focused. Over a game's own screen, Enter is the story's.
func (e *Engine) useDefault(event input.Event) bool {
	if e.focused() != nil || !e.selects(event) {
		return false
	}
	for _, v := range slices.Backward(e.stacked) {
		if t := e.defaultTarget(v); t != nil && v.live && t.node.style.IsOwn() {
			e.focusByKeys(t)
			return e.useFocused(event)
		}
	}
	return false
}

func (e *Engine) activate(n *node, property string) {
	e.play(n, n.look.ActivateSound)
	e.run(n, n.get(property))
}

// useKeys gives an event to the `key` statements and the buttons' keysyms, from the top.
func (e *Engine) useKeys(event input.Event) bool {
	means := func(name string) bool {
		return Means(event, name) || slices.ContainsFunc(padKeys[event.Key], func(key input.Key) bool {
			return isKeysym(input.Event{Kind: event.Kind, Key: key, Repeat: event.Repeat}, name)
		})
	}
	for _, v := range slices.Backward(e.stacked) {
		for _, n := range slices.Backward(v.controls) {
			if v.live && n.kind == keyKind && n.sensitive() && e.hears(n) && anyName(n.argument, means) {
				if e.activate(n, "action"); n.own.Flag("capture", true) {
					return true
				}
			}
		}
	}
	for _, t := range slices.Backward(e.targets) {
		for _, p := range [...]struct{ keysym, action string }{{"keysym", "action"}, {"alternate_keysym", "alternate"}} {
			if anyName(t.node.get(p.keysym), means) {
				e.activate(t.node, p.action)
				return true
			}
		}
	}
	return false
}

// hears reports whether a key is listening. One inside a button listens while that has the focus.
func (e *Engine) hears(key *node) bool {
	return key.button == nil || e.focus.holds(key.view(), key.button.id) || key.button.own.Flag("key_events", false)
}

func (e *Engine) useArrows(event input.Event) bool {
	d, ok := arrow(event)
	return ok && e.navigate(d)
}
