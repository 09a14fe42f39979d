package mixer

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
)

const (
	// tick is how often the clock mixes in place of a device.
	tick = 20 * time.Millisecond
	// maxLag is how far the clock catches up. Beyond it the machine was asleep, and sound with it.
	maxLag = 500 * time.Millisecond
)

// New returns a mixer that plays through the sound device. While there is none
// it plays in silence, at the same pace. warn is as for [NewManual].
func New(files fs.FS, warn func(string)) *Mixer {
	m := NewManual(files, warn)
	m.startOutput(func(ctx context.Context) { m.play(ctx, openDevice) })
	return m
}

// NewRecorder returns a mixer that writes a WAV file in real time instead of
// playing. The file is whole at every moment, should the process be killed.
func NewRecorder(files fs.FS, warn func(string), w io.Writer) *Mixer {
	m := NewManual(files, warn)
	m.startOutput(func(ctx context.Context) {
		wav := newWAVWriter(w)
		m.keepTime(ctx, nil, func(frames []audio.Frame) {
			if err := wav.write(frames); err != nil {
				m.library.report("", fmt.Errorf("the sound cannot be recorded: %w", err))
			}
		})
	})
	return m
}

func (m *Mixer) startOutput(run func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	m.closeOutput = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		run(ctx)
	}()
}

// keepTime mixes at the pace of the clock until ctx ends or until is closed.
// With nothing to record, it sleeps while nothing is playing.
func (m *Mixer) keepTime(ctx context.Context, until <-chan struct{}, record func([]audio.Frame)) {
	frames := make([]audio.Frame, audio.Frames(tick, Rate))
	timer := time.NewTimer(0)
	defer timer.Stop()
	next := time.Now()
	for {
		due, wake := timer.C, m.wake
		if record == nil && m.idle() {
			due = nil
		} else {
			wake = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-until:
			return
		case <-wake:
			next = time.Now()
			timer.Reset(0)
			continue
		case <-due:
		}
		if time.Since(next) > maxLag {
			next = time.Now()
		}
		m.mix(frames, false, next)
		if record != nil {
			record(frames)
		}
		next = next.Add(tick)
		timer.Reset(time.Until(next))
	}
}
