package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/windowtest"
	"github.com/novella-vn/novella/internal/runner"
)

func TestEveryBuiltInScreenByOneDevice(t *testing.T) {
	need.Time(t)
	for _, d := range []device{keyboard, mouse, pad, finger} {
		t.Run(string(d), func(t *testing.T) {
			t.Parallel()
			play(t, "testdata/tour", d, func(s *sitting) {
				s.mayWarn("ZeroDivisionError")
				s.sees("main_menu")
				s.snap("main_menu")
				s.press("Start")
				tourStory(s)
				tourFiles(s)
				tourPreferences(s)
				tourExtras(s)
				tourError(s)
			})
		})
	}
}

func tourStory(s *sitting) {
	s.reads("Welcome")
	s.snap("say")
	s.click()
	s.sees("input")
	want := "Hello, Ashe."
	switch s.device {
	case keyboard:
		s.Type("e{")
		s.snap("input")
		s.Press(input.Enter)
	case mouse:
		want = "Hello, Ash."
		s.press("Done")
	default:
		s.press("x")
		s.press("Erase")
		s.press("e")
		s.snap("input")
		s.press("Done")
	}
	s.reads(want)
	s.click()
	s.sees("choice")
	s.snap("choice")
	s.press("The roof")
	s.sees("nvl")
	s.sees("notify")
	s.click()
	s.reads("The page fills.")
	s.snap("nvl")

	s.press("Back")
	s.reads("Mind the edge.")
	s.press("Skip")
	s.reads("The page fills.") // The first line that has not been read.
	s.press("History")
	s.sees("history")
	s.snap("history")
}

func tourFiles(s *sitting) {
	s.press("Save")
	s.press("Page 2")
	s.press("Slot 5: empty")
	saved := filepath.Join(s.saves, "2-5")
	s.Until("the save and its thumbnail", func() bool { return exists(saved+".json") && exists(saved+".png") })
	s.press("Slot 5")
	s.sees("confirm")
	s.snap("confirm")
	s.press("No")
	s.snap("save")
	s.back()

	s.sees("nvl")
	s.press("Back")
	s.reads("Mind the edge.")
	s.back()
	s.press("Load")
	s.sees("load")
	s.press("Slot 5")
	s.press("Yes")
	s.reads("The page fills.")

	s.back()
	switch s.device {
	case keyboard:
		s.focus("Slot 5")
		s.Press(input.Delete)
	case pad:
		s.focus("Slot 5")
		s.Press(input.PadX)
	default:
		s.press("Delete slot 5")
	}
	s.press("Yes")
	s.Until("the save to go", func() bool { return !exists(saved + ".json") })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func tourPreferences(s *sitting) {
	s.press("Preferences")
	s.press("Reduced motion: On")
	s.until("the setting to hold", func(status player.Status) bool {
		on, _ := named(status.Regions, "Reduced motion: On")
		return on.Selected
	})
	switch bar := s.find("Voices").Box; s.device {
	case keyboard:
		s.focus("Voices")
		s.Press(input.Left)
	case pad:
		s.focus("Voices")
		s.Press(windowtest.PadLeft)
	default:
		s.pressAt(bar.Center())
	}
	s.snap("preferences")
	s.Until("the volume to be stored", func() bool { return s.stored("volume_voice") })
}

func tourExtras(s *sitting) {
	s.press("Gallery")
	s.snap("gallery")
	s.press("The house")
	s.sees("novella_viewer")
	s.click()
	s.snap("viewer")
	s.click()
	s.until("the viewer to close after both pictures", func(status player.Status) bool {
		return !slices.Contains(status.Screens, "novella_viewer")
	})

	s.press("Music Room")
	s.press("A hum")
	s.until("the track to play", func(status player.Status) bool {
		track, _ := named(status.Regions, "A hum")
		return track.Selected
	})
	s.snap("music_room")

	for _, page := range [][2]string{{"Achievements", "achievements"}, {"About", "about"}, {"Help", "help"}} {
		s.press(page[0])
		s.sees(page[1])
		s.snap(page[1])
	}
	s.press("Gamepad")
	s.press("Return")
}

func tourError(s *sitting) {
	s.reads("The page fills.")
	s.click()
	s.reads("A long way down.")
	s.snap("centered")
	s.readOn()
	s.sees("novella_error")
	s.snap("error")
	s.press("Roll Back")
	s.reads("That is all.")
	s.click()
	s.press("Ignore")
	s.reads("After the fault.")
	s.click()
	s.sees("main_menu")
	s.press("Continue")
	s.until("the autosave to load", func(status player.Status) bool { return status.Interaction.Kind == runner.Say })
}

func TestInputMethod(t *testing.T) {
	t.Parallel()
	play(t, "testdata/tour", finger, func(s *sitting) {
		s.press("Start")
		s.readOn()
		s.Compose("にほ")
		s.Press(input.Enter) // The input method's, and no answer.
		s.Commit("日本")
		s.press("Done")
		s.reads("Hello, Ash日本.")
	})
}

func TestClosingTheWindowAsksAndSaves(t *testing.T) {
	t.Parallel()
	play(t, "testdata/tour", keyboard, func(s *sitting) {
		s.press("Start")
		s.reads("Welcome")
		s.Close()
		s.sees("confirm")
		s.press("No")
		s.Close()
		s.focus("Yes")
		s.Hold(input.Enter)
		s.Wait()
		s.gone = true
		s.afterwards = func() {
			if !exists(filepath.Join(s.saves, "auto-1.json")) || !exists(filepath.Join(s.saves, "auto-1.png")) {
				t.Error("quitting left no autosave with a thumbnail")
			}
		}
	})
}
