package e2e

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/pack/packtest"
	"github.com/novella-vn/novella/internal/runner"
)

// brightness returns how light the window is at a point of the stage.
func (s *sitting) brightness(x, y int) uint32 {
	picture := s.Screenshot()
	size := picture.Bounds().Size()
	at := image.Pt(x*size.X/s.game.Config.Width, y*size.Y/s.game.Config.Height)
	red, green, blue, _ := picture.At(at.X, at.Y).RGBA()
	return (red + green + blue) / 3 >> 8
}

// looks waits until the brightness at a point suits.
func (s *sitting) looks(what string, x, y int, suits func(uint32) bool) {
	s.t.Helper()
	for range 600 {
		if suits(s.brightness(x, y)) {
			return
		}
	}
	s.t.Fatalf("the window does not show %s: its brightness is %d", what, s.brightness(x, y))
}

func TestTheObjectsExample(t *testing.T) {
	need.Time(t)
	packed := packtest.Packed(t, filepath.Join(need.Root(), "examples", "objects"), "observatory.nvz")
	play(t, packed, mouse, func(s *sitting) {
		const wallX, wallY = 300, 260 // Beside the lamp.
		s.press("Start")
		s.reads("five past midnight")
		s.readOn()
		s.sees("Chores")
		s.snap("dark")
		dark := s.brightness(wallX, wallY)
		isLit := func(now uint32) bool { return now > dark+30 }

		s.press("Wind the key")
		s.press("Light the lamp")
		s.looks("the lamp's light", wallX, wallY, isLit)
		// Passing over the key runs its handlers, which must be no steps to go back over.
		s.Move(s.find("Wind the key").Box.Center())
		s.Move(20, 20)
		s.Press(input.PageUp)
		s.looks("the lamp put out", wallX, wallY, func(now uint32) bool { return !isLit(now) })
		s.press("Light the lamp")
		s.press("Wind the key")

		s.back()
		s.press("Save")
		s.press("Slot 1: empty")
		s.Until("the save", func() bool { return exists(filepath.Join(s.saves, "1-1.json")) })
		s.back()
		s.press("Wind the key")
		s.find("Let it run")
		s.back()
		s.press("Load")
		s.sees("load")
		s.press("Slot 1")
		s.press("Yes")
		s.sees("Chores")
		s.looks("the lamp's light after loading", wallX, wallY, isLit)
		if _, offered := named(s.status().Regions, "Let it run"); offered {
			t.Error("the third turn of the key outlived loading")
		}
		s.press("Wind the key")
		s.snap("wound")
		s.press("Let it run")
		s.reads("There they go")
		const planetX, planetY = 536, 334 // Where the outer one begins, off its ring.
		s.looks("the orrery turning", planetX, planetY, func(now uint32) bool { return now < 120 })
		s.snap("turning")

		s.readOn()
		s.snap("menu")
		s.press("The truth")
		s.reads("She will want")
		s.readOn()
		if s.sees("main_menu"); s.status().Interaction.Kind != runner.Ended {
			t.Error("the story has not ended")
		}
	})
}
