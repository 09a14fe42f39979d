package svg

import (
	"encoding/binary"
	"image"
)

// ink is a premultiplied colour in four lanes of 16 bits, red lowest, so that one
// multiplication serves for all. A lane holds a level times 256. Alpha is always
// a multiple of 255, which keeps what is opaque exactly opaque.
type ink uint64

const (
	lowBytes = 0x00ff_00ff_00ff_00ff
	eachLane = 0x0001_0001_0001_0001
	rounding = 128 * eachLane
)

func newInk(c rgba, opacity float64) ink {
	alpha := c[3] * opacity
	limit := 255 * ink(alpha*whole+0.5)
	lane := func(v float64) ink { return min(ink(v*alpha*255*whole+0.5), limit) }
	return lane(c[0]) | lane(c[1])<<16 | lane(c[2])<<32 | limit<<48
}

func (k ink) alpha() uint64 { return uint64(k>>48) / 255 }

// thinned returns k for a pixel with some coverage.
func (k ink) thinned(coverage uint64) ink {
	if coverage == whole {
		return k
	}
	alpha := (k.alpha()*coverage + whole - 1) / whole
	return ink(uint64(k)>>8&(lowBytes>>16)*coverage | 255*alpha<<48)
}

// over paints a pixel. Bias, in each lane, rounds or dithers the result.
func (k ink) over(pixel []byte, bias uint64) {
	putLanes(pixel, lanes(pixel)*(whole-k.alpha())+uint64(k)+bias)
}

func lanes(pixel []byte) uint64 {
	v := uint64(binary.LittleEndian.Uint32(pixel))
	v = (v | v<<16) & 0x0000_ffff_0000_ffff
	return (v | v<<8) & lowBytes
}

func putLanes(pixel []byte, v uint64) {
	v = v >> 8 & lowBytes
	v = (v | v>>8) & 0x0000_ffff_0000_ffff
	binary.LittleEndian.PutUint32(pixel, uint32(v|v>>16))
}

// brush paints a run of pixels that starts at x, y.
type brush interface {
	paint(pixels []byte, x, y int, coverage uint64)
}

func (k ink) paint(pixels []byte, _, _ int, coverage uint64) {
	if k = k.thinned(coverage); k.alpha() == whole {
		k.over(pixels, rounding)
		for done := 4; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
		return
	}
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		k.over(pixels, rounding)
	}
}

// layer is a picture that knows which part of it has been painted on.
type layer struct {
	*image.RGBA
	used image.Rectangle
}

func (l *layer) run(y, from, to int) []byte { return l.Pix[l.PixOffset(from, y):l.PixOffset(to, y)] }

// eachPixel calls f with each used pixel of l and the same pixel of other.
func (l *layer) eachPixel(other *layer, f func(own, other []byte)) {
	for y := l.used.Min.Y; y < l.used.Max.Y; y++ {
		a, b := l.run(y, l.used.Min.X, l.used.Max.X), other.run(y, l.used.Min.X, l.used.Max.X)
		for i := 0; i < len(a); i += 4 {
			if a[i+3] != 0 {
				f(a[i:i+4], b[i:i+4])
			}
		}
	}
}

// widen takes a level out of 255 to one out of 256.
func widen(level byte) uint64 { return (uint64(level)*whole + 254) / 255 }

// maskBy multiplies l by the alpha of a mask, or by its brightness.
func (l *layer) maskBy(mask *layer, brightness bool) {
	l.eachPixel(mask, func(own, m []byte) {
		level := m[3]
		if brightness {
			level = byte((54*int(m[0]) + 183*int(m[1]) + 19*int(m[2])) >> 8)
		}
		putLanes(own, lanes(own)*widen(level)+rounding)
	})
}

func (l *layer) drawOn(dst *layer, opacity float64) {
	l.eachPixel(dst, func(own, under []byte) {
		k := ink(lanes(own)<<8&(1<<48-1) | 255*widen(own[3])<<48)
		k.thinned(uint64(opacity*whole+0.5)).over(under, rounding)
	})
	dst.used = dst.used.Union(l.used)
}

func (l *layer) clear() {
	for y := l.used.Min.Y; y < l.used.Max.Y; y++ {
		clear(l.run(y, l.used.Min.X, l.used.Max.X))
	}
	l.used = image.Rectangle{}
}
