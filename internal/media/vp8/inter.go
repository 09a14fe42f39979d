package vp8

// The six-tap filters reach two pixels back and three on.
const (
	tapsBefore = 2
	tapsAround = 5
	// scratchStride fits a macroblock, the taps around it, and a word's overrun.
	scratchStride = 32
)

type scratch struct {
	source, across [(16 + tapsAround) * scratchStride]byte
}

// sixTaps are by eighths of a pixel. The second and fifth are subtracted (section 18).
var sixTaps = [8][6]lanes{
	{0, 0, 128, 0, 0, 0}, {0, 6, 123, 12, 1, 0}, {2, 11, 108, 36, 8, 1}, {0, 9, 93, 50, 6, 0},
	{3, 16, 77, 77, 16, 3}, {0, 6, 50, 93, 9, 0}, {1, 8, 36, 108, 11, 2}, {0, 1, 12, 123, 6, 0},
}

// buildInter predicts a macroblock from another frame, and adds its residue.
func (d *Decoder) buildInter(mb *macroblock, x, y int) {
	f, from := d.frames[currentFrame], d.frames[mb.reference]
	if mb.luma != splitMode {
		d.moveLuma(from, 16*x, 16*y, 16, mb.vector)
		d.moveChroma(from, 8*x, 8*y, 8, mb.vector)
	} else {
		for quarter := range 4 {
			d.moveQuarter(mb, from, 16*x+quarter%2*8, 16*y+quarter/2*8, quarter/2*8+quarter%2*2)
		}
	}
	d.residue.addSquare(0, 4, &f[0], f[0].offset(16*x, 16*y))
	d.addChroma(f, x, y)
}

// moveQuarter predicts the four subblocks of which first is the upper left.
func (d *Decoder) moveQuarter(mb *macroblock, from *frame, x, y, first int) {
	v := [4]vector{mb.vectors[first], mb.vectors[first+1], mb.vectors[first+4], mb.vectors[first+5]}
	if v[0] == v[1] && v[0] == v[2] && v[0] == v[3] {
		d.moveLuma(from, x, y, 8, v[0])
	} else {
		for i := range v {
			d.moveLuma(from, x+i%2*4, y+i/2*4, 4, v[i])
		}
	}
	sum := v[0].add(v[1]).add(v[2]).add(v[3])
	// The mean rounds away from zero.
	d.moveChroma(from, x/2, y/2, 4, vector{(sum.x + 2 + sum.x>>15) >> 2, (sum.y + 2 + sum.y>>15) >> 2})
}

func (d *Decoder) moveLuma(from *frame, x, y, size int, v vector) {
	d.move(&d.frames[currentFrame][0], &from[0], x, y, size, 2*int(v.x), 2*int(v.y))
}

func (d *Decoder) moveChroma(from *frame, x, y, size int, v vector) {
	if wholePixels := d.header.profile == 3; wholePixels {
		v = vector{v.x &^ 7, v.y &^ 7}
	}
	for i := 1; i < len(from); i++ {
		d.move(&d.frames[currentFrame][i], &from[i], x, y, size, int(v.x), int(v.y))
	}
}

// area is the pixels from an offset on.
type area struct {
	pixels     []byte
	at, stride int
}

// move fills a square of to from a place in from that is dx and dy eighths of a pixel away.
//
// It writes rows of at least eight pixels. Those beyond a square of four belong
// to a square that is predicted later, or to the right margin.
func (d *Decoder) move(to, from *plane, x, y, size, dx, dy int) {
	target := area{to.pixels, to.offset(x, y), to.stride}
	source := d.scratch.fetch(from, x+dx>>3, y+dy>>3, size)
	filter := sixTap
	if d.header.profile != 0 {
		filter = bilinear
	}
	switch dx, dy = dx&7, dy&7; {
	case dx == 0 && dy == 0:
		copySquare(target, source, size)
	case dy == 0:
		filter(target, source, size, size, 1, dx)
	case dx == 0:
		filter(target, source, size, size, source.stride, dy)
	default:
		across := area{d.scratch.across[:], 0, scratchStride}
		source.at -= tapsBefore * source.stride
		filter(across, source, size, size+tapsAround, 1, dx)
		across.at += tapsBefore * scratchStride
		filter(target, across, size, size, scratchStride, dy)
	}
}

