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

// taps weigh six pixels in a line. The second and fifth are subtracted (section 18).
type taps [6]lanes

// sixTaps are by eighths of a pixel.
var sixTaps = [8]taps{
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
	if v[0] == v[1] && v[1] == v[2] && v[2] == v[3] {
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
	for x := 0; x < width; x += 8 {
		if taps := &sixTaps[eighths&7]; step == 1 {
			taps.across(to.pixels[to.at+x:], from.pixels[from.at+x-tapsBefore:], to.stride, from.stride, height)
		} else {
			taps.down(to.pixels[to.at+x:], from.pixels[from.at+x-tapsBefore*step:], to.stride, step, height)
		}
	}
}

// across filters a column eight pixels wide. The odd pixels of one load are the even pixels of the next.
func (t *taps) across(to, from []byte, toStride, fromStride, height int) {
	for y := range height {
		row := from[y*fromStride : y*fromStride+14 : y*fromStride+14]
		b, c, d, e, f := load8(row, 1)&bytes, load8(row, 2)&bytes, load8(row, 3)&bytes, load8(row, 4)&bytes, load8(row, 5)&bytes
		even := load8(row, 0)&bytes*t[0] - b*t[1] + c*t[2] + d*t[3] - e*t[4] + f*t[5]
		odd := b*t[0] - c*t[1] + d*t[2] + e*t[3] - f*t[4] + load8(row, 6)&bytes*t[5]
		if even, odd = unscale(even), unscale(odd); (even|odd)&^bytes != 0 {
			even, odd = even.clamp(), odd.clamp()
		}
		store8(to, y*toStride, even|odd<<8)
	}
}

// down filters a column eight pixels wide. Each row is loaded only once.
func (t *taps) down(to, from []byte, toStride, fromStride, height int) {
	var evens, odds [16 + tapsAround]lanes
	for y := range evens[:height+tapsAround] {
		row := load8(from, y*fromStride)
		evens[y], odds[y] = row&bytes, row>>8&bytes
	}
	for y := range min(height, 16) {
		even := evens[y]*t[0] - evens[y+1]*t[1] + evens[y+2]*t[2] + evens[y+3]*t[3] - evens[y+4]*t[4] + evens[y+5]*t[5]
		odd := odds[y]*t[0] - odds[y+1]*t[1] + odds[y+2]*t[2] + odds[y+3]*t[3] - odds[y+4]*t[4] + odds[y+5]*t[5]
		if even, odd = unscale(even), unscale(odd); (even|odd)&^bytes != 0 {
			even, odd = even.clamp(), odd.clamp()
		}
		store8(to, y*toStride, even|odd<<8)
	}
}

// unscale divides a sum of taps by 128. A bias keeps it positive until it has been shifted.
func unscale(sum lanes) lanes {
	const bias, rounding = 64 * ones, 64 * ones
	return (sum+bias<<7+rounding)>>7&(0x1ff*ones) - bias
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
