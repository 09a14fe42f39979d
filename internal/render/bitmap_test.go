package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/text"
)

// addBitmapFont draws the ASCII of a face as name.fnt and two pages, in a colour for each row of pixels.
func addBitmapFont(t *testing.T, files map[string][]byte, name string, face font.Face, size int, colorOf func(row int) color.Color) {
	const perPage, cell = 48, 48
	base := face.Metrics().Ascent.Ceil()
	described := fmt.Appendf(nil, "info size=%d\ncommon lineHeight=%d base=%d\n", size, face.Metrics().Height.Ceil(), base)
	paint := image.NewNRGBA(image.Rect(0, 0, cell, cell))
	for i := range cell * cell {
		paint.Set(i%cell, i/cell, colorOf(i/cell))
	}
	for number := range 2 {
		page := image.NewNRGBA(image.Rect(0, 0, perPage*cell, cell))
		described = fmt.Appendf(described, "page id=%d file=%s%[1]d.png\n", number, name)
		for i := range perPage {
			r := rune(' ' + number*perPage + i)
			if box, mask, from, advance, ok := face.Glyph(fixed.P(0, base), r); ok {
				draw.DrawMask(page, box.Sub(box.Min).Add(image.Pt(i*cell, 0)), paint, image.Pt(0, box.Min.Y), mask, from, draw.Src)
				described = fmt.Appendf(described, "char id=%d x=%d y=0 width=%d height=%d xoffset=%d yoffset=%d xadvance=%d page=%d\n",
					r, i*cell, box.Dx(), box.Dy(), box.Min.X, box.Min.Y, advance.Round(), number)
			}
		}
		var b bytes.Buffer
		if err := png.Encode(&b, page); err != nil {
			t.Fatal(err)
		}
		files[fmt.Sprint(name, number, ".png")] = b.Bytes()
	}
	files[name+".fnt"] = append(described, "kerning first=65 second=86 amount=-4\n"...)
}

func TestTextInBitmapFonts(t *testing.T) {
	parsed, _ := opentype.Parse(gobold.TTF)
	smooth, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 32, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	addBitmapFont(t, files, "pixel", basicfont.Face7x13, 13, func(int) color.Color { return color.White })
	addBitmapFont(t, files, "gold", smooth, 32, func(row int) color.Color { return color.NRGBA{0xff, uint8(0xff - 4*row), uint8(0xc0 - 4*row), 0xff} })
	s := newTextSheet(t, "")
	s.fonts = text.NewFonts(assets.Memory(files), nil, func(message string) { t.Error(message) })

	s.style.Font, s.style.Size = "pixel.fnt", 13
	s.add("At its own size, {b}bold,{/b} {i}italic,{/i} {u}underlined,{/u} {color=#8f8}green,{/color} and long enough to wrap onto a second line.")
	s.style.Size = 26
	s.add("Doubled, {size=20}between,{/size} borrowed: é λ")
	s.add("A {wave}wave in pixels{/wave}, {b}bold{/b}, {i}italic{/i}").Time = 400 * time.Millisecond
	s.typing("Then she {shout}SHOUTED{/shout} at him.", 14.5)
	s.style.Outlines = []text.Outline{{Width: 2, Color: color.NRGBA{A: 0xff}}}
	s.add("Outlined pixels")
	s.style.Font, s.style.Size, s.style.Outlines = "gold.fnt", 32, nil
	s.add("AV gold, {size=16}halved,{/size} {size=56}large,{/size} {color=#8ff}tinted")
	s.style.Outlines = []text.Outline{{Color: color.NRGBA{0x40, 0x80, 0xff, 0xff}, X: 5, Y: 5}, {Width: 3, Color: color.NRGBA{0x50, 0, 0, 0xff}}}
	s.add("Outline and {i}blue shadow")
	s.check(t, "bitmap")
}
