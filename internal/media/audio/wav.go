package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// runFrames is how much is decoded at once from a format that has no packets.
const runFrames = 4096

var errWAV = errors.New("the WAV header is damaged")

// pcm is a layout of uncompressed samples.
type pcm struct {
	mix     downmix
	width   int // Bytes in a sample.
	float   bool
	samples []float32
}

func (p *pcm) frameSize() int64 { return int64(p.width * len(p.mix)) }

func (p *pcm) append(frames []Frame, data []byte) []Frame {
	p.samples = p.samples[:0]
	for ; len(data) >= p.width; data = data[p.width:] {
		p.samples = append(p.samples, p.sample(data))
	}
	return p.mix.append(frames, p.samples)
}

func (p *pcm) sample(data []byte) float32 {
	switch {
	case p.width == 1:
		return float32(int(data[0])-128) / 128
	case p.width == 2:
		return float32(int16(binary.LittleEndian.Uint16(data))) / (1 << 15)
	case p.width == 3:
		return float32(int32(data[0])<<8|int32(data[1])<<16|int32(data[2])<<24) / (1 << 31)
	case p.width == 8:
		return float32(math.Float64frombits(binary.LittleEndian.Uint64(data)))
	case p.float:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	}
	return float32(int32(binary.LittleEndian.Uint32(data))) / (1 << 31)
}

type wav struct {
	pcm
	in         *cursor.Cursor
	frameRate  int
	start, end int64
	atEnd      error // What the end of the samples means.
	data       []byte
}

func openWAV(in *cursor.Cursor) (decoder, error) {
	if head, err := in.Append(nil, 12); err != nil || string(head[8:]) != "WAVE" {
		return nil, errUnknown
	}
	w := &wav{in: in, atEnd: io.EOF}
	for {
		head, err := in.Append(nil, 8)
		if err != nil {
			return nil, err
		}
		size := int64(binary.LittleEndian.Uint32(head[4:]))
		switch string(head[:4]) {
		case "fmt ":
			if err := w.readFormat(in.Peek(int(min(size, 40)))); err != nil {
				return nil, err
			}
		case "data":
			return w, w.findSamples(size)
		}
		if err := in.Skip(size + size&1); err != nil {
			return nil, err
		}
	}
}

func (w *wav) readFormat(format []byte) (err error) {
	if len(format) < 16 {
		return errWAV
	}
	le := binary.LittleEndian
	tag := le.Uint16(format)
	if tag == wavExtensible && len(format) >= 26 {
		tag = le.Uint16(format[24:])
	}
	if tag != wavInteger && tag != wavFloat {
		return &ffmpeg.Needed{Format: fmt.Sprintf("compressed WAV (format %#x)", tag)}
	}
	w.frameRate, w.width, w.float = int(le.Uint32(format[4:])), (int(le.Uint16(format[14:]))+7)/8, tag == wavFloat
	if valid := w.width == 4 || w.float && w.width == 8 || !w.float && w.width >= 1 && w.width < 4; !valid {
		return errWAV
	}
	w.mix, err = newDownmix(waveOrder, int(le.Uint16(format[2:])))
	return err
}

func (w *wav) findSamples(size int64) error {
	if w.mix == nil {
		return errWAV
	}
	// A program writing to a pipe cannot know the size, and gives none or a huge one.
	if unknown := size == 0 || size >= 0x7fff0000; unknown {
		size = w.in.Remaining()
	} else if size > w.in.Remaining() {
		size, w.atEnd = w.in.Remaining(), cursor.ErrTruncated
	}
	w.start = w.in.Offset()
	w.end = w.start + size - size%w.frameSize()
	return nil
}

func (w *wav) rate() int { return w.frameRate }

func (w *wav) decode(frames []Frame) (_ []Frame, err error) {
	size := min(w.end-w.in.Offset(), runFrames*w.frameSize())
	if size == 0 {
		return frames, w.atEnd
	}
	if w.data, err = w.in.Append(w.data[:0], size); err != nil {
		return frames, err
	}
	return w.append(frames, w.data), nil
}

func (w *wav) rewind(frame int64) (int64, error) {
	frame = min(frame, (w.end-w.start)/w.frameSize())
	return frame, w.in.MoveTo(w.start + frame*w.frameSize())
}
