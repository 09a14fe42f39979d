package render

import (
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/text"
)

const (
	glyphBudget   = 32 << 20 // bytes of glyph textures
	glyphOverhead = 128      // bytes that it takes to keep track of one

	// Small glyphs are rasterised at several positions within a pixel, which
	// keeps letters evenly spaced although each is drawn on whole pixels.
	glyphShifts       = 4
	largestShiftedEm  = 64
	glyphSizeSteps    = 8   // in one pixel
	zoomStepsInOctave = 3   // sizes rasterised while a zoom doubles
	glyphReach        = 3   // ems from its origin beyond which a glyph has no ink
	staleTexts        = 256 // out of sight, whose scale may still be remembered
)

// glyphs draws text. Letters are rasterised at the size they have on the
// device, so they are sharp in any window. The zero value is ready to use.
type glyphs struct {
	textures map[glyphKey]glyphTexture
	sheets   sheets
	scales   map[*text.Layout]scaleHistory
	drawn    int // texts in this frame
	// coarse is set on drawing text that is being zoomed, from glyphs of a
	// nearby size. Drawing it again at the same scale makes it sharp.
	coarse bool
}

type glyphKey struct {
	glyph               text.Glyph
	size, spread, shift float32
}

type glyphTexture struct {
	spot               // with no sheet for a glyph with no ink
	corner image.Point // from the glyph's origin
}

// scaleHistory remembers two scales, so that a text drawn at both in every
// frame is not taken to be zooming.
type scaleHistory struct {
	last, previous float64
	changes        int // in a row
}

// beginFrame forgets the scales once most are of texts that have gone, as they keep those alive.
func (g *glyphs) beginFrame() {
	if len(g.scales) > 2*g.drawn+staleTexts {
		g.scales = nil
	}
	g.drawn, g.coarse = 0, false
}

// draw draws t, with m mapping its game pixels to those of dst.
func (g *glyphs) draw(b *batch, dst *ebiten.Image, t *display.Text, m display.Matrix, alpha float64) {
	stretch := max(math.Hypot(m.A, m.B), math.Hypot(m.C, m.D))
	if t.Layout == nil || !(stretch > 0 && alpha > 0) || math.IsInf(stretch, 0) {
		return
	}
	pen := glyphPen{glyphs: g, batch: b, dst: dst, m: m, alpha: float32(alpha), stretch: stretch, scale: stretch}
	// A letterbox rounds its sides to pixels, so the two scales may differ a little.
	pen.snapped = m.B == 0 && m.C == 0 && m.A > 0 && math.Abs(m.A-m.D) < m.A/100
	if g.zooming(t.Layout, stretch) {
		pen.scale = math.Exp2(math.Ceil(math.Log2(stretch)*zoomStepsInOctave) / zoomStepsInOctave)
		pen.snapped, g.coarse = false, true
	}
	for mark := range t.Layout.Marks(t.Reveal, t.Time) {
		switch {
		case mark.Color.A == 0:
		case mark.IsRule():
			pen.rule(&mark)
		default:
			pen.glyph(&mark)
		}
	}
}

// zooming reports whether a text's scale keeps changing. A single change, such
// as going full screen, is not a zoom.
func (g *glyphs) zooming(l *text.Layout, scale float64) bool {
	if g.drawn++; g.scales == nil {
		g.scales = map[*text.Layout]scaleHistory{}
	}
	h := g.scales[l]
	// The same rotation gives scales that differ in their last digits.
	same := func(other float64) bool { return math.Abs(scale-other) < scale*1e-9 }
	switch {
	case same(h.last) && h.changes == 0:
		return false
	case same(h.last):
		h.changes = 0
	case same(h.previous) || h.last == 0:
		h = scaleHistory{scale, h.last, 0}
	default:
		h = scaleHistory{scale, h.last, h.changes + 1}
	}
	g.scales[l] = h
	return h.changes > 1
}

func (g *glyphs) bytes() int { return g.sheets.bytes + len(g.textures)*glyphOverhead }

