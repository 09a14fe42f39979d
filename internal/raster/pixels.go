package raster

import (
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"

	"github.com/novella-vn/novella/internal/display"
)

const full = math.MaxUint8

// pixel is a premultiplied colour, from 0 to 255.
type pixel [4]uint32

func premultiplied(c color.NRGBA) pixel {
	return pixel{uint32(c.R), uint32(c.G), uint32(c.B), full}.times(uint32(c.A))
}

// times returns a share of p, in 255ths.
func (p pixel) times(share uint32) pixel {
	return pixel{(p[0]*share + full/2) / full, (p[1]*share + full/2) / full, (p[2]*share + full/2) / full, (p[3]*share + full/2) / full}
}

func (p pixel) plus(q pixel) pixel { return pixel{p[0] + q[0], p[1] + q[1], p[2] + q[2], p[3] + q[3]} }

func (p pixel) toward(q pixel, amount float64) pixel {
	s := level(amount)
	return p.times(full - s).plus(q.times(s))
}

// level returns a fraction in 255ths.
func level(fraction float64) uint32 {
	if !(fraction > 0) {
		return 0
	}
	return uint32(min(fraction, 1)*full + 0.5)
}

// offsets yields where each pixel of an area starts.
func (c *canvas) offsets(area image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for i, end := c.PixOffset(area.Min.X, y), c.PixOffset(area.Max.X, y); i < end; i += 4 {
				if !yield(i) {
					return
				}
			}
		}
	}
}

func (c *canvas) at(i int) pixel {
	s := c.Pix[i : i+4 : i+4]
	return pixel{uint32(s[0]), uint32(s[1]), uint32(s[2]), uint32(s[3])}
}

func (c *canvas) set(i int, p pixel) {
	s := c.Pix[i : i+4 : i+4]
	s[0], s[1], s[2], s[3] = uint8(min(p[0], full)), uint8(min(p[1], full)), uint8(min(p[2], full)), uint8(min(p[3], full))
}

func (c *canvas) over(i int, p pixel) {
	if p[3] < full {
		p = p.plus(c.at(i).times(full - p[3]))
	}
	c.set(i, p)
}

func (p pen) fill(f *display.Fill) {
	sx, sy := p.matrix.Stretch()
	if f.Rect.Empty() || !(sx*sy > 0) {
		return
	}
	// The shape is measured in pixels from its middle, and m takes it to the canvas.
	w, h := f.Rect.W*sx, f.Rect.H*sy
	m := display.Scale(1/sx, 1/sy).Then(display.Translate(f.Rect.Center())).Then(p.matrix)
	area := display.Snapped(p.matrix.Bounds(f.Rect))
	if p.matrix.Upright() {
		area.Max = area.Min.Add(image.Pt(max(1, area.Dx()), max(1, area.Dy())))
		if f.Gradient == nil && f.Radius <= 0 && f.Border <= 0 {
			draw.Draw(p.RGBA, p.claim(area), image.NewUniform(f.Color), image.Point{}, draw.Over)
			return
		}
		w, h = float64(area.Dx()), float64(area.Dy())
		m.X, m.Y = display.RectOf(area).Center()
	}
	radius, border := max(0, min(f.Radius*min(sx, sy), w/2, h/2)), 0.0
	if f.Border > 0 {
		border = max(1, math.Round(f.Border*min(sx, sy)))
	}
	inverse, _ := m.Invert()
	near, line := premultiplied(f.Color), premultiplied(f.BorderColor)
	area = p.claim(area.Inset(-1))
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			x, y := inverse.Apply(float64(px)+0.5, float64(py)+0.5)
			c := near
			if g := f.Gradient; g != nil && g.Horizontal {
				c = near.toward(premultiplied(g.To), x/w+0.5)
			} else if g != nil {
				c = near.toward(premultiplied(g.To), y/h+0.5)
			}
			qx, qy := math.Abs(x)-w/2+radius, math.Abs(y)-h/2+radius
			depth := radius - max(qx, qy)
			if qx > 0 && qy > 0 {
				depth = radius - math.Hypot(qx, qy)
			}
			if outer, inner := level(depth+0.5), level(depth-border+0.5); inner < full {
				c = c.times(inner).plus(line.plus(c.times(full - line[3])).times(outer - inner))
			}
			p.over(p.PixOffset(px, py), c)
		}
	}
}

func (p pen) text(t *display.Text) {
	stretch := p.matrix.Magnification()
	if t.Layout == nil || !(stretch > 0) {
		return
	}
	for mark := range t.Layout.Marks(t.Reveal, t.Time) {
		if mark.IsRule() {
			p.fill(&display.Fill{Rect: display.Rect{X: mark.X, Y: mark.Y, W: mark.Width, H: mark.Height}, Color: mark.Color})
		} else if mark.Color.A > 0 {
			p.glyph(&mark, stretch)
		}
	}
}
