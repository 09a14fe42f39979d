package render

import (
	"image"
	"image/color"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/text"
)

const (
	sheetWidth, sheetMargin = 520, 10
	sheetRoom               = sheetWidth - 2*sheetMargin
)

// A textSheet stacks texts on a page, for a golden picture.
type textSheet struct {
	fonts *text.Fonts
	style text.Style
	nodes []display.Node
	y     float64
}

// newTextSheet returns a sheet whose game has these of Debian's fonts.
func newTextSheet(t testing.TB, debianPackage string, fonts ...string) *textSheet {
	const folder = "/usr/share/fonts/"
	for _, font := range fonts {
		need.File(t, folder+font, debianPackage)
	}
	return &textSheet{
		fonts: text.NewFonts(os.DirFS(folder), fonts, func(message string) { t.Error(message) }),
		style: text.Style{Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}, LinkColor: color.NRGBA{0x80, 0xc8, 0xff, 0xff}, MinWidth: sheetRoom},
		y:     sheetMargin,
	}
}

func (s *textSheet) add(source string) *display.Text {
	node := &display.Text{Layout: s.fonts.Layout(source, s.style, sheetRoom)}
	s.nodes = append(s.nodes, display.Moved(node, sheetMargin, s.y))
	s.y += node.Layout.Height + sheetMargin/2
	return node
}

// typing adds source as it is after some characters have been typed.
func (s *textSheet) typing(source string, characters float64) {
	const cps = 30
	node := s.add(source)
	node.Reveal = node.Layout.RevealAt(0, time.Duration(characters/cps*float64(time.Second)), text.Pace{CPS: cps})
}

func (s *textSheet) page() (display.Node, display.Size) {
	size := display.Size{W: sheetWidth, H: s.y + sheetMargin/2}
	paper := &display.Fill{Rect: size.Rect(), Color: color.NRGBA{0x30, 0x3c, 0x50, 0xff}}
	return display.NewGroup(append([]display.Node{paper}, s.nodes...)...), size
}

func (s *textSheet) check(t *testing.T, name string) {
	t.Helper()
	root, size := s.page()
	checkGolden(t, "text_"+name, root, size)
}

func TestTextTags(t *testing.T) {
	s := newTextSheet(t, "fonts-noto-core", "truetype/noto/NotoSerif-Regular.ttf")
	s.add("Plain, {b}bold, {i}both,{/i}{/b} {i}italic,{/i} {u}underlined,{/u} {s}struck.{/s}")
	s.add("{color=#fc6}Colour,{/color} {alpha=0.4}faint,{/alpha} {size=+12}big,{/size} {size=*0.6}small,{/size} {k=4}spaced,{/k} {a=x}a link{/a}.")
	s.add("{font=truetype/noto/NotoSerif-Regular.ttf}A serif, {b}made bold{/b} and {i}slanted{/i}.{/font}{space=30}{{gap}")
	s.style.Justify = true
	s.add("Justified lines reach both margins, however uneven their words may happen to be, save for the last.")
	s.style.Justify, s.style.Balance, s.style.Align = false, true, 0.5
	s.add("Balanced and centred lines suit a subtitle or a choice.")
	s.check(t, "tags")
}

func TestTextOutlines(t *testing.T) {
	s := newTextSheet(t, "")
	black, plum := color.NRGBA{A: 0xff}, color.NRGBA{0xb0, 0x40, 0x90, 0xff}
	s.style.Outlines = []text.Outline{{Width: 1, Color: black}}
	s.add("A thin outline, {outlinecolor=#c00}recoloured{/outlinecolor} and {u}underlined{/u}.")
	s.style.Outlines = []text.Outline{{Color: color.NRGBA{A: 0xa0}, X: 2, Y: 2}}
	s.add("A shadow falls behind the letters.")
	s.style.Size, s.style.Outlines = 64, []text.Outline{{Width: 8, Color: black, X: 3, Y: 4}, {Width: 5, Color: plum}}
	s.add("AWAY, {i}gulls!{/i}")
	s.check(t, "outlines")
}

func TestTextEffects(t *testing.T) {
	s := newTextSheet(t, "")
	s.add("A {wave}wave runs through these words{/wave}.").Time = 400 * time.Millisecond
	s.add("And {shake}these ones tremble{/shake} with cold.").Time = 400 * time.Millisecond
	s.typing("The newest letters arrive softly.", 21.4)
	s.typing("These {fade}take their time to appear.{/fade}", 27)
	s.typing("Then she {shout}SHOUTED{/shout} at him.", 14.5)
	s.check(t, "effects")
}

