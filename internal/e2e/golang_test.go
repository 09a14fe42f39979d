package e2e

import (
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
)

// stallGame is a live script that calls a screen written in Go. running counts its goroutines.
func stallGame(running *atomic.Int32) *novella.Game {
	g := novella.New("The Stall")
	g.Character("b", "Bo")
	g.Image("dusk", "#35425e")
	g.Default("cups", 0)
	g.Screen("stall(keeper)", func(v *novella.Vars) novella.Element {
		return novella.Frame(novella.VBox(
			novella.Text("[keeper] has poured "+strconv.Itoa(v.Int("cups"))),
			novella.HBox(
				novella.Button("Another").Do(func(v *novella.Vars) { v.Set("cups", v.Int("cups")+1) }),
				novella.Button("Enough").Return(true),
			).Set("spacing", 40),
		).Set("spacing", 20)).Set("align", []float64{0.5, 0.4}).Set("padding", []int{40, 30})
	})
	g.Live(func(l *novella.Live) {
		running.Add(1)
		defer running.Add(-1)
		l.Scene("dusk")
		l.Say("b", "Tea?")
		if l.Menu("", "No", "Please") == 1 {
			l.Do(novella.CallScreen("stall", "Bo"))
		}
		l.Say("b", "That makes [cups].")
	})
	return g
}

func TestGoGame(t *testing.T) {
	for _, d := range []device{mouse, pad} {
		t.Run(string(d), func(t *testing.T) {
			var running atomic.Int32
			playFrom(t, func() (*runner.Game, diag.List) { return bridge.Define(stallGame(&running), runner.CPython{}) }, d, func(s *sitting) {
				s.press("Start")
				s.reads("Tea?")
				s.readOn()
				s.press("Please")
				s.press("Another")
				s.press("Another")
				s.snap("stall")
				s.press("Enough")
				s.reads("That makes 2.")

				s.Press(input.PageUp)
				s.Press("f5")
				s.until("the refusal", func(status player.Status) bool { return status.Note == "The game cannot be saved here." })
				s.reads("That makes 2.")
				s.snap("refused")

				s.back()
				s.press("Main Menu")
				s.press("Yes")
				s.sees("main_menu")
				if n := running.Load(); n != 0 {
					t.Errorf("%d scripts are running at the main menu", n)
				}
				s.press("Start")
				s.reads("Tea?")
				s.afterwards = func() {
					files, _ := filepath.Glob(filepath.Join(s.saves, "*-*"))
					if n := running.Load(); n != 0 || len(files) > 0 {
						t.Errorf("after quitting, %d scripts are running and the saves are %q", n, files)
					}
				}
			})
		})
	}
}
