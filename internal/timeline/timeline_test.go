package timeline_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

const definitions = `
define config.python = True
define far = 400
default near = 40
transform appear(wait=0):
    alpha 0.0
    pause wait
    linear 2.0 alpha 1.0
transform to(x, seconds=1.0):
    linear seconds xpos x
transform endless:
    endless
init python:
    def drift(t, st, at):
        t.xpos = int(100 * min(st, 1))
        return 0.25 if st < 1 else None
    def broken(t, st, at):
        t.xpos = 7
        return 1 / 0
    def squared(t):
        return t * t
`

// block is a timeline as a story has applied it.
type block struct {
	world     timeline.World
	transform value.Value
}

// parse reads a block of ATL whose lines are parted by "; ".
func parse(t testing.TB, lines string) block {
	t.Helper()
	return parseIn(t, "s.novella", lines)
}

func parseIn(t testing.TB, file, lines string) block {
	t.Helper()
	script := definitions + "label start:\n    show a:\n        " + strings.ReplaceAll(lines, "; ", "\n        ") + "\n    $ near = 0\n    'x'\n"
	g, faults := game.FromScripts(map[string]string{file: script})
	if g == nil {
		t.Fatal(faults)
	}
	r := runner.New(g, runner.NewPersistent(), 1)
	r.Start("start")
	image, ok := r.State().Stage.Find("a", "")
	if !ok {
		t.Fatalf("%s: %v", lines, r.Interaction().Fault)
	}
	view := runner.NewView(g, runner.NewPersistent(), nil)
	view.Refresh(r)
	return block{view, image.Motion.Links[0].Transform}
}

func (b block) compile(seed uint64) *timeline.Program {
	return timeline.Compile(b.world, b.transform, seed)
}

// at returns the frame some seconds after it was shown, with some later events.
func (b block) at(seconds float64, later ...timeline.Event) *timeline.Frame {
	events := append(timeline.Events{{Name: timeline.Show}}, later...)
	return b.compile(1).At(b.world, timeline.Start{Events: events}, timeline.Seconds(seconds))
}

