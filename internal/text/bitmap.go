package text

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/format/bmfont"
	"github.com/novella-vn/novella/internal/media/picture"
)

const (
	maxPageBytes = 256 << 20 // that one font's pages may take once decoded
	spaceWidth   = 0.3       // ems, in a font that has no space
)

// A bitmap is a font whose glyphs are pictures. Their ids are their characters.
type bitmap struct {
	*bmfont.Font
	files fs.FS
	warn  func(message string)
	pages map[int]*page // read when first needed; nil for one that cannot be used
	bytes int
}

type page struct {
	*image.NRGBA
	mask  bool // is opaque and grey, so its brightness is the ink
	crisp bool // has only hard edges, as pixel art does
}

func (f *Fonts) loadBitmap(file string) (*face, error) {
	described, fault := bmfont.Read(f.files, file)
	if fault != nil {
		return nil, fault
	}
	unit := 1 / described.Size
	return &face{
		bitmap: &bitmap{Font: described, files: f.files, warn: f.warn, pages: map[int]*page{}}, unit: unit,
		ascent: described.Base * unit, descent: max(described.LineHeight-described.Base, 0) * unit,
		underline: -0.1, strikethrough: 0.3, thickness: 0.06,
	}, nil
}

// find returns a character's glyph and its page, or no page if it cannot be drawn.
// The face must be in use.
func (b *bitmap) find(r rune) (bmfont.Glyph, *page) {
	g, ok := b.Glyphs[r]
	if !ok {
		return g, nil
	}
	p, known := b.pages[g.Page]
	if !known {
		var err error
		if p, err = b.readPage(b.Pages[g.Page]); err != nil {
			b.warn(fmt.Sprintf("the font's page %q cannot be read: %v; using the default font", b.Pages[g.Page], err))
		}
		b.pages[g.Page] = p
	}
	return g, p
}

func (b *bitmap) readPage(file string) (*page, error) {
	data, err := readFont(b.files, file)
	if err != nil {
		return nil, err
	}
	pixels, err := picture.DecodeStraight(data, maxPageBytes-b.bytes)
	if err != nil {
		return nil, err
	}
	b.bytes += len(pixels.Pix)
	p := &page{NRGBA: pixels, mask: true, crisp: true}
	hardGreys := true
	for c := range slices.Chunk(pixels.Pix, 4) {
		p.mask = p.mask && c[3] == 0xff && c[0] == c[1] && c[1] == c[2]
		p.crisp = p.crisp && (c[3] == 0 || c[3] == 0xff)
		hardGreys = hardGreys && (c[0] == 0 || c[0] == 0xff)
	}
	if p.mask {
		p.crisp = hardGreys
	}
	return p, nil
}

// spelled returns a character as a bitmap font holds it: with its accents joined to it.
func spelled(character []rune) []rune {
	if len(character) == 1 {
		return character
	}
	return []rune(norm.NFC.String(string(character)))
}

// setBitmap is [shaper.shape] for a bitmap font, which has no rules but kerning.
func setBitmap(clusters []cluster, p passage, r run) []cluster {
	var characters segmenter.Segmenter
	characters.Init(p.runes[r.start:r.end])
	first, scale := len(clusters), r.size*r.unit
	var previous rune
	for all := characters.GraphemeIterator(); all.Next(); {
		character := all.Grapheme()
		c, runes := r.cluster(p, r.start+character.Offset), spelled(character.Text)
		c.joined = false
		for _, letter := range runes[:min(len(runes), maxClusterGlyphs)] {
			g, ok := r.bitmap.Glyphs[letter]
			if !ok && unicode.IsSpace(letter) {
				if g, ok = r.bitmap.Glyphs[' ']; !ok {
					g.Advance = math.Round(spaceWidth * r.bitmap.Size)
				}
			}
			if !c.blank && !g.Rect.Empty() {
				c.glyphs = append(c.glyphs, glyph{r.glyph(font.GID(letter)), c.look, float32(c.advance), 0})
			}
			c.advance += max(g.Advance, 0) * scale
		}
		if c.advance > 0 {
			c.advance += c.look.kerning
		}
		if r.embolden && len(c.glyphs) > 0 {
			c.advance += float64(r.bitmap.stroke()) * scale
		}
		if len(clusters) > first && r.level%2 == 0 {
			before := &clusters[len(clusters)-1]
			before.advance = max(before.advance+r.bitmap.Kernings[[2]rune{previous, runes[0]}]*scale, 0)
		}
		clusters, previous = append(clusters, c), runes[0]
	}
	return clusters
}

// stroke is how many of its pixels an imitated bold adds to a letter.
func (b *bitmap) stroke() int { return int(math.Ceil(min(b.Size, b.LineHeight) * 2 * boldSpread)) }

// tint is a colour that is premultiplied, from 0 to 255.
type tint [4]float64

