package player

import (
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
