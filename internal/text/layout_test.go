package text

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/markup"
)

var (
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	red   = color.NRGBA{R: 0xff, A: 0xff}
	plain = Style{Size: 22, Color: white}
)

// newFonts returns the default font alone, whatever the system has installed.
func newFonts() *Fonts { return withoutSystem(NewFonts(nil, nil, nil)) }

func withoutSystem(f *Fonts) *Fonts {
	f.system.answers = map[systemQuery]*face{}
	return f
}

func marks(l *Layout) []Mark { return slices.Collect(l.Marks(Reveal{}, 0)) }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

// linesOf returns the text of each line of l, which was made from source.
func linesOf(l *Layout, source string) (lines []string) {
	runes := parse(source, plain, 1, nil).runes
	for _, line := range l.lines {
		end := len(runes)
		if line.end < len(l.clusters) {
			end = int(l.clusters[line.end].start)
		}
		lines = append(lines, strings.TrimSpace(string(runes[l.clusters[line.start].start:end])))
	}
	return lines
}

// leftToRight returns the first character of each cluster of a one-line text as it is seen.
func leftToRight(l *Layout, source string) string {
	runes := []rune(markup.Plain(source))
	clusters := slices.Clone(l.clusters[:len(l.clusters)-1])
	slices.SortStableFunc(clusters, func(a, b cluster) int { return int(math.Round(a.x - b.x)) })
	var seen []rune
	for _, c := range clusters {
		seen = append(seen, runes[c.start])
	}
	return string(seen)
}

func TestWrapping(t *testing.T) {
	f := newFonts()
	for _, c := range []struct {
		name, source string
		width        float64
		want         []string
	}{
		{"no limit", "one two three", 0, []string{"one two three"}},
		{"at spaces", "one two three", 100, []string{"one two", "three"}},
		{"evenly", "nnn nn nn nnnnn", 84, []string{"nnn", "nn nn", "nnnnn"}},
		{"after a hyphen", "well-known", 80, []string{"well-", "known"}},
		{"not at a no-break space", "at 10\u00a0km", 80, []string{"at", "10\u00a0km"}},
		{"not at a tag", "an un{b}kind{/b}", 100, []string{"an", "unkind"}},
		{"inside a long word", "nnnnnnnnnn", 60, []string{"nnnn", "nnnn", "nn"}},
		{"a letter to a line", "ab", 1, []string{"a", "b"}},
		{"line feeds", "a\n\nb{p}c\u2028", 0, []string{"a", "", "b", "c", ""}},
	} {
		if got := linesOf(f.Layout(c.source, plain, c.width), c.source); !slices.Equal(got, c.want) {
			t.Errorf("%s: lines = %q, want %q", c.name, got, c.want)
		}
	}
	const source = "nn nn nn nn nn nn"
	if got := linesOf(f.Layout(source, Style{Balance: true}, 170), source); !slices.Equal(got, []string{"nn nn nn", "nn nn nn"}) {
		t.Errorf("balanced lines = %q", got)
	}
}

func TestHeightsAndMargins(t *testing.T) {
	f := newFonts()
	f.ImageSize = func(string) (float64, float64) { return 40, 47 }
	for _, c := range []struct {
		source                  string
		style                   Style
		width, height, baseline float64
	}{
		{"", plain, 0, 27, 21},
		{"n ", plain, 21, 27, 21},
		{"n\nn", Style{LineSpacing: 3}, 14, 60, 21},
		{"n\nn", Style{LineSpacing: -3}, 14, 51, 21},
		{"n", Style{MinWidth: 90}, 90, 27, 21},
		{"nn", Style{Kerning: 2}, 32, 27, 21},
		{"n", Style{Outlines: []Outline{{Width: 2}, {X: 5, Y: 5}}}, 21, 34, 23},
		{"{size=*2}n", plain, 28, 52, 41},
		{"n{space=30}n", plain, 58, 27, 21},
		{"n{vspace=10}n", plain, 14, 64, 21},
		{"{image=star}", plain, 40, 47, 31},
		{"{alt}unseen{/alt}n", plain, 14, 27, 21},
	} {
		l := f.Layout(c.source, c.style, 0)
		if got, want := [...]float64{l.Width, l.Height, l.Baseline}, [...]float64{c.width, c.height, c.baseline}; got != want {
			t.Errorf("%q in %+v: width, height, baseline = %v, want %v", c.source, c.style, got, want)
		}
	}
}

