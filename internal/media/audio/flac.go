package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/novella-vn/novella/internal/media/cursor"
)

const (
	flacMagic = "fLaC"
	// maxFLACBlock is twice the size of the largest block left uncompressed.
	maxFLACBlock = 2 * 65536 * maxChannels * 4
)

var errFLAC = errors.New("the FLAC data is damaged")

// flac decodes FLAC (RFC 9639). What the RFC calls a frame is here a block.
type flac struct {
	in         *cursor.Cursor
	mix        downmix
	frameRate  int
	depth      int
	blockSize  int64 // When all blocks are alike.
	length     int64 // In frames, or 0 if unknown.
	start, end int64
	position   int64

	data     []byte
	channels [maxChannels][]int64
	samples  []float32
}

func openFLAC(in *cursor.Cursor) (decoder, error) {
	head := in.Peek(42)
	if len(head) < 42 {
		return nil, cursor.ErrTruncated
	}
	info := binary.BigEndian.Uint64(head[18:])
	mix, err := newDownmix(waveOrder, int(info>>41&7)+1)
	if err != nil {
		return nil, err
	}
	f := &flac{
		in: in, mix: mix, frameRate: int(info >> 44), depth: int(info>>36&31) + 1,
		blockSize: int64(binary.BigEndian.Uint16(head[10:])), length: int64(info & (1<<36 - 1)),
	}
	err = in.Skip(int64(len(flacMagic)))
	for last := false; !last && err == nil; {
		if head, err = in.Append(nil, 4); err == nil {
			last, err = head[0]&0x80 != 0, in.Skip(int64(binary.BigEndian.Uint32(head)&0xffffff))
		}
	}
	f.start, f.end = in.Offset(), in.Offset()+in.Remaining()
	return f, err
}

func (f *flac) rate() int { return f.frameRate }

func (f *flac) decode(frames []Frame) ([]Frame, error) {
	if f.length > 0 && f.position >= f.length || f.length == 0 && f.in.Remaining() == 0 {
		return frames, io.EOF
	}
	h, err := f.readBlock()
	if err != nil {
		return frames, err
	}
	f.position += int64(h.size)
	f.samples = f.samples[:0]
	scale := 1 / float32(int64(1)<<(f.depth-1))
	for i := range h.size {
		for _, channel := range f.channels[:len(f.mix)] {
			f.samples = append(f.samples, float32(channel[i])*scale)
		}
	}
	return f.mix.append(frames, f.samples), nil
}

// readBlock decodes the block at the cursor. Its length is known only once it
// is decoded, so a guess at it doubles until it is enough.
func (f *flac) readBlock() (flacHeader, error) {
	offset := f.in.Offset()
	for size := int64(cursor.MaxPeek / 2); size <= maxFLACBlock; size *= 2 {
		data, err := f.peek(min(size, f.in.Remaining()))
		if err != nil {
			return flacHeader{}, err
		}
		h, length, err := f.decodeBlock(data)
		if err == nil {
			return h, f.in.MoveTo(offset + int64(length))
		}
		if !errors.Is(err, cursor.ErrTruncated) || size >= f.in.Remaining() {
			return h, err
		}
	}
	return flacHeader{}, errFLAC
}

func (f *flac) peek(size int64) (_ []byte, err error) {
	if size <= cursor.MaxPeek {
		return f.in.Peek(int(size)), nil
	}
	if f.data, err = f.in.Append(f.data[:0], size); err != nil {
		return nil, err
	}
	return f.data, f.in.Skip(-size)
}

// rewind halves the stretch of the file that holds the frame until little is left.
func (f *flac) rewind(frame int64) (int64, error) {
	low, high := f.start, f.end
	f.position = 0
	for frame > 0 && high-low > cursor.MaxPeek {
		middle := (low + high) / 2
		if offset, first, ok := f.findBlock(middle); ok && first <= frame {
			low, f.position = offset, first
		} else {
			high = middle
		}
	}
	return f.position, f.in.MoveTo(low)
}

// findBlock looks for a block that starts soon after an offset.
func (f *flac) findBlock(from int64) (offset, first int64, ok bool) {
	const maxFalseStarts = 8
	if f.in.MoveTo(from) != nil {
		return 0, 0, false
	}
	data, tries := bytes.Clone(f.in.Peek(cursor.MaxPeek)), 0
	for i := 0; i < len(data) && tries < maxFalseStarts; i++ {
		if data[i] != 0xff {
			continue
		}
		if _, ok := f.readHeader(&highBits{data: data[i:]}); !ok || f.in.MoveTo(from+int64(i)) != nil {
			continue
		}
		if h, err := f.readBlock(); err == nil {
			return from + int64(i), h.first, true
		}
		tries++
	}
	return 0, 0, false
}
