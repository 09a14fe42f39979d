package render

import (
	"math"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/novella-vn/novella/internal/input"
)

// browserNotch is one notch of a wheel in a browser, which reports pixels.
const browserNotch = 100

// pointer follows the mouse and the first finger to touch the screen.
type pointer struct {
	x, y           float64 // In the game's pixels.
	mouseX, mouseY float64 // In the window's.
	started        bool
	held           [3]bool

	touches  []ebiten.TouchID
	finger   ebiten.TouchID
	touching bool
}

func (p *pointer) poll(t *tick, v view) {
	t.common.X, t.common.Y = p.x, p.y
	p.pollMouse(t, v)
	p.pollTouch(t, v)
}

func (p *pointer) moveTo(t *tick, v view, x, y float64) {
	p.x, p.y = v.toStage(x, y)
	t.common.X, t.common.Y = p.x, p.y
}

var mouseKeys = [...]input.Key{
	ebiten.MouseButtonLeft: input.MouseLeft, ebiten.MouseButtonMiddle: input.MouseMiddle, ebiten.MouseButtonRight: input.MouseRight,
}

func (p *pointer) pollMouse(t *tick, v view) {
	_, scroll := ebiten.Wheel()
	used := scroll != 0
	for button := range mouseKeys {
		used = used || inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(button))
	}
	x, y := ebiten.CursorPositionF()
	// A finger or a new size of window may have left the pointer where the mouse is not.
	stageX, stageY := v.toStage(x, y)
	strayed := used && (stageX != p.x || stageY != p.y)
	if !math.IsNaN(x+y) && (!p.started || x != p.mouseX || y != p.mouseY || strayed) {
		p.moveTo(t, v, x, y)
		if p.started { // Where the mouse lay when the window opened is not a move.
			t.add(input.Event{Kind: input.Move})
		}
		p.mouseX, p.mouseY, p.started = x, y, true
	}
	for button, key := range mouseKeys {
		p.pollButton(t, ebiten.MouseButton(button), key)
	}
	if scroll != 0 {
		if runtime.GOOS == "js" {
			scroll /= browserNotch
		}
		t.add(input.Event{Kind: input.Wheel, Scroll: scroll})
	}
}

func (p *pointer) pollButton(t *tick, button ebiten.MouseButton, key input.Key) {
	if p.held[button] && inpututil.IsMouseButtonJustReleased(button) {
		p.held[button] = false
		t.release(key)
	}
	if inpututil.IsMouseButtonJustPressed(button) {
		t.press(key)
		if p.held[button] = inpututil.MouseButtonPressDuration(button) > 0; !p.held[button] {
			t.release(key)
		}
	}
}

func (p *pointer) pollTouch(t *tick, v view) {
	p.touches = ebiten.AppendTouchIDs(p.touches[:0])
	if p.touching && !slices.Contains(p.touches, p.finger) {
		p.touching = false
		t.add(input.Event{Kind: input.Release, Key: input.MouseLeft, Touch: true})
	}
	began := false
	if !p.touching {
		if p.touches = inpututil.AppendJustPressedTouchIDs(p.touches[:0]); len(p.touches) == 0 {
			return
		}
		p.finger, p.touching, began = slices.Min(p.touches), true, true
	}
	fromX, fromY := p.x, p.y
	x, y := ebiten.TouchPositionF(p.finger)
	if p.moveTo(t, v, x, y); began || p.x != fromX || p.y != fromY {
		t.add(input.Event{Kind: input.Move, Touch: true})
	}
	if began {
		t.add(input.Event{Kind: input.Press, Key: input.MouseLeft, Touch: true})
	}
}
