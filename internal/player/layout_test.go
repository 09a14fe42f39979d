package player

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
)

// texts returns what the next layout places.
func (r *rig) texts() (texts []screen.Text) {
	r.look.engine.OnText = func(t screen.Text) { texts = append(texts, t) }
	r.stale = true
	r.send()
	r.look.engine.OnText = nil
	return texts
}

func TestLongWordsStayOnTheStageAndApart(t *testing.T) {
	long := func(n int) string { return strings.Repeat("lighthouse ", n) }
	for _, size := range []float64{1, 1.5} {
		r := open(t, fmt.Sprintf(`
define config.title = "%s"
define config.text_speed = 0
gallery "g" black
track "t" "t.ogg"
achievement a "A" "B"
label start:
    "%s" "Hello."
    input name "%s"
`, long(8), long(10), long(22)))
		r.prefer(textSize, size)
		check := func(place string) {
			t.Helper()
			texts := r.texts()
			for i, a := range texts {
				if box := a.Box; box.X < 0 || box.Y < 0 || box.X+box.W > r.look.size.W || box.Y+box.H > r.look.size.H {
					t.Errorf("%s at size %v: %.20q is at %v", place, size, a.Source, box)
				}
				for _, b := range texts[:i] {
					const leading = 8
					if both := a.Box.Intersect(b.Box); a.Box != b.Box && both.W > 0 && both.H > leading {
						t.Errorf("%s at size %v: %.20q lies over %.20q", place, size, a.Source, b.Source)
					}
				}
			}
		}
		check("the main menu")
		r.press("Start")
		check("a line")
		r.keys(input.Enter)
		check("an input")
	}
}

func TestACharactersFontAndSize(t *testing.T) {
	widths := func(file, options string) (name, line float64) {
		g, faults := game.FromScripts(map[string]string{file: "define a = Character('Ada', " + options + ")\nlabel start:\n    a 'Hello.'\n"})
		if g == nil {
			t.Fatal(faults.Report())
		}
		r := openGame(t, g)
		r.press("Start")
		r.pass(time.Second)
		for _, shown := range r.texts() {
			if shown.Line {
				line = shown.Box.W
			} else if shown.Source == "Ada" {
				name = shown.Box.W
			}
		}
		return name, line
	}
	for _, c := range []struct{ file, given, same string }{
		{"a.novella", "size=40", "what_size=40"},
		{"a.novella", "size=40, what_size=12", "what_size=12"},
		{"a.novella", "font='DejaVuSans-Bold.ttf'", "who_font='DejaVuSans-Bold.ttf', what_font='DejaVuSans-Bold.ttf'"},
		{"a.rpy", "size=40", "who_size=40"},
	} {
		name, line := widths(c.file, c.given)
		if wantName, wantLine := widths(c.file, c.same); name != wantName || line != wantLine || name*line == 0 {
			t.Errorf("%s in %s gives widths of %v and %v, want %v and %v", c.given, c.file, name, line, wantName, wantLine)
		}
	}
}

func TestLeavingAScreenForAnEarlierTime(t *testing.T) {
	r := begin(t, `
screen badge():
    add "#fff" xysize (9, 9)
label start:
    "One."
    show screen badge
    "Two."
`)
	r.pass(time.Second)
	r.keys(input.Enter, input.PageUp)
	r.wantLine("One.")
}

func TestChoicesStandInTheMiddleAndScrollWhenMany(t *testing.T) {
	for _, count := range []int{2, 30} {
		script := "label start:\n    menu:\n"
		for i := range count {
			script += fmt.Sprintf("        \"Door %d.\":\n            \"Room %[1]d.\"\n", i+1)
		}
		r := begin(t, script)
		region, _ := r.region("Door 1.")
		if x, y := region.Box.Center(); x != 640 || count == 2 && y < 200 {
			t.Errorf("the first of %d is at %v", count, region.Box)
		}
		for range count {
			r.keys(input.Down)
		}
		r.keys(input.Enter)
		r.wantLine(fmt.Sprintf("Room %d.", count))
	}
}

func TestEnterStillStartsAfterTheMouseMoves(t *testing.T) {
	r := open(t, "label start:\n    \"One.\"\n")
	r.send(input.Event{Kind: input.Move, X: 900, Y: 300})
	r.keys(input.Enter)
	r.wantLine("One.")
}
