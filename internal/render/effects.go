package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

const (
	// A blur is done on a picture reduced until its standard deviation is within
	// what blur.kage can reach.
	shaderDeviation = 3
	leastDeviation  = 0.2
	mostDeviation   = 128
	largestCell     = 1024
)

// mask multiplies what p has drawn by the alpha of n.
func (r *renderer) mask(p pen, n display.Node) {
	l := r.rendered(p, p.dst.Bounds(), n)
	r.paste(p, l.Image, display.RectOf(p.dst.Bounds()), nearest, ebiten.BlendDestinationIn)
	r.layers.release(l)
}

// cutOut clears what p has drawn outside some triangles. Each sample adds its share of
// a pixel, so that the outline is smooth and triangles that meet leave no seam.
func (r *renderer) cutOut(p pen, shape []display.Triangle) {
	l, inner := r.onLayer(p, p.dst.Bounds())
	samples := display.Samples()
	var vertices []ebiten.Vertex
	var indices []uint32
	for _, sample := range samples {
		for _, t := range shape {
			for _, corner := range t.After(inner.matrix) {
				indices = append(indices, uint32(len(vertices)))
				vertices = append(vertices, ebiten.Vertex{
					DstX: float32(corner.X - sample.X), DstY: float32(corner.Y - sample.Y), ColorA: 1 / float32(len(samples)),
				})
			}
		}
	}
	l.DrawTrianglesShader32(vertices, indices, r.batch.shaders.get(program{file: "flat"}), &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendLighter})
	r.paste(p, l.Image, display.RectOf(p.dst.Bounds()), nearest, ebiten.BlendDestinationIn)
	r.layers.release(l)
}

// multiply darkens what is behind a group, and draws the group as it is where nothing is.
func (r *renderer) multiply(p pen, g *display.Group) {
	area := p.area(g)
	if area.Empty() {
		return
	}
	plain := *g
	plain.Multiply = false
	l := r.rendered(p, area, &plain)
	r.paste(p, l.Image, display.RectOf(area), nearest, ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceAlpha,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	})
	r.paste(p, l.Image, display.RectOf(area), nearest, ebiten.BlendDestinationOver)
	r.layers.release(l)
}

func (r *renderer) blend(p pen, b *display.Blend) {
	area := p.area(b)
	switch {
	case area.Empty():
	case !(b.Amount > 0):
		r.draw(p, b.From)
	case b.Amount >= 1:
		r.draw(p, b.To)
	case p.color != nil:
		r.asOnePicture(p, area, func(p pen) { r.blend(p, b) })
	default:
		// Most dissolves change one part of an opaque scene.
		changed := touched(difference(b.From, b.To, p.matrix)).Intersect(area).Intersect(display.Snapped(bounds(b, p.matrix)))
		if p.look != (look{alpha: 1}) || !r.covers(b.To, p.matrix, changed) {
			r.mix(p, b, area)
			return
		}
		r.draw(p, b.From)
		if p = p.clipped(changed); b.Control == nil {
			p.alpha = b.Amount
			r.draw(p, b.To)
		} else if !changed.Empty() {
			r.mix(p, &display.Blend{To: b.To, Amount: b.Amount, Control: b.Control, Ramp: b.Ramp, Reverse: b.Reverse}, changed)
		}
	}
}

// mix draws an area of a blend from a layer for each of its parts.
func (r *renderer) mix(p pen, b *display.Blend, area image.Rectangle) {
	from, to := r.rendered(p, area, b.From), r.rendered(p, area, b.To)
	defer r.layers.release(from, to)
	control, slope, offset := to, 0.0, b.Amount
	if b.Control != nil {
		control = r.rendered(p, area, b.Control)
		defer r.layers.release(control)
		ramp := max(b.Ramp, 1.0/math.MaxUint8)
		slope, offset = 1/ramp, (b.Amount*(1+ramp)-1)/ramp
		if b.Reverse {
			slope, offset = -slope, offset+slope
		}
	}
	whole := display.RectOf(from.Bounds())
	q := newQuad(whole, display.Mapping(whole, display.RectOf(area)), p.tint(), [4]float32{float32(slope), float32(offset)})
	r.batch.add(stroke{dst: p.dst, program: program{file: "blend"}, images: [4]*ebiten.Image{from.Image, to.Image, control.Image}}, &q)
}

// blurDeviation returns the standard deviation, in device pixels, of a blur of some radius.
func blurDeviation(radius float64, m display.Matrix) float64 {
	if !(radius > 0) {
		return 0
	}
	return min(radius/2*m.Magnification(), mostDeviation)
}

func blurReach(deviation float64) float64 { return 4 * deviation }

