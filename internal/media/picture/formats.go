package picture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"github.com/xfmoulet/qoi"
	"golang.org/x/image/bmp"

	"github.com/novella-vn/novella/internal/diag"
)

const (
	// MaxSide is the most pixels that a picture may have across or down.
	MaxSide = 16384

	maxPixels       = 8192 * 8192
	maxFileBytes    = 256 << 20
	maxVectorPixels = 4096 * 4096
	sniffBytes      = 512

	// trustedPixels is the largest picture that is believed whatever its file's
	// length: a blank layer of that size can be a few dozen bytes of WebP.
	trustedPixels = 4096 * 4096
)

var errTruncated = errors.New("the file ends too soon")

type header struct {
	width, height int
	vector        bool
}

// format is a kind of picture file.
type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error) // Nil for a vector drawing.
	// density is the most pixels that a byte of such a file can stand for. It
	// exposes a small file that claims to be huge before any memory is set aside.
	// GIF and WebP have no strict bound, so theirs is that of a flat colour.
	density int
}

// sniff chooses a format by a file's first bytes, since files are often misnamed.
func sniff(start []byte) (format, error) {
	has := func(at int, magic string) bool {
		return len(start) >= at && bytes.HasPrefix(start[at:], []byte(magic))
	}
	switch {
	case has(0, "\x89PNG"):
		return format{"PNG", png.DecodeConfig, png.Decode, 8 * 1032}, nil
	case has(0, "\xff\xd8"):
		return format{"JPEG", jpeg.DecodeConfig, jpeg.Decode, 1024}, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return format{"WebP", webpConfig, decodeWebP, 32768}, nil
	case has(0, "GIF8"):
		return format{"GIF", gif.DecodeConfig, gif.Decode, 4096}, nil
	case has(0, "BM"):
		return format{"BMP", bmp.DecodeConfig, bmp.Decode, 8}, nil
	case has(0, "qoif"):
		return format{"QOI", qoi.DecodeConfig, decodeQOI, 62}, nil
	case isTGA(start):
		return format{"TGA", tgaConfig, decodeTGA, 64}, nil
	case isSVG(start):
		return format{name: "SVG", config: svgConfig}, nil
	case has(4, "ftypavi"):
		return format{}, errors.New("AVIF is not supported; convert it to WebP or PNG")
	case len(start) == 0:
		return format{}, errors.New("the file is empty")
	}
	return format{}, errors.New("it is not a PNG, JPEG, WebP, GIF, BMP, TGA, QOI or SVG file")
}

func readHeader(files fs.FS, path string) (header, error) {
	file, err := open(files, path)
	if err != nil {
		return header{}, err
	}
	defer file.Close()
	_, h, err := decodeHeader(io.LimitReader(file, maxFileBytes))
	return h, err
}

func readRaster(files fs.FS, path string, scale float64) (*Raster, error) {
	pixels, err := read(files, path, scale)
	if err != nil {
		return nil, err
	}
	return newRaster(pixels, scale), nil
}

// Read is [Decode] for a file, which it refuses unread if it is too large.
func Read(files fs.FS, path string) (*image.RGBA, error) { return read(files, path, 1) }

func read(files fs.FS, path string, scale float64) (*image.RGBA, error) {
	data, err := diag.ReadAtMost(files, path, maxFileBytes)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The warning names the file already.
	}
	if err != nil {
		return nil, err
	}
	return decode(data, scale)
}

func open(files fs.FS, path string) (fs.File, error) {
	file, err := files.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The warning names the file already.
	}
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
		return nil, errors.Join(fmt.Errorf("the file is larger than %d MB", maxFileBytes>>20), file.Close())
	}
	return file, nil
}

func decodeHeader(r io.Reader) (f format, h header, err error) {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(sniffBytes)
	if f, err = sniff(start); err != nil {
		return f, h, err
	}
	defer f.explain(&err)
	config, err := f.config(buffered)
	switch {
	case err != nil:
		return f, h, err
	case config.Width <= 0 || config.Height <= 0:
		return f, h, errors.New("it has no size")
	case config.Width > MaxSide || config.Height > MaxSide:
		return f, h, fmt.Errorf("it is %d by %d pixels, and the most is %d a side", config.Width, config.Height, MaxSide)
	case config.Width*config.Height > maxPixels && f.decode != nil:
		return f, h, fmt.Errorf("it is %d by %d pixels, and the most is %d megapixels", config.Width, config.Height, maxPixels>>20)
	}
	return f, header{config.Width, config.Height, f.decode == nil}, nil
}

// Decode returns the pixels of a picture file, premultiplied, at its own size.
func Decode(data []byte) (*image.RGBA, error) { return decode(data, 1) }

func decode(data []byte, scale float64) (pixels *image.RGBA, err error) {
	f, h, err := decodeHeader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer f.explain(&err)
	if h.vector {
		return decodeSVG(data, h, scale)
	}
	if err := f.checkLength(h, len(data)); err != nil {
		return nil, err
	}
	if pixels := decodeByPlatform(f, h, data); pixels != nil {
		return pixels, nil
	}
	m, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	whole := image.Rect(0, 0, h.width, h.height)
	if m.Bounds() == whole {
		return toRGBA(m), nil
	}
	// The first frame of a GIF may be smaller than the picture.
	pixels = image.NewRGBA(whole)
	draw.Draw(pixels, m.Bounds(), m, m.Bounds().Min, draw.Src)
	return pixels, nil
}

// DecodeStraight is Decode for a picture whose channels may be independent: it
// keeps the colour of clear pixels. The pixels may take at most room bytes.
func DecodeStraight(data []byte, room int) (pixels *image.NRGBA, err error) {
	f, h, err := decodeHeader(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, err
	case h.vector:
		return nil, errors.New("it is a drawing, and has no pixels")
	case 4*h.width*h.height > room:
		return nil, fmt.Errorf("there is no room for %d by %d more pixels", h.width, h.height)
	}
	defer f.explain(&err)
	if err := f.checkLength(h, len(data)); err != nil {
		return nil, err
	}
	m, err := f.decode(bytes.NewReader(data))
	if pixels, ok := m.(*image.NRGBA); ok || err != nil {
		return pixels, err
	}
	pixels = image.NewNRGBA(m.Bounds())
	draw.Draw(pixels, pixels.Rect, m, pixels.Rect.Min, draw.Src)
	return pixels, nil
}

func (f format) checkLength(h header, length int) error {
	if n := h.width * h.height; n > trustedPixels && n/f.density > length {
		return fmt.Errorf("%d bytes are too few for %d by %d pixels", length, h.width, h.height)
	}
	return nil
}

// explain, when deferred, names the format in a decoder's error, and makes an
// error of a decoder's panic.
func (f format) explain(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("damaged data (%v)", r)
	}
	if errors.Is(*err, io.EOF) || errors.Is(*err, io.ErrUnexpectedEOF) {
		*err = errTruncated
	}
	if errors.Is(*err, bmp.ErrUnsupported) {
		*err = errors.New("compressed, 16-bit and OS/2 bitmaps are not supported; convert it to PNG")
	}
	if *err != nil {
		*err = fmt.Errorf("unusable %s: %w", f.name, *err)
	}
}

// decodeQOI reports a truncated file, which the library takes for a whole one.
func decodeQOI(r io.Reader) (image.Image, error) { return qoi.Decode(strictReader{r}) }

// strictReader takes reading past the end for an error.
type strictReader struct{ io.Reader }

func (r strictReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err == io.EOF {
		err = errTruncated
	}
	return n, err
}
