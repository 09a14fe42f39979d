package mixer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

// minPadding is the least shortfall worth padding. Less is a container's
// rounding, and filling it would put a gap in a loop.
const minPadding = 40 * time.Millisecond

// library is what the decoders share.
type library struct {
	files    fs.FS
	decoders sync.WaitGroup

	mu     sync.Mutex
	warn   func(string)
	warned map[string]bool
}

// report warns of the first fault of each file.
func (l *library) report(file string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.warned[file] && l.warn != nil {
		l.warned[file] = true
		l.warn(err.Error())
	}
}

// source is a sound file or silence.
type source interface {
	Rate() int
	Read(frames []audio.Frame) (int, error)
	SeekFrame(frame int64) error
	Close() error
}

// silence goes on for ever.
type silence struct{}

func (silence) Rate() int                              { return Rate }
func (silence) Read(frames []audio.Frame) (int, error) { return len(frames), nil }
func (silence) SeekFrame(int64) error                  { return nil }
func (silence) Close() error                           { return nil }

// decoder is the goroutine behind a track.
type decoder struct {
	library *library
	blocks  chan<- block
	stopped <-chan struct{}
	pad     bool

	file   string
	source source // Stays open for the next clip, which in a loop is often the same file.
}

func (d *decoder) run(files []string, turn int, loop bool, synced time.Duration) {
	defer close(d.blocks)
	defer d.close()
	// A loop in which nothing sounds must not spin. It gets two rounds, since the second may start elsewhere.
	for empty := 0; (loop || turn < len(files)) && empty < 2*len(files); turn++ {
		spec := files[turn%len(files)]
		clip, err := sound.ParseClip(spec)
		if turn >= len(files) {
			clip.From = clip.LoopFrom
		} else if synced > 0 {
			clip.From, synced = synced, 0
		}
		last, sounded := block{last: true}, false
		if err != nil {
			d.library.report(spec, err)
		} else if last, sounded, err = d.play(clip); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, audio.ErrNoSound) {
			d.library.report(clip.File, fmt.Errorf("sound %q cannot be played: %w", clip.File, err))
		}
		if empty++; sounded {
			empty = 0
		}
		if !d.send(last) {
			return
		}
	}
}

// play sends all the blocks of a clip but the last, which it returns.
func (d *decoder) play(clip sound.Clip) (last block, sounded bool, err error) {
	if err := d.open(clip.File); err != nil {
		return block{last: true}, false, err
	}
	rate := d.source.Rate()
	at, end := audio.Frames(clip.From, rate), audio.Frames(clip.To, rate)
	if clip.To == 0 && clip.File != "" {
		end = math.MaxInt64
	}
	if err := d.source.SeekFrame(at); err != nil {
		return block{last: true}, false, err
	}
	for {
		frames := make([]audio.Frame, max(0, min(end-at, audio.Frames(blockTime, rate))))
		n, err := d.source.Read(frames)
		if d.pad && clip.To > 0 && errors.Is(err, io.EOF) && end-at-int64(n) > audio.Frames(minPadding, rate) {
			n, err = len(frames), nil
		}
		for i, f := range frames[:n] {
			frames[i] = audio.Frame{f[0] * float32(clip.Volume), f[1] * float32(clip.Volume)}
		}
		b := block{frames: frames[:n], rate: rate, first: at}
		at, sounded = at+int64(n), sounded || n > 0
		if b.last = err != nil || at >= end; b.last || !d.send(b) {
			return b, sounded, err
		}
	}
}

func (d *decoder) send(b block) bool {
	select {
	case <-d.stopped:
		return false
	default:
	}
	select {
	case d.blocks <- b:
		return true
	case <-d.stopped:
		return false
	}
}

func (d *decoder) open(file string) error {
	if d.source != nil && d.file == file {
		return nil
	}
	d.close()
	d.file = file
	if file == "" {
		d.source = silence{}
		return nil
	}
	stream, err := audio.Open(d.library.files, file)
	if err == nil {
		d.source = stream
	}
	return err
}

func (d *decoder) close() {
	if d.source != nil {
		d.source.Close()
		d.source = nil
	}
}
