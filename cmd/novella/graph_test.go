package main

import (
	"os"
	"strings"
	"testing"
)

func TestGraphAndStats(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": forkScript, "broken.novella": "jmup x\n"})
	for line, want := range map[string]string{
		"graph g":               "<!doctype html>",
		"graph g --format svg":  "<svg ",
		"graph g --format dot":  `"start#1" -> "start#2" [label="Stay"];`,
		"graph g --format json": `"kind": "ending"`,
		"stats g":               "1 line, 2 words: 1 min to read it all\n1 label, 1 menu, 2 choices\n",
		"stats g --json":        `"routes":[{"ending":"start","shortest":2,"longest":2}]`,
	} {
		if got := invoke(line, ""); got.status != 0 || !strings.Contains(got.stdout, want) {
			t.Errorf("%s gives %+v", line, got)
		}
	}
	for line, want := range map[string]int{
		"graph g --out map.DOT": 0, "graph g --out map.png": statusWrongCall, "graph broken.novella": statusFault, "stats broken.novella": statusFault,
		"graph g --format dot --out g/a.novella": statusWrongCall, "check g --walkthrough g/a.novella": statusWrongCall,
	} {
		if got := invoke(line, ""); got.status != want || got.stdout != "" {
			t.Errorf("%s gives %+v", line, got)
		}
	}
	if data, _ := os.ReadFile("map.DOT"); !strings.HasPrefix(string(data), "digraph") {
		t.Errorf("the file holds %q", data)
	}
}

func TestLSP(t *testing.T) {
	got := invoke("lsp", "Content-Length: 42\r\n\r\n"+`{"id":1,"method":"initialize","params":{}}`)
	if got.status != 0 || !strings.Contains(got.stdout, `"hoverProvider":true`) {
		t.Errorf("got %+v", got)
	}
}
