package windowtest_test

import (
	"errors"
	"image"
	"runtime"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/render/windowtest"
)

func TestNoWindow(t *testing.T) {
	for name, variable := range map[string]string{"unset": "", "malformed": "nowhere"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("DISPLAY", variable) // The inner process runs this line too.
			windowtest.Run(t, windowtest.X11, func(*windowtest.Window) {
				runtime.LockOSThread()
				game := &recorder{}
				err := render.Start(func() (display.Game, render.Options, error) { return game, render.Options{Size: stage}, nil })
				if t.Log(err); !errors.Is(err, render.ErrNoWindow) || game.now != 0 {
					t.Errorf("got %v after the game had run for %v", err, game.now)
				}
			})
		})
	}
}

func TestAGameThatFailsToLoadIsNotTakenForALackOfWindow(t *testing.T) {
	t.Parallel()
	windowtest.Run(t, windowtest.X11, func(*windowtest.Window) {
		runtime.LockOSThread()
		fault := errors.New("no such label")
		err := render.Start(func() (display.Game, render.Options, error) { return nil, render.Options{}, fault })
		if !errors.Is(err, fault) || errors.Is(err, render.ErrNoWindow) {
			t.Errorf("got %v", err)
		}
	})
}

func TestFirstFrameEndsTheRun(t *testing.T) {
	t.Parallel()
	windowtest.Run(t, windowtest.X11, func(w *windowtest.Window) {
		w.Open(&recorder{frame: display.Frame{Root: &display.Fill{Rect: stage.Rect(), Color: red}}}, render.Options{Size: stage, FirstFrame: true})
		w.Wait()
	})
}

func TestFullscreen(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		for _, c := range []struct {
			fullscreen bool
			area       image.Rectangle
		}{{true, image.Rect(0, 60, 1920, 1140)}, {false, image.Rect(0, 0, 320, 180)}} {
			r.Do(func() { r.frame.Fullscreen = c.fullscreen })
			r.Press("f")
			if got := colored(r.Screenshot(), red); got != c.area {
				t.Errorf("with fullscreen %v the stage is at %v, want %v", c.fullscreen, got, c.area)
			}
		}
	})
}

func TestAStillWindowDozesAndWakes(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		doze := func() {
			r.Do(func() { r.frame.Rest = display.Never })
			r.pass(700 * time.Millisecond)
		}
		doze()
		r.Do(func() { r.steps = 0 })
		r.pass(500 * time.Millisecond)
		r.Do(func() {
			if r.steps > 6 { // A busy machine only makes it fewer.
				t.Errorf("a resting game was stepped %d times in half a second", r.steps)
			}
		})
		r.Click(30, 40)
		r.expect("@30,40 +mouse_left -mouse_left")
		doze()
		r.Hold(input.Down)
		r.untilRepeats(input.Down)
		r.Release(input.Down)
		doze()
		r.Do(func() { r.frame.Root = &display.Fill{Rect: stage.Rect(), Color: blue} })
		if got := colored(r.Screenshot(), blue); got != image.Rect(0, 0, 320, 180) {
			t.Errorf("a change while dozing is drawn at %v", got)
		}
	})
}
