package paint_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/value"
)

// describe lists what a display list draws, from the back, each with the box it
// covers and whatever its groups do to it.
func describe(root display.Node) string {
	var items []string
	var walk func(n display.Node, m display.Matrix, effects string)
	walk = func(n display.Node, m display.Matrix, effects string) {
		add := func(what string, r display.Rect) {
			r = m.Bounds(r)
			items = append(items, fmt.Sprintf("%s %.6g,%.6g %.6gx%.6g%s", what, r.X, r.Y, r.W, r.H, effects))
		}
		switch n := n.(type) {
		case *display.Group:
			for _, child := range n.Children {
				walk(child, n.Matrix.Then(m), effects+describeEffects(n))
			}
		case *display.Blend:
			walk(n.From, m, fmt.Sprintf("%s from %.6g", effects, n.Amount))
			walk(n.To, m, fmt.Sprintf("%s to %.6g", effects, n.Amount))
		case *display.Picture:
			add(n.Picture.Path(), n.Dst)
		case *display.Bitmap:
			add("bitmap", n.Dst)
		case *display.Fill:
			add(fmt.Sprintf("#%02x%02x%02x", n.Color.R, n.Color.G, n.Color.B), n.Rect)
		case *display.Text:
			add("text", display.Rect{W: n.Layout.Width, H: n.Layout.Height})
		}
	}
	walk(root, display.Identity(), "")
	return strings.Join(items, "; ")
}

func describeEffects(g *display.Group) (s string) {
	if g.Alpha != 1 {
		s += fmt.Sprintf(" alpha %.6g", g.Alpha)
	}
	if g.Clip != nil {
		s += fmt.Sprintf(" clip %.6g", *g.Clip)
	}
	if g.Color != nil {
		s += fmt.Sprintf(" colour %.6g", *g.Color)
	}
	if g.Mask != nil {
		s += " masked"
	}
	return s
}

// staged plays statements that are parted by "; ", up to a line.
func staged(t testing.TB, definitions, statements string) *theatre {
	t.Helper()
	return play(t, smallStage, definitions+"\nlabel start:\n    "+strings.ReplaceAll(statements, "; ", "\n    ")+"\n    'x'\n    'y'\n")
}

func TestDisplayLists(t *testing.T) {
	const definitions = `
define config.python = True
default which = "star"
init python:
    def clock(st, at, step):
        return Solid("#f00", xysize=(int(st * step), 5)), 0.5
`
	for statements, want := range map[string]string{
		"scene black":                                                                         "#000000 0,0 400x300",
		"scene white":                                                                         "#ffffff 0,0 400x300",
		"show boat at midleft":                                                                "boat.svg 40,210 120x90",
		"show boat at midright":                                                               "boat.svg 240,210 120x90",
		"show star at fullscreen":                                                             "star.svg 0,-50 400x400",
		"show boat:;     xpos absolute(10.5)":                                                 "boat.svg 10,0 120x90",
		"show boat:;     xpos 0.001 subpixel 1":                                               "boat.svg 0.4,0 120x90",
		"show boat:;     alpha 0.0":                                                           "",
		"show boat:;     xpos 100;     linear 2.0 xpos 0.5":                                   "boat.svg 150,0 120x90",
		"show boat at right:;     linear 2.0 xalign 0.0":                                      "boat.svg 140,210 120x90",
		"show boat:;     xoffset 9 zoom 2.0; show boat at default":                            "boat.svg 140,210 120x90",
		"show boat:;     on hide:;         linear 0.5 xpos 99; hide boat":                     "",
		"show expression '[which].svg' as a; $ which = 'box'":                                 "box.svg 182,264 36x36",
		"show expression DynamicImage(['absent.png', 'box']) as a":                            "box.svg 182,264 36x36",
		"show expression DynamicDisplayable(clock, 30) as a":                                  "#ff0000 185,295 30x5",
		"show expression DynamicDisplayable('which') as a":                                    "star.svg 155,210 90x90",
		"show expression ConditionSwitch('False', 'box') as a":                                "",
		"show expression Animation('box', 0.2, 'star') as a":                                  "star.svg 155,210 90x90",
		"show expression Crop((6, 6, 10, 20), 'box') as a":                                    "box.svg 189,274 36x36 clip {6 6 10 20}",
		"show box onlayer overlay; show star onlayer rain; show boat; camera:;     xoffset 5": "boat.svg 145,210 120x90; star.svg 155,210 90x90; box.svg 182,264 36x36",
	} {
		th := staged(t, definitions, statements)
		if root, _ := th.frame(time.Second); describe(root) != want || len(th.warnings) > 0 {
			t.Errorf("%s\n got %s %q\nwant %s", statements, describe(root), th.warnings, want)
		}
	}
}

