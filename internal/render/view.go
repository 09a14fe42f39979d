package render

import (
	"image"

	"github.com/novella-vn/novella/internal/display"
)

// view places the stage in a window: as large as fits, in the middle, on whole pixels.
type view struct {
	stage  display.Size
	window image.Point
	area   image.Rectangle // The stage's pixels.
	matrix display.Matrix  // From the game's pixels to the window's.
}

func newView(stage display.Size, window image.Point) view {
	scale := min(float64(window.X)/stage.W, float64(window.Y)/stage.H)
	size := image.Pt(max(1, display.Pixel(stage.W*scale)), max(1, display.Pixel(stage.H*scale)))
	corner := window.Sub(size).Div(2)
	return view{
		stage:  stage,
		window: window,
		area:   image.Rectangle{Min: corner, Max: corner.Add(size)},
		matrix: display.Matrix{A: scale, D: scale, X: float64(corner.X), Y: float64(corner.Y)},
	}
}

func (v view) scale() float64 { return v.matrix.A }

// toStage returns a point of the window in the game's pixels.
func (v view) toStage(x, y float64) (float64, float64) {
	return (x - v.matrix.X) / v.scale(), (y - v.matrix.Y) / v.scale()
}

// firstWindowSize returns a size, in device-independent pixels, that shows the
// stage at its own size, or smaller if the monitor would have no room to spare.
func firstWindowSize(stage display.Size, monitor image.Point) image.Point {
	const share = 0.9
	scale := 1.0
	if monitor.X > 0 && monitor.Y > 0 {
		scale = min(1, share*float64(monitor.X)/stage.W, share*float64(monitor.Y)/stage.H)
	}
	return image.Pt(max(1, display.Pixel(stage.W*scale)), max(1, display.Pixel(stage.H*scale)))
}
