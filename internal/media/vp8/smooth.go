package vp8

// The pixels across an edge are p3, p2, p1, p0 and then q0, q1, q2, q3. A step
// is a signed byte, held with middle added so that it is never negative.
const middle = 128 * ones

// half is the even or the odd pixels of a crossing, in lanes.
type half [8]lanes

// smoother filters the pixels on both sides of an edge.
type smoother func(h *half, l *limits)

// smoothCrossing reports whether it may have changed anything.
func (s *smoothing) smoothCrossing(smooth smoother, l *limits) bool {
	c, even, odd := &s.crossing, &s.even, &s.odd
	if flat := c[3] == c[4] && c[2] == c[5]; flat {
		return false
	}
	for i, row := range c {
		even[i], odd[i] = row&bytes, row>>8&bytes
	}
	smooth(even, l)
	smooth(odd, l)
	// A pixel leaves its range only next to black or white, so clamping is put off until then.
	if (even.spread()|odd.spread())&^bytes != 0 {
		for i := range c {
			even[i], odd[i] = even[i].clamp(), odd[i].clamp()
		}
	}
	for i := 1; i < 7; i++ {
		c[i] = even[i] | odd[i]<<8
	}
	return true
}

func (h *half) spread() lanes { return h[1] | h[2] | h[3] | h[4] | h[5] | h[6] }

// gentle sets the top bit of the lanes in which the edge is small enough to be an artefact.
func gentle(inner, outer, limit lanes) lanes {
	return (2 * inner).within(limit - outer.abs()>>1&bytes)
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
func (h *half) examine(l *limits) (wanted, calm lanes) {
	before, after := h[2]-h[3], h[5]-h[4]
	wanted = (h[0] - h[1]).within(l.interior) & (h[1] - h[2]).within(l.interior) & before.within(l.interior) &
		(h[7] - h[6]).within(l.interior) & (h[6] - h[5]).within(l.interior) & after.within(l.interior) &
		gentle(h[3]-h[4], h[2]-h[5], l.edge)
	return wanted.mask(), (before.within(l.variance) & after.within(l.variance)).mask()
}

// nudge adds to the pixels at a distance before the edge, and takes from those after.
func (h *half) nudge(distance int, before, after lanes) {
	h[3-distance] += before
	h[4+distance] -= after
}

func smoothSimply(h *half, l *limits) {
	p1, p0, q0, q1 := h[2], h[3], h[4], h[5]
	step := only(((p1 - q1 + middle).clamp() + 3*(q0-p0)).clamp(), gentle(p0-q0, p1-q1, l.edge).mask())
	h.nudge(0, eighth(step, 3*ones), eighth(step, 4*ones))
}

func smoothSubblockEdge(h *half, l *limits) {
	wanted, calm := h.examine(l)
	p1, p0, q0, q1 := h[2], h[3], h[4], h[5]
	step := only((only((p1-q1+middle).clamp(), ^calm) + 3*(q0-p0)).clamp(), wanted)
	near := eighth(step, 4*ones)
	far := (near+17*ones)>>1&bytes&calm - 8*ones&calm
	h.nudge(0, eighth(step, 3*ones), near)
	h.nudge(1, far, far)
}

func smoothMacroblockEdge(h *half, l *limits) {
	wanted, calm := h.examine(l)
	p1, p0, q0, q1 := h[2], h[3], h[4], h[5]
	step := only(((p1 - q1 + middle).clamp() + 3*(q0-p0)).clamp(), wanted)
	sharp, soft := only(step, ^calm), only(step, calm)
	near, further, far := share(soft, 27), share(soft, 18), share(soft, 9)
	h.nudge(0, eighth(sharp, 3*ones)+near, eighth(sharp, 4*ones)+near)
	h.nudge(1, further, further)
	h.nudge(2, far, far)
}
