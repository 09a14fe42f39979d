package picture

import (
	"bufio"
	"bytes"
	"image"
	"io"
	"io/fs"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/novella-vn/novella/internal/media/svg"
)

func svgConfig(r io.Reader) (image.Config, error) {
	w, h, err := svg.ReadSize(r)
	side := func(length float64) int { return int(math.Ceil(max(0, min(length, math.MaxInt32)) - 0.01)) }
	return image.Config{Width: side(w), Height: side(h)}, err
}

func decodeSVG(data []byte, h header, scale float64) (*image.RGBA, error) {
	doc, err := svg.Parse(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	side := func(length int) int { return max(1, int(math.Round(float64(length)*min(scale, h.largestScale())))) }
	return doc.Draw(side(h.width), side(h.height))
}

// largestScale bounds the memory that the raster of a vector drawing takes.
func (h header) largestScale() float64 {
	return min(math.Sqrt(maxVectorPixels/float64(h.width*h.height)), MaxSide/float64(max(h.width, h.height)))
}

// Dropped names the features of an SVG file, such as text and filters, that are
// left out when it is shown. It names none for any other kind of file.
func Dropped(files fs.FS, path string) ([]string, error) {
	file, err := open(files, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(sniffBytes); !isSVG(start) {
		return nil, nil
	}
	doc, err := svg.Parse(buffered)
	if err != nil {
		return nil, err
	}
	return doc.Dropped(), nil
}

func isSVG(start []byte) bool {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start) // It may end within a character.
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<"))
}
