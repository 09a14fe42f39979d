// Package novellatest plays a game in a Go test, with no display and no files.
//
//	p := novellatest.Start(t, game)
//	p.ReadOn()
//	p.Choose("Light the lamp")
//	if got := p.Line().Text; got != "The beam swings out." {
//		t.Errorf("the line is %q", got)
//	}
//
// A [Player] stops at each line, menu, input and called screen, and passes over
// pauses, transitions and movies. A mistake in the game, a story error, or an
// answer that is not on offer fails the test at once.
package novellatest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// TB is the part of [testing.TB] that a Player uses. Fatalf must not return.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// ErrCannotSave is the error of saving in a live script, or after the end.
var ErrCannotSave = save.ErrNotHere

// Player is one playthrough of a game.
type Player struct {
	t       TB
	session *headless.Session
	notices []string
}

// Start begins a new game for a player who has never played it. Chance falls the
// same way every time. The game is closed when the test ends.
func Start(t TB, game *novella.Game) *Player {
	t.Helper()
	return StartSeeded(t, game, 1)
}

// StartSeeded is [Start] with a seed for the story's chances.
func StartSeeded(t TB, game *novella.Game, seed uint64) *Player {
	t.Helper()
	p := &Player{t: t}
	g, _, err := bridge.Load(game, runner.CPython{})
	if err == nil {
		p.session, err = headless.Open(g, "", seed, nil)
	}
	if err != nil {
		t.Fatalf("the game does not load:\n%v", err)
	}
	t.Cleanup(func() { p.session.Close() })
	p.session.Begin()
	p.settle()
	return p
}

// maxSteps ends a story that goes on for ever without asking anything.
const maxSteps = 100_000

// settle runs on to where a Player stops.
func (p *Player) settle() {
	p.t.Helper()
	for range maxSteps {
		for _, n := range p.session.Notices() {
			if n.Achievement != nil {
				p.notices = append(p.notices, "Achievement: "+n.Achievement.Title)
			} else if n.Text != "" {
				p.notices = append(p.notices, markup.Plain(n.Text))
			}
		}
		switch in := p.session.Interaction(); in.Kind {
		case runner.Failed:
			p.t.Fatalf("the story failed:\n%s", in.Fault.Report())
		case runner.Pause, runner.Transition, runner.Movie:
			_ = p.session.Reply(value.None) // These take any answer.
		default:
			p.screens()
			return
		}
	}
	p.t.Fatalf("the story went through %d pauses and transitions with nothing else; is it a loop?", maxSteps)
}

func (p *Player) screens() screen.Summary {
	p.t.Helper()
	screens := p.session.Screens()
	if screens.Faults.HasErrors() {
		p.t.Fatalf("a screen failed:\n%s", screens.Faults.Errors().Report())
	}
	return screens
}

func (p *Player) reply(answer value.Value) {
	p.t.Helper()
	if err := p.session.Reply(answer); err != nil {
		p.t.Fatalf("%v", err)
	}
	p.settle()
}

// where says what the story waits for, for the message of a failure.
func (p *Player) where() string {
	switch in := p.session.Interaction(); in.Kind {
	case runner.Say:
		return fmt.Sprintf("the story is at the line %q", p.Line())
	case runner.Menu:
		return fmt.Sprintf("the story is at a menu of %q", p.Choices())
	case runner.Input:
		return fmt.Sprintf("the story asks %q", p.Prompt())
	case runner.CallScreen:
		return fmt.Sprintf("the story waits on the screens %q", p.Screens())
	default:
		return "the story has ended"
	}
}

// Line is a line of dialogue, with its variables filled in and no text tags.
type Line struct {
	ID        string
	Who, Text string
}

// String returns "Who: Text", or the text alone for narration.
func (l Line) String() string {
	if l.Who == "" {
		return l.Text
	}
	return l.Who + ": " + l.Text
}

// Line returns the line that is showing, which may be a menu's caption, or else the zero Line.
func (p *Player) Line() Line {
	line := p.session.Interaction().Line
	if line == nil {
		return Line{}
	}
	return Line{line.ID, markup.Plain(line.Who), markup.Plain(line.Text)}
}

// Next goes on from a line.
func (p *Player) Next() {
	p.t.Helper()
	if p.session.Interaction().Kind != runner.Say {
		p.t.Fatalf("there is no line to go on from: %s", p.where())
	}
	p.reply(value.None)
}

// ReadOn goes on until the story asks something or ends, and returns the lines
// that it went on from.
func (p *Player) ReadOn() []Line {
	p.t.Helper()
	var lines []Line
	for p.session.Interaction().Kind == runner.Say {
		if lines = append(lines, p.Line()); len(lines) > maxSteps {
			p.t.Fatalf("the story said %d lines without asking anything; is it a loop?", maxSteps)
		}
		p.Next()
	}
	return lines
}