// fetch returns a square with room for the taps around it. Outside the plane, the edge is repeated.
func (s *scratch) fetch(p *plane, x, y, size int) area {
	left, top, side := x-tapsBefore, y-tapsBefore, size+tapsAround
	if left >= 0 && top >= 0 && left+side <= p.width && top+side <= p.height {
		return area{p.pixels, p.offset(x, y), p.stride}
	}
	start, end := clamp(-left, 0, side), clamp(p.width-left, 0, side) // The columns that are inside.
	for i := range side {
		row := p.pixels[p.offset(0, clamp(top+i, 0, p.height-1)):][:p.width]
		out := s.source[i*scratchStride:][:side]
		for j := range start {
			out[j] = row[0]
		}
		if start < end {
			copy(out[start:end], row[left+start:])
		}
		for j := end; j < side; j++ {
			out[j] = row[p.width-1]
		}
	}
	return area{s.source[:], tapsBefore*scratchStride + tapsBefore, scratchStride}
}

func copySquare(to, from area, size int) {
	for range size {
		store8(to.pixels, to.at, load8(from.pixels, from.at))
		if size > 8 {
			store8(to.pixels, to.at+8, load8(from.pixels, from.at+8))
		}
		to.at, from.at = to.at+to.stride, from.at+from.stride
	}
}

// sixTap interpolates in the direction in which pixels are step apart.
func sixTap(to, from area, width, height, step, eighths int) {
	// The bias keeps the sum positive until it has been shifted.
	const bias, rounding = 64 * ones, 64 * ones
	t := &sixTaps[eighths&7]
	for range height {
		for x := 0; x < width; x += 8 {
			at := from.at + x
			b, c := load8(from.pixels, at-step), load8(from.pixels, at)
			d, e := load8(from.pixels, at+step), load8(from.pixels, at+2*step)
			even := bias<<7 + rounding + c&bytes*t[2] + d&bytes*t[3] - b&bytes*t[1] - e&bytes*t[4]
			odd := bias<<7 + rounding + c>>8&bytes*t[2] + d>>8&bytes*t[3] - b>>8&bytes*t[1] - e>>8&bytes*t[4]
			if eighths&1 == 0 {
				a, f := load8(from.pixels, at-2*step), load8(from.pixels, at+3*step)
				even += a&bytes*t[0] + f&bytes*t[5]
				odd += a>>8&bytes*t[0] + f>>8&bytes*t[5]
			}
			even, odd = even>>7&(0x1ff*ones)-bias, odd>>7&(0x1ff*ones)-bias
			if (even|odd)&^bytes != 0 {
				even, odd = even.clamp(), odd.clamp()
			}
			store8(to.pixels, to.at+x, even|odd<<8)
		}
		to.at, from.at = to.at+to.stride, from.at+from.stride
	}
}

// bilinear is the cheaper interpolation of profiles 1 to 3.
func bilinear(to, from area, width, height, step, eighths int) {
	near, far := lanes(8-eighths), lanes(eighths)
	for range height {
		for x := 0; x < width; x += 8 {
			a, b := load8(from.pixels, from.at+x), load8(from.pixels, from.at+x+step)
			even := (a&bytes*near + b&bytes*far + 4*ones) >> 3 & bytes
			odd := (a>>8&bytes*near + b>>8&bytes*far + 4*ones) >> 3 & bytes
			store8(to.pixels, to.at+x, even|odd<<8)
		}
		to.at, from.at = to.at+to.stride, from.at+from.stride
	}
}
