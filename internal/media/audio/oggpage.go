package audio

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/novella-vn/novella/internal/media/cursor"
)

const (
	oggMagic      = "OggS"
	oggHeaderSize = 27
)

var errOgg = errors.New("the Ogg data is damaged")

// oggPage is a page (RFC 3533), valid until the file is next read.
type oggPage struct {
	continued, first, last bool
	// granule is the place in the sound at the end of the last packet that ends here.
	granule  int64
	serial   uint32
	segments []byte
	body     []byte
}

func readOggPage(in *cursor.Cursor) (oggPage, error) {
	data := in.Peek(oggHeaderSize)
	switch {
	case len(data) == 0:
		return oggPage{}, io.EOF
	case len(data) < oggHeaderSize:
		return oggPage{}, cursor.ErrTruncated
	case string(data[:4]) != oggMagic:
		return oggPage{}, errOgg
	}
	bodyStart := oggHeaderSize + int(data[26])
	size := bodyStart
	for _, n := range in.Peek(bodyStart)[oggHeaderSize:] {
		size += int(n)
	}
	if data = in.Peek(size); len(data) < size {
		return oggPage{}, cursor.ErrTruncated
	}
	le := binary.LittleEndian
	if oggChecksum(data) != le.Uint32(data[22:]) {
		return oggPage{}, errOgg
	}
	return oggPage{
		continued: data[5]&1 != 0, first: data[5]&2 != 0, last: data[5]&4 != 0,
		granule: int64(le.Uint64(data[6:])), serial: le.Uint32(data[14:]),
		segments: data[oggHeaderSize:bodyStart], body: data[bodyStart:],
	}, in.Skip(int64(size))
}

// oggChecksum sums a page as if its checksum field were zero.
func oggChecksum(page []byte) uint32 {
	return oggCRC.update(oggCRC.update(oggCRC.update(0, page[:22]), make([]byte, 4)), page[26:])
}

// holdsPacket reports whether a packet both starts and ends on the page.
func (p oggPage) holdsPacket() bool {
	ends := 0
	for _, n := range p.segments {
		if n < 255 {
			ends++
		}
	}
	return ends > 1 || ends == 1 && !p.continued
}
