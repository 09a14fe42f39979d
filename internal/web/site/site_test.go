package site

import (
	"bytes"
	"encoding/json"
	"html"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/story"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, source fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		files[name] = string(data)
		return err
	}))
	return files
}

func sample(script string) Game {
	large := func(fill string) []byte { return bytes.Repeat([]byte(fill), smallBudget+1) }
	return Game{Config: story.Config{Title: "Ferry"}, Runtime: []byte("\x00asm"), Glue: []byte("glue"), Files: assets.Memory(map[string][]byte{
		"script.novella": []byte(script), "long.novella": large("#"), "gui/dot.png": []byte("dot"),
		"images/bg #1?.PNG": large("p"), "images/copy.png": large("p"), "short.webm": []byte("film"), "notes.psd": large("\x00"),
		"tl/french/script.novella": []byte("translate"),
	})}
}

func lay(t *testing.T, g Game) (map[string]string, manifest) {
	t.Helper()
	laid, err := Files(g)
	must(t, err)
	files := contents(t, laid)
	_, text, _ := strings.Cut(files["index.html"], `id="manifest">`)
	text, _, _ = strings.Cut(text, "</script>")
	var m manifest
	must(t, json.Unmarshal([]byte(text), &m))
	return files, m
}

func TestWhatComesFirstAndWhatOnDemand(t *testing.T) {
	g := sample("label start:")
	files, m := lay(t, g)
	pack, err := assets.Zip("pack.zip", []byte(files[m.Pack.URL]))
	must(t, err)
	got := contents(t, pack)
	if diff := cmp.Diff([]string{"gui/dot.png", "long.novella", "script.novella"}, slices.Sorted(maps.Keys(got))); diff != "" {
		t.Errorf("the pack: %s", diff)
	}
	delete(m.Files, boldFont)
	for name, f := range m.Files {
		if got[name] = files[f.URL]; !regexp.MustCompile(`^files/[0-9a-f]+\.[a-z0-9]+$`).MatchString(f.URL) || int(f.Size) != len(got[name]) {
			t.Errorf("%s is %+v", name, f)
		}
	}
	if !maps.Equal(got, contents(t, g.Files)) {
		t.Error("the pack and the other files are not the game")
	}
	if m.Files["images/copy.png"] != m.Files["images/bg #1?.PNG"] || len(m.Python) > 0 {
		t.Errorf("the manifest is %+v", m)
	}
	for name := range files {
		if name != "sw.js" && !strings.Contains(files["sw.js"], name) {
			t.Errorf("the service worker does not know %s", name)
		}
	}
}

func TestANameKeepsItsContent(t *testing.T) {
	first, _ := lay(t, sample("one"))
	if again, _ := lay(t, sample("one")); !maps.Equal(first, again) {
		t.Error("the same game gave other bytes")
	}
	var changed []string
	second, _ := lay(t, sample("two"))
	for name, data := range second {
		if old, ok := first[name]; ok && old != data {
			changed = append(changed, name)
		}
	}
	if slices.Sort(changed); !slices.Equal(changed, []string{"index.html", "sw.js"}) {
		t.Errorf("an edit changed %v", changed)
	}
}

func TestATitleStaysText(t *testing.T) {
	plain, _ := lay(t, sample(""))
	g := sample("")
	g.Config.Title = "</script></title><!-- \"a\" 'b' &amp; \u2028"
	files, m := lay(t, g)
	page := files["index.html"]
	title := regexp.MustCompile(`<title>(.*?)</title>`).FindStringSubmatch(page)[1]
	if m.Title != g.Config.Title || html.UnescapeString(title) != g.Config.Title {
		t.Errorf("the title is %q in the manifest and %q in the head", m.Title, title)
	}
	for _, mark := range []string{"<", `aria-label="`} {
		if strings.Count(page, mark) != strings.Count(plain["index.html"], mark) || strings.Contains(page, `"a"`) {
			t.Errorf("the title has become markup:\n%s", page)
		}
	}
}

func TestALivePageHasNoServiceWorkerAndNeedsNoFiles(t *testing.T) {
	files, m := lay(t, Game{Runtime: []byte("\x00asm"), Live: true})
	if _, has := files["sw.js"]; has || files[m.Runtime[0].URL] != "\x00asm" {
		t.Errorf("the site holds %v", slices.Sorted(maps.Keys(files)))
	}
}

func TestAPyodideThatIsNotWholeIsRefused(t *testing.T) {
	_, err := Files(Game{Pyodide: assets.Memory(map[string][]byte{"pyodide.mjs": nil})})
	if err == nil || !strings.Contains(err.Error(), "pyodide.asm.mjs") {
		t.Errorf("the error is %v", err)
	}
}
