package render

import "github.com/hajimehoshi/ebiten/v2"

// maxBatched bounds the vertices that wait to be drawn.
const maxBatched = 1 << 14

// stroke is all that decides how a quad is drawn, other than its corners.
type stroke struct {
	dst     *ebiten.Image
	program program
	images  [4]*ebiten.Image
	blend   ebiten.Blend
}

// batch hands Ebitengine neighbouring quads in one call, as a call costs many times
// what a quad does. It must be flushed before an image is changed in any other way.
type batch struct {
	shaders  shaders
	stroke   stroke
	vertices []ebiten.Vertex
	indices  []uint32
}

func (b *batch) add(s stroke, q *quad) {
	if s != b.stroke || len(b.vertices) >= maxBatched {
		b.flush()
		b.stroke = s
	}
	n := uint32(len(b.vertices))
	b.vertices, b.indices = append(b.vertices, q[:]...), append(b.indices, n, n+1, n+2, n+1, n+2, n+3)
}

// addAlone draws a quad that has uniforms of its own.
func (b *batch) addAlone(s stroke, q *quad, uniforms map[string]any) {
	b.flush()
	b.add(s, q)
	b.flushWith(uniforms)
}

func (b *batch) flush() { b.flushWith(nil) }

func (b *batch) flushWith(uniforms map[string]any) {
	if s := &b.stroke; len(b.vertices) > 0 {
		options := ebiten.DrawTrianglesShaderOptions{Blend: s.blend, Images: s.images, Uniforms: uniforms}
		s.dst.DrawTrianglesShader32(b.vertices, b.indices, b.shaders.get(s.program), &options)
		b.stroke, b.vertices, b.indices = stroke{}, b.vertices[:0], b.indices[:0]
	}
}
