package e2e

import (
	"flag"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/windowtest"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
)

var (
	randomFor  = flag.Duration("random", 0, "how long the random player plays in all; by default it plays one round of each game")
	randomSeed = flag.Uint64("seed", 1, "the seed of the random player")
)

// whimsInRound is how many random things are done between two checks.
const whimsInRound = 60

type opener func() (*runner.Game, diag.List)

// everyGame returns the examples, with a game in Go for those that are programs.
func everyGame(t *testing.T) (names []string, games map[string]opener) {
	names = []string{"go"}
	games = map[string]opener{"go": func() (*runner.Game, diag.List) {
		return bridge.Define(stallGame(new(atomic.Int32)), runner.CPython{})
	}}
	examples, err := os.ReadDir(filepath.Join(need.Root(), "examples"))
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		if folder := filepath.Join(need.Root(), "examples", example.Name()); example.IsDir() && !exists(filepath.Join(folder, "main.go")) {
			names = append(names, example.Name())
			games[example.Name()] = func() (*runner.Game, diag.List) { return game.Open(folder) }
		}
	}
	return names, games
}

func TestRandomPlayer(t *testing.T) {
	names, games := everyGame(t)
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			if name != "lantern" && name != "showcase" { // These two have most of the sounds, pictures and movies.
				need.Time(t)
			}
			mode := []windowtest.Mode{windowtest.X11, windowtest.Virtual}[(*randomSeed+uint64(i))%2]
			windowtest.Run(t, mode, func(w *windowtest.Window) {
				playAtRandom(t, w, mode, games[name], *randomFor/time.Duration(len(names)))
			})
		})
	}
}

// randomPlayer presses whatever it likes.
type randomPlayer struct {
	*sitting
	random  *rand.Rand
	witness *witness
	virtual bool // There are a pad and a touch screen too.
}

func playAtRandom(t *testing.T, w *windowtest.Window, mode windowtest.Mode, open opener, length time.Duration) {
	t.Setenv("PATH", t.TempDir()) // So that no press starts a web browser or a voice.
	g, faults := open()
	if g == nil {
		t.Fatal(faults.Report())
	}
	s := &sitting{Window: w, t: t, device: mouse, game: g, saves: t.TempDir()}
	s.session = desktop.Open(g, desktop.Options{SaveDir: s.saves, Seed: *randomSeed, Recording: io.Discard, Warn: s.warn})
	p := &randomPlayer{
		sitting: s, random: rand.New(rand.NewPCG(*randomSeed, 0)), virtual: mode == windowtest.Virtual,
		witness: &witness{session: s.session, saves: s.saves, written: map[string]bool{}},
	}
	s.session.Window.Window = image.Pt(480, 270) // Drawing in software takes most of the time.
	w.Open(p.witness, s.session.Window)
	defer func() {
		if t.Failed() {
			w.Do(func() { t.Logf("with -seed %d, it ended with:\n%s", *randomSeed, strings.Join(p.witness.recent, "\n")) })
		}
	}()

	var memory footprints
	for began := time.Now(); !t.Failed() && (len(memory) == 0 || time.Since(began) < length); {
		p.round()
		memory = append(memory, measureFootprint())
	}
	if err := memory.grown(); err != nil {
		t.Error(err)
	}
	t.Logf("the heap is held by:\n%s", heapHolders())
	w.Do(s.session.Quit)
	w.Wait()
	if err := s.session.Close(); err != nil {
		t.Error(err)
	}
	t.Logf("%d rounds: %v\n%v", len(memory), p.witness, memory)
}

// round wanders, and checks that the story can still be played, saved, loaded and rolled back.
func (p *randomPlayer) round() {
	p.wander(whimsInRound / 2)
	p.getOn()
	place, saved := p.saveHere()
	p.wander(whimsInRound / 2)
	p.getOn()
	p.Press(input.PageUp)
	if saved != nil {
		p.loadAgain(place, saved)
	}
}

func (p *randomPlayer) wander(whims int) {
	for range whims {
		p.whim()
		if now := p.status(); now.Interaction.Fault != nil || slices.Contains(now.Screens, "novella_error") {
			p.t.Fatalf("the error screen is up: %s", now.Message)
		}
	}
}

