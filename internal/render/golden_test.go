package render

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/need"
)

var update = flag.Bool("update", false, "rewrite the golden pictures")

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
	r.shaders = testCamera.renderer.shaders
	return &Camera{r}
}

// shoot draws root at some scale.
func shoot(t testing.TB, c *Camera, root display.Node, size display.Size, scale float64) *image.RGBA {
	t.Helper()
	shot, err := c.Shot(root, size, pixel(size.W*scale), pixel(size.H*scale))
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

// golden checks that root looks like testdata/name.png, give or take what
// differs between GPUs. With -update it writes that file instead.
func golden(t *testing.T, name string, root display.Node, size display.Size) {
	t.Helper()
	got := shoot(t, camera(t), root, size, 1)
	path := filepath.Join("testdata", name+".png")
	if *update {
		writePNG(t, path, got)
		return
	}
	const levels, share = 12, 0.002
	if n := differing(got, readPNG(t, path), levels); float64(n) > share*size.W*size.H {
		actual := filepath.Join(t.ArtifactDir(), filepath.Base(path))
		writePNG(t, actual, got)
		t.Errorf("%d pixels differ from %s; run with -artifacts to keep %s", n, path, actual)
	}
}

// differing counts the pixels in which some channel differs by more than levels.
func differing(a, b *image.RGBA, levels int) int {
	if a.Rect != b.Rect {
		return len(a.Pix) / 4
	}
	n := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+4; c++ {
			if d := int(a.Pix[c]) - int(b.Pix[c]); d > levels || -d > levels {
				n++
				break
			}
		}
	}
	return n
}

func readPNG(t *testing.T, path string) *image.RGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatalf("%v; run with -update to make it", err)
	}
	defer file.Close()
	m, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	rgba := image.NewRGBA(m.Bounds())
	draw.Draw(rgba, rgba.Rect, m, rgba.Rect.Min, draw.Src)
	return rgba
}

func writePNG(t *testing.T, path string, m image.Image) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := errors.Join(encoder.Encode(file, m), file.Close()); err != nil {
		t.Fatal(err)
	}
}
