package trace

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

func scripted(t *testing.T, markup, code, story string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"a.nml": "<Assets>" + markup + "</Assets>", "a.as": code, "a.novella": story})
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	return g
}

func expectStory(t *testing.T, g *runner.Game, want string, choose ...int) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(want, "\n"), brief(threeWays(t, g, Options{Seed: 1, Choose: choose}))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const lamp = `<Image name="Lamp" texture="null" size="40,40" position="100,100"><Image name="Wick" texture="null" size="4,4"/></Image>`

const counting = `
array<array<int>> log = {{1}};
Object@ held;
int start = $gold * 2;
event Novel.OnInit { $begun += 1; }
int add(int n = 1) { log[0].insertLast(n); $gold += n; return log[0].length() + start; }
string add(string s) { return s + "!"; }
float[] scaled(array<float> xs, Vector2 by) { xs[0] *= by.y; return xs; }
void hold(Object@ o) { @held = o; o.$turns++; o.position += Vector2(5, 0); o.blending = BlendAdd; }
string report() { return held.parent.name + held["turns"] + " " + held.position.x + " " + held.blending + " " + held.GetColor().a; }
`

const countingStory = `
default gold = 10
screen till():
    textbutton "Add" action Run("add", 5)
    textbutton "Leave" action Return()
label start:
    run add
    "[_return] [gold] [begun]"
    run add("hi")
    "[_return]"
    call screen till
    run add(n=2)
    "[_return] [gold]"
    run scaled([0.1, 2], (1, 2))
    "[_return]"
    run hold("Wick")
    "Held."
    run hold("Wick")
    run report
    "[_return]"
    run add([])
`

const counted = `22 11 1
hi!
<screen> till: Add | Leave => 0
<screen> till: Add | Leave => 1
24 18
[0.2, 2.0]
Held.
Lamp2 10 1 1
<error> a.novella:21:5: TypeError: (list) does not fit add(int) or add(string)`

func TestScriptsSaveAndRollBack(t *testing.T) {
	expectStory(t, scripted(t, lamp, counting, countingStory), counted, 0, 1)
}

func TestScriptsBesideCPython(t *testing.T) {
	need.Program(t, "python3")
	story := strings.Replace(countingStory, "    run add\n", "    run add\n    python:\n        bag = Bag(gold)\n", 1) +
		"define config.python = True\ninit python:\n    class Bag:\n        def __init__(self, n):\n            self.n = n\n"
	g := scripted(t, lamp, counting, story)
	if !g.UsesCPython() {
		t.Fatal("the game does not use CPython")
	}
	expectStory(t, g, strings.Replace(counted, ":21:", ":23:", 1), 0, 1)
}

func TestObjectEvents(t *testing.T) {
	expectStory(t, scripted(t, lamp, `
event Lamp.OnCreate { $log += "create "; }
event Lamp.OnShow { $log += "show "; }
event Wick.OnHide { $log += "out "; }
event Novel.OnDestroy { $log += sender.name + " "; }
event Lamp.OnMouseClick { GetObject("Wick").visible = false; sender.OnMouseClick = "leave"; }
void leave(Object@ o) { $log += "leave "; Jump("dark"); }
void fail() {
    array<int> none;
    none[0]++;
}
`, `
default log = ""
label start:
    show Lamp
    "[log]"
    call screen Lamp
label dark:
    hide Lamp
    "[log]"
    run fail
`), `create show  (Lamp)
<screen> Lamp: Lamp => 0
<screen> Lamp: Lamp => 0
create show out leave Lamp Wick 
<error> a.as:10:5: IndexError: the index 0 is out of range`, 0, 0)
}

func TestUpdatesSaveAndRollBack(t *testing.T) {
	g := scripted(t, lamp, `
array<int> rolls;
event Lamp.OnUpdate { sender.rotation += 60 * elapsed; rolls.insertLast(Random(1, 1000)); }
string state() { return GetObject("Lamp").rotation + " " + rolls.length() + " " + rolls[rolls.length() - 1]; }
`, `
default bag = [1, 2, 3]
label start:
    "Before."
    show Lamp
    "Plain."
    "This line takes [bag.pop()]."
    menu:
        "On":
            hide Lamp
    "After."
    run state
    "[_return] [bag]"
`)
	play := func(disturb func(*headless.Session) error) (ticks int, last string) {
		s, err := headless.Open(g, "", 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		for s.Begin(); s.Interaction().Kind != runner.Ended && err == nil; {
			checkpoints := len(s.Checkpoints(100))
			for i := 0; i < 3 && err == nil; i++ {
				if s.Update() {
					ticks++
				}
				if n := len(s.Checkpoints(100)); i == 0 && n != checkpoints {
					t.Errorf("a tick made %d checkpoints", n-checkpoints)
				}
				err = disturb(s)
			}
			if line := s.Interaction().Line; line != nil {
				last = line.Text
			}
			if err == nil {
				err = s.Answer(value.Int(0))
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		return ticks, last
	}
	ticks, want := play(func(*headless.Session) error { return nil })
	if ticks != 9 || !regexp.MustCompile(`^9 9 \d+ \[1, 2\]$`).MatchString(want) {
		t.Errorf("%d ticks gave %q", ticks, want)
	}
	for way, disturb := range map[string]func(*headless.Session) error{"saved": reload, "rolled back": rock} {
		if _, got := play(disturb); got != want {
			t.Errorf("%s after each tick, the story ends %q, not %q", way, got, want)
		}
	}
}

func TestManualOfObjectScripts(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(need.Root(), "docs", "object-scripts.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string]string{}
	for _, m := range regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks[m[1]] += m[2]
	}
	expectStory(t, scripted(t, blocks["xml"], blocks["angelscript"], blocks["novella"]), `The lantern is cold. (Lantern)
You have 5 measures of oil. (Lantern)
<end>`)
}

func TestAJumpFromAnObjectThatAppears(t *testing.T) {
	expectStory(t, scripted(t, lamp, `event Lamp.OnCreate { $n++; Jump("lit"); }`, `
label start:
    "Dark."
    show Lamp
    "Passed over."
label lit:
    "Lit [n]."
    "Still [n]."
`), "Dark.\nLit 1. (Lamp)\nStill 1. (Lamp)\n<end>")
}

func TestHandlersAreCheckedAtLoad(t *testing.T) {
	_, faults := game.FromScripts(map[string]string{
		"a.nml": "<Assets>\n<Image name=\"Lamp\" texture=\"null\" on-mouse-click=\"lihgt\" on-show=\"sum\"/></Assets>",
		"a.as":  "void light() {} void sum(int a, int b, int c) {}\nevent Lanp.OnShow { sender.OnHide = \"ligt\"; }", "a.novella": "label start:\n    pass\n",
	})
	for _, want := range []string{`a\.nml:2:\d+: .*handler "lihgt"; did you mean "light"`, `a\.as:2:7: .*no object "Lanp".*did you mean "Lamp"`,
		`a\.as:2:37: .*handler "ligt"`, `a\.nml:2:\d+: sum cannot handle an event`} {
		if !regexp.MustCompile(want).MatchString(faults.Error()) {
			t.Errorf("nothing matches %s in:\n%s", want, faults.Error())
		}
	}
}

func TestTheObjectsExample(t *testing.T) {
	records := threeWays(t, open(t, filepath.Join(need.Root(), "examples", "objects")), Options{Seed: 1})
	if lines := strings.Join(brief(records), "\n"); !strings.Contains(lines, "Bring the thumbs.") {
		t.Errorf("the story does not reach its end:\n%s", lines)
	}
}
