package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/windowtest"
)

func TestTheScreensExample(t *testing.T) {
	need.Time(t)
	for _, d := range []device{mouse, pad} {
		t.Run(string(d), func(t *testing.T) {
			t.Parallel()
			play(t, filepath.Join(need.Root(), "examples", "screens"), d, func(s *sitting) {
				s.press("Start")
				usePhone(s)
				goShopping(s)
				startTheLift(s)
				catchTheCar(s)
				putOutTheLights(s)

				s.sees("credits")
				s.snap("credits")
				s.press("Skip")
				s.sees("main_menu")
			})
		})
	}
}

// readsOnPast reads to the next screen, past lines that hold each of some texts.
func readsOnPast(s *sitting, texts ...string) {
	s.t.Helper()
	lines := strings.Join(s.readOn(), "\n")
	for _, text := range texts {
		if !strings.Contains(lines, text) {
			s.t.Fatalf("no %q in\n%s", text, lines)
		}
	}
}

// rests waits until a screen has slid into place, which is when an element stops moving.
func rests(s *sitting, text string, top float64) {
	s.t.Helper()
	s.until(text+" to come to rest", func(status player.Status) bool {
		region, found := named(status.Regions, text)
		return found && region.Box.Y <= top
	})
}

func lacks(s *sitting, text string) {
	s.t.Helper()
	s.until(text+" to go", func(status player.Status) bool {
		_, found := named(status.Regions, text)
		return !found
	})
}

func usePhone(s *sitting) {
	const replies, putAway = 585, 630 // Just under where each row of buttons stops.
	readsOnPast(s, "My pocket buzzes")
	rests(s, "Is it cold?", replies)
	s.press("Is it cold?")
	lacks(s, "On my way")
	s.snap("phone")
	s.press("Put away")

	s.reads("Going up the mountain")
	s.press("Phone")
	rests(s, "Put away", putAway)
	s.back()
	lacks(s, "Put away")
	if s.device == pad {
		s.until("the phone to have the focus again", func(status player.Status) bool {
			phone, _ := named(status.Regions, "Phone")
			return phone.Focused
		})
		s.Press(windowtest.PadUp) // Off the edge, so that A reads on.
	}
	readsOnPast(s, "Going up the mountain")
}

func goShopping(s *sitting) {
	s.press("Flask of tea")
	lacks(s, "Flask of tea")
	if s.device == pad {
		s.Press(input.PadLeftBumper)
	} else {
		s.Scroll(1)
	}
	s.find("Flask of tea") // Rolling back undid the purchase, and so ten coins buy both of these.
	s.press("Long scarf")
	s.press("Fish buns")
	lacks(s, "Star chart")
	s.find("Flask of tea")
	s.snap("shop")
	s.press("Leave")
	readsOnPast(s, "Mind the cat")
}

// carry drags an item to one of the inventory's three targets. By pad that takes some arrows.
func carry(s *sitting, item string, target int, arrows ...input.Key) {
	s.t.Helper()
	if s.device == pad {
		s.press(item)
		s.Press(arrows...)
		s.snap("carrying_" + item)
		s.Press(input.PadA)
		return
	}
	s.Move(s.find(item).Box.Center())
	s.Hold(input.MouseLeft)
	s.Move(380+260*float64(target), 320)
	s.snap("carrying_" + item)
	s.Release(input.MouseLeft)
}

func startTheLift(s *sitting) {
	const bag = 520
	rests(s, "scarf", bag)
	home := s.find("scarf").Box.X
	carry(s, "scarf", 1, windowtest.PadUp)
	s.until("the scarf to go back", func(status player.Status) bool {
		scarf, _ := named(status.Regions, "scarf")
		return scarf.Box.X == home
	})
	carry(s, "buns", 2, windowtest.PadUp, windowtest.PadRight)
	lacks(s, "buns")
	carry(s, "key", 0, windowtest.PadUp)
	lacks(s, "key")
	carry(s, "fuse", 1, windowtest.PadUp)
	readsOnPast(s, "begins to turn")
}

func catchTheCar(s *sitting) {
	s.sees("timed_choice")
	s.snap("timed_choice")
	if s.device == pad {
		s.press("Chase the hat")
		readsOnPast(s, "I catch it", "You brought the hat")
		return
	}
	s.reads("lose both")
	readsOnPast(s, "Look at that glare")
}

func putOutTheLights(s *sitting) {
	throws, ending := []string{"Mill", "Well", "Ferry"}, "the sky comes on"
	if s.device == mouse { // The late car has left five throws.
		throws, ending = slices.Repeat([]string{"Market"}, 5), "the town still shining"
	}
	for _, street := range throws {
		s.sees("switchboard")
		s.press(street)
	}
	readsOnPast(s, ending, "long enough for two")
}
