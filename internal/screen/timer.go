package screen

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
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
			e.due(e.runTimer(n, e.now))
		}
	}
}

// Expired reports the timers that have run out since the last layout. If only time has
// passed since then, carrying these out first spares the layout that would find them.
func (e *Engine) Expired(now time.Duration) (triggers []Trigger) {
	for _, v := range e.views {
		for _, n := range v.controls {
			if n.kind == timerKind && !n.memory.timer.done && !v.Inert && now > e.now {
				e.runTimer(n, now)
			}
		}
	}
	triggers, e.pending = e.pending, nil
	return triggers
}

// runTimer returns when the timer is next due.
func (e *Engine) runTimer(n *node, now time.Duration) time.Duration {
	t := &n.memory.timer
	if !t.begun {
		t.last = n.memory.since
	}
	t.elapsed += max(now-t.last, 0)
	t.begun, t.last = true, now
	if n.view().Inert {
		return display.Never
	}

	length, _ := value.Number(n.argument)
	delay, repeats := seconds(length), n.own.Flag("repeat", false)
	if repeats {
		delay = max(delay, minRepeat)
	}
	if t.elapsed >= delay {
		if n.sensitive() {
			trigger := n.trigger(n.get("action"))
			trigger.Text = e.soleLabel(n, trigger)
			e.report(trigger)
		}
		if t.done = !repeats; t.done {
			return display.Never
		}
		t.elapsed %= delay
	}
	return now + delay - t.elapsed
}

// soleLabel returns the label that a [Summary] offers a timer under, if it is plain
// that it does and that no other timer has the same.
func (e *Engine) soleLabel(n *node, trigger Trigger) string {
	if !n.view().exposed || n.label() != "" || !slices.ContainsFunc(trigger.Actions, doesSomething) {
		return ""
	}
	for _, v := range e.views {
		if slices.ContainsFunc(v.controls, func(m *node) bool { return m != n && m.kind == timerKind && m.argument == n.argument }) {
			return ""
		}
	}
	return controlLabel(n, e.builder.thread.Heap)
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
