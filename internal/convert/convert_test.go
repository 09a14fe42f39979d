package convert

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/explore"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

const example = "../../examples/adventure"

func open(t *testing.T, location string) *runner.Game {
	t.Helper()
	g, faults := game.Open(location)
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func transcript(t *testing.T, g *runner.Game, o trace.Options) (records []trace.Record) {
	t.Helper()
	if _, err := trace.Run(g, o, func(r trace.Record) error { records = append(records, r); return nil }); err != nil {
		t.Fatal(err)
	}
	return records
}

func TestAConvertedAdventurePlaysTheSameAndLoadsItsSaves(t *testing.T) {
	source, dir, saves := open(t, example), filepath.Join(t.TempDir(), "new"), t.TempDir()
	if made, err := Write(source, false, dir); err != nil || !slices.Equal(made, []string{"game.novella"}) {
		t.Fatal(made, err)
	}
	converted := open(t, dir)
	if findings := lint.Open(dir); len(findings) > 0 {
		t.Error(findings.Report())
	}
	for _, name := range converted.Assets.Paths() {
		if strings.HasSuffix(name, ".twee") || strings.HasSuffix(name, ".toml") {
			t.Errorf("%s was copied", name)
		}
	}
	for seed := range uint64(5) {
		o := trace.Options{Random: true, Seed: seed, StopAfter: 300}
		if diff := cmp.Diff(transcript(t, source, o), transcript(t, converted, o)); diff != "" {
			t.Error(diff)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "levels", "shop.tmx"), []byte("<map>\n<a></map>"), 0o600); err != nil {
		t.Fatal(err)
	}
	if findings := lint.Open(dir); !strings.Contains(findings.Errors().Error(), "levels/shop.tmx:2:") {
		t.Errorf("a broken map gives %v", findings)
	}
	transcript(t, source, trace.Options{StopAfter: 14, Save: "s", SaveDir: saves})
	rest := transcript(t, converted, trace.Options{Load: "s", SaveDir: saves, Notify: func(m string) { t.Error(m) }})
	if diff := cmp.Diff(transcript(t, source, trace.Options{})[13:], rest); diff != "" {
		t.Error(diff)
	}
}

func TestEveryRouteOfTheExampleIsPlayed(t *testing.T) {
	result, err := explore.Run(t.Context(), open(t, example), nil)
	if err != nil || !result.Complete || result.Reached != result.Lines || len(result.Findings) > 0 || len(result.Endings) != 1 {
		t.Errorf("%v: %+v", err, result)
	}
}

func TestALoneStoryKeepsItsTitleAndLeavesItsNeighbours(t *testing.T) {
	from := need.Folder(t, map[string]string{"tale.twee": ":: Start\n![A map](map.png)", "map.png": "", "taxes.pdf": "", "other.novella": "label start:"})
	dir := t.TempDir()
	if _, err := Write(open(t, filepath.Join(from, "tale.twee")), true, dir); err != nil {
		t.Fatal(err)
	}
	if g := open(t, dir); g.Config.ID != "tale" || !slices.Equal(g.Assets.Paths(), []string{"map.png", "tale.novella"}) {
		t.Error(g.Config.ID, g.Assets.Paths())
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	g := open(t, need.Folder(t, map[string]string{"a.twee": ":: Start\nHello.", "a.novella": "define x = 1"}))
	full := need.Folder(t, map[string]string{"mine.txt": "kept"})
	if _, err := Write(g, false, full); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Error(err)
	}
	if made, err := Write(g, false, t.TempDir()); err != nil || !slices.Equal(made, []string{"a-story.novella"}) {
		t.Error(made, err)
	}
	for name, want := range map[string]string{"a.rpy": "cannot be converted", "a.novella": "already"} {
		_, err := Write(open(t, need.Folder(t, map[string]string{name: "label start:\n    return"})), false, t.TempDir())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