func TestTextOverflow(t *testing.T) {
	const height = 54
	s := newTextSheet(t, "")
	for _, source := range []string{
		"This line is only a little too long for a window of two lines, so its letters shrink until all of it fits.",
		"This one is far too long for that. It keeps its size, and the reader clicks through it a page at a time. " +
			"A tag such as {color=#fc6}this colour, which opens on one page of the text, goes on in the next{/color} one.",
	} {
		layout := s.fonts.Fit(source, s.style, sheetRoom, height)
		for part := range layout.Parts() {
			window := display.NewGroup(box(0, 0, sheetRoom, height, navy), &display.Text{Layout: layout, Reveal: layout.RevealAt(part, 0, text.Pace{})})
			s.nodes = append(s.nodes, display.Moved(window, sheetMargin, s.y))
			s.y += height + sheetMargin/2
		}
	}
	s.check(t, "overflow")
}

func TestTextWritingSystems(t *testing.T) {
	const cjk = "opentype/noto/NotoSansCJK-Regular.ttc"
	for _, c := range []struct{ name, debianPackage, font, language, source string }{
		{"arabic", "fonts-noto-core", "truetype/noto/NotoNaskhArabic-Regular.ttf", "", "وصلت الس{color=#fc6}في{/color}نة (Aurora) في الساعة 10:30، وكان {b}الميناء{/b} هادئًا والسَّماءُ صافية فوق المنارة القديمة."},
		{"hebrew", "fonts-noto-core", "truetype/noto/NotoSansHebrew-Regular.ttf", "", "המעבורת (Aurora) הגיעה בשעה 10:30, ו{color=#fc6}הנמל{/color} היה שקט מאוד. {u}שָׁלוֹם{/u} לכולם!"},
		{"devanagari", "fonts-noto-core", "truetype/noto/NotoSansDevanagari-Regular.ttf", "", "नाव किनारे पर पहुँची और {color=#fc6}यात्रियों{/color} की प्रतीक्षा पूरी हुई। {b}सूर्य{/b} क्षितिज के पीछे छिप गया।"},
		{"chinese", "fonts-noto-cjk", cjk, "zh-Hans", "渡船终于到了，{color=#fc6}港口{/color}一直很安静。她轻轻地说，“我们明天再去看{b}灯塔{/b}吧。”"},
		{"japanese", "fonts-noto-cjk", cjk, "ja", "{rb}港{/rb}{rt}みなと{/rt}に船が着いた。「{rb}灯台{/rb}{rt}とうだい{/rt}まで{color=#fc6}真っ直ぐ{/color}歩こう」と、{rb}彼女{/rb}{rt}かのじょ{/rt}は小さな声で言った。"},
		{"korean", "fonts-noto-cjk", cjk, "ko", "배가 드디어 {color=#fc6}항구에{/color} 도착했다. 그녀는 내일 아침에 {b}등대를{/b} 보러 가자고 조용히 말했다."},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newTextSheet(t, c.debianPackage, c.font)
			s.style.Font, s.style.Language = c.font, c.language
			s.add(c.source)
			s.typing(strings.SplitAfter(c.source, "{/color}")[0], 7.5)
			s.check(t, c.name)
		})
	}
}

func TestTextEmoji(t *testing.T) {
	s := newTextSheet(t, "fonts-noto-color-emoji", "truetype/noto/NotoColorEmoji.ttf")
	s.style.Outlines = []text.Outline{{Width: 1, Color: color.NRGBA{A: 0xff}}}
	s.add("{color=#fc6}Ferry 🚢 keeper 👩🏽\u200d🚀 flag 🇯🇵 {size=44}🌊{/size} ♥ ♥\ufe0f")
	s.check(t, "emoji")
}

func TestTextTransformed(t *testing.T) {
	s := newTextSheet(t, "")
	s.style.MinWidth = 0
	node := &display.Text{Layout: s.fonts.Layout("{u}Harbour{/u}", s.style, 0)}
	for _, m := range []display.Matrix{
		display.Rotate(-20).Then(display.Translate(10, 50)),
		display.Scale(2.5, 1).Then(display.Translate(130, 30)),
		display.Scale(-1, 1).Then(display.Translate(490, 30)),
	} {
		s.nodes = append(s.nodes, &display.Group{Children: []display.Node{node}, Matrix: m, Alpha: 1})
	}
	s.y = 80
	s.check(t, "transformed")
}

