package trace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
)

func open(t *testing.T, location string) *runner.Game {
	t.Helper()
	g, faults := game.Open(location)
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return paths
}

func numbers(t *testing.T, list string) []int {
	t.Helper()
	var all []int
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		n, err := strconv.Atoi(word)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, n)
	}
	return all
}

// compareWithRenpy checks records against a transcript of Ren'Py's, which has no
// ids and its own words for errors.
func compareWithRenpy(t *testing.T, got []Record, file string) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var want []Record
	for line := range bytes.Lines(data) {
		var r Record
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		want = append(want, r)
	}
	ours := func(p cmp.Path) bool { return p.Last().String() == ".ID" || p.Last().String() == ".Message" }
	if diff := cmp.Diff(want, got, cmp.FilterPath(ours, cmp.Ignore())); diff != "" {
		t.Errorf("(-Ren'Py +Novella):\n%s", diff)
	}
}

// Each case is a script with the transcript that Ren'Py 8.0.3 gives for it.
func TestCases(t *testing.T) {
	for _, dir := range glob(t, "testdata/cases/*") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			choose, _ := os.ReadFile(filepath.Join(dir, "choose")) // Most cases have no menu.
			got := threeWays(t, open(t, dir), Options{Choose: numbers(t, string(choose)), Seed: 1})
			compareWithRenpy(t, got, filepath.Join(dir, "expected.jsonl"))
		})
	}
}

func TestTheQuestion(t *testing.T) {
	g := open(t, need.Question(t))
	for _, file := range glob(t, filepath.Join(need.Shared(t), "cases/the_question/*.jsonl")) {
		route := strings.TrimSuffix(filepath.Base(file), ".jsonl")
		t.Run(route, func(t *testing.T) {
			compareWithRenpy(t, threeWays(t, g, Options{Choose: numbers(t, route), Seed: 1}), file)
		})
	}
}

func TestExamplesReachAnEnding(t *testing.T) {
	for _, dir := range append(glob(t, "../../examples/*"), "../../cmd/novella/template") {
		if programs, _ := filepath.Glob(filepath.Join(dir, "*.go")); len(programs) > 0 {
			continue // Part of its story is in Go, and it has its own test.
		}
		g := open(t, dir)
		for _, o := range []Options{{Seed: 1}, {Seed: 2, Random: true}, {Seed: 3, Random: true}} {
			t.Run(fmt.Sprint(filepath.Base(dir), "/", o.Seed), func(t *testing.T) {
				t.Parallel()
				records := threeWays(t, g, o)
				if last := records[len(records)-1]; last.Kind != End {
					t.Errorf("the last record is %+v", last)
				}
			})
		}
	}
}
