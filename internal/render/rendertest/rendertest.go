// Package rendertest lets tests draw display lists with the real renderer.
package rendertest

import (
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/render"
)

// camera is set while the tests run inside the renderer's loop.
var camera *render.Camera

// Main runs a package's tests, from its TestMain. They cannot open a window too.
func Main(m *testing.M) {
	if !render.HasDisplay() {
		m.Run()
		return
	}
	if err := render.Offscreen(func(c *render.Camera) { camera = c; m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Shot draws a stage of some size, or skips the test if there is no display.
func Shot(t testing.TB, root display.Node, size display.Size) *image.RGBA {
	t.Helper()
	if camera == nil {
		need.Display(t)
		t.Fatal("TestMain must call rendertest.Main")
	}
	shot, err := camera.Shot(root, size, int(size.W), int(size.H))
	if err != nil {
		t.Fatal(err)
	}
	return shot
}
