package vp8

// vector is a displacement in quarters of a luma pixel, which are eighths of a chroma pixel.
type vector struct{ x, y int16 }

func (v vector) add(w vector) vector { return vector{v.x + w.x, v.y + w.y} }

// vectorOdds are those of being short, of the sign, of the short tree and of each long bit.
type vectorOdds [19]uint8

var (
	shortTree = tree{2, 8, 4, 6, 0, -1, -2, -3, 10, 12, -4, -5, -6, -7}

	// motionOdds gives the odds of each choice of mode by its votes.
	motionOdds = [6][4]uint8{
		{7, 1, 1, 143}, {14, 18, 14, 107}, {135, 64, 57, 68}, {60, 56, 128, 65}, {159, 134, 128, 34}, {234, 188, 128, 28},
	}

	splitTree = tree{-3, 2, -2, 4, 0, -1}
	splitOdds = []uint8{110, 111, 150}
	// splits gives the part that each subblock belongs to.
	splits = [4][16]uint8{
		{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1},
		{0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1},
		{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3},
		{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	}
)

// readMotion reads the header of a macroblock that is predicted from another frame (section 16).
func (d *Decoder) readMotion(r *boolReader, mb *macroblock, x, y int) {
	mb.reference, mb.luma = lastFrame, vectorMode
	if r.bit(d.odds.last) {
		mb.reference = goldenFrame + reference(r.digit(d.odds.golden))
	}
	i := d.index(x, y)
	above, left, corner := &d.macroblocks[i-d.columns-1], &d.macroblocks[i-1], &d.macroblocks[i-d.columns-2]
	candidates, votes := d.survey(mb.reference, [3]*macroblock{above, left, corner})
	switch {
	case !r.bit(motionOdds[votes[0]][0]):
		mb.luma = zeroMode
	case !r.bit(motionOdds[votes[1]][1]):
		mb.vector = d.nearPicture(candidates[1], x, y)
	case !r.bit(motionOdds[votes[2]][2]):
		mb.vector = d.nearPicture(candidates[2], x, y)
	case !r.bit(motionOdds[votes[3]][3]):
		mb.vector = d.nearPicture(candidates[0], x, y).add(d.readVector(r))
	default:
		d.readSplit(r, mb, above, left, d.nearPicture(candidates[0], x, y))
	}
}

// survey lets three neighbours vote. It returns the best, nearest and near
// vectors, and the votes for zero, nearest, near and splitting.
func (d *Decoder) survey(to reference, neighbours [3]*macroblock) (candidates [4]vector, votes [4]int) {
	found, split := 0, 0
	for i, n := range neighbours {
		if n.reference == currentFrame {
			continue
		}
		weight, v := 2-i/2, n.vector
		if n.luma == splitMode {
			split += weight
		}
		if v == (vector{}) {
			votes[0] += weight
			continue
		}
		if d.header.backward[n.reference] != d.header.backward[to] {
			v = vector{-v.x, -v.y}
		}
		if v != candidates[found] {
			found++
			candidates[found] = v
		}
		votes[found] += weight
	}
	if found == 3 && candidates[3] == candidates[1] {
		votes[1]++
	}
	votes[3] = split
	if votes[2] > votes[1] {
		votes[1], votes[2], candidates[1], candidates[2] = votes[2], votes[1], candidates[2], candidates[1]
	}
	if votes[1] >= votes[0] {
		candidates[0] = candidates[1]
	}
	return candidates, votes
}

// nearPicture keeps a vector from reaching more than a macroblock outside the picture.
func (d *Decoder) nearPicture(v vector, x, y int) vector {
	const side = 16 * 4
	return vector{
		int16(clamp(int(v.x), -side*(x+1), side*(d.columns-x))),
		int16(clamp(int(v.y), -side*(y+1), side*(d.rows-y))),
	}
}

func (d *Decoder) readSplit(r *boolReader, mb, above, left *macroblock, best vector) {
	split := r.leaf(splitTree, splitOdds)
	mb.luma = splitMode
	var parts [16]vector
	known := uint8(0)
	for i, part := range splits[split] {
		if part == known {
			up, before := mb, mb
			if i < 4 {
				up = above
			}
			if i%4 == 0 {
				before = left
			}
			parts[part] = d.readPart(r, up.subvector((i+12)%16), before.subvector(i&12|(i+3)%4), best)
			known++
		}
		mb.vectors[i] = parts[part]
	}
	mb.vector = mb.vectors[15]
}

func (mb *macroblock) subvector(i int) vector {
	if mb.luma == splitMode {
		return mb.vectors[i]
	}
	return mb.vector
}

func (d *Decoder) readPart(r *boolReader, above, left, best vector) vector {
	var zero vector
	odds := [3]uint8{147, 136, 18}
	switch {
	case left == above && above == zero:
		odds = [3]uint8{208, 1, 1}
	case left == above:
		odds = [3]uint8{223, 1, 34}
	case above == zero:
		odds = [3]uint8{179, 121, 1}
	case left == zero:
		odds = [3]uint8{106, 145, 1}
	}
	switch {
	case !r.bit(odds[0]):
		return left
	case !r.bit(odds[1]):
		return above
	case !r.bit(odds[2]):
		return zero
	}
	return best.add(d.readVector(r))
}

func (d *Decoder) readVector(r *boolReader) vector {
	y := d.odds.vectors[0].read(r)
	return vector{d.odds.vectors[1].read(r), y}
}

// read reads one component of a vector (section 17).
func (o *vectorOdds) read(r *boolReader) int16 {
	const long, sign, short, bits = 0, 1, 2, 9
	n := 0
	if r.bit(o[long]) {
		for _, i := range [...]int{0, 1, 2, 9, 8, 7, 6, 5, 4} {
			n |= r.digit(o[bits+i]) << i
		}
		if n < 16 || r.bit(o[bits+3]) { // Without a higher bit it must be set, or the vector would be short.
			n |= 8
		}
	} else {
		n = int(r.leaf(shortTree, o[short:]))
	}
	if n != 0 && r.bit(o[sign]) {
		n = -n
	}
	return int16(n)
}
