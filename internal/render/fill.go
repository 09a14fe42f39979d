package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

func opaqueBlack() color.NRGBA { return color.NRGBA{A: math.MaxUint8} }

// flat draws a premultiplied colour over whole pixels.
func (r *renderer) flat(p pen, area image.Rectangle, c [4]float32) {
	if area = area.Intersect(p.dst.Bounds()); area.Empty() || c == [4]float32{} {
		return
	}
	q := newQuad(display.RectOf(area), display.Identity(), c, [4]float32{})
	r.batch.add(stroke{dst: p.dst, program: program{file: "flat"}, blend: blendFor(c[3] == 1)}, &q)
}

// blendFor spares reading the destination where nothing of it will show.
func blendFor(opaque bool) ebiten.Blend {
	if opaque {
		return ebiten.BlendCopy
	}
	return ebiten.BlendSourceOver
}

func (r *renderer) fill(p pen, f *display.Fill) {
	if p.area(f).Empty() {
		return
	}
	// The shape is measured in device pixels from its middle, and m takes it to dst.
	sx, sy := p.matrix.Stretch()
	w, h := f.Rect.W*sx, f.Rect.H*sy
	m := display.Scale(1/sx, 1/sy).Then(display.Translate(f.Rect.Center())).Then(p.matrix)
	margin := 1.0
	if p.matrix.Upright() {
		// Straight edges are crisp, and meet their neighbours without a seam.
		area := display.Snapped(p.matrix.Bounds(f.Rect))
		area.Max = area.Min.Add(image.Pt(max(1, area.Dx()), max(1, area.Dy())))
		if f.Gradient == nil && f.Radius <= 0 && f.Border <= 0 {
			r.flat(p, area, p.premultiplied(f.Color))
			return
		}
		w, h, margin = float64(area.Dx()), float64(area.Dy()), 0
		m.X, m.Y = display.RectOf(area).Center()
	}
	radius, border := max(0, min(f.Radius*min(sx, sy), w/2, h/2)), 0.0
	if f.Border > 0 {
		border = max(1, math.Round(f.Border*min(sx, sy)))
	}
	shape := [4]float32{float32(w / 2), float32(h / 2), float32(radius), float32(border)}
	q := newQuad(grown(display.Rect{}, w/2+margin, h/2+margin), m, p.premultiplied(f.Color), shape)
	var dither float32
	if f.Gradient != nil {
		dither = 0.98 / math.MaxUint8
		far := &q[2]
		if f.Gradient.Horizontal {
			far = &q[1]
		}
		setColor(far, p.premultiplied(f.Gradient.To))
		setColor(&q[3], p.premultiplied(f.Gradient.To))
	}
	borderColor := p.premultiplied(f.BorderColor)
	r.batch.addAlone(stroke{dst: p.dst, program: program{file: "fill"}}, &q, map[string]any{"BorderColor": borderColor[:], "Dither": dither})
}

// premultiplied returns c as it is drawn with a look.
func (l look) premultiplied(c color.NRGBA) [4]float32 {
	const full = math.MaxUint8
	in := [4]float64{float64(c.R) / full, float64(c.G) / full, float64(c.B) / full, float64(c.A) / full}
	out := in
	if l.color != nil {
		for i, row := range l.color {
			out[i] = max(0, min(row[0]*in[0]+row[1]*in[1]+row[2]*in[2]+row[3]*in[3]+row[4], 1))
		}
	}
	tint, a := l.tint(), out[3]
	return [4]float32{float32(out[0]*a) * tint[0], float32(out[1]*a) * tint[1], float32(out[2]*a) * tint[2], float32(a) * tint[3]}
}
