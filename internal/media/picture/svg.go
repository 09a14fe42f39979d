package picture

import (
	"bytes"
	"image"
	"io"
	"math"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

func svgConfig(r io.Reader) (image.Config, error) {
	icon, err := oksvg.ReadIconStream(r)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{Width: int(icon.ViewBox.W), Height: int(icon.ViewBox.H)}, nil
}

func decodeSVG(data []byte, size header, scale float64) (*image.RGBA, error) {
	icon, err := oksvg.ReadIconStream(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	w, h := max(1, int(math.Round(float64(size.width)*scale))), max(1, int(math.Round(float64(size.height)*scale)))
	m := image.NewRGBA(image.Rect(0, 0, w, h))
	icon.SetTarget(0, 0, float64(w), float64(h))
	icon.Draw(rasterx.NewDasher(w, h, rasterx.NewScannerGV(w, h, m, m.Rect)), 1)
	return m, nil
}
