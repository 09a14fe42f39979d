package novella_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	. "github.com/novella-vn/novella" //nolint:revive,staticcheck // The stories would be twice as wide.
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
	"github.com/novella-vn/novella/novellatest"
)

const underLive = `
define m = Character("Maud")
label start(n=0):
    "In the label."
    "Still in it."
    return n * 2
label away:
    "Away."
    "Far away."
    return
screen exits():
    textbutton "Away" action Jump("away")
    textbutton "Quit" action MainMenu()
    textbutton "Again" action Start()
    textbutton "Count" action SetVariable("count", 1)
`

func liveGame(script func(*Live)) *Game {
	g := scripted(underLive)
	g.Live(script)
	return g
}

func cannotSaveOrRollBack(t *testing.T, p *novellatest.Player) {
	t.Helper()
	if _, err := p.Save(); !errors.Is(err, novellatest.ErrCannotSave) {
		t.Errorf("saving at %q gave %v", p.Line(), err)
	}
	if p.Back() {
		t.Errorf("it rolled back to %q", p.Line())
	}
}

func TestALiveScript(t *testing.T) {
	g := liveGame(func(l *Live) {
		l.Scene("black")
		l.Show("white", "left")
		l.Say("m", "Hello.")
		l.Set("name", l.Input("Who are you?", "Ash"))
		chosen := l.Menu("Which way?", "Left", "Right")
		l.Do(Hide("white").With("dissolve"), Play("music", "tide.ogg"))
		l.Do(Say("m", fmt.Sprint("[name] took ", chosen, " and got ", l.CallLabel("start", 21))).With("hpunch"))
	})
	p := novellatest.Start(t, g)
	equal(t, "the images", p.Images(), []string{"black", "white"})
	equal(t, "the lines", texts(p.ReadOn()), []string{"Maud: Hello."})
	equal(t, "the prompt", p.Prompt(), "Who are you?")
	cannotSaveOrRollBack(t, p)
	p.Type("Pim")
	equal(t, "the caption", p.Line().Text, "Which way?")
	cannotSaveOrRollBack(t, p)
	p.Choose("Right")
	p.Next()
	equal(t, "the line of the label", p.Line().Text, "Still in it.")
	cannotSaveOrRollBack(t, p)
	p.Next()
	equal(t, "the images after", p.Images(), []string{"black"})
	equal(t, "the music", p.Playing("music"), "tide.ogg")
	equal(t, "the last lines", texts(p.ReadOn()), []string{"Maud: Pim took 1 and got 42"})
	equal(t, "the end", p.Ended(), true)
	equal(t, "the problems", g.Lint(), nil)
}

// A bubble fails if a goroutine outlives it, so each way out proves that none leaks.
func TestLeavingALiveScriptEndsItsGoroutine(t *testing.T) {
	old, err := novellatest.Start(t, scripted(underLive)).Save()
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		leave func(*testing.T, *novellatest.Player)
		left  int // How many runs have ended by then.
	}{
		"closing":       {func(*testing.T, *novellatest.Player) {}, 0},
		"the main menu": {func(_ *testing.T, p *novellatest.Player) { p.Press("Quit") }, 1},
		"a new game":    {func(_ *testing.T, p *novellatest.Player) { p.Press("Again") }, 1},
		"within a call": {func(_ *testing.T, p *novellatest.Player) { p.Next(); p.Press("Quit") }, 1},
		"staying": {func(t *testing.T, p *novellatest.Player) {
			p.Press("Count")
			equal(t, "the line", p.Line().Text, "Hello.")
			equal(t, "the count", p.Var("count"), any(1))
		}, 0},
		"loading": {func(t *testing.T, p *novellatest.Player) {
			if err := p.Load(old); err != nil {
				t.Fatal(err)
			}
		}, 1},
		"a jump": {func(t *testing.T, p *novellatest.Player) {
			p.Press("Away")
			equal(t, "rolling back into the script", p.Back(), false)
			p.Next()
			if _, err := p.Save(); err != nil || !p.Back() {
				t.Errorf("the story has left the script, but cannot be saved or rolled back: %v", err)
			}
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				left := 0
				p := novellatest.Start(t, liveGame(func(l *Live) {
					defer func() { left++ }()
					defer l.Say("", "Nobody hears this.")
					defer func() { _ = recover() }()
					l.Do(ShowScreen("exits"), Narrate("Hello."))
					l.CallLabel("start")
					t.Error("the script went on")
				}))
				c.leave(t, p)
				equal(t, "the runs that have ended", left, c.left)
			})
		})
	}
}

func TestFailuresInALiveScript(t *testing.T) {
	for _, c := range []struct {
		script   func(*Live)
		at, want string
	}{
		{func(l *Live) { l.Say("", "Hm."); panic("boom") }, thisLine(), "panic: boom"},
		{func(l *Live) { l.Say("nobody", "Hm.") }, thisLine(), `there is no character "nobody"`},
		{func(l *Live) { l.Say("", "[missing]") }, thisLine(), "missing"},
		{func(l *Live) { l.CallLabel("strat") }, thisLine(), `did you mean "start"?`},
		{func(l *Live) { l.Show("a at b") }, thisLine(), "cannot be a word"},
		{func(l *Live) { l.Menu("Well?") }, thisLine(), "no choices"},
		{func(l *Live) { l.Do(If("a", Pause())) }, thisLine(), "holds a block"},
		{func(l *Live) { l.Do(Menu(Choice("A", Pause()))) }, thisLine(), "holds a block"},
		{func(l *Live) { l.Do(Verbatim("default a = 1")) }, thisLine(), "a definition"},
	} {
		synctest.Test(t, func(t *testing.T) {
			contains(t, failure(t, liveGame(c.script), readOn), "failed:\n"+c.at+" error: ", c.want)
		})
	}
}

func TestIgnoringFailuresInALiveScript(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, _, err := bridge.Load(liveGame(func(l *Live) {
			l.Say("nobody", "Hm.")
			l.Say("", fmt.Sprint("Chose ", l.Menu("[missing]", "A", "B")))
			panic("boom")
		}), runner.CPython{})
		if err != nil {
			t.Fatal(err)
		}
		r := runner.New(g, runner.NewPersistent(), 1)
		var seen []string
		for r.Start(g.Config.StartLabel); r.Interaction().Kind != runner.Ended && len(seen) < 9; {
			if in := r.Interaction(); in.Kind == runner.Failed {
				seen = append(seen, fmt.Sprint("failed ", r.CanRollBack()))
				r.Ignore()
			} else {
				seen = append(seen, in.Line.Text)
				equal(t, "answering", r.Answer(value.None), nil)
			}
		}
		equal(t, "what happened", strings.Join(seen, ", "), "failed false, failed false, Chose 0, failed false")
	})
}

func TestALiveScriptThatExitsEndsTheGame(t *testing.T) {
	equal(t, "the end", novellatest.Start(t, liveGame(func(*Live) { runtime.Goexit() })).Ended(), true)
}
