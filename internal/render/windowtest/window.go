package windowtest

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/render"
)

// timeout bounds every wait. It is long because CI draws in software, among other jobs.
const timeout = time.Minute

// Window is a game in a window. Its methods fail the test when they cannot do
// their work, and those that send input return once the game has been stepped
// with it. Places are in the game's pixels.
type Window struct {
	t     *testing.T
	mode  Mode
	stage display.Size
	game  watched
	x     *server
	host  *hostLink // Nil in mode X11.

	scrolled time.Time // When the wheel last turned.

	ended chan struct{}
	err   error // From render.Run, once ended is closed.
}

// watched lets a test look at a game between its steps.
type watched struct {
	sync.Mutex
	game    display.Game
	stepped chan struct{}
	steps   atomic.Int64
	quit    atomic.Bool
}

func (g *watched) Step(now time.Duration, events []input.Event) display.Frame {
	if g.quit.Load() {
		return display.Frame{Quit: true}
	}
	g.Lock()
	defer g.Unlock()
	frame := g.game.Step(now, events)
	g.steps.Add(1)
	select {
	case g.stepped <- struct{}{}:
	default:
	}
	return frame
}

// Open runs a game, and returns once its first frame shows.
func (w *Window) Open(game display.Game, o render.Options) {
	w.t.Helper()
	w.stage, w.ended = o.Size, make(chan struct{})
	w.game.game, w.game.stepped = game, make(chan struct{}, 1)
	w.x = connect(w.t)
	if w.mode == Virtual {
		if o.Window == (image.Point{}) {
			o.Window = image.Pt(int(o.Size.W), int(o.Size.H))
		}
		w.host = startHost(w.t, o.Window)
		o.Host = w.host.endpoint
	}
	go func() {
		defer close(w.ended)
		runtime.LockOSThread()
		if w.mode == Virtual {
			w.err = render.Run(&w.game, o)
		} else {
			w.err = render.Start(func() (display.Game, render.Options, error) { return &w.game, o, nil })
		}
	}()
	w.settle()
	if !w.over() {
		w.x.focus()
		w.settle()
	}
}

func (w *Window) shut() {
	if w.ended == nil {
		return
	}
	w.game.quit.Store(true)
	select {
	case <-w.ended:
	case <-time.After(timeout):
		w.t.Error("the window did not close")
	}
}

// over reports whether the game has quit.
func (w *Window) over() bool {
	w.t.Helper()
	select {
	case <-w.ended:
		if w.err != nil {
			w.t.Fatal(w.err)
		}
		return true
	default:
		return false
	}
}

// Do calls f between two steps of the game. It must not use the Window.
func (w *Window) Do(f func()) {
	w.game.Lock()
	defer w.game.Unlock()
	f()
}

// Until waits for a condition, which it tries between steps as Do would.
func (w *Window) Until(what string, condition func() bool) {
	w.t.Helper()
	for deadline := time.After(timeout); ; {
		over, met := w.over(), false
		if w.Do(func() { met = condition() }); met {
			return
		}
		if over {
			w.t.Fatalf("the game quit while waiting until %s", what)
		}
		select {
		case <-w.game.stepped:
		case <-w.ended:
		case <-deadline:
			w.t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// Wait waits for the game to quit.
func (w *Window) Wait() {
	w.t.Helper()
	w.Until("the game quits", w.over)
}

// settle waits for what has been sent to be stepped and drawn. The next step may
// have read its input already; the one after has it; the third follows its drawing.
func (w *Window) settle() {
	w.t.Helper()
	goal := w.game.steps.Load() + 3
	w.Until("the game is stepped", func() bool { return w.game.steps.Load() >= goal || w.over() })
}

// Screenshot returns what the X server shows in the window.
func (w *Window) Screenshot() *image.RGBA {
	w.t.Helper()
	w.settle()
	if w.host != nil {
		w.host.draw()
		w.settle()
	}
	return w.x.pixels()
}

// Resize sets the window's size in pixels.
func (w *Window) Resize(width, height int) {
	w.t.Helper()
	w.x.resize(width, height)
	w.settle()
}

// Cover passes another window over this one, which loses what it showed.
func (w *Window) Cover() { w.t.Helper(); w.x.cover() }

// Close asks the window to close, as its close button does.
func (w *Window) Close() {
	w.t.Helper()
	if w.mode != X11 {
		w.t.Fatal("only a window in mode X11 can be asked to close")
	}
	w.x.askToClose()
	w.settle()
}

// inWindow returns the window's pixel for a place on the stage. It is worked out
// apart from package render, so that the two check each other.
func (w *Window) inWindow(x, y float64) (float64, float64) {
	size := w.x.size()
	width, height := float64(size.X), float64(size.Y)
	scale := min(width/w.stage.W, height/w.stage.H)
	return width/2 + (x-w.stage.W/2)*scale, height/2 + (y-w.stage.H/2)*scale
}
