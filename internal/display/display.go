// Package display is the display list: a description of one frame that needs no
// GPU to build or to test. Lengths are in the game's pixels. Nodes never change
// once built, so a frame may share them with the one before.
package display

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/text"
)

// Never is the time at which a still picture next changes.
const Never = time.Duration(math.MaxInt64)

// Node is a pointer to one of this package's node types. A nil Node draws nothing.
type Node interface{ node() }

// Group draws its children in order, the first at the back.
type Group struct {
	Children  []Node
	Matrix    Matrix  // From the children's coordinates to the parent's.
	Alpha     float64 // Applies to the children as one picture, not to each.
	Clip      *Rect   // In the children's coordinates.
	Color     *ColorMatrix
	Blur      float64    // A radius.
	Additive  float64    // From 0, which covers what is behind, to 1, which adds light to it.
	Mask      Node       // Its alpha multiplies the children's.
	Shape     []Triangle // If there are any, only what is within them shows.
	Multiply  bool       // It darkens what is behind, in place of covering it.
	Pixelated bool       // Pictures within are enlarged without smoothing.
	Spot      *Spot
}

// NewGroup returns an opaque group that leaves its children as they are.
func NewGroup(children ...Node) *Group {
	return &Group{Children: children, Matrix: Identity(), Alpha: 1}
}

// Moved returns n with its origin at x, y.
func Moved(n Node, x, y float64) Node {
	if n == nil || x == 0 && y == 0 {
		return n
	}
	return &Group{Children: []Node{n}, Matrix: Translate(x, y), Alpha: 1}
}

// Fill is a rectangle of colour with smooth edges.
type Fill struct {
	Rect        Rect
	Color       color.NRGBA
	Gradient    *Gradient
	Radius      float64 // Of the corners.
	Border      float64 // The width of a line just inside the edge.
	BorderColor color.NRGBA
}

// Gradient leads a Fill from its colour, at the top or left, to another.
type Gradient struct {
	To         color.NRGBA
	Horizontal bool
}

// Picture is part of a picture file, stretched over a rectangle.
type Picture struct {
	Picture  *picture.Picture
	Src, Dst Rect
}

// Bitmap is pixels that come from no picture file: a movie's frame, a thumbnail.
// They are uploaded again only when Serial changes for the same Key.
type Bitmap struct {
	Key    any
	Serial uint64
	Pixels *image.RGBA
	Dst    Rect
}

// Text is laid-out text with its top left corner at the origin.
type Text struct {
	Layout *text.Layout
	Reveal text.Reveal
	Time   time.Duration // Drives per-letter effects.
}

func (*Group) node()   {}
func (*Fill) node()    {}
func (*Picture) node() {}
func (*Bitmap) node()  {}
func (*Text) node()    {}
