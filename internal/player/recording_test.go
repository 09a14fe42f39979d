package player

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
)

const errand = `
default coins = 0
default persistent.pets = ["eel"]
screen hud():
    textbutton "Beg" keyboard_focus False action SetVariable("coins", coins + 1)
screen shop():
    textbutton "Leave" action Return()
label start:
    input name "Name?"
    show screen hud
    "One."
    hide screen hud
    menu:
        "Shop":
            call screen shop
            "Two."
            $ coins = coins // 0
        "Home":
            "Three."
`

func (r *rig) wantRoute(dir, want string) {
	r.t.Helper()
	if got, err := os.ReadFile(filepath.Join(dir, "routes", "route-0001.route")); string(got) != want {
		r.t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func developing(o *Options) { o.Reload = func() (*runner.Game, diag.List) { return nil, nil } }

func TestErrorScreenOffersTheRouteWithoutWhatWasRolledBack(t *testing.T) {
	dir := t.TempDir()
	r := begin(t, errand, savesIn(dir))
	r.enter("Bo")
	r.press("Beg")
	r.keys(input.Space)
	r.press("Home")
	r.press("Back")
	r.press("Shop")
	r.press("Leave")
	r.keys(input.Space)
	r.press("Save Route")
	r.wantRoute(dir, `# Meets the error script.novella:18:23: ZeroDivisionError: integer division or modulo by zero
seed 1
set persistent.pets = ['eel']
type "Bo"
expect line "One."
press "Beg"
choose "Shop"
press "Leave"
`)
}

func TestDeveloperRecordsARoute(t *testing.T) {
	dir := t.TempDir()
	r := begin(t, errand, savesIn(dir), developing)
	r.enter("Bo")
	r.shift("o")
	r.enter("coins")
	r.enter("coins = 4")
	r.keys(input.Escape, input.Space)
	r.press("Home")
	r.shift("t")
	r.wantRoute(dir, `seed 1
set persistent.pets = ['eel']
type "Bo"
expect line "One."
set coins = 4
choose "Home"
expect line "Three."
`)
}

func TestTimersInARoute(t *testing.T) {
	dir := t.TempDir()
	r := begin(t, `
default rung = 0
screen bells():
    timer 0.1 action NullAction()
    timer 0.2 action SetVariable("rung", 1)
    timer 0.5 action SetVariable("rung", 2)
    timer 0.5 action SetVariable("rung", 3)
    timer 0.8 action SetVariable("rung", 4) alt "Last bell"
label start:
    show screen bells
    "One."
`, savesIn(dir), developing)
	for range 20 {
		r.pass(50 * time.Millisecond)
	}
	r.shift("t")
	r.wantRoute(dir, "seed 1\nexpect line \"One.\"\npress \"timer 0.2\"\npress \"timer 0.5\"\npress 3\npress \"Last bell\"\n")
}

func TestNoRouteAfterALoad(t *testing.T) {
	dir := t.TempDir()
	r := begin(t, errand, savesIn(dir), developing)
	r.enter("Bo")
	r.press("Quick save")
	r.flush()
	r.press("Quick load")
	if r.offers("Yes") {
		r.press("Yes")
	}
	r.shift("t")
	if _, err := os.Stat(filepath.Join(dir, "routes")); err == nil || !r.shows("confirm") {
		t.Errorf("screens %v, and %v", r.Status().Screens, err)
	}
}
