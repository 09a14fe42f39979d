package text

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/novella-vn/novella/internal/need"
)

// gameFonts returns the fonts of a game with these files, and the warnings they give.
func gameFonts(files map[string][]byte) (*Fonts, *[]string) {
	game, warnings := fstest.MapFS{}, new([]string)
	var names []string
	for name, data := range files {
		game[name], names = &fstest.MapFile{Data: data}, append(names, name)
	}
	slices.Sort(names)
	return withoutSystem(NewFonts(game, names, func(m string) { *warnings = append(*warnings, m) })), warnings
}

func debianFont(t *testing.T, path, pkg string) []byte {
	t.Helper()
	path = "/usr/share/fonts/" + path
	need.File(t, path, pkg)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// describe names the font of the first glyph of source.
func describe(f *Fonts, source string) string {
	g := marks(f.Layout(source, plain, 0))[0].Glyph
	name := g.face.font.Describe().Family
	for _, is := range []struct {
		so   bool
		word string
	}{{g.face.heavy, " bold"}, {g.embolden, " emboldened"}, {g.slant, " slanted"}, {g.id == 0, " missing"}} {
		if is.so {
			name += is.word
		}
	}
	return name
}

func TestChoosingFonts(t *testing.T) {
	f, warnings := gameFonts(map[string][]byte{"fonts/Go-Regular.ttf": goregular.TTF, "fonts/Go-Bold.ttf": gobold.TTF, "mono.ttf": gomono.TTF})
	if f.Layout("n", plain, 0); len(f.named) > 0 || f.embedded[1] != nil {
		t.Error("fonts were read before they were needed")
	}
	for source, want := range map[string]string{
		"{font=DejaVuSans.ttf}{b}n":         "DejaVu Sans bold",
		"{font=DejaVuSans-Bold.ttf}n":       "DejaVu Sans bold",
		"{font=Go-Regular.ttf}n":            "Go",
		"{font=fonts/Go-Regular.ttf}{b}n":   "Go bold",
		"{font=Go-Regular.ttf}{b}{i}n":      "Go bold slanted",
		"{font=mono.ttf}{b}n":               "Go Mono emboldened",
		"{font=mono.ttf}א":                  "DejaVu Sans",
		"{font=mono.ttf}{b}א":               "DejaVu Sans bold",
		"{font=mono.ttf}q\u0323 and a mark": "DejaVu Sans",
	} {
		if got := describe(f, source); got != want {
			t.Errorf("%q is set in %s, want %s", source, got, want)
		}
	}
	if len(*warnings) > 0 {
		t.Errorf("warnings: %q", *warnings)
	}
	if got := describe(f, "あい"); got != "DejaVu Sans missing" || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "U+3042") {
		t.Errorf("characters that no font has are set in %s, with the warnings %q", got, *warnings)
	}
}

func TestUnusableFontsWarnOnce(t *testing.T) {
	huge := bytes.Clone(goregular.TTF)
	copy(huge[24:], "\xff\xff\xff\xf0") // the length of the first table
	for name, want := range map[string]string{
		"absent.ttf": "is missing", "empty.ttf": "not a TrueType", "picture.ttf": "not a TrueType",
		"short.ttf": "damaged", "huge.ttf": "damaged", "3@good.ttf": "no font number 3",
	} {
		f, warnings := gameFonts(map[string][]byte{
			"empty.ttf": nil, "picture.ttf": []byte("\x89PNG and so on"), "short.ttf": goregular.TTF[:5000], "huge.ttf": huge, "good.ttf": goregular.TTF,
		})
		got := []string{describe(f, "{font="+name+"}n"), describe(f, "{font="+name+"}{i}n")}
		if !slices.Equal(got, []string{"DejaVu Sans", "DejaVu Sans slanted"}) || f.Check(name) == nil {
			t.Errorf("%s falls back to %q", name, got)
		}
		if w := *warnings; len(w) != 1 || !strings.Contains(w[0], name) || !strings.Contains(w[0], want) {
			t.Errorf("%s gives the warnings %q, want one saying %q", name, w, want)
		}
	}
}

func TestAFontWithTwoNamesIsReadOnce(t *testing.T) {
	f, warnings := gameFonts(map[string][]byte{"fonts/good.ttf": goregular.TTF, "fonts/short.ttf": goregular.TTF[:5000]})
	if a, b := f.face("good.ttf"), f.face("0@fonts/good.ttf"); a == nil || a != b {
		t.Error("the names give different fonts")
	}
	if f.face("short.ttf") != nil || f.face("fonts/short.ttf") != nil || len(*warnings) != 1 {
		t.Errorf("a damaged font gives the warnings %q, want one", *warnings)
	}
}

