package render

import (
	"image"
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

// Options describes a window.
type Options struct {
	Title      string
	Size       display.Size // Of the stage.
	Window     image.Point  // The window's first size; by default the stage's, within the monitor.
	Icon       image.Image
	Fullscreen bool
	FirstFrame bool   // Return once a frame has been drawn with all its pictures.
	Host       string // The endpoint of an exp/vmhost host to run in, for package windowtest.
	// Opening returns the first picture. It is called on another goroutine while the
	// window opens, which takes as long as making and decoding that does.
	Opening func() display.Node
	// Worked hears how long each frame took to step and to hand to Ebitengine.
	Worked func(time.Duration)
}

// window runs a game.
type window struct {
	presenter
	controls   controls
	dozer      dozer
	exposure   exposure
	sweeper    sweeper
	firstFrame bool
	opening    sync.WaitGroup
	opened     time.Time
	fullscreen bool
	pointing   bool
	worked     func(time.Duration)
	updating   time.Duration // Spent since the last Draw.
}

func newWindow(game display.Game, o Options) *window {
	return &window{
		presenter:  presenter{game: game, renderer: newRenderer(), view: view{stage: o.Size}},
		firstFrame: o.FirstFrame,
		fullscreen: o.Fullscreen,
		worked:     o.Worked,
	}
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if m := ebiten.Monitor(); m != nil {
		scale = m.DeviceScaleFactor()
	}
	width, height = max(1, math.Round(width*scale)), max(1, math.Round(height*scale))
	w.view = newView(w.view.stage, image.Pt(int(width), int(height)))
	return width, height
}

func (w *window) Update() error {
	if w.opened.IsZero() {
		w.opening.Wait()
		w.opened = time.Now()
	}
	if w.firstFrame && w.shown.complete {
		return ebiten.Termination
	}
	now := time.Since(w.opened)
	w.events = w.controls.poll(w.events, now, w.view, w.frame.Typing)
	stirred := len(w.events) > 0 || w.controls.needPolling()
	if w.exposure.likely(now, len(w.events) > 0) {
		w.showAgain()
	}
	began := time.Now()
	w.update(now)
	w.updating += time.Since(began)
	if stirred || !w.upToDate() {
		w.dozer.update(now, 0)
	} else {
		w.dozer.update(now, w.frame.Rest)
	}
	// What starting took is given back even if the first screen is never still.
	if w.upToDate() || w.shown.complete && w.sweeper.uploads == 0 {
		w.sweeper.sweep(w.renderer)
	}
	if w.frame.Quit {
		return ebiten.Termination
	}
	if w.fullscreen != w.frame.Fullscreen {
		w.fullscreen = w.frame.Fullscreen
		ebiten.SetFullscreen(w.fullscreen)
	}
	if w.pointing != w.frame.Pointing {
		w.pointing = w.frame.Pointing
		shape := ebiten.CursorShapeDefault
		if w.pointing {
			shape = ebiten.CursorShapePointer
		}
		ebiten.SetCursorShape(shape)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	began := time.Now()
	w.presenter.Draw(screen)
	if w.worked != nil {
		w.worked(w.updating + time.Since(began))
	}
	w.updating = 0
}
