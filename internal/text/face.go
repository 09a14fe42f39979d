package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// maxFontBytes is several times the size of the largest fonts in use.
const maxFontBytes = 256 << 20

var (
	errNotFont   = errors.New("it is not a TrueType or OpenType font")
	errDamaged   = errors.New("it is damaged or cut short")
	errFontLarge = fmt.Errorf("it is larger than %d MB", maxFontBytes>>20)
)

// A face is one parsed font. Its metrics are in ems, measured up from the baseline.
type face struct {
	mu      sync.Mutex // guards font, shaping and bitmap, which cache as they are read
	font    *font.Face
	shaping *harfbuzz.Font
	ascii   [128]bool // which of these it has
	bitmap  *bitmap   // takes the place of those three in a bitmap font

	unit                     float64 // one font unit
	ascent, descent, xHeight float64
	underline, strikethrough float64
	thickness                float64 // of an underline

	heavy     bool // is bold already
	inColor   bool // has pictures for glyphs
	installed bool // belongs to the system
	hinted    bool // hintedWidths describes it
}

func readFont(files fs.FS, name string) ([]byte, error) {
	if files == nil {
		return nil, fs.ErrNotExist
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxFontBytes {
		return nil, errFontLarge
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// parseFace reads a font that may be damaged.
func parseFace(data []byte, index int) (*face, error) {
	if err := checkTables(data, index); err != nil {
		return nil, err
	}
	return readFace(bytes.NewReader(data), index)
}

// checkTables makes sure that every table lies within the file: the font
// library allocates whatever length the directory claims.
func checkTables(data []byte, index int) error {
	const header, entry = 12, 16
	if len(data) < header {
		return errNotFont
	}
	size := uint64(len(data))
	word := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	var start uint64
	if string(data[:4]) == "ttcf" {
		if index < 0 || uint64(index) >= word(8) || header+4*uint64(index+1) > size {
			return fmt.Errorf("it has no font number %d", index)
		}
		if start = word(header + 4*uint64(index)); start+header > size {
			return errDamaged
		}
	}
	if kind := string(data[start : start+4]); kind != "\x00\x01\x00\x00" && kind != "OTTO" && kind != "true" {
		return errNotFont
	}
	for i := range word(start+4) >> 16 {
		at := start + header + i*entry
		if at+entry > size || word(at+8)+word(at+12) > size {
			return errDamaged
		}
	}
	return nil
}

func readFace(file opentype.Resource, index int) (f *face, err error) {
	if !survives(func() { f, err = newFace(file, index) }) {
		return nil, errDamaged
	}
	return f, err
}

func newFace(file opentype.Resource, index int) (*face, error) {
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= len(loaders) {
		return nil, fmt.Errorf("it has no font number %d", index)
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, err
	}
	has := func(table string) bool { return loaders[index].HasTable(opentype.MustNewTag(table)) }
	f := &face{font: font.NewFace(parsed), unit: 1 / float64(parsed.Upem()), inColor: has("CBDT") || has("sbix")}
	f.shaping = harfbuzz.NewFont(f.font)
	about := parsed.Describe()
	f.heavy = about.Aspect.Weight >= font.WeightSemibold
	f.hinted = about.Family == "DejaVu Sans" && about.Aspect == font.Aspect{Style: font.StyleNormal, Weight: font.WeightNormal, Stretch: font.StretchNormal}
	for r := range f.ascii {
		_, f.ascii[r] = f.font.NominalGlyph(rune(r))
	}
	f.measure()
	return f, nil
}

// measure reads the metrics, replacing those that are absent or absurd.
func (f *face) measure() {
	within := func(units float32, low, high, otherwise float64) float64 {
		if ems := float64(units) * f.unit; ems > low && ems < high {
			return ems
		}
		return otherwise
	}
	extents, _ := f.font.FontHExtents()
	f.ascent = within(extents.Ascender, 0, 8, 0.9)
	f.descent = within(float32(math.Abs(float64(extents.Descender))), -1, 8, 0.25)
	f.xHeight = within(f.font.LineMetric(font.XHeight), 0.2, 1, 0)
	if x, ok := f.font.NominalGlyph('x'); ok {
		extents, _ := f.font.GlyphExtents(x)
		f.xHeight = within(extents.YBearing, 0.2, 1, f.xHeight)
	}
	f.underline = min(within(f.font.LineMetric(font.UnderlinePosition), -0.5, 0, -0.1), -0.08)
	f.strikethrough = within(f.font.LineMetric(font.StrikethroughPosition), 0.1, 0.8, 0.3)
	f.thickness = within(f.font.LineMetric(font.UnderlineThickness), 0, 0.25, 0.05)
}

// extent returns the room a line of this size needs above and below its baseline.
func (f *face) extent(size float64) (ascent, descent float64) {
	return math.Ceil(f.ascent*size - tolerance), math.Ceil(f.descent*size - tolerance)
}

// covers reports whether f can show every rune of a character.
func (f *face) covers(character []rune) bool {
	if f.bitmap != nil {
		character = spelled(character)
	}
	for _, r := range character {
		if !f.has(r) && !needsNoGlyph(r) {
			return false
		}
	}
	return true
}

func (f *face) has(r rune) (found bool) {
	if f.bitmap != nil {
		f.use(func() { _, p := f.bitmap.find(r); found = p != nil })
		return found
	}
	if int(r) < len(f.ascii) {
		return f.ascii[r]
	}
	f.use(func() { _, found = f.font.NominalGlyph(r) })
	return found
}

// use gives do sole use of the font, and reports whether it finished.
func (f *face) use(do func()) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return survives(do)
}

// survives reports whether do returned. The font library trusts some of the
// indices in a file, and panics when a damaged one is out of range.
func survives(do func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	do()
	return true
}
