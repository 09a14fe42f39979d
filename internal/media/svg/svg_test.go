package svg

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden picture")

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func draw(source string, w, h int) (*image.RGBA, error) {
	doc, err := Parse(strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	return doc.Draw(w, h)
}

func wrapped(body string) string { return `<svg width="100" height="100">` + body + `</svg>` }

func TestFeatures(t *testing.T) {
	got, err := draw(string(read(t, "testdata/features.svg")), 300, 200)
	if err != nil {
		t.Fatal(err)
	}
	if !got.Opaque() {
		t.Error("painting over an opaque background left it translucent")
	}
	if *update {
		var data bytes.Buffer
		if err := errors.Join(png.Encode(&data, got), os.WriteFile("testdata/features.png", data.Bytes(), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	want, err := png.Decode(bytes.NewReader(read(t, "testdata/features.png")))
	if err != nil {
		t.Fatal(err)
	}
	for i, level := range want.(*image.RGBA).Pix {
		if max(level, got.Pix[i])-min(level, got.Pix[i]) > 3 {
			t.Fatalf("pixel %d, %d differs from testdata/features.png", i/4%300, i/4/300)
		}
	}
}

func TestAreasAtEveryScale(t *testing.T) {
	const line = `fill="none" stroke="red" stroke-width="10" `
	for body, want := range map[string]float64{
		`<rect x="10.25" y="10.5" width="30.5" height="20"/>`:                  610,
		`<rect x="-1e6" y="-1e6" width="2e6" height="2e6"/>`:                   10000,
		`<rect x="10" y="10" width="40" height="40" rx="10"/>`:                 1600 - 400 + 100*math.Pi,
		`<circle cx="50" cy="50" r="30"/>`:                                     900 * math.Pi,
		`<circle r="30"/>`:                                                     900 * math.Pi / 4,
		`<path d="M-100 0L200 100H-100z"/>`:                                    5000,
		`<path d="M20 50a30 30 0 0 1 60 0z"/>`:                                 900 * math.Pi / 2,
		`<path d="M50 50h30a30 30 0 1 1-30-30z"/>`:                             900 * math.Pi * 3 / 4,
		`<path d="M0 0h40v40H0zM10 10h20v20H10z"/>`:                            1600,
		`<path d="M0 0h40v40H0zM10 10h20v20H10z" fill-rule="evenodd"/>`:        1200,
		`<path d="M0 0h40v40H0z oops M50 50h9v9z"/>`:                           1600,
		`<path d="M20 50h60" ` + line + `/>`:                                   600,
		`<path d="M20 50h60" ` + line + `stroke-linecap="square"/>`:            700,
		`<path d="M20 50h60" ` + line + `stroke-linecap="round"/>`:             600 + 25*math.Pi,
		`<path d="M20 50z" ` + line + `stroke-linecap="round"/>`:               25 * math.Pi,
		`<path d="M20 50h60" ` + line + `stroke-dasharray="10"/>`:              300,
		`<path d="M20 20h60" ` + line + `transform="scale(1 2)"/>`:             1200,
		`<rect x="20" y="20" width="40" height="40" ` + line + `/>`:            1600,
		`<circle cx="50" cy="50" r="30" ` + line + `/>`:                        600 * math.Pi,
		`<g opacity=".5"><path d="M0 0h40v40H0z"/><circle r="20"/></g>`:        800,
		`<symbol><rect width="50" height="50"/></symbol><circle r="garbage"/>`: 0,
	} {
		for _, side := range []int{100, 250} {
			m, err := draw(wrapped(body), side, side)
			if err != nil {
				t.Fatalf("%s: %v", body, err)
			}
			var got float64
			for i := 3; i < len(m.Pix); i += 4 {
				got += float64(m.Pix[i]) / 255 * 100 * 100 / float64(side*side)
			}
			if math.Abs(got-want) > want/100 {
				t.Errorf("%s at %d pixels covers %.1f, want %.1f", body, side, got, want)
			}
		}
	}
}

func TestColors(t *testing.T) {
	for text, want := range map[string]color.RGBA{
		"#f80":                 {255, 136, 0, 255},
		"Teal":                 {0, 128, 128, 255},
		"rgb(100%, 0, 51)":     {255, 0, 51, 255},
		"rgba(255 0 0 / 0.5)":  {128, 0, 0, 128},
		"hsl(120, 100%, 25%)":  {0, 128, 0, 255},
		"url(#absent) #0000ff": {0, 0, 255, 255},
		"transparent":          {},
	} {
		m, err := draw(wrapped(`<rect width="100" height="100" fill="`+text+`"/>`), 1, 1)
		if err != nil || m.RGBAAt(0, 0) != want {
			t.Errorf("%s gave %v, %v; want %v", text, m.Pix, err, want)
		}
	}
}

func TestRulesApplyInTheOrderOfTheirSheet(t *testing.T) {
	for sheet, attributes := range map[string]string{
		".a{fill:red} .b{fill:blue}":                `class="b a"`,
		".b{fill:red} .a{fill:red} .b{fill:blue}":   `class="b a"`,
		".a{fill:red} .b{fill:blue} .a{opacity:1}":  `class="b a"`,
		"#i{fill:blue} .a{fill:red} rect{fill:red}": `class="a" id="i" fill="red"`,
		"#i{fill:red}": `id="i" style="fill:blue"`,
		"rect{fill:blue !important} rect{fill:red}":  `style="fill:red"`,
		"rect{fill:red !important} .a{fill:#f00000}": `class="a" style="fill:blue!important"`,
	} {
		m, err := draw(wrapped(`<style>`+sheet+`</style><rect width="100" height="100" `+attributes+`/>`), 1, 1)
		if err != nil || m.RGBAAt(0, 0) != (color.RGBA{B: 255, A: 255}) {
			t.Errorf("%s with %s gave %v, %v; want blue", sheet, attributes, m.Pix, err)
		}
	}
}

func TestReadSize(t *testing.T) {
	for start, want := range map[string]point{
		`<svg width="40" height="30" viewBox="0 0 4 3">`:           {40, 30},
		`<svg width="100%" height="100%" viewBox="5 5 64 48">`:     {64, 48},
		`<svg width="1in" viewBox="0 0 2 1">`:                      {96, 48},
		`<?xml version="1.0" encoding="iso-8859-1"?><!-- --><svg>`: {300, 150},
	} {
		if w, h, err := ReadSize(strings.NewReader(start)); err != nil || (point{w, h}) != want {
			t.Errorf("%s: got %g by %g, %v; want %v", start, w, h, err, want)
		}
	}
}

func TestDropped(t *testing.T) {
	doc, err := Parse(strings.NewReader(wrapped(`<style>g > a { fill: red }</style><text>Hi</text><g style="filter: url(#f); marker: none"/>`)))
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"filters", "style rules other than by tag, class or id", "text"}; !slices.Equal(doc.Dropped(), want) {
		t.Errorf("got %q, want %q", doc.Dropped(), want)
	}
}

func TestEndlessDrawingsAreRefused(t *testing.T) {
	doubling := `<g id="g0"/>`
	for i := range 60 {
		doubling += fmt.Sprintf(`<g id="g%d" class="%s"><use href="#g%d"/><use href="#g%[3]d"/></g>`, i+1, strings.Repeat("x", 9999), i)
	}
	for name, body := range map[string]string{
		"use of itself":  `<g id="a"><use href="#a"/></g>`,
		"clip by itself": `<clipPath id="c"><rect width="9" height="9" clip-path="url(#c)"/></clipPath><g clip-path="url(#c)"/>`,
		"doubling":       doubling,
		"deep":           strings.Repeat("<g>", 9999),
		"dashes":         `<path d="M0 0h1e12" stroke="red" stroke-dasharray="1"/>`,
	} {
		if _, err := draw(wrapped(body), 50, 50); !errors.Is(err, errTooComplex) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDraw(f *testing.F) {
	f.Add(string(read(f, "testdata/features.svg")))
	f.Add(wrapped(`<path d="M1e308 0L-1e308 9 5 1e-320zA1e-9 1 0 1 1 2 2" stroke="red" stroke-width="1e300" transform="scale(0)"/>`))
	f.Add(wrapped(`<radialGradient id="g" r="0" href="#g"><stop/></radialGradient><path d="M0 0 90 9 9 90" fill="url(#g)"/>`))
	f.Add(wrapped(`<path d="M9 9q80 0 9 70t5 5c1 2 3 4 5 6" stroke="#f008" stroke-dasharray="3 0 2" stroke-dashoffset="-4"/>`))
	f.Fuzz(func(t *testing.T, source string) {
		m, err := draw(source, 24, 16)
		if err != nil {
			return
		}
		for pixel := range slices.Chunk(m.Pix, 4) {
			if slices.Max(pixel) > pixel[3] {
				t.Fatalf("%v is not premultiplied", pixel)
			}
		}
	})
}

func BenchmarkBackground(b *testing.B) {
	source := string(read(b, "../../../examples/lantern/images/bg/quay_dusk.svg"))
	for b.Loop() {
		if _, err := draw(source, 1280, 720); err != nil {
			b.Fatal(err)
		}
	}
}
