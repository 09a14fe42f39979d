package raster

import (
	"image"
	"image/draw"
	"math"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/text"
)

const (
	// reductionBudget is the bytes of pictures that are kept between drawings.
	reductionBudget = 128 << 20
	// mostHalvings leaves a pixel of the largest picture.
	mostHalvings = 14
	glyphShifts  = 4 // Places within a pixel at which a letter may start.
	glyphReach   = 3 // Ems from its origin beyond which a glyph has no ink.
)

// reduction is a picture's pixels after some halvings.
type reduction struct {
	pixels *image.RGBA
	whole  display.Rect // The picture's extent, of which pixels may leave out a clear border.
}

type reductionKey struct {
	picture  *picture.Picture
	scale    float64
	halvings int
}

type reductions struct {
	kept  map[reductionKey]reduction
	bytes int
}

func (r *reductions) get(key reductionKey) (reduction, bool) {
	if found, ok := r.kept[key]; ok {
		return found, true
	}
	raster := key.picture.Wait(key.scale)
	if raster == nil {
		return reduction{}, false
	}
	found := reduction{raster.Pixels, display.Rect{W: float64(raster.Width), H: float64(raster.Height)}}
	for range key.halvings {
		found.pixels, found.whole.W, found.whole.H = halved(found.pixels), found.whole.W/2, found.whole.H/2
	}
	if r.kept == nil || r.bytes > reductionBudget {
		*r = reductions{kept: map[reductionKey]reduction{}}
	}
	r.kept[key] = found
	r.bytes += len(found.pixels.Pix)
	return found, true
}

func halved(m *image.RGBA) *image.RGBA {
	from := canvas{RGBA: m}
	half := canvas{RGBA: image.NewRGBA(image.Rectangle{Min: m.Rect.Min.Div(2), Max: m.Rect.Max.Add(image.Pt(1, 1)).Div(2)})}
	if m.Rect.Empty() {
		return m
	}
	for y := half.Rect.Min.Y; y < half.Rect.Max.Y; y++ {
		top, bottom := max(2*y, m.Rect.Min.Y), min(2*y+1, m.Rect.Max.Y-1)
		for x := half.Rect.Min.X; x < half.Rect.Max.X; x++ {
			left, right := max(2*x, m.Rect.Min.X), min(2*x+1, m.Rect.Max.X-1)
			s := from.at(m.PixOffset(left, top)).plus(from.at(m.PixOffset(right, top))).
				plus(from.at(m.PixOffset(left, bottom))).plus(from.at(m.PixOffset(right, bottom)))
			half.set(half.PixOffset(x, y), pixel{(s[0] + 2) / 4, (s[1] + 2) / 4, (s[2] + 2) / 4, (s[3] + 2) / 4})
		}
	}
	return half.RGBA
}

func (d *Drawer) picture(p pen, n *display.Picture) {
	if n.Src.Empty() || !display.Snapped(p.matrix.Bounds(n.Dst)).Inset(-1).Overlaps(p.clip) {
		return
	}
	zoom := display.Mapping(n.Src, n.Dst).Then(p.matrix).Magnification()
	key := reductionKey{picture: n.Picture, scale: n.Picture.Scale(zoom)}
	for key.halvings < mostHalvings && zoom/key.scale*float64(int(2)<<key.halvings) <= 1 {
		key.halvings++
	}
	if r, ok := d.reductions.get(key); ok {
		w, h := n.Picture.Size()
		src := display.Scale(r.whole.W/w, r.whole.H/h).Bounds(n.Src)
		p.texture(r.pixels, src, display.Mapping(src, n.Dst).Then(p.matrix))
	}
}