func TestAStillStageNeverAsksForAFrame(t *testing.T) {
	th := staged(t, "", "scene bg; show boat at left; show text 'Hello'; show star:;     linear 1.0 xalign 1.0")
	for after, want := range map[time.Duration]time.Duration{time.Millisecond: time.Millisecond, time.Second: display.Never} {
		if _, next := th.frame(after); next != want {
			t.Errorf("at %v the next change is at %v", after, next)
		}
	}
}

func TestAMissingSceneIsABackgroundWhateverItsTag(t *testing.T) {
	for statements, want := range map[string]bool{"scene harbour": true, "scene harbour; show harbour night": true, "show cg x": true, "show harbour": false} {
		root, _ := staged(t, "", statements).frame(0)
		if got := !strings.Contains(describe(root), "bitmap"); got != want {
			t.Errorf("%s: %s", statements, describe(root))
		}
	}
}

func TestBadSourcesWarnOnceAndLeaveTheRest(t *testing.T) {
	const definitions = `
image echo = Fixed("boat", "echo")
image deep:
    "deep"
define tiles = Transform(Transform("box", xtile=99, ytile=99), xtile=99, ytile=99)
define flakes = SnowBlossom(SnowBlossom("box", 999, fast=True), 999, fast=True)
define twice = [Fixed(*[Fixed(*[Fixed(*["box"] * 99)] * 99)] * 99)][0]
`
	for source, want := range map[string]string{
		`"#12"`:                           `"#12" is not a colour`,
		`Solid("mauve-ish")`:              "is not a colour",
		`"absent.png"`:                    "absent.png",
		`"a [nothing]"`:                   "nothing",
		`17`:                              "not an image",
		`dissolve`:                        "not an image",
		`"echo"`:                          `"echo" contains itself`,
		`"deep"`:                          `"deep" contains itself`,
		`twice`:                           "too many parts",
		`tiles`:                           "too many parts",
		`flakes`:                          "too many parts",
		`ConditionSwitch("1 +", "box")`:   `in the condition "1 +"`,
		`ConditionSwitch("1 / 0", "box")`: "division by zero",
		`DynamicDisplayable(len)`:         "in a DynamicDisplayable",
		`At("box", 3)`:                    "3 is not a transform",
		`Transform("box", zoom="big")`:    "zoom takes a number",
	} {
		th := staged(t, definitions, "show star at left; show expression "+source+" as a")
		th.frame(0)
		root, _ := th.frame(time.Second)
		if n := strings.Count(strings.Join(th.warnings, "\n"), want); n == 0 || len(slices.Compact(slices.Sorted(slices.Values(th.warnings)))) != len(th.warnings) {
			t.Errorf("%s: warnings %q, want %q", source, th.warnings, want)
		}
		if got := describe(root); !strings.HasPrefix(got, "star.svg 0,210 90x90") {
			t.Errorf("%s: %.80s", source, got)
		}
	}
}

