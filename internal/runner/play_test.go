package runner_test

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// play is a runner under test.
type play struct {
	*runner.Runner
	t *testing.T
}

func define(t testing.TB, script string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"script.novella": script})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func begin(t *testing.T, script string) play {
	t.Helper()
	return beginWith(t, define(t, script), runner.NewPersistent(), 1)
}

func beginWith(t *testing.T, g *runner.Game, persistent *runner.Persistent, seed uint64) play {
	t.Helper()
	g, faults := g.For(persistent)
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	r := runner.New(g, persistent, seed)
	r.Start("start")
	return play{r, t}
}

// lines returns a start label that says each word.
func lines(words string) string {
	return "label start:\n    \"" + strings.Join(strings.Fields(words), "\"\n    \"") + "\"\n"
}

// shown returns the line, or else the kind of the interaction.
func (p play) shown() string {
	in := p.Interaction()
	if in.Kind == runner.Say {
		return markup.Plain(in.Line.Text)
	}
	return map[runner.Kind]string{
		runner.Ended: "end", runner.Menu: "menu", runner.Input: "input", runner.Pause: "pause", runner.Movie: "movie",
		runner.Transition: "transition", runner.CallScreen: "screen", runner.Failed: "failed",
	}[in.Kind]
}

func (p play) answer(v value.Value) {
	p.t.Helper()
	if err := p.Answer(v); err != nil {
		p.t.Fatalf("at %s: %v (%v)", p.shown(), err, p.Interaction().Fault)
	}
}

// walk takes steps, each a move and what must be shown after it. The moves are
// > (go on), < (roll back), + (roll forward), ! (skip a cutscene), = (stay) and
// the digit of a choice.
func (p play) walk(steps string) {
	p.t.Helper()
	for i, step := range strings.Fields(steps) {
		switch move := step[0]; move {
		case '=':
		case '>':
			p.answer(value.None)
		case '<':
			p.agree(p.CanRollBack(), p.RollBack())
		case '+':
			p.agree(p.CanRollForward(), p.RollForward())
		case '!':
			p.SkipCutscene()
		default:
			p.answer(value.Int(move - '0'))
		}
		if got := p.shown(); got != step[1:] {
			p.t.Fatalf("step %d, %s: got %q (%v)", i+1, step, got, p.Interaction().Fault)
		}
	}
}

func (p play) agree(could, did bool) {
	p.t.Helper()
	if could != did {
		p.t.Errorf("the runner said %v of a roll, and then did %v", could, did)
	}
}

func (p play) variable(name string) string {
	v, ok := p.State().Variables.Get(name)
	if !ok {
		return "unset"
	}
	return p.State().Heap.Repr(v)
}

// act carries out actions, written as a tuple, as a button would.
func (p play) act(actions string) []*value.Record {
	p.t.Helper()
	view := runner.NewView(p.Game(), p.Persistent(), nil)
	view.Refresh(p.Runner)
	v, err := view.Thread().Eval(parse(p.t, actions), nil)
	if err != nil {
		p.t.Fatal(err)
	}
	return p.Act(view, runner.Deed{Actions: v.(value.Tuple), Step: true})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func texts(lines []*runner.Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, markup.Plain(line.Text))
	}
	return strings.Join(all, " ")
}
