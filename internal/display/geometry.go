package display

import "math"

// Size is a width and a height.
type Size struct{ W, H float64 }

// Rect returns the rectangle of that size at the origin.
func (s Size) Rect() Rect { return Rect{W: s.W, H: s.H} }

// Rect is a rectangle by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Contains reports whether a point lies in r.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H
}

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Center returns the middle of r.
func (r Rect) Center() (x, y float64) { return r.X + r.W/2, r.Y + r.H/2 }

// Intersect returns what r and s share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.X+r.W, s.X+s.W)-x), max(0, min(r.Y+r.H, s.Y+s.H)-y)}
}

// Union returns the smallest rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.W, s.X+s.W) - x, max(r.Y+r.H, s.Y+s.H) - y}
}

// Matrix takes x, y to A*x + C*y + X, B*x + D*y + Y.
type Matrix struct{ A, B, C, D, X, Y float64 }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Translate returns a matrix that moves.
func Translate(x, y float64) Matrix { return Matrix{A: 1, D: 1, X: x, Y: y} }

// Scale returns a matrix that stretches from the origin.
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Rotate returns a matrix that turns clockwise about the origin.
func Rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// Then returns the matrix that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	x, y := n.Apply(m.X, m.Y)
	return Matrix{n.A*m.A + n.C*m.B, n.B*m.A + n.D*m.B, n.A*m.C + n.C*m.D, n.B*m.C + n.D*m.D, x, y}
}

// Apply returns where m takes a point.
func (m Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.X, m.B*x + m.D*y + m.Y
}

// Invert returns the matrix that undoes m, if there is one.
func (m Matrix) Invert() (Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 {
		return Matrix{}, false
	}
	inverse := Matrix{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}
	inverse.X, inverse.Y = inverse.Apply(-m.X, -m.Y)
	return inverse, true
}

// Bounds returns the smallest rectangle that holds r after m.
func (m Matrix) Bounds(r Rect) Rect {
	x, y := m.Apply(r.X, r.Y)
	ax, ay, cx, cy := m.A*r.W, m.B*r.W, m.C*r.H, m.D*r.H
	return Rect{x + min(ax, 0) + min(cx, 0), y + min(ay, 0) + min(cy, 0), math.Abs(ax) + math.Abs(cx), math.Abs(ay) + math.Abs(cy)}
}

// ColorMatrix gives red, green, blue and alpha, a row each, from the same four
// (not premultiplied, from 0 to 1) and a constant.
type ColorMatrix [4][5]float64
