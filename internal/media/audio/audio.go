// Package audio decodes sound files into stereo frames, a little at a time.
//
// A decoder is chosen by a file's content, never its name. Whatever the
// encoder added at either end is trimmed, so that frame 0 is the first frame
// recorded and loops close without a gap. A damaged file gives what can be
// read and then an error: no decoder's panic escapes, and every sample is finite.
package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/matroska"
)

// Frame is a left and a right sample. Full scale is -1 to 1.
type Frame [2]float32

const (
	minRate     = 1000
	maxRate     = 768000
	maxChannels = 8
	maxSample   = 8 // Lossy codecs and float files may pass full scale, but not by this much.
)

// ErrNoSound is the error for a movie that has no sound track.
var ErrNoSound = errors.New("the file has no sound track")

// decoder is one file format.
type decoder interface {
	rate() int
	// decode appends the next run of frames, which may be empty. It returns
	// io.EOF at the end, and may return frames along with any error.
	decode(frames []Frame) ([]Frame, error)
	// rewind moves to frame or somewhere before it, and says where. Frames
	// before 0 are the encoder's lead-in.
	rewind(frame int64) (int64, error)
}

// Stream is an open sound file.
type Stream struct {
	in      *cursor.Cursor
	decoder decoder
	buffer  []Frame
	ready   []Frame // The unread end of buffer.
	skip    int64   // Frames between the decoder and the place sought.
	err     error   // What follows ready.
}

// Open opens a sound file, or the sound track of a movie. Errors from Open and
// from the stream leave naming the file to the caller.
func Open(files fs.FS, name string) (*Stream, error) {
	in, err := cursor.Open(files, name)
	if err != nil {
		return nil, err
	}
	s := &Stream{in: in}
	s.decoder, err = openNative(in)
	if _, foreign := errors.AsType[*ffmpeg.Needed](err); foreign && ffmpeg.Available() {
		s.decoder, err = &external{in: in}, nil
	}
	if err == nil {
		err = s.SeekFrame(0)
	}
	if err != nil {
		in.Close()
		return nil, err
	}
	return s, nil
}

// Probe reads a file's headers and reports what would keep it from playing
// with nothing installed. The error is an [*ffmpeg.Needed] if ffmpeg would do.
func Probe(files fs.FS, name string) error {
	in, err := cursor.Open(files, name)
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = openNative(in)
	return err
}

func openNative(in *cursor.Cursor) (d decoder, err error) {
	defer contain(&err)
	if err := skipID3(in); err != nil {
		return nil, err
	}
	head := in.Peek(ffmpeg.HeadSize)
	container, foreign := ffmpeg.Container(head)
	switch {
	case bytes.HasPrefix(head, []byte(oggMagic)):
		d, err = openOgg(in)
	case bytes.HasPrefix(head, []byte(flacMagic)):
		d, err = openFLAC(in)
	case matroska.Match(head):
		d, err = openWebM(in)
	case foreign:
		err = &ffmpeg.Needed{Format: container}
	case bytes.HasPrefix(head, []byte("RIFF")):
		d, err = openWAV(in)
	default:
		d, err = openMP3(in)
	}
	if err == nil && (d.rate() < minRate || d.rate() > maxRate) {
		err = fmt.Errorf("the sample rate, %d Hz, is not between %d and %d", d.rate(), minRate, maxRate)
	}
	return d, err
}

// contain turns a panic into an error: the codec libraries trust their input.
func contain(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("the sound is damaged (%v)", r)
	}
}

// Rate returns the number of frames in a second.
func (s *Stream) Rate() int { return s.decoder.rate() }

// Read fills frames. It returns fewer only with an error, which is [io.EOF] at the end.
func (s *Stream) Read(frames []Frame) (int, error) {
	n := 0
	for n < len(frames) {
		if len(s.ready) == 0 {
			if s.err != nil {
				return n, s.err
			}
			s.err = s.refill()
		}
		copied := copy(frames[n:], s.ready)
		s.ready, n = s.ready[copied:], n+copied
	}
	return n, nil
}

func (s *Stream) refill() (err error) {
	defer contain(&err)
	s.buffer, err = s.decoder.decode(s.buffer[:0])
	skipped := min(s.skip, int64(len(s.buffer)))
	s.ready, s.skip = s.buffer[skipped:], s.skip-skipped
	for i, f := range s.ready {
		s.ready[i] = Frame{finite(f[0]), finite(f[1])}
	}
	return err
}

func finite(sample float32) float32 {
	if sample >= -maxSample && sample <= maxSample {
		return sample
	}
	return 0
}

// SeekFrame moves to a frame. Beyond the end, the next read finds the end.
func (s *Stream) SeekFrame(frame int64) (err error) {
	defer func() { s.ready, s.err = nil, err }()
	defer contain(&err)
	frame = max(frame, 0)
	at, err := s.decoder.rewind(frame)
	s.skip = max(0, frame-at)
	return err
}

// Close releases the file and any process decoding it.
func (s *Stream) Close() error {
	if e, ok := s.decoder.(*external); ok {
		e.stop()
	}
	return s.in.Close()
}

// Frames returns the number of frames nearest to a duration.
func Frames(d time.Duration, rate int) int64 {
	whole, part := int64(d/time.Second), int64(d%time.Second)
	return whole*int64(rate) + (part*int64(rate)+int64(time.Second/2))/int64(time.Second)
}

// Duration returns how long a number of frames lasts.
func Duration(frames int64, rate int) time.Duration {
	whole, part := frames/int64(rate), frames%int64(rate)
	return time.Duration(whole)*time.Second + time.Duration(part)*time.Second/time.Duration(rate)
}

// truncated is for an error met where the file must go on.
func truncated(err error) error {
	if errors.Is(err, io.EOF) {
		return cursor.ErrTruncated
	}
	return err
}
