// Package matroska reads the packets of one track from a WebM or Matroska file.
//
// The file is streamed. Segments and clusters are entered and never left, so
// their sizes may be unknown, and serve only to notice that the file is cut
// short. Seeking relies on the key frames met so far, not on the file's cues,
// which are often absent.
package matroska

import (
	"bytes"
	"errors"
	"io"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
)

// Kind is what a track holds.
type Kind int64

// The kinds of track that a movie needs.
const (
	Video Kind = 1
	Audio Kind = 2
)

// maxTime bounds every time in a file, so that sums of times cannot overflow.
const maxTime = 1000 * time.Hour

// Track describes one track.
type Track struct {
	Kind Kind
	// Codec is Matroska's name for it, such as "V_VP8" or "A_OPUS".
	Codec   string
	Private []byte
	// Encoded is set when packets are compressed or encrypted on top of the codec.
	Encoded       bool
	Width, Height int
	// FrameDuration is zero when the file does not say.
	FrameDuration time.Duration

	number int64
}

// File is the head of a file.
type File struct {
	// Duration is zero when the file does not say.
	Duration time.Duration

	in           *cursor.Cursor
	tracks       []Track
	tick         time.Duration
	firstCluster int64
	end          int64 // The furthest that any element has claimed to reach.
}

// Match reports whether a file that starts with head is Matroska.
func Match(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1a\x45\xdf\xa3")) }

// Open reads as far as the first cluster.
func Open(in *cursor.Cursor) (*File, error) {
	f := &File{in: in, tick: time.Millisecond}
	for {
		f.firstCluster = in.Offset()
		id, size, err := f.element()
		if errors.Is(err, io.EOF) {
			err = cursor.ErrTruncated
		}
		if err != nil {
			return nil, err
		}
		var body []byte
		switch id {
		case idCluster:
			return f, nil
		case idSegment:
		case idInfo:
			body, err = f.body(nil, size)
			f.readInfo(body)
		case idTracks:
			body, err = f.body(nil, size)
			f.readTracks(body)
		default:
			err = in.Skip(size)
		}
		if err != nil {
			return nil, err
		}
	}
}

// Track returns the first track of a kind.
func (f *File) Track(kind Kind) (Track, bool) {
	for _, t := range f.tracks {
		if t.Kind == kind {
			return t, true
		}
	}
	return Track{}, false
}

// element moves past the next element's header.
func (f *File) element() (id, size int64, err error) {
	data := f.in.Peek(maxHeaderSize)
	id, size, length := header(data)
	switch {
	case length > 0:
		f.end = max(f.end, f.in.Offset()+int64(length)+size)
		return id, size, f.in.Skip(int64(length))
	case len(data) == 0 && f.in.Offset() >= f.end:
		return 0, 0, io.EOF
	case len(data) < maxHeaderSize:
		return 0, 0, cursor.ErrTruncated
	}
	return 0, 0, errDamaged
}

func (f *File) body(buffer []byte, size int64) ([]byte, error) {
	if size > maxBodySize {
		return nil, errDamaged
	}
	return f.in.Append(buffer[:0], size)
}

func (f *File) readInfo(info []byte) {
	var ticks float64
	for id, body := range children(info) {
		switch id {
		case idTimestampScale:
			f.tick = max(1, duration(body))
		case idDuration:
			ticks = float(body)
		}
	}
	f.Duration = f.time(ticks)
}

func (f *File) time(ticks float64) time.Duration {
	if math.IsNaN(ticks) {
		return 0
	}
	return time.Duration(min(max(ticks*float64(f.tick), 0), float64(maxTime)))
}

func duration(body []byte) time.Duration { return min(time.Duration(unsigned(body)), maxTime) }

// readTracks keeps the first track of each kind that a movie needs.
func (f *File) readTracks(tracks []byte) {
	for id, entry := range children(tracks) {
		if id != idTrackEntry {
			continue
		}
		var t Track
		t.read(entry, true)
		if _, seen := f.Track(t.Kind); !seen && (t.Kind == Video || t.Kind == Audio) {
			f.tracks = append(f.tracks, t)
		}
	}
}

func (t *Track) read(entry []byte, outermost bool) {
	for id, body := range children(entry) {
		switch id {
		case idTrackNumber:
			t.number = unsigned(body)
		case idTrackType:
			t.Kind = Kind(unsigned(body))
		case idCodecID:
			t.Codec = string(bytes.TrimRight(body[:min(len(body), 64)], "\x00"))
		case idCodecPrivate:
			t.Private = body
		case idDefaultDuration:
			t.FrameDuration = duration(body)
		case idEncodings:
			t.Encoded = true
		case idPixelWidth:
			t.Width = int(min(unsigned(body), math.MaxInt32))
		case idPixelHeight:
			t.Height = int(min(unsigned(body), math.MaxInt32))
		case idVideo:
			if outermost {
				t.read(body, false)
			}
		}
	}
}
