// Package render shows display lists with Ebitengine, in a window or off screen,
// and turns what the player does into input events.
//
// Ebitengine runs one loop in a process, on the main goroutine. So a program
// calls only one of Run, Shot and Offscreen, once, from that goroutine.
//
// Everything is drawn at the device's resolution. The cost of a frame is taken
// to be the pixels it fills, as it is where there is no GPU: only what differs
// from the frame before is drawn, what is hidden is skipped, and a group gets a
// layer of its own only when it would look wrong without one.
package render

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

// maxCompared bounds the children that are compared in pairs to spare a layer.
const maxCompared = 16

// renderer draws display lists.
type renderer struct {
	batch    batch
	textures textures
	layers   layerPool
	glyphs   glyphs
}

func newRenderer() *renderer {
	return &renderer{batch: batch{shaders: shaders{}}, textures: newTextures(textureBudget)}
}

// pen says where and how a node is drawn.
type pen struct {
	dst    *ebiten.Image  // Its bounds are the clip.
	matrix display.Matrix // From the node's coordinates to dst's.
	stage  display.Matrix // From the game's coordinates to dst's.
	blocky bool           // Pictures are enlarged without smoothing.
	look
}

// look is what a group does to its children's colours.
type look struct {
	alpha, additive float64
	color           *display.ColorMatrix
}

// tint returns what to multiply a premultiplied colour by. Light is added by
// covering less of what is behind, so one blend mode serves for everything.
func (l look) tint() [4]float32 {
	a := float32(l.alpha)
	return [4]float32{a, a, a, a * float32(1-l.additive)}
}

func newPen(dst *ebiten.Image, stage display.Matrix) pen {
	return pen{dst: dst, matrix: stage, stage: stage, look: look{alpha: 1}}
}

func (p pen) clipped(area image.Rectangle) pen {
	if !p.dst.Bounds().In(area) {
		p.dst = p.dst.SubImage(area).(*ebiten.Image)
	}
	return p
}

// area returns the pixels that drawing n would change.
func (p pen) area(n display.Node) image.Rectangle {
	return touched(bounds(n, p.matrix)).Intersect(p.dst.Bounds())
}

// frame draws root over black, on all of dst, and reports whether its text is sharp.
// Text that is being zoomed is not, until it is drawn again at the same size.
func (r *renderer) frame(dst *ebiten.Image, root display.Node, stage display.Matrix) (sharp bool) {
	r.glyphs.beginFrame()
	p := newPen(dst, stage)
	if !r.covers(root, stage, dst.Bounds()) {
		r.flat(p, dst.Bounds(), [4]float32{3: 1})
	}
	r.draw(p, root)
	r.batch.flush()
	return !r.glyphs.coarse
}

// still draws a frame that no other will follow.
func (r *renderer) still(dst *ebiten.Image, root display.Node, stage display.Matrix) {
	if !r.frame(dst, root, stage) {
		r.frame(dst, root, stage)
	}
}

// endFrame frees what has not been used lately.
func (r *renderer) endFrame() {
	r.textures.endFrame()
	r.layers.endFrame()
}

func (r *renderer) draw(p pen, n display.Node) {
	if p.dst.Bounds().Empty() {
		return
	}
	switch n := n.(type) {
	case *display.Group:
		r.group(p, n)
	case *display.Fill:
		r.fill(p, n)
	case *display.Picture:
		if t := r.textures.pictures[n.Picture]; t != nil {
			r.texture(p, t, t.source(n), n.Dst)
		}
	case *display.Bitmap:
		if t := r.textures.bitmap(n); t != nil {
			r.texture(p, t, t.whole, n.Dst)
			r.batch.flush() // Another node may give the texture other pixels.
		}
	case *display.Text:
		r.text(p, n)
	case *display.Blend:
		r.blend(p, n)
	case *display.Mosaic:
		r.mosaic(p, n)
	}
}

func (r *renderer) text(p pen, t *display.Text) {
	area := p.area(t)
	switch {
	case area.Empty():
	case p.color != nil || p.additive > 0:
		r.asOnePicture(p, area, func(p pen) { r.text(p, t) })
	default:
		r.glyphs.draw(&r.batch, p.dst, t, p.matrix, p.alpha)
	}
}

func (r *renderer) group(p pen, g *display.Group) {
	if !(g.Alpha > 0) {
		return
	}
	if p.color != nil && g.Color != nil {
		r.asOnePicture(p, p.area(g), func(p pen) { r.group(p, g) })
		return
	}
	if g.Multiply {
		r.multiply(p, g)
		return
	}
	outside := p
	p.blocky = p.blocky || g.Pixelated
	p.matrix = g.Matrix.Then(p.matrix)
	p.alpha *= min(g.Alpha, 1)
	if g.Additive > 0 {
		p.additive = 1 - (1-p.additive)*(1-min(g.Additive, 1))
	}
	if g.Color != nil {
		p.color = g.Color
	}
	turnedClip := g.Clip != nil && !p.matrix.Upright()
	if g.Clip != nil && !turnedClip {
		p = p.clipped(display.Snapped(p.matrix.Bounds(*g.Clip)))
	}
	if g.Mask == nil && g.Shape == nil && !turnedClip {
		r.blurred(p, g.Children, g.Blur)
		return
	}
	area := outside.area(g).Intersect(p.dst.Bounds())
	r.asOnePicture(p, area, func(p pen) {
		r.blurred(p, g.Children, g.Blur)
		if g.Mask != nil {
			r.mask(p, g.Mask)
		}
		if g.Shape != nil {
			r.cutOut(p, g.Shape)
		}
		if turnedClip {
			r.mask(p, &display.Fill{Rect: *g.Clip, Color: opaqueBlack()})
		}
	})
}

// children draws nodes in order, as one picture.
func (r *renderer) children(p pen, nodes []display.Node) {
	for i, n := range slices.Backward(nodes) {
		if i > 0 && r.covers(n, p.matrix, p.dst.Bounds()) {
			nodes = nodes[i:]
			break
		}
	}
	if (p.alpha < 1 || p.color != nil) && overlap(nodes, p) {
		area := touched(allBounds(nodes, p.matrix)).Intersect(p.dst.Bounds())
		r.asOnePicture(p, area, func(p pen) { r.children(p, nodes) })
		return
	}
	for _, n := range nodes {
		r.draw(p, n)
	}
}

// overlap reports whether any two nodes may share a pixel.
func overlap(nodes []display.Node, p pen) bool {
	if len(nodes) < 2 || len(nodes) > maxCompared {
		return len(nodes) > 1
	}
	areas := make([]image.Rectangle, 0, maxCompared)
	for _, n := range nodes {
		area := display.Snapped(bounds(n, p.matrix)).Intersect(p.dst.Bounds())
		if slices.ContainsFunc(areas, area.Overlaps) {
			return true
		}
		areas = append(areas, area)
	}
	return false
}