// inkAt returns what a pixel of the page gives a glyph.
func (b *bitmap) inkAt(g *bmfont.Glyph, p *page, at image.Point) tint {
	if !at.In(g.Rect) || !at.In(p.Rect) {
		return tint{}
	}
	c := p.Pix[p.PixOffset(at.X, at.Y):]
	level, outlined := float64(c[3]), b.Outlined[3]
	switch {
	case p.mask:
		level = float64(c[0])
	case g.Channel != bmfont.AllChannels:
		level, outlined = float64(c[g.Channel]), b.Outlined[g.Channel]
	case !outlined:
		return tint{float64(c[0]) * level / 0xff, float64(c[1]) * level / 0xff, float64(c[2]) * level / 0xff, level}
	}
	if outlined {
		letter := max(2*level-0xff, 0)
		return tint{letter, letter, letter, min(2*level, 0xff)}
	}
	return tint{level, level, level, level}
}

// rasterizeBitmap is Rasterize for a bitmap font. Each pixel is the average of the
// page's pixels under it, which keeps pixel art sharp at any size; other art is
// averaged over at least one of its own pixels, which smooths it.
func (g Glyph) rasterizeBitmap(size, spread, shift float64) image.Image {
	var (
		b      = g.face.bitmap
		source bmfont.Glyph
		p      *page
	)
	g.face.use(func() { source, p = b.find(rune(g.id)) })
	scale := size * g.face.unit
	if p == nil || scale == 0 {
		return nil
	}
	reach, lean, bold := 1/scale, 0.0, 0
	if sharp := p.crisp && source.Channel == bmfont.AllChannels; sharp || scale == 1 {
		shift = math.Round(shift)
	} else {
		reach = max(reach, 1)
	}
	if g.slant {
		lean = slant
	}
	if g.embolden {
		bold = b.stroke()
	}
	left, top := source.X*scale+shift, (source.Y-b.Base)*scale
	right, bottom := left+float64(source.Rect.Dx()+bold)*scale, top+float64(source.Rect.Dy())*scale
	bounds := boundsOf([]edge{{point{left - lean*bottom, top}, point{right - lean*top, bottom}}}, spread+(reach*scale-1)/2+math.Ceil(lean))
	if bounds.Empty() {
		return nil
	}
	pixels := image.NewRGBA(bounds)
	at := func(x, y int) tint {
		c := b.inkAt(&source, p, source.Rect.Min.Add(image.Pt(x, y)))
		if bold > 0 { // The letter is struck twice.
			for i, again := range b.inkAt(&source, p, source.Rect.Min.Add(image.Pt(x-bold, y))) {
				c[i] = max(c[i], again)
			}
		}
		return c
	}
	extent := image.Pt(source.Rect.Dx()+bold, source.Rect.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			middle := point{(float64(x) + 0.5 + lean*(float64(y)+0.5) - left) / scale, (float64(y) + 0.5 - top) / scale}
			for i, level := range average(at, extent, middle, reach) {
				pixels.Pix[pixels.PixOffset(x, y)+i] = uint8(min(level+0.5, 0xff))
			}
		}
	}
	if g.silhouette || spread > 0 {
		return silhouette(pixels, spread)
	}
	return pixels
}

// average returns the mean of a square of a picture that has no ink beyond extent.
func average(at func(x, y int) tint, extent image.Point, middle point, side float64) (sum tint) {
	share := func(i int, middle float64) float64 {
		return (min(float64(i+1), middle+side/2) - max(float64(i), middle-side/2)) / side
	}
	for y := int(max(middle.y-side/2, 0)); y < extent.Y && float64(y) < middle.y+side/2; y++ {
		for x := int(max(middle.x-side/2, 0)); x < extent.X && float64(x) < middle.x+side/2; x++ {
			weight := share(x, middle.x) * share(y, middle.y)
			for i, level := range at(x, y) {
				sum[i] += level * weight
			}
		}
	}
	return sum
}

// silhouette returns the shape of a picture, grown all round by radius.
func silhouette(pixels *image.RGBA, radius float64) *image.Alpha {
	mask := image.NewAlpha(pixels.Rect)
	for i := range mask.Pix {
		mask.Pix[i] = pixels.Pix[4*i+3]
	}
	if radius == 0 {
		return mask
	}
	// Its border crosses from each inked pixel to a clear neighbour where the ink is half.
	var border []edge
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			inside, from := float64(mask.AlphaAt(x, y).A), point{float64(x) + 0.5, float64(y) + 0.5}
			for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if outside := float64(mask.AlphaAt(x+step.X, y+step.Y).A); inside >= 0x80 && outside < 0x80 {
					beyond := point{from.x + float64(step.X), from.y + float64(step.Y)}
					border = append(border, edge{from, from.towards(beyond, (inside-0xff/2.0)/(inside-outside))})
				}
			}
		}
	}
	grow(mask, border, radius)
	return mask
}
