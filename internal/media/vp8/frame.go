package vp8

import "image"

// margin is the width of the border at each side of a plane. There is one row
// of it above. It holds what prediction assumes to lie outside the picture.
const margin = 16

// plane is one component of a frame, a whole number of macroblocks in size.
type plane struct {
	pixels                []byte
	width, height, stride int
}

// frame is the luma plane and the two chroma planes.
type frame [3]plane

func newFrame(columns, rows int) *frame {
	return &frame{newPlane(16*columns, 16*rows), newPlane(8*columns, 8*rows), newPlane(8*columns, 8*rows)}
}

func newPlane(width, height int) plane {
	const above, left = 127, 129
	p := plane{width: width, height: height, stride: width + 2*margin}
	p.pixels = make([]byte, (height+1)*p.stride)
	for i := range p.stride {
		p.pixels[i] = above
	}
	for y := range height {
		p.pixels[p.offset(-1, y)] = left
	}
	return p
}

func (p *plane) offset(x, y int) int { return (y+1)*p.stride + margin + x }

func (f *frame) picture(size image.Point) *image.YCbCr {
	inside := func(p *plane) []byte { return p.pixels[p.offset(0, 0):] }
	return &image.YCbCr{
		Y: inside(&f[0]), Cb: inside(&f[1]), Cr: inside(&f[2]), YStride: f[0].stride, CStride: f[1].stride,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: image.Rectangle{Max: size},
	}
}
