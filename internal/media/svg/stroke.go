package svg

import (
	"math"
	"slices"
)

// stroke is how a line is drawn along a path.
type stroke struct {
	width, miterLimit float64
	ends, joins       string
	dashes            []float64
	dashOffset        float64
}

// outline returns the path that, when filled, draws the stroke along p.
func (s stroke) outline(p *path) *path {
	p = s.dashed(p)
	out := &path{tolerance: p.tolerance, steps: p.steps}
	for _, c := range p.contours {
		if len(c.points) == 1 && !c.closed {
			continue
		}
		near := func(a, b point) bool { return a.minus(b).length() < p.tolerance/64 }
		points := slices.CompactFunc(slices.Clone(c.points), near)
		if last := len(points) - 1; c.closed && last > 0 && near(points[0], points[last]) {
			points = points[:last]
		}
		if len(points) == 1 { // A dot is the two ends of a very short line.
			points, c.closed = append(points, points[0].plus(point{p.tolerance / 64, 0})), false
		}
		// Going up one side and down the other, the stroke is always on the same hand.
		for pass := range 2 {
			if pass == 0 || c.closed {
				out.moveTo(points[0].plus(s.normal(points[0], points[1])))
			}
			s.side(out, points, c.closed)
			slices.Reverse(points)
		}
	}
	return out
}

// normal returns the step from the line between two points to its left edge.
func (s stroke) normal(from, to point) point {
	d := to.minus(from)
	return point{d.y, -d.x}.times(s.width / 2 / d.length())
}

// side continues out along the left edge of a line, and round its end if it has one.
func (s stroke) side(out *path, points []point, closed bool) {
	n := len(points)
	before := s.normal(points[0], points[1])
	for i := 1; i < n-1 || closed && i <= n; i++ {
		at, next := points[i%n], points[(i+1)%n]
		after := s.normal(at, next)
		s.join(out, at, before, after, min(at.minus(points[i-1]).length(), next.minus(at).length()))
		before = after
	}
	if closed {
		return
	}
	end := points[n-1]
	out.lineTo(end.plus(before))
	switch ahead := (point{-before.y, before.x}); s.ends {
	case "round":
		s.round(out, end, before, math.Pi)
	case "square":
		out.lineTo(end.plus(before).plus(ahead))
		out.lineTo(end.minus(before).plus(ahead))
	}
	out.lineTo(end.minus(before))
}

// join turns a corner between lines with two normals, the shorter of which is room long.
func (s stroke) join(out *path, at, before, after point, room float64) {
	radius := s.width / 2
	cos := before.dot(after) / (radius * radius)
	miter := before.plus(after).times(1 / (1 + cos))
	reach, outside := miter.length(), before.cross(after) >= 0
	switch {
	case reach-radius < out.tolerance && (outside || cos > 0.99),
		!outside && miter.minus(before).length() < room/2,
		outside && s.joins != "round" && s.joins != "bevel" && reach <= s.miterLimit*radius:
		out.lineTo(at.plus(miter))
		return
	}
	out.lineTo(at.plus(before))
	if !outside {
		out.lineTo(at)
	} else if s.joins == "round" {
		s.round(out, at, before, math.Acos(max(-1, min(cos, 1))))
	}
	out.lineTo(at.plus(after))
}

func (s stroke) round(out *path, centre, from point, through float64) {
	out.sweep(scaling(point{s.width / 2, s.width / 2}).then(translation(centre)), math.Atan2(from.y, from.x), through)
}

// dashed returns the parts of p that the dashes cover.
func (s stroke) dashed(p *path) *path {
	var period float64
	for _, dash := range s.dashes {
		period += 2 * dash // Twice through, so that an odd list alternates.
	}
	if !(period > p.tolerance) || slices.Min(s.dashes) < 0 {
		return p
	}
	out := &path{tolerance: p.tolerance, steps: p.steps}
	for _, c := range p.contours {
		points := c.points
		if c.closed {
			points = append(slices.Clip(points), points[0])
		}
		s.dash(out, points, s.dashOffset-period*math.Floor(s.dashOffset/period))
	}
	return out
}

// dash adds the dashes of one line, which starts some way into the pattern.
func (s stroke) dash(out *path, points []point, into float64) {
	i, left := 0, s.dashes[0]-into // The dash or gap at hand, and what remains of it.
	next := func() {
		i++
		out.steps++
		left += s.dashes[i%len(s.dashes)]
	}
	for left < 0 && !out.full() {
		next()
	}
	out.moveTo(points[0])
	for j, to := range points[1:] {
		from := points[j]
		span := to.minus(from).length()
		for ; left < span && !out.full(); next() {
			if at := from.toward(to, left/span); i%2 == 0 {
				out.lineTo(at)
			} else {
				out.moveTo(at)
			}
		}
		if left -= span; i%2 == 0 {
			out.lineTo(to)
		}
	}
}
