package vp8

// The pixels across an edge are p3, p2, p1, p0 and then q0, q1, q2, q3. Each
// smoother takes the even pixels of a crossing, and then the odd ones.
//
// A step is a signed byte, held with middle added so that it is never negative.
const middle = 128 * ones

// gentle sets the top bit of the lanes in which the edge is small enough to be an artefact.
func gentle(p1, p0, q0, q1, limit lanes) lanes {
	return signs + limit - 2*(p0-q0).abs() - (p1-q1).abs()>>1&bytes
}

// only keeps a step in the lanes of mask, and makes it zero in the others.
func only(step, mask lanes) lanes { return (step^middle)&mask ^ middle }

// eighth returns min(step+rounding, 127) >> 3, which may be negative.
func eighth(step, rounding lanes) lanes {
	l := (step + rounding) >> 3 & (0x3f * ones)
	return l - l>>5&ones - 16*ones
}

// share returns (weight*step + 63) >> 7, which may be negative.
func share(step, weight lanes) lanes { return (weight*step+63*ones)>>7&bytes - weight*ones }

// examine returns masks of the lanes to filter, and of those that vary little next to the edge.
func (c *crossing) examine(shift uint, l *limits) (wanted, calm lanes) {
	p3, p2, p1, p0 := c[0]>>shift&bytes, c[1]>>shift&bytes, c[2]>>shift&bytes, c[3]>>shift&bytes
	wanted = (p3 - p2).within(l.interior) & (p2 - p1).within(l.interior) & (p1 - p0).within(l.interior)
	q0, q1, q2, q3 := c[4]>>shift&bytes, c[5]>>shift&bytes, c[6]>>shift&bytes, c[7]>>shift&bytes
	wanted &= (q3 - q2).within(l.interior) & (q2 - q1).within(l.interior) & (q1 - q0).within(l.interior)
	calm = (p1 - p0).within(l.variance) & (q1 - q0).within(l.variance)
	return (wanted & gentle(p1, p0, q0, q1, l.edge)).mask(), calm.mask()
}

// flat reports whether the pixels on the two sides of the edge match, so that no smoother would change them.
func (c *crossing) flat() bool { return c[3] == c[4] && c[2] == c[5] }

// nudge adds to the pixels at a distance before the edge, and takes from those after.
func (c *crossing) nudge(distance int, shift uint, before, after lanes) {
	p, q := &c[3-distance], &c[4+distance]
	newP, newQ := *p>>shift&bytes+before, *q>>shift&bytes-after
	if (newP|newQ)&^bytes != 0 {
		newP, newQ = newP.clamp(), newQ.clamp()
	}
	*p, *q = *p&^(bytes<<shift)|newP<<shift, *q&^(bytes<<shift)|newQ<<shift
}

func (c *crossing) nearest(shift uint) (p1, p0, q0, q1 lanes) {
	return c[2] >> shift & bytes, c[3] >> shift & bytes, c[4] >> shift & bytes, c[5] >> shift & bytes
}

func smoothSimply(c *crossing, l *limits) bool {
	if c.flat() {
		return false
	}
	for shift := uint(0); shift <= 8; shift += 8 {
		p1, p0, q0, q1 := c.nearest(shift)
		step := only(((p1 - q1 + middle).clamp() + 3*(q0-p0)).clamp(), gentle(p1, p0, q0, q1, l.edge).mask())
		c.nudge(0, shift, eighth(step, 3*ones), eighth(step, 4*ones))
	}
	return true
}

func smoothSubblockEdge(c *crossing, l *limits) bool {
	if c.flat() {
		return false
	}
	for shift := uint(0); shift <= 8; shift += 8 {
		wanted, calm := c.examine(shift, l)
		p1, p0, q0, q1 := c.nearest(shift)
		step := only((only((p1-q1+middle).clamp(), ^calm) + 3*(q0-p0)).clamp(), wanted)
		c.nudge(0, shift, eighth(step, 3*ones), eighth(step, 4*ones))
		half := (eighth(only(step, calm), 4*ones)+17*ones)>>1&bytes - 8*ones
		c.nudge(1, shift, half, half)
	}
	return true
}

func smoothMacroblockEdge(c *crossing, l *limits) bool {
	if c.flat() {
		return false
	}
	for shift := uint(0); shift <= 8; shift += 8 {
		wanted, calm := c.examine(shift, l)
		p1, p0, q0, q1 := c.nearest(shift)
		step := only(((p1 - q1 + middle).clamp() + 3*(q0-p0)).clamp(), wanted)
		sharp, soft := only(step, ^calm), only(step, calm)
		c.nudge(0, shift, eighth(sharp, 3*ones)+share(soft, 27), eighth(sharp, 4*ones)+share(soft, 27))
		c.nudge(1, shift, share(soft, 18), share(soft, 18))
		c.nudge(2, shift, share(soft, 9), share(soft, 9))
	}
	return true
}
