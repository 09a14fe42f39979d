package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	gomp3 "github.com/hajimehoshi/go-mp3"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

const (
	// mp3DecoderDelay is the lag of the standard's filter bank.
	mp3DecoderDelay = 529
	// mp3WarmUp is how many blocks before a seek must be decoded: enough to
	// fill the bit reservoir at the lowest bit rates, and then the filters.
	mp3WarmUp = 32
)

// mp3 splits the file into blocks itself and hands the library one at a time.
// The library alone would read the whole file on opening, ignore the
// encoder's padding, and lose the bit reservoir on seeking.
type mp3 struct {
	in      *cursor.Cursor
	kind    mp3Header
	offsets []int64 // Of the blocks met so far.
	next    int     // The number of the block at the cursor.
	leadIn  int64
	tail    int64 // The frames of padding at the end.
	blocks  int64 // How many the encoder wrote, or 0 if unknown.

	library   *gomp3.Decoder
	feed      bytes.Buffer
	reservoir mp3Reservoir
	rebuild   bool
	layout    pcm
	block     []byte
	output    []byte
}

func openMP3(in *cursor.Cursor) (decoder, error) {
	h, err := findMP3Block(in)
	switch {
	case err != nil:
		return nil, errUnknown
	case h.layer() != layer3:
		return nil, &ffmpeg.Needed{Format: "MP2"}
	case h.rate() == 8000:
		return nil, &ffmpeg.Needed{Format: "MP3 at 8 kHz"}
	}
	m := &mp3{in: in, kind: h & mp3Kind, layout: pcm{mix: downmix{{1, 0}, {0, 1}}, width: 2}, output: make([]byte, 4*h.frames())}
	start := in.Offset()
	_, end := h.side()
	found, variable := m.readSummary(in.Peek(h.size()), end)
	if found {
		start += int64(h.size())
		h = mp3HeaderAt(in.Peek(h.size()+4), h.size())
	}
	m.offsets, m.rebuild = []int64{start}, h.valid() && misread(h, variable)
	return m, nil
}

// readSummary reads the silent first block in which encoders describe the file.
func (m *mp3) readSummary(block []byte, at int) (found, variable bool) {
	r := highBits{data: block, at: 8 * at}
	tag := string(binary.BigEndian.AppendUint32(nil, uint32(r.read(32))))
	if tag != "Xing" && tag != "Info" {
		found = bytes.HasPrefix(block[min(36, len(block)):], []byte("VBRI"))
		return found, found
	}
	flags := r.read(32)
	if flags&1 != 0 {
		m.blocks = r.read(32)
	}
	for i, size := range []int{4, 100, 4} { // The byte count, the seek table and the quality.
		r.at += 8 * size * int(flags>>(i+1)&1)
	}
	if hasEncoder := r.read(8) != 0; hasEncoder {
		r.at += 8 * 20
		m.leadIn = r.read(12) + mp3DecoderDelay
		m.tail = max(0, r.read(12)-mp3DecoderDelay)
	}
	return true, tag == "Xing"
}

func (m *mp3) rate() int { return m.kind.rate() }

func (m *mp3) decode(frames []Frame) ([]Frame, error) {
	err := m.readBlock()
	if errors.Is(err, io.EOF) && int64(m.next) < m.blocks-1 { // Some encoders count the summary too.
		err = cursor.ErrTruncated
	}
	if err != nil {
		return frames, err
	}
	m.feed.Reset()
	m.feed.Write(m.reservoir.prepare(m.block, m.rebuild))
	if m.library == nil {
		m.library, err = gomp3.NewDecoder(&m.feed)
	}
	if err == nil {
		_, err = io.ReadFull(m.library, m.output)
	}
	if err != nil {
		return frames, fmt.Errorf("the MP3 data is damaged (%s)", err.Error()) // Not wrapped: it may be io.EOF.
	}
	size := int64(m.kind.frames())
	keep := size
	if left := m.blocks - int64(m.next); left >= 0 {
		keep = min(max((left+1)*size-m.tail, 0), size)
	}
	return m.layout.append(frames, m.output[:4*keep]), nil
}

func (m *mp3) readBlock() (err error) {
	h := mp3HeaderAt(m.in.Peek(4), 0)
	if !h.valid() {
		if h, err = findMP3Block(m.in); err != nil {
			return err
		}
	}
	if h&mp3Kind != m.kind {
		return errors.New("the MP3 data changes its sample rate part of the way through")
	}
	if m.block, err = m.in.Append(m.block[:0], int64(h.size())); err != nil {
		return err
	}
	if m.next++; m.next == len(m.offsets) {
		m.offsets = append(m.offsets, m.in.Offset())
	}
	return nil
}

func (m *mp3) rewind(frame int64) (int64, error) {
	size := int64(m.kind.frames())
	goal := max(0, (frame+m.leadIn)/size-mp3WarmUp)
	err := m.moveTo(goal)
	for err == nil && int64(m.next) < goal {
		err = m.readBlock()
	}
	// A fault on the way is left for decode to meet again.
	m.library, m.reservoir = nil, nil
	err = m.moveTo(goal)
	return int64(m.next)*size - m.leadIn, err
}

// moveTo moves to a block, or to the last one known before it.
func (m *mp3) moveTo(block int64) error {
	m.next = int(min(block, int64(len(m.offsets)-1)))
	return m.in.MoveTo(m.offsets[m.next])
}
