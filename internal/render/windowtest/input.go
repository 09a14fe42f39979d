package windowtest

import (
	"math"
	"time"

	"github.com/novella-vn/novella/internal/input"
)

// Keys that a game sees only as modifiers.
const (
	Shift input.Key = "shift"
	Alt   input.Key = "alt"
)

// The D-pad, which a game sees as the arrow keys.
const (
	PadUp    input.Key = "pad_up"
	PadDown  input.Key = "pad_down"
	PadLeft  input.Key = "pad_left"
	PadRight input.Key = "pad_right"
)

// Press presses and releases keys, mouse buttons or pad buttons, one after another.
func (w *Window) Press(keys ...input.Key) {
	w.t.Helper()
	for _, key := range keys {
		// Both halves go at once, or a slow frame would make the key repeat.
		w.set(key, true, false)
	}
}

// Hold presses a key and leaves it down.
func (w *Window) Hold(key input.Key) { w.t.Helper(); w.set(key, true) }

// Release lets go of a key.
func (w *Window) Release(key input.Key) { w.t.Helper(); w.set(key, false) }

// Chord presses a key while a modifier is held.
func (w *Window) Chord(modifier, key input.Key) {
	w.t.Helper()
	w.Hold(modifier)
	w.Press(key)
	w.Release(modifier)
}

func (w *Window) set(key input.Key, downs ...bool) {
	w.t.Helper()
	if button, ok := padButtons()[key]; ok {
		var changes []change
		for _, down := range downs {
			changes = append(changes, change{Kind: changeButton, Button: button, Down: down})
		}
		w.virtual(changes...)
		return
	}
	for _, down := range downs {
		w.x.set(key, down)
	}
	w.settle()
}

// Type types text on the keyboard.
func (w *Window) Type(text string) {
	w.t.Helper()
	for _, r := range text {
		w.x.strike(r)
		w.settle()
	}
}

// Move moves the mouse. It stays over the window, which would not get its clicks otherwise.
func (w *Window) Move(x, y float64) {
	w.t.Helper()
	size := w.x.size()
	within := func(v float64, side int) int { return max(0, min(int(math.Round(v)), side-1)) }
	x, y = w.inWindow(x, y)
	w.x.move(within(x, size.X), within(y, size.Y))
	w.settle()
}

// Click moves the mouse and presses its left button.
func (w *Window) Click(x, y float64) {
	w.t.Helper()
	w.Move(x, y)
	w.Press(input.MouseLeft)
}

// Scroll turns the wheel a notch at a time; up is positive.
func (w *Window) Scroll(notches int) {
	w.t.Helper()
	key := wheelUp
	if notches < 0 {
		key, notches = wheelDown, -notches
	}
	// Ebitengine takes a quick change of direction for a faulty wheel, and drops it.
	const reversal = 100 * time.Millisecond
	w.Until("the wheel is at rest", func() bool { return time.Since(w.scrolled) > reversal })
	for range notches {
		w.Press(key)
	}
	w.scrolled = time.Now()
}

// Stick leaves the left stick tilted, from -1 to 1 each way; down is positive.
func (w *Window) Stick(x, y float64) {
	w.t.Helper()
	w.virtual(change{Kind: changeStick, X: x, Y: y})
}

// Touch puts a finger on the screen, or moves the one that is there.
func (w *Window) Touch(x, y float64) { w.t.Helper(); w.virtual(w.finger(x, y)) }

// Lift takes the finger off the screen.
func (w *Window) Lift() { w.t.Helper(); w.virtual(change{Kind: changeFinger}) }

// Tap touches the screen briefly.
func (w *Window) Tap(x, y float64) {
	w.t.Helper()
	w.virtual(w.finger(x, y), change{Kind: changeFinger})
}

func (w *Window) finger(x, y float64) change {
	x, y = w.inWindow(x, y)
	return change{Kind: changeFinger, Down: true, X: x, Y: y}
}

// Compose has the input method hold text that is not yet committed.
func (w *Window) Compose(text string) {
	w.t.Helper()
	w.virtual(change{Kind: changeComposition, Text: text})
}

// Commit has the input method commit text.
func (w *Window) Commit(text string) {
	w.t.Helper()
	w.virtual(change{Kind: changeCommit, Text: text})
}

func (w *Window) virtual(changes ...change) {
	w.t.Helper()
	if w.host == nil {
		w.t.Fatal("a pad, touch and an input method need mode Virtual")
	}
	w.host.send(changes...)
	w.settle()
}
