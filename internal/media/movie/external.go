package movie

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

// external reads YUV4MPEG2 from ffmpeg, which starts afresh at each seek.
type external struct {
	in       *cursor.Cursor
	size     image.Point
	duration time.Duration

	process *ffmpeg.Process // Nil once it has ended.
	output  *bufio.Reader
	from    time.Duration
	count   int     // Of the pictures since then.
	period  float64 // Of one picture, in seconds.
	pixels  *image.YCbCr
}

// openExternal runs ffmpeg just long enough to learn the size and the length.
func openExternal(in *cursor.Cursor) (source, error) {
	e := &external{in: in}
	if err := e.seek(0); err != nil {
		return nil, err
	}
	if e.process == nil {
		return nil, errNoPicture
	}
	process := e.process
	e.close()
	e.duration = process.Duration()
	return e, nil
}

func (e *external) describe() (image.Point, time.Duration) { return e.size, e.duration }

func (e *external) seek(t time.Duration) error {
	e.close()
	if err := e.in.MoveTo(0); err != nil {
		return err
	}
	// Starting early keeps the picture that is on show at t, which ffmpeg would drop.
	e.from, e.count = max(0, t.Truncate(time.Second)-time.Second), 0
	process, err := ffmpeg.Start(e.in, e.from, "-map", "0:v:0", "-fpsmax", "60",
		"-vf", "scale=out_color_matrix=bt601:out_range=tv", "-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe")
	if err != nil {
		return err
	}
	e.process, e.output = process, bufio.NewReader(process)
	if err = e.readHeader(); err != nil {
		e.close()
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, ffmpeg.ErrNoStream):
		return errNoPicture
	}
	return err
}

func (e *external) readHeader() error {
	line, err := e.output.ReadString('\n')
	if err != nil {
		return err
	}
	var size image.Point
	var pictures, seconds int
	if _, err := fmt.Sscanf(line, "YUV4MPEG2 W%d H%d F%d:%d", &size.X, &size.Y, &pictures, &seconds); err != nil || pictures < 1 || seconds < 1 {
		return fmt.Errorf("ffmpeg wrote the unexpected header %q", strings.TrimSpace(line))
	}
	if err := checkSize(size); err != nil {
		return err
	}
	e.size, e.period = size, float64(seconds)/float64(pictures)
	e.pixels = image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
	return nil
}

func (e *external) next() (picture, error) {
	if e.process == nil {
		return picture{}, io.EOF
	}
	_, err := e.output.ReadSlice('\n')
	for _, plane := range [][]byte{e.pixels.Y, e.pixels.Cb, e.pixels.Cr} {
		if err == nil {
			_, err = io.ReadFull(e.output, plane)
		}
	}
	if err != nil {
		e.close()
		return picture{}, err
	}
	p := picture{e.pixels, e.timeOf(e.count), e.timeOf(e.count + 1)}
	if _, err := e.output.Peek(1); err != nil {
		p.until = never
	}
	e.count++
	return p, nil
}

func (e *external) timeOf(count int) time.Duration {
	return e.from + time.Duration(float64(count)*e.period*float64(time.Second))
}

// hurry can do nothing: ffmpeg decodes every picture.
func (e *external) hurry() {}

func (e *external) close() {
	if e.process != nil {
		e.process.Close()
		e.process = nil
	}
}
