package raster

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/text"
)

// The tests of package render compare whole scenes with the real renderer's. These need no display.

func square(x float64, c color.NRGBA) *display.Fill {
	return &display.Fill{Rect: display.Rect{X: x, W: 4, H: 4}, Color: c}
}

func TestAGroupFadesAsOnePicture(t *testing.T) {
	faded := display.NewGroup(square(0, color.NRGBA{R: 0xff, A: 0xff}), square(2, color.NRGBA{B: 0xff, A: 0xff}))
	faded.Alpha = 0.5
	got := new(Drawer).Draw(display.NewGroup(faded, display.Moved(faded, 0, 4)), display.Identity(), image.Pt(8, 8))
	for at, want := range map[image.Point]color.RGBA{{1, 1}: {R: 0x7f, A: 0x7f}, {3, 1}: {B: 0x7f, A: 0x7f}, {3, 5}: {B: 0x7f, A: 0x7f}, {7, 1}: {}} {
		if got.RGBAAt(at.X, at.Y) != want {
			t.Errorf("%v is %v, not %v", at, got.RGBAAt(at.X, at.Y), want)
		}
	}
}

// A script can give a transform any number at all.
func TestOddNumbersDrawNothingOutsideAClip(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 3, 3))
	for i := range pixels.Pix {
		pixels.Pix[i] = 0xff
	}
	rapid.Check(t, func(t *rapid.T) {
		n := func() float64 {
			return rapid.SampledFrom([]float64{0, 1, 1, -1, 0.3, 5, 1e-12, 1e12, -1e300, math.Inf(1), math.NaN()}).Draw(t, "n")
		}
		rect := display.Rect{X: n(), Y: n(), W: n(), H: n()}
		odd := display.NewGroup(
			&display.Fill{Rect: rect, Color: color.NRGBA{A: 0xff}, Radius: n(), Border: n(), Gradient: &display.Gradient{}},
			&display.Mosaic{Cell: n(), Child: &display.Bitmap{Pixels: pixels, Dst: rect}},
			&display.Blend{From: square(0, color.NRGBA{A: 0xff}), Amount: n()},
		)
		odd.Matrix, odd.Alpha, odd.Blur, odd.Additive = display.Matrix{A: n(), B: n(), C: n(), D: n(), X: n(), Y: n()}, n(), n(), n()
		clipped := display.NewGroup(odd)
		clipped.Clip = &display.Rect{W: 8, H: 4}
		got := new(Drawer).Draw(clipped, display.Identity(), image.Pt(8, 8))
		for i, level := range got.Pix[got.PixOffset(0, 4):] {
			if level != 0 {
				t.Fatalf("byte %d below the clip is %d", i, level)
			}
		}
	})
}

func TestALetterKeepsItsPlaceAcrossTheLeftEdge(t *testing.T) {
	letter := &display.Text{Layout: text.NewFonts(nil, nil, nil).Layout("W", text.Style{Color: color.NRGBA{A: 0xff}}, 0)}
	const by = 8
	size := image.Pt(32, 32)
	cut := new(Drawer).Draw(letter, display.Translate(-0.25, 0), size)
	whole := new(Drawer).Draw(letter, display.Translate(by-0.25, 0), size)
	ink := 0
	for y := range size.Y {
		for x := range size.X - by {
			got, want := cut.RGBAAt(x, y), whole.RGBAAt(x+by, y)
			if got != want {
				t.Fatalf("(%d, %d) is %v, not %v", x, y, got, want)
			}
			ink += int(got.A)
		}
	}
	if ink == 0 {
		t.Error("nothing was drawn")
	}
}
