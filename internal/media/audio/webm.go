package audio

import (
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/matroska"
)

// webm decodes the sound track of a WebM or Matroska file. The file's times
// are in whole milliseconds, so a seek in Vorbis is no finer than that.
type webm struct {
	codec
	packets *matroska.Reader
	delay   int64 // Frames of silence before a track that starts after the picture.
	silence int64 // How many of them are still to come.
}

// minDelay tells a late start from the rounding and priming that muxers leave.
const minDelay = 30 * time.Millisecond

func openWebM(in *cursor.Cursor) (decoder, error) {
	file, err := matroska.Open(in)
	if err != nil {
		return nil, err
	}
	track, ok := file.Track(matroska.Audio)
	if !ok {
		return nil, ErrNoSound
	}
	w := &webm{}
	if w.codec, err = trackCodec(track); err != nil {
		return nil, err
	}
	if w.packets, err = file.Reader(track); err != nil {
		return nil, err
	}
	if first, err := w.packets.Next(); err == nil && first.Time >= minDelay {
		w.delay = Frames(first.Time, w.rate())
	}
	return w, nil
}

func trackCodec(track matroska.Track) (codec, error) {
	switch {
	case track.Encoded:
	case track.Codec == "A_OPUS":
		return newOpus([][]byte{track.Private})
	case track.Codec == "A_VORBIS":
		headers, err := matroska.SplitHeaders(track.Private)
		if err != nil {
			return nil, err
		}
		return newVorbis(headers)
	}
	return nil, &ffmpeg.Needed{Format: strings.TrimPrefix(track.Codec, "A_") + " sound"}
}

func (w *webm) decode(frames []Frame) ([]Frame, error) {
	if n := min(w.silence, runFrames); n > 0 {
		w.silence -= n
		return append(frames, make([]Frame, n)...), nil
	}
	packet, err := w.packets.Next()
	if err != nil {
		return frames, err
	}
	before := len(frames)
	frames, err = w.codec.decode(frames, packet.Data)
	padding := min(Frames(packet.Padding, w.rate()), int64(len(frames)-before))
	return frames[:len(frames)-int(padding)], err
}

func (w *webm) rewind(frame int64) (int64, error) {
	if err := w.reset(); err != nil {
		return 0, err
	}
	// A block is spent on priming the codec, so start well before.
	t, err := w.packets.Seek(Duration(frame-w.warmUp(), w.rate()) - 250*time.Millisecond)
	if err != nil || t == 0 {
		skipped := min(frame, w.delay)
		w.silence = w.delay - skipped
		return skipped - w.leadIn(), err
	}
	w.silence = 0
	return w.prime(t)
}

// prime decodes and drops the block at t, since Vorbis returns only part of
// the first. It returns the frame that the next block starts with.
func (w *webm) prime(t time.Duration) (int64, error) {
	packet, err := w.packets.Peek()
	for ; err == nil && packet.Time <= t; packet, err = w.packets.Peek() {
		if _, err := w.decode(nil); err != nil {
			return 0, err
		}
	}
	grains := (Frames(max(t, packet.Time), w.rate()) - w.delay + w.grain()/2) / w.grain()
	return w.delay + grains*w.grain() - w.leadIn(), nil
}
