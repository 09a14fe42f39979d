package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

func scenesOf(t *testing.T, text string) (*runner.Game, []*graph.Scene) {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"a.novella": text})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g, graph.Scenes(g, faults)
}

func sketchScenes(scenes []*graph.Scene, shown func(*graph.Exit) bool) string {
	var all []string
	for _, scene := range scenes {
		s := scene.ID + ":"
		for _, e := range scene.Exits {
			if shown(e) {
				s += fmt.Sprintf(" %s(%s)>%s:%s", e.Kind, strings.TrimSpace(e.Text+" "+e.Condition), e.To.Kind, e.By.Content())
			}
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

func TestScenes(t *testing.T) {
	for name, c := range map[string][2]string{
		"choices that meet again are one way out": {
			"label start:\n menu:\n  'A':\n   pass\n  'B':\n   pass\n  'C':\n   jump far\n 'Then.'\n jump far\nlabel far:\n return",
			"start: choice(C)>label:far next()>label:far; far: next()>ending:return",
		},
		"choices that lead nowhere yet stay apart": {
			"label start:\n menu:\n  'A':\n   pass\n  'B':\n   return\nlabel far:\n 'Far.'",
			"start: choice(A)>label: choice(B)>ending:return; far: next()>ending:",
		},
		"a branch, and a call within it": {
			"label start:\n if chance(0.5):\n  call aside\n  jump start\n jump gone\nlabel aside:\n return",
			"start: call()>label:aside branch(chance(0.5))>label:start branch()>unknown:gone; aside: next()>return:return",
		},
	} {
		_, scenes := scenesOf(t, c[0])
		if got := sketchScenes(scenes, func(*graph.Exit) bool { return true }); got != c[1] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c[1])
		}
	}
}

func TestWalk(t *testing.T) {
	g, scenes := scenesOf(t, `label start:
 call aside from back
 menu:
  'A':
   jump middle
  'B':
   jump middle
  'C':
   jump never
label never:
 return
label aside:
 'Aside.'
 return
label middle:
 'Middle.'
label last:
 'Last.'
`)
	walk := graph.NewWalk(g, scenes)
	if _, err := trace.Run(g, trace.Options{Choose: []int{1}, Step: walk.Step}, func(trace.Record) error { return nil }); err != nil {
		t.Fatal(err)
	}
	want := "start: call()>label:aside choice(B)>label:middle; aside:; middle: next()>label:; last:"
	if got := sketchScenes(walk.Scenes, func(e *graph.Exit) bool { return walk.Exits[e] }); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}
