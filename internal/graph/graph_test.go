package graph_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/storygen"
)

func build(t testing.TB, text string) *graph.Graph {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"a.novella": text})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return graph.Build(g, faults)
}

// sketch gives each node as kind:text, then its edges. A ! marks what is unreachable.
func sketch(g *graph.Graph) string {
	mark := map[bool]string{true: "!"}
	var nodes []string
	for _, n := range g.Nodes {
		s := fmt.Sprintf("%s%s:%s", mark[n.Unreachable], n.Kind, n.Text)
		for _, e := range n.Edges {
			s += fmt.Sprintf(" %s%s(%s)>%s", mark[e.Unreachable], e.Kind, strings.TrimSpace(e.Text+" "+e.Condition), e.To.ID)
		}
		nodes = append(nodes, s)
	}
	return strings.Join(nodes, "; ")
}

func TestBuild(t *testing.T) {
	for name, c := range map[string][2]string{
		"choices": {
			"default key = False\nlabel start:\n menu:\n  'Which?'\n  '{i}Stay{/i}':\n   pass\n  'Go' if key:\n   jump far\n return\nlabel far:\n 'Far.'",
			"label:start next()>start#1; menu:Which? choice(Stay)>start#2 !choice(Go key)>far; ending:start; !label:far !next()>far#1; !ending:far",
		},
		"only conditions that steer": {
			"label start:\n if chance(0.5):\n  'Heads.'\n if chance(0.1):\n  jump start",
			"label:start next()>start#1; condition:if branch(chance(0.1))>start branch()>start#2; ending:start",
		},
		"a loop": {
			"label start:\n while True:\n  if chance(0.5):\n   return",
			"label:start next()>start#1; condition:while branch(True)>start#2; condition:if branch(chance(0.5))>start#3 branch()>start#1; ending:start",
		},
		"calls and helpers": {
			"label start:\n call act from back\n call shake\n call shake\n return\nlabel act:\n return\nlabel shake:\n return",
			"label:start next()>start#1 call()>shake; call:act call()>act next()>start#2; ending:start; label:act next()>act#1; return:act; label:shake next()>shake#1; return:shake",
		},
		"a call that never comes back": {
			"label start:\n call last\n return\nlabel last:\n $ renpy.full_restart()",
			"label:start next()>start#1; call:last call()>last; label:last next()>last#1; ending:last",
		},
		"storylets": {
			"label start:\n call any dusk\nstorylet chat in dusk if chance(0.5):\n 'Hello.'",
			"label:start next()>start#1; call:any dusk call(chance(0.5))>chat next()>start#2; label:chat next()>chat#1; return:chat; ending:start",
		},
		"names worked out or missing": {
			"label start:\n jump expression 'end_' + str(1)\nlabel end_1:\n $ renpy.jump('gone')",
			"label:start next()>start#1; unknown:'end_' + str(1) action()>end_1; label:end_1 next()>end_1#1; unknown:gone is missing",
		},
		"a screen is one place": {
			"screen door(to):\n key 'x' action Jump(to)\nscreen room():\n use door('hall')\nlabel start:\n call screen room\nlabel hall:\n call screen room",
			"label:start next()>start#1; screen:room action()>hall; label:hall next()>start#1",
		},
	} {
		if got := sketch(build(t, c[0])); got != c[1] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c[1])
		}
	}
}

func TestTheQuestionsEndings(t *testing.T) {
	var endings []string
	for _, n := range graph.Build(game.Inspect(need.Question(t))).Nodes {
		if n.Kind == graph.Ending && !n.Unreachable {
			endings = append(endings, n.Label)
		}
	}
	if got := strings.Join(endings, " "); got != "marry later" {
		t.Errorf("the endings are %s", got)
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]int{"": 0, "... !": 0, "It's {color=#f00}well-lit{/color}—[name] said": 4, "こんにちは、世界 again": 5} {
		if got := graph.Words(text); got != want {
			t.Errorf("%q has %d words, want %d", text, got, want)
		}
	}
}

