package svg

import (
	"cmp"
	"image"
	"strings"
)

// Work is counted in pixels painted, and everything else by roughly its cost in those.
const (
	maxWork     = 1 << 30
	elementWork = 500
	stepWork    = 50
	edgeWork    = 4
	byteWork    = 10

	maxLayerBytes = 512 << 20
)

// canvas draws one document once.
type canvas struct {
	*Document
	scan
	target *layer
	spare  []*layer
	layers int
	depth  int
}

// Draw returns the drawing stretched to a size in pixels, with premultiplied alpha.
func (d *Document) Draw(width, height int) (*image.RGBA, error) {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	c := canvas{Document: d, target: &layer{RGBA: pixels}}
	own := ownSize(d.root)
	c.element(d.root, newState(scaling(point{float64(width) / own.x, float64(height) / own.y}), own), own)
	if c.exhausted() {
		return nil, errTooComplex
	}
	return pixels, nil
}

func (c *canvas) exhausted() bool { return c.work > maxWork }

func (c *canvas) giveUp() { c.work = maxWork + 1 }

// weigh counts the work of reading e's attributes.
func (c *canvas) weigh(e *element) {
	c.work += elementWork
	for _, v := range e.attributes {
		if !c.exhausted() {
			c.work += (1 + min(len(v), maxWork/2/byteWork)) * byteWork
		}
	}
}

// element draws e. Room is the size that an svg or symbol is given, if any.
func (c *canvas) element(e *element, s state, room point) {
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > maxNesting { // Something refers to itself.
		c.giveUp()
	}
	if c.exhausted() || e.get("display") == "none" {
		return
	}
	c.weigh(e)
	s = s.within(e)
	opacity := fraction(e.get("opacity"), 1)
	if s.clipping {
		opacity = 1
	}
	clip, mask := c.cover(e.get("clip-path"), "clipPath"), c.cover(e.get("mask"), "mask")
	// Opacity needs no layer if only one thing is painted.
	single := len(e.children) == 0 && e.name != "use" && (s.fill == "none" || s.line == "none")
	if clip == nil && mask == nil && (opacity == 1 || single) {
		s.fillOpacity *= opacity
		s.strokeOpacity *= opacity
		c.content(e, s, room)
		return
	}
	c.onLayer(func() { c.content(e, s, room) }, func(l *layer) {
		c.applyCover(l, clip, s)
		c.applyCover(l, mask, s)
		l.drawOn(c.target, opacity)
	})
}

func (c *canvas) content(e *element, s state, room point) {
	at := func(x, y string, fallback point) point {
		return point{length(e.get(x), s.viewport.x, fallback.x), length(e.get(y), s.viewport.y, fallback.y)}
	}
	switch e.name {
	case "g", "a", "switch":
		c.children(e, s)
	case "use":
		if used := c.find(e.get("href")); used != nil {
			s.matrix = translation(at("x", "y", point{})).then(s.matrix)
			c.element(used, s, at("width", "height", cmp.Or(declaredSize(used), s.viewport)))
		}
	case "svg", "symbol":
		if e.name == "symbol" && room == (point{}) {
			return // Only use shows it.
		}
		if e != c.root {
			s.matrix = translation(at("x", "y", point{})).then(s.matrix)
		}
		s.viewport = cmp.Or(room, at("width", "height", s.viewport))
		if view, ok := viewBox(e); ok {
			s.matrix, s.viewport = fit(view, s.viewport, e.get("preserveAspectRatio")).then(s.matrix), view.size
		}
		c.children(e, s)
	default:
		c.shape(e, &s)
	}
}

func declaredSize(e *element) point {
	return point{length(e.get("width"), 0, 0), length(e.get("height"), 0, 0)}
}

func (c *canvas) children(e *element, s state) {
	for _, child := range e.children {
		c.work++
		if c.element(child, s, point{}); c.exhausted() {
			return
		}
	}
}

func (c *canvas) shape(e *element, s *state) {
	p := &path{tolerance: flatness / s.matrix.magnification()}
	if p.shape(e, s.viewport); len(p.contours) == 0 || s.hidden {
		return
	}
	c.work += p.steps * stepWork
	if s.clipping {
		c.fill(p, s.matrix, s.clipEvenOdd, newInk(rgba{3: 1}, 1))
		return
	}
	if b := c.brush(s.fill, s, p, s.fillOpacity); b != nil {
		c.fill(p, s.matrix, s.evenOdd, b)
	}
	if b := c.brush(s.line, s, p, s.strokeOpacity); b != nil && s.stroke.width > 0 {
		c.work += len(s.stroke.dashes)
		c.fill(s.stroke.outline(p), s.matrix, false, b)
	}
}

// brush returns what paints a fill or a stroke, or nil if nothing does.
func (c *canvas) brush(paint string, s *state, p *path, opacity float64) brush {
	if paint == "none" {
		return nil
	}
	c.work += len(paint)
	if e := c.find(paint); isGradient(e) {
		e = c.inherited(e)
		c.weigh(e)
		c.work += rampSize * byteWork
		for _, stop := range e.children {
			c.weigh(stop)
		}
		return newGradient(e, s, p.bounds(identity()), opacity)
	}
	if strings.HasPrefix(paint, "url(") {
		_, paint, _ = strings.Cut(paint, ") ") // A colour to fall back on may follow.
	}
	if k := newInk(colorOr(paint, s.color, rgba{}), opacity); k != 0 {
		return k
	}
	return nil
}

func (c *canvas) fill(p *path, m matrix, evenOdd bool, b brush) {
	if c.work += p.steps * stepWork; p.full() {
		c.giveUp()
	}
	if c.exhausted() {
		return
	}
	c.add(p, m, c.target.Rect)
	c.spans(evenOdd, func(y, from, to int, coverage uint64) { b.paint(c.target.run(y, from, to), from, y, coverage) })
	c.target.used = c.target.used.Union(c.area)
}

// cover returns the clip path or mask that a property refers to, or nil.
func (c *canvas) cover(reference, name string) *element {
	if e := c.find(reference); e != nil && e.name == name && !fitsItsTarget(e) {
		return e
	}
	return nil
}

// applyCover keeps what a clip path or a mask lets through of l.
func (c *canvas) applyCover(l *layer, cover *element, user state) {
	if cover == nil {
		return
	}
	c.weigh(cover)
	s := newState(user.matrix, user.viewport).within(cover)
	s.clipping = cover.name == "clipPath"
	c.onLayer(func() { c.children(cover, s) }, func(mask *layer) {
		l.maskBy(mask, !s.clipping && cover.get("mask-type") != "alpha")
	})
}

// onLayer has something drawn on a clear layer, and then lends that layer to use.
func (c *canvas) onLayer(draw func(), use func(*layer)) {
	outer := c.target
	if last := len(c.spare) - 1; last >= 0 {
		c.target, c.spare = c.spare[last], c.spare[:last]
	} else if c.layers++; c.layers <= maxLayerBytes/max(1, len(outer.Pix)) {
		c.target = &layer{RGBA: image.NewRGBA(outer.Rect)}
	} else {
		c.giveUp()
		return
	}
	draw()
	l := c.target
	c.target = outer
	if !c.exhausted() {
		c.work += 2 * l.used.Dx() * l.used.Dy()
		use(l)
	}
	l.clear()
	c.spare = append(c.spare, l)
}
