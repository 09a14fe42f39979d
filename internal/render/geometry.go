package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

// touched returns the pixels that drawing within r can change.
func touched(r display.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return display.Snapped(r).Inset(-1)
}

func grown(r display.Rect, x, y float64) display.Rect {
	return display.Rect{X: r.X - x, Y: r.Y - y, W: r.W + 2*x, H: r.H + 2*y}
}

// quad is the corners of a rectangle: top left, top right, bottom left, bottom right.
type quad [4]ebiten.Vertex

// newQuad returns a quad that shows src where m takes it.
func newQuad(src display.Rect, m display.Matrix, color, custom [4]float32) quad {
	var q quad
	for i := range q {
		sx, sy := src.X+float64(i%2)*src.W, src.Y+float64(i/2)*src.H
		dx, dy := m.Apply(sx, sy)
		q[i] = ebiten.Vertex{
			DstX: float32(dx), DstY: float32(dy), SrcX: float32(sx), SrcY: float32(sy),
			Custom0: custom[0], Custom1: custom[1], Custom2: custom[2], Custom3: custom[3],
		}
		setColor(&q[i], color)
	}
	return q
}

func setColor(v *ebiten.Vertex, c [4]float32) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = c[0], c[1], c[2], c[3]
}

// edges returns a rectangle as picture.kage takes its limits.
func edges(r image.Rectangle) [4]float32 {
	return [4]float32{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}