// texture draws part of a picture where m takes it. Its edges are crisp unless it is turned.
func (p pen) texture(pixels *image.RGBA, src display.Rect, m display.Matrix) {
	src = src.Intersect(display.RectOf(pixels.Rect))
	inverse, ok := m.Invert()
	if !ok || src.Empty() {
		return
	}
	area, turned := display.Snapped(m.Bounds(src)), !m.Upright()
	if turned {
		area = area.Inset(-1)
	}
	area = p.claim(area)
	if m == display.Translate(math.Round(m.X), math.Round(m.Y)) {
		draw.Draw(p.RGBA, area, pixels, area.Min.Sub(image.Pt(int(m.X), int(m.Y))), draw.Over)
		return
	}
	from := canvas{RGBA: pixels, inked: image.Rect(int(src.X), int(src.Y), int(math.Ceil(src.X+src.W)), int(math.Ceil(src.Y+src.H))).Intersect(pixels.Rect)}
	sx, sy := m.Stretch()
	for py := area.Min.Y; py < area.Max.Y; py++ {
		x, y := inverse.Apply(float64(area.Min.X)+0.5, float64(py)+0.5)
		for i, end := p.PixOffset(area.Min.X, py), p.PixOffset(area.Max.X, py); i < end; i, x, y = i+4, x+inverse.A, y+inverse.B {
			if p.blocky && min(sx, sy) > 1 && src.Contains(x, y) {
				p.over(i, from.sample(math.Floor(x)+0.5, math.Floor(y)+0.5))
			} else if !turned {
				p.over(i, from.sample(x, y))
			} else if cover := level(0.5 + min(min(x-src.X, src.X+src.W-x)*sx, min(y-src.Y, src.Y+src.H-y)*sy)); cover > 0 {
				p.over(i, from.sample(x, y).times(cover))
			}
		}
	}
}

// sample mixes the four inked pixels that are nearest to a point.
func (c *canvas) sample(x, y float64) pixel {
	r := &c.inked
	fx := min(max(int(x*256)-128, r.Min.X<<8), (r.Max.X-1)<<8)
	fy := min(max(int(y*256)-128, r.Min.Y<<8), (r.Max.Y-1)<<8)
	i, u, v := c.PixOffset(fx>>8, fy>>8), uint64(fx&0xff), uint64(fy&0xff)
	right, down := 4*int(min(u, 1)), c.Stride*int(min(v, 1))
	// The four channels are mixed at once, each in 16 bits of a word.
	const low, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	word := func(i int) uint64 {
		s := c.Pix[i : i+4 : i+4]
		return uint64(s[0]) | uint64(s[1])<<16 | uint64(s[2])<<32 | uint64(s[3])<<48
	}
	top := (word(i)*(256-u) + word(i+right)*u + half) >> 8 & low
	bottom := (word(i+down)*(256-u) + word(i+down+right)*u + half) >> 8 & low
	w := (top*(256-v) + bottom*v + half) >> 8
	return pixel{uint32(w) & full, uint32(w>>16) & full, uint32(w>>32) & full, uint32(w>>48) & full}
}

func (p pen) glyph(mark *text.Mark, stretch float64) {
	m := p.matrix
	x, y := m.Apply(mark.X, mark.Y)
	reach := (glyphReach*mark.Size + mark.Spread) * mark.Zoom * stretch
	if !display.Snapped(display.Rect{X: x - reach, Y: y - reach, W: 2 * reach, H: 2 * reach}).Overlaps(p.clip) {
		return
	}
	scale, shift := min(stretch, text.MaxRasterSize/mark.Size, text.MaxRasterSpread/mark.Spread), 0.0
	if m.Upright() && m.A > 0 && math.Abs(m.A-m.D) < m.A/100 && scale == stretch && mark.Zoom == 1 && !mark.Moving {
		x = math.Round(x*glyphShifts) / glyphShifts
		m, shift = display.Translate(math.Floor(x), math.Round(y)), x-math.Floor(x)
	} else {
		m = display.Matrix{A: mark.Zoom / scale, D: mark.Zoom / scale, X: mark.X, Y: mark.Y}.Then(m)
	}
	ink := mark.Glyph.Rasterize(mark.Size*scale, mark.Spread*scale, shift)
	if ink == nil {
		return
	}
	// A clear border lets the edges fade out when the glyph is filtered.
	tinted := canvas{RGBA: image.NewRGBA(ink.Bounds().Inset(-1))}
	draw.Draw(tinted.RGBA, ink.Bounds(), ink, ink.Bounds().Min, draw.Src)
	tint := premultiplied(mark.Color)
	for i := range tinted.Pix {
		tinted.Pix[i] = uint8(uint32(tinted.Pix[i]) * tint[i%4] / full)
	}
	corner := tinted.Rect.Min
	tinted.Rect = tinted.Rect.Sub(corner)
	p.texture(tinted.RGBA, display.RectOf(tinted.Rect), display.Translate(float64(corner.X), float64(corner.Y)).Then(m))
}
