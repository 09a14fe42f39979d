package lzma

import (
	"encoding/binary"
	"math/bits"
)

const (
	// enough is the length of a match that is taken without looking for a better.
	enough   = 48
	depth    = 32 // Of a search.
	hashBits = 20
)

// finder finds matches. The places that start with the same four bytes form a
// binary tree, ordered by what follows, with the latest at its root.
type finder struct {
	data    []byte
	at      int
	latest  [3][1 << hashBits]int32 // By the hash of two, three and four bytes. A place is stored plus one.
	links   [][2]int32              // To the lesser and the greater subtree.
	matches []move
}

// common counts the bytes that are the same at two places, up to a limit. The first is the earlier.
func common(data []byte, a, b, limit int) (n int) {
	for ; n+8 <= limit; n += 8 {
		if differ := binary.LittleEndian.Uint64(data[a+n:]) ^ binary.LittleEndian.Uint64(data[b+n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < limit && data[a+n] == data[b+n] {
		n++
	}
	return n
}

// next moves on one byte, and returns the matches there: ever longer, and each as near as was found.
func (f *finder) next() []move {
	data, at := f.data, f.at
	f.at, f.matches = at+1, f.matches[:0]
	limit, best := min(enough, len(data)-at), shortest-1
	if limit < 4 {
		return nil
	}
	note := func(place, length int) {
		if length > best {
			best, f.matches = length, append(f.matches, move{int32(length), int32(firstNew + at - place - 1)})
		}
	}
	var place int
	for i := range f.latest {
		head := &f.latest[i][binary.LittleEndian.Uint32(data[at:])<<(16-8*i)*2654435761>>(32-hashBits)]
		if place, *head = int(*head)-1, int32(at+1); place >= 0 && i < 2 {
			note(place, common(data, place, at, limit))
		}
	}

	ends, known := [2]*int32{&f.links[at][0], &f.links[at][1]}, [2]int{}
	for tries := 0; place >= 0 && tries < depth; tries++ {
		n := min(known[0], known[1])
		n += common(data, place+n, at+n, limit-n)
		if note(place, n); n == limit {
			*ends[0], *ends[1] = f.links[place][0], f.links[place][1]
			return f.matches
		}
		side := flag(data[place+n] > data[at+n])
		*ends[side], ends[side], known[side] = int32(place+1), &f.links[place][1-side], n
		place = int(*ends[side]) - 1
	}
	*ends[0], *ends[1] = 0, 0
	return f.matches
}
