package screen_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
)

// path presses each key and returns where the focus was after each.
func (r *rig) path(keys string) string {
	r.t.Helper()
	var path []string
	for key := range strings.FieldsSeq(keys) {
		r.keys(input.Key(key))
		path = append(path, r.focused())
	}
	return strings.Join(path, " ")
}

func TestArrowsInAGrid(t *testing.T) {
	r := open(t, `
screen s():
  grid 3 3:
    for i in range(9):
      textbutton "[i]" xysize (50, 50) action Return(i) sensitive i != 4`)
	equal(t, "Enter with no focus is consumed", r.keys(input.Enter).Consumed, false)
	equal(t, "path", r.path("down right down right right up left down down"), "0 1 7 8 8 5 3 6 0")
	r.keys(input.Right, input.PadA)
	equal(t, "result", r.said(), "1")
}

func TestTheFocusComesBack(t *testing.T) {
	r := open(t, `
screen ask():
  modal True
  hbox ypos 200:
    textbutton "Yes" action [Hide(), IncrementVariable("gone")]
    textbutton "No" action Hide() default_focus True
default gone = 0
screen s():
  vbox:
    textbutton "A" action NullAction()
    textbutton "B" action Show("ask") sensitive not gone
    textbutton "C" action NullAction() ysize 90`)
	equal(t, "path", r.path("down down enter enter enter left enter"), "A B No B No Yes A")
}

func TestTheFocusStaysOnAButtonThatPagesShare(t *testing.T) {
	r := open(t, `
screen tabs():
  hbox:
    textbutton "One" action Show("s")
    textbutton "Two" action Show("other")
screen other():
  tag page
  text "Other"
  use tabs
screen s():
  tag page
  use tabs`)
	equal(t, "path", r.path("down right enter left"), "One Two Two One")
	equal(t, "page", r.shown(), "Other")
}

func TestTheFocusReturnsToTheDialogue(t *testing.T) {
	r := open(t, `
screen s():
  text "Line" id "what"
  textbutton "Save" ypos 200 action NullAction()`)
	equal(t, "path", r.path("down down"), "Save ")
	equal(t, "Enter is consumed", r.keys(input.Enter).Consumed, false)
}

func TestArrowsScrollToTheFocus(t *testing.T) {
	for _, list := range []string{"vpgrid cols 1 ysize 100:", "viewport xysize (100, 100):\n      has vbox"} {
		r := open(t, `
screen s():
  vbox:
    `+list+`
      for i in range(40):
        textbutton "[i]" xysize (100, 30) action Return(i)
    textbutton "Back" action Return()`)
		for i := range 40 {
			equal(t, "focus", r.path("down"), fmt.Sprint(i))
			if box := r.region(fmt.Sprint(i)).Box; box.Y < 0 || box.Y+box.H > 100 {
				t.Fatalf("button %d is out of view at %v", i, box)
			}
		}
		equal(t, "path", r.path("down up up"), "Back 39 38")
	}
}

func TestArrowsReadLongText(t *testing.T) {
	r := open(t, `
screen s():
  vbox:
    viewport ysize 100:
      vbox:
        textbutton "Top" action Return()
        null height 400
        textbutton "End" action Return()
    textbutton "Back" action Return()`)
	equal(t, "path", r.path("down down down down down down down down"), "Top viewport viewport viewport viewport viewport End Back")
}

func TestSpoken(t *testing.T) {
	r := open(t, `
default who = "Ada"
screen s():
  vbox:
    button action Return():
      hbox:
        text "{b}Tea{/b}"
        text "3 coins"
    textbutton "X" alt "Leave [who]" action Return()
    textbutton "Loud" selected True action Return()
    imagebutton idle Null(9, 9) tooltip "Map" action Return()`)
	for _, want := range []string{"Tea 3 coins", "Leave Ada", "Loud, selected", "Map"} {
		r.keys(input.Down)
		equal(t, "spoken", r.frame.Spoken, want)
	}
}

func TestArrowsReachEveryButton(t *testing.T) {
	arrows := []input.Key{input.Up, input.Down, input.Left, input.Right}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		script, count := "screen s():\n", 2+random.IntN(8)
		for i := range count {
			script += fmt.Sprintf("  button alt '%d' action Return() area (%d, %d, %d, %d)\n",
				i, random.IntN(300), random.IntN(200), 5+random.IntN(200), 5+random.IntN(100))
		}
		r := open(t, script)
		reached := map[string]bool{}
		for step := 0; step < 3000 && len(reached) < count; step++ {
			r.keys(arrows[random.IntN(len(arrows))])
			reached[r.focused()] = true
		}
		if len(reached) < count {
			t.Errorf("only %v are reached in\n%s", reached, script)
		}
	}
}

// BenchmarkLayout lays out and draws 1,001 elements: 200 rows of five in a box.
func BenchmarkLayout(b *testing.B) {
	r := open(b, `
default prices = list(range(200))
default chosen = 0
screen s():
  vbox:
    for i, price in enumerate(prices):
      hbox spacing 4:
        frame padding (4, 2):
          text "Item [i]"
        bar value price range 200 xsize 50
        textbutton "Buy" action SetVariable("chosen", i)`)
	instances := []screen.Instance{{Key: "s", Name: "s"}}
	b.ReportAllocs()
	for b.Loop() {
		r.frame = r.engine.Layout(r, instances, 0)
	}
	equal(b, "buttons", len(r.frame.Regions), 200)
}
