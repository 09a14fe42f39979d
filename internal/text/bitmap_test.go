package text

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

// blocks is a font of 10 pixels whose letters are 2 by 2.
const blocks = `info size=10
common lineHeight=12 base=9 blueChnl=2
page id=0 file=colour.png
page id=1 file=grey.png
page id=2 file=broken.png
char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=7 xadvance=6
char id=233 x=0 y=0 width=2 height=2 xadvance=5
char id=66 x=2 y=0 width=2 height=2 xadvance=4 chnl=4
char id=67 x=2 y=0 width=2 height=2 xadvance=4 chnl=1
char id=68 x=0 y=0 width=2 height=2 xadvance=4 page=1
char id=69 x=0 y=0 width=2 height=2 xadvance=4 page=2
char id=70 x=900 y=0 width=2 height=2 xadvance=4
kerning first=65 second=66 amount=-2
`

func blockFonts(t *testing.T) (*Fonts, *[]string) {
	colour, grey := image.NewNRGBA(image.Rect(0, 0, 4, 2)), image.NewGray(image.Rect(0, 0, 2, 2))
	for i := range 4 {
		colour.SetNRGBA(i%2, i/2, color.NRGBA{0xff, 0x80, 0, 0xff})
		colour.SetNRGBA(2+i%2, i/2, color.NRGBA{R: 0x60, B: 0x40})
		grey.Pix[i] = 0x90
	}
	files := map[string][]byte{"fonts/blocks.fnt": []byte(blocks), "fonts/broken.png": {1}, "bad.fnt": []byte("char id=x")}
	for name, page := range map[string]image.Image{"fonts/colour.png": colour, "fonts/grey.png": grey} {
		var b bytes.Buffer
		if err := png.Encode(&b, page); err != nil {
			t.Fatal(err)
		}
		files[name] = b.Bytes()
	}
	f, warnings := gameFonts(files)
	f.gameFonts, f.Files = nil, map[string]string{"Blocks": "fonts/blocks.fnt"}
	return f, warnings
}

func TestBitmapFontsAreMeasured(t *testing.T) {
	f, warnings := blockFonts(t)
	for _, c := range []struct {
		source              string
		size, width, height float64
	}{
		{"AA", 10, 12, 12}, {"AB", 10, 8, 12}, {"AB", 30, 24, 36}, {"A A", 10, 15, 12}, {"e\u0301", 10, 5, 12},
		{"{k=2}AA", 10, 16, 12}, {"{b}A", 10, 7, 12}, {"AAA AAA AAA", 10, 39, 24},
	} {
		if l := f.Layout(c.source, Style{Font: "Blocks", Size: c.size}, 40); l.Width != c.width || l.Height != c.height {
			t.Errorf("%q at %v is %v by %v, want %v by %v", c.source, c.size, l.Width, l.Height, c.width, c.height)
		}
	}
	if len(*warnings) > 0 {
		t.Errorf("a page that is not needed was read: %q", *warnings)
	}
}

func TestBitmapGlyphsTakeTheirChannels(t *testing.T) {
	f, _ := blockFonts(t)
	for source, want := range map[string]color.RGBA{
		"é": {0xff, 0x80, 0, 0xff}, "B": {0x60, 0x60, 0x60, 0x60}, "C": {A: 0x80}, "D": {0x90, 0x90, 0x90, 0x90}, "F": {},
	} {
		g := marks(f.Layout("{font=blocks.fnt}"+source, plain, 0))[0].Glyph
		if got := g.Rasterize(10, 0, 0).At(1, -8); got != want {
			t.Errorf("%s is %v, want %v", source, got, want)
		}
	}
	// Pixel art stays sharp, wherever it falls.
	enlarged := marks(f.Layout("{font=Blocks}A", plain, 0))[0].Glyph.Rasterize(30, 0, 0.25)
	for y := -8; y < 2; y++ {
		for x := range 12 {
			if _, _, _, a := enlarged.At(x, y).RGBA(); (a == 0xffff) != image.Pt(x, y).In(image.Rect(3, -6, 9, 0)) || a%0xffff != 0 {
				t.Fatalf("the alpha at %d, %d is %x", x, y, a)
			}
		}
	}
}

func TestWhatABitmapFontLacksComesFromAnother(t *testing.T) {
	f, warnings := blockFonts(t)
	for _, source := range []string{"{font=Blocks}z", "{font=Blocks}E", "{font=bad.fnt}A", "{font=Blocks}\U000E1234"} {
		if got := describe(f, source); !strings.HasPrefix(got, "DejaVu Sans") {
			t.Errorf("%q is set in %s", source, got)
		}
	}
	all := strings.Join(*warnings, "\n")
	if len(*warnings) != 3 || !strings.Contains(all, "broken.png") || !strings.Contains(all, "bad.fnt:1:1: id must be a number") {
		t.Errorf("the warnings are %s", all)
	}
}
