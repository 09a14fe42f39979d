// Package level is the geometry of a level in play: walking, reach, the camera and the
// picture. It keeps no state.
package level

import (
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/tiled"
)

// TicksPerSecond is the rate of walking and of panning.
const TicksPerSecond = 60

// None is the index of no point of interest.
const None = -1

const (
	margin = 100 // At each end of a level that has no limits.
	near   = 200 // Where a point has all of its colour.
)

// Place is a level with the sizes of its backdrop and of the stage.
type Place struct {
	*tiled.Level
	Size, Stage display.Size
}

// span returns the range of the character's left edge.
func (p Place) span() (low, high float64) {
	limits := tiled.Box{X: margin, W: p.Size.W - 2*margin}
	if p.Limits != nil {
		limits = *p.Limits
	}
	low = limits.X - p.Walker.Body.X
	return low, max(low, low+limits.W-p.Walker.Body.W)
}

// Step walks for one tick, to the left for -1 and to the right for 1. It returns where
// the character comes to, and the point of interest that this sets off.
func (p Place) Step(x float64, direction int, speed float64, available []bool) (to float64, fired int) {
	// One who appears beyond a limit may walk in, but no further out.
	low, high := p.span()
	wanted := x + float64(direction)*max(speed, 0)
	to = min(max(wanted, min(low, x)), max(high, x))

	before := p.Walker.BodyAt(x)
	swept := p.Walker.BodyAt(min(x, to))
	swept.W += math.Abs(to - x)
	fired = None
	for i, point := range p.Points {
		switch {
		case !available[i]:
		case point.Edge != 0:
			if point.Edge == direction && to != wanted {
				fired = i
			}
		case point.Touch && p.Reaches(point, to) && swept.Overlaps(point.Area) && !before.Overlaps(point.Area):
			fired = i
		}
	}
	return to, fired
}

// Clickable reports whether the character, at x, is near enough to use an ordinary point.
func (p Place) Clickable(point int, x float64) bool {
	it := p.Points[point]
	return !it.Touch && it.Edge == 0 && p.Reaches(it, x)
}

// IsLeftOf reports whether the character must face left to see a point.
func (p Place) IsLeftOf(point int, x float64) bool {
	return p.Points[point].Box.Middle() < x+p.Walker.Box.W/2
}

// colour returns how much of its colour a point's picture has.
func (p Place) colour(point int, x float64) float64 {
	return min(max((tiled.Reach-p.Distance(p.Points[point], x))/(tiled.Reach-near), 0), 1)
}
