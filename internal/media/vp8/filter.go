package vp8

// limits say how large a step across an edge may be and still be smoothed, in every lane.
type limits struct {
	edge, interior, variance lanes
}

// crossing is eight pixels along an edge for each of the four places before it and the four after.
type crossing [8]lanes

// filter runs the loop filter over a frame (section 15).
func (d *Decoder) filter(f *frame) {
	h := &d.header
	if h.level == 0 {
		return
	}
	planes, outer, inner := f[:], smoother(smoothMacroblockEdge), smoother(smoothSubblockEdge)
	if h.simpleFilter {
		planes, outer, inner = f[:1], smoothSimply, smoothSimply
	}
	for y := range d.rows {
		for x := range d.columns {
			mb := &d.macroblocks[d.index(x, y)]
			level := h.levelOf(mb)
			if level == 0 {
				continue
			}
			s := &d.smoothing
			s.outer, s.inner, s.inside = outer, inner, mb.filterInside
			s.innerLimits = h.limits(level)
			s.outerLimits = s.innerLimits
			s.outerLimits.edge += 4 * ones
			for i, size := 0, 16; i < len(planes); i, size = i+1, 8 {
				s.smooth(&planes[i], size*x, size*y, size)
			}
		}
	}
}

func (h *header) levelOf(mb *macroblock) int {
	level := clamp(h.inSegment(h.level, h.segmentLevel[mb.segment]), 0, 63)
	if !h.adjustLevels {
		return level
	}
	level += h.referenceLevel[mb.reference]
	if mb.luma >= subblocksMode {
		level += h.modeLevel[mb.luma-subblocksMode]
	}
	return clamp(level, 0, 63)
}

// limits returns those of the edges inside a macroblock.
func (h *header) limits(level int) limits {
	interior := level
	if h.sharpness > 0 {
		interior = clamp(level>>((h.sharpness+3)/4), 1, 9-h.sharpness)
	}
	var variance lanes
	if level >= 15 {
		variance++
	}
	if level >= 20 && !h.key {
		variance++
	}
	if level >= 40 {
		variance++
	}
	return limits{lanes(2*level+interior) * ones, lanes(interior) * ones, variance * ones}
}

// smoothing is how one macroblock is filtered.
type smoothing struct {
	outer, inner             smoother
	outerLimits, innerLimits limits
	inside                   bool
	crossing                 crossing
	even, odd                half
}

// smooth filters the edges of a square: its left, those within from left to right, its top, and those within going down.
func (s *smoothing) smooth(p *plane, x, y, size int) {
	at := p.offset(x, y)
	if x > 0 {
		s.upright(p, at, size, s.outer, &s.outerLimits)
	}
	for i := 4; i < size && s.inside; i += 4 {
		s.upright(p, at+i, size, s.inner, &s.innerLimits)
	}
	if y > 0 {
		s.level(p, at, size, s.outer, &s.outerLimits)
	}
	for i := 4; i < size && s.inside; i += 4 {
		s.level(p, at+i*p.stride, size, s.inner, &s.innerLimits)
	}
}

// level filters a horizontal edge.
func (s *smoothing) level(p *plane, at, length int, smooth smoother, l *limits) {
	c := &s.crossing
	for x := 0; x < length; x += 8 {
		corner := at + x - 4*p.stride
		if c.load(p, corner); s.smoothCrossing(smooth, l) {
			c.store(p, corner)
		}
	}
}

// upright filters a vertical edge, by laying it on its side.
func (s *smoothing) upright(p *plane, at, length int, smooth smoother, l *limits) {
	c := &s.crossing
	for y := 0; y < length; y += 8 {
		corner := at + y*p.stride - 4
		c.load(p, corner)
		if c.transpose(); s.smoothCrossing(smooth, l) {
			c.transpose()
			c.store(p, corner)
		}
	}
}

func (c *crossing) load(p *plane, at int) {
	pixels, stride := p.pixels, p.stride
	c[0], c[1], c[2], c[3] = load8(pixels, at), load8(pixels, at+stride), load8(pixels, at+2*stride), load8(pixels, at+3*stride)
	at += 4 * stride
	c[4], c[5], c[6], c[7] = load8(pixels, at), load8(pixels, at+stride), load8(pixels, at+2*stride), load8(pixels, at+3*stride)
}

func (c *crossing) store(p *plane, at int) {
	pixels, stride := p.pixels, p.stride
	for i := range c {
		store8(pixels, at, c[i])
		at += stride
	}
}

// transpose swaps the off-diagonal corners of squares of two, four and then eight pixels.
func (c *crossing) transpose() {
	const pairs, quads = 0x0000_ffff_0000_ffff, 0x0000_0000_ffff_ffff
	r0, r1 := exchange(c[0], c[1], 8, bytes)
	r2, r3 := exchange(c[2], c[3], 8, bytes)
	r4, r5 := exchange(c[4], c[5], 8, bytes)
	r6, r7 := exchange(c[6], c[7], 8, bytes)
	r0, r2 = exchange(r0, r2, 16, pairs)
	r1, r3 = exchange(r1, r3, 16, pairs)
	r4, r6 = exchange(r4, r6, 16, pairs)
	r5, r7 = exchange(r5, r7, 16, pairs)
	c[0], c[4] = exchange(r0, r4, 32, quads)
	c[1], c[5] = exchange(r1, r5, 32, quads)
	c[2], c[6] = exchange(r2, r6, 32, quads)
	c[3], c[7] = exchange(r3, r7, 32, quads)
}

func exchange(a, b lanes, shift uint, mask lanes) (_, _ lanes) {
	difference := (a>>shift ^ b) & mask
	return a ^ difference<<shift, b ^ difference
}
