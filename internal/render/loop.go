package render

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

// ErrNoWindow is wrapped by the error for a window that could not be opened.
// The game has not been stepped, and can still be played some other way.
var ErrNoWindow = errors.New("cannot open a window")

// HasDisplay reports whether there seems to be somewhere to open a window. Only
// trying can tell for sure.
func HasDisplay() bool {
	switch runtime.GOOS {
	case "windows", "darwin", "js", "android", "ios":
		return true
	}
	return os.Getenv("DISPLAY") != ""
}

// scene is an ebiten.Game that is laid out in device pixels.
type scene interface {
	Update() error
	Draw(screen *ebiten.Image)
	ebiten.LayoutFer
}

// loop notes whether Ebitengine got as far as running a scene.
type loop struct {
	scene
	started bool
}

func (l *loop) Update() error {
	l.started = true
	return l.scene.Update()
}

// DrawFinalScreen copies the frame where Ebitengine would blend it.
func (l *loop) DrawFinalScreen(screen ebiten.FinalScreen, frame *ebiten.Image, place ebiten.GeoM) {
	if screen.Bounds() != frame.Bounds() {
		ebiten.DefaultDrawFinalScreen(screen, frame, place)
		return
	}
	screen.DrawImage(frame, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}

// Layout is required, but Ebitengine calls LayoutF instead.
func (l *loop) Layout(w, h int) (int, int) { return w, h }

// runLoop sets up the window and runs s in it, or in the window of a host.
func runLoop(s scene, host string, setUp func()) (err error) {
	if !HasDisplay() {
		return fmt.Errorf("%w: DISPLAY is not set", ErrNoWindow)
	}
	l := &loop{scene: s}
	defer func() {
		if l.started {
			return
		}
		if r := recover(); r != nil { // A missing system library can be a panic.
			err = fmt.Errorf("%v", r)
		}
		if err != nil {
			err = fmt.Errorf("%w: %w", ErrNoWindow, err)
		}
	}()
	setUp()
	return ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: "Novella", X11InstanceName: "novella", VMGuestEndpoint: host})
}
