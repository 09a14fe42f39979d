package game_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/storygen"
	"github.com/novella-vn/novella/internal/value"
)

func longStory(b *testing.B) string {
	dir := b.TempDir()
	for name, data := range storygen.Story(100_000) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// BenchmarkLoad opens a story of 100,000 lines from disk.
func BenchmarkLoad(b *testing.B) {
	dir := longStory(b)
	for b.Loop() {
		if g, faults := game.Open(dir); g == nil {
			b.Fatal(faults)
		}
	}
}

// BenchmarkRun plays it to the end, with a checkpoint at each line.
func BenchmarkRun(b *testing.B) {
	g, faults := game.Open(longStory(b))
	if g == nil {
		b.Fatal(faults)
	}
	lines := 0
	for b.Loop() {
		r := runner.New(g, runner.NewPersistent(), 1)
		r.Start("start")
		for in := r.Interaction(); in.Kind != runner.Ended; {
			if in.Kind == runner.Say {
				lines++
			}
			if err := r.Answer(value.Int(0)); err != nil {
				b.Fatal(err, in.Fault)
			}
		}
	}
	b.ReportMetric(float64(lines)/b.Elapsed().Seconds(), "lines/s")
}
