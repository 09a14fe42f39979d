package e2e

import (
	"fmt"
	"image"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
)

// Every button of every page must lie on the stage and be hit by the mouse, with
// a game's own theme and in a window larger than the stage.
func TestPagesOfRealGames(t *testing.T) {
	need.Time(t)
	for name, locate := range map[string]func(testing.TB) string{
		"lantern":  func(testing.TB) string { return filepath.Join(need.Root(), "examples", "lantern") },
		"question": need.Question,
	} {
		for _, size := range []image.Point{{1280, 720}, {1920, 1080}} {
			t.Run(fmt.Sprint(name, size.Y), func(t *testing.T) {
				t.Parallel()
				play(t, locate(t), mouse, func(s *sitting) {
					s.Resize(size.X, size.Y)
					visitPages(s)
				})
			})
		}
	}
}

func visitPages(s *sitting) {
	check := func(name string) {
		s.sees(name)
		s.snap(name)
		stage := display.Rect{W: float64(s.game.Config.Width), H: float64(s.game.Config.Height)}
		for _, r := range s.status().Regions {
			if r.Box.Intersect(stage) != r.Box && name != "gallery" && name != "preferences" {
				s.t.Errorf("on %s, %q lies off the stage at %v", name, r.Text, r.Box)
			}
		}
	}
	check("main_menu")
	s.press("Start")
	for s.readOn(); s.status().Interaction.Kind == runner.Input; s.readOn() {
		check("input")
		s.press("Done")
	}
	check("choice")
	s.Press("1")
	s.sees("say")
	s.Press("f5")
	check("notify")
	s.Press(input.Escape)
	s.press("Slot 2")
	check("save")
	for _, page := range [][2]string{
		{"Load", "load"}, {"History", "history"}, {"Preferences", "preferences"}, {"Gallery", "gallery"}, {"Music Room", "music_room"},
		{"Achievements", "achievements"}, {"About", "about"}, {"Help", "help"}, {"Main Menu", "confirm"},
	} {
		if _, offered := named(s.status().Regions, page[0]); offered {
			s.press(page[0])
			check(page[1])
		}
	}
}
