package render

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
)

// Offscreen lends a camera to a function, with no window showing. It fails with
// [ErrNoWindow] where Run would.
func Offscreen(use func(*Camera)) error {
	return runLoop(offscreen(use), "", func() {
		ebiten.SetWindowVisible(false)
		ebiten.SetWindowSize(smallestWindow, smallestWindow)
	})
}

// offscreen is an ebiten.Game that lasts for one update.
type offscreen func(*Camera)

func (use offscreen) Update() error {
	use(&Camera{newRenderer()})
	return ebiten.Termination
}

func (offscreen) Draw(*ebiten.Image) {}

func (offscreen) LayoutF(_, _ float64) (w, h float64) { return 1, 1 }

// Camera draws display lists off screen.
type Camera struct{ renderer *renderer }

// Shot draws a stage of some size as a window of width by height pixels shows it.
func (c *Camera) Shot(root display.Node, size display.Size, width, height int) (*image.RGBA, error) {
	if limit := ebiten.MaxImageSize(); size.Rect().Empty() || min(width, height) < 1 || max(width, height) > limit {
		return nil, fmt.Errorf("cannot draw a picture of %d by %d pixels: each side must be from 1 to %d", width, height, limit)
	}
	r := c.renderer
	defer r.endFrame()
	v := newView(size, image.Pt(width, height))
	r.textures.load(root, v.scale(), v.scale(), true)
	l := r.layers.borrow(v.window)
	defer r.layers.release(l)
	l.Fill(opaqueBlack())
	r.still(l.SubImage(v.area).(*ebiten.Image), root, v.matrix)
	return readPixels(l.Image), nil
}

// capture is a picture that has been asked for, and is still on the GPU.
type capture struct {
	image *ebiten.Image
	done  func(*image.RGBA)
}

// deliver waits for the GPU, which is why it is best left until the next frame.
func (c capture) deliver() {
	c.done(readPixels(c.image))
	c.image.Deallocate()
}

// capture draws what a game asks for while its window has some view. A thumbnail
// is drawn as the window would and then reduced, which looks better than drawing
// it small and needs no new rasters or glyphs.
func (r *renderer) capture(c display.Capture, v view) capture {
	side := func(n int) int { return max(1, min(n, ebiten.MaxImageSize())) }
	size, drawn := image.Pt(side(c.Width), side(c.Height)), v.area.Size()
	if size.X > drawn.X || size.Y > drawn.Y {
		drawn = size
	}
	m := display.Mapping(v.stage.Rect(), display.RectOf(image.Rectangle{Max: drawn}))
	r.textures.load(c.Root, m.Magnification(), v.scale(), true)
	// Not on layers: they would be kept, and Ebitengine reads back all that one is a part of.
	picture := newImage(drawn)
	r.still(picture, c.Root, m)
	for picture.Bounds().Size() != size {
		half := halfSize(picture)
		smaller := newImage(image.Pt(max(half.X, size.X), max(half.Y, size.Y)))
		r.paste(newPen(smaller, m), picture, display.RectOf(smaller.Bounds()), averaged, ebiten.BlendCopy)
		r.batch.flush()
		picture.Deallocate()
		picture = smaller
	}
	return capture{picture, c.Done}
}

func readPixels(m *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(m.Bounds())
	m.ReadPixels(pixels.Pix)
	return pixels
}
