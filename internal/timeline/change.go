package timeline

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/value"
)

// change moves properties to new values over a duration. With no properties it
// is a pause.
type change struct {
	duration time.Duration
	warp     func(r *run, t float64) float64 // Nil holds the old values until the end.
	settings []setting
	color    value.Value // Nil leaves it alone; None removes it.
	turn     float64     // 1 is clockwise, -1 is counterclockwise, 0 is a straight line.
	circles  float64
}

// add makes the change move one more property, through the knots if there are any.
func (c *change) add(name string, v value.Value, knots []value.Value) error {
	if name == colorProperty {
		if _, ok := builtin.ColorMatrix(v); !ok && v != value.None {
			return fmt.Errorf("%s takes a colour matrix, not %s", name, v.Type())
		}
		c.color = v
		return nil
	}
	p, ok := properties[name]
	if !ok {
		if isHint(name) {
			return nil
		}
		return fmt.Errorf("the transform property %q is not supported", name)
	}
	var buffer, knotBuffer [6]setting
	settings, err := p.parse(buffer[:0], v)
	for i := 0; i < len(knots) && err == nil; i++ {
		var points []setting
		points, err = p.parse(knotBuffer[:0], knots[i])
		for j := range len(points) - len(p.implies) {
			settings[j].knots = append(settings[j].knots, points[j].to)
		}
	}
	if err != nil {
		return fmt.Errorf("%s %w, not %s", name, err, (*value.Heap)(nil).Repr(v))
	}
	c.merge(settings)
	return nil
}

// merge adds settings, each in place of an earlier one for its slot.
func (c *change) merge(settings []setting) {
	for _, s := range settings {
		if i := c.find(s.slot); i >= 0 {
			c.settings[i] = s
		} else {
			c.settings = append(c.settings, s)
		}
	}
}

func (c *change) find(slot Slot) int {
	return slices.IndexFunc(c.settings, func(s setting) bool { return s.slot == slot })
}

func (c *change) play(r *run, start, until time.Duration, _ uint64) outcome {
	end := start + c.duration
	if until >= end {
		c.apply(&r.State, 1, true)
		return finished(end)
	}
	if c.warp == nil || len(c.settings) == 0 && c.color == nil && c.turn == 0 {
		return running(end)
	}
	c.apply(&r.State, c.warp(r, float64(until-start)/float64(c.duration)), false)
	return running(until)
}

// apply takes s the share t of the way from the start of the change.
func (c *change) apply(s *State, t float64, complete bool) {
	polar := c.turn != 0 || c.find(angle) >= 0 || c.find(radius) >= 0
	if polar {
		c.revolve(s, t)
	}
	for i := range c.settings {
		set := &c.settings[i]
		switch {
		case polar && isPolar(set.slot, s):
		case complete:
			s.values[set.slot] = set.to
		case !set.to.Set, set.slot >= Subpixel:
			// What cannot glide changes at the end.
		case set.knots != nil:
			s.values[set.slot] = spline(s.current(set.slot), set.knots, set.to, t)
		default:
			from := s.current(set.slot)
			s.values[set.slot] = from.plus(set.to.plus(from, -1), t)
		}
	}
	switch {
	case c.color == nil:
	case !complete:
		s.Color = builtin.BlendMatrices(s.Color, c.color, t)
	case c.color == value.None:
		s.Color = nil
	default:
		s.Color = c.color
	}
}

func isPolar(slot Slot, s *State) bool {
	if slot == XAnchor || slot == YAnchor {
		return s.Flag(anchorAround)
	}
	return slot == XPos || slot == YPos || slot >= xAround && slot <= radius
}

// target returns the value that a slot has once the change is complete.
func (c *change) target(s *State, slot Slot) Length {
	if i := c.find(slot); i >= 0 {
		return c.settings[i].to
	}
	return s.current(slot)
}

// revolve moves the position along an arc about the point `around`, in that
// point's unit. An angle is in degrees, clockwise from straight up.
func (c *change) revolve(s *State, t float64) {
	for _, slot := range [...]Slot{xAround, yAround, anchorAround} {
		s.values[slot] = c.target(s, slot)
	}
	cx, cy := s.values[xAround].In(1), s.values[yAround].In(1)
	toPolar := func(x, y Length) (degrees, length float64) {
		dx, dy := x.In(1)-cx, y.In(1)-cy
		return math.Mod(math.Atan2(dx, -dy)*180/math.Pi+360, 360), math.Hypot(dx, dy)
	}
	fromAngle, fromRadius := toPolar(s.current(XPos), s.current(YPos))
	// The angle last given may lie past a full turn, and outlives a radius of 0.
	if last := s.Number(angle); s.Has(angle) && (fromRadius < 1e-9 || math.Abs(math.Remainder(last-fromAngle, 360)) < 1e-6) {
		fromAngle = last
	}
	toAngle, toRadius := fromAngle, fromRadius
	if c.find(XPos) >= 0 || c.find(YPos) >= 0 {
		toAngle, toRadius = toPolar(c.target(s, XPos), c.target(s, YPos))
	}
	if c.find(angle) >= 0 {
		toAngle = c.target(s, angle).Pixels
	}
	if c.find(radius) >= 0 {
		toRadius = c.target(s, radius).Pixels
	}
	if c.turn != 0 {
		sweep := math.Mod(math.Mod((toAngle-fromAngle)*c.turn, 360)+360, 360)
		fromAngle = toAngle - c.turn*(sweep+360*c.circles)
	}
	degrees, length := fromAngle+(toAngle-fromAngle)*t, fromRadius+(toRadius-fromRadius)*t
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	unit := Pixels
	if s.values[xAround].Fraction != 0 || s.values[yAround].Fraction != 0 {
		unit = Fraction
	}
	s.values[angle], s.values[radius] = Pixels(degrees), Pixels(length)
	s.values[XPos], s.values[YPos] = unit(cx+length*sin), unit(cy-length*cos)
	if s.Flag(anchorAround) {
		s.values[XAnchor], s.values[YAnchor] = s.values[XPos], s.values[YPos]
	}
}

// spline returns a point on a curve. One or two knots are the control points of
// a Bézier curve. With more, the first and the last give the directions at the
// ends of a Catmull-Rom curve through the rest.
func spline(from Length, knots []Length, to Length, t float64) Length {
	u := 1 - t
	switch len(knots) {
	case 1:
		return Length{}.plus(from, u*u).plus(knots[0], 2*u*t).plus(to, t*t)
	case 2:
		return Length{}.plus(from, u*u*u).plus(knots[0], 3*u*u*t).plus(knots[1], 3*u*t*t).plus(to, t*t*t)
	}
	last := len(knots) - 1
	points := slices.Concat([]Length{knots[0], from}, knots[1:last], []Length{to, knots[last]})
	along := min(max(t, 0), 1) * float64(last)
	i := min(int(along), last-1)
	t = along - float64(i)
	return Length{}.
		plus(points[i], (-t*t*t+2*t*t-t)/2).
		plus(points[i+1], (3*t*t*t-5*t*t+2)/2).
		plus(points[i+2], (-3*t*t*t+4*t*t+t)/2).
		plus(points[i+3], (t*t*t-t*t)/2)
}
