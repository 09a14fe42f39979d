package export

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
	"io/fs"

	"golang.org/x/image/draw"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/media/picture"
)

//go:embed icon.svg
var defaultIcon []byte

const iconSide = 512

// icon returns the game's icon, or else Novella's.
func (b *build) icon() image.Image {
	if name := b.game.Config.Icon; name != "" {
		icon, err := readIcon(b.game.Assets, name)
		if err == nil {
			return icon
		}
		b.warn("the icon cannot be used: %v", err)
	}
	icon, _ := readIcon(assets.Memory(map[string][]byte{"icon": defaultIcon}), "icon")
	return icon
}

func readIcon(files fs.FS, name string) (image.Image, error) {
	p := picture.NewCache(files, 0, nil).Get(name)
	w, h := p.Size()
	raster := p.Wait(p.Scale(iconSide / max(1, w, h))) // A drawing is sharp at any size.
	if raster == nil {
		return nil, p.Err()
	}
	whole := image.NewRGBA(image.Rect(0, 0, raster.Width, raster.Height))
	draw.Draw(whole, raster.Pixels.Rect, raster.Pixels, raster.Pixels.Rect.Min, draw.Src)
	return square(whole, iconSide), nil
}

// square fits a picture into the middle of a square.
func square(source image.Image, side int) image.Image {
	size := source.Bounds().Size()
	size = size.Mul(side).Div(max(size.X, size.Y))
	fitted := image.NewRGBA(image.Rect(0, 0, side, side))
	at := image.Rectangle{Max: size}.Add(fitted.Rect.Max.Sub(size).Div(2))
	draw.CatmullRom.Scale(fitted, at, source, source.Bounds(), draw.Src, nil)
	return fitted
}

func iconPNG(icon image.Image, side int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, square(icon, side)) // Neither the picture nor the buffer can fail.
	return data.Bytes()
}
