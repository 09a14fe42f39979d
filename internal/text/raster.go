package text

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

const (
	// MaxRasterSize is the largest em, in pixels, that Rasterize takes. Larger
	// text is drawn by enlarging its glyphs.
	MaxRasterSize = 640
	// MaxRasterSpread is the widest outline, in pixels, that Rasterize takes.
	MaxRasterSpread = 96

	maxGlyphSide = 2048 // pixels
	maxEdges     = 1 << 15
	maxGrowWork  = 1 << 27 // pixels visited in growing one glyph

	flatness    = 0.04     // pixels that an edge may stray from its curve
	slant       = 0.207    // of imitated italics, about 12 degrees
	boldSpread  = 1.0 / 48 // ems that an imitated bold grows by
	largestHint = 36       // pixels: above it the x-height is left alone
)

// Glyph is one shape of one font. Glyphs are comparable, to key a cache.
type Glyph struct {
	face            *face
	id              font.GID
	embolden, slant bool
	silhouette      bool // drops the colours of a bitmap font, for an outline
}

// Rasterize draws g with an em of size pixels, grown all round by spread, and
// with its origin at (shift, 0). The result is an *image.Alpha or, for a colour
// emoji or a bitmap font, an *image.RGBA. It is nil if there is nothing to draw.
func (g Glyph) Rasterize(size, spread, shift float64) image.Image {
	size, spread = clamp(size, 0, MaxRasterSize), clamp(spread, 0, MaxRasterSpread)
	if g.face.bitmap != nil {
		return g.rasterizeBitmap(size, spread, shift)
	}
	var (
		outline font.GlyphOutline
		bitmap  font.GlyphBitmap
		extents font.GlyphExtents
	)
	g.face.use(func() {
		if g.face.inColor {
			bitmap, _ = g.face.font.GlyphDataBitmap(g.id)
			extents, _ = g.face.font.GlyphExtents(g.id)
		}
		outline, _ = g.face.font.GlyphDataOutline(g.id)
	})
	if bitmap.Format == font.PNG {
		if spread > 0 {
			return nil
		}
		return scalePicture(bitmap.Data, extents, size*g.face.unit, shift)
	}
	if g.embolden {
		spread += size * boldSpread
	}
	edges := flatten(outline.Segments, g.projection(size, shift))
	bounds := boundsOf(edges, spread)
	if bounds.Empty() {
		return nil
	}
	mask := fill(edges, bounds)
	if spread > 0 {
		grow(mask, edges, spread)
	}
	return mask
}

type point struct{ x, y float64 }

func (p point) towards(q point, t float64) point {
	return point{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t}
}

type edge struct{ from, to point }

// projection maps font units to pixels. Small letters are stretched a little
// so that their tops fall on a pixel boundary, which keeps them crisp.
func (g Glyph) projection(size, shift float64) func(font.SegmentPoint) point {
	across := size * g.face.unit
	down, lean := across, 0.0
	if top := g.face.xHeight * size; top > 4 && size <= largestHint {
		down *= math.Round(top) / top
	}
	if g.slant {
		lean = slant
	}
	return func(p font.SegmentPoint) point {
		return point{(float64(p.X)+lean*float64(p.Y))*across + shift, -float64(p.Y) * down}
	}
}

// flatten turns an outline into closed loops of straight edges.
func flatten(segments []font.Segment, project func(font.SegmentPoint) point) []edge {
	var edges []edge
	var first, at point
	lineTo := func(to point) {
		if to != at {
			edges, at = append(edges, edge{at, to}), to
		}
	}
	for _, s := range segments {
		a, b, c := project(s.Args[0]), project(s.Args[1]), project(s.Args[2])
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			lineTo(first)
			first, at = a, a
		case opentype.SegmentOpLineTo:
			lineTo(a)
		case opentype.SegmentOpQuadTo:
			traceCurve(at, at.towards(a, 2.0/3), b.towards(a, 2.0/3), b, lineTo)
		case opentype.SegmentOpCubeTo:
			traceCurve(at, a, b, c, lineTo)
		}
		if len(edges) > maxEdges {
			return nil
		}
	}
	lineTo(first)
	return edges
}

