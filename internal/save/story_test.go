package save

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func define(t testing.TB, script string) *runner.Game {
	t.Helper()
	return defineFiles(t, map[string]string{"script.rpy": script})
}

func defineFiles(t testing.TB, files map[string]string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(files)
	if g == nil {
		t.Fatalf("%v\n%v", faults, files)
	}
	return g
}

// newPlayer returns persistent data with only the game's defaults.
func newPlayer(g *runner.Game) *runner.Persistent {
	p := runner.NewPersistent()
	_, _ = g.For(p) // Only what it stores in p is wanted.
	return p
}

func start(g *runner.Game) *runner.Runner {
	r := runner.New(g, newPlayer(g), 1)
	r.Start("start")
	return r
}

// showing describes what r waits on: a line's text, or a menu's choices.
func showing(r *runner.Runner) string {
	switch in := r.Interaction(); in.Kind {
	case runner.Say:
		return in.Line.Text
	case runner.Menu:
		return "menu " + caption(r)
	case runner.Input:
		return "input " + in.Prompt
	case runner.CallScreen:
		return "screen " + in.Screen
	case runner.Failed:
		return "failed: " + in.Fault.Message
	case runner.Ended:
		return "end"
	default:
		return "wait"
	}
}

// advance gives the plainest answer: the first choice, or the name Ash.
func advance(t testing.TB, r *runner.Runner) {
	t.Helper()
	var answer value.Value = value.None
	switch r.Interaction().Kind {
	case runner.Menu:
		answer = value.Int(0)
	case runner.Input:
		answer = value.Str("Ash")
	default:
	}
	if err := r.Answer(answer); err != nil {
		t.Fatalf("at %q: %v", showing(r), err)
	}
}

func playTo(t testing.TB, r *runner.Runner, line string) *runner.Runner {
	t.Helper()
	for showing(r) != line {
		advance(t, r)
	}
	return r
}

// rest plays to the end and returns what was shown, from the present line on.
func rest(t testing.TB, r *runner.Runner) string {
	t.Helper()
	var lines []string
	for ; r.Interaction().Kind != runner.Ended; advance(t, r) {
		if line := showing(r); line != "wait" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "|")
}

func snapshotOf(t testing.TB, r *runner.Runner) *Snapshot {
	t.Helper()
	s, err := Take(r, noon, 90*time.Second)
	must(t, err)
	return s
}

func saved(t testing.TB, r *runner.Runner) []byte {
	t.Helper()
	data, err := Encode(snapshotOf(t, r))
	must(t, err)
	return data
}

func load(t testing.TB, data []byte, g *runner.Game) *Loaded {
	t.Helper()
	loaded, err := Decode(data, g, newPlayer(g))
	must(t, err)
	return loaded
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(t testing.TB, message any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(message); !strings.Contains(text, part) {
			t.Errorf("%q does not mention %q", text, part)
		}
	}
}
