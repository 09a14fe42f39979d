package vp8

const segments = 4

// header is what a frame says before its macroblocks (section 9). Whatever it
// does not mention carries over from the frame before.
type header struct {
	key     bool
	profile int

	segmented, newSegments bool
	segmentOdds            [3]uint8
	absolute               bool // Segments replace the frame's quantiser and filter level, rather than add to them.
	segmentQuantiser       [segments]int
	segmentLevel           [segments]int

	simpleFilter     bool
	level, sharpness int
	adjustLevels     bool
	referenceLevel   [4]int
	modeLevel        [4]int

	partitions int
	steps      [segments]steps
	// sources says what each reference becomes after this frame.
	sources  [4]reference
	backward [4]bool // The reference's vectors point the other way in time.
	keepOdds bool
}

// steps are the step sizes, DC and then AC, for each kind of subblock.
type steps struct{ luma, y2, chroma [2]int32 }

func (h *header) read(r *boolReader) {
	if h.key {
		r.number(2) // The colour space, of which there is one, and a promise that clamping is needless.
	}
	h.readSegments(r)
	h.simpleFilter, h.level, h.sharpness = r.flag(), r.number(6), r.number(3)
	if h.adjustLevels = r.flag(); h.adjustLevels && r.flag() {
		for _, levels := range []*[4]int{&h.referenceLevel, &h.modeLevel} {
			for i, old := range levels {
				levels[i] = r.optional(6, old)
			}
		}
	}
	h.partitions = 1 << r.number(2)
	h.readQuantisers(r)
	h.readReferences(r)
}

func (h *header) readSegments(r *boolReader) {
	h.segmented, h.newSegments = r.flag(), false
	if !h.segmented {
		return
	}
	h.newSegments = r.flag()
	if r.flag() {
		h.absolute = r.flag()
		for i := range segments {
			h.segmentQuantiser[i] = r.optional(7, 0)
		}
		for i := range segments {
			h.segmentLevel[i] = r.optional(6, 0)
		}
	}
	if h.newSegments {
		for i := range h.segmentOdds {
			if h.segmentOdds[i] = 255; r.flag() {
				h.segmentOdds[i] = uint8(r.number(8))
			}
		}
	}
}

// inSegment combines a value of the frame with a segment's.
func (h *header) inSegment(frame, segment int) int {
	switch {
	case !h.segmented:
		return frame
	case h.absolute:
		return segment
	}
	return frame + segment
}

func (h *header) readQuantisers(r *boolReader) {
	base := r.number(7)
	lumaDC, y2DC, y2AC := r.optional(4, 0), r.optional(4, 0), r.optional(4, 0)
	chromaDC, chromaAC := r.optional(4, 0), r.optional(4, 0)
	for i := range h.steps {
		index := func(delta int) int { return clamp(h.inSegment(base, h.segmentQuantiser[i])+delta, 0, 127) }
		h.steps[i] = steps{
			luma:   [2]int32{dcSteps[index(lumaDC)], acSteps[index(0)]},
			y2:     [2]int32{dcSteps[index(y2DC)] * 2, max(acSteps[index(y2AC)]*155/100, 8)},
			chroma: [2]int32{min(dcSteps[index(chromaDC)], 132), acSteps[index(chromaAC)]},
		}
	}
}

func (h *header) readReferences(r *boolReader) {
	h.sources = [4]reference{} // All are replaced by this frame.
	if h.key {
		h.keepOdds = r.flag()
		return
	}
	newGolden, newAlt := r.flag(), r.flag()
	if !newGolden {
		h.sources[goldenFrame] = [4]reference{goldenFrame, lastFrame, altFrame, goldenFrame}[r.number(2)]
	}
	if !newAlt {
		h.sources[altFrame] = [4]reference{altFrame, lastFrame, goldenFrame, altFrame}[r.number(2)]
	}
	h.backward[goldenFrame], h.backward[altFrame], h.keepOdds = r.flag(), r.flag(), r.flag()
	if !r.flag() {
		h.sources[lastFrame] = lastFrame
	}
}

// odds are the probabilities that frames may change.
type odds struct {
	tokens  tokenOdds
	luma    [4]uint8
	chroma  [3]uint8
	vectors [2]vectorOdds // Down, then across.

	// Every frame gives these afresh.
	canSkip                   bool
	skip, inter, last, golden uint8
}

func defaultOdds() odds {
	return odds{
		tokens: defaultTokenOdds,
		luma:   [4]uint8{112, 86, 140, 37},
		chroma: [3]uint8{162, 101, 204},
		vectors: [2]vectorOdds{
			{162, 128, 225, 146, 172, 147, 214, 39, 156, 128, 129, 132, 75, 145, 178, 206, 239, 254, 254},
			{164, 128, 204, 170, 119, 235, 140, 230, 228, 128, 130, 130, 74, 148, 180, 203, 236, 254, 254},
		},
	}
}

var vectorUpdateOdds = [2]vectorOdds{
	{237, 246, 253, 253, 254, 254, 254, 254, 254, 254, 254, 254, 254, 254, 250, 250, 252, 254, 254},
	{231, 243, 245, 253, 254, 254, 254, 254, 254, 254, 254, 254, 254, 254, 251, 251, 254, 254, 254},
}

func (o *odds) update(r *boolReader, key bool) {
	o.tokens.update(r)
	if o.canSkip = r.flag(); o.canSkip {
		o.skip = uint8(r.number(8))
	}
	if key {
		return
	}
	o.inter, o.last, o.golden = uint8(r.number(8)), uint8(r.number(8)), uint8(r.number(8))
	for _, odds := range [][]uint8{o.luma[:], o.chroma[:]} {
		if r.flag() {
			for i := range odds {
				odds[i] = uint8(r.number(8))
			}
		}
	}
	for axis := range o.vectors {
		for i, unchanged := range vectorUpdateOdds[axis] {
			if r.bit(unchanged) {
				o.vectors[axis][i] = uint8(max(r.number(7)<<1, 1))
			}
		}
	}
}

func clamp[T int | int32](n, low, high T) T { return min(max(n, low), high) }
