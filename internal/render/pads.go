package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/input"
)

// A stick counts as an arrow from one tilt until it is back within a smaller
// one, so that a trembling thumb does not press again and again.
const stickPressed, stickReleased = 0.6, 0.4

// padControl is a button of a standard gamepad and, for an arrow, the way that
// the left stick gives the same key.
type padControl struct {
	key    input.Key
	button ebiten.StandardGamepadButton
	x, y   float64
}

func padControls() [12]padControl {
	return [...]padControl{
		{input.Up, ebiten.StandardGamepadButtonLeftTop, 0, -1},
		{input.Down, ebiten.StandardGamepadButtonLeftBottom, 0, 1},
		{input.Left, ebiten.StandardGamepadButtonLeftLeft, -1, 0},
		{input.Right, ebiten.StandardGamepadButtonLeftRight, 1, 0},
		{key: input.PadA, button: ebiten.StandardGamepadButtonRightBottom},
		{key: input.PadB, button: ebiten.StandardGamepadButtonRightRight},
		{key: input.PadX, button: ebiten.StandardGamepadButtonRightLeft},
		{key: input.PadY, button: ebiten.StandardGamepadButtonRightTop},
		{key: input.PadStart, button: ebiten.StandardGamepadButtonCenterRight},
		{key: input.PadBack, button: ebiten.StandardGamepadButtonCenterLeft},
		{key: input.PadLeftBumper, button: ebiten.StandardGamepadButtonFrontTopLeft},
		{key: input.PadRightBumper, button: ebiten.StandardGamepadButtonFrontTopRight},
	}
}

// pads treats all gamepads as one.
type pads struct {
	ids      []ebiten.GamepadID
	held     [12]bool
	repeater repeater
}

func (p *pads) poll(t *tick) {
	p.ids = ebiten.AppendGamepadIDs(p.ids[:0])
	for i, control := range padControls() {
		down := false
		for _, id := range p.ids {
			down = down || control.down(id, p.held[i])
		}
		switch {
		case down && !p.held[i]:
			t.press(control.key)
			if control.x != 0 || control.y != 0 {
				p.repeater.start(t, control.key)
			}
		case !down && p.held[i]:
			t.release(control.key)
			p.repeater.stop(control.key)
		}
		p.held[i] = down
	}
	p.repeater.poll(t)
}

func (c padControl) down(id ebiten.GamepadID, held bool) bool {
	if ebiten.IsStandardGamepadButtonPressed(id, c.button) {
		return true
	}
	x := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
	y := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	along, across := x*c.x+y*c.y, math.Abs(x*c.y+y*c.x)
	if held {
		return along > stickReleased
	}
	return along > stickPressed && along > across
}
