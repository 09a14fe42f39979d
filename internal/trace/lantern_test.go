package trace_test

import (
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/trace"
)

// Lint cannot tell whether a storylet is always outranked by another; play can.
func TestEveryLineOfLanternIsOnARoute(t *testing.T) {
	g, faults := game.Open(filepath.Join(need.Root(), "examples", "lantern"))
	if g == nil {
		t.Fatal(faults.Report())
	}
	read := map[string]bool{}
	for seed := range uint64(150) {
		_, err := trace.Run(g, trace.Options{Random: true, Seed: seed}, func(r trace.Record) error {
			if r.Kind == trace.Say {
				read[r.ID] = true
			}
			return nil
		})
		if err != nil {
			t.Fatalf("with the seed %d: %v", seed, err)
		}
	}
	for _, statement := range g.Statements() {
		if line, ok := statement.(*story.Say); ok && !read[line.ID] {
			t.Errorf("%s: no route has %q", line.Position(), line.Text)
		}
	}
}
