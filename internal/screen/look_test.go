package screen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

const (
	red   = "R=0,0,20,20"
	green = "G=0,0,20,20"
	blue  = "B=0,0,20,20"
)

func TestStyles(t *testing.T) {
	const base = "style button:\n  xysize (20, 20)\n  background '#f00'\n"
	for name, c := range map[string]struct{ styles, properties, idle, hover string }{
		"a prefix wins, whichever is first": {"", "hover_background '#0f0' background '#00f'", blue, green},
		"a child's plain property wins":     {"style button hover_background '#0f0'\nstyle a is button background '#00f'", "style 'a'", blue, blue},
		"parent by name":                    {"style shop_button hover_background '#0f0'", "style_prefix 'shop'", red, green},
		"undefined but named after one":     {"", "style 'shop_big_button'", red, red},
		"selected":                          {"style button:\n  selected_background '#0f0'\n  selected_hover_background '#00f'", "selected True", green, blue},
		"insensitive":                       {"style button insensitive_background '#00f'", "sensitive False", blue, blue},
		"clear":                             {"style a_button background '#0f0'\nstyle a_button clear", "style 'a_button'", red, red},
		"take":                              {"style a background '#0f0'\nstyle a_button take a", "style 'a_button'", green, green},
		"del":                               {"style a_button background '#0f0'\nstyle a_button del background", "style 'a_button'", red, red},
		"another variant":                   {"style button variant 'small' background '#0f0'", "", red, red},
		"a dict of properties":              {"style button properties {'hover_background': '#00f'}", "properties {'idle_background': '#0f0'}", green, blue},
		"the built-in screens' tree":        {"style novella_button xysize (20, 20) hover_background '#0f0'", "style_prefix 'novella'", "", green},
		"a property under an if":            {"", ":\n    if 1 > 2:\n      background '#0f0'\n    else:\n      background '#00f'", blue, blue},
		"a picture named by state":          {"image tab idle_face = '#0f0'\nimage tab hover_face = '#00f'", "background 'tab [prefix_]face'", green, blue},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, base+c.styles+"\nscreen s():\n  button action NullAction() "+c.properties)
			equal(t, "idle", r.boxes(), c.idle)
			r.move(5, 5)
			equal(t, "hover", r.boxes(), c.hover)
		})
	}
}

func TestStyleFaults(t *testing.T) {
	r := open(t, "screen s():\n  null")
	for script, want := range map[string]string{
		"style a is b\nstyle b is a":          `the style "b" inherits from itself`,
		"style a color 'reddish'":             "color must be a colour",
		"style a padding (1, 2, 3)":           "padding must be two or four numbers",
		"style a size missing":                "size is left out",
		"style a properties {'colr': '#f00'}": `there is no style property "colr"`,
	} {
		_, faults := screen.NewStyles(story.Defined[*story.Style](define(t, map[string]string{"a.novella": script}).Story), r.Thread())
		if len(faults) != 1 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s: got %v, want %s", script, faults, want)
		}
	}
}

func TestPicturesOfStates(t *testing.T) {
	r := open(t, `
image go idle = Solid("#f00", xysize=(20, 20))
image go hover = Solid("#0f0", xysize=(20, 20))
image go selected_idle = Solid("#00f", xysize=(20, 20))
screen s():
  default on = False
  imagebutton auto "go %s" action ToggleScreenVariable("on")`)
	equal(t, "idle", r.boxes(), red)
	r.clickAt(5, 5)
	equal(t, "hover", r.boxes(), green)
	r.move(99, 99)
	equal(t, "selected", r.boxes(), blue)
}

func TestPicturesReadTheirLoop(t *testing.T) {
	r := open(t, `
image dot a = Solid("#f00", xysize=(20, 20))
image dot b = Solid("#0f0", xysize=(20, 20))
screen s():
  hbox:
    for name in "ab":
      add "dot [name]"`)
	equal(t, "boxes", r.boxes(), red+" G=20,0,20,20")
}

func TestInstanceProperties(t *testing.T) {
	r := open(t, `
screen s():
  frame id "window" xysize (20, 20) ypos 0`)
	r.adjust = func(i *screen.Instance) {
		i.Properties = map[string][]value.Field{"window": {{Name: "background", Value: value.Str("#00f")}, {Name: "ypos", Value: value.Int(50)}}}
	}
	r.layout()
	equal(t, "boxes", r.boxes(), blue)
}

func TestPreferencesForText(t *testing.T) {
	r := open(t, "screen s():\n  text '{wave}Tide{/wave}' size 20")
	width := r.texts()[0].Layout.Width
	equal(t, "moving", r.frame.Next, r.now)
	r.engine.TextScale, r.engine.ReducedMotion = 2, true
	r.layout()
	if got := r.texts()[0].Layout.Width; got < 1.9*width || got > 2.1*width {
		t.Errorf("at twice the scale the width goes from %v to %v", width, got)
	}
	equal(t, "still", r.frame.Next, display.Never)
}

func TestSlowText(t *testing.T) {
	r := open(t, "screen s():\n  text '0123456789' slow_cps 10")
	r.wait(0.55)
	if text := r.texts()[0]; text.Layout.Revealed(text.Reveal) < 5 || text.Layout.Revealed(text.Reveal) > 6 {
		t.Errorf("%d letters show", text.Layout.Revealed(text.Reveal))
	}
	r.wait(1)
	equal(t, "still", r.frame.Next, display.Never)
}

func at(x int) string { return fmt.Sprintf("R=%d,0,20,20", x) }