func TestAlignment(t *testing.T) {
	f := newFonts()
	for align, want := range map[float64]float64{0: 0, 0.5: 43, 1: 86} {
		if got := f.Layout("n", Style{Align: align, MinWidth: 100}, 0).Caret(0).X; !near(got, want) {
			t.Errorf("aligned %v, the text starts at %v, want %v", align, got, want)
		}
	}
	hebrew := f.Layout("שלום", Style{MinWidth: 200}, 0)
	if got := hebrew.Caret(0).X; !hebrew.RightToLeft || !near(got, 200) {
		t.Errorf("Hebrew starts at %v, want the right edge", got)
	}
	justified := f.Layout("nn nn nn nn", Style{Justify: true, MinWidth: 110}, 110)
	if first, last := justified.Caret(8).X, justified.Caret(11).X; !near(first, 110) || !near(last, 28) {
		t.Errorf("justified lines end at %v and %v, want 110 and 28", first, last)
	}
}

func TestTagsChangeMarks(t *testing.T) {
	f := newFonts()
	style := Style{Size: 20, Color: white, LinkColor: red, Outlines: []Outline{{Width: 1, Color: white}}}
	for source, ok := range map[string]func(outline, letter Mark) bool{
		"{color=#f00}n":                        func(o, m Mark) bool { return m.Color == red && o.Color == white },
		"{color=#f00}{/color}{color=no}n":      func(_, m Mark) bool { return m.Color == white },
		"{color=#f00}{blink}{/blink}n":         func(_, m Mark) bool { return m.Color == red },
		"{outlinecolor=#f00}n":                 func(o, m Mark) bool { return m.Color == white && o.Color == red && o.Spread == 1 },
		"{alpha=0.8}{alpha=*0.5}n":             func(o, m Mark) bool { return m.Color.A == 102 && o.Color.A == 102 },
		"{size=30}{size=+4}{size=*0.5}n":       func(_, m Mark) bool { return m.Size == 17 },
		"{size=-99}n":                          func(_, m Mark) bool { return m.Size == 1 },
		"{b}{i}n":                              func(_, m Mark) bool { return m.Glyph.face.heavy && m.Glyph.slant && !m.Glyph.embolden },
		"{b}{i}{u}{plain}n":                    func(o, m Mark) bool { return !m.Glyph.face.heavy && !m.Glyph.slant && !o.IsRule() },
		"{a=x}n":                               func(o, m Mark) bool { return o.IsRule() && m.Color == red },
		"{s}n":                                 func(_, m Mark) bool { return m.IsRule() && m.Y < 19 },
		"{/b}{/color}{=unknown}{/}{/}{w}{/w}n": func(_, m Mark) bool { return m.Color == white },
	} {
		if all := marks(f.Layout(source, style, 0)); !ok(all[0], all[len(all)-1]) {
			t.Errorf("%q draws %+v", source, all)
		}
	}
}

func TestBidirectionalOrder(t *testing.T) {
	f := newFonts()
	for source, want := range map[string]string{
		"אבג":                          "גבא",
		"ab אבג cd":                    "ab גבא cd",
		"אב cd גד!":                    "!דג cd בא",
		"אב 12 גד":                     "דג 12 בא",
		"ab אבג 12.5 cd":               "ab 12.5 גבא cd",
		"א{color=#f00}ב{/color}{b}ג ד": "ד גבא",
	} {
		if got := leftToRight(f.Layout(source, plain, 0), source); got != want {
			t.Errorf("%q is seen as %+q, want %+q", source, got, want)
		}
	}
	const long = "אחת שתיים שלוש"
	if got := linesOf(f.Layout(long, plain, 120), long); !slices.Equal(got, []string{"אחת שתיים", "שלוש"}) {
		t.Errorf("lines = %q, want them broken in reading order", got)
	}
}

func TestArabicStaysJoinedAcrossTags(t *testing.T) {
	f := newFonts()
	whole := marks(f.Layout("سمكة", plain, 0))
	if alone := marks(f.Layout("م", plain, 0)); whole[1].Glyph == alone[0].Glyph {
		t.Fatal("the letter has its isolated form inside a word")
	}
	for _, source := range []string{"س{color=#f00}م{/color}كة", "س{w}م{k=5}كة", "س{size=30}م{/size}كة"} {
		for i, m := range marks(f.Layout(source, plain, 0)) {
			if m.Glyph != whole[i].Glyph {
				t.Errorf("%q: letter %d changes its form", source, i)
			}
		}
	}
}

