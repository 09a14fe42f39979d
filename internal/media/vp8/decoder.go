// Package vp8 decodes VP8 video, as RFC 6386 defines it.
//
// A frame is decoded in two passes. The first reads each macroblock, predicts
// it and adds its residue; the second runs the loop filter. Prediction within a
// frame must see pixels before they are filtered, which this gives for nothing.
//
// The pixel loops work on four pixels at once in a 64-bit word: see lanes.go.
// No input makes the decoder panic, and it holds at most four pictures.
package vp8

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
)

// MaxPixels is the area of the largest picture that is decoded: twice that of 4K.
const MaxPixels = 4096 * 4096

var (
	errTruncated = errors.New("the VP8 frame is cut short")
	errDamaged   = errors.New("the VP8 frame is damaged")
	errNoKey     = errors.New("the VP8 frame has no key frame before it")
)

// reference says what a macroblock is predicted from.
type reference uint8

const (
	currentFrame reference = iota
	lastFrame
	goldenFrame
	altFrame
)

// Decoder decodes the frames of one stream in order. The zero value is ready.
type Decoder struct {
	size          image.Point
	columns, rows int
	frames        [4]*frame // By reference.
	pool          []*frame

	header header
	odds   odds

	// macroblocks has a spare row above and a spare column to the left, so that all have neighbours.
	macroblocks []macroblock
	above       []edge // By column.
	left        edge
	residue     residue
	scratch     scratch
	smoothing   smoothing
}

// edge is what a macroblock needs to know of the subblocks along one of its sides.
type edge struct {
	modes [4]mode
	coded [9]uint8 // 1 for those with coefficients: four of luma, two of each chroma, and Y2.
}

// KeySize returns the size of the picture if data is a key frame.
func KeySize(data []byte) (size image.Point, ok bool) {
	if len(data) < 10 || data[0]&1 != 0 || string(data[3:6]) != "\x9d\x01\x2a" {
		return image.Point{}, false
	}
	// The top two bits of each ask for scaling on display, which players ignore.
	return image.Pt(int(binary.LittleEndian.Uint16(data[6:])&0x3fff), int(binary.LittleEndian.Uint16(data[8:])&0x3fff)), true
}

// Shown reports whether data is a frame that gives a picture.
func Shown(data []byte) bool { return len(data) > 0 && data[0]>>4&1 == 1 }

// Decode decodes a frame. The picture is in limited-range BT.601, and is valid
// until the next call; it is nil for a frame that is not to be shown. After an
// error, decoding can start again at a key frame.
func (d *Decoder) Decode(data []byte) (*image.YCbCr, error) {
	if len(data) == 0 { // The encoder dropped the frame.
		return nil, nil
	}
	picture, err := d.decode(data)
	if err != nil {
		clear(d.frames[:])
	}
	return picture, err
}

func (d *Decoder) decode(data []byte) (*image.YCbCr, error) {
	if len(data) < 3 {
		return nil, errTruncated
	}
	tag := int(data[0]) | int(data[1])<<8 | int(data[2])<<16
	key, profile, shown, modeSize := tag&1 == 0, tag>>1&7, Shown(data), tag>>5
	if key {
		if err := d.startKeyFrame(data); err != nil {
			return nil, err
		}
		data = data[7:]
	} else if d.frames[lastFrame] == nil {
		return nil, errNoKey
	}
	if data = data[3:]; modeSize > len(data) {
		return nil, errTruncated
	}
	modes := newBoolReader(data[:modeSize])
	d.header.key, d.header.profile = key, profile
	d.header.read(&modes)
	lasting := d.odds
	d.odds.update(&modes, key)
	tokens, err := splitPartitions(data[modeSize:], d.header.partitions)
	if err != nil {
		return nil, err
	}
	f := d.spareFrame()
	d.frames[currentFrame] = f
	for y := range d.rows {
		partition := &tokens[y%len(tokens)]
		if d.decodeRow(y, &modes, partition); modes.exhausted() || partition.exhausted() {
			return nil, errTruncated
		}
	}
	d.filter(f)
	d.updateReferences()
	if !d.header.keepOdds {
		d.odds = lasting
	}
	if !shown {
		return nil, nil
	}
	return f.picture(d.size), nil
}

func (d *Decoder) startKeyFrame(data []byte) error {
	size, ok := KeySize(data)
	switch {
	case !ok || size.X == 0 || size.Y == 0:
		return errDamaged
	case size.X*size.Y > MaxPixels:
		return fmt.Errorf("the picture, %d by %d, has more than %d pixels", size.X, size.Y, MaxPixels)
	case size != d.size:
		*d = Decoder{size: size, columns: (size.X + 15) / 16, rows: (size.Y + 15) / 16}
		d.macroblocks = make([]macroblock, (d.columns+1)*(d.rows+1))
		d.above = make([]edge, d.columns)
	}
	clear(d.macroblocks)
	d.header, d.odds = header{}, defaultOdds()
	return nil
}

func splitPartitions(data []byte, count int) ([]boolReader, error) {
	if len(data) < 3*(count-1) {
		return nil, errTruncated
	}
	sizes, data := data[:3*(count-1)], data[3*(count-1):]
	readers := make([]boolReader, 0, count)
	for b := range slices.Chunk(sizes, 3) {
		size := int(b[0]) | int(b[1])<<8 | int(b[2])<<16
		if size > len(data) {
			return nil, errTruncated
		}
		readers, data = append(readers, newBoolReader(data[:size])), data[size:]
	}
	return append(readers, newBoolReader(data)), nil
}

func (d *Decoder) index(x, y int) int { return (y+1)*(d.columns+1) + x + 1 }

func (d *Decoder) decodeRow(y int, modes, tokens *boolReader) {
	if y == 0 {
		clear(d.above)
	}
	d.left = edge{}
	for x := range d.columns {
		mb := &d.macroblocks[d.index(x, y)]
		skip := d.readMacroblock(modes, mb, x, y)
		d.residue.read(tokens, &d.odds.tokens, &d.header.steps[mb.segment], &d.above[x], &d.left, mb.whole(), skip)
		mb.filterInside = d.residue.coded != 0 || !mb.whole()
		if mb.reference == currentFrame {
			d.buildIntra(mb, x, y)
		} else {
			d.buildInter(mb, x, y)
		}
	}
}

// spareFrame returns a frame that nothing refers to.
func (d *Decoder) spareFrame() *frame {
	for _, f := range d.pool {
		if !slices.Contains(d.frames[lastFrame:], f) {
			return f
		}
	}
	d.pool = append(d.pool, newFrame(d.columns, d.rows))
	return d.pool[len(d.pool)-1]
}

func (d *Decoder) updateReferences() {
	old := d.frames
	for r := lastFrame; r <= altFrame; r++ {
		d.frames[r] = old[d.header.sources[r]]
	}
}
