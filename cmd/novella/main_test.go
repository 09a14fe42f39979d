package main

import (
	"os"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs a command line, whose words are parted by spaces.
func invoke(line, stdin string) outcome {
	var stdout, stderr strings.Builder
	status := run(strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// inFolderWith moves the test to a new folder that holds some files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(need.Folder(t, files))
}

const forkScript = `screen door():
    textbutton "Open" action Return()
label start:
    "Ada" "<Hello> & {i}welcome{/i}." id hello
    input name "Name?"
    menu:
        "Stay":
            pass
        "Go":
            call screen door
`

func TestTraceRecords(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": forkScript})
	want := outcome{stdout: `{"kind":"say","who":"Ada","text":"<Hello> & welcome.","images":[],"id":"hello"}
{"kind":"input","prompt":"Name?","answer":"Jo,Al"}
{"kind":"menu","choices":["Stay","Go"],"chose":1}
{"kind":"screen","name":"door","choices":["Open"],"chose":0}
{"kind":"end"}
`}
	if got := invoke("trace g --choose 1,0 --input Jo,Al --seed -3 --python", ""); got != want {
		t.Errorf("got %+v", got)
	}
	if entries, _ := os.ReadDir("g"); len(entries) != 1 {
		t.Errorf("the game's folder now holds %v", entries)
	}
}

func TestWrongCalls(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": forkScript})
	for line, want := range map[string]string{
		"trce g":                           "Did you mean this?\n\ttrace",
		"trace":                            "trace needs a game",
		"trace my game":                    "put quotes round a path",
		"trace -draft":                     "is written ./-draft",
		"trace g --chose 1":                "unknown flag",
		"trace g --choose one":             "--choose",
		"trace g --choose 2":               "a.novella:6:5: --choose gives 2, but this menu offers 0 to 1",
		"trace g --choose=-1":              "--choose gives -1",
		"trace g --stop-after 0":           "--stop-after",
		"trace g --back=-1":                "--back",
		"trace g --save a":                 "need --save-dir",
		"trace g --save-dir s --load ../a": "cannot name a save",
		"trace g --language french":        "french",
		"new":                              "new needs a folder",
	} {
		if got := invoke(line, ""); got.status != statusWrongCall || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want status 2 and %q", line, got, want)
		}
	}
}

func TestBadGames(t *testing.T) {
	inFolderWith(t, map[string]string{
		"empty/.keep":      "",
		"binary.novella":   "\x89PNG\r\n\x1a\n\x00\x00",
		"indent.novella":   "label start:\n    \"One.\"\n      \"Two.\"\n",
		"unclosed.novella": "label start:\n    \"One.\n",
		"nowhere.novella":  "label start:\n    jump strat\n",
	})
	for game, want := range map[string]string{
		"empty":            "empty: error: there are no .novella or .rpy scripts here",
		"missing":          "missing: error: there is no such file or folder",
		"binary.novella":   "binary.novella: error: this is a binary file",
		"indent.novella":   "indent.novella:3:7: error: ",
		"unclosed.novella": "unclosed.novella:2:5: error: ",
		"nowhere.novella":  `nowhere.novella:2:10: error: there is no label "strat"; did you mean "start"?`,
	} {
		for _, command := range []string{"trace", "lint", "play --text --save-dir saves"} {
			got := invoke(command+" "+game, "")
			if got.status != statusFault || !strings.Contains(got.stdout+got.stderr, want) {
				t.Errorf("%s %s: got %+v, want status 1 and %q", command, game, got, want)
			}
			if command == "trace" && (!strings.HasPrefix(got.stdout, `{"kind":"error","message":"`+game) || strings.Count(got.stdout, "\n") != 1) {
				t.Errorf("trace %s printed %q", game, got.stdout)
			}
		}
	}
}

func TestNewWritesAGameThatPlays(t *testing.T) {
	inFolderWith(t, map[string]string{"low_tide/.git/HEAD": "", "full/notes.txt": "Mine.", "file": ""})
	for _, dir := range []string{"low_tide", "a/b/[c]$1"} {
		for _, command := range []string{"new", "lint", "trace"} {
			if got := invoke(command+" "+dir, ""); got.status != 0 {
				t.Fatalf("%s %s: %+v", command, dir, got)
			}
		}
	}
	got := invoke("play --text --save-dir saves low_tide", strings.Repeat("1\n", 50))
	if got.status != 0 || !strings.HasPrefix(got.stdout, "Low Tide\n") || !strings.HasSuffix(got.stdout, "The end\n") {
		t.Errorf("play: %+v", got)
	}
	for dir, want := range map[string]string{"full": "is not empty", "low_tide": "is not empty", "file": "cannot hold a new game"} {
		if got := invoke("new "+dir, ""); got.status != statusFault || !strings.Contains(got.stderr, want) {
			t.Errorf("new %s: %+v", dir, got)
		}
	}
}
