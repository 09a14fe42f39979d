package audio

import (
	"encoding/binary"
	"math/bits"
)

// highBits reads numbers high bit first, and zeros beyond the end.
type highBits struct {
	data []byte
	at   int
}

// windowBits is how many bits of a window are sure to be real.
const windowBits = 56

func (r *highBits) overrun() bool { return r.at > 8*len(r.data) }

// window returns the next bits, the first of them highest.
func (r *highBits) window() uint64 {
	rest := r.data[min(r.at/8, len(r.data)):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.BigEndian.Uint64(rest) << (r.at & 7)
}

func (r *highBits) read(count int) int64 {
	n := r.window() >> (64 - count)
	r.at += count
	return int64(n)
}

func (r *highBits) signed(count int) int64 { return r.read(count) << (64 - count) >> (64 - count) }

func (r *highBits) fill(numbers []int64, width int) {
	for i := range numbers {
		numbers[i] = r.signed(width)
	}
}

// unary counts the zeros before the next one.
func (r *highBits) unary() (n int) {
	for !r.overrun() {
		zeros := min(bits.LeadingZeros64(r.window()), windowBits)
		n, r.at = n+zeros, r.at+zeros
		if zeros < windowBits {
			r.at++
			break
		}
	}
	return n
}
