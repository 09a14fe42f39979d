package e2e

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/mixer"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

func TestTheQuestionPlaysToEachEnding(t *testing.T) {
	need.Time(t)
	for name, route := range map[string]struct {
		device  device
		choices []int
		ending  string
	}{
		"game": {keyboard, []int{0, 0}, "Good Ending."}, "book": {mouse, []int{0, 1}, "Good Ending."}, "later": {mouse, []int{1}, "Bad Ending."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			location := need.Question(t)
			play(t, location, route.device, func(s *sitting) {
				s.snap("main_menu")
				s.press("Start")
				var lines []string
				for _, choice := range route.choices {
					lines = append(lines, s.readOn()...)
					s.snap("choice")
					s.press(s.status().Interaction.Choices[choice].Text)
				}
				lines = append(lines, s.readOn()...)
				s.sees("main_menu")
				if want := traced(t, location, route.choices); !slices.Equal(lines, want) || lines[len(lines)-1] != route.ending {
					t.Errorf("the window showed\n%s\nbut the trace has\n%s", strings.Join(lines, "\n"), strings.Join(want, "\n"))
				}
			})
		})
	}
}

func traced(t *testing.T, location string, choices []int) (lines []string) {
	t.Helper()
	g, _ := game.Open(location)
	if _, err := trace.Run(g, trace.Options{Choose: choices, Seed: 1}, func(r trace.Record) error {
		if r.Line != nil {
			lines = append(lines, r.Text)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return lines
}

// The recording must hold the very samples that ffmpeg finds in the game's music.
func TestTheQuestionsMusicIsHeard(t *testing.T) {
	t.Parallel()
	location, ffmpeg := need.Question(t), need.Program(t, "ffmpeg")
	play(t, location, mouse, func(s *sitting) {
		music := filepath.Join(location, "game", "illurock.opus")
		decoded, err := exec.CommandContext(t.Context(), ffmpeg, "-v", "error", "-i", music, "-t", "6", "-f", "s16le", "-ac", "2", "-ar", "48000", "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		s.press("Start")
		var heard []float64
		s.Until("three seconds of music", func() bool {
			wav, _ := os.ReadFile(s.sound)
			_, samples, _ := bytes.Cut(wav, []byte("data"))
			heard = fromFirstSound(left(samples[min(4, len(samples)):]))
			return len(heard) > 3*mixer.Rate
		})
		if s.status().Interaction.Kind == runner.Ended {
			t.Error("the story has not begun")
		}
		if likeness := bestCorrelation(heard[2*mixer.Rate:][:mixer.Rate/20], left(decoded)); likeness < 0.98 {
			t.Errorf("what was heard is like the music only by %.3f", likeness)
		}
	})
}

// left returns one channel of 16-bit stereo samples.
func left(data []byte) []float64 {
	samples := make([]float64, len(data)/4)
	for i := range samples {
		samples[i] = float64(int16(binary.LittleEndian.Uint16(data[4*i:])))
	}
	return samples
}

func fromFirstSound(samples []float64) []float64 {
	if i := slices.IndexFunc(samples, func(v float64) bool { return v != 0 }); i >= 0 {
		return samples[i:]
	}
	return nil
}

// bestCorrelation returns how like part is to the stretch of whole that it is most like.
func bestCorrelation(part, whole []float64) (best float64) {
	var own float64
	for _, v := range part {
		own += v * v
	}
	for start := range len(whole) - len(part) {
		var product, energy float64
		for i, v := range whole[start:][:len(part)] {
			product, energy = product+v*part[i], energy+v*v
		}
		if energy > 0 && own > 0 {
			best = max(best, product/math.Sqrt(own*energy))
		}
	}
	return best
}
