package showpony_test

import (
	"fmt"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/player"
)

// square is a picture of 100 by 100 pixels.
const square = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100"/></svg>`

// viewer plays a story with no window.
type viewer struct {
	*player.Player
	now  time.Duration
	root display.Node
}

func watch(t *testing.T, script string, others ...string) *viewer {
	t.Helper()
	others = append(others, "resources/i.svg", square, "skip.novella", "define config.text_speed = 0\nlabel main_menu:\n    return\n")
	v := &viewer{Player: player.New(load(t, script, others...), player.Options{Warn: func(m string) { t.Error(m) }})}
	t.Cleanup(func() { _ = v.Close() })
	v.pass(2 * time.Second)
	return v
}

func (v *viewer) pass(d time.Duration) {
	for end := v.now + d; v.now < end; {
		v.now += 250 * time.Millisecond
		v.root = v.Step(v.now, nil).Root
	}
}

func (v *viewer) click() {
	v.root = v.Step(v.now, []input.Event{{Kind: input.Press, Key: input.Enter}}).Root
}

// drawn describes the pictures, and the fills that are pure red, from the back.
func (v *viewer) drawn() string {
	var found []string
	var walk func(n display.Node, through []*display.Group)
	note := func(box display.Rect, through []*display.Group) {
		alpha, light, flipped := 1.0, 1.0, false
		for _, g := range slices.Backward(through) {
			box, alpha, flipped = g.Matrix.Bounds(box), alpha*g.Alpha, flipped != (g.Matrix.Bounds(display.Rect{X: 1}).X < g.Matrix.Bounds(display.Rect{}).X)
			if g.Color != nil {
				light *= g.Color[0][0]
			}
		}
		text := fmt.Sprintf("%.0f,%.0f %.0fx%.0f", box.X+0.01, box.Y+0.01, box.W, box.H)
		if alpha != 1 || light < 0.99 || flipped {
			text += fmt.Sprintf(" %.1f %.1f %v", alpha, light, flipped)
		}
		found = append(found, text)
	}
	walk = func(n display.Node, through []*display.Group) {
		switch n := n.(type) {
		case *display.Group:
			for _, child := range n.Children {
				walk(child, append(through, n))
			}
		case *display.Picture:
			note(n.Dst, through)
		case *display.Fill:
			if n.Color == (color.NRGBA{R: 255, A: 255}) {
				note(n.Rect, through)
			}
		}
	}
	walk(v.root, nil)
	return strings.Join(found, "|")
}

func TestLayout(t *testing.T) {
	const red = "textbox.style→background:red;"
	for script, want := range map[string]string{
		"a→/i.svg":                                                                     "280,0 720x720",
		"a→/i.svg,/i.svg¶a→/i.svg":                                                     "280,0 720x720|280,0 720x720",
		"a→/i.svg¶a.class→background":                                                  "0,-280 1280x1280",
		"a→/i.svg¶a.class→character":                                                   "316,72 648x648",
		"a→/i.svg¶a.class→wide":                                                        "100,260 200x200",
		"a→/i.svg¶a.remove":                                                            "",
		"a→/i.svg¶engine.remove":                                                       "",
		"a.filepath→/¶a→i.svg¶b→/i.svg":                                                "280,0 720x720|280,0 720x720",
		"a→/i.svg¶a.style→left:20%¶a.style→height:10em;bottom:2rem":                    "816,528 160x160",
		"a→/i.svg¶a.style→left:20%¶a.style":                                            "280,0 720x720",
		"a→/i.svg¶a.style→transform:translateX(-25%) scale(-1,1);opacity:.5":           "-40,0 720x720 0.5 1.0 true",
		"a→/i.svg¶a.style→filter:brightness(.5)":                                       "280,0 720x720 1.0 0.5 false",
		"a→/i.svg¶a.style→background-size:200%;background-position:0% 100%":            "0,-1840 2560x2560",
		"a#1→/i.svg¶a#2→/i.svg¶a#1.style→z-index:2;left:10px":                          "280,0 720x720|290,0 720x720",
		"a→/i.svg¶a.style→z-index:12¶" + red:                                           "0,528 1280x192|280,0 720x720",
		"a→/i.svg¶engine.style→left:100px":                                             "380,0 720x720",
		red + "top:1rem;left:10%;right:20px;bottom:1em;font-size:20px;max-height:none": "128,16 1132x684",
	} {
		v := watch(t, script+"¶→words", "styles.css", ".wide{left:100px;width:200px} @media (max-width:40rem){.wide{left:0}}")
		if got := v.drawn(); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", script, got, want)
		}
	}
}

