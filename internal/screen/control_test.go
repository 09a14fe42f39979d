package screen_test

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

func TestBarValues(t *testing.T) {
	const script = `
define config.python = True
default n = 0
default shelf.count = 0
default stock = {"tea": 0}
init python:
  def keep(v):
    global n
    n = v
screen s():
  default own = 0
  text "[n + shelf.count + stock['tea'] + own]" ypos 200
  bar xysize (100, 20) thumb None `
	for properties, want := range map[string]string{
		`value VariableValue("n", 10)`:                              "7 8 10",
		`value VariableValue("n", 1.0, step=0.25, force_step=True)`: "0.75 1.0 1.0",
		`value VariableValue("n", min=0, max=100)`:                  "70 75 100",
		`value VariableValue("n", 10, offset=-5)`:                   "2 3 5",
		`value FieldValue(shelf, "count", 10, step=2)`:              "7 9 10",
		`value DictValue(stock, "tea", 10, max_is_zero=True)`:       "7 8 0",
		`value ScreenVariableValue("own", 10) bar_invert True`:      "3 2 0",
		`value n range 10 changed keep`:                             "7 8 10",
		`value n range 10`:                                          "0 0 0",
		`value StaticValue(n, 10)`:                                  "0 0 0",
	} {
		r := open(t, script+properties)
		r.clickAt(70, 10)
		got := r.shown()
		r.keys(input.Right)
		got += " " + r.shown()
		r.drag(true, 50, 10, 390, 250)
		equal(t, properties, got+" "+r.shown(), want)
	}
}

func TestVerticalBarOfTheHost(t *testing.T) {
	r := open(t, `
screen s():
  vbar value Preference("music volume") xysize (20, 110) thumb Solid("#f00", ysize=10) released Notify("let go")`)
	equal(t, "empty", r.boxes(), "R=0,100,20,10")
	r.drag(false, 10, 102, 10, 52)
	equal(t, "dragged by its thumb", r.volume, 0.5)
	equal(t, "log", r.logged(), "let go")
	r.keys(input.Up)
	equal(t, "spoken", r.frame.Spoken, "music volume, 55%")
}

func TestAnimatedValue(t *testing.T) {
	r := open(t, `
default hp = 100
screen s():
  key "a" action SetVariable("hp", 20)
  bar value AnimatedValue(hp, 100, 2.0) xysize (100, 20) left_bar "#f00"`)
	r.wait(5)
	r.keys("a")
	r.wait(1)
	equal(t, "half way", r.boxes(), "R=0,0,60,20")
	r.wait(2)
	equal(t, "there", r.boxes(), red)
	equal(t, "still", r.frame.Next, display.Never)
}

func TestEditing(t *testing.T) {
	for name, c := range map[string]struct{ properties, steps, want string }{
		"default":          {`default "Ash"`, "=a", "Asha"},
		"caret":            {`default "bd"`, "left =c home =a end =e", "abcde"},
		"deleting":         {`default "abcd"`, "backspace home delete", "bc"},
		"a whole letter":   {``, "=ae\u0301 backspace", "a"},
		"length":           {`length 3`, "=abcdef", "abc"},
		"allow":            {`allow "0123456789"`, "=a1b2", "12"},
		"exclude":          {`exclude "x"`, "=axb", "ab"},
		"never markup":     {``, "={b}[x]\a", "b[x]"},
		"pasted lines":     {``, "=Ada\r\nQuill\n", "Ada Quill"},
		"several lines":    {`multiline True`, "=ab\r\ncd home =1 up =2 end =3 down =4", "a2b3\n1cd4"},
		"pixel width":      {`pixel_width 50 size 20`, "=WWWWWW", "WW"},
		"an input method":  {`default "ab"`, "left ~に enter backspace ~にほ =日本", "a日本b"},
		"a cancelled word": {`default "ab"`, "~に ~ backspace", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, "screen s():\n  input "+c.properties)
			for step := range strings.SplitSeq(c.steps, " ") {
				if typed, ok := strings.CutPrefix(step, "="); ok {
					r.typeIn(typed)
				} else if held, ok := strings.CutPrefix(step, "~"); ok {
					r.send(input.Event{Kind: input.Composing, Text: held})
				} else {
					r.keys(input.Key(step))
				}
			}
			r.keys(input.Enter)
			equal(t, "log", r.logged(), "enter "+c.want)
		})
	}
}