func event(name string, seconds float64) timeline.Event {
	return timeline.Event{Name: name, At: timeline.Seconds(seconds)}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

// xpos is the position in a room 1000 pixels wide.
func xpos(f *timeline.Frame) float64 { return f.Length(timeline.XPos).In(1000) }

const year = 365 * 24 * 3600

func TestPositionAtChosenTimes(t *testing.T) {
	type at map[float64]float64
	for lines, want := range map[string]at{
		"xpos 100; linear 2.0 xpos 300":                                 {0: 100, 0.5: 150, 2: 300, 9: 300},
		"xpos 100; linear 1.0 xpos 0.5":                                 {0.5: 300, 1: 500},
		"ease 1.0 xpos 1.0":                                             {0.25: 146.4466, 0.5: 500},
		"easein 1.0 xpos 1.0":                                           {0.5: 707.1068},
		"easeout 1.0 xpos 1.0":                                          {0.5: 292.8932},
		"warp squared 2.0 xpos 100":                                     {1: 25},
		"linear 0 xpos 10; pause 0; 0.5; xpos 20":                       {0: 10, 0.499: 10, 0.5: 20},
		"pause -1; linear 1.0 xpos 10":                                  {0.5: 5},
		"linear 1.0 right":                                              {0.25: 250},
		"to(100); to(0, seconds=4.0)":                                   {0.5: 50, 2: 75},
		"linear 1.0 xpos far + 40":                                      {0.5: 220},
		"xpos 0; linear 0.5 xpos 100; repeat":                           {0.25: 50, 0.5: 0, 0.6: 20, year + 0.1: 20},
		"linear 1.0 xpos 100; linear 1.0 xpos 50; repeat":               {0.5: 50, 2.5: 75, year + 0.5: 75},
		"xpos 0; linear 1.0 xpos 100; repeat 3":                         {2.5: 50, 3.5: 100},
		"xpos 0; linear 1.0 xpos 100; repeat 1000000":                   {999999.5: 50, 1000000.5: 100},
		"xpos 5; repeat":                                                {0: 5, 7: 5},
		"block:;  xpos 0;  linear 1 xpos 10;  repeat 2; xpos 99":        {1.5: 5, 2: 99},
		"parallel:;  linear 1 xpos 10; parallel:;  3.0; xpos 99":        {0.5: 5, 2.9: 10, 3: 99},
		"linear 4.0 xpos 400; time 1.0; linear 1.0 xpos 0":              {0.5: 50, 1.5: 50, 3: 0},
		"xpos 1; time 2.0; xpos 2; time 3.0; xpos 3":                    {1.9: 1, 2: 2, 2.9: 2, 3: 3},
		"xpos 0; linear 1.0 xpos 0 knot 100":                            {0.5: 50},
		"xpos 0; linear 1.0 xpos 0 knot 100 knot 300":                   {0.5: 150},
		"function drift; linear 1.0 xpos 0":                             {0.5: 50, 1.25: 75},
		"on show:;  linear 1 xpos 10;  event b; on b:;  xpos 99":        {0.5: 5, 1: 99},
		"on show:;  xpos 0;  linear 1 xpos 10;  event show":             {1.5: 5, year + 0.25: 2.5},
		"on show:;  1.0; on default:;  linear 1 xpos 10":                {1.5: 5},
		"pos (500, 0); around (500, 100); linear 4 clockwise circles 1": {1: 600, 2: 500, 3: 400},
	} {
		b := parse(t, lines)
		for seconds, x := range want {
			if f := b.at(seconds); !near(xpos(f), x) || f.Fault != nil {
				t.Errorf("%s at %v s: xpos %v, want %v (%v)", lines, seconds, xpos(f), x, f.Fault)
			}
		}
		if faults := b.compile(1).Faults; len(faults) > 0 {
			t.Errorf("%s: %v", lines, faults)
		}
	}
}

// https://github.com/renpy/renpy/issues/3520
func TestAPauseOfZeroDoesNotFreeze(t *testing.T) {
	b := parse(t, "appear(0)")
	for seconds, want := range map[float64]float64{0: 0, 1: 0.5, 2: 1, 5: 1} {
		if got := b.at(seconds).Number(timeline.Alpha); !near(got, want) {
			t.Errorf("alpha %v at %v s", got, seconds)
		}
	}
}

func TestOnlyRenpysBlocksReadVariablesAndOnlyOnce(t *testing.T) {
	if got := xpos(parseIn(t, "s.rpy", "xpos near").at(0)); got != 40 {
		t.Errorf("xpos %v, want the 40 that near was at the show statement", got)
	}
	if faults := parse(t, "xpos near").compile(1).Faults; len(faults) != 1 || !strings.Contains(faults[0].Error(), "only defined names") {
		t.Errorf("got %v", faults)
	}
}

func TestNextChange(t *testing.T) {
	b := parse(t, "xpos 1; pause 2; linear 1 xpos 2; function drift")
	for seconds, want := range map[float64]time.Duration{
		0: 2 * time.Second, 2.5: 2500 * time.Millisecond, 3.5: 3750 * time.Millisecond, 5: timeline.Never,
	} {
		if got := b.at(seconds).Next; got != want {
			t.Errorf("at %v s the next change is at %v, want %v", seconds, got, want)
		}
	}
}

func TestPictureLines(t *testing.T) {
	f := parse(t, "'one'; 1.0; 'two' with dissolve; 2.0; repeat").at(7.5)
	if f.Picture.Source != value.Str("two") || f.Previous.Source != value.Str("one") || f.Picture.Since != 7*time.Second || f.Transition == nil {
		t.Errorf("got %+v after %+v with %v", f.Picture, f.Previous, f.Transition)
	}
}

func TestHandlersStartFromWhereTheLastGotTo(t *testing.T) {
	b := parse(t, "on hover:;  linear 1 xpos 100; on idle:;  linear 1 xpos 0; on hide:;  linear 2 xpos 500")
	if got := xpos(b.at(2, event("selected_hover", 1), event("idle", 1.5))); !near(got, 25) {
		t.Errorf("xpos %v, want 25", got)
	}
	for name, want := range map[string]time.Duration{timeline.Hide: 2 * time.Second, timeline.Replaced: 0} {
		if got := b.compile(1).Lingers(b.world, timeline.Events{event(name, 3)}); got != want {
			t.Errorf("lingers %v after %s, want %v", got, name, want)
		}
	}
	b = parse(t, "on hide:;  linear 1 xpos 5;  repeat")
	if got := b.compile(1).Lingers(b.world, timeline.Events{event(timeline.Hide, 3)}); got != time.Minute {
		t.Errorf("an endless handler lingers %v", got)
	}
}

func TestChoicesFollowTheirWeightsAndTheSeed(t *testing.T) {
	b := parse(t, "choice 3:;  xpos 1; choice:;  xpos 0; choice 0:;  xpos 9999; 1.0; repeat")
	const seeds, turns = 20, 200
	total, patterns := 0.0, map[[turns]float64]bool{}
	for seed := range uint64(seeds) {
		var pattern [turns]float64
		p, again := b.compile(seed), b.compile(seed)
		for i := range pattern {
			pattern[i] = xpos(p.At(b.world, timeline.Start{}, time.Duration(i)*time.Second))
			if later := xpos(again.At(b.world, timeline.Start{}, time.Duration(i)*time.Second+time.Second/2)); later != pattern[i] {
				t.Fatalf("seed %d changed its mind in turn %d", seed, i)
			}
			total += pattern[i]
		}
		patterns[pattern] = true
	}
	if share := total / seeds / turns; math.Abs(share-0.75) > 0.03 || len(patterns) != seeds {
		t.Errorf("the first was chosen %v of the time, in %d patterns", share, len(patterns))
	}
}

func TestARandomLoopIsSmoothAfterAYear(t *testing.T) {
	b := parse(t, "choice:;  linear 0.7 xpos 0; choice:;  linear 1.3 xpos 100; repeat")
	p := b.compile(5)
	at := func(i int) float64 {
		return xpos(p.At(b.world, timeline.Start{}, year*time.Second+time.Duration(i)*100*time.Millisecond))
	}
	travelled := 0.0
	for i := range 3000 {
		step := math.Abs(at(i+1) - at(i))
		if travelled += step; step > 100/0.7*0.1+1e-6 {
			t.Fatalf("a jump of %v at step %d", step, i)
		}
	}
	if travelled < 1000 {
		t.Errorf("it moved only %v", travelled)
	}
}

func TestRandomExpressionsFollowTheSeed(t *testing.T) {
	b := parse(t, "xpos random(0, 1000000)")
	x := func(seed uint64) float64 { return xpos(b.compile(seed).At(b.world, timeline.Start{}, 0)) }
	if first, again, other := x(1), x(1), x(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave %v, %v and %v", first, again, other)
	}
}

func TestAFaultIsNamedAndTheRestRuns(t *testing.T) {
	for lines, want := range map[string]string{
		"xpos nowhere":                        "nowhere",
		"xpos 'far'":                          "xpos takes a number, not 'far'",
		"pos 3":                               "pos takes a tuple of 2 values",
		"fit 'snug'":                          "fit takes one of",
		"matrixcolor 3":                       "takes a colour matrix",
		"pause 'long'":                        "a number is needed here",
		"linear 0 appear":                     "only a transform that just sets properties",
		"shader 'ripple'":                     `"shader" is not supported`,
		"function broken":                     "division by zero",
		"xpos float('nan')":                   "takes a number",
		"contains:;  xpos 'far'":              "takes a number",
		"linear 0 pos (1, 1) knot 3":          "takes a tuple",
		"linear 0 xpos 1 knot undefined_knot": "undefined_knot",
	} {
		b := parse(t, lines+"; ypos 8")
		f := b.at(0)
		err := errors.Join(append(b.compile(1).Faults, f.Fault)...)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "s.novella:") {
			t.Errorf("%s: got %v, want %q", lines, err, want)
		}
		if xpos(f) != 0 || f.Length(timeline.YPos).Pixels != 8 {
			t.Errorf("%s: at %+v", lines, f.Placement())
		}
	}
}

