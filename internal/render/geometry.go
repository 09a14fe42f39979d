package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

// farthest bounds pixel coordinates, so that no script's numbers overflow them.
const farthest = 1 << 24

// pixel returns the nearest boundary between pixels. The bias makes two edges
// that meet agree, even if their sums were rounded differently.
func pixel(v float64) int {
	if math.IsNaN(v) {
		return 0
	}
	return int(math.Floor(max(-farthest, min(v, farthest)) + 0.5 + 1e-4))
}

// snapped returns the pixels whose middles lie in r.
func snapped(r display.Rect) image.Rectangle {
	return image.Rectangle{Min: image.Pt(pixel(r.X), pixel(r.Y)), Max: image.Pt(pixel(r.X+r.W), pixel(r.Y+r.H))}
}

// touched returns the pixels that drawing within r can change.
func touched(r display.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return snapped(r).Inset(-1)
}

func rectOf(r image.Rectangle) display.Rect {
	return display.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), W: float64(r.Dx()), H: float64(r.Dy())}
}

func grown(r display.Rect, x, y float64) display.Rect {
	return display.Rect{X: r.X - x, Y: r.Y - y, W: r.W + 2*x, H: r.H + 2*y}
}

// upright reports whether m keeps horizontal lines horizontal and vertical ones vertical.
func upright(m display.Matrix) bool { return math.Abs(m.B) < 1e-9 && math.Abs(m.C) < 1e-9 }

// stretch returns how much m lengthens each axis.
func stretch(m display.Matrix) (x, y float64) { return math.Hypot(m.A, m.B), math.Hypot(m.C, m.D) }

// magnification returns the larger of the two stretches of m.
func magnification(m display.Matrix) float64 {
	x, y := stretch(m)
	return max(x, y)
}

// mapping returns the matrix that takes one rectangle to another.
func mapping(from, to display.Rect) display.Matrix {
	return display.Translate(-from.X, -from.Y).Then(display.Scale(to.W/from.W, to.H/from.H)).Then(display.Translate(to.X, to.Y))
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
