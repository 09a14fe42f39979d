package noveltyml_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/explore"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/need"
)

func TestTheManualsExamplesMakeAGame(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(need.Root(), "docs", "objects.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, trait := range noveltyml.Traits() {
		if !strings.Contains(string(page), "`"+trait+"`") {
			t.Errorf("the page lacks the trait %s", trait)
		}
	}
	files := map[string]string{"Assets/cat.png": "picture"}
	for i, block := range regexp.MustCompile("(?s)```(xml|novella)\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		files[map[string]string{"xml": fmt.Sprint(i, ".nml"), "novella": "script.novella"}[block[1]]] += block[2]
	}
	g, faults := game.FromScripts(files)
	if findings := lint.Game(g, faults); len(findings) > 0 {
		t.Fatal(findings.Report())
	}
	r := begin(t, g)
	for _, want := range []string{"Was that the tin opener?", "You fill the bowl.", "That is the morning gone."} {
		wantLine(t, r, want)
		advance(t, r)
	}
	wantStage(t, r, "black, Plank")
}

func TestToolsFollowAnObjectsAction(t *testing.T) {
	g, faults := load(`<Button name="Door" action="Jump('cellar')"/><Button name="Spare" action="Jump('attic')"/>
		<Prefab name="Hall"><Instance of="Door"/></Prefab>`, "scene Hall\npause\nreturn",
		map[string]string{"more.novella": "label cellar:\n    scene black\n    \"Dark.\"\n    return\nlabel attic:\n    \"Dust.\""})
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	var edges []string
	for _, n := range graph.Build(g, faults).Nodes {
		for _, e := range n.Edges {
			if e.Kind == graph.Action {
				edges = append(edges, n.Text+">"+e.To.Text)
			}
		}
	}
	if got := strings.Join(edges, " "); got != "Hall>cellar" {
		t.Errorf("the graph's actions are %q", got)
	}
	result, err := explore.Run(t.Context(), g, nil)
	if err != nil || len(result.Endings) != 2 {
		t.Errorf("check finds the endings %v: %v", result.Endings, err)
	}
}

func TestCheckProvesNothingThatAnUntriedHandlerMayUndo(t *testing.T) {
	const leave = `void leave(float x) { Jump("far"); } void go() { leave(0); }`
	for markup, code := range map[string]string{
		`<Group name="A"/>`:                     `event A.OnUpdate { go(); }`,
		`<Group name="A" on-update="go"/>`:      "",
		`<Group name="A"><Group/></Group>`:      `event A.OnShow { sender.OnUpdate = "go"; }`,
		`<Group name="A" on-mouse-move="go"/>`:  "",
		`<Group name="A" on-mouse-enter="go"/>`: "",
		`<Slider name="A" function="leave"/>`:   "",
	} {
		g := start(t, markup, "show A\npause\nreturn", map[string]string{"a.as": leave + code, "more.novella": "label far:\n    \"Far.\""}).Game()
		if result, err := explore.Run(t.Context(), g, nil); err != nil || len(result.Doubts) == 0 {
			t.Errorf("%s %s: check has no doubts: %v", markup, code, err)
		}
	}
}
