package trace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
)

// FuzzPlay checks that whatever loads can be played and rolled back with no panic.
func FuzzPlay(f *testing.F) {
	files, _ := filepath.Glob("testdata/stories/*.txt")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for _, s := range storiesIn(string(data)) {
			if !strings.HasPrefix(s.name, "endless") {
				f.Add(s.script, strings.HasSuffix(s.name, ".rpy"))
			}
		}
	}
	f.Fuzz(func(t *testing.T, script string, renpy bool) {
		name := "a.novella"
		if renpy {
			name = "a.rpy"
		}
		g, _ := game.FromScripts(map[string]string{name: script})
		if g == nil {
			return
		}
		last := ""
		_, err := Run(g, Options{Random: true, StopAfter: 30, Back: 3}, func(r Record) error {
			last = r.Kind
			return nil
		})
		if (last == Error) != (err != nil) || last != Error && last != End && last != Stopped {
			t.Errorf("the last record is %q, and the error %v", last, err)
		}
	})
}
