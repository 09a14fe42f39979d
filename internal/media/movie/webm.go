package movie

import (
	"cmp"
	"errors"
	"image"
	"io"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/matroska"
	"github.com/novella-vn/novella/internal/media/vp8"
)

// usualFrame is how long the last picture lasts when nothing says.
const usualFrame = time.Second / 30

// webm is VP8 in WebM or Matroska.
type webm struct {
	packets  *matroska.Reader
	decoder  vp8.Decoder
	size     image.Point
	duration time.Duration
	needsKey bool
	broken   bool // Nothing more can be read before a seek.
}

func openWebM(in *cursor.Cursor) (source, error) {
	file, err := matroska.Open(in)
	if err != nil {
		return nil, err
	}
	track, ok := file.Track(matroska.Video)
	if !ok {
		return nil, errNoPicture
	}
	if err := checkSize(image.Pt(track.Width, track.Height)); err != nil {
		return nil, err
	}
	if track.Codec != "V_VP8" || track.Encoded {
		return nil, &ffmpeg.Needed{Format: strings.TrimPrefix(track.Codec, "V_") + " video"}
	}
	w := &webm{duration: file.Duration}
	if w.packets, err = file.Reader(track); err != nil {
		return nil, err
	}
	if err := w.findSize(); err != nil {
		return nil, err
	}
	if w.duration == 0 { // A live recording does not say.
		for p, err := w.packets.Next(); err == nil; p, err = w.packets.Next() {
			w.duration = max(w.duration, p.Time+cmp.Or(track.FrameDuration, usualFrame))
		}
	}
	return w, nil
}

func (w *webm) findSize() error {
	for {
		packet, err := w.packets.Next()
		if errors.Is(err, io.EOF) {
			return errors.New("the file has no key frame")
		} else if err != nil {
			return err
		}
		if size, ok := vp8.KeySize(packet.Data); ok {
			w.size = size
			return checkSize(size)
		}
	}
}

func (w *webm) describe() (image.Point, time.Duration) { return w.size, w.duration }

func (w *webm) next() (picture, error) {
	for !w.broken {
		packet, err := w.packets.Next()
		if err != nil {
			w.broken = true
			return picture{}, err
		}
		if _, key := vp8.KeySize(packet.Data); w.needsKey && !key {
			continue
		}
		decoded, err := w.decoder.Decode(packet.Data)
		if w.needsKey = err != nil; err != nil {
			return picture{}, err
		}
		if decoded != nil {
			return picture{decoded, packet.Time, w.nextTime()}, nil
		}
	}
	return picture{}, io.EOF
}

func (w *webm) nextTime() time.Duration {
	if packet, err := w.packets.Peek(); err == nil && vp8.Shown(packet.Data) {
		return packet.Time
	}
	return never
}

func (w *webm) seek(t time.Duration) error {
	_, err := w.packets.Seek(t)
	w.needsKey, w.broken = true, err != nil
	return err
}

func (w *webm) hurry() { w.needsKey = true }
func (w *webm) close() {}
