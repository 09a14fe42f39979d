package svg

import "math"

const (
	flatness     = 0.03 // How far, in pixels, a straight piece may stray from its curve.
	maxPieces    = 256  // In one curve.
	maxPathSteps = 2_000_000
)

// path is an outline with its curves cut into straight pieces.
type path struct {
	contours  []contour
	tolerance float64 // flatness, in the path's own units.
	pen       point
	steps     int
}

type contour struct {
	points []point
	closed bool
}

func (p *path) full() bool { return p.steps >= maxPathSteps }

func (p *path) moveTo(to point) {
	if p.steps++; !p.full() {
		p.contours = append(p.contours, contour{points: []point{to}})
	}
	p.pen = to
}

func (p *path) lineTo(to point) {
	if len(p.contours) == 0 || p.contours[len(p.contours)-1].closed {
		p.moveTo(p.pen)
	}
	if p.steps++; !p.full() {
		last := &p.contours[len(p.contours)-1]
		last.points = append(last.points, to)
	}
	p.pen = to
}

func (p *path) close() {
	if len(p.contours) > 0 {
		last := &p.contours[len(p.contours)-1]
		last.closed, p.pen = true, last.points[0]
	}
}

// pieces returns how many straight pieces suit a curve that one would miss by bulge.
func (p *path) pieces(bulge float64) int {
	if n := math.Ceil(math.Sqrt(bulge / p.tolerance)); n > 1 && !p.full() {
		return int(min(n, maxPieces))
	}
	return 1
}

func (p *path) curveTo(b, c, d point) {
	a := p.pen
	n := p.pieces(0.75 * max(a.plus(c).minus(b.times(2)).length(), b.plus(d).minus(c.times(2)).length()))
	for i := 1; i < n; i++ {
		t := float64(i) / float64(n)
		middle := b.toward(c, t)
		p.lineTo(a.toward(b, t).toward(middle, t).toward(middle.toward(c.toward(d, t), t), t))
	}
	p.lineTo(d)
}

// sweep continues along the unit circle, after m, from one angle through another.
func (p *path) sweep(m matrix, from, through float64) {
	n := p.pieces(m.magnification() * through * through / 8)
	for i := 1; i <= n; i++ {
		sin, cos := math.Sincos(from + through*float64(i)/float64(n))
		p.lineTo(m.apply(point{cos, sin}))
	}
}

// arcTo follows the conversion from end points to a centre in the SVG standard.
func (p *path) arcTo(radii point, degrees float64, large, clockwise bool, to point) {
	if radii.x == 0 || radii.y == 0 || to == p.pen {
		p.lineTo(to)
		return
	}
	m := scaling(point{math.Abs(radii.x), math.Abs(radii.y)}).then(rotation(degrees * math.Pi / 180))
	half := m.inverse().apply(to.minus(p.pen).times(0.5))
	if reach := half.length(); reach > 1 { // The ellipse grows until it spans the two points.
		m, half = scaling(point{reach, reach}).then(m), half.times(1/reach)
	}
	centre := point{-half.y, half.x}.times(math.Sqrt(max(0, 1/half.dot(half)-1)))
	through := 2 * math.Asin(min(half.length(), 1))
	if large {
		through = 2*math.Pi - through
	}
	if large == clockwise {
		centre = centre.times(-1)
	}
	if !clockwise {
		through = -through
	}
	start := half.times(-1).minus(centre)
	p.sweep(m.then(translation(p.pen.toward(to, 0.5).plus(m.apply(centre)))), math.Atan2(start.y, start.x), through)
	p.pen = to
}

func (p *path) ellipse(centre, radii point) {
	if radii.x > 0 && radii.y > 0 {
		p.moveTo(centre.plus(point{radii.x, 0}))
		p.sweep(scaling(radii).then(translation(centre)), 0, 2*math.Pi)
		p.close()
	}
}

func (p *path) rectangle(b box, radii point) {
	if b.size.x <= 0 || b.size.y <= 0 {
		return
	}
	r := point{max(0, min(radii.x, b.size.x/2)), max(0, min(radii.y, b.size.y/2))}
	near, far := b.corner.plus(r), b.corner.plus(b.size).minus(r)
	p.moveTo(point{near.x, b.corner.y})
	for i, centre := range [...]point{{far.x, near.y}, far, {near.x, far.y}, near} {
		corner := scaling(r).then(translation(centre))
		p.lineTo(corner.apply([...]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[i]))
		p.sweep(corner, float64(i-1)*math.Pi/2, math.Pi/2)
	}
	p.close()
}

