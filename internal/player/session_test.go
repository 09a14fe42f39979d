package player

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

const threeLines = `
label start:
    "One."
    "Two."
    "Three."
`

func TestSessionFlow(t *testing.T) {
	r := open(t, `
define config.text_speed = 0
define config.splashscreen_label = "logo"
define config.start_label = "opening"
define config.main_menu_music = "theme.ogg"
label logo:
    "A logo."
    return
label opening:
    "The story."
`)
	r.wantLine("A logo.")
	r.keys(input.Space)
	r.wantScreen("main_menu")
	if r.offers("Continue") || r.heard.track != "theme.ogg" {
		t.Errorf("with no save, Continue is offered: %v; the music is %q", r.offers("Continue"), r.heard.track)
	}
	r.keys(input.Enter)
	r.wantLine("The story.")
	if r.heard.track != "" {
		t.Errorf("the menu's music plays on: %q", r.heard.track)
	}
	r.pass(time.Second)
	r.keys(input.Enter)
	r.wantScreen("main_menu")
	r.pass(900 * time.Millisecond)
	if !r.Status().Changing {
		t.Error("the end-of-game transition is over too soon")
	}
	if r.pass(200 * time.Millisecond); r.Status().Changing {
		t.Error("the end-of-game transition does not end")
	}
}

func TestMainMenuLabel(t *testing.T) {
	r := open(t, `
define config.text_speed = 0
label main_menu:
    "Press to begin."
    return
label start:
    "The story."
`)
	r.wantLine("Press to begin.")
	r.keys("f5", input.Enter)
	r.wantLine("The story.")
	if len(r.files.slots) != 0 {
		t.Error("the menu was saved")
	}
	r.keys(input.Enter)
	r.wantLine("Press to begin.")
}

func TestAStoryThatNeverWaitsLeavesTheWindowAlive(t *testing.T) {
	r := open(t, "label main_menu:\n    return\nlabel start:\n    return\n")
	r.send(input.Event{Kind: input.Close})
	r.send(input.Event{Kind: input.Close})
	if r.send(); !r.frame.Quit {
		t.Error("the game cannot be closed")
	}
}

func TestAGameReplacesBuiltInScreens(t *testing.T) {
	r := open(t, `
screen main_menu():
    textbutton "Begin" action Start()
screen say(who, what):
    text what id "what"
    textbutton "By [who]" action Return() ypos 300
screen choice(items):
    vbox:
        for item in items:
            textbutton "Pick [item.caption]" action item.action
screen save():
    textbutton "Here" action slots[0].action
label start:
    "Ann" "Hello."
    menu:
        "tea":
            "Tea."
`)
	r.press("Begin")
	r.press("By Ann")
	r.press("Pick tea")
	r.wantLine("Tea.")
	r.keys(input.Escape)
	r.press("Here")
	if r.flush(); r.files.slots["1-1"].Line != "Tea." || len(r.warnings) > 0 {
		t.Errorf("slots %v, warnings %q", r.files.slots, r.warnings)
	}
}

func TestAGamesNamesDoNotBreakBuiltInScreens(t *testing.T) {
	r := begin(t, `
define max = Character("Max")
default len = 3
default theme = "dark"
default range = None
default slots = 0
default lines = 0
style default:
    size 200
label start:
    max "Hello."
`)
	r.keys(input.Escape)
	for _, page := range []string{"History", "Load", "Preferences", "About", "Help", "Return"} {
		r.press(page)
	}
	if len(r.warnings) > 0 {
		t.Error(r.warnings)
	}
}

func TestTheStoryCallsABuiltInScreen(t *testing.T) {
	r := begin(t, `
label start:
    call screen confirm("Sure?", Return("yes"), Return("no"))
    "You said [_return]."
    call screen preferences
    "Done."
`)
	r.press("No")
	r.wantLine("You said no.")
	r.keys(input.Space)
	r.press("Return")
	r.wantLine("Done.")
}

func TestErrorScreen(t *testing.T) {
	r := begin(t, `
label start:
    "Before."
    call inner
    "After."
label inner:
    $ x = missing
    return
`)
	r.keys(input.Space)
	r.wantScreen(errorScreen)
	fault := record("", r.overlays.popup(errorScreen).args.Keywords...).Get("fault").(*value.Record)
	shown := (*value.Heap)(nil).Repr(fault.Get("notes")) + fault.Text("place", "") + fault.Text("source", "")
	for _, want := range []string{"script.novella:8", "$ x = missing", "script.novella:5:5: called from here"} {
		if !strings.Contains(shown, want) {
			t.Errorf("the screen lacks %q: %s", want, shown)
		}
	}
	if r.flush(); r.files.slots["auto-1"].Line != "Before." {
		t.Errorf("no autosave keeps the player's place: %v", r.files.slots)
	}
	r.press("Load")
	r.wantScreen("load")
	r.keys(input.Escape, input.Escape)
	r.wantScreen(errorScreen)
	r.press("Roll Back")
	r.wantLine("Before.")
	r.keys(input.Space)
	r.press("Ignore")
	r.wantLine("After.")
}

