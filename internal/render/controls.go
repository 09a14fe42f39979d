package render

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 60 * time.Millisecond
)

// controls turns the state of the player's devices, tick by tick, into events.
// Ebitengine tells what was pressed and released within a tick but not in which
// order, so such events are put in the order that a person would have meant.
type controls struct {
	keyboard keyboard
	typist   typist
	pointer  pointer
	pads     pads
	// staleAlt is set by Alt+F4, after which a window manager may keep Alt's release to
	// itself. The Enter that answers "Quit?" would then be taken for Alt+Enter.
	staleAlt bool
}

// tick gathers the events of one tick.
type tick struct {
	events []input.Event
	common input.Event // The pointer and the modifiers.
	now    time.Duration
}

func (t *tick) add(e input.Event) {
	e.X, e.Y = t.common.X, t.common.Y
	e.Shift, e.Ctrl, e.Alt = t.common.Shift, t.common.Ctrl, t.common.Alt
	t.events = append(t.events, e)
}

func (t *tick) press(key input.Key)   { t.add(input.Event{Kind: input.Press, Key: key}) }
func (t *tick) release(key input.Key) { t.add(input.Event{Kind: input.Release, Key: key}) }

// poll appends what has happened since the last tick.
func (c *controls) poll(events []input.Event, now time.Duration, v view, typing *display.Rect) []input.Event {
	alt, closing := ebiten.IsKeyPressed(ebiten.KeyAlt), ebiten.IsWindowBeingClosed()
	c.staleAlt = alt && (c.staleAlt || closing)
	t := tick{events: events, now: now, common: input.Event{
		Shift: ebiten.IsKeyPressed(ebiten.KeyShift),
		Ctrl:  ebiten.IsKeyPressed(ebiten.KeyControl),
		Alt:   alt && !c.staleAlt,
	}}
	c.pointer.poll(&t, v)
	c.typist.update(typing, v)
	c.keyboard.poll(&t, &c.typist)
	c.pads.poll(&t)
	if closing {
		t.add(input.Event{Kind: input.Close})
	}
	return t.events
}

// needPolling reports whether an event may come that would not wake a dozing window.
func (c *controls) needPolling() bool {
	return len(c.pads.ids) > 0 || c.keyboard.repeater.key != "" || c.typist.composer != nil
}

// repeater presses the latest key again and again while it is held.
type repeater struct {
	key input.Key
	due time.Duration
}

func (r *repeater) start(t *tick, key input.Key) { r.key, r.due = key, t.now+repeatDelay }

func (r *repeater) stop(key input.Key) {
	if r.key == key {
		r.key = ""
	}
}

func (r *repeater) poll(t *tick) {
	if r.key != "" && t.now >= r.due {
		t.add(input.Event{Kind: input.Press, Key: r.key, Repeat: true})
		r.due = t.now + repeatInterval
	}
}