// traceCurve follows a cubic Bézier curve in as few steps as flatness allows.
func traceCurve(a, b, c, d point, lineTo func(point)) {
	const maxSteps = 64
	bend := max(math.Hypot(a.x-2*b.x+c.x, a.y-2*b.y+c.y), math.Hypot(b.x-2*c.x+d.x, b.y-2*c.y+d.y))
	steps := int(clamp(math.Ceil(math.Sqrt(0.75*bend/flatness)), 1, maxSteps))
	for i := 1; i < steps; i++ {
		t := float64(i) / float64(steps)
		middle := b.towards(c, t)
		lineTo(a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t))
	}
	lineTo(d)
}

// boundsOf returns the pixels within margin of the edges; none if they are absurdly many.
func boundsOf(edges []edge, margin float64) image.Rectangle {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, e := range edges {
		low = point{min(low.x, e.from.x, e.to.x), min(low.y, e.from.y, e.to.y)}
		high = point{max(high.x, e.from.x, e.to.x), max(high.y, e.from.y, e.to.y)}
	}
	if len(edges) == 0 || !(max(high.x-low.x, high.y-low.y)+2*margin <= maxGlyphSide) {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(low.x-margin)), int(math.Floor(low.y-margin)),
		int(math.Ceil(high.x+margin)), int(math.Ceil(high.y+margin)))
}

func fill(edges []edge, bounds image.Rectangle) *image.Alpha {
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	r.DrawOp = draw.Src
	left, top := float64(bounds.Min.X), float64(bounds.Min.Y)
	for _, e := range edges {
		r.MoveTo(float32(e.from.x-left), float32(e.from.y-top))
		r.LineTo(float32(e.to.x-left), float32(e.to.y-top))
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

// grow covers every pixel within radius of an edge. Working from distances
// makes the joins round, with none of the seams of overlapping strokes.
func grow(mask *image.Alpha, edges []edge, radius float64) {
	for i, covered := range mask.Pix {
		if covered >= 0x80 {
			mask.Pix[i] = uint8(min(float64(covered)+radius*0xff, 0xff))
		}
	}
	work := 0
	for i, e := range edges {
		near := boundsOf(edges[i:i+1], radius+0.5).Intersect(mask.Rect)
		if work += near.Dx() * near.Dy(); work > maxGrowWork {
			return
		}
		for y := near.Min.Y; y < near.Max.Y; y++ {
			row := mask.Pix[mask.PixOffset(near.Min.X, y):][:near.Dx()]
			for x, covered := range row {
				if covered < 0xff {
					distance := e.distance(point{float64(near.Min.X+x) + 0.5, float64(y) + 0.5})
					row[x] = max(covered, uint8(clamp(radius+0.5-distance, 0, 1)*0xff))
				}
			}
		}
	}
}

func (e edge) distance(p point) float64 {
	dx, dy := e.to.x-e.from.x, e.to.y-e.from.y
	nearest := e.from.towards(e.to, clamp(((p.x-e.from.x)*dx+(p.y-e.from.y)*dy)/(dx*dx+dy*dy), 0, 1))
	dx, dy = p.x-nearest.x, p.y-nearest.y
	return math.Sqrt(dx*dx + dy*dy)
}

// scalePicture resizes the PNG that a colour font holds for a glyph.
func scalePicture(data []byte, e font.GlyphExtents, scale, shift float64) image.Image {
	if c, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || max(c.Width, c.Height) > maxGlyphSide {
		return nil
	}
	source, err := png.Decode(bytes.NewReader(data))
	corner := point{float64(e.XBearing)*scale + shift, -float64(e.YBearing) * scale}
	bounds := boundsOf([]edge{{corner, point{corner.x + float64(e.Width)*scale, corner.y - float64(e.Height)*scale}}}, 0)
	if err != nil || bounds.Empty() {
		return nil
	}
	scaled := image.NewRGBA(bounds)
	draw.BiLinear.Scale(scaled, bounds, source, source.Bounds(), draw.Src, nil)
	return scaled
}
