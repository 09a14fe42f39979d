package matroska

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// Element ids, from RFC 9559.
const (
	idSegment         = 0x18538067
	idInfo            = 0x1549A966
	idTimestampScale  = 0x2AD7B1
	idDuration        = 0x4489
	idTracks          = 0x1654AE6B
	idTrackEntry      = 0xAE
	idTrackNumber     = 0xD7
	idTrackType       = 0x83
	idCodecID         = 0x86
	idCodecPrivate    = 0x63A2
	idDefaultDuration = 0x23E383
	idEncodings       = 0x6D80
	idVideo           = 0xE0
	idPixelWidth      = 0xB0
	idPixelHeight     = 0xBA
	idCluster         = 0x1F43B675
	idTimestamp       = 0xE7
	idSimpleBlock     = 0xA3
	idBlockGroup      = 0xA0
	idBlock           = 0xA1
	idReferenceBlock  = 0xFB
	idDiscardPadding  = 0x75A2
)

const (
	maxHeaderSize = 12       // An id and a size.
	maxBodySize   = 64 << 20 // Of any element that is read into memory.
)

var errDamaged = errors.New("the Matroska data is damaged")

// varint reads a number whose leading zeros give its length. That is 0 if data holds none.
func varint(data []byte) (value int64, length int) {
	if len(data) == 0 {
		return 0, 0
	}
	length = bits.LeadingZeros8(data[0]) + 1
	if length > min(8, len(data)) {
		return 0, 0
	}
	return unsigned(data[:length]) & (1<<(7*length) - 1), length
}

// header reads an element's id and size, which is 0 if the writer did not know
// it. The length is 0 if data holds none.
func header(data []byte) (id, size int64, length int) {
	_, idLength := varint(data)
	size, sizeLength := varint(data[idLength:])
	if idLength == 0 || sizeLength == 0 {
		return 0, 0, 0
	}
	if size == 1<<(7*sizeLength)-1 {
		size = 0
	}
	return unsigned(data[:idLength]), size, idLength + sizeLength
}

// children yields the elements within body, as far as they are whole.
func children(body []byte) func(yield func(id int64, body []byte) bool) {
	return func(yield func(int64, []byte) bool) {
		for rest := body; ; {
			id, size, length := header(rest)
			rest = rest[length:]
			if length == 0 || size > int64(len(rest)) || !yield(id, rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func unsigned(data []byte) int64 {
	var n int64
	for _, b := range data {
		n = n<<8 | int64(b)
	}
	return n & math.MaxInt64
}

func float(data []byte) float64 {
	switch len(data) {
	case 4:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(data)))
	case 8:
		return math.Float64frombits(binary.BigEndian.Uint64(data))
	}
	return 0
}
