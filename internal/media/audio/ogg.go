package audio

import (
	"bytes"
	"errors"
	"io"
	"sort"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

// maxOggPacket leaves room for cover art among the tags.
const maxOggPacket = 32 << 20

// ogg decodes the first Opus or Vorbis stream of a file, a page at a time.
type ogg struct {
	codec
	in     *cursor.Cursor
	serial uint32

	page     oggPage
	packet   []byte // What has been read of the next packet.
	headless bool   // The packet began before the place sought.
	position int64  // The frame that decode returns next.

	start      int64 // The offset of the first page of sound.
	firstFrame int64 // The frame that it starts with.
	origin     int64 // The granule of frame 0.
	marks      []oggMark
	scanned    int64 // The marks are complete up to this offset.
}

// oggMark is a page to seek to, and the frame that follows it.
type oggMark struct{ offset, frame int64 }

func openOgg(in *cursor.Cursor) (decoder, error) {
	o := &ogg{in: in}
	for foreign := false; o.codec == nil; {
		page, err := readOggPage(in)
		o.page, o.serial = page, page.serial
		switch {
		case err != nil:
			err = truncated(err)
		case !page.first && foreign:
			err = &ffmpeg.Needed{Format: "Ogg with neither Opus nor Vorbis"}
		case !page.first:
			err = ErrNoSound
		case bytes.HasPrefix(page.body, []byte(opusMagic)):
			err = o.readHeaders(2, newOpus)
		case bytes.HasPrefix(page.body, []byte(vorbisMagic)):
			err = o.readHeaders(3, newVorbis)
		case !bytes.HasPrefix(page.body, []byte("\x80theora")) && !bytes.HasPrefix(page.body, []byte("fishead")):
			foreign = true
		}
		if err != nil {
			return nil, err
		}
	}
	o.start, o.scanned = in.Offset(), in.Offset()
	return o, o.findOrigin()
}

func (o *ogg) readHeaders(count int, open func([][]byte) (codec, error)) (err error) {
	var headers [][]byte
	for len(headers) < count {
		packet, ok, err := o.nextPacket()
		if ok {
			headers = append(headers, bytes.Clone(packet))
		} else if err == nil {
			err = o.nextPage()
		}
		if err != nil {
			return truncated(err)
		}
	}
	o.codec, err = open(headers)
	return err
}

// findOrigin compares the first granule with the sound that leads up to it. A
// stream cut from a longer one starts late, and Vorbis may start early to trim its start.
func (o *ogg) findOrigin() error {
	var frames []Frame
	for len(frames) == 0 {
		var err error
		if frames, err = o.decodePage(frames); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	var first int64
	if len(frames) > 0 && !o.page.last && o.page.granule >= 0 {
		first = o.page.granule - int64(len(frames))
	}
	o.origin = max(first, 0) + o.leadIn()
	o.firstFrame = first - o.origin
	return nil
}

func (o *ogg) nextPage() error {
	if o.page.last {
		return io.EOF
	}
	for {
		page, err := readOggPage(o.in)
		if err != nil || page.serial == o.serial {
			o.page = page
			return err
		}
	}
}

// nextPacket returns the next packet that ends on the current page.
func (o *ogg) nextPacket() (packet []byte, ok bool, err error) {
	for len(o.page.segments) > 0 {
		size := int(o.page.segments[0])
		o.packet = append(o.packet, o.page.body[:size]...)
		o.page.segments, o.page.body = o.page.segments[1:], o.page.body[size:]
		if len(o.packet) > maxOggPacket {
			return nil, false, errOgg
		}
		if size == 255 {
			continue
		}
		packet, o.packet = o.packet, o.packet[:0]
		if !o.headless {
			return packet, true, nil
		}
		o.headless = false
	}
	return nil, false, nil
}

func (o *ogg) decodePage(frames []Frame) ([]Frame, error) {
	if err := o.nextPage(); err != nil {
		return frames, err
	}
	o.headless = o.page.continued && (o.headless || len(o.packet) == 0)
	for {
		packet, ok, err := o.nextPacket()
		if ok {
			frames, err = o.codec.decode(frames, packet)
		}
		if !ok || err != nil {
			return frames, err
		}
	}
}

func (o *ogg) decode(frames []Frame) ([]Frame, error) {
	before := len(frames)
	frames, err := o.decodePage(frames)
	count := int64(len(frames) - before)
	if o.page.last && o.page.granule >= 0 {
		count = min(count, max(0, o.page.granule-o.origin-o.position))
	}
	o.position += count
	return frames[:before+int(count)], err
}

func (o *ogg) rewind(frame int64) (int64, error) {
	goal := frame - o.warmUp()
	if goal > 0 {
		o.scan(goal)
	}
	i := sort.Search(len(o.marks), func(i int) bool { return o.marks[i].frame > goal }) - 1
	mark := oggMark{o.start, o.firstFrame}
	if i >= 0 {
		mark = o.marks[i]
	}
	o.position = mark.frame
	err := errors.Join(o.moveTo(mark.offset), o.reset())
	if err == nil && i >= 0 {
		_, err = o.decodePage(nil)
	}
	return o.position, err
}

func (o *ogg) moveTo(offset int64) error {
	o.page, o.packet, o.headless = oggPage{}, o.packet[:0], false
	return o.in.MoveTo(offset)
}

// scan marks pages until one ends after goal. A fault ends it early, and decode will meet that again.
func (o *ogg) scan(goal int64) {
	if o.moveTo(o.scanned) != nil {
		return
	}
	var reached int64
	if len(o.marks) > 0 {
		reached = o.marks[len(o.marks)-1].frame
	}
	for reached <= goal && o.nextPage() == nil && !o.page.last {
		if frame := o.page.granule - o.origin; frame > reached && o.page.holdsPacket() {
			o.marks, reached = append(o.marks, oggMark{o.scanned, frame}), frame
		}
		o.scanned = o.in.Offset()
	}
}
