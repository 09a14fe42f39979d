package svg

import "math"

type point struct{ x, y float64 }

func (p point) plus(q point) point              { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point             { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point           { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64             { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64           { return p.x*q.y - p.y*q.x }
func (p point) length() float64                 { return math.Sqrt(p.dot(p)) }
func (p point) toward(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

type box struct{ corner, size point }

// matrix takes x, y to a*x + c*y + e, b*x + d*y + f.
type matrix struct{ a, b, c, d, e, f float64 }

func identity() matrix            { return matrix{a: 1, d: 1} }
func translation(by point) matrix { return matrix{a: 1, d: 1, e: by.x, f: by.y} }
func scaling(by point) matrix     { return matrix{a: by.x, d: by.y} }

func rotation(radians float64) matrix {
	sin, cos := math.Sincos(radians)
	return matrix{a: cos, b: sin, c: -sin, d: cos}
}

func (m matrix) apply(p point) point { return point{m.a*p.x + m.c*p.y + m.e, m.b*p.x + m.d*p.y + m.f} }

func (m matrix) then(n matrix) matrix {
	origin := n.apply(point{m.e, m.f})
	return matrix{n.a*m.a + n.c*m.b, n.b*m.a + n.d*m.b, n.a*m.c + n.c*m.d, n.b*m.c + n.d*m.d, origin.x, origin.y}
}

// inverse is not finite if m flattens the plane.
func (m matrix) inverse() matrix {
	det := m.a*m.d - m.b*m.c
	return translation(point{-m.e, -m.f}).then(matrix{a: m.d / det, b: -m.b / det, c: -m.c / det, d: m.a / det})
}

func (m matrix) magnification() float64 {
	return max(point{m.a, m.b}.length(), point{m.c, m.d}.length())
}
