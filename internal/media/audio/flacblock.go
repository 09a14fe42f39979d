package audio

import (
	"math/bits"
	"slices"

	"github.com/novella-vn/novella/internal/media/cursor"
)

// Layouts in which one of two channels is the difference between left and right.
const (
	leftSide = iota + 8
	sideRight
	midSide
)

type flacHeader struct {
	first  int64 // The number of the first frame.
	size   int
	layout int
}

func (f *flac) readHeader(r *highBits) (h flacHeader, ok bool) {
	if r.read(15) != 0x7ffc {
		return h, false
	}
	variable, sizeCode, rateCode := r.read(1) == 1, r.read(4), r.read(4)
	h.layout = int(r.read(4))
	r.read(4) // The stream's depth again.
	h.first = r.read(8)
	if ones := bits.LeadingZeros8(^byte(h.first)); ones > 1 { // Coded in the manner of UTF-8.
		h.first &= 0x7f >> ones
		for range ones - 1 {
			h.first = h.first<<6 | r.read(8)&0x3f
		}
	}
	if !variable {
		h.first *= f.blockSize
	}
	switch sizeCode {
	case 0:
		return h, false
	case 1:
		h.size = 192
	case 2, 3, 4, 5:
		h.size = 144 << sizeCode
	case 6, 7:
		h.size = int(r.read(8*int(sizeCode-5))) + 1
	default:
		h.size = 1 << sizeCode
	}
	switch rateCode {
	case 12:
		r.read(8)
	case 13, 14:
		r.read(16)
	}
	r.read(8)
	fits := h.layout == len(f.mix)-1 || len(f.mix) == 2 && h.layout >= leftSide && h.layout <= midSide
	return h, fits && !r.overrun() && flacHeaderCRC.update(0, r.data[:r.at/8]) == 0
}

// decodeBlock fills f.channels from the start of data, and returns how many bytes that took.
func (f *flac) decodeBlock(data []byte) (h flacHeader, length int, err error) {
	r := &highBits{data: data}
	h, ok := f.readHeader(r)
	for i := 0; ok && i < len(f.mix); i++ {
		depth := f.depth
		if i == 0 && h.layout == sideRight || i == 1 && (h.layout == leftSide || h.layout == midSide) {
			depth++
		}
		f.channels[i] = slices.Grow(f.channels[i][:0], h.size)[:h.size]
		ok = decodeSubframe(r, f.channels[i], depth)
	}
	if ok {
		r.at = (r.at+7)&^7 + 16
	}
	switch {
	case r.overrun():
		return h, 0, cursor.ErrTruncated
	case !ok || flacFrameCRC.update(0, data[:r.at/8]) != 0:
		return h, 0, errFLAC
	case h.layout >= leftSide:
		restoreStereo(h.layout, f.channels[0], f.channels[1])
	}
	return h, r.at / 8, nil
}

func restoreStereo(layout int, left, right []int64) {
	for i, a := range left {
		switch b := right[i]; layout {
		case leftSide:
			right[i] = a - b
		case sideRight:
			left[i] = a + b
		case midSide:
			mid := a<<1 | b&1
			left[i], right[i] = (mid+b)>>1, (mid-b)>>1
		}
	}
}

func decodeSubframe(r *highBits, samples []int64, depth int) bool {
	kind, wasted := int(r.read(7)), 0
	if r.read(1) == 1 {
		wasted = r.unary() + 1
	}
	if depth -= wasted; depth < 1 {
		return false
	}
	ok := true
	switch {
	case kind == 0:
		constant := r.signed(depth)
		for i := range samples {
			samples[i] = constant
		}
	case kind == 1:
		r.fill(samples, depth)
	case kind >= 8 && kind <= 12:
		ok = decodePredicted(r, samples, depth, kind-8, true)
	case kind >= 32 && kind < 64:
		ok = decodePredicted(r, samples, depth, kind-31, false)
	default:
		ok = false
	}
	for i := range samples {
		samples[i] <<= wasted
	}
	return ok
}

func decodePredicted(r *highBits, samples []int64, depth, order int, fixed bool) bool {
	if order > len(samples) {
		return false
	}
	r.fill(samples[:order], depth)
	var weights []int64 // Oldest sample first.
	var shift int64
	if fixed {
		weights = [][]int64{{}, {1}, {-1, 2}, {1, -3, 3}, {-1, 4, -6, 4}}[order]
	} else {
		precision := int(r.read(4)) + 1
		shift, weights = r.read(5), make([]int64, order)
		r.fill(weights, precision)
		slices.Reverse(weights)
	}
	if !decodeResidual(r, samples, order) {
		return false
	}
	for i := order; i < len(samples); i++ {
		var sum int64
		for j, sample := range samples[i-order : i] {
			sum += sample * weights[j]
		}
		samples[i] += sum >> shift
	}
	return true
}

func decodeResidual(r *highBits, samples []int64, order int) bool {
	method, partitions := int(r.read(2)), 1<<r.read(4)
	size := len(samples) / partitions
	if method > 1 || size*partitions != len(samples) || size < order {
		return false
	}
	for p := 0; p < partitions && !r.overrun(); p++ {
		part := samples[max(order, p*size) : (p+1)*size]
		width := int(r.read(4 + method))
		if escape := 1<<(4+method) - 1; width == escape {
			r.fill(part, int(r.read(5)))
			continue
		}
		for i := range part {
			n := int64(r.unary()) << width
			n |= r.read(width)
			part[i] = n>>1 ^ -(n & 1)
		}
	}
	return true
}
