// Package input describes what a player does, whatever the device.
package input

// Kind is a kind of event.
type Kind uint8

// The kinds of event. A touch is the left mouse button: it moves, presses and
// releases, with Touch set.
const (
	Press     Kind = iota // Of Key.
	Release               // Of Key.
	Move                  // The pointer is at X, Y.
	Wheel                 // By Scroll notches; up is positive.
	Type                  // Text was typed or committed by an input method.
	Composing             // An input method holds Text that is not yet committed.
	Close                 // The player asked to close the window.
)

// Event is one thing that a player did.
type Event struct {
	Kind             Kind
	Key              Key
	Repeat           bool // The press comes from a key being held.
	Shift, Ctrl, Alt bool
	Touch            bool
	X, Y             float64 // The pointer, in the game's pixels; set on every event.
	Scroll           float64
	Text             string
}

// Key is a key, a mouse button or a pad button. Letters and digits are
// themselves, in lower case; function keys are "f1" to "f12".
type Key string

// The keys with names.
const (
	Enter     Key = "enter"
	Space     Key = "space"
	Escape    Key = "escape"
	Tab       Key = "tab"
	Backspace Key = "backspace"
	Delete    Key = "delete"
	Control   Key = "control"
	Up        Key = "up"
	Down      Key = "down"
	Left      Key = "left"
	Right     Key = "right"
	Home      Key = "home"
	End       Key = "end"
	PageUp    Key = "pageup"
	PageDown  Key = "pagedown"

	MouseLeft   Key = "mouse_left"
	MouseMiddle Key = "mouse_middle"
	MouseRight  Key = "mouse_right"

	// The D-pad and the left stick give Up, Down, Left and Right.
	PadA           Key = "pad_a"
	PadB           Key = "pad_b"
	PadX           Key = "pad_x"
	PadY           Key = "pad_y"
	PadStart       Key = "pad_start"
	PadBack        Key = "pad_back"
	PadLeftBumper  Key = "pad_left_bumper"
	PadRightBumper Key = "pad_right_bumper"
)
