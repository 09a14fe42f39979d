package screen

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/value"
)

const (
	maxSeconds = 1e9
	minRepeat  = 10 * time.Millisecond // So that a repeating timer cannot keep a player laying out.
)

func seconds(s float64) time.Duration {
	if !(s > 0) {
		return 0
	}
	return time.Duration(min(s, maxSeconds) * float64(time.Second))
}

// timer counts the time for which its screen has been taking part.
type timer struct {
	elapsed, last time.Duration
	begun, done   bool
}

// runTimers reports each timer that is due, once however late the layout is.
func (e *Engine) runTimers(v *view) {
	for _, n := range v.controls {
		if n.kind == timerKind && !n.memory.timer.done {
			e.runTimer(n)
		}
	}
}

func (e *Engine) runTimer(n *node) {
	t := &n.memory.timer
	if !t.begun {
		t.last = n.memory.since
	}
	t.elapsed += max(e.now-t.last, 0)
	t.begun, t.last = true, e.now
	if n.view().Inert {
		return
	}

	length, _ := value.Number(n.argument)
	delay, repeats := seconds(length), n.own.Flag("repeat", false)
	if repeats {
		delay = max(delay, minRepeat)
	}
	if t.elapsed >= delay {
		if n.sensitive() {
			e.run(n, n.get("action"))
		}
		if t.done = !repeats; t.done {
			return
		}
		t.elapsed %= delay
	}
	e.due(e.now + delay - t.elapsed)
}

// handlers returns the triggers of a view's `on` statements for an event.
func (v *view) handlers(event string) []Trigger {
	var triggers []Trigger
	for _, n := range v.controls {
		if n.kind == onKind && anyName(n.argument, func(name string) bool { return name == event }) {
			if t := n.trigger(n.get("action")); len(t.Actions) > 0 {
				triggers = append(triggers, t)
			}
		}
	}
	return triggers
}

// greetedVariable is the screen variable that says `on "show"` has run. Being in
// the story's state, it keeps a load or a rollback from running that again.
const greetedVariable = "on show"

// greeting returns the triggers of a view that has just come up.
func (v *view) greeting() []Trigger {
	if v.Variables[greetedVariable] != nil {
		return nil
	}
	triggers := v.handlers("show")
	if len(triggers) == 0 && v.isHeir {
		triggers = v.handlers("replace")
	}
	if len(triggers) > 0 {
		triggers[0].Actions = slices.Insert(triggers[0].Actions, 0, setScreenVariable(greetedVariable, value.Bool(true)))
	}
	return triggers
}

// greet reports `on "show"` for a view that is new, and keeps `on "hide"` for when it goes.
func (e *Engine) greet(v *view) {
	if v.root == nil {
		return
	}
	if !v.greeted {
		v.greeted = true
		e.pending = append(e.pending, v.greeting()...)
	}
	v.onHide, v.onReplaced = v.handlers("hide"), v.handlers("replaced")
}