func TestAnAbsurdlyLargeFontIsNotRead(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "vast.ttf")
	if err := errors.Join(os.WriteFile(file, goregular.TTF, 0o600), os.Truncate(file, maxFontBytes+1)); err != nil {
		t.Fatal(err)
	}
	const want = `the font "vast.ttf" cannot be read: it is larger than 256 MB`
	if err := NewFonts(os.DirFS(dir), nil, nil).Check("vast.ttf"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestEastAsianLines(t *testing.T) {
	f, _ := gameFonts(map[string][]byte{"cjk.ttc": debianFont(t, "opentype/noto/NotoSansCJK-Regular.ttc", "fonts-noto-cjk")})
	for source, want := range map[string][]string{
		"今天晚上有雨":    {"今天晚上", "有雨"},
		"雨が降る。寒い":   {"雨が降", "る。寒い"},
		"彼女は「はい」":   {"彼女は", "「はい」"},
		"오늘 저녁에는 비": {"오늘", "저녁에는", "비"},
	} {
		if got := linesOf(f.Layout(source, Style{Size: 20}, 81), source); !slices.Equal(got, want) {
			t.Errorf("lines = %q, want %q", got, want)
		}
	}
	if got := describe(f, "{font=1@cjk.ttc}雨"); got != "Noto Sans CJK KR" {
		t.Errorf("the collection's second font is %s", got)
	}
}

func TestDevanagariIsRevealedBySyllable(t *testing.T) {
	f, _ := gameFonts(map[string][]byte{"hi.ttf": debianFont(t, "truetype/noto/NotoSansDevanagari-Regular.ttf", "fonts-noto-core")})
	l := f.Layout("कि{color=#f00}क्षा", plain, 0)
	consonant := marks(f.Layout("क", plain, 0))[0].Glyph
	if all := marks(l); l.Revealed(Reveal{}) != 2 || len(all) != 4 || all[1].Glyph != consonant {
		t.Errorf("%d clusters draw %+v, want the vowel sign before its consonant and then a conjunct", l.Revealed(Reveal{}), all)
	}
}

func TestSystemFonts(t *testing.T) {
	need.File(t, "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "fonts-noto-cjk")
	need.File(t, "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf", "fonts-noto-core")
	need.File(t, "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf", "fonts-noto-color-emoji")
	f := NewFonts(nil, nil, nil)
	if f.Layout("Café\u3000\u200dשלום ♥", plain, 0); f.system.answers != nil {
		t.Error("the system was scanned with no glyph missing")
	}
	for source, want := range map[string]string{
		"直す": "Noto Sans CJK JP", "直": "Noto Sans CJK SC", "ก": "Noto Sans Thai", "{b}ก": "Noto Sans Thai bold",
		"😀": "Noto Color Emoji", "♥\ufe0f": "Noto Color Emoji", "😀\ufe0e": "DejaVu Sans",
	} {
		if got := describe(f, source); got != want {
			t.Errorf("%q is set in %s, want %s", source, got, want)
		}
	}
}

func ink(m image.Image) (pixels float64) {
	for _, a := range m.(*image.Alpha).Pix {
		pixels += float64(a) / 0xff
	}
	return pixels
}

func TestOutlinesAreRound(t *testing.T) {
	square := marks(newFonts().Layout("■", plain, 0))[0].Glyph
	const radius = 12
	inner, outer := square.Rasterize(100, 0, 0), square.Rasterize(100, radius, 0)
	b := inner.Bounds()
	// A grown rectangle gains a strip along each side and a quarter circle at each corner.
	want := ink(inner) + 2*radius*float64(b.Dx()+b.Dy()-2) + 3.1416*radius*radius
	if got := ink(outer); got < want-50 || got > want+50 || outer.Bounds() != b.Inset(-radius) {
		t.Errorf("the outline covers %v pixels in %v, want about %v in %v", got, outer.Bounds(), want, b.Inset(-radius))
	}
	if shifted := square.Rasterize(100, 0, 0.5); ink(shifted) < ink(inner)-1 || ink(shifted) > ink(inner)+1 {
		t.Errorf("shifting changes the ink from %v to %v", ink(inner), ink(shifted))
	}
	if vast := square.Rasterize(1e9, 0, 0).Bounds(); vast.Dx() > MaxRasterSize {
		t.Errorf("an absurd size is rasterised as %v", vast)
	}
}

// useFont lays out and rasterises text in a font that may be damaged.
func useFont(t *testing.T, data []byte) {
	f, _ := gameFonts(map[string][]byte{"f.ttf": data})
	for m := range f.Layout("Wafflé 1", Style{Font: "f.ttf"}, 60).Marks(Reveal{}, 0) {
		if picture := m.Glyph.Rasterize(22, 1, 0); picture != nil && picture.Bounds().Dx() > maxGlyphSide+2 {
			t.Errorf("a glyph covers %v", picture.Bounds())
		}
	}
}

func TestDamagedFonts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		data := bytes.Clone(goregular.TTF)
		for range 60 {
			data[random.IntN(1<<random.IntN(18))] = byte(random.Uint32())
		}
		copy(data, goregular.TTF[:12])
		useFont(t, data)
	}
}

func FuzzFont(f *testing.F) {
	f.Add(goregular.TTF)
	f.Add([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10OTTO\x00\x01\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(useFont)
}

const sentence = "The ferry was late again, and {b}nobody{/b} on the quay seemed to mind, least of all the keeper of the light."

func BenchmarkFirstLayout(b *testing.B) {
	for b.Loop() {
		NewFonts(nil, nil, nil).Layout("Start", plain, 0)
	}
}

func BenchmarkLayout(b *testing.B) {
	f := newFonts()
	for b.Loop() {
		f.fit(sentence, plain, 744, 0)
	}
}

func BenchmarkThousandCachedLayouts(b *testing.B) {
	f, labels := newFonts(), make([]string, 1000)
	for i := range labels {
		labels[i] = fmt.Sprint("Item number ", i)
		f.Layout(labels[i], plain, 300)
	}
	for b.Loop() {
		for _, label := range labels {
			f.Layout(label, plain, 300)
		}
	}
}

func BenchmarkRasterizeOutline(b *testing.B) {
	g := marks(newFonts().Layout("g", plain, 0))[0].Glyph
	for b.Loop() {
		g.Rasterize(44, 4, 0.25)
	}
}
