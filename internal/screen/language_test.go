package screen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// shown returns the text outside buttons.
func (r *rig) shown() string { return strings.Join(screen.Summarize(r, r.instances()).Text, "|") }

func TestStatements(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"parameters": {`
screen s(a, b=2, *rest, **more):
  text "[a] [b] [rest] [more[c]]"
label start:
  call screen s(1, c=3)`, "1 2 () 3"},
		"keywords without brackets": {`
screen s:
  text "[who]"
label start:
  call screen s(who="Ada")`, "Ada"},
		"default and python": {`
screen s():
  default n = 2
  $ m = n * 3
  default late = m + 1
  text "[n] [m] [late]"`, "2 6 7"},
		"branches and loops": {`
screen s():
  for i, word in enumerate(["a", "b", "c"]):
    if i == 0:
      text "first [word]"
    elif i == 1:
      pass
    else:
      text word`, "first a|c"},
		"break and continue": {`
screen s():
  for row in "ab":
    for n in range(9):
      if n == 1:
        continue
      elif n == 3:
        break
      text "[row][n]"
    text "end"`, "a0|a2|end|b0|b2|end"},
		"use has its own variables": {`
screen inner(x):
  $ y = 9
  text "[x] [y]"
  transclude
screen s():
  $ x, y = 1, 2
  use inner(5):
    text "[x] [y]"`, "5 9|1 2"},
		"use without brackets shares them": {`
screen inner:
  text "[x]"
screen s():
  $ x = 1
  use inner
  use expression "in" + "ner"`, "1|1"},
		"transclude through two screens": {`
screen a():
  text "a"
  transclude
screen b():
  use a:
    text "b"
    transclude
screen s():
  use b:
    text "s"`, "a|b|s"},
		"values as text": {`
default name = "[x]"
screen s():
  text 5
  text ["a", 1, "b"]
  text "[name]"
  text name substitute False
  label "{b}Title{/b}"`, "5|a1b|[x]|[x]|Title"},
	} {
		t.Run(name, func(t *testing.T) { equal(t, "text", open(t, c.script).shown(), c.want) })
	}
}

func TestPythonInAScreenChangesNothing(t *testing.T) {
	r := open(t, `
default bag = [1]
screen s():
  $ bag.append(2)
  text "[bag]"`)
	r.layout()
	equal(t, "shown", r.shown(), "[1, 2]")
	equal(t, "bag", r.eval("bag"), "[1]")
}

func TestFaultsNameTheScreen(t *testing.T) {
	const tooLarge = `the screen "s" loops without end`
	for body, want := range map[string]string{
		"use s":                 `a.novella:3:3: the screen "s" uses itself without end`,
		"use s\n  use s":        `the screen "s" uses itself without end`,
		"use nowhere":           `there is no screen "nowhere"`,
		"text missing":          `a.novella:3:8: in the screen "s": NameError`,
		"frame xpos 'left'":     `in the screen "s": xpos must be a number, not 'left'`,
		"grid 'a' 1":            "a grid needs whole numbers",
		"vpgrid":                "a vpgrid needs cols or rows",
		"side 'x'":              `a side has no place "x"`,
		"timer 'soon'":          "a timer needs a number of seconds",
		"hotspot (0, 0, 1, 1)":  "`hotspot` must be inside an imagemap",
		"bar value 'a'":         "a bar's value must be a number",
		"text 'a' style 'frme'": `there is no style "frme"`,
		"input value VariableInputValue('nobody')":                   "does not name the text of an input",
		"bar value VariableValue('nobody', 1)":                       "does not name a number",
		"python:\n    while True:\n      pass":                       tooLarge,
		"for i in range(10**12):\n    null":                          `in the screen "s": MemoryError`,
		"for i in range(999):\n    for j in range(999):\n      pass": tooLarge,
		"for i in range(9999):\n    $ sum(range(10**5))":             tooLarge,
	} {
		r := load(t, map[string]string{"a.novella": "define config.python = True\nscreen s():\n  " + body})
		r.faulty = true
		r.layout()
		if len(r.frame.Faults) != 1 || !strings.Contains(r.frame.Faults[0].Error(), want) {
			t.Errorf("%s: got %v, want one fault: %s", body, r.frame.Faults, want)
		}
	}
}

func TestTheRestIsDrawnAfterAFault(t *testing.T) {
	r := load(t, map[string]string{"a.novella": `
screen s():
  vbox:
    for i in range(100):
      text missing
    textbutton "Leave" action Return("left")`})
	r.faulty = true
	r.layout()
	equal(t, "faults", len(r.frame.Faults), 1)
	r.click("Leave")
	equal(t, "result", r.said(), "left")
}

