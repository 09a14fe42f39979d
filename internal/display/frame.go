package display

import (
	"image"
	"time"

	"github.com/novella-vn/novella/internal/input"
)

// Game is what a window runs.
type Game interface {
	// Step hands in the time since the window opened and what the player has done
	// since the last step.
	Step(now time.Duration, events []input.Event) Frame
}

// Frame is what a window should show and do after a step.
type Frame struct {
	// Root is drawn only when it is not the Root of the frame before, when the
	// window has changed size, or when a picture in it has finished decoding.
	Root       Node
	Stage      Size // A reload can change it. If empty, it is as before.
	Fullscreen bool
	Pointing   bool  // The pointer is over something that can be clicked.
	Typing     *Rect // Where text is being typed, for an input method; nil otherwise.
	Captures   []Capture
	Quit       bool
	// Busy means that the step goes on elsewhere. Root is as before, and shares fonts
	// with the game, so it must not be read.
	Busy bool
	// Rest is how long the game can do without another step if the player does
	// nothing. The window then steps it less often, but four times a second at least.
	Rest time.Duration
}

// Capture asks for a picture of a display list. Done is called before the next
// step, and should leave slow work to another goroutine.
type Capture struct {
	Root          Node
	Width, Height int
	Done          func(*image.RGBA)
}
