package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
)

var textExtensions = strings.Fields(".novella .route .twee .toml .tmx .tsx .vn .css .vtt .svg .nml .as")

// resave copies a game to a new folder, as some editor or system would save its files.
func resave(t *testing.T, game string, rename, rewrite func(string) string) string {
	t.Helper()
	copied := filepath.Join(t.TempDir(), filepath.Base(game))
	err := fs.WalkDir(os.DirFS(game), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(game, name))
		if slices.Contains(textExtensions, filepath.Ext(name)) {
			data = []byte(rewrite(string(data)))
		}
		if name = filepath.Join(copied, rename(name)); err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o755)
		}
		if err != nil {
			return err
		}
		return os.WriteFile(name, data, 0o644)
	})
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

// invokeOn is invoke with a word, which may hold spaces, in place of each GAME.
func invokeOn(line, game string) outcome {
	words := strings.Fields(line)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "GAME", game)
	}
	var stdout, stderr strings.Builder
	status := run(words, strings.NewReader(""), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func TestExamplesPlayAlikeHoweverTheyAreSaved(t *testing.T) {
	same := func(s string) string { return s }
	ways := map[string]struct{ rename, rewrite func(string) string }{
		"BOM and CRLF": {same, func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }},
		"CR":           {same, strings.NewReplacer("\n", "\r").Replace},
		"NFD":          {norm.NFD.String, func(s string) string { return strings.TrimSpace(norm.NFD.String(s)) }},
		"extensions in capitals": {
			func(s string) string {
				return strings.TrimSuffix(s, filepath.Ext(s)) + strings.ToUpper(filepath.Ext(s))
			}, same,
		},
		"UTF-16": {same, func(s string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return wide
		}},
	}
	results := func(game string) (all string) {
		for _, line := range []string{"trace GAME --random --stop-after 60", "lint GAME", "test GAME"} {
			got := invokeOn(line, game)
			all += strings.ReplaceAll(got.stdout+got.stderr, game, "")
		}
		return strings.ToLower(norm.NFC.String(all))
	}
	for _, example := range []string{"adventure", "lantern", "objects", "showpony"} {
		game := filepath.Join(need.Root(), "examples", example)
		want := results(game)
		for name, way := range ways {
			t.Run(example+"/"+name, func(t *testing.T) {
				if got := results(resave(t, game, way.rename, way.rewrite)); got != want {
					t.Errorf("got:\n%s\nwant:\n%s", got, want)
				}
			})
		}
	}
}

func TestSavesAndIDsOutlastFilesRenamedInCapitals(t *testing.T) {
	same := func(s string) string { return s }
	contents := func(location string) (ids []string) {
		g, faults := game.Inspect(location)
		if g == nil {
			t.Fatal(faults.Report())
		}
		for _, script := range g.Story.Scripts {
			for _, unit := range story.Units(script) {
				ids = append(ids, unit.ID)
			}
		}
		return ids
	}
	for _, example := range []string{"adventure", "lantern", "objects", "showpony"} {
		t.Run(example, func(t *testing.T) {
			original := filepath.Join(need.Root(), "examples", example)
			renamed := resave(t, original, strings.ToUpper, same)
			if diff := cmp.Diff(contents(original), contents(renamed)); diff != "" {
				t.Errorf("the ids differ:\n%s", diff)
			}
			for _, stop := range []string{"2", "9"} {
				saves := " --random --save-dir " + t.TempDir()
				invokeOn("trace GAME --save a --stop-after "+stop+saves, original)
				want, got := invokeOn("trace GAME --load a --stop-after 20"+saves, original), invokeOn("trace GAME --load a --stop-after 20"+saves, renamed)
				if got.status != 0 || got.stderr != "" || !strings.EqualFold(got.stdout, want.stdout) {
					t.Errorf("a save at record %s gave %+v, want %+v", stop, got, want)
				}
			}
		})
	}
}

func TestEachCommandTakesAnOddFolder(t *testing.T) {
	for _, name := range []string{"Ma fête [v2] #1 100%d (it's) {x} $&;", "Cafe\u0301 物語 %20", "./-draft"} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, nil)
			for _, line := range []string{
				"new GAME", "lint GAME", "check GAME", "stats GAME", "fmt GAME --check", "graph GAME --out GAME.html",
				"translate GAME --language French --export GAME.PO", "translate GAME --language french --import GAME.PO",
				"trace GAME --language FRENCH --stop-after 1 --save-dir GAME.saves --save a", "trace GAME --save-dir GAME.saves --load a",
				"play GAME --text --save-dir GAME.saves", "pack GAME --out GAME.NVZ", "trace GAME.NVZ",
			} {
				if got := invokeOn(line, name); got.status != 0 || strings.Contains(got.stdout+got.stderr, "%!") {
					t.Errorf("%s gave %+v", line, got)
				}
			}
		})
	}
}

func TestNewSuggestsACommandThatWorks(t *testing.T) {
	inFolderWith(t, nil)
	expect(t, "new -- -draft", 0, "novella play ./-draft")
}

// The statements and variables that these formats are lowered to are in players' saves,
// so a change in lowering can break one. Never write the files again.
func TestFormat1SavesOfLoweredStoriesGoOn(t *testing.T) {
	for _, example := range []string{"adventure", "objects", "showpony"} {
		t.Run(example, func(t *testing.T) {
			folder, dir := filepath.Join(need.Root(), "examples", example), t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
				t.Fatal(err)
			}
			command := "trace GAME --random --save-dir " + dir
			invokeOn(command+" --stop-after 9 --save new", folder)
			want, got := invokeOn(command+" --stop-after 40 --load new", folder), invokeOn(command+" --stop-after 40 --load "+example, folder)
			if got.status != 0 || got.stderr != "" || got.stdout == "" || got.stdout != want.stdout {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}
