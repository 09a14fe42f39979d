package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/pion/opus"
)

const (
	opusMagic     = "OpusHead"
	opusRate      = 48000
	maxOpusFrames = 5760 // In one packet: 120 ms.
)

var errOpus = errors.New("the Opus data is damaged")

// opusCodec decodes Opus as RFC 7845 lays it out: one or more mono or stereo
// streams, whose channels map to speakers.
type opusCodec struct {
	preSkip int64
	streams []opusStream
	samples []float32
	frames  []Frame
	packet  []byte
}

type opusStream struct {
	decoder opus.Decoder
	mix     downmix
}

func newOpus(headers [][]byte) (codec, error) {
	head := headers[0]
	if len(head) < 19 || !bytes.HasPrefix(head, []byte(opusMagic)) {
		return nil, errOpus
	}
	speakers, err := newDownmix(vorbisOrder, int(head[9]))
	if err != nil {
		return nil, err
	}
	streams, coupled, mapping := 1, len(speakers)-1, []byte{0, 1}
	if family := head[18]; family != 0 && len(head) >= 21 {
		streams, coupled, mapping = int(head[19]), int(head[20]), head[21:]
	}
	if streams < 1 || streams > maxChannels || coupled > streams || len(mapping) < len(speakers) {
		return nil, errOpus
	}
	decibels := float64(int16(binary.LittleEndian.Uint16(head[16:]))) / 256
	gain := float32(math.Pow(10, decibels/20))
	shares := make(downmix, streams+coupled)
	for i, speaker := range speakers {
		if channel := int(mapping[i]); channel < len(shares) {
			shares[channel][0] += speaker[0] * gain
			shares[channel][1] += speaker[1] * gain
		}
	}
	c := &opusCodec{
		preSkip: int64(binary.LittleEndian.Uint16(head[10:])),
		streams: make([]opusStream, streams),
		samples: make([]float32, 2*maxOpusFrames),
	}
	for i := range c.streams {
		channels := 1
		if i < coupled {
			channels = 2
		}
		c.streams[i].mix, shares = shares[:channels], shares[channels:]
	}
	return c, c.reset()
}

func (c *opusCodec) rate() int     { return opusRate }
func (c *opusCodec) leadIn() int64 { return c.preSkip }
func (c *opusCodec) grain() int64  { return opusRate / 400 }

// warmUp is well above the 80 ms that the RFC asks for, which is not enough for a clean loop point.
func (c *opusCodec) warmUp() int64 { return opusRate / 2 }

func (c *opusCodec) reset() (err error) {
	for i := range c.streams {
		s := &c.streams[i]
		if s.decoder, err = opus.NewDecoderWithOutput(opusRate, len(s.mix)); err != nil {
			return err
		}
	}
	return nil
}

func (c *opusCodec) decode(frames []Frame, data []byte) ([]Frame, error) {
	start := len(frames)
	for i := range c.streams {
		s, packet := &c.streams[i], data
		if i < len(c.streams)-1 {
			var ok bool
			if c.packet, data, ok = undelimit(c.packet[:0], data); !ok {
				return frames[:start], errOpus
			}
			packet = c.packet
		}
		n, err := s.decoder.DecodeToFloat32(packet, c.samples)
		if err != nil {
			return frames[:start], fmt.Errorf("%w (%w)", errOpus, err)
		}
		if i == 0 {
			frames = append(frames, make([]Frame, n)...)
		}
		c.frames = s.mix.append(c.frames[:0], c.samples[:min(n, len(frames)-start)*len(s.mix)])
		for j, f := range c.frames {
			frames[start+j][0] += f[0]
			frames[start+j][1] += f[1]
		}
	}
	return frames, nil
}

// undelimit appends the first packet of data to packet, without the extra
// length that marks its end (RFC 6716, appendix B), and returns what follows.
func undelimit(packet, data []byte) (_, rest []byte, ok bool) {
	at, short := 0, false
	next := func() int {
		if short = short || at >= len(data); short {
			return 0
		}
		at++
		return int(data[at-1])
	}
	length := func() int {
		n := next()
		if n >= 252 {
			n += 4 * next()
		}
		return n
	}
	size, alike := 0, 1 // The frames of the extra length are alike in size.
	switch next() & 3 {
	case 1:
		alike = 2
	case 2:
		size = length()
	case 3:
		flags := next()
		for padded := flags&0x40 != 0; padded; {
			n := next()
			size, padded = size+min(n, 254), n == 255
		}
		for alike = flags & 0x3f; flags&0x80 != 0 && alike > 1; alike-- {
			size += length()
		}
	}
	head := data[:at]
	if size += alike * length(); short || size > len(data)-at {
		return packet, nil, false
	}
	return append(append(packet, head...), data[at:at+size]...), data[at+size:], true
}