var (
	anyKeys = []input.Key{
		input.Escape, input.MouseRight, input.MouseMiddle, input.Tab, input.Delete, input.Backspace, input.Home, input.End,
		input.Up, input.Down, input.Left, input.Right, input.PageUp, input.PageUp, input.PageDown,
		"1", "2", "3", "a", "h", "i", "s", "v", "f1", "f5", "f9",
	}
	anyPadButtons = []input.Key{
		input.PadA, input.PadA, input.PadB, input.PadX, input.PadY, input.PadStart, input.PadBack, input.PadLeftBumper, input.PadRightBumper,
		windowtest.PadUp, windowtest.PadDown, windowtest.PadLeft, windowtest.PadRight,
	}
)

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// whim does one thing that a player could.
func (p *randomPlayer) whim() {
	now := p.status()
	switch n := p.random.IntN(100); {
	case n < 35 && now.Reading:
		p.nudge(now)
	case n < 10:
		p.back()
	case n < 50:
		p.Click(p.somewhere(now.Regions))
	case n < 54:
		p.drag(now.Regions, now.Regions)
	case n < 58:
		p.Scroll(oneOf(p.random, -2, -1, 1, 3))
	case n < 62:
		held := oneOf(p.random, input.Control, input.Left, input.Right, windowtest.Shift)
		p.Hold(held)
		p.Press(oneOf(p.random, anyKeys...))
		p.Release(held)
	case n < 64:
		p.Type(oneOf(p.random, "[x]", "{b}", "é%", `"\`))
	case n < 65:
		p.Resize(240+p.random.IntN(400), 160+p.random.IntN(240))
		p.Move(p.somewhere(nil)) // The mouse may have been left outside the window.
	case n < 75 && p.virtual:
		p.Press(oneOf(p.random, anyPadButtons...))
	case n < 80 && p.virtual:
		p.Tap(p.somewhere(now.Regions))
	case n < 83 && p.virtual:
		p.Touch(p.somewhere(now.Regions))
		p.Touch(p.somewhere(nil))
		p.Lift()
	case n < 88:
		p.Press(oneOf(p.random, input.Enter, input.Space))
	default:
		p.Press(oneOf(p.random, anyKeys...))
	}
}

func (p *randomPlayer) drag(from, to []screen.Region) {
	p.Move(p.somewhere(from))
	p.Hold(input.MouseLeft)
	p.Move(p.somewhere(to))
	p.Release(input.MouseLeft)
}

func drags(status player.Status) []screen.Region {
	return slices.DeleteFunc(offered(status), func(r screen.Region) bool { return r.Kind != "drag" })
}

// somewhere returns a place on the stage, most often on one of some elements.
func (p *randomPlayer) somewhere(regions []screen.Region) (x, y float64) {
	width, height := float64(p.game.Config.Width), float64(p.game.Config.Height)
	if len(regions) == 0 || p.random.IntN(8) == 0 {
		return p.random.Float64() * width, p.random.Float64() * height
	}
	x, y = oneOf(p.random, regions...).Box.Center()
	return min(max(x, 0), width), min(max(y, 0), height)
}

// offered returns what the story puts up to be pressed.
func offered(status player.Status) []screen.Region {
	return slices.DeleteFunc(slices.Clone(status.Regions), func(r screen.Region) bool { return r.Key == "quick_menu" })
}

// nudge does what might move the story on.
func (p *randomPlayer) nudge(now player.Status) {
	switch regions, kind := offered(now), now.Interaction.Kind; {
	case slices.Contains(now.Screens, "novella_level") && p.random.IntN(2) == 0:
		way, until := oneOf(p.random, input.Left, input.Right, input.Right), time.Now().Add(time.Second/2)
		p.Hold(way)
		p.Until("some way has been walked", func() bool { return time.Now().After(until) })
		p.Release(way)
	case len(drags(now)) > 0 && p.random.IntN(8) > 0:
		p.drag(drags(now), oneOf(p.random, drags(now), nil))
	case len(regions) > 0 && (p.random.IntN(4) == 0) == (kind == runner.Say): // A line too may have a modal screen over it.
		p.Click(p.somewhere(regions))
	case kind == runner.Input || kind == runner.CallScreen:
		p.Press(input.Enter)
	default:
		p.click()
	}
}

// toStory leaves whatever menus are open, and starts a game if none is being played.
func (p *randomPlayer) toStory() player.Status {
	for range 30 {
		now := p.status()
		start, offersStart := named(now.Regions, "Start")
		switch {
		case now.Reading:
			return now
		case offersStart && now.Message == "":
			p.Click(start.Box.Center())
		default:
			p.back()
		}
	}
	p.t.Fatalf("stuck in the menus, at %v", p.status().Screens)
	return player.Status{}
}

// getOn fails if a player who tries can neither reach the story's next interaction nor use up a drag.
func (p *randomPlayer) getOn() {
	const tries = 600 // Enough to come on the way out of a maze of screens.
	from := p.toStory()
	for range tries {
		now := p.toStory()
		if now.Interaction.Serial != from.Interaction.Serial || len(drags(now)) < len(drags(from)) {
			return
		}
		p.nudge(now)
	}
	p.t.Fatalf("stuck in the story, at %s", placeOf(p.status()))
}

// placeOf describes where the story is, as a player would know it again.
func placeOf(status player.Status) string {
	place := fmt.Sprintf("interaction %d %q %s", status.Interaction.Kind, lineOf(status), status.Interaction.Screen)
	for _, choice := range status.Interaction.Choices {
		place += " / " + choice.Text
	}
	return place
}

// saveHere makes a quick save, and returns where it was made and the file, or nil if the game refuses.
func (p *randomPlayer) saveHere() (place string, saved []byte) {
	p.toStory()
	file := filepath.Join(p.saves, "quick-1.json")
	before, _ := os.ReadFile(file)
	p.Do(func() { p.witness.savedAt = "" })
	p.Press("f5")
	if p.Do(func() { place = p.witness.savedAt }); place == "" {
		return "", nil
	}
	p.Until("the save is written or refused", func() bool {
		saved, _ = os.ReadFile(file)
		if string(saved) == string(before) {
			saved = nil
		}
		return saved != nil || p.session.Status().Note == "The game cannot be saved here."
	})
	return place, saved
}

// loadAgain checks that a quick save brings the story back to where it was made.
func (p *randomPlayer) loadAgain(place string, saved []byte) {
	p.toStory()
	p.Do(func() { p.witness.loadedAt = "" })
	p.Press("f9")
	var loadedAt string
	p.Do(func() { loadedAt = p.witness.loadedAt })
	// A whim may have saved over it, or deleted it.
	if now, _ := os.ReadFile(filepath.Join(p.saves, "quick-1.json")); string(now) == string(saved) && loadedAt != "" && loadedAt != place {
		p.t.Errorf("a save made at %s loads at %s", place, loadedAt)
	}
}
