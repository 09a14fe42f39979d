package explore

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

func define(t testing.TB, script string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"script.novella": script})
	if g == nil {
		t.Fatalf("%s\n%s", faults.Report(), script)
	}
	return g
}

// explored searches a game, and plays again every route that comes of it.
func explored(t testing.TB, g *runner.Game) *Result {
	t.Helper()
	r, err := Run(t.Context(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	replayAll(t, g, r)
	return r
}

func replayAll(t testing.TB, g *runner.Game, r *Result) {
	t.Helper()
	for _, e := range r.Endings {
		s, err := trace.Run(g, e.Route.Options, func(trace.Record) error { return nil })
		if err != nil || s.Interaction().Kind != runner.Ended || g.EndingAt(s.State().At) != e.Label {
			t.Errorf("%v does not reach %s: %v", e.Route.Args(), e.Label, err)
		}
	}
	for _, f := range r.Findings {
		if f.Route == nil {
			continue
		}
		options, last, told := f.Route.Options, "", ""
		options.Notify = func(message string) { told += message }
		if f.Code == noWayOut {
			options.StopAfter, options.Random = 1000, true
		}
		s, err := trace.Run(g, options, func(record trace.Record) error { last = record.Kind; return nil })
		switch {
		case f.Severity == diag.Error:
			if !strings.Contains(fmt.Sprint(err, told), f.Error()) {
				t.Errorf("%v gives %v, want %v", f.Route.Args(), err, f)
			}
		case last != trace.Stopped:
			t.Errorf("%v ends with %s (%v), want it to stop for %v", f.Route.Args(), last, err, f)
		case f.Code != noWayOut && f.Code != missingFile && f.Code != unknownImage: // Those are seen at the next line.
			if at := g.Statement(s.State().At).Place(); at.Position().Line != f.Span.Position().Line && s.Interaction().Kind != runner.Menu {
				t.Errorf("%v stops at %s, want %v", f.Route.Args(), at.Position(), f)
			}
		}
	}
}

var expectation = regexp.MustCompile(`# want: (.*)`)

// wanted returns the findings that a script's comments ask for, as "line code".
func wanted(script string) (want []string) {
	for i, line := range strings.Split(script, "\n") {
		if m := expectation.FindStringSubmatch(line); m != nil {
			want = append(want, fmt.Sprint(i+1, " ", m[1]))
		}
	}
	return want
}

func brief(findings []Finding) (got []string) {
	for _, f := range findings {
		got = append(got, fmt.Sprint(f.Span.Position().Line, " ", f.Code))
	}
	return got
}

func TestStories(t *testing.T) {
	for _, c := range stories {
		t.Run(c.name, func(t *testing.T) {
			g := define(t, c.script)
			r := explored(t, g)
			if got, want := brief(r.Findings), wanted(c.script); !slices.Equal(got, want) {
				t.Errorf("found %q, want %q\n%v", got, want, r.Findings)
			}
			var endings, doubts []string
			for _, e := range r.Endings {
				endings = append(endings, strings.TrimSpace(e.Label+" "+strings.Join(e.Route.Args(), " ")))
			}
			if got := strings.Join(endings, "; "); !regexp.MustCompile("^" + c.endings + "$").MatchString(got) {
				t.Errorf("the endings are %q, want %q", got, c.endings)
			}
			for _, d := range r.Doubts {
				doubts = append(doubts, d.Reason)
			}
			if r.Complete != (c.doubt == "") || !strings.Contains(strings.Join(doubts, "\n"), c.doubt) {
				t.Errorf("complete is %v with the doubts %q, want %q", r.Complete, doubts, c.doubt)
			}
			if unknown := r.Lines - r.Reached - r.Unreachable; unknown != c.unknown {
				t.Errorf("%d lines are unknown, want %d", unknown, c.unknown)
			}
		})
	}
}

const planted = `
define ada = Character("Ada")
default coins = 0
default met = False
default lied = False
default title = "Miss"
label start:
    menu:
        "Meet Ada.":
            $ met = True
        "Lie.":
            $ lied = True
            $ title = 3
    menu:
        "Work.":
            $ coins += 1
        "Rest.":
            pass
    menu:
        "Label":
            jump harbor # want: unknown-label
        "Image":
            show ferry # want: unknown-image
        "Sound":
            play sound "bell.ogg" # want: missing-file
        "Speaker":
            bea "Hello." # want: unknown-speaker
        "Tag":
            ada "{bold}Hello." # want: bad-text-tag
        "Rare" if lied and coins == 1:
            $ coins = purse # want: undefined-name
        "Condition":
            if luck > 1: # want: undefined-name
                pass
        "Dialogue":
            "I have [gold]." # want: undefined-name
        "Type":
            $ met = "day " + 1 # want: type-error
        "Arguments":
            call greet(1, 2) # want: wrong-arguments
        "Both" if met and lied: # want: never-offered
            jump wedding
        "Loop":
            jump limbo
        "Combination" if coins == 1:
            $ title = title + "."  # want: story-error
    return
    "After." # want: unreachable-code
label greet(who):
    return
label limbo:
    "Again."
    jump limbo # want: endless-loop
label wedding: # want: unreachable-ending
    "Bells."
    return
`

func TestPlantedFaults(t *testing.T) {
	g := define(t, planted)
	found := explored(t, g).With(lint.Game(g, nil))
	if got, want := brief(found), wanted(planted); !slices.Equal(got, want) {
		t.Errorf("found %q,\nwant  %q", got, want)
	}
	for _, f := range found {
		if f.Severity == diag.Error && f.Route == nil {
			t.Errorf("%v has no replay", f)
		}
		if f.Code == "story-error" && !slices.Equal(f.Route.Choose, []int{1, 0, 11}) {
			t.Errorf("the combination is %v", f.Route.Args())
		}
	}
}

func TestTextIsLaidOut(t *testing.T) {
	script := `
default gift = "a pear"
label start:
    "Plain, {b}bold{/b} and naïve."
    "A private {i}mark:{/i} ` + "\U0010FFF0" + `" # want: missing-glyph
    menu:
        "A caption."
        "Take ` + "\U0010FFF0" + `.": # want: missing-glyph
            $ gift = "a pear and " * 150
        "Leave.":
            pass
    "I have [gift]." # want: text-overflow
    if gift:
        return
`
	r := explored(t, define(t, script))
	if got, want := brief(r.Findings), wanted(script); !slices.Equal(got, want) || !strings.Contains(r.Findings[0].Message, "U+10FFF0") {
		t.Errorf("found %q, want %q\n%v", got, want, r.Findings)
	}
}

func TestOwnSayScreenRunsOffTheStage(t *testing.T) {
	script := `
screen say(who, what):
    text what id "what" pos (700, 640) xsize 560 min_width 700
label start:
    "Short."
    "` + strings.Repeat("Rather long. ", 30) + `" # want: text-overflow
`
	if got, want := brief(explored(t, define(t, script)).Findings), wanted(script); !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestOutOfTimeProvesNothing(t *testing.T) {
	g := define(t, `
default n = 0
label start:
    menu:
        "More.":
            $ n += 1
            jump start
        "Never." if n < 0:
            "Unseen."
        "Done.":
            return
`)
	ctx, cancel := context.WithCancel(t.Context())
	r, err := Run(ctx, g, func(p Progress) {
		if p.Endings > 0 {
			cancel()
		}
	})
	cancel()
	if err != nil || r.Complete || len(r.Findings) > 0 || r.Unreachable > 0 || len(r.Gaps) != 1 || r.Gaps[0].Proved || len(r.Endings) != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestWalkthrough(t *testing.T) {
	g := define(t, `
define config.title = "Tide"
label start:
    if persistent.sailed:
        jump far_shore
    input name "Your name?"
    menu:
        "Well, [name]?"
        "Stay.":
            return
        "Sail <b>*now*</b>.":
            $ persistent.sailed = True
            return
label far_shore:
    "Land."
`)
	const want = `# Tide: a walkthrough

## start

1. Type **Alex** (after “Your name?”)
2. Choose **Stay.** (after “Well, Alex?”)

## far\_shore

1. Type **Alex** (after “Your name?”)
2. Choose **Sail \<b\>\*now\*\</b\>.** (after “Well, Alex?”)
3. Read to the end, and start a new game
`
	if got, err := explored(t, g).Walkthrough(g); got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestLantern(t *testing.T) {
	g, faults := game.Open("../../examples/lantern")
	if g == nil {
		t.Fatal(faults)
	}
	if r := explored(t, g); !r.Complete || r.Reached != r.Lines || len(r.Endings) != 3 || len(r.Findings) > 0 {
		t.Errorf("got %+v", r)
	}
}
