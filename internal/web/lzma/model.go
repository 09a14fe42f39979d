package lzma

import (
	"math"
	"math/bits"
)

const (
	shortest     = 2
	longest      = 273
	states       = 12
	firstMatched = 7 // States from here on follow a match.
	contextBits  = 3 // Of the byte before a literal.
	lengthGroups = 4
	slots        = 64
	firstDirect  = 14 // Slots from here on have bits that are sent as they are.
	alignBits    = 4
	oneBit       = 16 // In prices.
)

// chance is how far the probability of a 0 is above a half, in 2048ths. So a new model is the zero value.
type chance int16

var bitPrices = func() (prices [128]uint32) {
	for i := range prices {
		prices[i] = uint32(math.Round(-oneBit * math.Log2((float64(i)+0.5)/128)))
	}
	return prices
}()

func (c chance) price(bit uint32) uint32 { return bitPrices[(uint32(c+1024)^-bit)&2047>>4] }

// rangeCoder writes bits. While dry, it only adds up what they would cost.
type rangeCoder struct {
	out   []byte
	low   uint64
	width uint32

	dry  bool
	cost uint32
}

func (r *rangeCoder) bit(c *chance, bit uint32) {
	if r.dry {
		r.cost += c.price(bit)
		return
	}
	p := uint32(*c + 1024)
	if bound := r.width >> 11 * p; bit == 0 {
		r.width = bound
		*c += chance((2048 - p) >> 5)
	} else {
		r.low, r.width = r.low+uint64(bound), r.width-bound
		*c -= chance(p >> 5)
	}
	r.widen()
}

func (r *rangeCoder) direct(v uint32, n int) {
	for n--; n >= 0; n-- {
		r.width >>= 1
		r.low += uint64(r.width * (v >> n & 1))
		r.widen()
	}
}

func (r *rangeCoder) widen() {
	if r.width < 1<<24 {
		r.width <<= 8
		r.shift()
	}
}

func (r *rangeCoder) shift() {
	for i, carries := len(r.out)-1, r.low>>32 != 0; carries; i-- {
		r.out[i]++
		carries = r.out[i] == 0
	}
	r.out = append(r.out, byte(r.low>>24))
	r.low = r.low & 0xffffff << 8
}

func (r *rangeCoder) tree(chances []chance, v uint32, n int) {
	for node := uint32(1); n > 0; {
		n--
		r.bit(&chances[node], v>>n&1)
		node = node<<1 | v>>n&1
	}
}

func (r *rangeCoder) reversedTree(chances []chance, v uint32, n int) {
	r.tree(chances, bits.Reverse32(v)>>(32-n), n)
}

// spent returns the cost of the dry bits since it was last called.
func (r *rangeCoder) spent() (cost uint32) {
	cost, r.cost = r.cost, 0
	return cost
}

// A move is a literal, or a copy from one of the recent distances or from a new one.
type move struct {
	length int32
	source int32 // literal, the rank of a recent distance, or firstNew + a distance.
}

const (
	literal  = -1
	firstNew = 4
)

// history is what the coding of a move depends on. A distance of 0 is the byte before.
type history struct {
	state  int32
	recent [firstNew]int32
}

func (h history) after(m move) history {
	switch {
	case m.source == literal:
		h.state = [states]int32{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[h.state]
	case m.source >= firstNew:
		h.state, h.recent = h.choose(7, 10), [...]int32{m.source - firstNew, h.recent[0], h.recent[1], h.recent[2]}
	case m.length == 1:
		h.state = h.choose(9, 11)
	default:
		h.state = h.choose(8, 11)
		for i := m.source; i > 0; i-- {
			h.recent[i], h.recent[i-1] = h.recent[i-1], h.recent[i]
		}
	}
	return h
}

func (h history) choose(afterLiteral, afterMatch int32) int32 {
	if h.state < firstMatched {
		return afterLiteral
	}
	return afterMatch
}

type lengthModel struct {
	isMiddle, isLong chance
	short, middle    [8]chance
	long             [256]chance
}

// model codes moves.
type model struct {
	rangeCoder
	isCopy, isRecent, isLong [states]chance
	isOlder                  [firstNew - 1][states]chance
	literals                 [1 << contextBits][0x300]chance
	newLength, recentLength  lengthModel
	slots                    [lengthGroups][slots]chance
	footers                  [firstDirect][32]chance
	align                    [1 << alignBits]chance
}

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (c *model) move(data []byte, at int, h *history, m move) {
	c.kind(h.state, m)
	switch {
	case m.source == literal:
		c.literal(data, at, h)
	case m.source >= firstNew:
		distance := uint32(m.source - firstNew)
		c.length(&c.newLength, m.length)
		c.tree(c.slots[lengthGroup(m.length)][:], slotOf(distance), 6)
		c.footer(distance)
	case m.length > 1:
		c.length(&c.recentLength, m.length)
	}
}

func (c *model) kind(state int32, m move) {
	if c.bit(&c.isCopy[state], flag(m.source != literal)); m.source == literal {
		return
	}
	if c.bit(&c.isRecent[state], flag(m.source < firstNew)); m.source >= firstNew {
		return
	}
	for rank := range min(m.source+1, firstNew-1) {
		c.bit(&c.isOlder[rank][state], flag(m.source > rank))
	}
	if m.source == 0 {
		c.bit(&c.isLong[state], flag(m.length > 1))
	}
}

// literal codes a byte. After a match, its bits are told from those of the byte that would have continued it.
func (c *model) literal(data []byte, at int, h *history) {
	var before byte
	if at > 0 {
		before = data[at-1]
	}
	chances := &c.literals[before>>(8-contextBits)]
	alike, expected := h.state >= firstMatched, uint32(0)
	if alike {
		expected = uint32(data[at-1-int(h.recent[0])])
	}
	for i, node := 7, uint32(1); i >= 0; i-- {
		bit, index := uint32(data[at])>>i&1, node
		if alike {
			index += (1 + expected>>i&1) << 8
			alike = bit == expected>>i&1
		}
		c.bit(&chances[index], bit)
		node = node<<1 | bit
	}
}

func (c *model) length(l *lengthModel, length int32) {
	n := uint32(length - shortest)
	if c.bit(&l.isMiddle, flag(n >= 8)); n < 8 {
		c.tree(l.short[:], n, 3)
	} else if c.bit(&l.isLong, flag(n >= 16)); n < 16 {
		c.tree(l.middle[:], n-8, 3)
	} else {
		c.tree(l.long[:], n-16, 8)
	}
}

func lengthGroup(length int32) int32 { return min(length-shortest, lengthGroups-1) }

// slotOf returns the place of a distance's top bit, with the bit after it.
func slotOf(distance uint32) uint32 {
	if distance < 4 {
		return distance
	}
	top := uint32(bits.Len32(distance) - 1)
	return top<<1 | distance>>(top-1)&1
}

// footer codes the bits of a distance that its slot leaves open.
func (c *model) footer(distance uint32) {
	slot := slotOf(distance)
	switch n := int(slot/2) - 1; {
	case slot < 4:
	case slot < firstDirect:
		c.reversedTree(c.footers[slot][:], distance, n)
	case c.dry:
		c.cost += uint32(n-alignBits) * oneBit
		c.reversedTree(c.align[:], distance, alignBits)
	default:
		c.direct(distance>>alignBits, n-alignBits)
		c.reversedTree(c.align[:], distance, alignBits)
	}
}