func TestATimelinePastTheLimitOfStepsSaysSoOnce(t *testing.T) {
	for _, line := range []string{"xpos 1", "appear"} {
		faults := parse(t, strings.Repeat(line+"; ", 100_000)+line).compile(1).Faults
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), "more than 100000 steps") || !strings.HasPrefix(faults[0].Error(), "s.novella:") {
			t.Errorf("%s: got %.300v", line, faults)
		}
	}
}

func TestRunawayTimelinesStop(t *testing.T) {
	if faults := parse(t, "endless").compile(1).Faults; len(faults) == 0 || !strings.Contains(faults[0].Error(), "includes itself") {
		t.Errorf("got %v", faults)
	}
	nested := "choice:;      0.000001"
	nested = "block:;  block:;   block:;    " + nested + ";    repeat 999;   repeat 999;  repeat 999; repeat"
	if f := parse(t, nested).at(year); f.Fault == nil {
		t.Error("loops of choices nested four deep were played in full")
	}
	gone := block{parse(t, "xpos 1").world, value.NewRecord("Timeline").With("timeline id", value.Str("transform gone"))}
	if faults := gone.compile(1).Faults; len(faults) != 1 || !strings.Contains(faults[0].Error(), "transform gone") {
		t.Errorf("got %v", faults)
	}
}

