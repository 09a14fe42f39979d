package vp8

import "encoding/binary"

// lanes is four 16-bit numbers in one word.
//
// Adding, subtracting and multiplying by a constant work on all four at once.
// A lane that goes negative borrows from the next, but the debt is repaid
// exactly when a bias makes it positive again. So lanes may be negative in
// the middle of a sum, but not when they are shifted or masked.
type lanes uint64

const (
	ones  lanes = 0x0001_0001_0001_0001
	bytes       = 0xff * ones
	signs       = 0x8000 * ones
)

// load4 puts four pixels in lanes.
func load4(pixels []byte) lanes {
	l := lanes(binary.LittleEndian.Uint32(pixels))
	l = (l | l<<16) & 0x0000_ffff_0000_ffff
	return (l | l<<8) & bytes
}

func store4(pixels []byte, l lanes) {
	l = (l | l>>8) & 0x0000_ffff_0000_ffff
	binary.LittleEndian.PutUint32(pixels, uint32(l|l>>16))
}

// load8 returns eight pixels: the even ones are l&bytes, and the odd ones l>>8&bytes.
func load8(pixels []byte, at int) lanes {
	return lanes(binary.LittleEndian.Uint64(pixels[at : at+8 : at+8]))
}

func store8(pixels []byte, at int, l lanes) {
	binary.LittleEndian.PutUint64(pixels[at:at+8:at+8], uint64(l))
}

// mask fills the lanes whose top bit is set, and empties the others.
func (l lanes) mask() lanes { return l >> 15 & ones * 0xffff }

// clamp brings each lane, which may be negative, within 0 to 255.
func (l lanes) clamp() lanes {
	l += signs
	l &= l >> 15 & ones * 0x7fff
	return (l | (l+signs-256*ones)>>15&ones*0xff) & bytes
}

// within sets the top bit of the lanes, which may be negative, that are no further from zero than limit.
func (l lanes) within(limit lanes) lanes { return (signs + limit + l) & (signs + limit - l) }

// abs is for lanes from -255 to 255.
func (l lanes) abs() lanes {
	l += signs
	negative := ^l >> 15 & ones
	return (l^negative*0xff)&bytes + negative
}
