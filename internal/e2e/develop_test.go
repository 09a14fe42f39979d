package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/render/windowtest"
	"github.com/novella-vn/novella/internal/runner"
)

func TestAnEditShowsAtOnceInDeveloperMode(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(lines string) {
		if err := os.WriteFile(filepath.Join(dir, "script.novella"), []byte("label start:\n    \"One.\"\n"+lines), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("    \"A draft.\"\n    \"Three.\"\n")
	play(t, dir, keyboard, func(s *sitting) {
		s.mayWarn("script.novella:3")
		s.press("Start")
		s.reads("One.")
		s.click()
		s.reads("A draft.")
		write("    \"Unclosed\n")
		s.sees("novella_reload_errors")
		s.snap("errors")
		write("    \"A better draft.\"\n    \"Three.\"\n")
		s.reads("A better draft.")
		s.Chord(windowtest.Shift, "o")
		s.sees("novella_console")
		s.Type("6 * 7")
		s.Press(input.Enter)
		s.snap("console")
		s.Type("jump start")
		s.Press(input.Enter)
		s.reads("One.")
	}, func(o *desktop.Options) {
		o.Watch, o.Reload = dir, func() (*runner.Game, diag.List) { return game.Open(dir) }
	})
}
