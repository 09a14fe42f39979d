package matroska

import (
	"encoding/binary"
	"sort"
	"time"
)

// Packet is one frame of a track.
type Packet struct {
	// Data is valid until the next call to the reader.
	Data []byte
	Time time.Duration
	// Padding is how much to drop from the end of the decoded sound.
	Padding time.Duration
}

// Reader reads one track's packets in order. A file serves one reader at a time.
type Reader struct {
	file    *File
	track   Track
	cluster int64 // The current cluster's time, in ticks.
	buffer  []byte
	err     error // Stands until the next seek.

	frames [][]byte // Of the current block.
	next   int      // The index in frames.
	block  Packet

	marks   []mark        // Places to seek to, in order of time.
	scanned time.Duration // The marks are complete up to here.
}

// mark is the place of a key frame.
type mark struct {
	time            time.Duration
	offset, cluster int64
}

// markSpacing keeps the marks few on tracks where every frame is a key frame.
const markSpacing = 200 * time.Millisecond

// Reader returns a reader at the start of a track.
func (f *File) Reader(t Track) (*Reader, error) {
	r := &Reader{file: f, track: t, marks: []mark{{offset: f.firstCluster}}}
	return r, r.moveTo(r.marks[0])
}

// Next returns the next packet, or [io.EOF] after the last.
func (r *Reader) Next() (Packet, error) {
	p, err := r.Peek()
	r.next++
	return p, err
}

// Peek returns what Next will, without moving on.
func (r *Reader) Peek() (Packet, error) {
	for r.err == nil && r.next >= len(r.frames) {
		r.err = r.readElement()
	}
	if r.err != nil {
		return Packet{}, r.err
	}
	p := Packet{Data: r.frames[r.next], Time: r.block.Time + time.Duration(r.next)*r.track.FrameDuration}
	if r.next == len(r.frames)-1 {
		p.Padding = r.block.Padding
	}
	return p, nil
}

// Seek moves to a key frame at or before t and returns its time, which is zero
// only for the start of the track.
func (r *Reader) Seek(t time.Duration) (time.Duration, error) {
	if t > r.scanned {
		if err := r.moveTo(r.marks[len(r.marks)-1]); err != nil {
			return 0, err
		}
		// A fault on the way ends the search, and Next will meet it again.
		for t > r.scanned {
			if r.readElement() != nil {
				break
			}
		}
	}
	after := sort.Search(len(r.marks), func(i int) bool { return r.marks[i].time > t })
	m := r.marks[max(0, after-1)]
	return m.time, r.moveTo(m)
}

func (r *Reader) moveTo(m mark) error {
	r.cluster, r.frames, r.err = m.cluster, r.frames[:0], nil
	return r.file.in.MoveTo(m.offset)
}

func (r *Reader) readElement() error {
	in := r.file.in
	offset := in.Offset()
	id, size, err := r.file.element()
	if err != nil || id == idCluster {
		return err
	}
	wanted := id == idTimestamp || id == idBlockGroup
	if id == idSimpleBlock {
		number, _ := varint(in.Peek(8))
		wanted = number == r.track.number
	}
	if !wanted {
		return in.Skip(size)
	}
	if r.buffer, err = r.file.body(r.buffer, size); err != nil {
		return err
	}
	switch id {
	case idTimestamp:
		r.cluster = unsigned(r.buffer)
		return nil
	case idBlockGroup:
		return r.readGroup(offset)
	}
	return r.readBlock(r.buffer, offset, false, 0)
}

func (r *Reader) readGroup(offset int64) error {
	var block []byte
	var padding time.Duration
	key := true
	for id, body := range children(r.buffer) {
		switch {
		case id == idBlock:
			block = body
		case id == idReferenceBlock:
			key = false
		case id == idDiscardPadding && len(body) > 0 && body[0] < 0x80:
			padding = duration(body)
		}
	}
	return r.readBlock(block, offset, key, padding)
}

func (r *Reader) readBlock(block []byte, offset int64, key bool, padding time.Duration) (err error) {
	number, length := varint(block)
	if block = block[length:]; length == 0 || len(block) < 3 {
		return errDamaged
	}
	if number != r.track.number {
		return nil
	}
	ticks, flags := int16(binary.BigEndian.Uint16(block)), block[2]
	t := r.file.time(float64(r.cluster) + float64(ticks))
	if (key || flags&0x80 != 0) && t >= r.marks[len(r.marks)-1].time+markSpacing {
		r.marks = append(r.marks, mark{t, offset, r.cluster})
	}
	r.scanned = max(r.scanned, t)
	r.block, r.next = Packet{Time: t, Padding: padding}, 0
	r.frames, err = unlace(r.frames[:0], block[3:], flags>>1&3)
	return err
}
