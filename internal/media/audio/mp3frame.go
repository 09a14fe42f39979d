package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/novella-vn/novella/internal/media/cursor"
)

var errUnknown = errors.New("the file is not Opus, Vorbis, MP3, WAV or FLAC")

// mp3Header is the four bytes that start a block of MPEG audio. (The standard calls that a frame.)
type mp3Header uint32

const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3

	layer2 = 2
	layer3 = 1

	// mp3Kind covers what every block of a file has in common: version, layer and rate.
	mp3Kind mp3Header = 0xfffe0c00
)

func (h mp3Header) version() int { return int(h >> 19 & 3) }
func (h mp3Header) layer() int   { return int(h >> 17 & 3) }
func (h mp3Header) padding() int { return int(h >> 9 & 1) }
func (h mp3Header) mono() bool   { return h>>6&3 == 3 }

func (h mp3Header) valid() bool {
	return h>>21 == 0x7ff && h.version() != 1 && (h.layer() == layer2 || h.layer() == layer3) && h.bitrate() > 0 && h.rate() > 0
}

func (h mp3Header) rate() int {
	return [4]int{44100, 48000, 32000}[h>>10&3] >> min(2, mpeg1-h.version())
}

func (h mp3Header) bitrate() int {
	kilobits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	if h.version() != mpeg1 {
		kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	} else if h.layer() == layer2 {
		kilobits = [16]int{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}
	}
	return 1000 * kilobits[h>>12&15]
}

// frames returns how many frames of sound the block holds.
func (h mp3Header) frames() int {
	if h.version() != mpeg1 && h.layer() == layer3 {
		return 576
	}
	return 1152
}

func (h mp3Header) size() int { return h.frames()/8*h.bitrate()/h.rate() + h.padding() }

// side returns the bounds of the side information, which the main data follows.
func (h mp3Header) side() (start, end int) {
	start = 6 - 2*int(h>>16&1)
	switch {
	case h.version() == mpeg1 && !h.mono():
		return start, start + 32
	case h.version() != mpeg1 && h.mono():
		return start, start + 9
	}
	return start, start + 17
}

func mp3HeaderAt(data []byte, offset int) mp3Header {
	if offset+4 > len(data) {
		return 0
	}
	return mp3Header(binary.BigEndian.Uint32(data[offset:]))
}

// findMP3Block moves to the first of a run of blocks, past any tags or litter.
// Headers are short enough to occur by chance, so one alone proves nothing.
func findMP3Block(in *cursor.Cursor) (mp3Header, error) {
	const proof = 3
	if err := skipID3(in); err != nil {
		return 0, err
	}
	data := in.Peek(cursor.MaxPeek)
	for start := range data {
		first, at, found := mp3HeaderAt(data, start), start, 0
		for h := first; found < proof && h.valid() && h&mp3Kind == first&mp3Kind; h = mp3HeaderAt(data, at) {
			at, found = at+h.size(), found+1
		}
		if found == proof || found > 0 && start == 0 && int64(at) == in.Remaining() {
			return first, in.Skip(int64(start))
		}
	}
	return 0, io.EOF
}

func skipID3(in *cursor.Cursor) error {
	for {
		head := in.Peek(10)
		if len(head) < 10 || !bytes.HasPrefix(head, []byte("ID3")) {
			return nil
		}
		var size int64
		for _, b := range head[6:] {
			size = size<<7 | int64(b&0x7f)
		}
		if hasFooter := head[5]&0x10 != 0; hasFooter {
			size += 10
		}
		if err := in.Skip(10 + size); err != nil {
			return err
		}
	}
}
