package mixer

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/movie"
	"github.com/novella-vn/novella/internal/need"
)

func TestDemoMoviePlaysWithItsSound(t *testing.T) {
	need.Time(t)
	const name, step = "oa4_launch.webm", 20 * ms
	folder := filepath.Join(need.Demo(t), "game")
	want, err := exec.Command(need.Program(t, "ffmpeg"), "-v", "error", "-i", filepath.Join(folder, name),
		"-af", "pan=mono|c0=c0", "-ar", "48000", "-f", "s16le", "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	files, warn := os.DirFS(folder), func(message string) { t.Error(message) }
	m := NewManual(files, warn)
	defer m.Close()
	p := movie.NewProjector(files, m, warn)
	defer p.Close()
	p.Exact = true

	var heard []audio.Frame
	var pictures uint64
	frames := make([]audio.Frame, audio.Frames(step, Rate))
	for at := time.Duration(0); at < time.Minute; at += step {
		frame, _, next := p.Frame(name, false, at)
		if p.Sweep(); next == display.Never {
			break
		}
		if got, ok := m.Position("movie 1"); ok && (got-at).Abs() > ms {
			t.Fatalf("at %v the sound is at %v", at, got)
		}
		m.Pull(frames)
		heard, pictures = append(heard, frames...), frame.Serial
	}
	length := audio.Duration(int64(len(heard)), Rate)
	if (length-audio.Duration(int64(len(want)/2), Rate)).Abs() > 100*ms || math.Abs(float64(pictures)-24*length.Seconds()) > 3 {
		t.Errorf("%d pictures in %v", pictures, length)
	}
	var signal, noise float64
	for i := range min(len(heard), len(want)/2) {
		sample := float64(int16(want[2*i])|int16(want[2*i+1])<<8) / (1 << 15)
		difference := float64(heard[i][0]) - sample
		signal, noise = signal+sample*sample, noise+difference*difference
	}
	if decibels := 10 * math.Log10(signal/noise); !(decibels > 40) {
		t.Errorf("the sound is only %.1f dB above its difference from ffmpeg's", decibels)
	}
}