func TestAnInputOfSeveralLines(t *testing.T) {
	r := open(t, `
default letter = ""
screen s():
  vbox:
    input value VariableInputValue("letter") multiline True xsize 200
    textbutton "Send" action Return(letter.replace("\n", "/"))`)
	first := *r.frame.Typing
	r.typeIn("Dear")
	r.keys(input.Enter)
	if now := *r.frame.Typing; now.X != first.X || now.Y <= first.Y {
		t.Errorf("the caret goes from %v to %v", first, now)
	}
	r.send(input.Event{Kind: input.Press, Key: input.Enter, Shift: true})
	r.keys(input.Up, input.Up, input.Down)
	r.typeIn("Ada")
	r.keys(input.Down)
	r.typeIn("Jo")
	r.keys(input.Down)
	equal(t, "past the last row", r.focused(), "Send")
	r.keys(input.Enter)
	equal(t, "result", r.said(), "Dear/Ada/Jo")
}

func TestAViewportKeepsTheCaretInView(t *testing.T) {
	r := open(t, "screen s():\n  viewport xysize (300, 100) ypos 200:\n    input multiline True")
	check := func(when string) {
		if caret := *r.frame.Typing; caret.Y < 200 || caret.Y+caret.H > 300 {
			t.Fatalf("%s, the caret is at %v", when, caret)
		}
	}
	for range 12 {
		r.typeIn("row\n")
		check("going down")
	}
	for range 12 {
		r.keys(input.Up)
		check("going up")
	}
}

func TestTheCaretFollowsComposition(t *testing.T) {
	r := open(t, "screen s():\n  input pos (50, 60) default 'ab'")
	before := *r.frame.Typing
	r.send(input.Event{Kind: input.Composing, Text: "ni"})
	if after := *r.frame.Typing; before.X <= 50 || before.Y != 60 || after.X <= before.X {
		t.Errorf("the caret goes from %v to %v", before, after)
	}
	equal(t, "a letter's key is consumed", r.keys("s").Consumed, true)
	r.typeIn("")
	r.clickAt(51, 70)
	equal(t, "after a click at the start", r.frame.Typing.X, 50)
}

func TestAForm(t *testing.T) {
	r := open(t, `
default first = ""
screen s():
  default last = ""
  vbox:
    input value VariableInputValue("first") xsize 200
    input value ScreenVariableInputValue("last") xsize 200 mask "*"
    textbutton "Done" action Return(first + " " + last)`)
	r.typeIn("Ada")
	r.keys(input.Enter)
	r.typeIn("Quill")
	equal(t, "masked", r.enabled(), "Ada|*****|Done")
	r.keys(input.Enter, input.Enter)
	equal(t, "result", r.said(), "Ada Quill")
}

const stripes = `
default count = 10
style vscrollbar thumb "#00f" hover_thumb "#0f0"
screen s():
  key "a" action IncrementVariable("count")
  viewport id "view" xysize (112, 100) scrollbars "vertical" properties more:
    vbox:
      for i in range(count):
        add Solid("#f00" if i == 2 else "#ff0" if i == count - 1 else "#333", ysize=40)
`

func TestScrolling(t *testing.T) {
	const top, stepped = "R=0,80,100,20 B=100,0,12,25", "R=0,0,100,40 B=100,20,12,25"
	for name, c := range map[string]struct {
		more, want string
		act        func(*rig)
	}{
		"wheel":            {"{}", stepped, func(r *rig) { r.send(input.Event{Kind: input.Wheel, Scroll: -1}) }},
		"wheel elsewhere":  {"{}", top, func(r *rig) { r.move(300, 9); r.send(input.Event{Kind: input.Wheel, Scroll: -1}) }},
		"wheel off":        {"{'mousewheel': False}", top, func(r *rig) { r.send(input.Event{Kind: input.Wheel, Scroll: -1}) }},
		"finger":           {"{}", stepped, func(r *rig) { r.drag(true, 50, 90, 50, 10) }},
		"mouse":            {"{}", top, func(r *rig) { r.drag(false, 50, 90, 50, 10) }},
		"mouse, draggable": {"{'draggable': True}", stepped, func(r *rig) { r.drag(false, 50, 90, 50, 10) }},
		"thumb":            {"{}", stepped, func(r *rig) { r.drag(false, 105, 5, 300, 25) }},
		"arrows":           {"{}", "R=0,0,100,40 G=100,20,12,25", func(r *rig) { r.keys(input.Down) }},
		"pages":            {"{'pagekeys': True}", "B=100,75,12,25 Y=0,60,100,40", func(r *rig) { r.keys(input.PageDown, input.PadRightBumper, input.PageDown, input.PageDown) }},
		"keeping to the end": {"{'yinitial': 1.0}", "B=100,76,12,24 Y=0,60,100,40", func(r *rig) {
			r.send(input.Event{Kind: input.Wheel, Scroll: 1})
			r.send(input.Event{Kind: input.Wheel, Scroll: -2})
			r.keys("a")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, "define more = "+c.more+stripes)
			c.act(r)
			equal(t, "boxes", r.boxes(), c.want)
		})
	}
}

