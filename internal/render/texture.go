package render

import (
	"image"
	"image/draw"
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

const (
	// tileApron is how far a tile overlaps its neighbours, for filters to read.
	tileApron = 32
	// linearLimit is the most texels to a pixel that linear sampling shows well.
	linearLimit = 1.2
)

// texture is pixels on the GPU, in as many tiles as the GPU's limit makes needful.
type texture struct {
	tiles  []tile
	whole  display.Rect // The picture, in texels; its clear borders may have no tiles.
	opaque bool
	scale  float64 // Of the raster that it came from.
	serial uint64  // Of the bitmap that it came from.
	again  bool    // Its picture has been uploaded before.
	used   int     // The last frame that it was in.
}

type tile struct {
	shown  image.Rectangle // Its share of the texture.
	stored image.Rectangle // That and the apron.
	levels []*ebiten.Image // Each half the size of the one before, made when needed.
	fresh  int             // How many levels are up to date.
}

func newTexture(pixels *image.RGBA, limit int) *texture {
	t := &texture{whole: display.RectOf(pixels.Rect)}
	step := limit
	if pixels.Rect.Dx() > limit || pixels.Rect.Dy() > limit {
		step -= 2 * tileApron
	}
	for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y += step {
		for x := pixels.Rect.Min.X; x < pixels.Rect.Max.X; x += step {
			shown := image.Rect(x, y, x+step, y+step).Intersect(pixels.Rect)
			stored := shown.Inset(-tileApron).Intersect(pixels.Rect)
			t.tiles = append(t.tiles, tile{shown: shown, stored: stored, levels: []*ebiten.Image{newImage(stored.Size())}})
		}
	}
	t.write(pixels)
	return t
}

// write replaces the texture's pixels with others of the same bounds.
func (t *texture) write(pixels *image.RGBA) {
	for i := range t.tiles {
		tile, packed := &t.tiles[i], pixels
		if tile.stored != pixels.Rect || pixels.Stride != 4*pixels.Rect.Dx() {
			packed = image.NewRGBA(tile.stored)
			draw.Draw(packed, tile.stored, pixels, tile.stored.Min, draw.Src)
		}
		tile.levels[0].WritePixels(packed.Pix[:packed.Stride*tile.stored.Dy()])
		tile.fresh = 1
	}
}

// bytes counts each side as the power of two that Ebitengine rounds it up to.
func (t *texture) bytes() (n int64) {
	for _, tile := range t.tiles {
		for _, level := range tile.levels {
			size := level.Bounds().Size()
			n += 4 << (bits.Len(uint(size.X-1)) + bits.Len(uint(size.Y-1)))
		}
	}
	return n
}

func (t *texture) free() {
	for _, tile := range t.tiles {
		for _, level := range tile.levels {
			level.Deallocate()
		}
	}
}

// source returns the part of t, in texels, that a node shows.
func (t *texture) source(n *display.Picture) display.Rect {
	w, h := n.Picture.Size()
	return display.Scale(t.whole.W/w, t.whole.H/h).Bounds(n.Src)
}

// level returns a tile halved n times.
func (r *renderer) level(t *tile, n int) *ebiten.Image {
	for ; t.fresh <= n; t.fresh++ {
		larger := t.levels[t.fresh-1]
		if len(t.levels) == t.fresh {
			t.levels = append(t.levels, newImage(halfSize(larger)))
		}
		r.halve(t.levels[t.fresh], larger)
	}
	return t.levels[n]
}

// texture stretches src, a part of t, over dst. No texel outside src shows, and
// upright rectangles that meet leave no seam.
func (r *renderer) texture(p pen, t *texture, src, dst display.Rect) {
	if len(t.tiles) == 0 || src.Empty() || dst.Empty() {
		return
	}
	m := display.Mapping(src, dst).Then(p.matrix)
	if _, ok := m.Invert(); !ok {
		return
	}
	sx, sy := m.Stretch()
	halvings := max(0, min(display.Pixel(math.Log2(1/max(sx, sy))-0.5), int(math.Log2(max(1, min(src.W, src.H))))))
	s := linear
	if 1/min(sx, sy) > linearLimit*float64(int(1)<<halvings) {
		s = averaged
	}
	outline := display.Snapped(m.Bounds(src))
	switch {
	case p.blocky && halvings == 0 && min(sx, sy) > 1:
		s = nearest
	case !m.Upright():
		if src == t.whole && len(t.tiles) == 1 {
			s = softEdged
		}
	case math.Abs(sx-1)*src.W < 1 && math.Abs(sy-1)*src.H < 1 && p.atRest(m.Bounds(src)):
		s = nearest
		m = display.Scale(math.Copysign(1, m.A), math.Copysign(1, m.D))
		corner := m.Bounds(src)
		m.X, m.Y = float64(outline.Min.X)-corner.X, float64(outline.Min.Y)-corner.Y
	}
	blend := blendFor(t.opaque && s != softEdged && p.look == look{alpha: 1})
	for i := range t.tiles {
		tile := &t.tiles[i]
		part, ok := tile.part(src, m, outline, p.dst.Bounds(), s)
		if !ok {
			continue
		}
		size := float64(int(1) << halvings)
		fromLevel := display.Scale(size, size).Then(display.Translate(float64(tile.stored.Min.X), float64(tile.stored.Min.Y)))
		toLevel, _ := fromLevel.Invert()
		level := r.level(tile, halvings)
		r.sample(p, level, toLevel.Bounds(part), fromLevel.Then(m), tile.limits(src, toLevel, level.Bounds()), s, blend)
	}
}

// atRest reports whether a rectangle stands on a whole or half pixel of the game,
// and so is better moved to a whole pixel of the device than blurred. Anything
// else is taken to be gliding, which must be smooth.
func (p pen) atRest(r display.Rect) bool {
	onGrid := func(v float64) bool { return math.Abs(2*v-math.Round(2*v)) < 1e-6 }
	return onGrid((r.X-p.stage.X)/p.stage.A) && onGrid((r.Y-p.stage.Y)/p.stage.D)
}

// part returns the texels that a tile's quad should span, for m to show src
// within a clip. Upright, src fills the pixels of outline exactly.
func (t *tile) part(src display.Rect, m display.Matrix, outline, clip image.Rectangle, s sampling) (display.Rect, bool) {
	part := src.Intersect(display.RectOf(t.shown))
	if part.Empty() {
		return part, false
	}
	if !m.Upright() {
		if s == softEdged {
			sx, sy := m.Stretch()
			part = grown(part, 0.5/sx, 0.5/sy)
		}
		return part, touched(m.Bounds(part)).Overlaps(clip)
	}
	area := outline
	if !display.Snapped(src).In(t.shown) {
		area = area.Intersect(display.Snapped(m.Bounds(part)))
	}
	area = area.Intersect(clip)
	inverse, _ := m.Invert()
	return inverse.Bounds(display.RectOf(area)), !area.Empty()
}

// limits returns the texels of a level that hold nothing from outside src.
func (t *tile) limits(src display.Rect, toLevel display.Matrix, level image.Rectangle) image.Rectangle {
	const almostHalf = 0.49
	inLevel := toLevel.Bounds(src)
	limits := display.Snapped(grown(inLevel, -almostHalf, -almostHalf))
	// The last texel of a level may be only partly there, yet holds nothing foreign.
	if display.Pixel(src.X+src.W) >= t.stored.Max.X {
		limits.Max.X = level.Max.X
	}
	if display.Pixel(src.Y+src.H) >= t.stored.Max.Y {
		limits.Max.Y = level.Max.Y
	}
	x, y := inLevel.Intersect(display.RectOf(level)).Center()
	middle := image.Pt(int(x), int(y))
	limits.Min = image.Pt(min(limits.Min.X, middle.X), min(limits.Min.Y, middle.Y))
	limits.Max = image.Pt(max(limits.Max.X, middle.X+1), max(limits.Max.Y, middle.Y+1))
	return limits.Intersect(level)
}
