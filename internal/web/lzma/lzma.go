// Package lzma compresses the web runtime, to two thirds of what gzip leaves.
//
// No browser inflates anything better than gzip, so the page has a decoder of its
// own, and LZMA's is the smallest. Go's libraries for it take the first match that
// they find; the gain comes from choosing the cheapest sequence of them.
package lzma

import (
	"math"
	"slices"
)

const (
	// horizon is the most bytes that are planned at once.
	horizon = 2048
	// repricing is how many copies are coded between two updates of the prices.
	repricing = 256
	near      = 128 // The distances whose footers are all modelled.
)

// Compress returns data, which is less than 1 GB, as a raw LZMA stream with no end
// mark, for lc=3, lp=0, pb=0 and a dictionary that holds all of it.
func Compress(data []byte) []byte {
	e := &encoder{data: data, copies: repricing}
	e.out, e.width = []byte{0}, math.MaxUint32
	e.finder.data, e.finder.links = data, make([][2]int32, len(data))
	var h history
	for at := 0; at < len(data); {
		e.dry = true
		moves := e.plan(at, h)
		e.dry = false
		for _, m := range slices.Backward(moves) {
			e.move(data, at, &h, m)
			at, h = at+int(m.length), h.after(m)
			e.copies += flag(m.length > 1)
		}
	}
	for range 4 {
		e.shift()
	}
	return e.out
}

type encoder struct {
	model
	data   []byte
	finder finder
	copies uint32 // Since the prices were worked out.
	prices struct {
		newLength, recentLength [enough]uint32
		slots                   [lengthGroups][slots]uint32
		footers                 [near + 1<<alignBits]uint32
	}

	routes [horizon + longest]route // By the bytes that they cover.
	reach  int32                    // The furthest of them.
	moves  []move
}

// route is the cheapest way known to a place.
type route struct {
	price uint32
	last  move
	history
}

// plan returns, last first, the cheapest moves from a place to the next that every route passes.
func (e *encoder) plan(from int, h history) []move {
	if e.copies >= repricing {
		e.reprice()
	}
	e.routes[0], e.reach = route{history: h}, 0
	var end int32
	for end == 0 || end < min(e.reach, horizon) {
		r := &e.routes[end]
		if end > 0 {
			r.history = e.routes[end-r.last.length].after(r.last)
		}
		if long := e.extend(from+int(end), end); long.length > 0 {
			for range long.length - 1 {
				e.finder.next()
			}
			end += long.length
			e.routes[end].last = long
			break
		}
		end++
	}
	for e.moves = e.moves[:0]; end > 0; end -= e.routes[end].last.length {
		e.moves = append(e.moves, e.routes[end].last)
	}
	return e.moves
}

// extend tries every move from the end of a route. If one is long enough, it returns that instead.
func (e *encoder) extend(at int, end int32) (long move) {
	r, data := &e.routes[end], e.data
	room, matches := min(longest, len(data)-at), e.finder.next()
	try := func(m move, price uint32) {
		for ; e.reach < end+m.length; e.reach++ {
			e.routes[e.reach+1].price = math.MaxUint32
		}
		if to := &e.routes[end+m.length]; price < to.price {
			to.price, to.last = price, m
		}
	}
	start := func(m move) uint32 {
		e.kind(r.state, m)
		return r.price + e.spent()
	}

	e.move(data, at, &r.history, move{1, literal})
	try(move{1, literal}, r.price+e.spent())
	for rank, distance := range r.recent {
		place := at - 1 - int(distance)
		if place < 0 || data[place] != data[at] {
			continue
		}
		m := move{int32(common(data, place, at, room)), int32(rank)}
		if m.length >= enough {
			return m
		}
		if rank == 0 {
			try(move{1, 0}, start(move{1, 0}))
		}
		for price := start(m); m.length >= shortest; m.length-- {
			try(m, price+e.prices.recentLength[m.length])
		}
	}

	if n := len(matches); n > 0 && matches[n-1].length >= enough {
		long = matches[n-1]
		long.length = int32(common(data, at-1-int(long.source-firstNew), at, room))
		return long
	}
	length, price := int32(shortest), start(move{shortest, firstNew})
	for _, m := range matches {
		distance := uint32(m.source - firstNew)
		slot, footer := slotOf(distance), distance
		if distance >= near {
			footer = near + distance%(1<<alignBits)
		}
		for ; length <= m.length; length++ {
			try(move{length, m.source}, price+e.prices.newLength[length]+e.prices.slots[lengthGroup(length)][slot]+e.prices.footers[footer])
		}
	}
	return move{}
}

func (e *encoder) reprice() {
	p := &e.prices
	e.copies = 0
	for length := int32(shortest); length < enough; length++ {
		e.length(&e.newLength, length)
		p.newLength[length] = e.spent()
		e.length(&e.recentLength, length)
		p.recentLength[length] = e.spent()
	}
	for group := range p.slots {
		for slot := range uint32(slots) {
			e.tree(e.slots[group][:], slot, 6)
			// A far distance pays for the footer of the nearest slot with direct bits, and here for the rest.
			p.slots[group][slot] = e.spent() + (max(slot, firstDirect)/2-firstDirect/2)*oneBit
		}
	}
	for distance := range p.footers {
		e.footer(uint32(distance))
		p.footers[distance] = e.spent()
	}
}
