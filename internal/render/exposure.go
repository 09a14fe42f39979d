package render

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// focusInterval spaces out questions about the focus, each of which goes to the X server.
const focusInterval = 200 * time.Millisecond

// exposure guesses when another window may have stood over this one. X11 with no
// compositor keeps nothing of what is covered, and Ebitengine neither reports that nor
// shows a frame that has not changed.
type exposure struct {
	focused        bool
	asked, touched time.Duration // When the focus was last read, and input last came.
}

// likely is true when the focus has come or gone, and of the first input after a lull.
func (x *exposure) likely(now time.Duration, input bool) (likely bool) {
	if input {
		likely, x.touched = now-x.touched > drowsiness, now
	}
	if now-x.asked > focusInterval {
		was := x.focused
		x.focused, x.asked = ebiten.IsFocused(), now
		likely = likely || x.focused != was
	}
	return likely
}
