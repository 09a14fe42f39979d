package mixer

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/novella-vn/novella/internal/media/audio"
)

const wavHeaderSize = 44

// wavWriter writes 16-bit stereo. If it can, it rewrites the header after each
// run; otherwise the header gives the length as unknown.
type wavWriter struct {
	w    io.Writer
	at   io.WriterAt // Nil if the header cannot be rewritten.
	size int64
	data []byte
}

func newWAVWriter(w io.Writer) *wavWriter {
	at, _ := w.(io.WriterAt)
	return &wavWriter{w: w, at: at, data: wavHeader(math.MaxUint32)}
}

func (w *wavWriter) write(frames []audio.Frame) error {
	for _, frame := range frames {
		for _, sample := range frame {
			n := min(max(math.Round(float64(sample)*(1<<15)), math.MinInt16), math.MaxInt16)
			w.data = binary.LittleEndian.AppendUint16(w.data, uint16(int16(n)))
		}
	}
	_, err := w.w.Write(w.data)
	w.data, w.size = w.data[:0], w.size+4*int64(len(frames))
	if err == nil && w.at != nil {
		if _, err := w.at.WriteAt(wavHeader(w.size), 0); err != nil {
			w.at = nil // A pipe is a file too.
		}
	}
	return err
}

func wavHeader(dataSize int64) []byte {
	le := binary.LittleEndian
	h := le.AppendUint32([]byte("RIFF"), uint32(min(dataSize+wavHeaderSize-8, math.MaxUint32)))
	h = le.AppendUint32(append(h, "WAVEfmt "...), 16)
	h = le.AppendUint16(le.AppendUint16(h, 1), 2)         // Integers, in two channels.
	h = le.AppendUint32(le.AppendUint32(h, Rate), 4*Rate) // Frames and bytes in a second.
	h = le.AppendUint16(le.AppendUint16(h, 4), 16)        // Bytes in a frame, and bits in a sample.
	return le.AppendUint32(append(h, "data"...), uint32(min(dataSize, math.MaxUint32)))
}
