package vp8

// tokenOdds are chosen by the kind of subblock, the band of the coefficient,
// and the size of the coefficients next to it (section 13).
type (
	tokenOdds [4]bandOdds
	bandOdds  [8][3][11]uint8
)

// The kinds of subblock.
const (
	lumaAfterY2 = iota
	y2Kind
	chromaKind
	lumaAlone
)

var (
	zigzag = [16]uint8{0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15}
	bands  = [16]uint8{0, 1, 2, 3, 6, 4, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7}
	// extraOdds are those of the bits that follow each category of large coefficient.
	extraOdds = [6][]uint8{
		{159}, {165, 145}, {173, 148, 140}, {176, 155, 140, 135}, {180, 157, 141, 134, 130},
		{254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129},
	}
	categoryBase = [6]int{5, 7, 11, 19, 35, 67}
)

func (o *tokenOdds) update(r *boolReader) {
	for kind := range o {
		for band := range o[kind] {
			for context := range o[kind][band] {
				for i, unchanged := range &tokenUpdateOdds[kind][band][context] {
					if r.bit(unchanged) {
						o[kind][band][context][i] = uint8(r.number(8))
					}
				}
			}
		}
	}
}

// residue is what is added to a macroblock's prediction. Adding a subblock
// clears it, ready for the next macroblock.
type residue struct {
	subblocks [24]coefficients // Sixteen of luma, then four of each chroma.
	// These have a bit for each subblock that may have any coefficient, and any but the DC.
	coded, detailed uint32
}

func (s *residue) read(r *boolReader, odds *tokenOdds, steps *steps, above, left *edge, hasY2, skip bool) {
	const y2 = 8
	s.coded, s.detailed = 0, 0
	if skip {
		clear(above.coded[:y2])
		clear(left.coded[:y2])
		if hasY2 {
			above.coded[y2], left.coded[y2] = 0, 0
		}
		return
	}
	luma, first := &odds[lumaAlone], 0
	if hasY2 {
		var dcs coefficients
		if dcs.read(r, &odds[y2Kind], 0, steps.y2, &above.coded[y2], &left.coded[y2]) > 0 {
			dcs.spread(s.subblocks[:16])
			s.coded = 0xffff
		}
		luma, first = &odds[lumaAfterY2], 1
	}
	for i := range 16 {
		s.note(i, s.subblocks[i].read(r, luma, first, steps.luma, &above.coded[i%4], &left.coded[i/4]))
	}
	for i := range 8 {
		side := 4 + i/4*2
		s.note(16+i, s.subblocks[16+i].read(r, &odds[chromaKind], 0, steps.chroma, &above.coded[side+i%2], &left.coded[side+i/2%2]))
	}
}

func (s *residue) note(subblock, end int) {
	if end > 0 {
		s.coded |= 1 << subblock
	}
	if end > 1 {
		s.detailed |= 1 << subblock
	}
}

// read reads a subblock from coefficient i on. It returns where the tokens ended, or 0 if there were none.
func (c *coefficients) read(r *boolReader, odds *bandOdds, i int, steps [2]int32, above, left *uint8) int {
	p := &odds[i][*above+*left]
	if !r.bit(p[0]) {
		*above, *left = 0, 0
		return 0
	}
	*above, *left = 1, 1
	for {
		size := 0
		if r.bit(p[1]) {
			if size = 1; r.bit(p[2]) {
				size = readLarge(r, p)
			}
			c[zigzag[i]] = int16(int32(size*(1-2*r.digit(128))) * steps[min(i, 1)])
		}
		if i++; i == 16 {
			return i
		}
		// The tokens cannot end straight after a zero.
		if p = &odds[bands[i]][min(size, 2)]; size > 0 && !r.bit(p[0]) {
			return i
		}
	}
}

// readLarge reads the size of a coefficient that is known to be 2 or more.
func readLarge(r *boolReader, p *[11]uint8) int {
	if !r.bit(p[3]) {
		if !r.bit(p[4]) {
			return 2
		}
		return 3 + r.digit(p[5])
	}
	var category, extra int
	if r.bit(p[6]) {
		high := r.digit(p[8])
		category = 2 + 2*high + r.digit(p[9+high])
	} else {
		category = r.digit(p[7])
	}
	for _, odds := range extraOdds[category] {
		extra = extra<<1 | r.digit(odds)
	}
	return categoryBase[category] + extra
}
