package rehearse

import (
	"errors"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/route"
)

const script = `
define ada = Character("Ada")
default coins = 1
default veteran = persistent.done
image ada calm = Solid("#fff")
screen hud():
    textbutton "Beg" action SetVariable("coins", coins + 1)
screen shop():
    textbutton "Buy" action [SetVariable("coins", 0), Return()]
    textbutton "Leave" action Return()
label start:
    show screen hud
    input name "Name?"
    ada "Hello, [name]."
    show ada calm
    "Again."
    "Again."
    hide screen hud
    menu:
        "Go shopping.":
            call screen shop
            "I have [coins]."
        "Go home.":
            jump home
        "Share." if veteran:
            $ coins = coins // 0
    return
label home:
    $ persistent.done = True
    "Roll [random(1, 1000000)]."
`

func rehearse(t *testing.T, routes ...string) (r *Rehearsal, report string) {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"s.novella": script})
	if g == nil {
		t.Fatal(faults)
	}
	r = New(g)
	for _, text := range routes {
		steps, faults := route.Parse(diag.NewSource("a.route", strings.ReplaceAll(text, "; ", "\n")))
		if len(faults) > 0 {
			t.Fatal(faults)
		}
		if err := r.Play(steps); err != nil {
			fault, _ := errors.AsType[*diag.Diagnostic](err)
			report += fault.Report()
		}
	}
	return r, report
}

func TestRoutes(t *testing.T) {
	const named = `type "Bo"; `
	for text, want := range map[string]string{
		named + `expect line "Ada" "Hello, Bo"; expect picture ada; choose "home"; expect end home`:    "",
		"type \"Zoe\u0308\"; expect line \"Hello, Zoë\"":                                               "",
		"type \"Zoë\"; expect line \"Hello, Zoe\u0308\"":                                               "",
		named + `expect line "Again"; expect line "Again"; press "Beg"; expect coins == 2`:             "",
		named + `choose 1; expect choice "Leave"; choose "Buy"; expect line "I have 0"; expect end`:    "",
		named + `expect no choice "Share"; choose "home"; restart; ` + named + `expect choice "Share"`: "",
		`set persistent.done = True; ` + named + `expect choice "Share"`:                               "",
		`set coins = 9; jump home; expect coins == 9 and persistent.done`:                              "",
		`start home; expect line "Roll 566562."`:                                                       "",
		`seed 2; start home; expect line "Roll 566562."`:                                               "a.route:3:1: error: no such line",
		named + `expect line "Again"; expect line "Again"; expect line "Again"`:                        "a.route:4:1: error: no such line",
		named + `expect line "Bea" "Hello"`:                                                            `offering "Go shopping.", "Go home."`,
		named + `choose "Go"`:                                                                          `fits both "Go shopping." and "Go home."`,
		named + `choose 3`:                                                                             "there is no choice 3",
		named + `expect no choice "home"`:                                                              `"home" is on offer`,
		named + `expect choice "Share"`:                                                                `"Share" is not on offer`,
		named + `expect picture ada sad`:                                                               `the stage has "ada calm"`,
		named + `expect coins == 2`:                                                                    "coins is 1",
		named + `expect coin == 2`:                                                                     "'coin' is not defined",
		named + `expect end`:                                                                           "does not end",
		named + `choose "home"; expect end start`:                                                      `under the label "home"`,
		named + `choose "home"; choose 1`:                                                              "the story has ended here",
		named + named:                                                                                  "does not ask for text",
		`choose 1`:                                                                                     "waiting for `type`",
		`start hom`:                                                                                    `did you mean "home"`,
		`set persistent.done = True; ` + named + `choose "Share"`:                                      "s.novella:26:23: error: ZeroDivisionError",
		`set persistent.done = True; ` + named + `choose "Share"; expect end`:                          "met on the way to this step",
	} {
		if _, got := rehearse(t, text); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}

func TestCoverageAddsUp(t *testing.T) {
	r, _ := rehearse(t, `type "Bo"`, `start home`)
	if lines, missed := r.Coverage(); lines != 5 || len(missed) != 1 || missed[0].Place().Position().Line != 22 {
		t.Errorf("of %d lines, missed %v", lines, missed)
	}
}
