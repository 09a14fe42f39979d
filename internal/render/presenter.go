package render

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
)

const (
	// patience is how long a frame waits for its pictures before it is drawn without them.
	patience = 2 * time.Second
	// resumeStep is how far the game's clock moves across a wait. It must move, or
	// an animation with a new picture on every frame would never end.
	resumeStep = time.Second / 60
)

// presenter steps a game and decides what of it to draw, and when.
type presenter struct {
	game     display.Game
	renderer *renderer
	view     view
	events   []input.Event // Not yet handed to the game.
	captures []capture     // Likewise.

	frame   display.Frame
	ready   readiness       // Of frame.
	loaded  appearance      // What ready was worked out for.
	shown   appearance      // What is on the screen.
	coarse  image.Rectangle // Where that has text that would be sharper if drawn again.
	stepped time.Duration
	lost    time.Duration // How far the game's clock is behind the window's.
	wait    waitState
}

// appearance is all that decides how the screen looks.
type appearance struct {
	root     display.Node
	view     view
	uploads  int
	complete bool
}

type waitState uint8

const (
	running   waitState = iota
	waiting             // For the frame's pictures, with the one before on the screen.
	resuming            // The pictures came, and the frame is on the screen.
	impatient           // They took too long, and the game is running without them.
)

// update moves on to a time on the window's clock.
func (p *presenter) update(now time.Duration) {
	if p.wait == waiting {
		switch p.load(); {
		case !p.ready.missing:
			p.wait = resuming
		case now-p.stepped > patience:
			p.wait = impatient
			p.lost += now - p.stepped
		}
		// The game gets to put a placeholder in place of a picture that failed.
		if p.wait == waiting || p.wait == resuming && !p.ready.failed {
			return
		}
	}
	if p.wait == resuming {
		p.lost += max(0, now-p.stepped-resumeStep)
		p.wait = running
	}
	p.step(now)
	switch p.load(); {
	case !p.ready.missing || p.frame.Busy:
		p.wait = running
	case p.wait == running:
		p.wait = waiting
	}
}

func (p *presenter) step(now time.Duration) {
	p.deliver()
	p.stepped = now
	p.frame = p.game.Step(now-p.lost, p.events)
	p.events = p.events[:0]
	if stage := p.frame.Stage; stage != p.view.stage && !stage.Rect().Empty() {
		p.view = newView(stage, p.view.window)
	}
	for _, c := range p.frame.Captures {
		p.captures = append(p.captures, p.renderer.capture(c, p.view))
	}
	if p.frame.Quit {
		p.deliver()
	}
}

func (p *presenter) deliver() {
	for _, c := range p.captures {
		c.deliver()
	}
	p.captures = nil
}

// load readies the frame's pictures, unless that is known to be done.
func (p *presenter) load() {
	current := appearance{root: p.frame.Root, view: p.view}
	if !p.frame.Busy && (current != p.loaded || p.ready.missing || p.ready.blurry) {
		p.ready = p.renderer.textures.load(current.root, p.view.scale(), p.view.scale(), false)
		p.loaded = current
	}
}

// upToDate reports whether the screen shows the frame as well as it ever will.
func (p *presenter) upToDate() bool {
	return p.shown == appearance{p.frame.Root, p.view, p.renderer.textures.uploads, true} &&
		p.coarse.Empty() && !p.ready.blurry && len(p.frame.Captures) == 0
}

// showAgain has one pixel drawn again, for which Ebitengine shows the whole screen.
func (p *presenter) showAgain() {
	if corner := p.view.area.Min; p.coarse.Empty() {
		p.coarse = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))}
	}
}

// Draw brings the screen, which keeps what was drawn on it, up to date.
func (p *presenter) Draw(screen *ebiten.Image) {
	if p.frame.Busy {
		return
	}
	next := appearance{p.frame.Root, p.view, p.renderer.textures.uploads, !p.ready.missing}
	if p.wait == waiting {
		if p.shown.view == p.view || p.shown.root == nil {
			return
		}
		next.root, next.complete = p.shown.root, p.shown.complete // The window was resized.
	}
	if next == p.shown && p.coarse.Empty() {
		return
	}
	area := p.view.area
	if next.view != p.shown.view {
		screen.Fill(opaqueBlack())
	} else if next.uploads == p.shown.uploads {
		area = area.Intersect(touched(difference(p.shown.root, next.root, p.view.matrix)).Union(p.coarse))
	}
	p.shown, p.coarse = next, image.Rectangle{}
	if !area.Empty() && !p.renderer.frame(screen.SubImage(area).(*ebiten.Image), next.root, p.view.matrix) {
		p.coarse = area
	}
	p.renderer.endFrame()
}
