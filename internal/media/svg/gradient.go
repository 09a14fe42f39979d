package svg

import (
	"math"
	"strings"
)

const (
	rampSize     = 1024
	maxTemplates = 16 // Gradients that one inherits from, in a chain.
)

// gradient is a brush that looks its colours up in a table.
type gradient struct {
	ramp   [rampSize]ink
	toUnit matrix // A linear gradient runs from 0 to 1 along x; a radial one fills the unit circle.
	radial bool
	focus  point
	spread string
}

func isGradient(e *element) bool { return e != nil && strings.HasSuffix(e.name, "Gradient") }

// inherited returns a gradient with the attributes and stops that it takes from others.
func (d *Document) inherited(e *element) *element {
	merged := &element{name: e.name, attributes: map[string]string{}}
	for i := 0; isGradient(e) && i < maxTemplates; i, e = i+1, d.find(e.get("href")) {
		for name, v := range e.attributes {
			if merged.get(name) == "" {
				merged.attributes[name] = v
			}
		}
		if len(merged.children) == 0 {
			merged.children = e.children
		}
	}
	return merged
}

// newGradient returns the brush for a gradient on a shape with some bounds.
func newGradient(e *element, s *state, bounds box, opacity float64) brush {
	g := &gradient{radial: e.name == "radialGradient", spread: e.get("spreadMethod")}
	g.fillRamp(e.children, s.color, opacity)
	size, toUser := s.viewport, identity()
	if e.get("gradientUnits") != "userSpaceOnUse" {
		size, toUser = point{1, 1}, scaling(bounds.size).then(translation(bounds.corner))
	}
	at := func(x, y string, fallback point) point {
		return point{length(e.get(x), size.x, fallback.x), length(e.get(y), size.y, fallback.y)}
	}
	var fromUnit matrix
	if g.radial {
		const nearlyEdge = 0.999
		centre, r := at("cx", "cy", size.times(0.5)), length(e.get("r"), diagonal(size), diagonal(size)/2)
		fromUnit = scaling(point{r, r}).then(translation(centre))
		g.focus = at("fx", "fy", centre).minus(centre).times(1 / r)
		g.focus = g.focus.times(min(1, nearlyEdge/g.focus.length()))
	} else {
		from := at("x1", "y1", point{})
		along := at("x2", "y2", point{size.x, 0}).minus(from)
		fromUnit = matrix{along.x, along.y, -along.y, along.x, from.x, from.y}
	}
	g.toUnit = fromUnit.then(parseTransform(e.get("gradientTransform"))).then(toUser).then(s.matrix).inverse()
	if k := g.toUnit.magnification(); math.IsNaN(k) || math.IsInf(k, 0) {
		return g.ramp[rampSize-1]
	}
	return g
}

func (g *gradient) fillRamp(stops []*element, current rgba, opacity float64) {
	var previous rgba
	start := -1
	for _, stop := range stops {
		if stop.name != "stop" {
			continue
		}
		c := colorOr(stop.get("stop-color"), current, rgba{3: 1})
		c[3] *= fraction(stop.get("stop-opacity"), 1)
		if start < 0 {
			previous = c
		}
		end := max(start, int(fraction(stop.get("offset"), 0)*(rampSize-1)+0.5))
		for i := start + 1; i <= end; i++ {
			mixed := previous
			for j := range mixed {
				mixed[j] += (c[j] - mixed[j]) * float64(i-start) / float64(end-start)
			}
			g.ramp[i] = newInk(mixed, opacity)
		}
		previous, start = c, end
	}
	last := newInk(previous, opacity)
	for i := start + 1; i < rampSize; i++ {
		g.ramp[i] = last
	}
}

func (g *gradient) paint(pixels []byte, x, y int, coverage uint64) {
	p, step := g.toUnit.apply(point{float64(x) + 0.5, float64(y) + 0.5}), point{g.toUnit.a, g.toUnit.b}
	// An ordered dither, of less than one level, hides the bands of a slow gradient.
	dither := [4][4]uint64{{8, 136, 40, 168}, {200, 72, 232, 104}, {56, 184, 24, 152}, {248, 120, 216, 88}}[y&3]
	repeat, reflect := g.spread == "repeat", g.spread == "reflect"
	room := 1 - g.focus.dot(g.focus)
	perRoom := 1 / room
	for ; len(pixels) >= 4; pixels, p, x = pixels[4:], p.plus(step), x+1 {
		t := p.x
		if g.radial { // How far p is along the ray from the focus to the circle.
			d := p.minus(g.focus)
			toward := d.dot(g.focus)
			t = (toward + math.Sqrt(toward*toward+d.dot(d)*room)) * perRoom
		}
		if repeat {
			t -= math.Floor(t)
		} else if reflect {
			t = math.Abs(t - 2*math.Floor(t/2+0.5))
		}
		i := 0
		if t >= 1 {
			i = rampSize - 1
		} else if t > 0 {
			i = int(t * rampSize)
		}
		if k := g.ramp[i]; k != 0 {
			k.thinned(coverage).over(pixels, dither[x&3]*eachLane)
		}
	}
}