func TestModalAndZOrder(t *testing.T) {
	r := open(t, `
screen low():
  textbutton "Low" action Notify("low")
  key "q" action Notify("q")
screen high():
  zorder 9
  textbutton "High" action Show("middle") ypos 100
screen middle():
  modal True zorder 5
  textbutton "Close" action Hide() ypos 200
label start:
  show screen high
  show screen low
  "Line"`)
	equal(t, "at first", r.enabled(), "Low|High")
	equal(t, "a click beside them is consumed", r.clickAt(300, 250).Consumed, false)
	r.click("High")
	equal(t, "under the modal", r.enabled(), "Close|High")
	equal(t, "a click is blocked", r.clickAt(5, 5).Blocked, true)
	equal(t, "a key is blocked", r.keys("q").Blocked, true)
	equal(t, "log", r.logged(), "")
	r.click("Close")
	r.keys("q")
	equal(t, "log", r.logged(), "q")
}

func TestTagsAndEvents(t *testing.T) {
	r := open(t, `
screen a():
  tag page
  on "show" action Notify("show a")
  on "replaced" action Notify("replaced a")
  textbutton "Next" action Show("b")
screen b():
  tag page
  on "replace" action Notify("replace b")
  on "hide" action Notify("hide b")
  textbutton "Close" action Hide("page")
label start:
  show screen a
  "Line"`)
	r.layout()
	r.click("Next")
	equal(t, "buttons", r.enabled(), "Close")
	r.click("Close")
	equal(t, "events", r.logged(), "show a|replaced a|replace b|hide b")
}

func TestOnShowDoesNotRunAgainAfterARollback(t *testing.T) {
	r := open(t, `
default visits = 0
screen s():
  on "show" action IncrementVariable("visits")
label start:
  show screen s
  "One"
  hide screen s
  "Two"`)
	if err := r.runner.Answer(value.None); err != nil {
		t.Fatal(err)
	}
	r.layout()
	r.runner.RollBack()
	r.layout()
	equal(t, "line", r.said(), "One")
	equal(t, "visits", r.eval("visits"), "1")
}

func TestTimers(t *testing.T) {
	r := open(t, `
screen s():
  default ticks = 0
  timer 0.25 repeat True action IncrementScreenVariable("ticks")
  timer 0.6 action Notify("once")
  if ticks >= 4:
    timer 1.1 action Return(ticks)`)
	r.wait(0.59)
	equal(t, "early", r.logged(), "")
	r.wait(1.5)
	equal(t, "log", r.logged(), "once")
	equal(t, "before the last timer", r.said(), "")
	r.wait(0.02)
	equal(t, "ticks", r.said(), "8")
}

func TestACountdownKeepsInStepWithItsTimer(t *testing.T) {
	for name, pause := range map[string]func(*screen.Instance){
		"hidden": func(i *screen.Instance) { i.Hidden = true },
		"inert":  func(i *screen.Instance) { i.Inert = true },
	} {
		r := open(t, `
screen s():
  timer 2 action Return("late")
  bar value AnimatedValue(0, 2, 2, 2) xysize (40, 20) left_bar "#f00"`)
		r.wait(0.5)
		r.adjust = pause
		r.layout()
		equal(t, name+" and still", r.frame.Next, display.Never)
		r.wait(60)
		r.adjust = nil
		r.layout()
		r.wait(0.5)
		equal(t, name+", half way", r.boxes(), red)
		r.wait(0.9)
		equal(t, name+", early", r.said(), "")
		r.wait(0.2)
		equal(t, name+", in time", r.said(), "late")
	}
}

func TestACountdownThatStoodStillFollowsTheClockBack(t *testing.T) {
	r := open(t, `
screen s():
  bar value AnimatedValue(0, 2, 2, 2) xysize (40, 20) left_bar "#f00"`)
	r.adjust = func(i *screen.Instance) { i.Hidden = true }
	r.layout()
	r.wait(60)
	r.adjust = nil
	r.layout()
	r.now = 0
	r.layout()
	r.wait(1)
	equal(t, "half way", r.boxes(), red)
}

func TestTimersFollowTheClockBack(t *testing.T) {
	r := open(t, "screen s():\n  timer 2 action Notify('due')")
	r.wait(3)
	r.now = 0
	r.layout()
	r.wait(1.9)
	equal(t, "first", r.logged(), "due")
	r.wait(0.2)
	equal(t, "second", r.logged(), "due")
}

func TestKeys(t *testing.T) {
	r := open(t, `
screen s():
  key "x" action Notify("x")
  key ["K_F2", "K_MINUS"] action Notify("listed")
  key "game_menu" action Notify("menu")
  key "K_SPACE" action Notify("space")
  key "z" capture False action Notify("z")
  textbutton "Go" keysym "g" alternate_keysym "h" action Notify("go") alternate Notify("other")
  textbutton "Off" keysym "o" sensitive False action Notify("off")`)
	r.move(300, 200)
	r.keys("x", "f2", "-", input.Escape, input.PadB, input.MouseRight, input.PadA, "g", "h", "o")
	equal(t, "log", r.logged(), "x|listed|listed|menu|menu|menu|space|go|other")
	equal(t, "z is consumed", r.keys("z").Consumed, false)
	equal(t, "log", r.logged(), "z")
}

