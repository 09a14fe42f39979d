package e2e

import (
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/windowtest"
)

// walkTo walks left or right until something with some text can be pressed.
func (s *sitting) walkTo(way input.Key, text string) {
	s.t.Helper()
	s.sees("novella_level")
	switch s.device {
	case finger:
		s.Touch(map[input.Key]float64{input.Left: 5, input.Right: 1275}[way], 120)
		defer s.Lift()
	case pad:
		way = map[input.Key]input.Key{input.Left: windowtest.PadLeft, input.Right: windowtest.PadRight}[way]
		fallthrough
	default:
		s.Hold(way)
		defer s.Release(way)
	}
	s.find(text)
}

// use presses points of interest and links, cycling to each if there is no pointer.
func (s *sitting) use(texts ...string) {
	s.t.Helper()
	down := map[device]input.Key{keyboard: input.Down, pad: windowtest.PadDown}[s.device]
	for _, text := range texts {
		serial := s.status().Interaction.Serial
		for tries := 0; down != "" && !s.find(text).Focused && tries < 20; tries++ {
			s.Press(down)
		}
		s.pressAt(s.find(text).Box.Center())
		s.until("an answer to "+text, func(status player.Status) bool { return status.Interaction.Serial != serial })
	}
}

func TestAdventureIsWalkedByKeysPadAndTouch(t *testing.T) {
	need.Time(t)
	for _, d := range []device{keyboard, pad, finger} {
		t.Run(string(d), func(t *testing.T) {
			play(t, "../../examples/adventure", d, func(s *sitting) {
				s.press("Start")
				s.click()
				s.use("Set off.")
				s.walkTo(input.Right, "Drain")
				s.snap("walking")
				s.use("Drain")
				s.find("Straighten up.")
				s.snap("dialog")
			})
		})
	}
}
