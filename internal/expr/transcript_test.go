package expr

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var rewrite = flag.Bool("update", false, "rewrite the results in testdata")

// transcript is a file of examples as Python's prompt would show them: lines
// after ">>> " and "... ", of which the last is an expression, then its result.
// Those in testdata/same are checked against CPython too.
type transcript struct {
	path     string
	examples []example
}

type example struct{ source, want string }

func readTranscripts(t testing.TB, pattern string) (all []transcript) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern, "*.txt"))
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file := transcript{path: path}
		for _, text := range strings.Split("\n"+normalLineEnds(string(data)), "\n>>> ")[1:] {
			lines := strings.Split(strings.TrimSpace(text), "\n... ")
			var want string
			lines[len(lines)-1], want, _ = strings.Cut(lines[len(lines)-1], "\n")
			file.examples = append(file.examples, example{strings.Join(lines, "\n"), want})
		}
		all = append(all, file)
	}
	return all
}

func TestTranscripts(t *testing.T) {
	for _, file := range readTranscripts(t, "*") {
		t.Run(filepath.Base(file.path), func(t *testing.T) {
			var updated strings.Builder
			for _, e := range file.examples {
				if *rewrite {
					e.want = newStory().outcome(e.source)
					updated.WriteString(">>> " + strings.ReplaceAll(e.source, "\n", "\n... ") + "\n" + e.want + "\n")
				}
				newStory().want(t, e.source, e.want)
			}
			if *rewrite {
				if err := os.WriteFile(file.path, []byte(updated.String()), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestLineEndsAndTabsChangeNothing(t *testing.T) {
	for _, file := range readTranscripts(t, "same") {
		for _, e := range file.examples {
			if !strings.Contains(e.source, "\n") {
				continue
			}
			saved := strings.NewReplacer("\n        ", "\r\n\t\t", "\n    ", "\r\n\t", "\n", "\r\n").Replace(e.source)
			if got := newStory().outcome(saved); kindOnly(got) != kindOnly(e.want) {
				t.Errorf("%q\n got %s\nwant %s", saved, got, e.want)
			}
		}
	}
}
