// Package bmfont reads the description of a bitmap font in AngelCode's BMFont
// format: as text, as XML or as binary.
package bmfont

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

const code = "bad-media"

const (
	maxFileBytes = 32 << 20
	maxPages     = 256
	maxGlyphSide = 1024
)

// Font is a description. Its lengths are in pixels of its pages.
type Font struct {
	Size       float64 // What it was drawn at.
	LineHeight float64
	Base       float64  // From the top of a line down to the baseline.
	Pages      []string // The paths of its pictures.
	Glyphs     map[rune]Glyph
	Kernings   map[[2]rune]float64
	// Outlined tells, for red, green, blue and alpha, whether the channel holds the
	// outline in the lower half of its values and the letter in the upper.
	Outlined [4]bool
}

// Glyph is the picture of one character.
type Glyph struct {
	Rect    image.Rectangle // On its page.
	X, Y    float64         // From the pen, and from the top of the line.
	Advance float64
	Page    int
	Channel int // The index of the one that holds it, as in Outlined, or AllChannels.
}

// AllChannels is the channel of a glyph that shares its pixels with no other.
const AllChannels = -1

// IsFont reports whether a file is a bitmap font, by its name.
func IsFont(file string) bool { return strings.EqualFold(path.Ext(file), ".fnt") }

