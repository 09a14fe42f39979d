// Package yuv converts the pictures of video codecs to RGB. They are in
// limited-range BT.601, which image/color would take for JPEG's full range and
// so wash out.
package yuv

import (
	"encoding/binary"
	"image"
	"math"
)

// A colour is summed in one word: red, green and blue each have a field of
// fieldBits, with fractionBits below the point and 512 added to keep it positive.
const (
	fieldBits    = 21
	fractionBits = 10
	fields       = 1 | 1<<fieldBits | 1<<(2*fieldBits)
)

type table [256]uint64

var (
	lumaShare = newTable(16, 512.5, 255.0/219, 255.0/219, 255.0/219)
	blueShare = newTable(128, 0, 0, -0.391762, 2.017232)
	redShare  = newTable(128, 0, 1.596027, -0.812968, 0)
)

func newTable(zero int, bias float64, weights ...float64) (t table) {
	for i := range t {
		for field, weight := range weights {
			t[i] += uint64(int64(math.Round((float64(i-zero)*weight+bias)*(1<<fractionBits)))) << (field * fieldBits)
		}
	}
	return t
}

// Convert writes a 4:2:0 picture at the origin to pixels, as opaque RGBA with
// no gaps between rows. Chroma is interpolated.
func Convert(pixels []byte, picture *image.YCbCr) {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	// A row of chroma with both ends repeated: Cb in the low half, and Cr in the high.
	chroma := make([]uint32, (width+1)/2+2)
	inner := chroma[1 : len(chroma)-1]
	for y := range height {
		near, far := y/2*picture.CStride, min(max(y/2+y%2*2-1, 0), (height-1)/2)*picture.CStride
		cb, cr := picture.Cb[near:][:len(inner)], picture.Cr[near:][:len(inner)]
		farCb, farCr := picture.Cb[far:][:len(inner)], picture.Cr[far:][:len(inner)]
		for x := range inner {
			inner[x] = 3*(uint32(cb[x])|uint32(cr[x])<<16) + (uint32(farCb[x]) | uint32(farCr[x])<<16)
		}
		chroma[0], chroma[len(chroma)-1] = chroma[1], chroma[len(chroma)-2]
		convertRow(pixels[4*width*y:][:4*width], picture.Y[y*picture.YStride:][:width], chroma)
	}
}

func convertRow(pixels, luma []byte, chroma []uint32) {
	const rounding = 8 | 8<<16
	for x, y := range luma {
		c := 3*chroma[x>>1+1] + chroma[(x+1)>>1+x&1] + rounding
		sum := (lumaShare[y] + blueShare[byte(c>>4)] + redShare[byte(c>>20)]) >> fractionBits
		if sum&(0x700*fields) != 0x200*fields {
			sum = clamp(sum)
		}
		rgb := sum&0xff | sum>>(fieldBits-8)&0xff00 | sum>>(2*fieldBits-16)&0xff0000
		binary.LittleEndian.PutUint32(pixels[4*x:4*x+4:4*x+4], uint32(rgb)|0xff<<24)
	}
}

// clamp empties the fields that are under 512, and fills those over 767.
func clamp(sum uint64) uint64 {
	over, positive := (sum>>8&(sum>>9)|sum>>10)&fields, (sum>>9|sum>>10)&fields
	return (sum | over*0xff) & (positive * 0xff)
}
