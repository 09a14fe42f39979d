package assets_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
)

func layered(t *testing.T, sources ...fs.FS) *assets.Assets {
	t.Helper()
	a := assets.New()
	for _, source := range sources {
		if err := a.Add(source); err != nil {
			t.Fatal(err)
		}
	}
	return a
}

// named returns a source of files that each hold their own name.
func named(names ...string) fs.FS {
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = []byte(name)
	}
	return assets.Memory(files)
}

func TestFind(t *testing.T) {
	a := layered(t, named("BG/Pier.PNG", "images/cafe\u0301.png", "audio/tide.ogg", "tide.ogg"))
	for name, want := range map[string]string{
		"bg/pier.png":       "BG/Pier.PNG",
		`bg\PIER.png`:       "BG/Pier.PNG",
		"./bg//pier.png":    "BG/Pier.PNG",
		"../../bg/pier.png": "BG/Pier.PNG",
		"CAF\u00c9.png":     "images/cafe\u0301.png",
		"tide.ogg":          "tide.ogg",
		"audio/tide.ogg":    "audio/tide.ogg",
		"pier.png":          "",
		"bg":                "",
		"":                  "",
	} {
		if got, ok := a.Find(name); got != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestTheSourceAddedLastWins(t *testing.T) {
	a := layered(t, named("a.txt", "C.txt"), named("A.TXT", "b.txt"))
	if got, want := a.Paths(), []string{"A.TXT", "b.txt", "C.txt"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if data, err := fs.ReadFile(a, "a.txt"); string(data) != "A.TXT" {
		t.Errorf("read %q, %v", data, err)
	}
	if _, err := a.Open("d.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestLitterIsLeftOut(t *testing.T) {
	a := layered(t, named("a.novella", "a.novella~", ".a.novella.swp", "._a.novella", ".git/b.novella", "__MACOSX/a.novella"))
	if got := a.Paths(); !slices.Equal(got, []string{"a.novella"}) {
		t.Errorf("got %q", got)
	}
}

func TestACompressedFileSeeks(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := errors.Join(w.AddFS(named("audio/tide.ogg")), w.Close()); err != nil {
		t.Fatal(err)
	}
	source, err := assets.Zip("a.zip", archive.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	f, err := layered(t, source).Open("Tide.ogg")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := f.(io.Seeker).Seek(6, io.SeekStart); err != nil {
		t.Fatal(err)
	}
	if rest, err := io.ReadAll(f); string(rest) != "tide.ogg" {
		t.Errorf("read %q, %v", rest, err)
	}
	if _, err := assets.Zip("a.zip", archive.Bytes()[:40]); err == nil {
		t.Error("a cut archive was read")
	}
}

func TestLinks(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	link := func(target, name string) {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	link("a", "b")
	link("gone", "broken")
	if got := layered(t, os.DirFS(dir)).Paths(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}
	link(".", "self")
	if err := assets.New().Add(os.DirFS(dir)); err == nil || !strings.Contains(err.Error(), "circle") {
		t.Errorf("a circle of links gave %v", err)
	}
}
