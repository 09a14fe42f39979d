package explore

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// author writes small stories that always come to an end.
type author struct {
	*rand.Rand
	strings.Builder
	forks int // How many more menus and draws it may write.
}

const scenes = 5

func (a *author) pick(options ...string) string { return options[a.IntN(len(options))] }

func (a *author) line(depth int, format string, args ...any) {
	fmt.Fprintf(a, strings.Repeat("    ", depth)+format+"\n", args...)
}

func (a *author) number() string { return a.pick("a", "b", "c") }

func (a *author) condition() string {
	return a.pick(a.number()+" > 0", a.number()+" == "+a.number(), a.number()+" == 2", "flag", "not flag", "len(bag) > 1",
		"1 in box", "odd()", `visited("scene_1")`, `visits("aside") == 1`, "_return == 1", "_choice_index == 1")
}

func (a *author) block(depth, scene int) {
	for range 1 + a.IntN(3) {
		switch n := a.IntN(14); {
		case n < 4 && a.forks > 0 && depth < 4:
			a.forks--
			a.line(depth, "menu:")
			for i := range 2 + a.IntN(2) {
				a.line(depth+1, `"Choice %d"%s:`, i, a.pick("", "", " if "+a.condition()))
				a.block(depth+2, scene)
			}
		case n == 4 && a.forks > 0:
			a.forks--
			a.line(depth, "$ %s = %s", a.number(), a.pick("random(0, 2)", `renpy.display_menu([("x", 1), ("y", 2)])`))
		case n < 7 && depth < 4:
			a.line(depth, "if %s:", a.condition())
			a.block(depth+1, scene)
			if a.IntN(3) == 0 {
				a.line(depth+1, "%s", a.pick("return", fmt.Sprint("jump scene_", scene+1+a.IntN(scenes-scene))))
			}
		case n < 9:
			a.line(depth, `"Line %s."`, a.pick("", "[a]", "[bag]", "[b + 1]"))
		case n == 9:
			a.line(depth, "%s", a.pick("call aside("+a.number()+")", "call any talk"))
		default:
			x, y := a.number(), a.number()
			a.line(depth, "$ %s", a.pick(x+" += 1", x+" += 1", x+" = "+y+" - 1", x+" = 0", x+" += "+y, "flag = not flag", "flag = "+a.condition(),
				"bag.append("+x+")", "box = bag", "box = list(bag)", x+" = 6 // ("+y+" - 1)", x+" = "+a.pick("1", "2", "None")))
		}
	}
}

func randomStory(n uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(n, 7)), forks: 7}
	a.WriteString("default a = 0\ndefault b = 0\ndefault c = 0\ndefault flag = False\ndefault bag = []\ndefault box = []\n")
	a.WriteString("define odd = lambda: c % 2 == 1\nlabel start:\n")
	for scene := range scenes {
		a.line(0, "label scene_%d:\n    \"Scene.\"", scene)
		a.block(1, scene)
	}
	a.line(0, "label scene_%d:\n    return\nlabel aside(b):\n    \"Aside.\"\n    $ a += b\n    return b", scenes)
	a.line(0, "storylet one in talk once if %s:\n    \"One.\"\n    $ c += 1", a.condition())
	a.line(0, "storylet two in talk if %s:\n    \"Two.\"", a.condition())
	return a.String()
}

// outcomes is what all the routes through a story come to. The maps hold the fewest answers.
type outcomes struct {
	ran     map[runner.Position]bool
	endings map[string]int
	errors  map[string]int
}

// bruteForce plays each route from the start, on a new runner, and merges nothing.
func bruteForce(g *runner.Game) outcomes {
	o := outcomes{map[runner.Position]bool{}, map[string]int{}, map[string]int{}}
	keepLeast := func(all map[string]int, name string, answers int) {
		if old, ok := all[name]; !ok || answers < old {
			all[name] = answers
		}
	}
	for pending := [][]int{nil}; len(pending) > 0; pending = pending[1:] {
		var taken []int
		decide := func(options int) int {
			if len(taken) < len(pending[0]) {
				taken = pending[0][:len(taken)+1]
				return taken[len(taken)-1]
			}
			for other := 1; other < options; other++ {
				pending = append(pending, append(slices.Clone(taken), other))
			}
			taken = append(slices.Clip(taken), 0)
			return 0
		}
		r, answers := runner.New(g, runner.NewPersistent(), seed), 0
		r.SetWatch(runner.Watch{Step: func(at runner.Position) { o.ran[at] = true }, Draw: func(_, n, _ int) int { return decide(n) }})
		r.Start("start")
		in := r.Interaction()
		for in.Kind != runner.Ended && in.Kind != runner.Failed {
			var answer value.Value = value.None
			if in.Kind == runner.Menu {
				answer, answers = value.Int(decide(len(in.Choices))), answers+1
			}
			_ = r.Answer(answer)
		}
		if in.Kind == runner.Failed {
			keepLeast(o.errors, fmt.Sprint(in.Fault.Span.Position(), in.Fault.Span.End), answers)
		} else {
			keepLeast(o.endings, g.EndingAt(r.State().At), answers)
		}
	}
	return o
}

func TestAgreesWithBruteForce(t *testing.T) {
	need.Time(t)
	var errors, proved int
	for n := range uint64(200) {
		script := randomStory(n)
		g := define(t, script)
		want, r := bruteForce(g), explored(t, g)
		endings, failures := map[string]int{}, map[string]int{}
		for _, e := range r.Endings {
			endings[e.Label] = len(e.Route.Choose)
		}
		for _, f := range r.Findings {
			if f.Severity == diag.Error {
				failures[fmt.Sprint(f.Span.Position(), f.Span.End)] = len(f.Route.Choose)
			}
		}
		if !r.Complete || !maps.Equal(endings, want.endings) || !maps.Equal(failures, want.errors) {
			t.Errorf("doubts %v\nendings %v, want %v\nerrors %v, want %v", r.Doubts, endings, want.endings, failures, want.errors)
		}
		for at, statement := range g.Statements() {
			if r.Reaches(statement) != want.ran[at] {
				t.Errorf("%s: reached is %v", statement.Place().Position(), !want.ran[at])
			}
		}
		if t.Failed() {
			t.Fatalf("in story %d:\n%s", n, script)
		}
		errors, proved = errors+len(failures), proved+r.Unreachable
	}
	if errors < 50 || proved < 50 {
		t.Errorf("the stories are too tame: %d errors, %d unreachable lines", errors, proved)
	}
}
