package mixer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

// fakeDevice reads in real time until it is unplugged.
type fakeDevice struct {
	unplugged atomic.Bool
	bytes     atomic.Int64
}

func (d *fakeDevice) play(r io.Reader) (stop func()) {
	var stopped atomic.Bool
	done := make(chan struct{})
	go func() {
		defer close(done)
		for !stopped.Load() && !d.unplugged.Load() {
			n, _ := io.CopyN(io.Discard, r, Rate/100*deviceFrame)
			d.bytes.Add(n)
			time.Sleep(10 * ms)
		}
	}()
	return func() {
		stopped.Store(true)
		<-done
	}
}

func (d *fakeDevice) Err() error {
	if d.unplugged.Load() {
		return errors.New("unplugged")
	}
	return nil
}

func playing(t *testing.T, open func() (device, error)) *Mixer {
	m := NewManual(testFiles(), nil)
	m.startOutput(func(ctx context.Context) { m.play(ctx, open) })
	t.Cleanup(m.Close)
	return m
}

func wantPosition(t *testing.T, m *Mixer, want, margin time.Duration) {
	t.Helper()
	if got, ok := m.Position("music"); !ok || (got-want).Abs() > margin {
		t.Errorf("the position is %v, want %v", got, want)
	}
}

func TestWithoutADeviceTheClockKeepsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := playing(t, func() (device, error) { return nil, errors.New("no device") })
		time.Sleep(time.Hour)
		m.Apply(sound.Plan{}.Play(music, files("clock"), once))
		time.Sleep(507 * ms)
		wantPosition(t, m, 507*ms, tick)
		time.Sleep(500 * ms)
		if m.Busy("music") || !m.idle() {
			t.Error("the clip has not ended")
		}
	})
}

func TestDeviceComesLateAndGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &fakeDevice{}
		m := playing(t, func() (device, error) {
			time.Sleep(2 * time.Second)
			return d, nil
		})
		m.Apply(sound.Plan{}.Play(music, files("<silence 60>"), once))
		time.Sleep(3995 * ms)
		wantPosition(t, m, 4*time.Second-deviceGrace-deviceBuffer-playerBuffer, 2*tick)
		if got := d.bytes.Load(); got != 2*Rate*deviceFrame {
			t.Errorf("the device got %d bytes in two seconds", got)
		}
		d.unplugged.Store(true)
		time.Sleep(3 * time.Second)
		wantPosition(t, m, 7*time.Second-deviceGrace, 2*tick)
	})
}

func TestRecordingIsWholeBeforeItIsClosed(t *testing.T) {
	folder := t.TempDir()
	file, err := os.Create(filepath.Join(folder, "out.wav"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	synctest.Test(t, func(t *testing.T) {
		m := NewRecorder(testFiles(), nil, file)
		defer m.Close()
		time.Sleep(190 * ms)
		m.Effect(effects, "b")
		time.Sleep(300 * ms)
		s, err := audio.Open(os.DirFS(folder), "out.wav")
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		r := rig{t: t, heard: make([]audio.Frame, Rate)}
		if n, err := s.Read(r.heard); n != Rate/2 || !errors.Is(err, io.EOF) {
			t.Fatalf("read %d frames, then %v", n, err)
		}
		r.want(levels{199: 0, 200: 0.2, 299: 0.2, 300: 0})
	})
}
