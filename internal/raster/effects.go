package raster

import (
	"image"
	"math"
	"math/bits"

	"github.com/novella-vn/novella/internal/display"
)

const (
	mostDeviation = 128
	// Three box blurs are hard to tell from a Gaussian one.
	boxPasses = 3
)

// mask multiplies a layer by the alpha of n.
func (d *Drawer) mask(p pen, l *canvas, n display.Node) {
	mask := d.layer(p, n)
	for i := range l.offsets(l.inked) {
		l.set(i, l.at(i).times(mask.at(i)[3]))
	}
	d.release(mask)
}

// cutOut clears what lies outside some triangles, after m.
func (c *canvas) cutOut(shape []display.Triangle, m display.Matrix) {
	inside := make([]uint8, len(c.Pix)/4) // A bit for each sample.
	for _, t := range shape {
		t = t.After(m)
		area := display.Snapped(display.Extent(t)).Inset(-1).Intersect(c.inked)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				for bit, sample := range display.Samples() {
					if t.Contains(float64(x)+0.5+sample.X, float64(y)+0.5+sample.Y) {
						inside[c.PixOffset(x, y)/4] |= 1 << bit
					}
				}
			}
		}
	}
	for i := range c.offsets(c.inked) {
		c.set(i, c.at(i).times(level(float64(bits.OnesCount8(inside[i/4]))/float64(len(display.Samples())))))
	}
}

// multiply darkens what is behind a layer, and draws the layer as it is where nothing is.
func (d *Drawer) multiply(p pen, l *canvas, alpha uint32) {
	for i := range l.offsets(p.claim(l.inked)) {
		s, behind := l.at(i).times(alpha), p.at(i)
		product := pixel{s[0] * behind[0] / full, s[1] * behind[1] / full, s[2] * behind[2] / full, s[3] * behind[3] / full}
		p.over(i, product.plus(s.times(full-behind[3])))
	}
	d.release(l)
}

func (d *Drawer) blend(p pen, b *display.Blend) {
	from, to, control := d.layer(p, b.From), d.layer(p, b.To), d.layer(p, b.Control)
	slope, offset := 0.0, b.Amount
	if b.Control != nil {
		ramp := max(b.Ramp, 1.0/full)
		slope, offset = 1/ramp, (b.Amount*(1+ramp)-1)/ramp
		if b.Reverse {
			slope, offset = -slope, offset+slope
		}
	}
	from.inked = from.inked.Union(to.inked)
	for i := range from.offsets(from.inked) {
		from.set(i, from.at(i).toward(to.at(i), float64(control.Pix[i])/full*slope+offset))
	}
	d.release(to)
	d.release(control)
	d.paste(p, from, 1, 0)
}

func (c *canvas) recolor(m *display.ColorMatrix) {
	for i := range c.offsets(c.inked) {
		s := c.at(i)
		if s[3] == 0 {
			continue
		}
		a := float64(s[3])
		var out pixel
		for k, row := range m {
			out[k] = level((row[0]*float64(s[0])+row[1]*float64(s[1])+row[2]*float64(s[2]))/a + row[3]*a/full + row[4])
		}
		c.set(i, pixel{out[0], out[1], out[2], full}.times(out[3]))
	}
}

// mosaic gives each square of some side its mean colour.
func (c *canvas) mosaic(side int) {
	if side < 2 {
		return
	}
	for y := c.inked.Min.Y / side * side; y < c.inked.Max.Y; y += side {
		for x := c.inked.Min.X / side * side; x < c.inked.Max.X; x += side {
			cell := image.Rect(x, y, x+side, y+side).Intersect(c.inked)
			var sum pixel
			for i := range c.offsets(cell) {
				sum = sum.plus(c.at(i))
			}
			for i := range c.offsets(cell) {
				c.set(i, sum.mean(cell.Dx()*cell.Dy()))
			}
		}
	}
}

// mean returns that of n pixels whose sum is p.
func (p pixel) mean(n int) pixel {
	d := uint32(n)
	return pixel{(p[0] + d/2) / d, (p[1] + d/2) / d, (p[2] + d/2) / d, (p[3] + d/2) / d}
}

// blur spreads what is drawn, within a clip. A solid picture, such as a
// background, keeps its edges instead of fading at them.
func (c *canvas) blur(deviation float64, clip image.Rectangle) {
	if !(deviation > 0) || c.inked.Empty() {
		return
	}
	deviation = min(deviation, mostDeviation)
	if solid, _ := c.SubImage(c.inked).(*image.RGBA); !solid.Opaque() {
		c.inked = c.inked.Inset(-int(math.Ceil(4 * deviation))).Intersect(clip)
	}
	area, variance := c.inked, deviation*deviation
	line := make([]pixel, max(area.Dx(), area.Dy()))
	for left := boxPasses; left > 0; left-- {
		reach := int(math.Round((math.Sqrt(12*max(variance, 0)/float64(left)+1) - 1) / 2))
		variance -= float64(reach*(reach+1)) / 3
		for y := area.Min.Y; y < area.Max.Y; y++ {
			c.smear(line[:area.Dx()], c.PixOffset(area.Min.X, y), 4, reach)
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			c.smear(line[:area.Dy()], c.PixOffset(x, area.Min.Y), c.Stride, reach)
		}
	}
}

// smear gives each pixel of a row or a column the mean of those within reach.
func (c *canvas) smear(line []pixel, start, step, reach int) {
	for i := range line {
		line[i] = c.at(start + i*step)
	}
	last := len(line) - 1
	var sum pixel
	for i := -reach; i <= reach; i++ {
		sum = sum.plus(line[min(max(i, 0), last)])
	}
	for i := range line {
		c.set(start+i*step, sum.mean(2*reach+1))
		in, out := &line[min(i+reach+1, last)], &line[max(i-reach, 0)]
		for k := range sum {
			sum[k] += in[k] - out[k]
		}
	}
}
