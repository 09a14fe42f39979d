package audio

import (
	"errors"
	"io"
	"strconv"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

// external decodes through ffmpeg, which starts afresh at each seek.
type external struct {
	in      *cursor.Cursor
	from    int64
	process *ffmpeg.Process
	layout  pcm
	data    []byte
}

func (e *external) rate() int { return 48000 }

func (e *external) decode(frames []Frame) ([]Frame, error) {
	if e.process == nil {
		if err := e.start(); err != nil {
			return frames, err
		}
	}
	n, err := io.ReadFull(e.process, e.data)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = io.EOF
	case errors.Is(err, ffmpeg.ErrNoStream):
		err = ErrNoSound
	}
	return e.layout.append(frames, e.data[:n]), err
}

func (e *external) start() error {
	if err := e.in.MoveTo(0); err != nil {
		return err
	}
	process, err := ffmpeg.Start(e.in, Duration(e.from, e.rate()),
		"-map", "0:a:0", "-ac", "2", "-ar", strconv.Itoa(e.rate()), "-f", "f32le")
	if err != nil {
		return err
	}
	e.process, e.layout = process, pcm{mix: downmix{{1, 0}, {0, 1}}, width: 4, float: true}
	e.data = make([]byte, runFrames*e.layout.frameSize())
	return nil
}

func (e *external) rewind(frame int64) (int64, error) {
	e.stop()
	e.from = frame
	return frame, nil
}

func (e *external) stop() {
	if e.process != nil {
		e.process.Close()
		e.process = nil
	}
}