func TestTransformsMoveWhatTakesInput(t *testing.T) {
	r := open(t, `
transform slide:
  xpos 0
  linear 1.0 xpos 100
screen s():
  button background "#f00" xysize (20, 20) action Return("hit") at slide`)
	r.wait(0.5)
	equal(t, "half way", r.boxes(), at(50))
	r.wait(2)
	equal(t, "still", r.frame.Next, display.Never)
	r.clickAt(5, 5)
	equal(t, "where it was", r.said(), "")
	r.clickAt(105, 5)
	equal(t, "where it is", r.said(), "hit")
}

func TestTransformsHearHoverShowAndHide(t *testing.T) {
	r := open(t, `
transform lively:
  on show:
    xoffset 40
    linear 1.0 xoffset 0
  on hover:
    linear 1.0 xoffset 10
  on hide:
    linear 1.0 xoffset 110
screen s():
  add Solid("#0f0", xysize=(20, 20)) ypos 50
  button background "#f00" xysize (20, 20) action Return() at lively`)
	const beside = " G=0,50,20,20"
	r.wait(0.5)
	equal(t, "showing", r.boxes(), at(20)+beside)
	r.wait(1)
	r.move(15, 5)
	r.wait(0.5)
	equal(t, "hovering", r.boxes(), at(5)+beside)
	r.wait(1)
	r.clickAt(15, 5)
	r.wait(0.5)
	equal(t, "hiding", r.boxes(), at(60))
	equal(t, "buttons while hiding", r.enabled(), "")
	r.wait(1)
	equal(t, "hidden", r.boxes(), "")
	equal(t, "still", r.frame.Next, display.Never)
}

func TestAChangedTimelineGoesOnFromWhereItWas(t *testing.T) {
	r := open(t, `
screen s():
  default x = 100
  key "a" action SetScreenVariable("x", 300)
  add Solid("#f00", xysize=(20, 20)):
    at transform:
      linear 1.0 xpos x`)
	r.wait(5)
	r.keys("a")
	r.wait(0.5)
	equal(t, "half way", r.boxes(), at(200))
}

func TestChangedPropertiesLeaveATimelineRunning(t *testing.T) {
	r := open(t, `
transform slide:
  xpos 0
  linear 1.0 xpos 100
screen s():
  default alpha = 0.5
  timer 0.25 action SetScreenVariable("alpha", 1.0)
  add Solid("#f00", xysize=(20, 20)) alpha alpha at slide`)
	r.wait(0.5)
	equal(t, "half way", r.boxes(), at(50))
}

func TestASizedPictureIsLaidOutAtThatSize(t *testing.T) {
	r := open(t, "screen s():\n  add Fixed(Solid('#f00', xysize=(20, 20))) xysize (40, 30)")
	equal(t, "boxes", r.boxes(), red)
}

func rings(node display.Node) (count int) {
	switch n := node.(type) {
	case *display.Fill:
		if n.Border > 0 {
			return 1
		}
	case *display.Group:
		for _, child := range n.Children {
			count += rings(child)
		}
	}
	return count
}

func TestTheKeyboardsFocusAlwaysShows(t *testing.T) {
	for element, ringed := range map[string]bool{
		`textbutton "A" action Return()`:                       false,
		`textbutton "A" action Return() text_color "#fff"`:     true,
		`imagebutton idle "#f00" action Return()`:              true,
		`imagebutton idle "#f00" hover "#0f0" action Return()`: false,
		`imagebutton idle "#f00" action Return() at left`:      true,
		`imagebutton idle "#f00" action Return() at glow`:      false,
		`drag child "#f00"`:                                    true,
		`text "{a=x}A{/a}"`:                                    true,
	} {
		r := open(t, "transform glow:\n  on hover:\n    zoom 1.1\nscreen s():\n  "+element)
		r.keys(input.Down)
		equal(t, element, rings(r.frame.Root) > 0, ringed)
		r.move(3, 9)
		equal(t, element+" by pointer", rings(r.frame.Root), 0)
	}
}

func TestPropertiesReachTheirPart(t *testing.T) {
	r := open(t, `
style big_text size 40
screen s():
  vbox:
    textbutton "A" text_size 20 action Return()
    textbutton "A" text_size 20 text_hover_size 40 text_outlines [(3, "#000", 0, 0)] action Return()
    textbutton "A" text_style "big_text" action Return()`)
	height := func(i int) float64 { return r.frame.Regions[i].Box.H }
	equal(t, "outlined", height(1), height(0)+6)
	r.keys(input.Down, input.Down)
	equal(t, "outlined and focused", height(1), height(2)+6)
}

func TestPicturesInText(t *testing.T) {
	r := open(t, "image dot = Solid('#f00', xysize=(20, 20))\nscreen s():\n  text '{image=dot}' size 8")
	if got := r.boxes(); !strings.HasPrefix(got, "R=0,") || !strings.HasSuffix(got, ",20,20") {
		t.Errorf("the picture covers %s", got)
	}
}

func TestATooltipBesideTheFocus(t *testing.T) {
	r := open(t, `
screen s():
  button area (100, 100, 50, 30) action Return() tooltip "Hint"
  if GetTooltip():
    nearrect focus "tooltip":
      add Solid("#f00", xysize=(20, 20))`)
	equal(t, "idle", r.boxes(), "")
	r.move(110, 110)
	equal(t, "hover", r.boxes(), "R=100,130,20,20")
}

func TestPixelsAreNotTakenForFractions(t *testing.T) {
	r := open(t, `
screen s():
  for colour, place in [("#f00", (1, 0)), ("#0f0", (1.0, 0))]:
    fixed xysize (20, 20) pos place xanchor 0:
      add Solid(colour, xysize=(20, 20)) xoffset (-20 if colour == "#0f0" else -1)`)
	equal(t, "boxes", r.boxes(), red+" G=380,0,20,20")
}
