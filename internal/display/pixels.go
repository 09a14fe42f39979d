package display

import (
	"image"
	"math"
)

// What follows is shared by all that turn a display list into pixels, so that they agree.

// farthest bounds pixel coordinates, so that no script's numbers overflow them.
const farthest = 1 << 24

// Pixel returns the nearest boundary between pixels. The bias makes two edges
// that meet agree, even if their sums were rounded differently.
func Pixel(v float64) int {
	if math.IsNaN(v) {
		return 0
	}
	return int(math.Floor(max(-farthest, min(v, farthest)) + 0.5 + 1e-4))
}

// Snapped returns the pixels whose middles lie in r.
func Snapped(r Rect) image.Rectangle {
	return image.Rectangle{Min: image.Pt(Pixel(r.X), Pixel(r.Y)), Max: image.Pt(Pixel(r.X+r.W), Pixel(r.Y+r.H))}
}

// RectOf returns the rectangle that some pixels cover.
func RectOf(r image.Rectangle) Rect {
	return Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), W: float64(r.Dx()), H: float64(r.Dy())}
}

// Mapping returns the matrix that takes one rectangle to another.
func Mapping(from, to Rect) Matrix {
	return Translate(-from.X, -from.Y).Then(Scale(to.W/from.W, to.H/from.H)).Then(Translate(to.X, to.Y))
}

// Upright reports whether m keeps horizontal lines horizontal and vertical ones vertical.
func (m Matrix) Upright() bool { return math.Abs(m.B) < 1e-9 && math.Abs(m.C) < 1e-9 }

// Stretch returns how much m lengthens each axis.
func (m Matrix) Stretch() (x, y float64) { return math.Hypot(m.A, m.B), math.Hypot(m.C, m.D) }

// Magnification returns the larger of the two stretches of m.
func (m Matrix) Magnification() float64 {
	x, y := m.Stretch()
	return max(x, y)
}
