package trace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

// run returns a transcript on one line, with each notice in brackets.
func run(t *testing.T, g *runner.Game, o Options) string {
	t.Helper()
	var lines []string
	o.Notify = func(message string) { lines = append(lines, "["+message+"]") }
	_, err := Run(g, o, func(r Record) error {
		lines = append(lines, brief([]Record{r})...)
		return nil
	})
	if failed := strings.HasPrefix(lines[len(lines)-1], "<error>"); failed != (err != nil) {
		t.Errorf("the error is %v after %q", err, lines)
	}
	return strings.Join(lines, " ")
}

func check(t *testing.T, g *runner.Game, o Options, want string) {
	t.Helper()
	if got := run(t, g, o); got != want {
		t.Errorf("with %+v:\n got %s\nwant %s", o, got, want)
	}
}

const walk = `label start:
    "A"
    pause
    input name "Name?"
    menu:
        "Which?"
        "Left":
            "L"
        "Right":
            "R"
    "Z"
`

func TestStoppingAndRollingBack(t *testing.T) {
	g := load(t, "a.novella", walk)
	const opening = "A <input> Name? => Jo Which? <menu> Left | Right => 1 R"
	for _, c := range []struct {
		stop, back int
		want       string
	}{
		{1, 0, "A <stopped>"},
		{3, 0, "A <input> Name? => Jo Which? <stopped>"},
		{6, 0, opening + " Z <stopped>"},
		{7, 0, opening + " Z <end>"},
		{0, 2, opening + " Z Z R <stopped>"},
		{5, 3, opening + " Which? <menu> Left | Right => 1 <input> Name? => Jo A <stopped>"},
		{1, 1, "A [the story could be rolled back only 0 of 1 times] <stopped>"},
	} {
		check(t, g, Options{Choose: []int{1}, Inputs: []string{"Jo"}, StopAfter: c.stop, Back: c.back}, c.want)
	}
}

func TestRandomChoicesFollowTheSeed(t *testing.T) {
	g := load(t, "a.novella", walk)
	routes := map[string]bool{}
	for seed := range uint64(20) {
		route := run(t, g, Options{Random: true, Seed: seed})
		routes[route] = true
		check(t, g, Options{Random: true, Seed: seed}, route)
		check(t, g, Options{Random: true, Seed: seed, Choose: []int{0}}, run(t, g, Options{}))
	}
	if len(routes) != 2 {
		t.Errorf("twenty seeds took %d routes of 2", len(routes))
	}
}

func TestSavingAndLoading(t *testing.T) {
	const script = "label start:\n    \"A\"\n    \"B\"\n    $ persistent.ends = (persistent.ends or 0) + 1\n    \"C[persistent.ends]\"\n"
	g, dir := load(t, "a.novella", script), t.TempDir()
	check(t, g, Options{SaveDir: dir, StopAfter: 2, Save: "s"}, "A B <stopped>")
	check(t, g, Options{SaveDir: dir, Load: "s"}, "B C1 <end>")
	check(t, g, Options{SaveDir: dir, Load: "s"}, "B C2 <end>")
	check(t, g, Options{}, "A B C1 <end>")
	check(t, g, Options{SaveDir: dir, Load: "s", StopAfter: 1, Back: 1, Save: "back"}, "B A <stopped>")
	check(t, g, Options{SaveDir: dir, Load: "back", StopAfter: 1}, "A <stopped>")
	check(t, g, Options{SaveDir: dir, Save: "late"}, "A B C3 <error> nothing was saved: the story ended before the trace stopped")
	check(t, g, Options{SaveDir: dir, Load: "late"}, "<error> there is no save late.json in "+dir)

	edited := load(t, "a.novella", strings.Replace(script, `"B"`, `"B, reworded"`, 1)+"    return\nlabel after_load:\n    \"Loaded\"")
	if got := run(t, edited, Options{SaveDir: dir, Load: "s"}); !strings.HasPrefix(got, "[") || !strings.HasSuffix(got, "] Loaded B, reworded C4 <end>") {
		t.Errorf("in an edited story: %s", got)
	}
}

func TestAFolderThatCannotBeWritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	got := run(t, load(t, "a.novella", walk), Options{SaveDir: file, StopAfter: 1, Save: "s"})
	if !strings.Contains(got, "A <error> s.json could not be written") {
		t.Errorf("got %s", got)
	}
}

func TestAStoryWithNoEndIsStopped(t *testing.T) {
	g := load(t, "a.novella", "label start:\n    \"Again\"\n    menu:\n        \"Yes\":\n            jump start")
	for stopAfter, want := range map[int]int{0: 2 * maxAnswers, 3 * maxAnswers: 3 * maxAnswers} {
		records, last := 0, ""
		_, err := Run(g, Options{StopAfter: stopAfter}, func(r Record) error {
			records, last = records+1, r.Kind
			return nil
		})
		if err != nil || last != Stopped || records-1 != want {
			t.Errorf("with StopAfter %d: %d records and then %s (%v), want %d", stopAfter, records-1, last, err, want)
		}
	}
}

func TestAClosedOutputEndsTheTrace(t *testing.T) {
	closed := errors.New("closed")
	if _, err := Run(load(t, "a.novella", walk), Options{}, func(Record) error { return closed }); !errors.Is(err, closed) {
		t.Errorf("got %v", err)
	}
}

func TestADefaultIsDealtAnOutcomeThatItLacks(t *testing.T) {
	const drawing = "\ndefault n = renpy.random.randint(1, 3)\n"
	for _, files := range []map[string]string{{"a.novella": drawing, "b.novella": walk}, {"a.novella": drawing + walk}} {
		g, faults := game.FromScripts(files)
		if g == nil {
			t.Fatal(faults.Report())
		}
		_, err := Run(g, Options{Draws: []int{9}}, func(Record) error { return nil })
		if _, ok := errors.AsType[ChoiceError](err); !ok || err.Error() != "a.novella:2:1: --draw gives 9, but this draw has the outcomes 0 to 2" {
			t.Errorf("the error is %v", err)
		}
	}
}
