package audio

import (
	"errors"
	"math"
	"math/bits"

	"github.com/jfreymuth/vorbis"

	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

const vorbisMagic = "\x01vorbis"

// Limits on the codebooks of one stream, together.
const (
	maxVorbisEntries = 1 << 17
	maxVorbisValues  = 1 << 22
)

var errVorbis = errors.New("the Vorbis data is damaged")

type vorbisCodec struct {
	decoder vorbis.Decoder
	mix     downmix
	samples []float32
}

// newVorbis reads the first and third headers. The second holds only tags.
func newVorbis(headers [][]byte) (_ codec, err error) {
	c := &vorbisCodec{}
	if len(headers) != 3 || !vorbis.IsHeader(headers[0]) || headers[0][0] != 1 || c.decoder.ReadHeader(headers[0]) != nil {
		return nil, errVorbis
	}
	if c.mix, err = newDownmix(vorbisOrder, c.decoder.Channels()); err != nil {
		return nil, err
	}
	setup := headers[2]
	if !vorbis.IsHeader(setup) || setup[0] != 5 || !safeCodebooks(setup[7:]) {
		return nil, errVorbis
	}
	if err := c.decoder.ReadHeader(setup); err != nil && len(c.mix) > 2 {
		// The library misreads the floor that encoders give the bass channel of 5.1.
		return nil, &ffmpeg.Needed{Format: "surround Vorbis"}
	} else if err != nil {
		return nil, errVorbis
	}
	c.samples = make([]float32, c.decoder.BufferSize())
	return c, nil
}

func (c *vorbisCodec) rate() int     { return c.decoder.SampleRate() }
func (c *vorbisCodec) leadIn() int64 { return 0 }
func (c *vorbisCodec) grain() int64  { return 1 }
func (c *vorbisCodec) warmUp() int64 { return 0 }

func (c *vorbisCodec) reset() error {
	c.decoder.Clear()
	return nil
}

func (c *vorbisCodec) decode(frames []Frame, packet []byte) ([]Frame, error) {
	if len(packet) == 0 || vorbis.IsHeader(packet) {
		return frames, nil
	}
	samples, err := c.decoder.DecodeInto(packet, c.samples)
	if err != nil {
		return frames, errVorbis
	}
	return c.mix.append(frames, samples), nil
}

// safeCodebooks walks the codebooks ahead of the library, which would allocate
// whatever they ask for, and loop for ever on one that is empty or has no dimensions.
func safeCodebooks(setup []byte) bool {
	r := lowBits{data: setup}
	var allEntries, allValues int64
	for range r.read(8) + 1 {
		r.read(24)
		dimensions, entries := r.read(16), r.read(24)
		allEntries, allValues = allEntries+entries, allValues+entries*dimensions
		if dimensions == 0 || entries == 0 || allEntries > maxVorbisEntries || allValues > maxVorbisValues || !skipCodewords(&r, entries) {
			return false
		}
		if lookup := r.read(4); lookup != 0 {
			values := entries * dimensions
			if lookup == 1 {
				values = int64(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			r.at += 64
			width := r.read(4) + 1
			r.at += 1 + values*width
		}
	}
	return !r.overrun()
}

// skipCodewords reports whether the codebook has any.
func skipCodewords(r *lowBits, entries int64) bool {
	if ordered := r.read(1) == 1; ordered {
		r.read(5)
		for entries > 0 && !r.overrun() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}
	sparse, used := r.read(1) == 1, false
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.at, used = r.at+5, true
		}
	}
	return used
}

// lowBits reads numbers low bit first, and zeros beyond the end.
type lowBits struct {
	data []byte
	at   int64
}

func (r *lowBits) overrun() bool { return r.at > 8*int64(len(r.data)) }

func (r *lowBits) read(count int) (n int64) {
	for i := range count {
		if r.at++; !r.overrun() {
			n |= int64(r.data[(r.at-1)/8]>>((r.at-1)%8)&1) << i
		}
	}
	return n
}
