package e2e

import (
	"errors"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/windowtest"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
)

// device is the only thing that a test's player may touch.
type device string

const (
	keyboard device = "keyboard"
	mouse    device = "mouse"
	pad      device = "pad"
	finger   device = "finger"
)

// sitting is a game in a window, with a player who uses one device.
type sitting struct {
	*windowtest.Window
	t       *testing.T
	device  device
	session *desktop.Session
	game    *runner.Game
	saves   string
	sound   string // The WAV file of all that has been heard.

	expected   atomic.Pointer[string] // Part of a warning that is no fault.
	gone       bool                   // The test has quit the game itself.
	afterwards func()                 // Runs once everything is stored.
}

func (s *sitting) mayWarn(part string) { s.expected.Store(&part) }

func (s *sitting) warn(message string) {
	if part := s.expected.Load(); part == nil || !strings.Contains(message, *part) {
		s.t.Error("warning:", message)
	}
}

// stored reports whether persistent.json holds some text.
func (s *sitting) stored(text string) bool {
	data, _ := os.ReadFile(filepath.Join(s.saves, "persistent.json"))
	return strings.Contains(string(data), text)
}

// play opens a game at its first screen. Any warning of the player fails the test.
func play(t *testing.T, location string, d device, test func(*sitting), changes ...func(*desktop.Options)) {
	t.Helper()
	playFrom(t, func() (*runner.Game, diag.List) { return game.Open(location) }, d, test, changes...)
}

func playFrom(t *testing.T, open func() (*runner.Game, diag.List), d device, test func(*sitting), changes ...func(*desktop.Options)) {
	t.Helper()
	mode := windowtest.X11
	if d == pad || d == finger {
		mode = windowtest.Virtual
	}
	windowtest.Run(t, mode, func(w *windowtest.Window) {
		g, faults := open()
		if g == nil {
			t.Fatal(faults.Report())
		}
		s := &sitting{Window: w, t: t, device: d, game: g, saves: t.TempDir(), sound: filepath.Join(t.TempDir(), "heard.wav")}
		recording, err := os.Create(s.sound)
		if err != nil {
			t.Fatal(err)
		}
		options := desktop.Options{SaveDir: s.saves, Seed: 1, Recording: recording, Warn: s.warn}
		for _, change := range changes {
			change(&options)
		}
		s.session = desktop.Open(g, options)
		w.Open(s.session, s.session.Window)
		defer func() {
			if t.Failed() {
				now := s.status()
				t.Logf("it ended on %v at %s, with the focus on %q and the message %q", now.Screens, placeOf(now), now.Focus, now.Message)
			}
		}()
		test(s)
		if !s.gone {
			w.Do(s.session.Quit)
			w.Wait()
		}
		if err := errors.Join(s.session.Close(), recording.Close()); err != nil {
			t.Error(err)
		}
		if s.afterwards != nil {
			s.afterwards()
		}
	})
}

func (s *sitting) status() (status player.Status) {
	s.Do(func() { status = s.session.Status() })
	return status
}

func (s *sitting) until(what string, holds func(player.Status) bool) {
	s.t.Helper()
	s.Until(what, func() bool { return holds(s.session.Status()) })
}

// sees waits for a screen to take input.
func (s *sitting) sees(name string) {
	s.t.Helper()
	s.until("the screen "+name, func(status player.Status) bool { return slices.Contains(status.Screens, name) })
}

func lineOf(status player.Status) string {
	if line := status.Interaction.Line; line != nil {
		return markup.Plain(line.Text)
	}
	return ""
}

// reads waits for a line that holds some text to be typed out.
func (s *sitting) reads(text string) {
	s.t.Helper()
	s.until("the line "+text, func(status player.Status) bool { return strings.Contains(lineOf(status), text) && !status.Typing })
}

// named returns the frontmost element whose text is given, or else begins so.
func named(regions []screen.Region, text string) (screen.Region, bool) {
	for _, matches := range []func(string, string) bool{strings.EqualFold, strings.HasPrefix} {
		for _, r := range slices.Backward(regions) {
			if matches(r.Text, text) {
				return r, true
			}
		}
	}
	return screen.Region{}, false
}

