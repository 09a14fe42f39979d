package vp8

// buildIntra predicts a macroblock from the pixels above and to the left (section 12), and adds its residue.
func (d *Decoder) buildIntra(mb *macroblock, x, y int) {
	f := d.frames[currentFrame]
	if luma := &f[0]; mb.luma == subblocksMode {
		d.buildSubblocks(mb, luma, x, y)
	} else {
		luma.predict(mb.luma, 16*x, 16*y, 16)
		d.residue.addSquare(0, 4, luma, luma.offset(16*x, 16*y))
	}
	f[1].predict(mb.chroma, 8*x, 8*y, 8)
	f[2].predict(mb.chroma, 8*x, 8*y, 8)
	d.addChroma(f, x, y)
}

func (d *Decoder) addChroma(f *frame, x, y int) {
	at := f[1].offset(8*x, 8*y)
	d.residue.addSquare(16, 2, &f[1], at)
	d.residue.addSquare(20, 2, &f[2], at)
}

func (d *Decoder) buildSubblocks(mb *macroblock, p *plane, x, y int) {
	// The subblocks on the right all take their upper right from the row above the macroblock.
	beyond := [4]byte(p.pixels[p.offset(16*x+16, 16*y-1):])
	if x == d.columns-1 {
		last := p.pixels[p.offset(16*x+15, 16*y-1)]
		beyond = [4]byte{last, last, last, last}
	}
	for i, m := range mb.modes {
		at := p.offset(16*x+i%4*4, 16*y+i/4*4)
		if m == trueMotionMode {
			p.trueMotion(at, 4)
		} else {
			rim := p.rim(at)
			if i%4 == 3 {
				copy(rim[10:], beyond[:])
			}
			rim[14] = rim[13]
			rim.predict(m, p.pixels[at:], p.stride)
		}
		d.residue.add(i, p, at)
	}
}

// predict fills a square of 8 or 16 pixels a side.
func (p *plane) predict(m mode, x, y, size int) {
	const everyByte = 0x0101 * ones
	at := p.offset(x, y)
	var dc lanes
	switch m {
	case trueMotionMode:
		p.trueMotion(at, size)
		return
	case dcMode:
		dc = lanes(p.average(x, y, size)) * everyByte
	}
	for row := at; row < at+size*p.stride; row += p.stride {
		for i := 0; i < size; i += 8 {
			switch m {
			case dcMode:
				store8(p.pixels, row+i, dc)
			case verticalMode:
				store8(p.pixels, row+i, load8(p.pixels, at-p.stride+i))
			case horizontalMode:
				store8(p.pixels, row+i, lanes(p.pixels[row-1])*everyByte)
			}
		}
	}
}

// average is that of the pixels above and to the left, as far as they are in the picture.
func (p *plane) average(x, y, size int) int {
	at, sum, count := p.offset(x, y), 0, 0
	for i := range size {
		if y > 0 {
			sum, count = sum+int(p.pixels[at-p.stride+i]), count+1
		}
		if x > 0 {
			sum, count = sum+int(p.pixels[at+i*p.stride-1]), count+1
		}
	}
	if count == 0 {
		return 128
	}
	return (sum + count/2) / count
}

func (p *plane) trueMotion(at, size int) {
	corner := lanes(p.pixels[at-p.stride-1]) * ones
	for x := 0; x < size; x += 4 {
		slope := load4(p.pixels[at-p.stride+x:]) - corner
		for row := at; row < at+size*p.stride; row += p.stride {
			store4(p.pixels[row+x:], (slope + lanes(p.pixels[row-1])*ones).clamp())
		}
	}
}

// rim is the pixels around a subblock: up the left side (1 to 4), the corner
// (5), and along the top and beyond (6 to 13). Each end is repeated (0 and 14).
// The rest is padding.
type rim [18]byte

func (p *plane) rim(at int) (r rim) {
	for y := range 4 {
		r[4-y] = p.pixels[at+y*p.stride-1]
	}
	r[0] = r[1]
	copy(r[5:14], p.pixels[at-p.stride-1:])
	return r
}

// In a direction, a number n stands for the rim smoothed around n, and
// between+n for the mean of the rim at n and n+1.
const between = 20

// directions gives the source of each pixel in the modes that follow a direction.
var directions = [10][16]uint8{
	verticalMode:       {6, 7, 8, 9, 6, 7, 8, 9, 6, 7, 8, 9, 6, 7, 8, 9},
	horizontalMode:     {4, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1},
	leftDownMode:       {7, 8, 9, 10, 8, 9, 10, 11, 9, 10, 11, 12, 10, 11, 12, 13},
	rightDownMode:      {5, 6, 7, 8, 4, 5, 6, 7, 3, 4, 5, 6, 2, 3, 4, 5},
	verticalRightMode:  {between + 5, between + 6, between + 7, between + 8, 5, 6, 7, 8, 4, between + 5, between + 6, between + 7, 3, 5, 6, 7},
	verticalLeftMode:   {between + 6, between + 7, between + 8, between + 9, 7, 8, 9, 10, between + 7, between + 8, between + 9, 11, 8, 9, 10, 12},
	horizontalDownMode: {between + 4, 5, 6, 7, between + 3, 4, between + 4, 5, between + 2, 3, between + 3, 4, between + 1, 2, between + 2, 3},
	horizontalUpMode:   {between + 3, 3, between + 2, 2, between + 2, 2, between + 1, 1, between + 1, 1, between, between, between, between, between, between},
}

func (r *rim) predict(m mode, pixels []byte, stride int) {
	var sources [64]byte // A power of two spares the bounds checks.
	if m == dcMode {     // Its direction is all zeros.
		sum := 4
		for i := range 4 {
			sum += int(r[1+i]) + int(r[6+i])
		}
		sources[0] = byte(sum >> 3)
	} else {
		for i := 0; i < 13; i += 4 {
			a, b, c := load4(r[i:]), load4(r[i+1:]), load4(r[i+2:])
			store4(sources[i+1:], (a+2*b+c+2*ones)>>2&bytes)
			store4(sources[between+i:], (a+b+ones)>>1&bytes)
		}
	}
	for y := range 4 {
		from, row := directions[m][4*y:4*y+4], pixels[y*stride:y*stride+4]
		row[0], row[1], row[2], row[3] = sources[from[0]&63], sources[from[1]&63], sources[from[2]&63], sources[from[3]&63]
	}
}
