// Package raster draws display lists without a GPU or a display, for tools that
// show still pictures. Its tests hold it to what package render draws.
package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/novella-vn/novella/internal/display"
)

// Drawer draws display lists, and keeps the pictures that it has lately used at
// the sizes that it needed. The zero Drawer is ready, and is for one goroutine.
type Drawer struct {
	reductions reductions
	spare      []*canvas
}

// Draw returns a clear picture of some size with root on it. m takes the game's
// coordinates to the picture's.
func (d *Drawer) Draw(root display.Node, m display.Matrix, size image.Point) *image.RGBA {
	c := &canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size})}
	d.draw(pen{canvas: c, clip: c.Rect, matrix: m}, root)
	d.spare = nil
	return c.RGBA
}

// canvas is premultiplied pixels, and the part of them that has been drawn on.
type canvas struct {
	*image.RGBA
	inked image.Rectangle
}

// pen says where a node is drawn.
type pen struct {
	*canvas
	clip   image.Rectangle
	matrix display.Matrix
	blocky bool // Pictures are enlarged without smoothing.
}

// claim returns the part of an area that may be drawn on, and counts it as drawn.
func (p pen) claim(area image.Rectangle) image.Rectangle {
	area = area.Intersect(p.clip)
	p.inked = p.inked.Union(area)
	return area
}

func (d *Drawer) draw(p pen, n display.Node) {
	if p.clip.Empty() {
		return
	}
	switch n := n.(type) {
	case *display.Group:
		d.group(p, n)
	case *display.Fill:
		p.fill(n)
	case *display.Picture:
		d.picture(p, n)
	case *display.Bitmap:
		if n.Pixels != nil {
			whole := display.RectOf(n.Pixels.Rect)
			p.texture(n.Pixels, whole, display.Mapping(whole, n.Dst).Then(p.matrix))
		}
	case *display.Text:
		p.text(n)
	case *display.Blend:
		d.blend(p, n)
	case *display.Mosaic:
		l := d.layer(p, n.Child)
		l.mosaic(display.Pixel(n.Cell * p.matrix.Magnification()))
		d.paste(p, l, 1, 0)
	}
}

func (d *Drawer) group(p pen, g *display.Group) {
	if !(g.Alpha > 0) {
		return
	}
	p.matrix, p.blocky = g.Matrix.Then(p.matrix), p.blocky || g.Pixelated
	turnedClip := g.Clip != nil && !p.matrix.Upright()
	if g.Clip != nil && !turnedClip {
		p.clip = p.clip.Intersect(display.Snapped(p.matrix.Bounds(*g.Clip)))
	}
	if g.Alpha >= 1 && g.Color == nil && g.Blur <= 0 && g.Additive <= 0 && g.Mask == nil && g.Shape == nil && !g.Multiply && !turnedClip {
		for _, child := range g.Children {
			d.draw(p, child)
		}
		return
	}
	l := d.layer(p, g.Children...)
	l.blur(g.Blur/2*p.matrix.Magnification(), p.clip)
	if g.Mask != nil {
		d.mask(p, l, g.Mask)
	}
	if g.Shape != nil {
		l.cutOut(g.Shape, p.matrix)
	}
	if turnedClip {
		d.mask(p, l, &display.Fill{Rect: *g.Clip, Color: color.NRGBA{A: math.MaxUint8}})
	}
	if g.Color != nil {
		l.recolor(g.Color)
	}
	if g.Multiply {
		d.multiply(p, l, level(g.Alpha))
		return
	}
	d.paste(p, l, min(g.Alpha, 1), min(max(g.Additive, 0), 1))
}

// layer draws nodes on a canvas of their own, which paste or release takes back.
func (d *Drawer) layer(p pen, nodes ...display.Node) *canvas {
	if last := len(d.spare) - 1; last >= 0 {
		p.canvas, d.spare = d.spare[last], d.spare[:last]
	} else {
		p.canvas = &canvas{RGBA: image.NewRGBA(p.Rect)}
	}
	for _, n := range nodes {
		d.draw(p, n)
	}
	return p.canvas
}

func (d *Drawer) release(l *canvas) {
	draw.Draw(l.RGBA, l.inked, image.Transparent, image.Point{}, draw.Src)
	l.inked = image.Rectangle{}
	d.spare = append(d.spare, l)
}

// paste draws a layer. Light is added by covering less of what is behind.
func (d *Drawer) paste(p pen, l *canvas, alpha, additive float64) {
	light, cover := uint32(alpha*256+0.5), uint32(alpha*(1-additive)*256+0.5)
	for i := range l.offsets(p.claim(l.inked)) {
		if s := l.at(i); s != (pixel{}) {
			p.over(i, pixel{s[0] * light >> 8, s[1] * light >> 8, s[2] * light >> 8, s[3] * cover >> 8})
		}
	}
	d.release(l)
}
