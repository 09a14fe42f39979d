package player

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
)

var monkeys = flag.Int("monkeys", 1, "how many random players play each game")

// medley uses at once the features that other tests use one at a time.
const medley = `
define a = Character("Ada", image="ada")
define log = Character("Log", kind=nvl)
image bg sea = "#135"
image ada = Solid("#a66", xysize=(100, 300))
image ada sad = Solid("#66a", xysize=(100, 300))
default coins = 3
default bag = []
achievement rich "Rich" "Be so."
gallery "Sea" bg sea
transform slide:
    on show:
        xoffset -50
        linear 0.3 xoffset 0
    on hide:
        linear 0.3 alpha 0.0
screen purse():
    textbutton "Purse [coins]" at slide action [IncrementVariable("coins"), ToggleScreen("list", dissolve)]
screen list():
    viewport at slide xalign 1.0 xysize (200, 100) scrollbars "vertical" draggable True:
        vbox:
            for i in range(coins):
                textbutton "Coin [i]" action ToggleSetMembership(bag, i)
screen shop():
    default note = ""
    timer 2.0 action Return("late")
    vbox at slide yalign 0.5:
        input value ScreenVariableInputValue("note")
        bar value VariableValue("coins", 9) xsize 200
        textbutton "Ask" action Confirm("Sure?", Return(note))
        textbutton "Aside" action Call("aside")
    draggroup:
        drag drag_name "key" pos (600, 100):
            add "ada"
        drag drag_name "door" pos (800, 100) draggable False:
            add "ada sad"
storylet one in talk once:
    log "One [cycle('x', 'y')].{w=0.2} Two.{nw}"
    extend " Three."
    menu (nvl=True):
        "Clear":
            nvl clear
        "Keep":
            pass
storylet two in talk:
    a @ sad "{wave}Again.{/wave}{p}And again." with vpunch
label aside:
    centered "Aside."
    return
label after_load:
    notify "Loaded."
    return
label start:
    scene bg sea with fade
    show screen purse with dissolve
    show ada at slide with moveinleft
    call any talk
    cutscene:
        "Wind."
        hide ada with wipeleft
        call aside
        pause 0.5
    call screen shop with dissolve
    input name "Name?"
    achieve rich
    menu:
        a "Well, [name]?"
        "Again":
            jump start
        "Shop":
            python:
                coins += 1
                renpy.call_screen("shop")
                renpy.say(a, "Thanks.")
            hide screen purse
            jump start
        "Stop":
            "Bye."
define config.python = True
`

var monkeyKeys = []input.Key{
	input.Enter, input.Enter, input.Enter, input.Space, input.Escape, input.Tab, input.Control, input.Delete, input.Backspace,
	input.Up, input.Down, input.Left, input.Right, input.PageUp, input.PageUp, input.PageDown, input.MouseRight, input.MouseMiddle,
	input.PadA, input.PadB, input.PadX, input.PadY, input.PadBack, "1", "2", "a", "h", "f1", "f5", "f9",
}

func TestRandomPlayBreaksNothing(t *testing.T) {
	games := map[string]*runner.Game{"medley": define(t, medley)}
	for _, name := range []string{"lantern", "screens", "showcase"} {
		g, faults := game.Open("../../examples/" + name)
		if g == nil {
			t.Fatal(faults.Report())
		}
		games[name] = g
	}
	for name, g := range games {
		for seed := range *monkeys {
			t.Run(name+"/"+strconv.Itoa(seed), func(t *testing.T) {
				r, random := openGame(t, g), rand.New(rand.NewPCG(uint64(seed), 1))
				for step := range 600 {
					r.fidget(random)
					if s := r.Status(); s.Interaction.Fault != nil || len(r.warnings) > 0 || strings.Contains(s.Message, "changed") {
						t.Fatalf("step %d on %v: error %v, message %q, warnings %q", step, s.Screens, s.Interaction.Fault, s.Message, r.warnings)
					}
				}
			})
		}
	}
}

// fidget does one thing that a player could, short of quitting.
func (r *rig) fidget(random *rand.Rand) {
	r.leaving = false
	regions := r.Status().Regions
	switch n := random.IntN(20); {
	case n < 11:
		r.keys(monkeyKeys[random.IntN(len(monkeyKeys))])
	case n < 16 && len(regions) > 0:
		x, y := regions[random.IntN(len(regions))].Box.Center()
		r.send(input.Event{Kind: input.Move, X: x, Y: y}, input.Event{Kind: input.Press, Key: input.MouseLeft, X: x, Y: y})
		if n == 15 {
			x, y = regions[random.IntN(len(regions))].Box.Center()
		}
		r.send(input.Event{Kind: input.Move, X: x, Y: y}, input.Event{Kind: input.Release, Key: input.MouseLeft, X: x, Y: y})
	case n == 16:
		r.send(input.Event{Kind: input.Type, Text: "é[x]{b}%"}, input.Event{Kind: input.Wheel, Scroll: float64(random.IntN(3) - 1)})
	default:
		r.at += time.Duration(random.IntN(900)) * time.Millisecond
		r.send()
	}
}
