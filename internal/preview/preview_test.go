package preview

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

func gameOf(t testing.TB, script string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"s.novella": script})
	if g == nil {
		t.Fatal(faults)
	}
	return g
}

const forks = `default key = False
screen door():
    textbutton "Knock" action Jump("hall")
label start:
    show one
    menu:
        "Wait.":
            "A"
        "Take the key.":
            $ key = True
            show key
    call aside
    "B"
    if key:
        "With the key"
    if 1 == 2:
        show never
        "Forced"
    $ 1 / 0
    "After the error"
    while True:
        call screen door
label aside:
    show two:
        xalign 0.5
    return
label hall:
    scene hall
    "Through the screen"
    return
label orphan:
    show lone
    "Alone"
`

func TestALineIsSeenOnARouteToIt(t *testing.T) {
	cases := []struct {
		line, images string
		guessed      bool
	}{
		{`"A"`, "one", false}, {"show one", "one", false}, {"label start", "one", false}, {"xalign", "one two", false},
		{`"B"`, "one two", false}, {"With the key", "one key two", false}, {"Forced", "one two never", true},
		{"After the error", "one two", false}, {"label hall", "hall", false}, {"Alone", "lone", true},
	}
	g := gameOf(t, forks)
	// The answers do not depend on what was asked before.
	for range 2 {
		s := New(g)
		for _, c := range cases {
			before, _, _ := strings.Cut(forks, c.line)
			at, _ := s.Line("s.novella", strings.Count(before, "\n")+1)
			m := s.Before(at)
			got := strings.Join(s.Runner(m, g.Statement(at)).State().Stage.Names(""), " ")
			if got != c.images || m.Guessed != c.guessed {
				t.Errorf("%s shows %q, guessed %v; want %q, %v", c.line, got, m.Guessed, c.images, c.guessed)
			}
		}
		slices.Reverse(cases)
	}
}

func TestEveryStatementOfTheExamplesHasAPicture(t *testing.T) {
	for _, example := range []string{"showcase", "adventure", "showpony", "screens"} {
		g, faults := game.Open("../../examples/" + example)
		if g == nil {
			t.Fatal(faults)
		}
		s, camera := New(g), new(Camera)
		for at, statement := range s.Game().Statements() {
			m := s.Before(at)
			if m.State.At != at || !slices.Contains(s.Scene(at), at) {
				t.Errorf("%s: %v is not reached, or is in no scene", example, statement.Place().Position())
			}
			if at%8 == 0 && camera.Shoot(s.Runner(m, statement), "").Whole == nil {
				t.Errorf("%s: %v has no picture", example, statement.Place().Position())
			}
		}
		camera.Close()
	}
}

// BenchmarkLastOfManyScenes is the cost of the first thumbnail after an edit, at its worst.
func BenchmarkLastOfManyScenes(b *testing.B) {
	const scenes = 2000
	var script strings.Builder
	script.WriteString("label start:\n")
	for i := range scenes {
		fmt.Fprintf(&script, "label s%d:\n    scene black\n%s    menu:\n        \"On.\":\n            pass\n        \"Back.\":\n            jump s%d\n",
			i, strings.Repeat("    \"A line.\"\n", 10), i/2)
	}
	g, camera := gameOf(b, script.String()), new(Camera)
	for b.Loop() {
		s := New(g)
		at, _ := s.Label(fmt.Sprint("s", scenes-1))
		shot := camera.Shoot(s.Runner(s.Before(at), g.Statement(at)), "")
		camera.Draw(shot.Stage, shot.Size.Rect(), 240)
	}
}

func TestAQuestionThatMustBeAnsweredIsPassed(t *testing.T) {
	s := New(gameOf(t, "default name = \"\"\nlabel start:\n    while not name:\n        input name \"Who?\"\n    \"Hello.\"\n"))
	if at, found := s.Line("s.novella", 5); !found || s.Before(at).Guessed {
		t.Error("no route was found past the question")
	}
}
