package vp8

// coefficients are those of 4 by 4 pixels, row by row.
type coefficients [16]int16

// spread undoes the Walsh-Hadamard transform of a Y2 subblock, which gives the
// DC of each luma subblock (section 14.3).
func (c *coefficients) spread(luma []coefficients) {
	var t [16]int32
	for x := range 4 {
		t[x], t[4+x], t[8+x], t[12+x] = hadamard(int32(c[x]), int32(c[4+x]), int32(c[8+x]), int32(c[12+x]))
	}
	for i := 0; i < 16; i += 4 {
		a, b, c, d := hadamard(t[i]+3, t[i+1], t[i+2], t[i+3])
		luma[i][0], luma[i+1][0], luma[i+2][0], luma[i+3][0] = int16(a>>3), int16(b>>3), int16(c>>3), int16(d>>3)
	}
}

func hadamard(a, b, c, d int32) (_, _, _, _ int32) {
	return a + d + b + c, a - d + b - c, a + d - b - c, a - d - b + c
}

// cosine is the inverse DCT in one dimension (section 14.4).
func cosine(a, b, c, d int32) (_, _, _, _ int32) {
	const cos, sin = 20091, 35468 // √2 cos(π/8) - 1 and √2 sin(π/8), in 65536ths.
	outer := b + b*cos>>16 + d*sin>>16
	inner := b*sin>>16 - d - d*cos>>16
	return a + c + outer, a - c + inner, a - c - inner, a + c - outer
}

// add adds one subblock to the pixels at an offset.
func (s *residue) add(subblock int, p *plane, at int) {
	c := &s.subblocks[subblock]
	switch {
	case s.detailed>>subblock&1 != 0:
		c.add(p.pixels[at:], p.stride)
		*c = coefficients{}
	case c[0] != 0:
		dc := lanes((int(c[0])+4)>>3) * ones
		for range 4 {
			store4(p.pixels[at:], (load4(p.pixels[at:]) + dc).clamp())
			at += p.stride
		}
		c[0] = 0
	}
}

// addSquare adds side by side subblocks, starting with the first.
func (s *residue) addSquare(first, side int, p *plane, at int) {
	if s.coded>>first&(1<<(side*side)-1) == 0 {
		return
	}
	for y := range side {
		for x := range side {
			s.add(first+y*side+x, p, at+4*(y*p.stride+x))
		}
	}
}

func (c *coefficients) add(pixels []byte, stride int) {
	var t [16]int32
	for x := range 4 {
		t[x], t[4+x], t[8+x], t[12+x] = cosine(int32(c[x]), int32(c[4+x]), int32(c[8+x]), int32(c[12+x]))
	}
	for y := range 4 {
		a, b, c, d := cosine(t[4*y]+4, t[4*y+1], t[4*y+2], t[4*y+3])
		row := pixels[y*stride:]
		store4(row, (load4(row) + lanes(a>>3) + lanes(b>>3)<<16 + lanes(c>>3)<<32 + lanes(d>>3)<<48).clamp())
	}
}
