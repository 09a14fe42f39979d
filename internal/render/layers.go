package render

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

const (
	layerStep     = 256 // Layers come in multiples of this, so that they can be reused.
	layerLifetime = 240 // Frames for which an unused layer is kept.
)

// layerPool lends out images to draw on off screen.
type layerPool struct {
	free  []layer
	frame int
}

// layer is a loan from the pool.
type layer struct {
	*ebiten.Image // As large as was asked for, at the origin.
	backing       *ebiten.Image
	returned      int
}

func newImage(size image.Point) *ebiten.Image {
	// An image on Ebitengine's atlas is copied whenever its use changes.
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// borrow returns a layer with whatever was last drawn on it.
func (p *layerPool) borrow(size image.Point) layer {
	limit := ebiten.MaxImageSize()
	roundUp := func(n int) int { return min((n+layerStep-1)/layerStep*layerStep, limit) }
	wanted := image.Rectangle{Max: size}
	best := -1
	for i, l := range p.free {
		if b := l.backing.Bounds(); wanted.In(b) && (best < 0 || b.In(p.free[best].backing.Bounds())) {
			best = i
		}
	}
	var l layer
	if best < 0 {
		l.backing = newImage(image.Pt(roundUp(size.X), roundUp(size.Y)))
	} else {
		l = p.free[best]
		p.free = slices.Delete(p.free, best, best+1)
	}
	l.Image = l.backing.SubImage(wanted).(*ebiten.Image)
	return l
}

func (p *layerPool) release(layers ...layer) {
	for _, l := range layers {
		l.returned = p.frame
		p.free = append(p.free, l)
	}
}

func (p *layerPool) endFrame() {
	p.frame++
	p.freeOlder(layerLifetime)
}

// freeOlder frees the layers that have gone unused for more than some frames.
func (p *layerPool) freeOlder(frames int) {
	p.free = slices.DeleteFunc(p.free, func(l layer) bool {
		stale := p.frame-l.returned > frames
		if stale {
			l.backing.Deallocate()
		}
		return stale
	})
}

// onLayer borrows a clear layer for an area, which must not be empty, and returns
// it with a pen that draws there what p would draw in that area, but for p's look.
func (r *renderer) onLayer(p pen, area image.Rectangle) (layer, pen) {
	l := r.layers.borrow(area.Size())
	r.batch.flush()
	l.Clear()
	shift := display.Translate(-float64(area.Min.X), -float64(area.Min.Y))
	return l, pen{dst: l.Image, matrix: p.matrix.Then(shift), stage: p.stage.Then(shift), blocky: p.blocky, look: look{alpha: 1}}
}

// rendered returns a layer with an area of n on it.
func (r *renderer) rendered(p pen, area image.Rectangle, n display.Node) layer {
	l, p := r.onLayer(p, area)
	r.draw(p, n)
	return l
}

// asOnePicture has an area drawn on a layer, and gives that layer p's look.
func (r *renderer) asOnePicture(p pen, area image.Rectangle, draw func(pen)) {
	if area.Empty() {
		return
	}
	l, inner := r.onLayer(p, area)
	draw(inner)
	r.paste(p, l.Image, display.RectOf(area), nearest, ebiten.BlendSourceOver)
	r.layers.release(l)
}

// paste stretches all of an image over a rectangle of dst.
func (r *renderer) paste(p pen, src *ebiten.Image, onto display.Rect, s sampling, blend ebiten.Blend) {
	whole := display.RectOf(src.Bounds())
	r.sample(p, src, whole, display.Mapping(whole, onto), src.Bounds(), s, blend)
}

// sample draws part of an image where m takes it, reading no texel beyond limits.
func (r *renderer) sample(p pen, src *ebiten.Image, part display.Rect, m display.Matrix, limits image.Rectangle, s sampling, blend ebiten.Blend) {
	q := newQuad(part, m, p.tint(), edges(limits))
	how := stroke{p.dst, program{"picture", s, p.color != nil}, [4]*ebiten.Image{src}, blend}
	if p.color == nil {
		r.batch.add(how, &q)
		return
	}
	var columns [20]float32
	for i := range columns {
		columns[i] = float32(p.color[i%4][i/4])
	}
	r.batch.addAlone(how, &q, map[string]any{"Matrix": columns[:16], "Offset": columns[16:]})
}

// halve fills dst with src at half its size.
func (r *renderer) halve(dst, src *ebiten.Image) {
	doubled := display.Rect{W: float64(2 * dst.Bounds().Dx()), H: float64(2 * dst.Bounds().Dy())}
	r.sample(newPen(dst, display.Identity()), src, doubled, display.Scale(0.5, 0.5), src.Bounds(), linear, ebiten.BlendCopy)
}

func halfSize(m *ebiten.Image) image.Point { return m.Bounds().Size().Add(image.Pt(1, 1)).Div(2) }