func TestRuby(t *testing.T) {
	f := newFonts()
	l := f.Layout("{rb}nn{/rb}{rt}nnnnnnnn{/rt}", plain, 0)
	all := marks(l)
	if len(all) != 10 || l.Width != 56 || l.Baseline <= 21 {
		t.Fatalf("%d marks, %v wide, baseline %v; want 10, the ruby's 56, and room above", len(all), l.Width, l.Baseline)
	}
	if first := all[2]; first.Size != 11 || !near(first.X, 0) || first.Y > l.Baseline-20 || first.Y < 10 {
		t.Errorf("the ruby starts with %+v", first)
	}
	const source = "nnn {rb}n n{/rb}{rt}r{/rt}"
	if got := linesOf(f.Layout(source, plain, 70), source); !slices.Equal(got, []string{"nnn", "n n"}) {
		t.Errorf("lines = %q, want the base unbroken", got)
	}
}

func TestLinksAndImages(t *testing.T) {
	f := newFonts()
	f.ImageSize = func(string) (float64, float64) { return 20, 11 }
	l := f.Layout("n {a=one}nn nn{/a}{w}{image=star}{a=two}n", plain, 65)
	want := []Link{{"one", []Box{{21, 0, 28, 27}, {0, 27, 28, 27}}}, {"two", []Box{{48, 27, 14, 27}}}}
	same := func(a, b Link) bool {
		return a.Target == b.Target && slices.EqualFunc(a.Boxes, b.Boxes, func(a, b Box) bool {
			return near(a.X, b.X) && near(a.Width, b.Width) && a.Y == b.Y && a.Height == b.Height
		})
	}
	if got := l.Links(Reveal{}); !slices.EqualFunc(got, want, same) {
		t.Errorf("links = %v, want %v", got, want)
	}
	if got := l.Images(Reveal{}); len(got) != 1 || got[0].Name != "star" || !near(got[0].Box.X, 28) || got[0].Box.Y != 35 {
		t.Errorf("images = %v", got)
	}
	if first := l.RevealAt(0, 0, Pace{}); len(l.Links(first)) != 1 || len(l.Images(first)) != 0 {
		t.Error("links or images appear before they are typed")
	}
}

func TestPictureOfItselfEnds(t *testing.T) {
	f := newFonts()
	f.ImageSize = func(string) (float64, float64) { return f.Layout("n{image=self}", plain, 0).Width, 10 }
	if got := f.Layout("n{image=self}", plain, 0).Width; got != 14*(maxImageDepth+1) {
		t.Errorf("width = %v", got)
	}
}

func TestCaret(t *testing.T) {
	l := newFonts().Layout("nn \nn", plain, 0)
	for index, want := range []Box{{0, 0, 0, 27}, {14, 0, 0, 27}, {28, 0, 0, 27}, {35, 0, 0, 27}, {0, 27, 0, 27}, {14, 27, 0, 27}} {
		got := l.Caret(index)
		if !near(got.X, want.X) || got.Y != want.Y || got.Height != want.Height || l.IndexAt(got.X+2, got.Y+5) != index {
			t.Errorf("Caret(%d) = %v, want %v and to find it again", index, got, want)
		}
	}
	if l.Caret(-1) != l.Caret(0) || l.Caret(99) != l.Caret(5) || l.Caret(math.MaxInt) != l.Caret(5) {
		t.Error("an index out of range is not taken to the nearest end")
	}
}

func TestCacheHitsAreFree(t *testing.T) {
	f := newFonts()
	style := Style{Outlines: []Outline{{Width: 2, Color: red}}}
	first := f.Layout("Hello", style, math.NaN())
	if allocs := testing.AllocsPerRun(10, func() {
		if f.Layout("Hello", style, math.NaN()) != first {
			t.Error("the text was laid out again")
		}
	}); allocs != 0 {
		t.Errorf("a hit allocates %v times", allocs)
	}
}

func TestEveryStyleFieldIsInTheCacheKey(t *testing.T) {
	f := newFonts()
	changed := reflect.ValueOf(Style{"x.ttf", 30, red, true, true, true, true, []Outline{{}}, 1, true, true, 1, 1, 1, red, "ja"})
	for i := range changed.NumField() {
		var style Style
		reflect.ValueOf(&style).Elem().Field(i).Set(changed.Field(i))
		if f.Layout("n", style, 0) == f.Layout("n", Style{}, 0) {
			t.Errorf("the cache ignores %s", changed.Type().Field(i).Name)
		}
	}
}

func TestCacheIsBounded(t *testing.T) {
	var c cache
	kept := &cacheKey{source: "kept"}
	c.put(kept, &Layout{})
	for i := range 100 {
		c.put(&cacheKey{source: strings.Repeat("x", cacheBytes/8), outlines: uint64(i)}, &Layout{})
		if c.get(kept) == nil {
			t.Fatal("a layout in use was dropped")
		}
	}
	if held := len(c.recent) + len(c.older); held > 18 {
		t.Errorf("the cache holds %d layouts", held)
	}
}

