package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
)

// testStory is one story of a file in testdata/stories, written as:
//
//	=== NAME.novella [choose=1,0] [input=TEXT]...
//	the script
//	---
//	a line for each record, as brief writes it
type testStory struct {
	name, script        string
	options, transcript []string
}

func storiesIn(text string) []testStory {
	var stories []testStory
	for _, part := range strings.Split("\n"+strings.ReplaceAll(text, "\r\n", "\n"), "\n=== ")[1:] {
		header, body, _ := strings.Cut(part, "\n")
		script, transcript, _ := strings.Cut(body, "\n---\n")
		words := strings.Fields(header)
		stories = append(stories, testStory{words[0], script, words[1:], strings.Split(strings.TrimSpace(transcript), "\n")})
	}
	return stories
}

func TestStories(t *testing.T) {
	for _, file := range glob(t, "testdata/stories/*.txt") {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range storiesIn(string(data)) {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				if filepath.Base(file) == "cpython.txt" {
					need.Program(t, "python3")
				}
				o := Options{Seed: 1}
				for _, option := range s.options {
					if key, text, _ := strings.Cut(option, "="); key == "choose" {
						o.Choose = numbers(t, text)
					} else {
						o.Inputs = append(o.Inputs, text)
					}
				}
				if diff := cmp.Diff(s.transcript, brief(threeWays(t, load(t, s.name, s.script), o))); diff != "" {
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