func TestAFaultyScreenIsShownOnce(t *testing.T) {
	r := begin(t, `
screen loop():
    use loop
label start:
    show screen loop
    "One."
    "Two."
`)
	r.wantScreen(errorScreen)
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], `"loop"`) {
		t.Errorf("warnings %q", r.warnings)
	}
	r.press("Ignore")
	r.keys(input.Space)
	if r.wantLine("Two."); r.shows(errorScreen) {
		t.Error("the fault is shown again")
	}
}

func TestScreenActionsOfOneEventBuildOnEachOther(t *testing.T) {
	r := begin(t, `
default bag = []
screen ticks():
    timer 0.1 action Function(bag.append, "a")
    timer 0.1 action Function(bag.append, "b")
    timer 0.3 action Return()
label start:
    call screen ticks
    "[bag]"
`)
	r.keys(input.Escape)
	r.pass(time.Second)
	r.keys(input.Escape)
	if r.Status().Interaction.Kind != runner.CallScreen {
		t.Fatal("a timer ran behind the game menu")
	}
	r.pass(time.Second)
	r.wantLine("['a', 'b']")
}

func TestRollbackPassesOverACountdownThatRanOut(t *testing.T) {
	for name, c := range map[string]struct{ end, wait string }{
		"return": {"Return()", "call screen countdown"},
		"hide":   {"Hide()", "call screen countdown"},
		"jump":   {`[Hide(), Jump("late")]`, "show screen countdown\n    menu:\n        \"Run\":\n            return"},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, `
default ticks = 5
screen countdown():
    timer 0.1 repeat True action If(ticks > 0, SetVariable("ticks", ticks - 1), `+c.end+`)
label start:
    "Ready, [ticks]."
    `+c.wait+`
label late:
    "Late, [ticks]."
`)
			r.keys(input.Space)
			r.pass(time.Second)
			r.wantLine("Late, 0.")
			r.keys(input.PageUp)
			r.pass(time.Second)
			r.wantLine("Ready, 5.")
			r.keys(input.PageDown)
			r.wantLine("Late, 0.")
		})
	}
}

func TestNotificationsTakeTurns(t *testing.T) {
	r := begin(t, `
achievement first "First light" "See it."
label start:
    notify "The tide turns."
    achieve first
    "One."
`)
	var seen []string
	for range 600 {
		if note := r.Status().Note; len(seen) == 0 || seen[len(seen)-1] != note {
			seen = append(seen, note)
		}
		r.send()
	}
	if want := []string{"The tide turns.", "Achievement: First light", ""}; !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}
}

func TestOnlyWebAddressesAreOpened(t *testing.T) {
	var opened []string
	r := begin(t, `
label start:
    "{a=https://example.org/a}web{/a} {a=file:///bin/sh}file{/a} {a=jump:there}jump{/a}"
label there:
    "There."
`, func(o *Options) { o.OpenURL = func(url string) error { opened = append(opened, url); return nil } })
	for _, link := range slices.Clone(r.Status().Regions) {
		if link.Kind == "link" {
			x, y := link.Box.Center()
			r.send(input.Event{Kind: input.Press, Key: input.MouseLeft, X: x, Y: y}, input.Event{Kind: input.Release, Key: input.MouseLeft, X: x, Y: y})
		}
	}
	if r.wantLine("There."); !slices.Equal(opened, []string{"https://example.org/a"}) {
		t.Errorf("opened %q", opened)
	}
}

func TestAnIdleStepCostsNothing(t *testing.T) {
	r := begin(t, threeLines)
	r.pass(4 * time.Second)
	root := r.frame.Root
	if n := testing.AllocsPerRun(50, func() { r.send() }); n > 0 || r.frame.Root != root || r.frame.Rest < time.Second {
		t.Errorf("%v allocations; same picture: %v; rest %v", n, r.frame.Root == root, r.frame.Rest)
	}
}

func TestAClickOutlastsASlowFrame(t *testing.T) {
	r := begin(t, "label start:\n    'One.'\n")
	r.keys(input.Escape)
	for _, c := range []struct{ button, screen string }{{"History", "history"}, {"Main Menu", "confirm"}, {"Yes", "main_menu"}} {
		r.pass(time.Second)
		button, _ := r.region(c.button)
		x, y := button.Box.Center()
		r.at += 3 * longestStep
		r.send(input.Event{Kind: input.Press, Key: input.MouseLeft, X: x, Y: y}, input.Event{Kind: input.Release, Key: input.MouseLeft, X: x, Y: y})
		r.wantScreen(c.screen)
	}
}

func TestBracketsInTitlesAreText(t *testing.T) {
	r := begin(t, `achievement a "Ending [A]" "Find [them]."
track "Theme [Reprise]" "a.ogg"
gallery "Sketch [i]" black
label start:
    achieve a
    scene black
    play music "a.ogg"
    "One."
`)
	r.keys(input.Escape)
	for page, title := range map[string]string{"Achievements": "★ Ending [A] Find [them].", "Music Room": "Theme [Reprise]", "Gallery": "Sketch [i]"} {
		if r.press(page); !r.offers(title) || len(r.warnings) > 0 {
			t.Errorf("%s has %v, with the warnings %q", page, r.Status().Regions, r.warnings)
		}
	}
}