func TestMeans(t *testing.T) {
	press := func(key input.Key) input.Event { return input.Event{Kind: input.Press, Key: key} }
	for _, c := range []struct {
		event   input.Event
		yes, no string
	}{
		{press(input.Enter), "dismiss K_RETURN K_KP_ENTER button_select", "toggle_fullscreen keyup_K_RETURN"},
		{input.Event{Key: input.Enter, Alt: true}, "toggle_fullscreen", "dismiss"},
		{input.Event{Key: input.Enter, Repeat: true}, "repeat_K_RETURN", "dismiss"},
		{input.Event{Key: input.Down, Repeat: true}, "focus_down", "focus_up K_DOWN"},
		{input.Event{Key: "r", Shift: true}, "reload_game R K_r", "r noshift_K_r"},
		{input.Event{Key: ".", Shift: true}, "fast_skip >", "."},
		{press("."), ". K_PERIOD", "fast_skip"},
		{input.Event{Key: input.Control, Ctrl: true}, "skip", "stop_skipping"},
		{input.Event{Kind: input.Release, Key: input.Control}, "stop_skipping", "skip"},
		{press(input.MouseLeft), "mousedown_1", "dismiss"},
		{input.Event{Kind: input.Release, Key: input.MouseLeft}, "dismiss mouseup_1", "game_menu"},
		{input.Event{Kind: input.Wheel, Scroll: 1}, "rollback mousedown_4", "rollforward"},
		{press(input.PadRightBumper), "rollforward pad_rightshoulder_press", "rollback"},
		{input.Event{Kind: input.Move}, "", "dismiss K_ _ pad_ mouseup_9"},
	} {
		for name := range strings.FieldsSeq(c.yes + " " + c.no) {
			equal(t, fmt.Sprintf("%+v means %s", c.event, name), screen.Means(c.event, name), strings.Contains(" "+c.yes+" ", " "+name+" "))
		}
	}
}

const shop = `
def land(drags, drop):
  return drags[0].drag_name + " on " + drop.drag_name
screen s():
  key "q" action Return("quit")
  timer 5.0 action Return("slow")
  text "Stall"
  draggroup:
    drag drag_name "key" droppable False dragged land
    drag drag_name "door" draggable False
  textbutton "{b}Buy{/b}" action Return("bought")
  textbutton "Sold out" action None
  imagebutton auto "maps/old_gate_%s.png" action Jump("start")
  key "h" action NullAction()
  imagemap:
    ground "#00f"
    hotspot (0, 0, 9, 9) alt "Well" action Return("well")
`

func TestSummary(t *testing.T) {
	script := map[string]string{"a.novella": python(shop)}
	r := load(t, script)
	summary := screen.Summarize(r, r.instances())
	var labels []string
	for _, offer := range summary.Offers {
		labels = append(labels, offer.Label)
	}
	equal(t, "offers", strings.Join(labels, "|"), "Buy|old gate|Well|key -> door|key q|timer 5.0")
	equal(t, "text", r.shown(), "Stall")
	for i, want := range []string{"bought", "", "well", "key on door", "quit", "slow"} {
		r := load(t, script)
		r.carryOut([]screen.Trigger{screen.Summarize(r, r.instances()).Offers[i].Trigger})
		equal(t, labels[i], r.said(), want)
	}
}

func TestAnInsensitiveScreenKeepsItsTimersAndStaysModal(t *testing.T) {
	r := open(t, `
screen s():
  modal True sensitive False
  textbutton "No" action Return("pressed")
  timer 1 action Return("timed")`)
	offers := screen.Summarize(r, r.instances()).Offers
	if len(offers) != 1 || offers[0].Label != "timer 1" {
		t.Errorf("offers: %v", offers)
	}
	equal(t, "a click is blocked", r.clickAt(5, 5).Blocked, true)
	r.wait(1)
	equal(t, "result", r.said(), "timed")
}

func TestSummaryAnswersAnInput(t *testing.T) {
	r := open(t, `
default name = "Ash"
screen s():
  input value VariableInputValue("name", returnable=True) length 4`)
	field := screen.Summarize(r, r.instances()).Input
	equal(t, "text", field.Text, "Ash")
	r.carryOut(field.Answer("{Robin}"))
	equal(t, "name", r.eval("name"), "'Robi'")
	equal(t, "log", r.logged(), "enter Robi")
}

// python moves the functions at the head of a script into an init block.
func python(script string) string {
	head, rest, _ := strings.Cut(script, "\nscreen ")
	return "define config.python = True\ninit python:" + strings.ReplaceAll(head, "\n", "\n  ") + "\nscreen " + rest
}
