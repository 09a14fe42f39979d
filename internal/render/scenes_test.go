package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/picture"
)

var (
	tileSize = display.Size{W: 96, H: 64}

	paper  = color.NRGBA{0xf4, 0xee, 0xe0, 0xff}
	coral  = color.NRGBA{0xe8, 0x50, 0x40, 0xff}
	leaf   = color.NRGBA{0x30, 0xa0, 0x50, 0xff}
	navy   = color.NRGBA{0x20, 0x30, 0x70, 0xff}
	butter = color.NRGBA{0xff, 0xd0, 0x40, 0xff}
)

func box(x, y, w, h float64, c color.NRGBA) *display.Fill {
	return &display.Fill{Rect: display.Rect{X: x, Y: y, W: w, H: h}, Color: c}
}

func disc(x, y, radius float64, c color.NRGBA) *display.Fill {
	f := box(x-radius, y-radius, 2*radius, 2*radius, c)
	f.Radius = radius
	return f
}

// grouped returns a group of nodes after set has changed it.
func grouped(set func(*display.Group), nodes ...display.Node) *display.Group {
	g := display.NewGroup(nodes...)
	set(g)
	return g
}

func transformed(m display.Matrix, nodes ...display.Node) *display.Group {
	return grouped(func(g *display.Group) { g.Matrix = m }, nodes...)
}

func halfFaded(nodes ...display.Node) *display.Group {
	return grouped(func(g *display.Group) { g.Alpha = 0.5 }, nodes...)
}

func turned(degrees float64, n display.Node) *display.Group {
	x, y := tileSize.Rect().Center()
	return transformed(display.Translate(-x, -y).Then(display.Rotate(degrees)).Then(display.Translate(x, y)), n)
}

// day and night are two scenes of one tile.
func day() display.Node {
	return display.NewGroup(box(0, 0, 96, 64, paper), disc(26, 22, 13, coral), box(0, 44, 96, 20, leaf), box(62, 20, 18, 30, navy))
}

func night() display.Node {
	return display.NewGroup(box(0, 0, 96, 64, navy), disc(70, 20, 11, butter), box(0, 50, 96, 14, color.NRGBA{A: 0xff}), box(14, 30, 14, 24, paper))
}

// contactSheet lays out tiles in rows.
func contactSheet(columns int, tiles ...display.Node) (display.Node, display.Size) {
	const gap = 4
	rows := (len(tiles) + columns - 1) / columns
	size := display.Size{W: float64(columns)*(tileSize.W+gap) + gap, H: float64(rows)*(tileSize.H+gap) + gap}
	all := display.NewGroup(box(0, 0, size.W, size.H, color.NRGBA{0x60, 0x60, 0x60, 0xff}))
	for i, tile := range tiles {
		all.Children = append(all.Children, grouped(func(g *display.Group) {
			g.Matrix = display.Translate(gap+float64(i%columns)*(tileSize.W+gap), gap+float64(i/columns)*(tileSize.H+gap))
			g.Clip = new(tileSize.Rect())
		}, tile))
	}
	return all, size
}

func goldenSheet(t *testing.T, name string, columns int, tiles ...display.Node) {
	t.Helper()
	root, size := contactSheet(columns, tiles...)
	checkGolden(t, name, root, size)
}

func encodePNG(t testing.TB, w, h int, at func(x, y int) color.NRGBA) []byte {
	t.Helper()
	m := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			m.SetNRGBA(x, y, at(x, y))
		}
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, m); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func pictureOf(data []byte) *picture.Picture {
	return picture.NewCache(fstest.MapFS{"p": {Data: data}}, 1<<30, nil).Get("p")
}

func painted(t testing.TB, w, h int, at func(x, y int) color.NRGBA) *picture.Picture {
	t.Helper()
	return pictureOf(encodePNG(t, w, h, at))
}

func plain(c color.NRGBA) func(x, y int) color.NRGBA {
	return func(int, int) color.NRGBA { return c }
}

func chequered(side int, a, b color.NRGBA) func(x, y int) color.NRGBA {
	return func(x, y int) color.NRGBA {
		if (x/side+y/side)%2 == 0 {
			return a
		}
		return b
	}
}

// shown returns all of a picture, stretched over a rectangle.
func shown(p *picture.Picture, x, y, w, h float64) *display.Picture {
	pw, ph := p.Size()
	return &display.Picture{Picture: p, Src: display.Rect{W: pw, H: ph}, Dst: display.Rect{X: x, Y: y, W: w, H: h}}
}
