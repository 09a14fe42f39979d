package windowtest_test

import (
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/novella-vn/novella/internal/display"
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
				err := render.Run(game, render.Options{Size: stage})
				if t.Log(err); !errors.Is(err, render.ErrNoWindow) || game.now != 0 {
					t.Errorf("got %v after the game had run for %v", err, game.now)
				}
			})
		})
	}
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
