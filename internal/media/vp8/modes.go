package vp8

// mode is a way to predict pixels.
type mode = uint8

const (
	// These four serve whole macroblocks as well as subblocks.
	dcMode = iota
	trueMotionMode
	verticalMode
	horizontalMode

	leftDownMode
	rightDownMode
	verticalRightMode
	verticalLeftMode
	horizontalDownMode
	horizontalUpMode

	subblocksMode // Each subblock has a mode of its own.
	zeroMode      // From the same place in another frame.
	vectorMode
	splitMode // Each subblock has a vector of its own.
)

var (
	segmentTree  = tree{2, 4, 0, -1, -2, -3}
	keyLumaTree  = tree{-subblocksMode, 2, 4, 6, -dcMode, -verticalMode, -horizontalMode, -trueMotionMode}
	lumaTree     = tree{-dcMode, 2, 4, 6, -verticalMode, -horizontalMode, -trueMotionMode, -subblocksMode}
	chromaTree   = tree{-dcMode, 2, -verticalMode, 4, -horizontalMode, -trueMotionMode}
	subblockTree = tree{
		-dcMode, 2, -trueMotionMode, 4, -verticalMode, 6, 8, 12, -horizontalMode, 10, -rightDownMode, -verticalRightMode,
		-leftDownMode, 14, -verticalLeftMode, 16, -horizontalDownMode, -horizontalUpMode,
	}

	keyLumaOdds   = []uint8{145, 156, 163, 128}
	keyChromaOdds = []uint8{142, 114, 183}
	subblockOdds  = []uint8{120, 90, 79, 133, 87, 85, 80, 111, 151}
)

// macroblock is how 16 by 16 pixels are predicted.
type macroblock struct {
	segment      uint8 // Lasts until a frame gives another.
	reference    reference
	luma, chroma mode
	filterInside bool
	vector       vector     // In splitMode, that of the last subblock. Zero within a frame.
	modes        [16]mode   // In subblocksMode.
	vectors      [16]vector // In splitMode.
}

// whole reports whether the luma is predicted in one piece, and so has a Y2 subblock.
func (mb *macroblock) whole() bool { return mb.luma != subblocksMode && mb.luma != splitMode }

// readMacroblock reads a macroblock's header, and reports whether its coefficients are left out.
func (d *Decoder) readMacroblock(r *boolReader, mb *macroblock, x, y int) (skip bool) {
	if d.header.newSegments {
		mb.segment = r.leaf(segmentTree, d.header.segmentOdds[:])
	}
	skip = d.odds.canSkip && r.bit(d.odds.skip)
	mb.reference, mb.vector = currentFrame, vector{}
	switch {
	case d.header.key:
		mb.readKeyModes(r, &d.above[x].modes, &d.left.modes)
	case r.bit(d.odds.inter):
		d.readMotion(r, mb, x, y)
	default:
		if mb.luma = r.leaf(lumaTree, d.odds.luma[:]); mb.luma == subblocksMode {
			for i := range mb.modes {
				mb.modes[i] = r.leaf(subblockTree, subblockOdds)
			}
		}
		mb.chroma = r.leaf(chromaTree, d.odds.chroma[:])
	}
	return skip
}

func (mb *macroblock) readKeyModes(r *boolReader, above, left *[4]mode) {
	mb.luma = r.leaf(keyLumaTree, keyLumaOdds)
	for i := range mb.modes {
		m := mb.luma
		if m == subblocksMode {
			m = r.leaf(subblockTree, keySubblockOdds[above[i%4]][left[i/4]][:])
		}
		mb.modes[i], above[i%4], left[i/4] = m, m, m
	}
	mb.chroma = r.leaf(chromaTree, keyChromaOdds)
}
