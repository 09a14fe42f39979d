package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
)

// The kinds of TGA picture, and the flags of its header.
const (
	tgaMapped     = 1
	tgaTrueColor  = 2
	tgaGrey       = 3
	tgaCompressed = 8

	tgaAlphaBits   = 0x0f
	tgaRightToLeft = 0x10
	tgaTopToBottom = 0x20
)

type tgaHeader struct {
	IDLength, HasMap, Kind uint8
	MapFirst, MapLength    uint16
	MapDepth               uint8
	_, _, Width, Height    uint16
	Depth, Flags           uint8
}

// isTGA judges by the sense that the header makes, as TGA has no signature.
func isTGA(start []byte) bool {
	var h tgaHeader
	_, err := binary.Decode(start, binary.LittleEndian, &h)
	return err == nil && h.valid()
}

func (h tgaHeader) valid() bool {
	isColor := func(depth uint8) bool { return depth == 15 || depth == 16 || depth == 24 || depth == 32 }
	if h.HasMap > 1 || h.HasMap == 1 && !isColor(h.MapDepth) {
		return false
	}
	switch h.Kind &^ tgaCompressed {
	case tgaMapped:
		return h.HasMap == 1 && (h.Depth == 8 || h.Depth == 16)
	case tgaTrueColor:
		return isColor(h.Depth)
	case tgaGrey:
		return h.Depth == 8 || h.Depth == 16
	}
	return false
}

func tgaConfig(r io.Reader) (image.Config, error) {
	var h tgaHeader
	err := binary.Read(r, binary.LittleEndian, &h)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, err
}

// tgaReader reads the pixels of a file whose header is valid.
type tgaReader struct {
	tgaHeader
	in      *bufio.Reader
	palette [][4]byte
	buffer  [4]byte
}

func decodeTGA(in io.Reader) (image.Image, error) {
	r := &tgaReader{in: bufio.NewReader(in)}
	if err := r.readPreamble(); err != nil {
		return nil, err
	}
	m := image.NewNRGBA(image.Rect(0, 0, int(r.Width), int(r.Height)))
	if err := r.readPixels(m.Pix); err != nil {
		return nil, err
	}
	r.orient(m)
	if r.Flags&tgaAlphaBits == 0 && usedBounds((*image.RGBA)(m)).Empty() {
		// The fourth byte was padding. Other files have alpha without declaring it.
		for i := 3; i < len(m.Pix); i += 4 {
			m.Pix[i] = 0xff
		}
	}
	return m, nil
}

func (r *tgaReader) readPreamble() error {
	if err := binary.Read(r.in, binary.LittleEndian, &r.tgaHeader); err != nil {
		return err
	}
	if _, err := r.in.Discard(int(r.IDLength)); err != nil {
		return err
	}
	for range int(r.HasMap) * int(r.MapLength) {
		b, err := r.read(r.MapDepth)
		if err != nil {
			return err
		}
		r.palette = append(r.palette, r.color(b))
	}
	return nil
}

func (r *tgaReader) readPixels(pix []byte) error {
	var pixel [4]byte
	for len(pix) > 0 {
		count, repeat := len(pix)/4, false
		if r.Kind&tgaCompressed != 0 {
			packet, err := r.in.ReadByte()
			if err != nil {
				return err
			}
			count, repeat = min(count, int(packet&0x7f)+1), packet&0x80 != 0
		}
		for i := range count {
			if i == 0 || !repeat {
				var err error
				if pixel, err = r.readPixel(); err != nil {
					return err
				}
			}
			pix = pix[copy(pix, pixel[:]):]
		}
	}
	return nil
}

func (r *tgaReader) read(depth uint8) ([]byte, error) {
	b := r.buffer[:(depth+7)/8]
	_, err := io.ReadFull(r.in, b)
	return b, err
}

func (r *tgaReader) readPixel() ([4]byte, error) {
	r.buffer = [4]byte{}
	b, err := r.read(r.Depth)
	if err != nil {
		return [4]byte{}, err
	}
	switch r.Kind &^ tgaCompressed {
	case tgaMapped:
		i := int(binary.LittleEndian.Uint16(r.buffer[:])) - int(r.MapFirst)
		if i < 0 || i >= len(r.palette) {
			return [4]byte{}, errors.New("a colour is not in the palette")
		}
		return r.palette[i], nil
	case tgaGrey:
		if len(b) == 2 {
			return [4]byte{b[0], b[0], b[0], b[1]}, nil
		}
		return [4]byte{b[0], b[0], b[0], 0xff}, nil
	}
	return r.color(b), nil
}

func (r *tgaReader) color(b []byte) [4]byte {
	switch len(b) {
	case 4:
		return [4]byte{b[2], b[1], b[0], b[3]}
	case 3:
		return [4]byte{b[2], b[1], b[0], 0xff}
	}
	v := binary.LittleEndian.Uint16(b)
	widen := func(v uint16) byte { return byte(v&31<<3 | v&31>>2) }
	c := [4]byte{widen(v >> 10), widen(v >> 5), widen(v), 0xff}
	if r.Flags&tgaAlphaBits == 1 && v>>15 == 0 {
		c[3] = 0
	}
	return c
}

// orient turns the pixels, which are in the file's order, the right way round.
func (r *tgaReader) orient(m *image.NRGBA) {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	row := func(y int) []byte { return m.Pix[y*m.Stride:][:4*w] }
	if r.Flags&tgaTopToBottom == 0 {
		spare := make([]byte, 4*w)
		for y := range h / 2 {
			copy(spare, row(y))
			copy(row(y), row(h-1-y))
			copy(row(h-1-y), spare)
		}
	}
	if r.Flags&tgaRightToLeft != 0 {
		for y := range h {
			slices.Reverse(row(y))
			for pixel := range slices.Chunk(row(y), 4) {
				slices.Reverse(pixel)
			}
		}
	}
}
