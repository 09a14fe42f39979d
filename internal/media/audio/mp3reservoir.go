package audio

import "encoding/binary"

// mp3Reservoir is the latest main data. A block's own may start there, up to
// 511 bytes before the block.
type mp3Reservoir []byte

const maxReservoir = 511

// prepare returns a block in a form that the library decodes correctly. It may change block.
func (r *mp3Reservoir) prepare(block []byte, rebuild bool) []byte {
	h := mp3HeaderAt(block, 0)
	start, end := h.side()
	side, data := block[start:end], block[end:]
	width := 8 // Of the field that says how far back the data starts.
	if h.version() == mpeg1 {
		width = 9
	}
	back := int(binary.BigEndian.Uint16(side) >> (16 - width))
	if back > len(*r) {
		// The data starts before the place sought: be silent, but let the reservoir fill.
		back = len(*r)
		clear(side)
		binary.BigEndian.PutUint16(side, uint16(back)<<(16-width))
	}
	*r = append(append((*r)[:0], (*r)[max(0, len(*r)-maxReservoir):]...), data...)
	if !rebuild {
		return block
	}
	return standAlone(h, side, (*r)[len(*r)-len(data)-back:])
}

// misread reports whether the library cannot take a file of blocks like h as
// it is. It refuses 11.025 and 12 kHz, whose bands are those of 16 kHz, and it
// drops the padding byte at some constant bit rates at 22.05 kHz.
func misread(h mp3Header, variable bool) bool {
	return h.version() == mpeg25 || h.rate() == 22050 && !variable && 144*h.bitrate()/h.rate()%2 == 0
}

// standAlone rebuilds a block of a low sample rate as an unpadded one of the
// highest bit rate, with all its data inside it.
func standAlone(h mp3Header, side, data []byte) []byte {
	const (
		noChecksum = 1 << 16
		topBitrate = 14 << 12
		rate16k    = 2 << 10
	)
	if h.version() == mpeg25 {
		h = h&^(3<<10) | mpeg2<<19 | rate16k
	}
	h = h&^(15<<12|1<<9) | noChecksum | topBitrate
	block := make([]byte, h.size())
	binary.BigEndian.PutUint32(block, uint32(h))
	copy(block[5:], side[1:])
	copy(block[4+len(side):], data)
	return block
}