// bounds returns the box that holds the path after m.
func (p *path) bounds(m matrix) box {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, c := range p.contours {
		for _, q := range c.points {
			q = m.apply(q)
			low, high = point{min(low.x, q.x), min(low.y, q.y)}, point{max(high.x, q.x), max(high.y, q.y)}
		}
	}
	return box{low, high.minus(low)}
}

// shape adds the outline of e, if it is a shape, in a viewport of some size.
func (p *path) shape(e *element, viewport point) {
	pair := func(x, y string) point {
		return point{length(e.get(x), viewport.x, 0), length(e.get(y), viewport.y, 0)}
	}
	radii := func() point { // Either stands in for the other.
		r := pair("rx", "ry")
		return point{length(e.get("rx"), viewport.x, r.y), length(e.get("ry"), viewport.y, r.x)}
	}
	switch e.name {
	case "path":
		p.follow(scanner(e.get("d")))
	case "rect":
		p.rectangle(box{pair("x", "y"), pair("width", "height")}, radii())
	case "circle":
		r := length(e.get("r"), diagonal(viewport), 0)
		p.ellipse(pair("cx", "cy"), point{r, r})
	case "ellipse":
		p.ellipse(pair("cx", "cy"), radii())
	case "line":
		p.moveTo(pair("x1", "y1"))
		p.lineTo(pair("x2", "y2"))
	case "polyline":
		p.follow(scanner("M" + e.get("points")))
	case "polygon":
		p.follow(scanner("M" + e.get("points")))
		p.close()
	}
}

// diagonal is what a percentage is of when it has no direction.
func diagonal(viewport point) float64 { return viewport.length() / math.Sqrt2 }

// follow adds path data, as far as it makes sense.
func (p *path) follow(data scanner) {
	var command, previous byte
	var control point // The last of the previous curve.
	for data.skip(); data != "" && !p.full(); data.skip() {
		if c := data[0] | 0x20; c >= 'a' && c <= 'z' {
			command, data = data[0], data[1:]
		} else if command|0x20 == 'm' {
			command-- // After a move, further points are lines: M gives L, and m gives l.
		} else if command|0x20 == 'z' {
			return
		}
		kind := command | 0x20
		v, ok := data.arguments(kind)
		if !ok {
			return
		}
		if smooth := kind == 's' && (previous == 'c' || previous == 's') || kind == 't' && (previous == 'q' || previous == 't'); !smooth {
			control = p.pen
		}
		control, previous = p.segment(command, v, p.pen.times(2).minus(control)), kind
	}
}

// arguments reads those of a path command, given in lower case.
func (s *scanner) arguments(command byte) (v [7]float64, ok bool) {
	var count int
	switch command {
	case 'z':
	case 'h', 'v':
		count = 1
	case 'm', 'l', 't':
		count = 2
	case 's', 'q':
		count = 4
	case 'c':
		count = 6
	case 'a':
		count = 7
	default:
		return v, false
	}
	for i := range count {
		if s.skip(); command == 'a' && (i == 3 || i == 4) && *s != "" { // A flag may touch the next number.
			v[i], *s = float64((*s)[0]-'0'), (*s)[1:]
		} else if v[i], ok = s.number(); !ok {
			return v, false
		}
	}
	return v, true
}

// segment carries out a path command, and returns its last control point.
// Mirrored is the first control point of a smooth curve.
func (p *path) segment(command byte, v [7]float64, mirrored point) (control point) {
	var origin point
	if command >= 'a' {
		origin = p.pen
	}
	at := func(i int) point { return origin.plus(point{v[i], v[i+1]}) }
	quadratic := func(control, to point) point {
		p.curveTo(p.pen.toward(control, 2.0/3), to.toward(control, 2.0/3), to)
		return control
	}
	switch command | 0x20 {
	case 'm':
		p.moveTo(at(0))
	case 'l':
		p.lineTo(at(0))
	case 'h':
		p.lineTo(point{origin.x + v[0], p.pen.y})
	case 'v':
		p.lineTo(point{p.pen.x, origin.y + v[0]})
	case 'c':
		p.curveTo(at(0), at(2), at(4))
		return at(2)
	case 's':
		p.curveTo(mirrored, at(0), at(2))
		return at(0)
	case 'q':
		return quadratic(at(0), at(2))
	case 't':
		return quadratic(mirrored, at(0))
	case 'a':
		p.arcTo(point{v[0], v[1]}, v[2], v[3] != 0, v[4] != 0, at(5))
	case 'z':
		p.close()
	}
	return p.pen
}
