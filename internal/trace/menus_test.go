package trace

import "testing"

const ownMenus = `default persistent.locked = True
default name = ["nobody"]
init python:
    def named(text):
        name.clear()
        name.append(text)
    def enter():
        renpy.jump_out_of_context("start")
screen main_menu():
    if main_menu:
        textbutton "New" action Show("ask")
    textbutton "Options" action ShowMenu("preferences")
    textbutton "Extra" action Jump("extra")
    textbutton "Leave" action [Function(named, "x"), Quit()]
screen ask():
    modal True
    input changed named
    textbutton "OK" action Function(enter)
screen preferences():
    textbutton "Unlock" action SetField(persistent, "locked", False)
    textbutton "Back" action Return()
label start:
    "[name[0]] [persistent.locked]"
    $ up = bool(renpy.get_screen("main_menu") or renpy.get_screen("ask"))
    "[up]"
    return
label extra:
    "Extra."
`

func TestStartingOnAMenu(t *testing.T) {
	g := load(t, "a.rpy", ownMenus)
	const menu, options = "<screen> main_menu: New | Options | Extra | Leave => ", "<screen> more_preferences: Unlock | Back => "
	for _, c := range []struct {
		menu   string
		choose []int
		want   string
	}{
		{"main_menu", []int{0, 0}, menu + "0 <input>  => Jo <screen> ask: OK => 0 Jo True False <end>"},
		{"main_menu", []int{1, 0, 1}, menu + "1 " + options + "0 " + options + "1 nobody False False <end>"},
		{"main_menu", []int{2}, menu + "2 Extra. <end>"},
		{"main_menu", []int{3}, menu + "3 <end>"},
		{"main_menu", []int{4}, "<error> a.rpy:9:1: --choose gives 4, but this screen offers 0 to 3"},
		{"preferences", []int{1}, options + "1 nobody True False <end>"},
		{"help", nil, `<error> the game has no screen of its own named "help"`},
	} {
		check(t, g, Options{Menu: c.menu, Choose: c.choose, Inputs: []string{"Jo"}}, c.want)
	}
}

func TestLeavingForTheBuiltInMainMenuBeginsTheStory(t *testing.T) {
	g := load(t, "a.novella", "screen options():\n    textbutton \"Back\" action ShowMenu(\"main_menu\")\nlabel start:\n    \"A\"\n")
	check(t, g, Options{Menu: "options"}, "<screen> options: Back => 0 A <end>")
}

func TestEachConfirmIsAnsweredYes(t *testing.T) {
	g := load(t, "a.novella", `default n = 0
default ring = []
screen s():
    textbutton "Go" action [Confirm("a", Confirm("b", [SetVariable("n", 1), Return()])), ring]
label start:
    $ ring += [Confirm("c", ring)] * 9
    call screen s
    "[n]"
`)
	check(t, g, Options{StopAfter: 3}, "<screen> s: Go => 0 1 <end>")
}

func TestAScreenMayAskForTheSideImage(t *testing.T) {
	g := load(t, "a.rpy", `screen portrait():
    $ face = SideImage()
    add face
    textbutton "On" action Return()
label start:
    call screen portrait
`)
	check(t, g, Options{}, "<screen> portrait: On => 0 <end>")
}
