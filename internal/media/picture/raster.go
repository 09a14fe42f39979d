package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// trimStep aligns the edges of a trimmed raster, and is also the clear margin
// that it keeps, so that it can be halved several times without shifting.
const trimStep = 16

// Raster is a picture's pixels, with premultiplied alpha. It never changes.
type Raster struct {
	// Pixels leaves out wide clear borders, which are most of a layer of a
	// character, so its bounds may be only a part of Width by Height.
	Pixels        *image.RGBA
	Width, Height int
	Scale         float64 // Pixels for each of the game's pixels.
	Opaque        bool
	Clear         bool // Nothing shows, as in the background of many a button.
}

func newRaster(whole *image.RGBA, scale float64) *Raster {
	r := &Raster{Pixels: whole, Width: whole.Rect.Dx(), Height: whole.Rect.Dy(), Scale: scale, Opaque: whole.Opaque()}
	if r.Opaque {
		return r
	}
	used := usedBounds(whole)
	r.Clear, used = used.Empty(), used.Inset(-trimStep)
	used.Min = used.Min.Div(trimStep).Mul(trimStep)
	used.Max = used.Max.Add(image.Pt(trimStep-1, trimStep-1)).Div(trimStep).Mul(trimStep)
	if used = used.Intersect(whole.Rect); used != whole.Rect {
		r.Pixels = image.NewRGBA(used)
		draw.Draw(r.Pixels, used, whole, used.Min, draw.Src)
	}
	return r
}

// usedBounds returns the bounds of the pixels that are not clear.
func usedBounds(m *image.RGBA) image.Rectangle {
	var used image.Rectangle
	for y := range m.Rect.Dy() {
		row := m.Pix[y*m.Stride:]
		left, right := 0, m.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		used = used.Union(image.Rect(left, y, right, y+1))
	}
	return used
}

// alpha returns the raster's opacity as a picture of w by h pixels.
func (r *Raster) alpha(w, h int) *image.Alpha {
	b := r.Pixels.Rect
	plane := image.NewAlpha(image.Rect(b.Min.X*w/r.Width, b.Min.Y*h/r.Height, b.Max.X*w/r.Width, b.Max.Y*h/r.Height))
	for y := plane.Rect.Min.Y; y < plane.Rect.Max.Y; y++ {
		for x := plane.Rect.Min.X; x < plane.Rect.Max.X; x++ {
			plane.SetAlpha(x, y, color.Alpha{A: r.Pixels.RGBAAt((2*x+1)*r.Width/(2*w), (2*y+1)*r.Height/(2*h)).A})
		}
	}
	return plane
}

// toRGBA returns m premultiplied, reusing its memory where it can.
func toRGBA(m image.Image) *image.RGBA {
	switch m := m.(type) {
	case *image.RGBA:
		return m
	case *image.NRGBA:
		premultiply(m.Pix)
		return &image.RGBA{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect}
	}
	rgba := image.NewRGBA(m.Bounds())
	draw.Draw(rgba, rgba.Rect, m, rgba.Rect.Min, draw.Src)
	return rgba
}

func premultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if a := uint32(pix[3]); a != 0xff {
			pix[0], pix[1], pix[2] = times(uint32(pix[0]), a), times(uint32(pix[1]), a), times(uint32(pix[2]), a)
		}
	}
}

// times multiplies two fractions of 255, rounding to the nearest.
func times(a, b uint32) uint8 {
	n := a*b + 0x80
	return uint8((n + n>>8) >> 8)
}