// blurred draws nodes as one picture, blurred if radius is more than zero.
func (r *renderer) blurred(p pen, nodes []display.Node, radius float64) {
	deviation := blurDeviation(radius, p.matrix)
	if !(deviation > leastDeviation) {
		r.children(p, nodes)
		return
	}
	reach, content := blurReach(deviation), allBounds(nodes, p.matrix)
	// A solid picture, such as a background, keeps its edges instead of fading at them.
	solid := !display.Snapped(content).Empty() && r.anyCovers(nodes, p.matrix, display.Snapped(content))
	if !solid {
		content = spread(content, reach)
	}
	if p = p.clipped(display.Snapped(content)); p.dst.Bounds().Empty() {
		return
	}
	factor := math.Exp2(max(0, math.Ceil(math.Log2(deviation/shaderDeviation))))
	l, onto := r.reduced(p, nodes, spread(display.RectOf(p.dst.Bounds()), reach).Intersect(content), factor)
	if solid {
		l, onto = r.withoutRim(l, onto, content)
	}
	spare := r.layers.borrow(l.Bounds().Size())
	r.blurPass(spare, l, [4]float32{1, 0, float32(deviation / factor)})
	r.blurPass(l, spare, [4]float32{0, 1, float32(deviation / factor)})
	m := display.Mapping(display.RectOf(l.Bounds()), onto)
	inverse, _ := m.Invert()
	r.sample(p, l.Image, inverse.Bounds(display.RectOf(p.dst.Bounds())), m, l.Bounds(), linear, ebiten.BlendSourceOver)
	r.layers.release(l, spare)
}

func (r *renderer) blurPass(dst, src layer, pass [4]float32) {
	q := newQuad(display.RectOf(src.Bounds()), display.Identity(), [4]float32{}, pass)
	r.batch.add(stroke{dst.Image, program{file: "blur"}, [4]*ebiten.Image{src.Image}, ebiten.BlendCopy}, &q)
}

// withoutRim replaces a reduced layer with one of only the cells that content fills.
func (r *renderer) withoutRim(l layer, onto, content display.Rect) (layer, display.Rect) {
	toCells := display.Mapping(onto, display.RectOf(l.Bounds()))
	const almostHalf = 0.49
	cells := display.Snapped(grown(toCells.Bounds(display.RectOf(display.Snapped(content))), -almostHalf, -almostHalf)).Intersect(l.Bounds())
	if cells.Empty() || cells == l.Bounds() {
		return l, onto
	}
	inner := r.layers.borrow(cells.Size())
	m := display.Mapping(display.RectOf(cells), display.RectOf(inner.Bounds()))
	r.sample(newPen(inner.Image, m), l.Image, display.RectOf(cells), m, cells, nearest, ebiten.BlendCopy)
	r.layers.release(l)
	return inner, display.Mapping(display.RectOf(l.Bounds()), onto).Bounds(display.RectOf(cells))
}

func (r *renderer) mosaic(p pen, m *display.Mosaic) {
	cell := min(m.Cell*p.matrix.Magnification(), largestCell)
	content := bounds(m.Child, p.matrix)
	if !(cell > 1) {
		r.draw(p, m.Child)
		return
	}
	solid := r.covers(m.Child, p.matrix, display.Snapped(content))
	if solid {
		p = p.clipped(display.Snapped(content))
	}
	area := p.area(m)
	if area.Empty() {
		return
	}
	l, onto := r.reduced(p, []display.Node{m.Child}, display.RectOf(area), cell)
	if solid {
		l, onto = r.withoutRim(l, onto, content)
	}
	toDst := display.Mapping(display.RectOf(l.Bounds()), onto)
	inverse, _ := toDst.Invert()
	r.sample(p, l.Image, inverse.Bounds(display.RectOf(area)), toDst, l.Bounds(), nearest, ebiten.BlendSourceOver)
	r.layers.release(l)
}

// reduced draws an area of some nodes on a layer with one texel for each square
// of cell pixels a side, and returns it with the rectangle that it stands for.
// The squares line up with the stage, so that they do not depend on the area.
func (r *renderer) reduced(p pen, nodes []display.Node, area display.Rect, cell float64) (layer, display.Rect) {
	toCells := display.Translate(-p.stage.X, -p.stage.Y).Then(display.Scale(1/cell, 1/cell))
	const almostHalf = 0.499
	cells := display.Snapped(grown(toCells.Bounds(area), almostHalf, almostHalf))
	halvings := int(math.Log2(cell))
	for halvings > 0 && max(cells.Dx(), cells.Dy())<<halvings > ebiten.MaxImageSize() {
		halvings--
	}
	toLayer := toCells.Then(display.Scale(float64(int(1)<<halvings), float64(int(1)<<halvings)))
	p.matrix, p.stage = p.matrix.Then(toLayer), p.stage.Then(toLayer)
	l, p := r.onLayer(p, image.Rectangle{Min: cells.Min.Mul(1 << halvings), Max: cells.Max.Mul(1 << halvings)})
	r.children(p, nodes)
	for range halvings {
		half := r.layers.borrow(halfSize(l.Image))
		r.halve(half.Image, l.Image)
		r.layers.release(l)
		l = half
	}
	fromCells, _ := toCells.Invert()
	return l, fromCells.Bounds(display.RectOf(cells))
}