// Ended reports whether the story is over.
func (p *Player) Ended() bool { return p.session.Over() }

// Choices returns what the menu offers, or nil if there is no menu.
func (p *Player) Choices() []string { return p.session.Interaction().ChoiceTexts() }

// Choose takes the choice of a menu that has some text.
func (p *Player) Choose(text string) {
	p.t.Helper()
	i := slices.Index(p.Choices(), text)
	if i < 0 {
		p.t.Fatalf("there is no choice %q: %s", text, p.where())
	}
	p.reply(value.Int(i))
}

// Prompt returns what an input asks, or "" if there is none.
func (p *Player) Prompt() string { return markup.Plain(p.session.Interaction().Prompt) }

// Type answers an input, or fills the one on a screen, and presses Enter.
func (p *Player) Type(text string) {
	p.t.Helper()
	if p.session.Interaction().Kind == runner.Input {
		p.reply(value.Str(text))
		return
	}
	field := p.screens().Input
	if field == nil {
		p.t.Fatalf("there is nothing to type in: %s", p.where())
	}
	p.session.Fill(field, text)
	p.settle()
}

// Screens returns the names of the screens that the story has put up.
func (p *Player) Screens() []string {
	var names []string
	for _, up := range p.session.State().Screens {
		names = append(names, up.Name)
	}
	return names
}

// ScreenText returns the text on those screens, outside their buttons.
func (p *Player) ScreenText() []string {
	p.t.Helper()
	return p.screens().Text
}

// Buttons returns what can be done on those screens: each enabled button by its
// text, and drags, keys and timers as "oar -> boat", "key K_UP" and "timer 5".
func (p *Player) Buttons() []string {
	p.t.Helper()
	return headless.Labels(p.screens())
}

// Press does the first of [Player.Buttons] that has some text.
func (p *Player) Press(text string) {
	p.t.Helper()
	i := slices.Index(p.Buttons(), text)
	if i < 0 {
		p.t.Fatalf("there is no button %q among %q: %s", text, p.Buttons(), p.where())
	}
	p.PressAt(i)
}

// PressAt does the one of [Player.Buttons] that has an index.
func (p *Player) PressAt(i int) {
	p.t.Helper()
	offers := p.screens().Offers
	if i < 0 || i >= len(offers) {
		p.t.Fatalf("there is no button %d among %q: %s", i, p.Buttons(), p.where())
	}
	p.session.Take(offers[i])
	p.settle()
}

// Images returns the names of the images on the master layer, from the back.
func (p *Player) Images() []string { return p.session.State().Stage.Names(stage.Master) }

// Playing returns the file that a sound channel plays, or "" if it is silent.
func (p *Player) Playing(channel string) string {
	file, _ := p.session.State().Sound.Playing(channel)
	return file
}

// Notices returns the notifications so far. An achievement is "Achievement: " and its title.
func (p *Player) Notices() []string { return slices.Clone(p.notices) }

// Var returns a variable as nil, a bool, an int, a float64, a string, a []any or
// a map[string]any.
func (p *Player) Var(name string) any {
	p.t.Helper()
	view := runner.NewView(p.session.Game(), p.session.Persistent(), nil)
	view.Look(p.session.State())
	thread := view.Thread()
	v, ok := thread.Host.Get(name)
	if !ok {
		p.t.Fatalf("there is no variable %q", name)
	}
	copied, err := bridge.GoValue(thread.Heap, v)
	if err != nil {
		p.t.Fatalf("the variable %q: %v", name, err)
	}
	return copied
}

// Back rolls back to where the Player stopped before, and reports whether it could.
func (p *Player) Back() bool {
	p.t.Helper()
	defer p.settle()
	for p.session.RollBack() {
		if p.session.Interaction().Kind != runner.Pause {
			return true
		}
	}
	return false
}

// Save returns the contents of a save file. Keep one as test data, to check that
// later versions of the story still load it.
func (p *Player) Save() ([]byte, error) {
	snapshot, err := save.Take(p.session.Runner, time.Unix(0, 0).UTC(), p.session.State().Clock)
	if err != nil {
		return nil, err
	}
	return save.Encode(snapshot)
}

// Load goes on from a save file. What a player would be told, such as that the
// story has changed and the place is approximate, is added to [Player.Notices].
// After an error the game is as it was.
func (p *Player) Load(data []byte) error {
	p.t.Helper()
	loaded, err := save.Decode(data, p.session.Game(), p.session.Persistent())
	if err != nil {
		return errors.New("the save cannot be loaded: " + err.Error()) // Its type is not part of this API.
	}
	p.session.Close()
	p.session.Runner, p.notices = loaded.Runner, append(p.notices, loaded.Notices...)
	p.settle()
	return nil
}
