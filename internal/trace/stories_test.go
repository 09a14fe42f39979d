package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

// A file in testdata/stories holds stories, each with its transcript:
//
//	=== NAME.novella [choose=1,0] [input=TEXT]...
//	the script
//	---
//	a line for each record, as brief writes it
func TestStories(t *testing.T) {
	for _, file := range glob(t, "testdata/stories/*.txt") {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, story := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			header, body, _ := strings.Cut(story, "\n")
			script, want, _ := strings.Cut(body, "\n---\n")
			words := strings.Fields(header)
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+words[0], func(t *testing.T) {
				t.Parallel()
				o := Options{Seed: 1}
				for _, word := range words[1:] {
					if key, text, _ := strings.Cut(word, "="); key == "choose" {
						o.Choose = numbers(t, text)
					} else {
						o.Inputs = append(o.Inputs, text)
					}
				}
				got := brief(threeWays(t, load(t, words[0], script), o))
				if diff := cmp.Diff(strings.Split(strings.TrimSpace(want), "\n"), got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func load(t *testing.T, name, script string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{name: script})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func brief(records []Record) []string {
	var lines []string
	for _, r := range records {
		line := "<" + r.Kind + ">"
		switch r.Kind {
		case Say:
			if line = r.Text; r.Who != "" {
				line = r.Who + ": " + line
			}
			if len(r.Images) > 0 {
				line += " (" + strings.Join(r.Images, ", ") + ")"
			}
		case Menu:
			line += fmt.Sprintf(" %s => %d", strings.Join(r.Choices, " | "), r.Chose)
		case Screen:
			line += fmt.Sprintf(" %s: %s => %d", *r.Name, strings.Join(r.Choices, " | "), r.Chose)
		case Input:
			line += " " + r.Prompt + " => " + r.Answer
		case Error:
			line += " " + r.Message
		}
		lines = append(lines, line)
	}
	return lines
}