func (s *sitting) find(text string) (found screen.Region) {
	s.t.Helper()
	s.until("the element "+text, func(status player.Status) (ok bool) {
		found, ok = named(status.Regions, text)
		return ok
	})
	return found
}

// focus moves to an element with the arrows or the D-pad, as a player would: toward
// it, and round another way when that has been tried.
func (s *sitting) focus(text string) {
	s.t.Helper()
	keys := []input.Key{input.Down, input.Up, input.Right, input.Left}
	if s.device == pad {
		keys = []input.Key{windowtest.PadDown, windowtest.PadUp, windowtest.PadRight, windowtest.PadLeft}
	}
	type move struct {
		from screen.Region
		key  int
	}
	tried := map[move]int{}
	for range 80 {
		goal, regions := s.find(text), s.status().Regions
		if goal.Focused {
			return
		}
		var here screen.Region
		if i := slices.IndexFunc(regions, func(r screen.Region) bool { return r.Focused }); i >= 0 {
			here = regions[i]
		}
		x, y := goal.Box.Center()
		hereX, hereY := here.Box.Center()
		best, least := 0, math.Inf(1)
		for key, gain := range []float64{y - hereY, hereY - y, x - hereX, hereX - x} {
			adjusts := here.Kind == "bar" && key >= 2
			if cost := 1e6*float64(tried[move{here, key}]) - gain; cost < least && !adjusts {
				best, least = key, cost
			}
		}
		tried[move{here, best}]++
		s.Press(keys[best])
	}
	s.t.Fatalf("the arrows do not lead to %q", text)
}

// press presses the button with some text.
func (s *sitting) press(text string) {
	s.t.Helper()
	if s.device == keyboard || s.device == pad {
		s.focus(text)
	}
	s.pressAt(s.find(text).Box.Center())
}

func (s *sitting) pressAt(x, y float64) {
	switch s.device {
	case keyboard:
		s.Press(input.Enter)
	case pad:
		s.Press(input.PadA)
	case mouse:
		s.Click(x, y)
	case finger:
		s.Tap(x, y)
	}
}

// click is a click on the story.
func (s *sitting) click() { s.pressAt(float64(s.game.Config.Width)-4, 4) }

// back opens the game menu, or leaves whatever is open.
func (s *sitting) back() {
	if s.device == finger {
		s.swipe(0, -200)
		return
	}
	s.Press(map[device]input.Key{keyboard: input.Escape, mouse: input.MouseRight, pad: input.PadB}[s.device])
}

func (s *sitting) swipe(x, y float64) {
	const fromX, fromY = 20, 300
	s.Touch(fromX, fromY)
	s.Touch(fromX+x, fromY+y)
	s.Lift()
}

// readOn clicks until the story asks something or leaves for the main menu, and
// returns the lines on the way.
func (s *sitting) readOn() (lines []string) {
	s.t.Helper()
	for range 2000 {
		status := s.status()
		if line := lineOf(status); line != "" && (len(lines) == 0 || lines[len(lines)-1] != line) {
			lines = append(lines, line)
		}
		switch status.Interaction.Kind {
		case runner.Say, runner.Pause:
			s.click()
		case runner.Transition, runner.Movie:
			// A click might land on whatever follows.
			s.until("the picture to stand still", func(now player.Status) bool { return now.Interaction.Serial != status.Interaction.Serial })
		default:
			return lines
		}
	}
	s.t.Fatal("the story does not stop")
	return nil
}

// snap keeps a picture of the window, for a person to look at.
func (s *sitting) snap(name string) {
	dir := os.Getenv("NOVELLA_SHOTS")
	if dir == "" {
		return
	}
	s.until("the picture to settle", func(status player.Status) bool { return !status.Changing && !status.Typing })
	file, err := os.Create(filepath.Join(dir, strings.ReplaceAll(s.t.Name(), "/", "-")+"-"+name+".png"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, s.Screenshot()); err != nil {
		s.t.Fatal(err)
	}
}
