package player

import (
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
)

func openRenpy(t *testing.T, script string) *rig {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"a.rpy": script})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return openGame(t, g)
}

func TestAProjectsMenuStartsTheGameFromAFunction(t *testing.T) {
	r := openRenpy(t, `
screen main_menu():
    input changed (lambda text: setattr(store, "who", text))
    key "K_RETURN" action Function(renpy.jump_out_of_context, "start")
screen keep():
    textbutton "Keep" action Function(renpy.save, "mine")
label start:
    show screen keep
    "Hello, [who]."
    "Kept: [renpy.can_load('mine')]."
`)
	r.enter("Jo")
	r.wantLine("Hello, Jo.")
	r.pass(time.Second)
	r.press("Keep")
	r.flush()
	r.keys(input.Space)
	r.wantLine("Kept: True.")
}

func TestAProjectsOwnPreferencesStayWithinReach(t *testing.T) {
	r := openRenpy(t, `
screen preferences():
    textbutton "Unlock" action [SetField(persistent, "open", True), Return()]
label start:
    "Open: [persistent.open]."
`)
	for _, button := range []string{"Preferences", "More preferences", "Unlock", "Start"} {
		r.press(button)
		r.pass(time.Second)
	}
	r.wantLine("Open: True.")
}

func TestACallbackHearsWhenTheLineIsTyped(t *testing.T) {
	r := openRenpy(t, `
default preferences.text_cps = 10
init python:
    def beep(event, **rest):
        if event == "show":
            renpy.sound.play("beep.ogg", loop=True)
        elif event == "slow_done":
            renpy.sound.stop()
define e = Character("E", callback=beep)
label start:
    e "This takes three seconds to type."
`)
	r.press("Start")
	for _, want := range []bool{true, false} {
		r.pass(2 * time.Second)
		r.send()
		if _, playing := r.runner.State().Sound.Playing("sound"); playing != want {
			t.Errorf("playing is %v", playing)
		}
	}
}

func TestAStandInTakesTheArgumentsOfTheProjectsScreen(t *testing.T) {
	for _, name := range []string{"main_menu", "save", "load", "preferences", "history", "about", "help"} {
		t.Run(name, func(t *testing.T) {
			r := openRenpy(t, strings.ReplaceAll(`
screen NAME(wide, tab=0):
    text "Its own"
screen opener():
    textbutton "Open it" action ShowMenu("NAME", True, tab=2)
label start:
    call screen opener
`, "NAME", name))
			r.press("Start")
			r.pass(time.Second)
			r.press("Open it")
			r.pass(time.Second)
			r.wantScreen(name)
			if r.shows(errorScreen) {
				t.Error("the page fails")
			}
		})
	}
}

func TestAProjectsOwnPreferencesGetTheirArguments(t *testing.T) {
	r := openRenpy(t, `
screen preferences(gift):
    textbutton "Take" action [SetField(persistent, "gift", gift), Return()]
screen opener():
    textbutton "Options" action ShowMenu("preferences", "a key") yalign 0.5
    textbutton "Go on" action Return()
label start:
    call screen opener
    "You have [persistent.gift]."
`)
	for _, button := range []string{"Start", "Options", "More preferences", "Take", "Go on"} {
		r.press(button)
		r.pass(time.Second)
	}
	r.wantLine("You have a key.")
}

func TestOnlyAProjectsOwnMenuStartsItsGame(t *testing.T) {
	const story = "label start:\n    \"Hello.\"\n"
	const menu = `
screen main_menu():
    textbutton "Options" action ShowMenu("preferences")
    key "K_RETURN" action Function(renpy.jump_out_of_context, "start")
`
	for _, c := range []struct {
		script, button string
		starts         bool
	}{{story, "Preferences", true}, {menu + story, "Options", false}} {
		r := openRenpy(t, c.script)
		r.press(c.button)
		r.pass(time.Second)
		r.wantScreen("preferences")
		if got := r.offers("Start"); got != c.starts {
			t.Errorf("after %s, the page offers Start: %v, want %v", c.button, got, c.starts)
		}
	}
}
