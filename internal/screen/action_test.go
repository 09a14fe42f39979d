package screen_test

import (
	"testing"

	"github.com/novella-vn/novella/internal/input"
)

func TestActions(t *testing.T) {
	const definitions = `
define config.python = True
default n = 1
default flag = False
default bag = ["map"]
default stock = {"tea": 2, "open": False}
default shelf.count = 0
default shelf.lit = False
init python:
  def add(amount, twice=False):
    global n
    n += amount * (2 if twice else 1)
  def answer():
    return "answered"
label elsewhere(word="jumped"):
  "[word]"
screen other(word):
  text word
screen s():
  default page = 1
  default open = False
  text "[page] [open]"
  textbutton "Do" action `
	for _, c := range []struct{ action, probe, want, after string }{
		{`SetVariable("n", 5)`, "n", "5", "selected"},
		{`ToggleVariable("flag")`, "flag", "True", "selected"},
		{`ToggleVariable("n", 7, 1)`, "n", "7", "selected"},
		{`IncrementVariable("n", 2)`, "n", "3", ""},
		{`SetVariable("shelf.count", 4)`, "shelf.count", "4", "selected"},
		{`SetField(shelf, "count", 3)`, "shelf.count", "3", "selected"},
		{`ToggleField(shelf, "lit")`, "shelf.lit", "True", "selected"},
		{`ToggleField(persistent, "lit")`, "n", "1", "selected"},
		{`SetDict(stock, "tea", 0)`, "stock['tea']", "0", "selected"},
		{`SetDict(bag, 0, "key")`, "bag", "['key']", "selected"},
		{`ToggleDict(stock, "open")`, "stock['open']", "True", "selected"},
		{`AddToSet(bag, "key")`, "bag", "['map', 'key']", "disabled"},
		{`RemoveFromSet(bag, "map")`, "bag", "[]", "disabled"},
		{`ToggleSetMembership(bag, "key")`, "bag", "['map', 'key']", "selected"},
		{`SetVariable("bag", [n, n])`, "bag", "[1, 1]", "selected"},
		{`Function(add, 2, twice=True)`, "n", "5", ""},
		{`Function(bag.append, "pen")`, "bag", "['map', 'pen']", ""},
		{`Function(answer)`, "said", "answered", "disabled"},
		{`answer`, "said", "answered", "disabled"},
		{`Return()`, "said", "True", "disabled"},
		{`[Return(0), SetVariable("n", 2)]`, "(n, _return)", "(2, 0)", "disabled"},
		{`Jump("elsewhere")`, "said", "jumped", "disabled"},
		{`Call("elsewhere", "called")`, "said", "called", "disabled"},
		{`SetScreenVariable("page", 2)`, "shown", "2 False", "selected"},
		{`ToggleScreenVariable("open")`, "shown", "1 True", "selected"},
		{`SetLocalVariable("page", 3)`, "shown", "3 False", "selected"},
		{`Show("other", None, "hello")`, "shown", "1 False|hello", ""},
		{`ToggleScreen("other", word="hi")`, "shown", "1 False|hi", ""},
		{`NullAction()`, "n", "1", ""},
		{`If(n == 1, SetVariable("n", 2), None)`, "n", "2", "disabled"},
		{`[SensitiveIf(n < 2), QuickLoad(), IncrementVariable("n")]`, "n", "2", "disabled"},
		{`[SelectedIf(n == 2), IncrementVariable("n")]`, "n", "2", "selected"},
		{`[SelectedIf(SetVariable("n", 2)), [None, Notify("hi")]]`, "log", "hi", "selected"},
		{`InvertSelected(Skip())`, "log", "Skip", ""},
		{`[ShowMenu("save"), Preference("text speed", 5), Language(None), MainMenu(), Quit()]`,
			"log", "ShowMenu|Preference|Language|MainMenu|Quit", ""},
	} {
		t.Run(c.action, func(t *testing.T) {
			r := open(t, definitions+c.action)
			equal(t, "selected before", r.selected(), "")
			r.click("Do")
			probe := map[string]func() string{"said": r.said, "shown": r.shown, "log": r.logged}[c.probe]
			if probe == nil {
				probe = func() string { return r.eval(c.probe) }
			}
			equal(t, c.probe, probe(), c.want)
			equal(t, "selected", r.selected() == "Do", c.after == "selected")
			equal(t, "disabled", r.enabled() == "", c.after == "disabled")
		})
	}
}

func TestEachUseKeepsItsOwnVariables(t *testing.T) {
	r := open(t, `
screen counter(name):
  default count = 0
  textbutton "[name] [count]" action SetLocalVariable("count", count + 1)
screen s():
  vbox:
    for name in "ab":
      use counter(name)`)
	r.click("b 0")
	r.click("b 1")
	equal(t, "buttons", r.enabled(), "a 0|b 2")
	r.runner.RollBack()
	r.layout()
	equal(t, "after a rollback", r.enabled(), "a 0|b 1")
}

func TestButtons(t *testing.T) {
	r := open(t, `
screen s():
  vbox:
    textbutton "One":
      action Notify("one") alternate Notify("other") tooltip "First"
      hovered Notify("in") unhovered Notify("out") hover_sound "tick.ogg" activate_sound "pop.ogg"
    textbutton "Two" action Notify("two")
    textbutton "Refused" action QuickLoad()
    if GetTooltip():
      textbutton GetTooltip() action NullAction()`)
	equal(t, "enabled", r.enabled(), "One|Two")
	r.click("One")
	equal(t, "with the tooltip", r.enabled(), "One|Two|First")
	equal(t, "pointing", r.frame.Pointing, true)
	r.keys(input.MouseRight)
	r.move(300, 200)
	equal(t, "log", r.logged(), "sound tick.ogg|in|sound pop.ogg|one|sound pop.ogg|other|out")
	equal(t, "without it", r.enabled(), "One|Two")

	x, y := r.region("Two").Box.Center()
	r.drag(false, x, y, 300, 200)
	r.drag(false, 300, 200, x, y)
	equal(t, "a click begins and ends on its button", r.logged(), "")
	r.drag(true, x, y, x, y)
	equal(t, "a tap", r.logged(), "two")
	equal(t, "focus after a tap", r.focused(), "")
}

func TestFocusMasks(t *testing.T) {
	r := load(t, map[string]string{
		"half.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="50"><rect width="50" height="50" fill="red"/></svg>`,
		"a.novella": `
screen s():
  imagebutton idle "half.svg" focus_mask True action Notify("own")
  button xysize (100, 50) ypos 100 focus_mask "half.svg" action Notify("given")`,
	})
	r.layout()
	for _, y := range []float64{25, 125} {
		r.clickAt(25, y)
		r.clickAt(75, y)
	}
	equal(t, "log", r.logged(), "own|given")
}

func TestMouseAreas(t *testing.T) {
	r := open(t, "screen s():\n  mousearea area (0, 0, 1.0, 50) hovered Notify('in') unhovered Notify('out')")
	for _, y := range []float64{100, 20, 30, 60} {
		r.move(200, y)
	}
	equal(t, "log", r.logged(), "in|out")
}

func TestLinks(t *testing.T) {
	r := open(t, "screen s():\n  text 'See {a=jump:map}the map{/a}.'")
	r.click("jump:map")
	r.move(300, 200)
	r.keys(input.Down, input.PadA)
	equal(t, "log", r.logged(), "link jump:map|link jump:map")
}