func TestClassicLayout(t *testing.T) {
	v := watch(t, "io→calm.svg¶sea→sea.svg¶→words", "resources/characters/io/calm.svg", square, "resources/images/sea.svg", square)
	if got, want := v.drawn(), "0,-280 1280x1280|316,72 648x648"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnimation(t *testing.T) {
	v := watch(t, "a→/i.svg¶a.style→time:9s;left:100px¶→one¶a.style→time:2s;left:200px¶→two>¶a→/i.svg¶→+.¶a.style→time:9s;left:0¶→three¶→four")
	want := func(moment, want string) {
		t.Helper()
		if got := v.drawn(); got != want+",0 720x720" {
			t.Errorf("%s: got %s, want %s", moment, got, want)
		}
	}
	want("before the first stop nothing is animated", "380")
	v.click()
	v.pass(time.Second)
	want("ease has gone four fifths of the way in half the time", "460")
	v.pass(time.Second)
	want("at the end", "480")
	v.click()
	v.click()
	want("a click completes it", "280")
}

func TestBoxesAnimateWithTheirOwnStyleAndTheStages(t *testing.T) {
	for _, object := range []string{"textbox", "engine"} {
		v := watch(t, "textbox.style→background:red;width:100%¶→one¶"+object+".style→time:2s;left:100px;opacity:.5¶→two¶→three")
		v.click()
		if v.pass(time.Second); v.drawn() != "80,528 1280x192 0.6 1.0 false" {
			t.Errorf("%s, half way: %s", object, v.drawn())
		}
		if v.click(); v.drawn() != "100,528 1280x192 0.5 1.0 false" {
			t.Errorf("%s, after a click: %s", object, v.drawn())
		}
	}
}

func TestChaptersOfPicturesSoundsAndMovies(t *testing.T) {
	film, err := os.ReadFile("../../media/movie/testdata/greys.webm")
	if err != nil {
		t.Fatal(err)
	}
	v := watch(t, "→Last", "en/1.svg", square, "en/2 (Song).opus", "", "en/3.webm", string(film),
		"subtitles/en/0003.vtt", "00:00.0 --> 00:01.0¶(wind)¶", "subtitles/en/en/3.vtt", "00:02.0 --> 00:02.5¶(rain)¶",
		"choose.novella", "label splashscreen:¶    $ renpy.run(Preference('subtitles', 'en'))¶    return¶")
	if got, want := v.drawn(), "280,0 720x720"; got != want {
		t.Errorf("the picture is %q, want %q", got, want)
	}
	if v.click(); v.drawn() != "" {
		t.Errorf("the picture stays during the sound: %s", v.drawn())
	}
	v.click()
	var got []string
	for range 3 {
		v.pass(750 * time.Millisecond)
		got = append(got, v.Status().Subtitle)
	}
	if want := []string{"(wind)", "", "(rain)"}; !slices.Equal(got, want) {
		t.Errorf("the movie's subtitles are %q, want %q", got, want)
	}
}

func TestEmptyHidesABox(t *testing.T) {
	v := watch(t, "textbox.style→background:red¶→one¶wait¶textbox.empty¶wait")
	for _, want := range []string{"0,528 1280x192", ""} {
		if v.click(); v.drawn() != want {
			t.Errorf("got %q, want %q", v.drawn(), want)
		}
	}
}

func TestABoxAnimatesItsSizeThroughLinesThatNeedNoClick(t *testing.T) {
	for css, want := range map[string]string{
		"width:200px":    "0,620 180x100",
		"font-size:20px": "0,540 100x180", // The height is in ems.
	} {
		v := watch(t, "textbox.style→background:red;left:0;width:100px;height:10em;min-height:0;max-height:none;padding:0;font-size:10px¶→one¶"+
			"textbox.style→time:2s;"+css+"¶→two>¶wait→.25¶→three")
		v.click()
		if v.pass(time.Second); v.drawn() != want {
			t.Errorf("%s: got %q, want %q", css, v.drawn(), want)
		}
	}
}

func TestABoxAnimatesItsColour(t *testing.T) {
	v := watch(t, "textbox.style→background:red¶→one¶textbox.style→time:2s;background:blue¶→two")
	if v.click(); v.drawn() == "" {
		t.Error("the box is not red as the animation begins")
	}
	if v.pass(time.Second); v.drawn() != "" {
		t.Error("the box is still red half way")
	}
}

func TestABoxTurnsBackFromWhereItHasGot(t *testing.T) {
	v := watch(t, "textbox.style→background:red;left:0;width:100%¶→one¶textbox.style→time:2s;left:100px¶wait→1¶textbox.style→time:2s;left:0¶→two")
	v.click()
	for _, want := range []string{"80,528 1280x192", "16,528 1280x192", "0,528 1280x192"} {
		if v.pass(time.Second); v.drawn() != want {
			t.Errorf("got %q, want %q", v.drawn(), want)
		}
	}
}
