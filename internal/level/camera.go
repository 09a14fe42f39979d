package level

import (
	"math"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/tiled"
)

const (
	usualFit      = 0.98 // Of the stage's height.
	walkOvershoot = 0.2  // Of its width, as is the next.
	panOvershoot  = 0.45
	panFadeAt     = 100 // Pixels from the end.
	dialogZoom    = 1.5
)

// Camera is the top left corner of what shows, and the stage's pixels for each of
// the level's.
type Camera struct{ X, Y, Zoom float64 }

// Matrix takes the level to the stage.
func (c Camera) Matrix() display.Matrix {
	return display.Translate(-c.X, -c.Y).Then(display.Scale(c.Zoom, c.Zoom))
}

// OnStage returns where a box of the level shows.
func (c Camera) OnStage(b tiled.Box) display.Rect { return c.Matrix().Bounds(display.Rect(b)) }

// Toward returns the camera some way, from 0 to 1, to another.
func (c Camera) Toward(to Camera, way float64) Camera {
	way = way * way * (3 - 2*way)
	between := func(a, b float64) float64 { return a + (b-a)*way }
	// The width in view changes evenly, so that every edge moves in a straight line.
	return Camera{between(c.X, to.X), between(c.Y, to.Y), 1 / between(1/c.Zoom, 1/to.Zoom)}
}

func (p Place) zoom() float64 {
	if p.Zoom > 0 {
		return p.Zoom
	}
	return usualFit * p.Stage.H / p.Size.H
}

// top returns the camera's Y with some height in the middle, as far as the backdrop allows.
func (p Place) top(middle, zoom float64) float64 {
	height := p.Stage.H / zoom
	if height >= p.Size.H {
		return (p.Size.H - height) / 2
	}
	return min(max(middle-height/2, 0), p.Size.H-height)
}

// Follow returns the camera on a character at x.
func (p Place) Follow(x float64) Camera {
	zoom, body := p.zoom(), p.Walker.Box
	width := p.Stage.W / zoom
	low, high := -walkOvershoot*width, p.Size.W-width+walkOvershoot*width
	if low > high {
		low, high = (low+high)/2, (low+high)/2
	}
	return Camera{min(max(x-width/2, low), high), p.top(body.Y+body.H/2, zoom), zoom}
}

// Beside returns the camera that shows a point, or for [None] the character, beside a dialog.
func (p Place) Beside(point int, x float64) Camera {
	zoom, box := p.zoom(), p.Walker.Box
	if box.X = x; point != None {
		zoom, box = zoom*dialogZoom, p.Points[point].Box
	}
	return Camera{box.Middle() - p.Stage.W/zoom/4, p.top(box.Y+box.H/2, zoom), zoom}
}

// Pan returns the camera of a still level some time after it was entered, and how bright
// the picture is. moves is false if there is no room to pan.
func (p Place) Pan(t time.Duration) (c Camera, brightness float64, moves bool) {
	zoom, end := p.zoom(), p.Size.W
	width := p.Stage.W / zoom
	if p.PanEnd != nil {
		end = *p.PanEnd
	}
	c = Camera{(p.Size.W - width) / 2, p.top(p.Size.H/2, zoom), zoom}
	bright := end - (1-panOvershoot)*width - c.X - panFadeAt // For so many ticks.
	if bright < TicksPerSecond {
		return c, 1, false
	}
	ticks, round := t.Seconds()*TicksPerSecond, bright+TicksPerSecond
	into := math.Mod(ticks, round)
	c.X += into
	if brightness = min((round-into)/TicksPerSecond, 1); ticks >= round {
		brightness = min(brightness, into/TicksPerSecond)
	}
	return c, brightness, true
}