func TestEveryWarperRunsFromZeroToOne(t *testing.T) {
	for _, name := range story.Warpers() {
		curve, _ := timeline.Warper(name)
		// The exponential curves miss their ends by a thousandth, as Ren'Py's do.
		if name != "instant" && math.Abs(curve(0)) > 0.001 || math.Abs(curve(1)-1) > 0.001 {
			t.Errorf("%s runs from %v to %v", name, curve(0), curve(1))
		}
	}
}

func TestASnapshotHandsOnEveryLastingProperty(t *testing.T) {
	b := parse(t, "linear 2.0 zoom 3.0 rotate 45 xysize (0.5, 101) crop (1, 2, 30, 0.5) offset (3, 4) alpha 0.0 matrixcolor HueMatrix(90); fit 'cover' subpixel True")
	for _, seconds := range []float64{1, 2} {
		f := b.at(seconds)
		heir := timeline.Compile(b.world, value.NewRecord("Transform"), 0).At(b.world, timeline.Start{Properties: f.Snapshot()}, 0)
		for slot := timeline.XOffset; slot <= timeline.Perspective; slot++ {
			if heir.Length(slot) != f.Length(slot) {
				t.Errorf("at %v s slot %d is %v, want %v", seconds, slot, heir.Length(slot), f.Length(slot))
			}
		}
		if heir.Fit() != f.Fit() || heir.Color != f.Color {
			t.Errorf("at %v s: fit %q, colour %v", seconds, heir.Fit(), heir.Color)
		}
	}
}

func BenchmarkAt(b *testing.B) {
	flicker := parse(b, "parallel:;  ease 1 xoffset 9;  ease 1 xoffset 0;  repeat; parallel:;  choice:;   linear 0.1 alpha 0.5;  choice:;   linear 0.2 alpha 1.0;  repeat")
	p := flicker.compile(1)
	for b.Loop() {
		p.At(flicker.world, timeline.Start{}, time.Hour)
	}
}