const (
	markup      = `</text></svg><script>1&2</script> "\`
	markupStory = `define config.title = "</title><b>{{script}}"
label start:
    menu:
        "</text></svg><script>1&2</script> \"\\\u0001":
            jump start
        "Stop":
            return
label lost:
`
)

func TestStoryTextStaysText(t *testing.T) {
	g := build(t, markupStory)
	texts := ""
	for decoder := xml.NewDecoder(strings.NewReader(g.SVG())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts += string(text)
		}
	}
	if !strings.Contains(texts, markup) {
		t.Errorf("the SVG reads %s", texts)
	}
	if page := g.HTML(); strings.Count(page, "<script") != 1 || strings.Contains(page, "<b>") || strings.Count(page, "function find") != 1 {
		t.Errorf("the page is %s", page)
	}
	if dot := g.DOT(); !strings.Contains(dot, `&amp;2</sc\nript> \"\\ "];`) || strings.Contains(dot, "\x01") {
		t.Errorf("the DOT is %s", dot)
	}
	var whole struct{ Edges []struct{ Text string } }
	if err := json.Unmarshal([]byte(g.JSON()), &whole); err != nil || whole.Edges[1].Text != markup+"\x01" {
		t.Errorf("the JSON gives %v, %v", whole, err)
	}
}

func FuzzGraph(f *testing.F) {
	f.Add(markupStory)
	f.Add("label start:\n call start\n call any a\n call expression f'a{1}'\n while 1:\n  cutscene:\n   $ renpy.call('a')\nstorylet a in a:\n  call a\n  return")
	f.Fuzz(func(t *testing.T, text string) {
		if g, faults := game.FromScripts(map[string]string{"a.novella": text}); g != nil {
			if first, again := graph.Build(g, faults), graph.Build(g, faults); first.SVG() != again.SVG() || first.JSON() != again.JSON() {
				t.Error("two runs differ")
			}
		}
	})
}

// BenchmarkPage maps and draws a story of 2,000 labels.
func BenchmarkPage(b *testing.B) {
	scripts := map[string]string{}
	for name, data := range storygen.Story(100_000) {
		scripts[name] = string(data)
	}
	g, faults := game.FromScripts(scripts)
	for b.Loop() {
		graph.Build(g, faults).HTML()
	}
}

func TestTheJumpsOfObjectScripts(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"a.nml": `<Assets><Group name="Hall"><Image name="Door" texture="null"/><Image texture="null" on-show="chime"/></Group>
			<Image name="Rug" texture="null"/></Assets>`,
		"a.as": `void leave(int n) { if (n > 0) leave(n - 1); Jump("yard"); }
			void chime() { Jump("bell"); }
			void again() { Jump("start"); }
			event Door.OnMouseClick { sender.OnMouseClick = "again"; leave(1); }`,
		"a.novella": "screen s():\n textbutton 'Go' action Run('chime')\n" +
			"label start:\n show Rug\n show Hall\n pause\n return\nlabel yard:\n run again()\n return\nlabel bell:\n call screen s\n return",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	const want = "label:start next()>start#1; screen:Hall action()>yard action()>start action()>bell next()>start#2; ending:start; " +
		"label:yard next()>yard#1; condition:run again action()>start next()>yard#2; ending:yard; " +
		"label:bell next()>bell#1; screen:s action()>bell next()>bell#2; ending:bell"
	if got := sketch(graph.Build(g, faults)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheJumpsOfTheWholeGamesHandlers(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"a.as": `void drown() { Jump("flood"); }
			event Novel.OnInit { if ($seen == 1) Jump("again"); }
			event Novel.OnUpdate { if ($water > 9) drown(); }
			event Novel.OnShow { $water += 1; }
			event Novel.OnHide { Jump("again"); }`,
		"a.novella": "label start:\n 'One.'\n return\nlabel again:\n return\nlabel flood:\n return",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	const want = "label:start next()>start#1; screen:Novel.OnInit action()>again next()>start#2; " +
		"screen:Novel.OnUpdate action()>flood next()>start#3; screen:Novel.OnHide action()>again next()>start#4; ending:start; " +
		"label:again next()>again#1; ending:again; label:flood next()>flood#1; ending:flood"
	if got := sketch(graph.Build(g, faults)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	var exits []string
	for _, exit := range graph.Scenes(g, faults)[0].Exits {
		exits = append(exits, string(exit.Kind)+" "+exit.Text+">"+exit.To.ID)
	}
	if got := strings.Join(exits, ", "); got != "action Novel.OnInit>again, action Novel.OnUpdate>flood, action Novel.OnHide>again, next >start#4" {
		t.Errorf("the exits of the first scene are %s", got)
	}
}
