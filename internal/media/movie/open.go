package movie

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/matroska"
	"github.com/novella-vn/novella/internal/media/vp8"
)

// maxSide is the longest side of a picture that is played.
const maxSide = 16384

var (
	errNotMovie  = errors.New("the file is not a movie")
	errNoPicture = errors.New("the file has no picture track")
)

// source is a movie's pictures, from our decoder or from ffmpeg.
type source interface {
	// describe returns the size of the picture and the length, which is zero if unknown.
	describe() (image.Point, time.Duration)
	// next returns the next picture, or io.EOF. After any other error there may be more.
	next() (picture, error)
	// seek moves to t or some time before it.
	seek(t time.Duration) error
	// hurry gives up some pictures to catch up, if it can.
	hurry()
	close()
}

// picture is valid until the source is next used.
type picture struct {
	*image.YCbCr
	// at is when it appears. Another has replaced it by until, which is never if that is unknown.
	at, until time.Duration
}

func openSource(in *cursor.Cursor) (source, error) {
	s, err := openNative(in)
	if _, foreign := errors.AsType[*ffmpeg.Needed](err); foreign && ffmpeg.Available() {
		return openExternal(in)
	}
	return s, err
}

func openNative(in *cursor.Cursor) (source, error) {
	head := in.Peek(ffmpeg.HeadSize)
	if matroska.Match(head) {
		return openWebM(in)
	}
	if container, ok := ffmpeg.Container(head); ok {
		return nil, &ffmpeg.Needed{Format: container}
	}
	return nil, errNotMovie
}

func checkSize(size image.Point) error {
	if size.X < 1 || size.Y < 1 || size.X > maxSide || size.Y > maxSide || size.X*size.Y > vp8.MaxPixels {
		return fmt.Errorf("the picture is %d by %d; it may have at most %d pixels a side and %d in all", size.X, size.Y, maxSide, vp8.MaxPixels)
	}
	return nil
}

// Probe reads the headers of a movie and runs nothing. It returns the format of
// the picture or the sound if that needs ffmpeg, and an error if nothing could play the file.
func Probe(files fs.FS, name string) (needsFFmpeg string, err error) {
	in, err := cursor.Open(files, name)
	if err != nil {
		return "", named(name, err)
	}
	defer in.Close()
	if _, err = openNative(in); err == nil {
		err = audio.Probe(files, name)
	}
	if needed, ok := errors.AsType[*ffmpeg.Needed](err); ok {
		return needed.Format, nil
	}
	if err != nil && !errors.Is(err, audio.ErrNoSound) {
		return "", named(name, err)
	}
	return "", nil
}

func named(name string, err error) error {
	return fmt.Errorf("movie %q cannot be played: %w", name, err)
}
