package text

import (
	"image/color"
	"iter"
	"math"
	"math/rand/v2"
	"time"
)

// The per-letter effects. Distances are in ems.
const (
	waveHeight = 0.2
	wavePeriod = 1500 * time.Millisecond
	waveLag    = 100 * time.Millisecond // from one letter to the next

	shakeWidth, shakeHeight = 0.05, 0.125
	shakeStep               = 50 * time.Millisecond

	shoutZoom = 2
	letterMid = 0.35 // above the baseline: the point a letter grows from
)

// Mark is one thing to draw, in game pixels from the layout's top left corner:
// a glyph, or a rule such as an underline.
type Mark struct {
	Glyph Glyph // the zero Glyph for a rule
	Color color.NRGBA
	X, Y  float64 // a glyph's origin on the baseline, or a rule's top left corner

	Size   float64 // of the glyph's em
	Spread float64 // how far the glyph is grown, for an outline
	Zoom   float64 // enlarges the glyph about its origin, for a moment
	Moving bool    // the glyph glides, so should not be snapped to pixels

	Width, Height float64 // of a rule
}

// IsRule reports whether m is a filled rectangle.
func (m Mark) IsRule() bool { return m.Glyph.face == nil }

// Marks yields what to draw, back to front, for a reveal and the time that
// drives the per-letter effects.
func (l *Layout) Marks(r Reveal, now time.Duration) iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		for i := range l.outlines {
			if !l.layer(r, now, &l.outlines[i], yield) {
				return
			}
		}
		l.layer(r, now, nil, yield)
	}
}

// layer yields the marks of one outline, or with none those of the letters.
func (l *Layout) layer(r Reveal, now time.Duration, outline *Outline, yield func(Mark) bool) bool {
	v, t := l.view(r), typist{pace: r.pace}
	for i := v.start; i < v.end; i++ {
		c := &l.clusters[i]
		p := pen{x: c.x, y: l.lines[c.line].baseline - v.scroll, zoom: 1, alpha: 1, outline: outline}
		if outline != nil {
			p.x, p.y, p.spread = p.x+outline.X, p.y+outline.Y, outline.Width
		}
		if i >= v.typed {
			if at, entrance := t.strike(c); r.elapsed < at+entrance {
				p.enter(c.look, (r.elapsed-at)/entrance)
			}
		}
		if !p.draw(c, now, yield) {
			return false
		}
	}
	return true
}

// A pen draws one cluster in one layer.
type pen struct {
	x, y, zoom, alpha, spread float64
	outline                   *Outline
}

// enter sets the pen for a letter that is part of the way to arriving.
func (p *pen) enter(k *look, progress float64) {
	if k.shout {
		p.zoom = shoutZoom - (shoutZoom-1)*progress
	}
	if k.fade || !k.shout {
		p.alpha = progress
	}
}

func (p *pen) draw(c *cluster, now time.Duration, yield func(Mark) bool) bool {
	k := c.look
	if k.underline > 0 && c.advance > 0 && !yield(p.rule(c, c.face.underline, k.underline)) {
		return false
	}
	dx, dy := displacement(c, now)
	midX, midY := c.advance/2, -letterMid*k.size
	for i := range c.glyphs {
		g := &c.glyphs[i]
		m := Mark{Glyph: g.Glyph, Color: p.color(g.look), Size: g.look.size, Spread: p.spread, Zoom: p.zoom, Moving: k.wave > 0}
		m.X = p.x + dx + midX + (float64(g.x)-midX)*p.zoom
		m.Y = p.y + dy + midY + (float64(g.y)-midY)*p.zoom
		m.Glyph.silhouette = g.face.bitmap != nil && p.outline != nil
		if g.face.inColor && p.outline == nil {
			m.Color = color.NRGBA{0xff, 0xff, 0xff, m.Color.A}
		}
		if !yield(m) {
			return false
		}
	}
	return !k.strikethrough || c.advance <= 0 || yield(p.rule(c, c.face.strikethrough, 1))
}

// rule returns a line across c whose top is height ems above the baseline.
func (p *pen) rule(c *cluster, height, weight float64) Mark {
	size := c.look.size
	return Mark{
		Color: p.color(c.look),
		X:     p.x - p.spread, Width: c.advance + 2*p.spread,
		Y: p.y - height*size - p.spread, Height: max(c.face.thickness*size, 1)*weight + 2*p.spread,
	}
}

func (p *pen) color(k *look) color.NRGBA {
	c := k.color
	if p.outline != nil {
		if c = p.outline.Color; k.hasOutlineColor {
			c = k.outlineColor
		}
	}
	c.A = uint8(float64(c.A)*k.alpha*p.alpha + 0.5)
	return c
}

// displacement returns how far {wave} and {shake} have moved a cluster.
func displacement(c *cluster, now time.Duration) (dx, dy float64) {
	k := c.look
	behind, track := time.Duration(c.phase)*waveLag, uint64(c.phase)
	if k.hasLag { // Every letter makes the same moves, each a little later.
		now -= time.Duration(float64(c.phase) * k.lag * float64(time.Second))
		behind, track = 0, 0
	}
	if k.wave > 0 {
		turn := (now%wavePeriod - behind) % wavePeriod
		dy = -k.wave * waveHeight * k.size * math.Sin(2*math.Pi*turn.Seconds()/wavePeriod.Seconds())
	}
	if k.shake > 0 {
		var noise rand.PCG
		noise.Seed(track, uint64(now/shakeStep))
		signed := func() float64 { return float64(int64(noise.Uint64())) / (1 << 63) }
		dx += k.shake * shakeWidth * k.size * signed()
		dy += k.shake * shakeHeight * k.size * signed()
	}
	return dx, dy
}
