package vp8

import "math/bits"

// boolReader is the arithmetic decoder of section 7. Odds are the chance of a
// zero, out of 256. Beyond the end of its data it reads zeros.
type boolReader struct {
	value  uint64 // The next bits, the first of them highest.
	span   uint64 // From 128 to 255.
	count  int    // How many bits of value are valid.
	data   []byte
	offset int
}

// shifts says how far a span must be shifted to reach 128. A table beats the
// instruction on the processors that Go targets by default.
var shifts = func() (table [256]uint8) {
	for span := range table {
		table[span] = uint8(bits.LeadingZeros8(uint8(span)))
	}
	return table
}()

func newBoolReader(data []byte) boolReader { return boolReader{span: 255, data: data} }

// exhausted reports whether more has been read than looking ahead can explain.
func (r *boolReader) exhausted() bool { return r.offset > len(r.data)+32 }

func (r *boolReader) fill() {
	for ; r.count <= 56; r.count += 8 {
		if r.offset < len(r.data) {
			r.value |= uint64(r.data[r.offset]) << ((56 - r.count) & 63)
		}
		r.offset++
	}
}

func (r *boolReader) bit(odds uint8) bool {
	if r.count < 8 {
		r.fill()
	}
	value, span := r.value, 1+(r.span-1)*uint64(odds)>>8
	one := value >= span<<56
	if one {
		value, span = value-span<<56, r.span-span
	}
	shift := shifts[uint8(span)] & 7
	r.value, r.span, r.count = value<<shift, span<<shift, r.count-int(shift)
	return one
}

func (r *boolReader) digit(odds uint8) int {
	if r.bit(odds) {
		return 1
	}
	return 0
}

func (r *boolReader) flag() bool { return r.bit(128) }

func (r *boolReader) number(width int) (n int) {
	for range width {
		n = n<<1 | r.digit(128)
	}
	return n
}

// optional reads a signed number if a flag says that there is one.
func (r *boolReader) optional(width, otherwise int) int {
	if !r.flag() {
		return otherwise
	}
	n := r.number(width)
	if r.flag() {
		return -n
	}
	return n
}

// tree is a binary tree as pairs of branches: each is the index of another
// pair if it is positive, and otherwise a leaf, negated.
type tree []int8

func (r *boolReader) leaf(t tree, odds []uint8) uint8 {
	i := 0
	for {
		if i = int(t[i+r.digit(odds[i>>1])]); i <= 0 {
			return uint8(-i)
		}
	}
}
