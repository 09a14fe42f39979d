package explore

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/storygen"
	"github.com/novella-vn/novella/internal/value"
)

// forks returns a story of two-way choices. Each changes a score and sets a flag
// that the next scene reads, after a call that every scene makes.
func forks(n int) string {
	var b strings.Builder
	b.WriteString("default score = 0\ndefault flag_0 = False\nlabel start:\n")
	for i := range n {
		fmt.Fprintf(&b, `label scene_%[1]d:
    call breathe
    if flag_%[1]d:
        "They remember."
    menu:
        "Be kind.":
            $ score += %[3]d
            $ flag_%[2]d = True
        "Be curt.":
            $ score -= 1
            $ flag_%[2]d = False
`, i, i+1, 1+i%3)
	}
	fmt.Fprintf(&b, `    if score == -%d:
        jump alone
    elif score > 1000:
        jump adored
    return
label alone:
    return
label adored:
    return
label breathe:
    "A breath."
    return
`, n)
	return b.String()
}

func checkForks(t testing.TB, r *Result) {
	t.Helper()
	if !r.Complete || len(r.Endings) != 2 || len(r.Findings) != 3 || r.Findings[2].Code != unreachableEnding {
		t.Fatalf("got %+v", r)
	}
}

func TestFortyForks(t *testing.T) { checkForks(t, explored(t, define(t, forks(40)))) }

func BenchmarkFortyForks(b *testing.B) {
	g := define(b, forks(40))
	for b.Loop() {
		r := explored(b, g)
		checkForks(b, r)
		b.ReportMetric(float64(r.States), "states")
	}
}

// unconditional matches what the long story says and shows on every route.
var unconditional = regexp.MustCompile(`(?m)^    (show |scene |(\w+ )?").*$`)

// longStory returns the long story, or just its branches, each on the same line.
func longStory(t testing.TB, lines int, whole bool) *runner.Game {
	t.Helper()
	scripts := map[string]string{}
	for name, data := range storygen.Story(lines) {
		if scripts[name] = string(data); !whole {
			scripts[name] = unconditional.ReplaceAllString(scripts[name], "")
		}
	}
	g, faults := game.FromScripts(scripts)
	if g == nil {
		t.Fatal(faults)
	}
	return g
}

// checkAgainstChance fails for each statement that random playthroughs reach and a search did not.
func checkAgainstChance(t testing.TB, lines int, r *Result, playthroughs int) {
	t.Helper()
	missed := map[diag.Position]bool{}
	for _, statement := range r.coverage.game.Statements() {
		if !r.Reaches(statement) {
			missed[statement.Place().Position()] = true
		}
	}
	g := longStory(t, lines, false)
	ran, random := make([]bool, g.Positions()), rand.New(rand.NewPCG(1, 2))
	for range playthroughs {
		play := runner.New(g, &runner.Persistent{}, seed)
		play.SetWatch(runner.Watch{Step: func(at runner.Position) { ran[at] = true }})
		play.Start("start")
		for in := play.Interaction(); in.Kind != runner.Ended; {
			if err := play.Answer(value.Int(random.IntN(max(len(in.Choices), 1)))); err != nil {
				t.Fatal(err)
			}
		}
	}
	for at, statement := range g.Statements() {
		if ran[at] && missed[statement.Place().Position()] {
			t.Errorf("%s was not reached", statement.Place().Position())
		}
	}
}

func TestLongStory(t *testing.T) {
	g := longStory(t, 1000, true)
	r := explored(t, g)
	if checkAgainstChance(t, 1000, r, 100); !r.Complete {
		t.Errorf("the doubts are %v", r.Doubts)
	}
}

func BenchmarkLongStory(b *testing.B) {
	g := longStory(b, 100_000, true)
	var r *Result
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 30*time.Second)
		r, _ = Run(ctx, g, nil)
		cancel()
	}
	if checkAgainstChance(b, 100_000, r, 1000); r.Complete {
		b.Error("it claims to have been exhaustive")
	}
	b.ReportMetric(float64(r.Reached), "lines")
}
