package paint_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

const repertory = `
default mood = "boat"
image a = "boat"
image a moody = "[mood]"
image a switch = ConditionSwitch("mood == 'star'", "star", "True", "box")
image b = Particles("box", 3, lifetime=(1, 2), spin=40)
image b snow = SnowBlossom("star", 2)
image b frames = Animation("boat", 0.4, "star", 0.9)
image b flicker:
    choice:
        "boat" with Dissolve(0.2)
    choice:
        "star"
    pause random(3, 9) / 10
    repeat
image c:
    contains:
        "box"
        wander
    contains:
        "b flicker"
    on hide:
        linear 0.7 zoom 0.0

transform wander:
    choice:
        ease 0.7 xalign random()
    choice:
        pause 0.5
    choice:
        linear 1.1 ypos 100 rotate 70
    repeat
transform pulse:
    1.5
    linear 0.3 alpha 0.3 matrixcolor HueMatrix(80)
    linear 0.2 alpha 1.0 matrixcolor TintMatrix("#f84")
    repeat 3
transform glide(x):
    ease 2.0 xalign x zoom 1.3 crop (0, 0, 0.9, 30)
transform handled:
    on show:
        alpha 0.0
        linear 1.0 alpha 1.0
    on replace:
        linear 0.5 yoffset -20
        linear 0.5 yoffset 0
    on hide, replaced:
        pause 0.6
        linear 0.9 xoffset 90
        pause 0.6

layeredimage d:
    always "boat" at pulse
    attribute lit "b flicker"
    if mood == "star":
        "star"
`

// improvise writes a story that does all manner of things to the stage.
func improvise(random *rand.Rand, lines int) string {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	image := func() string {
		return pick("a", "a moody", "a switch", "b", "b snow", "b frames", "b flicker", "c", "d", "d lit", "missing")
	}
	at := func() string {
		return pick("", "", " at left", " at wander", " at pulse, right", " at handled", " at glide(0.9)", " at glide(0.1), handled",
			":\n        easein 3.0 xpos absolute(70.5) subpixel True")
	}
	script := repertory + "label start:\n"
	for range lines {
		for range random.IntN(4) {
			script += "    " + pick("show "+image()+at(), "show "+image()+at(), "show "+image()+at(), "show "+image()+" onlayer overlay"+at(),
				"hide "+image(), "hide "+image(), pick("scene "+image()+at(), "camera"+at(), "show layer master"+at()),
				pick("$ mood = 'star'", "$ mood = 'box'", "with dissolve", "pause 0.3")) + "\n"
		}
		script += "    'A line.'\n"
	}
	return script
}

// stills describes the stage at several times after the interaction began.
func (th *theatre) stills() string {
	var all strings.Builder
	for _, after := range []time.Duration{0, 370 * time.Millisecond, 1900 * time.Millisecond, time.Hour} {
		root, next := th.frame(after)
		fmt.Fprintf(&all, "%v until %v: %s\n", after, next, describe(root))
	}
	return all.String()
}

// toLine passes over transitions and pauses, and reports whether a line is next.
func (th *theatre) toLine() bool {
	for in := th.Interaction(); in.Kind != runner.Say && in.Kind != runner.Ended; in = th.Interaction() {
		th.advance(in.Duration)
	}
	return th.Interaction().Kind == runner.Say
}

func TestTheSameFrameAfterALoadAndAfterARollback(t *testing.T) {
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 0))
		script := improvise(random, 16)
		th, other := play(t, smallStage, script), play(t, smallStage, script)
		var seen []string
		for ; th.toLine(); th.advance(time.Duration(random.Int64N(int64(2 * time.Second)))) {
			seen = append(seen, th.stills())
			other.load(th.Runner)
			if got, want := other.stills(), seen[len(seen)-1]; got != want {
				t.Fatalf("seed %d, line %d, after a load:\n%s\nwant:\n%s", seed, len(seen), got, want)
			}
		}
		for i := len(seen) - 1; i >= 0; i-- {
			if !th.RollBack() {
				t.Fatalf("seed %d: cannot roll back to line %d", seed, i+1)
			}
			if got := th.stills(); got != seen[i] {
				t.Fatalf("seed %d, line %d, after a rollback:\n%s\nwant:\n%s", seed, i+1, got, seen[i])
			}
		}
	}
}

// load goes on from a save of another playthrough.
func (th *theatre) load(from *runner.Runner) {
	th.t.Helper()
	snapshot, err := save.Take(from, time.Time{}, 0)
	if err != nil {
		th.t.Fatal(err)
	}
	data, err := save.Encode(snapshot)
	if err != nil {
		th.t.Fatal(err)
	}
	loaded, err := save.Decode(data, th.Game(), runner.NewPersistent())
	if err != nil {
		th.t.Fatal(err)
	}
	th.Runner = loaded.Runner
}

// The player draws nothing until the time that a frame gives, so a frame that
// gives too late a time freezes an animation.
func TestNothingChangesBeforeTheNextTime(t *testing.T) {
	rests := 0
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		th := play(t, smallStage, improvise(random, 12))
		for ; th.toLine(); th.advance(time.Duration(random.Int64N(int64(time.Second)))) {
			for after := time.Duration(0); after < 3*time.Second; after += 230 * time.Millisecond {
				root, next := th.frame(after)
				if next <= after {
					continue
				}
				if rests++; next == display.Never {
					next = after + time.Minute
				}
				if later, _ := th.frame(next - 1); describe(later) != describe(root) {
					t.Fatalf("seed %d: from %v to %v,\n%s\nbecame\n%s", seed, after, next, describe(root), describe(later))
				}
			}
		}
	}
	if rests < 500 {
		t.Errorf("only %d frames were at rest", rests)
	}
}
