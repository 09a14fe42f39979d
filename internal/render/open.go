package render

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/picture"
)

const smallestWindow = 160 // Device-independent pixels a side.

// usualStage sizes a window until its game is known.
var usualStage = display.Size{W: 1280, H: 720}

// Run shows a game in a window until it quits. The clock that it hands to the
// game stands still while a frame waits for its pictures, so that a transition
// starts when they are there.
func Run(game display.Game, o Options) error {
	w, err := openWindow(game, o)
	if err != nil {
		return err
	}
	defer w.close()
	return runLoop(w, o.Host, func() {
		setUpLoop()
		dress(o)
		ebiten.SetFullscreen(o.Fullscreen)
	})
}

// Start is [Run] for a game that has yet to be loaded. It calls load once, perhaps on
// another goroutine, and waits for it whatever happens to the window.
func Start(load func() (display.Game, Options, error)) error {
	if runtime.GOOS != "linux" { // Elsewhere a window that is shown before it is drawn flashes white.
		game, o, err := load()
		if err != nil {
			return err
		}
		return Run(game, o)
	}
	l := &lobby{}
	l.loading.Go(func() {
		var game display.Game
		if game, l.options, l.err = load(); l.err == nil {
			l.window, l.err = openWindow(game, l.options)
		}
	})
	err := runLoop(l, "", func() {
		setUpLoop()
		dress(Options{Size: usualStage})
		ebiten.SetWindowVisible(false)
	})
	if l.loading.Wait(); l.err != nil {
		return l.err
	}
	l.window.close()
	return err
}

// lobby keeps a window hidden until its game has loaded, as making one takes longer than most
// loads. Left to show the window itself, Ebitengine would also leave it blank for 0.1 s.
type lobby struct {
	loading sync.WaitGroup
	window  *window
	options Options
	err     error
	passed  bool // The first frame is over. Having begun hidden, it is not presented.
}

func (l *lobby) LayoutF(width, height float64) (float64, float64) {
	if !l.passed {
		return width, height
	}
	return l.window.LayoutF(width, height)
}

func (l *lobby) Update() error {
	if l.passed {
		return l.window.Update()
	}
	if l.loading.Wait(); l.err != nil {
		return l.err
	}
	width, height := ebiten.WindowSize()
	x, y := ebiten.WindowPosition()
	size := dress(l.options)
	ebiten.SetWindowPosition(max(0, x+(width-size.X)/2), max(0, y+(height-size.Y)/3)) // As Ebitengine centres it.
	ebiten.SetFullscreen(l.options.Fullscreen)
	ebiten.SetWindowVisible(true)
	return nil
}

func (l *lobby) Draw(screen *ebiten.Image) {
	if l.passed {
		l.window.Draw(screen)
	}
	l.passed = true
}

// openWindow returns what runs a game, and begins on its first pictures.
func openWindow(game display.Game, o Options) (*window, error) {
	if o.Size.Rect().Empty() {
		return nil, fmt.Errorf("cannot show a game of %g by %g pixels", o.Size.W, o.Size.H)
	}
	w := newWindow(game, o)
	if o.Opening != nil {
		w.opening.Go(func() {
			eachPicture(o.Opening(), display.Identity(), func(p *picture.Picture, zoom float64) { p.Raster(p.Scale(zoom)) })
		})
	}
	return w, nil
}

func (w *window) close() {
	w.opening.Wait()
	w.dozer.stop()
}

func setUpLoop() {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
}

// dress makes the window look as a game asks, and returns its size.
func dress(o Options) image.Point {
	var monitor image.Point
	if m := ebiten.Monitor(); m != nil {
		monitor.X, monitor.Y = m.Size()
	}
	size := cmp.Or(o.Window, firstWindowSize(o.Size, monitor))
	ebiten.SetWindowSizeLimits(min(size.X, smallestWindow), min(size.Y, smallestWindow), -1, -1)
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowTitle(o.Title)
	if o.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{o.Icon})
	}
	return size
}
