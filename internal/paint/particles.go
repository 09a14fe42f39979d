package paint

import (
	"math"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

const maxParticles = 10_000

// spread is a range from which each particle draws a number.
type spread struct{ low, high float64 }

// spreadOf reads a field that is a number or a pair of them.
func spreadOf(r *value.Record, field string, low, high float64) spread {
	v := r.Get(field)
	if _, ok := value.Number(v); ok {
		v = value.Tuple{v, v}
	}
	if n, _ := builtin.Numbers(v); len(n) == 2 {
		return spread{n[0], n[1]}
	}
	return spread{low, high}
}

// dice draws the numbers of one particle.
type dice struct{ seed, throws uint64 }

func (d *dice) within(s spread) float64 {
	d.throws++
	return s.low + (s.high-s.low)*timeline.Chance(timeline.Mix(d.seed, d.throws))
}

var unit = spread{0, 1}

// emitter is how particles move. Each one is born again as soon as it is gone,
// so where it is depends only on the time.
type emitter struct {
	count          int
	xspeed, yspeed spread // In pixels a second.
	sideways       bool   // They cross the room from side to side.
	border         float64
	start          float64 // The longest that one waits to be born.
	fast           bool    // They have been going since before they were shown.

	// With a lifetime they are born within the origin, and fade rather than leave.
	lifetime spread
	origin   value.Tuple
	gravity  float64

	sway, spin, zoom, alpha spread
}

func snow(r *value.Record) emitter {
	return emitter{
		count: particleCount(r, 10), xspeed: spreadOf(r, "xspeed", 20, 50), yspeed: spreadOf(r, "yspeed", 100, 200),
		sideways: r.Flag("horizontal", false), border: number(r, "border", 50), start: number(r, "start", 0), fast: r.Flag("fast", false),
		zoom: spread{1, 1}, alpha: spread{1, 1},
	}
}

func emitterOf(r *value.Record) emitter {
	e := emitter{
		count: particleCount(r, 50), xspeed: spreadOf(r, "xspeed", -20, 20), yspeed: spreadOf(r, "yspeed", 60, 120),
		border: number(r, "border", 50), start: number(r, "start", 0), fast: r.Flag("fast", true),
		lifetime: spreadOf(r, "lifetime", 0, 0), origin: items(r, "origin"), gravity: number(r, "gravity", 0),
		sway: spreadOf(r, "sway", 0, 0), spin: spreadOf(r, "spin", 0, 0),
		zoom: spreadOf(r, "zoom", 1, 1), alpha: spreadOf(r, "alpha", 1, 1),
	}
	e.sideways = math.Abs(e.xspeed.low+e.xspeed.high) > math.Abs(e.yspeed.low+e.yspeed.high)
	return e
}

func particleCount(r *value.Record, fallback float64) int {
	if n := number(r, "count", fallback); n > 0 {
		return int(min(n, maxParticles))
	}
	return 0
}

func (j *job) particles(r *value.Record, e emitter, c Context) Drawing {
	sprite := j.draw(r.Get("child"), c.part(1, c.Room))
	if sprite.Node == nil || e.count == 0 || !j.spendOnCopies(sprite.Node, e.count) {
		return Drawing{Size: c.Room, Next: sprite.Next}
	}
	g := newCollage(e.count)
	groups, child := make([]display.Group, e.count), []display.Node{sprite.Node}
	centred := display.Translate(-sprite.Size.W/2, -sprite.Size.H/2)
	for i := range groups {
		if m, alpha := e.particle(timeline.Mix(c.Seed, uint64(i)), c.Time.Seconds(), c.Room); alpha > 0 {
			groups[i] = display.Group{Children: child, Matrix: centred.Then(m), Alpha: min(alpha, 1)}
			g.add(&groups[i], c.Time)
		}
	}
	g.next = c.Time
	return g.drawing(c.Room)
}

// particle returns where the centre of a particle is at a time, and its opacity.
func (e *emitter) particle(seed uint64, now float64, room display.Size) (display.Matrix, float64) {
	// What sets the length of a life is the same for all of a particle's lives.
	d := dice{seed: seed}
	vx, vy, life := d.within(e.xspeed), d.within(e.yspeed), d.within(e.lifetime)
	field := display.Size{W: room.W + 2*e.border, H: room.H + 2*e.border}
	crosses := life <= 0
	if crosses {
		life = field.H / max(math.Abs(vy), 1)
		if e.sideways {
			life = field.W / max(math.Abs(vx), 1)
		}
	}
	if e.fast {
		now += d.within(unit) * life
	} else {
		now -= d.within(unit) * e.start
	}
	if now < 0 || !(life > 0) {
		return display.Matrix{}, 0
	}
	lives := math.Floor(now / life)
	age := now - lives*life
	d = dice{seed: timeline.Mix(^seed, math.Float64bits(lives))}
	x, y, alpha := d.within(unit), d.within(unit), d.within(e.alpha)
	if crosses {
		if e.sideways {
			x = 0
		} else {
			y = 0
		}
		x, y = wrap(x*field.W+vx*age, field.W)-e.border, wrap(y*field.H+vy*age, field.H)-e.border
	} else {
		from := e.birthplace(room)
		x, y = from.X+x*from.W+vx*age, from.Y+y*from.H+vy*age+e.gravity*age*age/2
		const fade = 0.25 // Of its life, at each end.
		alpha *= min(age/life/fade, (1-age/life)/fade, 1)
	}
	x += d.within(e.sway) * math.Sin(age*d.within(spread{1, 2})+d.within(unit)*2*math.Pi)
	zoom := d.within(e.zoom)
	return display.Scale(zoom, zoom).Then(display.Rotate(d.within(e.spin) * age)).Then(display.Translate(x, y)), alpha
}

// birthplace reads the origin, a point or a rectangle; by default it is the room.
func (e *emitter) birthplace(room display.Size) display.Rect {
	if len(e.origin) != 2 && len(e.origin) != 4 {
		return room.Rect()
	}
	var n [4]float64
	for i, v := range e.origin {
		l, _ := timeline.LengthOf(v)
		n[i] = l.In([...]float64{room.W, room.H}[i%2])
	}
	return display.Rect{X: n[0], Y: n[1], W: n[2], H: n[3]}
}

// wrap brings n into the range from 0 up to length.
func wrap(n, length float64) float64 {
	if length <= 0 {
		return 0
	}
	return n - math.Floor(n/length)*length
}
