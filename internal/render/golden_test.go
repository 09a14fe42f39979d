package render

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/raster"
)

// testCamera is set while the tests run inside Ebitengine's loop.
var testCamera *Camera

func TestMain(m *testing.M) {
	flag.Parse()
	code := 0
	err := Offscreen(func(c *Camera) {
		testCamera = c
		code = m.Run()
	})
	if errors.Is(err, ErrNoWindow) && !HasDisplay() {
		code = m.Run()
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// camera returns a camera with a renderer of its own, or skips the test.
func camera(t testing.TB) *Camera {
	t.Helper()
	if testCamera == nil {
		need.Display(t)
	}
	r := newRenderer()
	r.batch.shaders = testCamera.renderer.batch.shaders
	return &Camera{r}
}

// shoot draws root at some scale.
func shoot(t testing.TB, c *Camera, root display.Node, size display.Size, scale float64) *image.RGBA {
	t.Helper()
	shot, err := c.Shot(root, size, display.Pixel(size.W*scale), display.Pixel(size.H*scale))
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

// checkGolden checks that root looks like testdata/name.png, and that package
// raster draws it as the renderer does.
func checkGolden(t *testing.T, name string, root display.Node, size display.Size) {
	t.Helper()
	shot := shoot(t, camera(t), root, size, 1)
	golden.Check(t, name, shot)
	black := &display.Fill{Rect: size.Rect(), Color: opaqueBlack()}
	soft := new(raster.Drawer).Draw(display.NewGroup(black, root), display.Identity(), shot.Rect.Size())
	const levels, share = 24, 100 // Edges that are turned are smoothed in other ways.
	if n := golden.Differing(shot, soft, levels); n > shot.Rect.Dx()*shot.Rect.Dy()/share {
		t.Errorf("%s: package raster draws %d pixels otherwise", name, n)
	}
}