func TestAbsurdNumbersDrawLittleAndNothingInfinite(t *testing.T) {
	for _, n := range []string{"0", "-5", "1e300", "-1e300", "float('inf')", "float('nan')", "9000000000000000000"} {
		for _, source := range []string{
			`Transform("box", zoom=N, rotate=N, xpos=N, alpha=1)`, `Transform("box", crop=(N, N, N, N), xysize=(N, N), fit="cover")`,
			`Transform("box", xtile=N, ypan=N)`, `Transform("box", maxsize=(N, N))`, `Transform("box", perspective=True, zpos=N)`,
			`Frame("box", N, N, tile=True)`, `Tile("box", xsize=N, ysize=10)`, `HBox(Null(N, N), "box", spacing=N)`,
			`Composite((N, N), (N, N), "box")`, `Text("x", size=N, kerning=N)`, `Animation("box", N, "star", N)`,
			`Particles("box", N, yspeed=N, gravity=N, lifetime=1, border=N)`, `SnowBlossom("box", 3, border=N, start=N)`,
			`Fixed(Null(N, N), "box", xfit=True, fit_first=True)`,
		} {
			source = strings.NewReplacer("Null", "Null", "N", n).Replace(source)
			root, _ := staged(t, "", "show expression "+source+" as a").frame(time.Second)
			if got := describe(root); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") || strings.Count(got, ";") > 10_000 {
				t.Errorf("%s: %.120s", source, got)
			}
		}
	}
}

// reel is a movie of 80 by 40 pixels that lasts two seconds, at ten frames a second.
type reel struct{ asked []string }

func (r *reel) Frame(file string, loop bool, t time.Duration) (display.Bitmap, display.Size, time.Duration) {
	r.asked = append(r.asked, file)
	if !loop && t >= 2*time.Second {
		return display.Bitmap{}, display.Size{}, display.Never
	}
	return display.Bitmap{Pixels: image.NewRGBA(image.Rect(0, 0, 80, 40))}, display.Size{W: 80, H: 40}, t + time.Second/10
}

func TestMovies(t *testing.T) {
	for arguments, want := range map[string]string{
		`play="m.webm"`:                          "bitmap 160,260 80x40",
		`play="m.webm", size=(400, 300)`:         "bitmap 0,0 400x300 clip {0 0 80 40}",
		`play="m.webm", mask="k.webm"`:           "bitmap 160,260 80x40 masked",
		`play="m.webm", side_mask=True`:          "bitmap 180,260 80x40 masked clip {0 0 40 40}",
		`play="m.webm", loop=False, image="box"`: "box.svg 182,264 36x36",
	} {
		th := staged(t, "", "show expression Movie("+arguments+") as a")
		movies := &reel{}
		th.painter.Movies = movies
		root, next := th.frame(3 * time.Second)
		if playing := next == 3100*time.Millisecond; describe(root) != want || playing != strings.HasPrefix(want, "bitmap") || movies.asked[0] != "m.webm" {
			t.Errorf("%s: got %s until %v", arguments, describe(root), next)
		}
	}
}

func TestPrefixesAndLocalsFillInANameInAScreen(t *testing.T) {
	th := staged(t, "image hover_tab = 'star'\nimage tab = 'box'", "pass")
	for prefix, want := range map[string]string{"hover_": "star.svg 0,0 90x90", "idle_": "box.svg 0,0 36x36"} {
		c := paint.Context{Room: smallStage, Prefixes: []string{"selected_", prefix}, Locals: map[string]value.Value{"part": value.Str("tab")}}
		if got := describe(th.painter.DrawIn(th.view, value.Str("[prefix_][part]"), c).Node); got != want {
			t.Errorf("%s: got %s", prefix, got)
		}
	}
}

func TestStageFilesFindsEveryFrameAndBranch(t *testing.T) {
	th := staged(t, `
image blink:
    "boat"
    9.0
    ConditionSwitch("False", Flip("star"), "True", "absent.png")
transform framed:
    9.0
    "box.svg"
`, "show blink at framed; show text 'damaged.png'")
	th.view.Refresh(th.Runner)
	if got := paint.StageFiles(th.view, th.State().Stage); !slices.Equal(got, []string{"boat.svg", "star.svg", "box.svg"}) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkLayers(b *testing.B) {
	th := staged(b, repertory, "scene a; show d lit at left, wander; show b flicker at glide(0.5); show c at pulse; camera at glide(0.2)")
	th.view.Refresh(th.Runner)
	for b.Loop() {
		th.painter.Layers(th.view, th.State().Stage, time.Second)
	}
}
