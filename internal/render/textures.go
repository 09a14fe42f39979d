package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/picture"
)

const (
	textureBudget  = 256 << 20 // Bytes, beyond which textures not in the frame are freed.
	largestTile    = 8192
	bitmapLifetime = 120 // Frames for which a bitmap's texture outlasts it.
)

// textures keeps the pictures and bitmaps of recent frames on the GPU.
type textures struct {
	pictures map[*picture.Picture]*texture
	bitmaps  map[any]*texture
	budget   int64
	tileSize int
	frame    int
	uploads  int // Of pictures, ever. When it changes, the same frame may look different.
}

func newTextures(budget int64) textures {
	return textures{
		pictures: map[*picture.Picture]*texture{},
		bitmaps:  map[any]*texture{},
		budget:   budget,
		tileSize: largestTile,
	}
}

// readiness says what is keeping a frame from looking as it should.
type readiness struct {
	missing bool // A picture is being decoded.
	blurry  bool // A vector drawing is being rasterised at a better scale.
	failed  bool // A picture will never come.
}

// loader uploads the pictures in a display list, and asks for those not decoded.
type loader struct {
	*textures
	readiness
	outputScale float64
	wait        bool
}

// load readies root to be drawn at a scale, waiting for its pictures or not.
func (t *textures) load(root display.Node, scale, outputScale float64, wait bool) readiness {
	l := loader{textures: t, outputScale: outputScale, wait: false}
	l.node(root, display.Scale(scale, scale))
	if wait && (l.missing || l.blurry) { // All are being decoded by now, side by side.
		l.readiness, l.wait = readiness{}, true
		l.node(root, display.Scale(scale, scale))
	}
	return l.readiness
}

func (l *loader) node(n display.Node, m display.Matrix) {
	switch n := n.(type) {
	case *display.Group:
		m = n.Matrix.Then(m)
		for _, child := range n.Children {
			l.node(child, m)
		}
		l.node(n.Mask, m)
	case *display.Blend:
		l.node(n.From, m)
		l.node(n.To, m)
		l.node(n.Control, m)
	case *display.Mosaic:
		l.node(n.Child, m)
	case *display.Picture:
		if n.Picture != nil && !n.Src.Empty() {
			// A part that is stretched one way only, as in a frame, needs no more detail.
			x, y := display.Mapping(n.Src, n.Dst).Then(m).Stretch()
			l.picture(n.Picture, min(x, y)/l.outputScale)
		}
	}
}

func (l *loader) picture(p *picture.Picture, zoom float64) {
	p.Cache().SetOutputScale(l.outputScale)
	scale := p.Scale(zoom)
	t := l.pictures[p]
	if t == nil || !serves(p, t.scale, scale) {
		fetch := p.Raster
		if l.wait {
			fetch = p.Wait
		}
		if raster := fetch(scale); raster != nil && (t == nil || raster.Scale != t.scale) {
			t = l.upload(p, raster)
		}
		failed := p.Err() != nil
		l.failed = l.failed || failed
		l.missing = l.missing || !failed && t == nil
		l.blurry = l.blurry || !failed && t != nil && !serves(p, t.scale, scale)
	}
	if t != nil {
		t.used = l.frame
	}
}

// serves reports whether a raster will do in place of one at the scale wanted:
// it is the largest there can be, or halving it leads there.
func serves(p *picture.Picture, have, want float64) bool {
	fraction, _ := math.Frexp(have / want)
	return have >= want && (fraction == 0.5 || have == p.Scale(math.Inf(1)))
}

func (t *textures) newTexture(pixels *image.RGBA) *texture {
	return newTexture(pixels, min(t.tileSize, ebiten.MaxImageSize()))
}

func (t *textures) upload(p *picture.Picture, raster *picture.Raster) *texture {
	if old := t.pictures[p]; old != nil {
		old.free()
	}
	uploaded := t.newTexture(raster.Pixels)
	uploaded.whole = display.Rect{W: float64(raster.Width), H: float64(raster.Height)}
	uploaded.opaque, uploaded.scale = raster.Opaque, raster.Scale
	t.pictures[p] = uploaded
	t.uploads++
	p.SetUploaded(true)
	return uploaded
}

// bitmap returns the texture of b, brought up to date, or nil if b has no pixels.
func (t *textures) bitmap(b *display.Bitmap) *texture {
	if b.Pixels == nil || b.Pixels.Rect.Empty() {
		return nil
	}
	key := cmp.Or(b.Key, any(b.Pixels))
	held := t.bitmaps[key]
	switch {
	case held == nil || held.whole != display.RectOf(b.Pixels.Rect):
		if held != nil {
			held.free()
		}
		held = t.newTexture(b.Pixels)
		held.opaque = b.Pixels.Opaque()
		t.bitmaps[key] = held
	case held.serial != b.Serial:
		held.write(b.Pixels)
		held.opaque = b.Pixels.Opaque()
	}
	held.serial, held.used = b.Serial, t.frame
	return held
}

// endFrame frees old bitmaps, and the least recently used pictures beyond the budget.
func (t *textures) endFrame() {
	for key, held := range t.bitmaps {
		if t.frame-held.used > bitmapLifetime {
			held.free()
			delete(t.bitmaps, key)
		}
	}
	var total int64
	for _, held := range t.pictures {
		total += held.bytes()
	}
	if total > t.budget {
		t.evict(total - t.budget)
	}
	t.frame++
}

func (t *textures) evict(excess int64) {
	var unused []*picture.Picture
	for p, held := range t.pictures {
		if held.used < t.frame {
			unused = append(unused, p)
		}
	}
	slices.SortFunc(unused, func(a, b *picture.Picture) int { return t.pictures[a].used - t.pictures[b].used })
	for _, p := range unused {
		if excess <= 0 {
			break
		}
		excess -= t.pictures[p].bytes()
		t.pictures[p].free()
		delete(t.pictures, p)
		p.SetUploaded(false)
	}
}