// edgePixels counts those that are neither ink nor paper.
func edgePixels(m *image.RGBA) (count int) {
	for i := 0; i < len(m.Pix); i += 4 {
		if m.Pix[i] > 0x20 && m.Pix[i] < 0xe0 {
			count++
		}
	}
	return count
}

func TestTextIsSharpAtAnyScale(t *testing.T) {
	s, c := newTextSheet(t, ""), camera(t)
	node, size := s.add("Sharp at any size"), display.Size{W: 200, H: 30}
	// Sharp edges are one pixel wide, so they grow with the scale; enlarged ones grow with its square.
	const scale = 4.3
	small, large := edgePixels(shoot(t, c, node, size, 1)), edgePixels(shoot(t, c, node, size, scale))
	if small == 0 || float64(large) > 1.3*scale*float64(small) {
		t.Errorf("%d pixels are grey at scale 1 and %d at scale %v", small, large, scale)
	}
}

func TestZoomingTextReusesGlyphs(t *testing.T) {
	s, c := newTextSheet(t, ""), camera(t)
	node := s.add("m")
	l := c.renderer.layers.borrow(image.Pt(100, 100))
	defer c.renderer.layers.release(l)
	const frames = 60
	var g glyphs
	for frame := range frames + 1 {
		zoom := 1 + float64(frame)/frames
		g.draw(&c.renderer.batch, l.Image, node, display.Scale(zoom, zoom), 1)
	}
	if len(g.textures) > zoomStepsInOctave+3 || !g.coarse {
		t.Errorf("%d frames of a zoom rasterised %d sizes", frames, len(g.textures))
	}
	g.coarse = false
	if g.draw(&c.renderer.batch, l.Image, node, display.Scale(2, 2), 1); g.coarse {
		t.Error("the text stays coarse once the zoom has ended")
	}
}

func TestTextsThatHaveGoneAreNotKept(t *testing.T) {
	s, c := newTextSheet(t, ""), camera(t)
	l := c.renderer.layers.borrow(image.Pt(8, 8))
	defer c.renderer.layers.release(l)
	var g glyphs
	for i := range 3 * staleTexts {
		g.beginFrame()
		g.draw(&c.renderer.batch, l.Image, s.add(strconv.Itoa(i)), display.Identity(), 1)
	}
	if len(g.scales) > 2*staleTexts {
		t.Errorf("%d texts are kept", len(g.scales))
	}
}

func TestGlyphCacheIsBounded(t *testing.T) {
	s, c := newTextSheet(t, ""), camera(t)
	l := c.renderer.layers.borrow(image.Pt(8, 8))
	defer c.renderer.layers.release(l)
	var g glyphs
	const sizes = 40
	for i := range sizes {
		s.style.Size = text.MaxRasterSize - float64(i)
		g.draw(&c.renderer.batch, l.Image, s.add("W"), display.Identity(), 1)
	}
	if g.bytes() > glyphBudget+5<<20 || len(g.textures) == sizes {
		t.Errorf("the cache holds %d glyphs in %d bytes", len(g.textures), g.bytes())
	}
}

func BenchmarkTextDrawing(b *testing.B) {
	s, c := newTextSheet(b, ""), camera(b)
	node := s.add(strings.Repeat("The ferry was late again. ", 8))
	l := c.renderer.layers.borrow(image.Pt(sheetWidth, 200))
	defer c.renderer.layers.release(l)
	var g glyphs
	for b.Loop() {
		g.draw(&c.renderer.batch, l.Image, node, display.Identity(), 1)
		c.renderer.batch.flush()
		l.At(0, 0) // waits for the GPU
	}
}

func TestSheetsKeepPicturesApart(t *testing.T) {
	camera(t)
	var s sheets
	defer s.free()
	var taken []spot
	for i := range 400 {
		size := image.Rect(0, 0, 1+i*7%90, 1+i*13%70)
		if i == 200 {
			size = image.Rect(0, 0, 30, sheetSide+1)
		}
		put := s.put(image.NewRGBA(size))
		if put.area.Size() != size.Max || !put.area.In(put.sheet.Bounds()) {
			t.Fatalf("a picture of %v is at %v on a sheet of %v", size, put.area, put.sheet.Bounds())
		}
		if slices.ContainsFunc(taken, func(o spot) bool { return o.sheet == put.sheet && o.area.Overlaps(put.area) }) {
			t.Fatalf("picture %d is on top of another", i)
		}
		taken = append(taken, put)
	}
}
