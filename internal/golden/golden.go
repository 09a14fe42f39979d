// Package golden compares what a test drew or listed with what its testdata keeps.
package golden

import (
	"errors"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden pictures and listings")

// Check fails the test unless got looks like testdata/name.png, give or take what
// differs between GPUs. With -update it writes that file instead.
func Check(t testing.TB, name string, got *image.RGBA) {
	t.Helper()
	path := filepath.Join("testdata", name+".png")
	if *update {
		write(t, path, got)
		return
	}
	const levels, share = 12, 0.002
	if n := Differing(got, Read(t, path), levels); float64(n) > share*float64(got.Rect.Dx()*got.Rect.Dy()) {
		actual := filepath.Join(t.ArtifactDir(), filepath.Base(path))
		write(t, actual, got)
		t.Errorf("%d pixels differ from %s; run with -artifacts to keep %s", n, path, actual)
	}
}

// Differing counts the pixels in which some channel differs by more than levels.
func Differing(a, b *image.RGBA, levels int) int {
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

// Read returns the pixels of a PNG file.
func Read(t testing.TB, path string) *image.RGBA {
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

func write(t testing.TB, path string, m image.Image) {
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
