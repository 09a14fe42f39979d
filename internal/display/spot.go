package display

// Point is a place.
type Point struct{ X, Y float64 }

// Triangle is three corners, in either order.
type Triangle [3]Point

// Contains reports whether a point lies in t.
func (t Triangle) Contains(x, y float64) bool {
	toUnit, ok := t.FromUnit().Invert()
	u, v := toUnit.Apply(x, y)
	return ok && u >= 0 && v >= 0 && u+v <= 1
}

// FromUnit returns the matrix that takes (0, 0), (1, 0) and (0, 1) to t's corners.
func (t Triangle) FromUnit() Matrix {
	return Matrix{A: t[1].X - t[0].X, B: t[1].Y - t[0].Y, C: t[2].X - t[0].X, D: t[2].Y - t[0].Y, X: t[0].X, Y: t[0].Y}
}

// After returns where m takes t.
func (t Triangle) After(m Matrix) Triangle {
	for i, p := range t {
		t[i].X, t[i].Y = m.Apply(p.X, p.Y)
	}
	return t
}

// Extent returns the smallest rectangle that holds some triangles.
func Extent(triangles ...Triangle) Rect {
	var all Rect
	for _, t := range triangles {
		x, y := min(t[0].X, t[1].X, t[2].X), min(t[0].Y, t[1].Y, t[2].Y)
		all = all.Union(Rect{x, y, max(t[0].X, t[1].X, t[2].X) - x, max(t[0].Y, t[1].Y, t[2].Y) - y})
	}
	return all
}

// Samples returns the points, from the middle of a pixel, at which a shape is tested.
func Samples() [8]Point {
	const step = 1.0 / 16
	var samples [8]Point
	for i, column := range [...]float64{1, -1, 5, -3, -5, -7, 3, 7} {
		samples[i] = Point{column * step, [...]float64{-3, 3, 1, -5, 5, -1, 7, -7}[i] * step}
	}
	return samples
}

// Spot names a group, so that it can be found in a display list.
type Spot struct {
	Name string
	Size Size // In the children's coordinates, from their origin.
}

// Found is a group that has a Spot, as it stands in a display list.
type Found struct {
	Group  *Group
	Matrix Matrix  // From its children's coordinates to the list's.
	Alpha  float64 // Its own times that of every group round it.
	Clip   *Rect   // What those groups let show, in the list's coordinates.
}

// FindSpots adds to found the named groups of a display list. Of two with one name,
// it keeps the one in front.
func FindSpots(root Node, found map[string]Found) {
	findSpots(root, Found{Matrix: Identity(), Alpha: 1}, found)
}

func findSpots(n Node, f Found, found map[string]Found) {
	switch n := n.(type) {
	case *Blend:
		findSpots(n.To, f, found)
	case *Group:
		f.Group, f.Matrix, f.Alpha = n, n.Matrix.Then(f.Matrix), f.Alpha*min(n.Alpha, 1)
		if n.Spot != nil {
			found[n.Spot.Name] = f
		}
		if outer := f.Clip; n.Clip != nil {
			if f.Clip = new(f.Matrix.Bounds(*n.Clip)); outer != nil {
				*f.Clip = f.Clip.Intersect(*outer)
			}
		}
		for _, child := range n.Children {
			findSpots(child, f, found)
		}
	}
}
