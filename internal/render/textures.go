package render

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/picture"
)

const (
	textureBudget = 512 << 20 // Bytes, beyond which textures not in the frame are freed.
	// Most pictures are shown once, so only so many bytes of them are kept when they
	// have left the frame. One that has had to be fetched twice does not count.
	passingBudget  = 4 << 20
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
	loaded   int // The last frame for which pictures were readied.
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
	t.loaded = t.frame
	l := loader{textures: t, outputScale: outputScale, wait: false}
	eachPicture(root, display.Scale(scale, scale), l.picture)
	if wait && (l.missing || l.blurry) { // All are being decoded by now, side by side.
		l.readiness, l.wait = readiness{}, true
		eachPicture(root, display.Scale(scale, scale), l.picture)
	}
	return l.readiness
}

// eachPicture visits the pictures under n, with the scale at which m draws each.
func eachPicture(n display.Node, m display.Matrix, visit func(p *picture.Picture, scale float64)) {
	switch n := n.(type) {
	case *display.Group:
		m = n.Matrix.Then(m)
		for _, child := range n.Children {
			eachPicture(child, m, visit)
		}
		eachPicture(n.Mask, m, visit)
	case *display.Blend:
		eachPicture(n.From, m, visit)
		eachPicture(n.To, m, visit)
		eachPicture(n.Control, m, visit)
	case *display.Mosaic:
		eachPicture(n.Child, m, visit)
	case *display.Picture:
		if n.Picture != nil && !n.Src.Empty() {
			// A part that is stretched one way only, as in a frame, needs no more detail.
			x, y := display.Mapping(n.Src, n.Dst).Then(m).Stretch()
			visit(n.Picture, min(x, y))
		}
	}
}

func (l *loader) picture(p *picture.Picture, drawn float64) {
	p.Cache().SetOutputScale(l.outputScale)
	scale := p.Scale(drawn / l.outputScale)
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
	uploaded := &texture{}
	if !raster.Clear {
		uploaded = t.newTexture(raster.Pixels)
	}
	uploaded.whole = display.Rect{W: float64(raster.Width), H: float64(raster.Height)}
	uploaded.opaque, uploaded.scale = raster.Opaque, raster.Scale
	t.pictures[p] = uploaded
	t.uploads++
	uploaded.again = p.WasUploaded()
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
	t.evict()
	t.frame++
}

func (t *textures) evict() {
	var total, passing int64
	for _, held := range t.pictures {
		if total += held.bytes(); held.used < t.loaded && !held.again {
			passing += held.bytes()
		}
	}
	if total <= t.budget && passing <= passingBudget {
		return
	}
	byAge := func(a, b *picture.Picture) int { return t.pictures[a].used - t.pictures[b].used }
	for _, p := range slices.SortedFunc(maps.Keys(t.pictures), byAge) {
		held := t.pictures[p]
		if held.used >= t.loaded || total <= t.budget && (held.again || passing <= passingBudget) {
			continue
		}
		if total -= held.bytes(); !held.again {
			passing -= held.bytes()
		}
		held.free()
		delete(t.pictures, p)
		p.SetUploaded(false)
	}
}