func TestASeparateScrollbar(t *testing.T) {
	r := open(t, `
screen s():
  bar value XScrollValue("view") xysize (100, 10) ypos 100
  viewport id "view" xysize (100, 20):
    hbox:
      null width 180
      add Solid("#f00", xysize=(20, 20))`)
	r.clickAt(99, 105)
	equal(t, "boxes", r.boxes(), at(80))
}

func TestScrollingByFingerPressesNoButton(t *testing.T) {
	r := open(t, `
screen s():
  vpgrid cols 1 ysize 100:
    for i in range(50):
      textbutton "[i]" xysize (100, 40) action Notify(str(i))`)
	r.drag(true, 50, 90, 50, 10)
	r.clickAt(50, 150)
	r.drag(true, 50, 10, 50, 10)
	equal(t, "log", r.logged(), "2")
}

var table = python(`
def landed(drags, drop):
  if drop is None:
    return None
  if drop.drag_name == "wall":
    drags[0].snap(drags[0].start_x, drags[0].start_y, 1.0)
    return None
  return drags[0].drag_name + " in " + drop.drag_name
def fits(drop, drags):
  return drop.drag_name != "sky"
screen s():
  default home = 0
  key "m" action SetScreenVariable("home", 40 - home)
  draggroup:
    drag drag_name "key" xpos home droppable False dragged landed drop_allowable fits clicked Notify("look"):
      add Solid("#f00", xysize=(20, 20))
    drag drag_name "wall" draggable False xpos 200:
      frame xysize (20, 20) selected_background "#0f0"
    drag drag_name "door" draggable False pos (200, 200):
      frame xysize (20, 20)
    drag drag_name "sky" draggable False ypos 200:
      frame xysize (20, 20)
`)

func TestDragging(t *testing.T) {
	r := open(t, table)
	r.clickAt(5, 5)
	equal(t, "a click", r.logged(), "look")
	r.drag(false, 5, 5, 105, -50)
	equal(t, "left on the table", r.boxes(), at(100))
	r.drag(true, 105, 5, 205, 5)
	r.wait(0.5)
	equal(t, "snapping back", r.boxes(), at(150))
	r.wait(1)
	equal(t, "snapped back", r.boxes(), at(100))
	r.keys("m")
	equal(t, "when its style moves it", r.boxes(), at(40))
	r.keys("m")
	equal(t, "and moves it back", r.boxes(), at(0))
	r.drag(false, 5, 5, 5, 205)
	equal(t, "on a target that is not allowed", r.said(), "")
	r.drag(false, 5, 205, 215, 215)
	equal(t, "result", r.said(), "key in door")
}

func TestADroppedDragRollsBack(t *testing.T) {
	r := open(t, table)
	r.drag(false, 5, 5, 105, 5)
	r.runner.RollBack()
	r.layout()
	equal(t, "boxes", r.boxes(), at(0))
}

func TestCarryingByPad(t *testing.T) {
	r := open(t, table)
	r.keys(input.Down, input.PadA, input.Right)
	equal(t, "spoken", r.frame.Spoken, "key, held, over wall")
	equal(t, "over the wall", r.boxes(), at(200))
	r.keys(input.PadB)
	equal(t, "put back", r.boxes(), at(0))
	r.keys(input.PadA, input.Right, input.Down, input.PadA)
	equal(t, "result", r.said(), "key in door")
}

func TestTheTargetUnderADragIsSelected(t *testing.T) {
	r := open(t, table)
	r.move(5, 5)
	r.send(input.Event{Kind: input.Press, Key: input.MouseLeft})
	r.move(195, 5)
	equal(t, "boxes", r.boxes(), at(190)+" G=210,0,10,20")
}

func TestArrowsMoveADragWithNoTarget(t *testing.T) {
	r := open(t, "screen s():\n  drag child Solid('#f00', xysize=(20, 20))")
	r.keys(input.Down, input.Enter, input.Right, input.Right, input.Up, input.Enter)
	equal(t, "boxes", r.boxes(), at(48))
}

func TestDragHandle(t *testing.T) {
	r := open(t, "screen s():\n  drag drag_handle (0, 0, 1.0, 5) child Solid('#f00', xysize=(20, 20))")
	r.drag(false, 5, 15, 105, 15)
	equal(t, "by its body", r.boxes(), at(0))
	r.drag(false, 5, 2, 105, 2)
	equal(t, "by its handle", r.boxes(), at(100))
}

func TestAnInertGaugeShowsANewValueAtOnce(t *testing.T) {
	r := open(t, "screen s():\n  default hp = 100\n  bar value AnimatedValue(hp, 100) xysize (100, 20) left_bar '#f00'")
	r.adjust = func(i *screen.Instance) { i.Inert, i.Variables["hp"] = true, value.Int(20) }
	r.layout()
	equal(t, "boxes", r.boxes(), red)
}
