package assets_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
)

// zipped returns an archive of files that each hold a mark and their own name.
func zipped(t testing.TB, mark string, names ...string) []byte {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i, name := range names {
		f, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: []uint16{zip.Deflate, zip.Store}[i%2]})
		if err == nil && !strings.HasSuffix(name, "/") {
			_, err = io.WriteString(f, mark+name)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// claiming returns an archive of entries that say what they like, and hold nothing.
func claiming(t testing.TB, headers ...zip.FileHeader) []byte {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, h := range headers {
		if _, err := w.CreateRaw(&h); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestPackagesStayApart(t *testing.T) {
	a := layered(t, assets.Memory(map[string][]byte{
		"a.nvz":                   zipped(t, "a:", "ui.nml", `Assets\Box.png`, "images/", "images/sky.png", "images/sea.png", "tl/french/images/sea.png"),
		"more/B.NVZ":              zipped(t, "b:", "B/ui.nml", "B/Assets/box.png", "B/images/sky.png", "B/caf\x82.png", "__MACOSX/B/._ui.nml"),
		"loose.nvz/f/pixel.fnt":   nil,
		"loose.nvz/f/page.png":    []byte("beside"),
		"loose.nvz/page.png":      []byte("top"),
		"images/own.png":          []byte("own"),
		"z.nvz/images/own.png":    []byte("z"),
		"tl/german/a.nvz/new.png": nil,
	}))
	for _, c := range []struct{ from, name, want string }{
		{"a.nvz/ui.nml", "assets/box.png", `a:Assets\Box.png`},
		{"more/B.NVZ/ui.nml", `Assets\Box.png`, "b:B/Assets/box.png"},
		{"more/B.NVZ/ui.nml", "sea.png", "a:images/sea.png"},
		{"loose.nvz/f/pixel.fnt", "page.png", "beside"},
		{"z.nvz/x.nml", "images/own.png", "z"},
		{"x.nml", "own.png", "own"},
		{"x.nml", "sky.png", "b:B/images/sky.png"},
		{"x.nml", "a.nvz/images/sky.png", "a:images/sky.png"},
		{"x.nml", "café.png", "b:B/caf\x82.png"},
		{"x.nml", "new.png", ""},
	} {
		found, _ := a.FindFrom(c.from, c.name)
		if got, _ := fs.ReadFile(a, found); string(got) != c.want {
			t.Errorf("%s in %s is %q, which holds %q; want %q", c.name, c.from, found, got, c.want)
		}
	}
	if got, _ := fs.ReadFile(a.Preferring("tl/french"), "sea.png"); string(got) != "a:tl/french/images/sea.png" {
		t.Errorf("in French, the picture holds %q", got)
	}
	ranked := slices.DeleteFunc(a.ByRank(), func(file string) bool { return !strings.HasPrefix(assets.InnerKey(file), "images/") })
	want := []string{"images/own.png", "z.nvz/images/own.png", "more/B.NVZ/images/sky.png", "a.nvz/images/sea.png", "a.nvz/images/sky.png"}
	if !slices.Equal(ranked, want) {
		t.Errorf("ranked as %q", ranked)
	}
}

func TestPackagesThatAreRefused(t *testing.T) {
	link := zip.FileHeader{Name: "a.png"}
	link.SetMode(fs.ModeSymlink | 0o777)
	inflating := func(name string, size uint64) zip.FileHeader {
		return zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size}
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{zipped(t, "", "a/../../b.png"), `"a/../../b.png" is a path that leaves its root`},
		{zipped(t, "", `..\b.png`), "leaves its root"},
		{zipped(t, "", "/b.png"), "leaves its root"},
		{zipped(t, "", `C:\b.png`), "leaves its root"},
		{zipped(t, "", "../"), "leaves its root"},
		{zipped(t, "", strings.Repeat("a/", 30)+"b"), "cannot be the name"},
		{claiming(t, link), `"a.png" is a link`},
		{zipped(t, "", "a/É.png", "A\\e\u0301.PNG"), "twice"},
		{claiming(t, inflating("a", 1<<62)), `"a" inflates to more than 512 MB`},
		{claiming(t, inflating("a", 200<<20), inflating("b", 200<<20)), "inflates to more than 256 MB"},
		{claiming(t, zip.FileHeader{Name: "a", CompressedSize64: 1 << 20, UncompressedSize64: 1 << 20}), `"a" is damaged`},
		{claiming(t, zip.FileHeader{Name: "a", Flags: 1}), "needs a password"},
		{claiming(t, zip.FileHeader{Name: "a", Method: 14}), "other than Deflate"},
		{zipped(t, "", "inner.nvz"), "another archive"},
		{zipped(t, "", "index.xml", "Assets/a.png"), "Novelty's story files cannot be loaded"},
		{zipped(t, "", "a.png")[:40], "cut short"},
		{nil, "not a zip"},
	} {
		files := assets.Memory(map[string][]byte{"art/bad.nvz": c.data})
		err := assets.New().Add(files)
		if err == nil || !strings.Contains(err.Error(), "art/bad.nvz") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		nearby := assets.New()
		if nearby.AddNearby(files); len(nearby.Paths()) > 0 || len(nearby.LeftOut()) != 1 {
			t.Errorf("%s: beside a lone script, it gave %q and left out %v", c.want, nearby.Paths(), nearby.LeftOut())
		}
	}
}

func TestAFileInflatesNoFurtherThanItSays(t *testing.T) {
	data := zipped(t, strings.Repeat("x", 5000), "a.txt")
	directory := bytes.Index(data, []byte("PK\x01\x02"))
	copy(data[directory+24:], "\x0a\x00\x00\x00")
	got, err := fs.ReadFile(layered(t, assets.Memory(map[string][]byte{"p.nvz": data})), "a.txt")
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("read %d bytes, %v", len(got), err)
	}
}

func FuzzPackage(f *testing.F) {
	f.Add(zipped(f, "mark", "p/a.nml", `p\b.png`, "p/c/"))
	f.Add(zipped(f, "", "../a", "index.xml"))
	f.Add(claiming(f, zip.FileHeader{Name: "a", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	f.Fuzz(func(t *testing.T, data []byte) {
		a := assets.New()
		if a.Add(assets.Memory(map[string][]byte{"p.nvz": data})) != nil {
			return
		}
		for _, name := range a.Paths() {
			if !fs.ValidPath(name) || !strings.HasPrefix(name, "p.nvz/") {
				t.Fatalf("%q is outside its package", name)
			}
			info, err := fs.Stat(a, name)
			if err != nil {
				t.Fatal(err)
			}
			if info.Size() < 1<<20 {
				if _, err := fs.ReadFile(a, name); errors.Is(err, fs.ErrNotExist) {
					t.Fatal(err)
				}
			}
		}
	})
}