// Read reads the font at a path, and finds its pages.
func Read(files fs.FS, name string) (*Font, *diag.Diagnostic) {
	data, err := diag.ReadAtMost(files, name, maxFileBytes)
	if err != nil {
		return nil, diag.Errorf(diag.File(name), code, "%v", err)
	}
	return parse(name, data, func(page string) (string, bool) {
		// Some tools write the page's whole path on the machine that made it.
		for _, page := range []string{page, page[strings.LastIndexAny(page, `/\`)+1:]} {
			if found, ok := findPage(files, name, page); ok {
				return found, true
			}
		}
		return "", false
	})
}

func findPage(files fs.FS, font, page string) (string, bool) {
	if game, ok := files.(*assets.Assets); ok {
		font, _ = game.Find(font)
		return game.FindFrom(font, page)
	}
	page = path.Join(path.Dir(font), page)
	_, err := fs.Stat(files, page)
	return page, err == nil
}

// A record is a line, an element or a row of the binary form.
type record struct {
	tag    string
	fields map[string]string
	span   diag.Span
}

// A reader makes a font of records.
type reader struct {
	Font
	find  func(page string) (string, bool)
	ansi  bool // Characters are numbered as in Windows-1252.
	fault *diag.Diagnostic
}

func parse(name string, data []byte, find func(page string) (string, bool)) (*Font, *diag.Diagnostic) {
	r := &reader{find: find, Font: Font{Glyphs: map[rune]Glyph{}, Kernings: map[[2]rune]float64{}}}
	if bytes.HasPrefix(data, []byte("BMF")) {
		if err := readBinary(data, diag.File(name), r.add); err != nil {
			r.fail(diag.File(name), "%v", err)
		}
	} else if src, fault := diag.Decode(name, data); src == nil {
		return nil, fault
	} else if strings.HasPrefix(strings.TrimSpace(src.Text), "<") {
		fault = readXML(src, r.add)
		r.fault = cmp.Or(r.fault, fault)
	} else {
		readText(src, r.add)
	}
	if err := r.finish(); err != nil {
		r.fail(diag.File(name), "%v", err)
	}
	if r.fault != nil {
		return nil, r.fault
	}
	return &r.Font, nil
}

func (r *reader) fail(at diag.Span, format string, args ...any) {
	if r.fault == nil {
		r.fault = diag.Errorf(at, code, format, args...)
	}
}

// add takes in a record, and reports whether to go on.
func (r *reader) add(rec record) bool {
	switch rec.tag {
	case "info":
		r.Size = math.Abs(r.number(rec, "size")) // Negative if it is the height of the em and not of the line.
		r.readCharset(rec)
	case "common":
		r.LineHeight, r.Base = r.required(rec, "lineHeight"), r.required(rec, "base")
		for i, channel := range []string{"redChnl", "greenChnl", "blueChnl", "alphaChnl"} {
			r.Outlined[i] = r.number(rec, channel) == 2
		}
	case "page":
		r.addPage(rec)
	case "char":
		r.addGlyph(rec)
	case "kerning":
		r.Kernings[[2]rune{r.character(rec, "first"), r.character(rec, "second")}] = r.required(rec, "amount")
	}
	return r.fault == nil
}

func (r *reader) readCharset(rec record) {
	switch charset := strings.ToUpper(rec.fields["charset"]); charset {
	case "ANSI":
		r.ansi = rec.fields["unicode"] != "1"
	case "SHIFTJIS", "HANGUL", "JOHAB", "GB2312", "CHINESEBIG5", "GREEK", "TURKISH", "VIETNAMESE", "HEBREW",
		"ARABIC", "BALTIC", "RUSSIAN", "THAI", "EASTEUROPE", "OEM", "MAC":
		if rec.fields["unicode"] != "1" {
			r.fail(rec.span, "its characters are numbered in the %s character set; export it again as Unicode", charset)
		}
	}
}

func (r *reader) addPage(rec record) {
	id, file := int(r.required(rec, "id")), rec.fields["file"]
	found, ok := r.find(file)
	switch {
	case id < 0 || id >= maxPages:
		r.fail(rec.span, "a page's id must be from 0 to %d", maxPages-1)
	case !ok:
		r.fail(rec.span, "there is no file %q for page %d", file, id)
	default:
		r.Pages = append(r.Pages, make([]string, max(id+1-len(r.Pages), 0))...)
		r.Pages[id] = found
	}
}

func (r *reader) addGlyph(rec record) {
	id := r.character(rec, "id")
	whole := func(field string) int { return int(math.Round(r.required(rec, field))) }
	x, y, width, height := whole("x"), whole("y"), whole("width"), whole("height")
	g := Glyph{
		Rect: image.Rect(x, y, x+width, y+height), X: r.number(rec, "xoffset"), Y: r.number(rec, "yoffset"),
		Advance: r.required(rec, "xadvance"), Page: int(r.number(rec, "page")), Channel: AllChannels,
	}
	if channel, alone := map[float64]int{4: 0, 2: 1, 1: 2, 8: 3}[r.number(rec, "chnl")]; alone {
		g.Channel = channel
	}
	switch {
	case min(width, height) < 0 || max(float64(width), float64(height), math.Abs(g.X), math.Abs(g.Y), math.Abs(g.Advance)) > maxGlyphSide:
		r.fail(rec.span, "the character %d must measure from 0 to %d pixels", id, maxGlyphSide)
	case g.Page < 0 || g.Page >= len(r.Pages) || r.Pages[g.Page] == "":
		r.fail(rec.span, "the character %d is on page %d, which no line before it names", id, g.Page)
	case id > 0: // -1 is the picture for a missing character, where another font is of more use.
		r.Glyphs[id] = g
	}
}

func (r *reader) character(rec record, field string) rune {
	id := rune(r.required(rec, field))
	if r.ansi && id >= 0 && id <= 0xff {
		return charmap.Windows1252.DecodeByte(byte(id))
	}
	return id
}

func (r *reader) finish() error {
	const tallest = 8 // Ems in a line.
	switch {
	case r.LineHeight == 0 && len(r.Glyphs) == 0:
		return errors.New("this is not a font in the BMFont format")
	case r.LineHeight < 1 || r.LineHeight > maxGlyphSide || r.Base < 0 || r.Base > maxGlyphSide:
		return fmt.Errorf("it needs a `common` line whose lineHeight and base are from 1 to %d", maxGlyphSide)
	case len(r.Glyphs) == 0:
		return errors.New("it has no characters")
	}
	if r.Size*tallest < r.LineHeight { // Tools that draw from a picture have no size to give.
		r.Size = r.LineHeight
	}
	return nil
}
