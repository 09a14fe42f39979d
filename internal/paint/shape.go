package paint

import (
	"math"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/value"
)

// Where each pair of coordinates stands among the numbers of a shape's corner. All run
// from 0 to 1 across the object.
const (
	place  = 0
	uv     = 2
	maskUV = 4

	cornerNumbers = 6
)

// overlap is how many pixels a triangle that has a picture of its own reaches into its
// neighbours, so that nothing shows between them.
const overlap = 0.5

// shaped returns a node cut to some triangles, each showing the part of it that its
// corners' coordinates, uv or maskUV, name.
func (j *job) shaped(node display.Node, corners value.Tuple, coordinates int, size display.Size) display.Node {
	if node == nil || !j.spend(len(corners)) {
		return nil
	}
	whole := display.NewGroup()
	var last display.Matrix
	var piece *display.Group
	for i := 0; i+2 < len(corners); i += 3 {
		var from, to display.Triangle
		for k := range to {
			if n, _ := builtin.Numbers(corners[i+k]); len(n) == cornerNumbers {
				to[k] = display.Point{X: n[place] * size.W, Y: n[place+1] * size.H}
				from[k] = display.Point{X: n[coordinates] * size.W, Y: n[coordinates+1] * size.H}
			}
		}
		toUnit, ok := from.FromUnit().Invert()
		if !ok {
			continue
		}
		if m := toUnit.Then(to.FromUnit()); piece == nil || !nearly(m, last) {
			piece, last = display.NewGroup(&display.Group{Children: []display.Node{node}, Matrix: m, Alpha: 1}), m
			whole.Children = append(whole.Children, piece)
		}
		whole.Shape, piece.Shape = append(whole.Shape, to), append(piece.Shape, widened(to))
	}
	if len(whole.Children) == 1 {
		piece.Shape = nil
	}
	return whole
}

func nearly(a, b display.Matrix) bool {
	const slack = 1e-4
	return max(math.Abs(a.A-b.A), math.Abs(a.B-b.B), math.Abs(a.C-b.C), math.Abs(a.D-b.D), math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) < slack
}

// widened moves each side of a triangle out by the overlap, or less if the triangle is thin.
func widened(t display.Triangle) display.Triangle {
	var middle display.Point // Of the circle that touches its sides.
	perimeter := 0.0
	for i, p := range t {
		a, b := t[(i+1)%3], t[(i+2)%3]
		side := math.Hypot(a.X-b.X, a.Y-b.Y)
		middle, perimeter = display.Point{X: middle.X + side*p.X, Y: middle.Y + side*p.Y}, perimeter+side
	}
	m := t.FromUnit()
	radius := math.Abs(m.A*m.D-m.B*m.C) / perimeter
	if !(radius > overlap) {
		return t
	}
	x, y, scale := middle.X/perimeter, middle.Y/perimeter, 1+overlap/radius
	return t.After(display.Translate(-x, -y).Then(display.Scale(scale, scale)).Then(display.Translate(x, y)))
}