func TestTrimKeepsWhatEveryFrameUses(t *testing.T) {
	f, words := newFonts(), strings.Repeat("word ", 40)
	page := make([]*Layout, 3*trimBytes/(clusterBytes*len(words)))
	for frame := range 400 {
		for i := range page {
			l := f.Layout(fmt.Sprint(words, i), plain, 0)
			if frame > 0 && l != page[i] {
				t.Fatalf("frame %d laid out text %d again", frame, i)
			}
			page[i] = l
		}
		f.Layout(fmt.Sprint(frame, words), plain, 0)
		f.Trim()
	}
	if held := len(f.cache.recent) + len(f.cache.older); held > 3*len(page) {
		t.Errorf("the cache holds %d layouts, for a page of %d", held, len(page))
	}
}

func TestAbsurdInputIsBounded(t *testing.T) {
	f := newFonts()
	inf := math.Inf(1)
	wild := Style{Size: inf, Kerning: -inf, LineSpacing: math.NaN(), MinWidth: inf, Outlines: slices.Repeat([]Outline{{Width: inf, X: inf}}, 99)}
	if l := f.Fit("{size=*999999}n", wild, -1, inf); l.Width > 2*maxLength || l.Height > maxLength || len(marks(l)) != maxOutlines+1 {
		t.Errorf("the layout is %v by %v", l.Width, l.Height)
	}
	for _, piece := range []string{"word ", "{", "{b}", "{w}", "\u0301", "{rt}n{/rt}", "n{rt}n{/rt}"} {
		l := f.Fit("n"+strings.Repeat(piece, 2*maxMarkup/len(piece)), plain, 700, 100)
		if len(l.clusters) > 2*maxCharacters || l.Parts() > 2*maxCharacters || l.Height > 100 {
			t.Errorf("%q repeated gives %d clusters in %d parts, %v high", piece, len(l.clusters), l.Parts(), l.Height)
		}
	}
}

func FuzzLayout(f *testing.F) {
	for _, seed := range []string{
		"Plain words, {b}bold{/b}{w} and {p=1}more.{nw}", "سمكة {a=x}12{/a} אב\u202e(c)\u2067", "{rt}a{/rt}\n{rb}{vspace=3}{rt}b{image=x}",
		"e\u0301{fast}\u0301{done}{w}{fast}x", "{cps=*0}{shake}{wave}{shout}😀\xff\r\n{space=-99}",
	} {
		f.Add(seed, 90.0, 40.0)
	}
	fonts := newFonts()
	f.Fuzz(func(t *testing.T, source string, width, height float64) { checkLayout(t, fonts, source, width, height) })
}

func TestRandomMarkup(t *testing.T) {
	pieces := strings.Split("word| |\n|سمكة|אב|12|(|e\u0301|\u0301|\u200d|\u2067|\u202e|。|{b}|{/}|{rb}|{rt}|{alt}|{w}|{p}|{fast}|{done}|"+
		"{a=x}|{u}|{image=x}|{space=-40}|{vspace=70}|{size=*3}|{k=-20}|{cps=0}|{wave}|{shout}", "|")
	fonts, random := newFonts(), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var source strings.Builder
		for range random.IntN(25) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkLayout(t, fonts, source.String(), float64(random.IntN(200)), float64(random.IntN(100)))
	}
}

// checkLayout types a text part by part, which must show all of it and take nothing back.
func checkLayout(t *testing.T, fonts *Fonts, source string, width, height float64) {
	l := fonts.Fit(source, plain, width, height)
	if !(l.Width >= 0 && l.Height >= 0) || l.Parts() < 1 {
		t.Fatalf("%q is %v by %v in %d parts", source, l.Width, l.Height, l.Parts())
	}
	pace, typed := Pace{CPS: 30, Punctuation: true}, 0
	for part := range l.Parts() {
		d := l.Duration(part, pace)
		for _, r := range []Reveal{l.RevealAt(part, d/2, pace), l.RevealAt(part, d, pace)} {
			if l.Revealed(r) < typed {
				t.Fatalf("%q: part %d takes back what was typed", source, part)
			}
			typed = l.Revealed(r)
			for m := range l.Marks(r, d) {
				if math.IsNaN(m.X + m.Y + m.Zoom) {
					t.Fatalf("%q draws %+v", source, m)
				}
			}
		}
	}
	if all := l.Revealed(Reveal{}); typed != all {
		t.Errorf("%q: the parts show %d characters of %d", source, typed, all)
	}
	if c := l.Caret(l.IndexAt(width, height)); c.Height < 0 {
		t.Errorf("%q has the caret %v", source, c)
	}
}
