package render

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
)

var testScales = []float64{0.25, 0.5, 2.0 / 3, 1, 1.125, 1.5, 2.34375}

func TestNineSliceHasNoSeams(t *testing.T) {
	c := camera(t)
	veil := painted(t, 30, 30, plain(color.NRGBA{0xff, 0xff, 0xff, 0x80}))
	frame := display.NewGroup()
	across, down := []float64{-1, 10.5, 83, 97}, []float64{-1, 9, 50.25, 65}
	for i := range 9 {
		x, y := i%3, i/3
		frame.Children = append(frame.Children, &display.Picture{
			Picture: veil,
			Src:     display.Rect{X: float64(10 * x), Y: float64(10 * y), W: 10, H: 10},
			Dst:     display.Rect{X: across[x], Y: down[y], W: across[x+1] - across[x], H: down[y+1] - down[y]},
		})
	}
	for _, scale := range testScales {
		shot := shoot(t, c, frame, tileSize, scale)
		wantArea(t, shot, newView(tileSize, shot.Rect.Size()).area, color.NRGBA{R: 128, G: 128, B: 128})
	}
}

func TestPartOfAPictureDoesNotBleed(t *testing.T) {
	c := camera(t)
	target := painted(t, 301, 301, func(x, y int) color.NRGBA {
		if image.Pt(x, y).In(image.Rect(101, 51, 203, 250)) {
			return leaf
		}
		return coral
	})
	part := &display.Picture{Picture: target, Src: display.Rect{X: 101, Y: 51, W: 102, H: 199}, Dst: tileSize.Rect()}
	for _, scale := range testScales {
		shot := shoot(t, c, part, tileSize, scale)
		wantArea(t, shot, newView(tileSize, shot.Rect.Size()).area, leaf)
	}
}

func TestReducingDoesNotAlias(t *testing.T) {
	c := camera(t)
	fine := painted(t, 768, 512, chequered(1, pureWhite, opaqueBlack()))
	for _, scale := range []float64{0.25, 1, 1.5, 3, 4} {
		shot := shoot(t, c, shown(fine, 0, 0, 96, 64), tileSize, scale)
		wantArea(t, shot, shot.Rect, color.NRGBA{R: 128, G: 128, B: 128})
	}
}

func TestPicturesAtRestAreSharpAndGlidingOnesSmooth(t *testing.T) {
	c := camera(t)
	fine := painted(t, 32, 32, chequered(1, pureWhite, opaqueBlack()))
	wantPixel(t, shoot(t, c, shown(fine, 9.5, 10, 32, 32), tileSize, 1), 20, 20, pureWhite)
	wantPixel(t, shoot(t, c, shown(fine, 10.25, 10, 32, 32), tileSize, 1), 20, 20, color.NRGBA{R: 191, G: 191, B: 191})
}

func TestTrimmedPictureKeepsItsPlace(t *testing.T) {
	c := camera(t)
	dot := painted(t, 192, 128, func(x, y int) color.NRGBA {
		if image.Pt(x, y).In(image.Rect(100, 60, 120, 80)) {
			return leaf
		}
		return color.NRGBA{}
	})
	for _, scale := range []float64{0.5, 1, 2} {
		if n := golden.Differing(shoot(t, c, shown(dot, 0, 0, 96, 64), tileSize, scale), shoot(t, c, box(50, 30, 10, 10, leaf), tileSize, scale), 2); n > 0 {
			t.Errorf("at scale %g, %d pixels differ", scale, n)
		}
	}
}

func TestPictureLargerThanATexture(t *testing.T) {
	data := encodePNG(t, 384, 256, chequered(7, coral, navy))
	for _, scale := range []float64{0.5, 1.5, 4, 5} {
		tiled := camera(t)
		tiled.renderer.textures.tileSize = 128
		got := shoot(t, tiled, shown(pictureOf(data), 0, 0, 96, 64), tileSize, scale)
		if n := golden.Differing(got, shoot(t, camera(t), shown(pictureOf(data), 0, 0, 96, 64), tileSize, scale), 2); n > 0 {
			t.Errorf("at scale %g, %d pixels differ from those of a single texture", scale, n)
		}
	}
}

func TestTexturesStayWithinTheirBudget(t *testing.T) {
	c := camera(t)
	c.renderer.textures.budget = 2 * 128 * 64 * 4
	colors := []color.NRGBA{coral, leaf, navy, butter}
	var scenes []display.Node
	for _, fill := range colors {
		scenes = append(scenes, shown(painted(t, 96, 64, plain(fill)), 0, 0, 96, 64))
	}
	for i := range 2 * len(colors) {
		wantPixel(t, shoot(t, c, scenes[i%4], tileSize, 1), 5, 5, colors[i%4])
		if n := len(c.renderer.textures.pictures); n > 2 {
			t.Fatalf("%d textures are held, and two fit", n)
		}
	}
}

func TestOnlyPicturesThatComeBackAreKept(t *testing.T) {
	c := camera(t)
	var scenes []display.Node
	for _, fill := range []color.NRGBA{coral, leaf, navy} {
		scenes = append(scenes, shown(painted(t, 1100, 600, plain(fill)), 0, 0, 96, 64))
	}
	for i, want := range []int{1, 1, 1, 1, 2, 3, 3} {
		shoot(t, c, scenes[i%3], tileSize, 1)
		if n := len(c.renderer.textures.pictures); n != want {
			t.Errorf("after scene %d, %d textures are held, want %d", i, n, want)
		}
	}
}

func TestBitmapIsUploadedWhenItsSerialChanges(t *testing.T) {
	c := camera(t)
	pixels := image.NewRGBA(image.Rect(0, 0, 20, 20)).SubImage(image.Rect(4, 4, 12, 12)).(*image.RGBA)
	for _, step := range []struct {
		serial     uint64
		fill, want color.NRGBA
	}{{1, coral, coral}, {1, leaf, coral}, {2, leaf, leaf}} {
		draw.Draw(pixels, pixels.Rect, image.NewUniform(step.fill), image.Point{}, draw.Src)
		shot := shoot(t, c, &display.Bitmap{Key: "movie", Serial: step.serial, Pixels: pixels, Dst: tileSize.Rect()}, tileSize, 1)
		wantArea(t, shot, shot.Rect, step.want)
	}
}

func TestVectorDrawingIsSharpAtAnyScale(t *testing.T) {
	c := camera(t)
	drawing := pictureOf([]byte(`<svg width="96" height="64" viewBox="0 0 96 64"><rect width="48" height="64" fill="#fff"/></svg>`))
	for _, scale := range []float64{1, 4, 1.5} {
		shot, edge := shoot(t, c, shown(drawing, 0, 0, 96, 64), tileSize, scale), int(48*scale)
		wantPixel(t, shot, edge-1, 10, pureWhite)
		wantPixel(t, shot, edge, 10, color.NRGBA{})
	}
}