// texture returns a glyph's texture, rasterising it if need be. A full cache
// is emptied: what is on screen is soon drawn again.
func (p *glyphPen) texture(key glyphKey) glyphTexture {
	t, ok := p.textures[key]
	if ok {
		return t
	}
	if p.textures == nil || p.bytes() > glyphBudget {
		p.batch.flush()
		p.sheets.free()
		p.textures = map[glyphKey]glyphTexture{}
	}
	if ink := key.glyph.Rasterize(float64(key.size), float64(key.spread), float64(key.shift)); ink != nil {
		// A clear border lets the edges fade out when the glyph is filtered.
		padded := image.NewRGBA(ink.Bounds().Inset(-1))
		draw.Draw(padded, ink.Bounds(), ink, ink.Bounds().Min, draw.Src)
		t = glyphTexture{p.sheets.put(padded), padded.Rect.Min} // What waits in the batch lies elsewhere.
	}
	p.textures[key] = t
	return t
}

// A glyphPen draws the marks of one text.
type glyphPen struct {
	*glyphs
	batch   *batch
	dst     *ebiten.Image
	m       display.Matrix
	alpha   float32
	stretch float64 // device pixels in a game pixel
	scale   float64 // texture pixels in a game pixel
	snapped bool    // texture pixels can fall exactly on device pixels
}

func (p *glyphPen) glyph(mark *text.Mark) {
	x, y := p.m.Apply(mark.X, mark.Y)
	reach, b := (glyphReach*mark.Size+mark.Spread)*mark.Zoom*p.stretch, p.dst.Bounds()
	if !(x+reach > float64(b.Min.X) && x-reach < float64(b.Max.X) && y+reach > float64(b.Min.Y) && y-reach < float64(b.Max.Y)) {
		return
	}
	scale := min(p.scale, text.MaxRasterSize/mark.Size, text.MaxRasterSpread/mark.Spread)
	stepped := func(length float64) float32 {
		return float32(math.Round(length*scale*glyphSizeSteps) / glyphSizeSteps)
	}
	key := glyphKey{glyph: mark.Glyph, size: stepped(mark.Size), spread: stepped(mark.Spread)}
	snapped := p.snapped && scale == p.scale && mark.Zoom == 1 && !mark.Moving
	if snapped {
		if x = math.Round(x*glyphShifts) / glyphShifts; key.size <= largestShiftedEm {
			key.shift = float32(x - math.Floor(x))
		}
	}
	t := p.texture(key)
	if t.sheet == nil {
		return
	}
	corner := t.corner.Sub(t.area.Min)
	m, s := display.Translate(float64(corner.X), float64(corner.Y)), nearest
	if snapped {
		m.X, m.Y = m.X+math.Round(x-float64(key.shift)), m.Y+math.Round(y)
	} else {
		m, s = m.Then(p.place(mark, mark.Zoom/scale, mark.Zoom/scale)), linear
	}
	q := newQuad(display.RectOf(t.area), m, p.color(mark), edges(t.area))
	p.batch.add(stroke{dst: p.dst, program: program{file: "picture", sampling: s}, images: [4]*ebiten.Image{t.sheet}}, &q)
}

func (p *glyphPen) rule(mark *text.Mark) {
	m := p.place(mark, mark.Width, mark.Height)
	if p.snapped {
		m = display.Matrix{A: math.Round(m.X+m.A) - math.Round(m.X), D: max(math.Round(m.D), 1), X: math.Round(m.X), Y: math.Round(m.Y)}
	}
	q := newQuad(display.Rect{W: 1, H: 1}, m, p.color(mark), [4]float32{})
	p.batch.add(stroke{dst: p.dst, program: program{file: "flat"}}, &q)
}

// place scales a texture into game pixels and takes it to the mark's place on the device.
func (p *glyphPen) place(mark *text.Mark, scaleX, scaleY float64) display.Matrix {
	return display.Matrix{A: scaleX, D: scaleY, X: mark.X, Y: mark.Y}.Then(p.m)
}

// color returns a mark's, premultiplied.
func (p *glyphPen) color(mark *text.Mark) [4]float32 {
	c, a := mark.Color, p.alpha*float32(mark.Color.A)/0xff
	return [4]float32{a * float32(c.R) / 0xff, a * float32(c.G) / 0xff, a * float32(c.B) / 0xff, a}
}
