package render

import (
	"image"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/display"
)

// bounds returns a rectangle that holds all that n draws, after m.
func bounds(n display.Node, m display.Matrix) display.Rect {
	switch n := n.(type) {
	case *display.Group:
		return groupBounds(n, m)
	case *display.Fill:
		return placed(n.Rect, m)
	case *display.Picture:
		return placed(n.Dst, m)
	case *display.Bitmap:
		return placed(n.Dst, m)
	case *display.Text:
		return placed(textBounds(n), m)
	case *display.Blend:
		return bounds(n.From, m).Union(bounds(n.To, m))
	case *display.Mosaic:
		return spread(bounds(n.Child, m), n.Cell*m.Magnification())
	}
	return display.Rect{}
}

func placed(r display.Rect, m display.Matrix) display.Rect {
	if r.Empty() {
		return display.Rect{}
	}
	return m.Bounds(r)
}

func spread(r display.Rect, by float64) display.Rect {
	if r.Empty() || !(by > 0) {
		return r
	}
	return grown(r, by, by)
}

func allBounds(nodes []display.Node, m display.Matrix) display.Rect {
	var all display.Rect
	for _, n := range nodes {
		all = all.Union(bounds(n, m))
	}
	return all
}

func groupBounds(g *display.Group, m display.Matrix) display.Rect {
	if !(g.Alpha > 0) {
		return display.Rect{}
	}
	m = g.Matrix.Then(m)
	return confined(allBounds(g.Children, m), g, m)
}

// confined returns where a group shows what its children draw within r.
func confined(r display.Rect, g *display.Group, inside display.Matrix) display.Rect {
	r = spread(r, blurReach(blurDeviation(g.Blur, inside)))
	if g.Clip != nil {
		r = r.Intersect(placed(*g.Clip, inside))
	}
	if g.Shape != nil {
		r = r.Intersect(placed(display.Extent(g.Shape...), inside))
	}
	if g.Mask != nil {
		r = r.Intersect(bounds(g.Mask, inside))
	}
	return r
}

func textBounds(t *display.Text) display.Rect {
	if t.Layout == nil {
		return display.Rect{}
	}
	b := t.Layout.Reach(t.Reveal, t.Time)
	return display.Rect{X: b.Left, Y: b.Top, W: b.Right - b.Left, H: b.Bottom - b.Top}
}

// covers reports whether n is sure to hide all that is behind it in an area.
func (r *renderer) covers(n display.Node, m display.Matrix, area image.Rectangle) bool {
	fills := func(rect display.Rect, m display.Matrix) bool {
		return m.Upright() && area.In(display.Snapped(placed(rect, m)))
	}
	switch n := n.(type) {
	case *display.Group:
		m = n.Matrix.Then(m)
		return n.Alpha >= 1 && n.Color == nil && n.Mask == nil && n.Blur == 0 && n.Additive == 0 && !n.Multiply && n.Shape == nil &&
			(n.Clip == nil || fills(*n.Clip, m)) && r.anyCovers(n.Children, m, area)
	case *display.Fill:
		return n.Color.A == math.MaxUint8 && (n.Gradient == nil || n.Gradient.To.A == math.MaxUint8) &&
			n.Radius == 0 && fills(n.Rect, m)
	case *display.Picture:
		t := r.textures.pictures[n.Picture]
		return t != nil && t.opaque && fills(n.Dst, m) && !n.Src.Empty() && display.Snapped(t.source(n)).In(display.Snapped(t.whole))
	case *display.Bitmap:
		t := r.textures.bitmap(n)
		return t != nil && t.opaque && fills(n.Dst, m)
	case *display.Blend:
		return r.covers(n.From, m, area) && r.covers(n.To, m, area)
	}
	return false
}

func (r *renderer) anyCovers(nodes []display.Node, m display.Matrix, area image.Rectangle) bool {
	return slices.ContainsFunc(nodes, func(n display.Node) bool { return r.covers(n, m, area) })
}

// difference returns a rectangle outside which a and b draw the same, after m.
func difference(a, b display.Node, m display.Matrix) display.Rect {
	if a == b || sameLeaf(a, b) {
		return display.Rect{}
	}
	switch a := a.(type) {
	case *display.Group:
		if b, ok := b.(*display.Group); ok && sameEffects(a, b) {
			m = a.Matrix.Then(m)
			if inside := listDifference(a.Children, b.Children, m); a.Blur == 0 || inside.Empty() {
				return confined(inside, a, m)
			}
			return confined(allBounds(a.Children, m).Union(allBounds(b.Children, m)), a, m)
		}
	case *display.Blend:
		if b, ok := b.(*display.Blend); ok {
			return difference(a.From, b.From, m).Union(difference(a.To, b.To, m)).Union(difference(b.From, b.To, m))
		}
	}
	return bounds(a, m).Union(bounds(b, m))
}

func listDifference(a, b []display.Node, m display.Matrix) display.Rect {
	var all display.Rect
	// Pair nodes from the front of the picture while they match, and the rest from
	// the back, so that one added node does not make those after it differ.
	for len(a) != len(b) && len(a) > 0 && len(b) > 0 && difference(a[len(a)-1], b[len(b)-1], m).Empty() {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	paired := min(len(a), len(b))
	for i := range paired {
		all = all.Union(difference(a[i], b[i], m))
	}
	return all.Union(allBounds(a[paired:], m)).Union(allBounds(b[paired:], m))
}

func sameEffects(a, b *display.Group) bool {
	return a.Matrix == b.Matrix && a.Alpha == b.Alpha && a.Blur == b.Blur && a.Additive == b.Additive &&
		a.Multiply == b.Multiply && a.Pixelated == b.Pixelated && slices.Equal(a.Shape, b.Shape) &&
		equal(a.Clip, b.Clip) && equal(a.Color, b.Color) && difference(a.Mask, b.Mask, display.Identity()).Empty() &&
		(a.Mask == nil) == (b.Mask == nil)
}

func sameLeaf(a, b display.Node) bool {
	switch a := a.(type) {
	case *display.Fill:
		b, ok := b.(*display.Fill)
		if !ok || !equal(a.Gradient, b.Gradient) {
			return false
		}
		plain := *b
		plain.Gradient = a.Gradient
		return *a == plain
	case *display.Picture:
		b, _ := b.(*display.Picture)
		return equal(a, b)
	case *display.Bitmap:
		b, _ := b.(*display.Bitmap)
		return equal(a, b)
	case *display.Text:
		b, ok := b.(*display.Text)
		return ok && a.Layout == b.Layout && a.Reveal == b.Reveal && (a.Time == b.Time || a.Layout == nil || !a.Layout.Animated())
	}
	return false
}

// equal reports whether two pointers are both nil or point to equal values.
func equal[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }
