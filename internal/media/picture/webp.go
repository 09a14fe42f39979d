package picture

import (
	"bufio"
	"errors"
	"image"
	"io"

	"golang.org/x/image/webp"
)

// webpConfig names animation, which the library would call an invalid format.
func webpConfig(r io.Reader) (image.Config, error) {
	const flags, animated = 20, 1 << 1
	buffered := bufio.NewReader(r)
	if start, err := buffered.Peek(flags + 1); err == nil && string(start[12:16]) == "VP8X" && start[flags]&animated != 0 {
		return image.Config{}, errors.New("animation is not supported; convert it to a WebM movie")
	}
	return webp.DecodeConfig(buffered)
}

// decodeWebP converts lossy pictures itself. They are limited-range BT.601, and
// image.YCbCr, which is JPEG's full range, would wash them out.
func decodeWebP(r io.Reader) (image.Image, error) {
	m, err := webp.Decode(r)
	switch m := m.(type) {
	case *image.YCbCr:
		return fromLimitedRange(m), err
	case *image.NYCbCrA:
		out := fromLimitedRange(&m.YCbCr)
		for y := range m.Rect.Dy() {
			for x, a := range m.A[y*m.AStride:][:m.Rect.Dx()] {
				out.Pix[y*out.Stride+4*x+3] = a
			}
		}
		return out, err
	}
	return m, err
}

// fromLimitedRange converts a 4:2:0 picture at the origin, interpolating its chroma.
func fromLimitedRange(m *image.YCbCr) *image.NRGBA {
	out := image.NewNRGBA(m.Rect)
	w, h := m.Rect.Dx(), m.Rect.Dy()
	// neighbour returns the chroma sample that is second nearest to pixel i of n.
	neighbour := func(i, n int) int { return max(0, min(i/2+i%2*2-1, (n-1)/2)) }
	channel := func(v int32) uint8 { return uint8(max(0, min(v>>16, 255))) }
	for y := range h {
		near, far := y/2*m.CStride, neighbour(y, h)*m.CStride
		row := out.Pix[y*out.Stride:]
		for x, luma := range m.Y[y*m.YStride:][:w] {
			a, b := x/2, neighbour(x, w)
			cb := (9*int32(m.Cb[near+a])+3*int32(m.Cb[near+b])+3*int32(m.Cb[far+a])+int32(m.Cb[far+b])+8)>>4 - 128
			cr := (9*int32(m.Cr[near+a])+3*int32(m.Cr[near+b])+3*int32(m.Cr[far+a])+int32(m.Cr[far+b])+8)>>4 - 128
			l := (int32(luma)-16)*76309 + 1<<15
			p := row[4*x:][:4]
			p[0], p[1], p[2], p[3] = channel(l+104597*cr), channel(l-25675*cb-53279*cr), channel(l+132201*cb), 0xff
		}
	}
	return out
}
