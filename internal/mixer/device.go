package mixer

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
)

const (
	// deviceGrace is how long sound waits for the device, so that the first notes are not lost.
	deviceGrace = 500 * time.Millisecond
	// devicePoll is how often the device is asked whether it still works.
	devicePoll  = time.Second
	deviceFrame = 8 // Bytes: two floats.
)

// device is a sound device that is ready.
type device interface {
	// play reads samples from r until stop is called.
	play(r io.Reader) (stop func())
	Err() error
}

// play mixes for the device while it works, and by the clock before and after.
// A browser, for one, has no device until the player first clicks.
func (m *Mixer) play(ctx context.Context, open func() (device, error)) {
	var d device
	var err error
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		d, err = open()
	}()
	select {
	case <-ctx.Done():
	case <-opened:
	case <-time.After(deviceGrace):
		m.keepTime(ctx, opened, nil)
	}
	if ctx.Err() == nil && err == nil {
		m.playOn(ctx, d)
	}
	m.keepTime(ctx, nil, nil)
}

func (m *Mixer) playOn(ctx context.Context, d device) {
	defer d.play(&deviceFeed{mixer: m})()
	poll := time.NewTicker(devicePoll)
	defer poll.Stop()
	for d.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		}
	}
}

// deviceFeed is the mix as bytes.
type deviceFeed struct {
	mixer  *Mixer
	frames [2 * stepFrames]audio.Frame
	next   time.Time // When the next frame will be heard.
}

// Read gives little at a time, so that little is mixed before it is needed.
func (f *deviceFeed) Read(p []byte) (int, error) {
	frames := f.frames[:min(len(f.frames), len(p)/deviceFrame)]
	// Reads come in bursts, so the time of hearing runs on by itself and is only nudged by the clock.
	expected := time.Now().Add(deviceBuffer + playerBuffer)
	if drift := expected.Sub(f.next); drift.Abs() > 2*(deviceBuffer+playerBuffer) {
		f.next = expected
	} else {
		f.next = f.next.Add(drift / 32)
	}
	f.mixer.mix(frames, false, f.next)
	f.next = f.next.Add(audio.Duration(int64(len(frames)), Rate))
	p = p[:0]
	for _, frame := range frames {
		p = binary.LittleEndian.AppendUint32(p, math.Float32bits(frame[0]))
		p = binary.LittleEndian.AppendUint32(p, math.Float32bits(frame[1]))
	}
	return len(p), nil
}
