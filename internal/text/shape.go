package text

import (
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// maxClusterGlyphs bounds the glyphs kept for each character, which a font's rules can multiply.
const maxClusterGlyphs = 32

// shaper holds the buffers that shaping reuses.
type shaper struct {
	segmenter segmenter.Segmenter
	buffer    *harfbuzz.Buffer
	widths    []harfbuzz.Position // of the buffer's glyphs before kerning
}

// A run is characters that are shaped together. Colour and the like do not
// end a run, so they break neither kerning nor the joins of Arabic letters.
type run struct {
	start, end int
	runStyle
}

type runStyle struct {
	typeface
	own    *face // the font that was asked for, which sets the least line height
	size   float64
	object *object
	script language.Script
	level  uint8
}

// shape appends the clusters of a paragraph, which has no line feed, in
// logical order. It also returns the paragraph's embedding level.
func (f *Fonts) shape(clusters []cluster, p passage, lang string) ([]cluster, uint8) {
	if len(p.runes) == 0 {
		return clusters, 0
	}
	first := len(clusters)
	levels, base := embeddingLevels(p.runes)
	f.shaper.segmenter.Init(p.runes)
	installedLang := lang
	if lang == "" {
		installedLang = guessLanguage(p.runes)
	}
	for _, r := range f.runs(p, levels, installedLang) {
		switch {
		case r.object != nil:
			clusters = append(clusters, objectCluster(p, r))
		case r.bitmap != nil:
			clusters = setBitmap(clusters, p, r)
		case r.installed && isCJK(r.script):
			clusters = f.shaper.shape(clusters, p, r, installedLang)
		default:
			clusters = f.shaper.shape(clusters, p, r, lang)
		}
	}
	f.shaper.markBreaks(clusters[first:], p.runes)
	fitToGrid(clusters[first:])
	return clusters, base
}

func (f *Fonts) runs(p passage, levels []uint8, lang string) []run {
	var (
		runs   []run
		last   *look
		own    typeface
		script = firstScript(p.runes)
	)
	for graphemes := f.shaper.segmenter.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		k := p.looks[g.Offset]
		v := variant{k.font, k.bold, k.italic}
		if k != last {
			last, own = k, f.typeface(v)
		}
		if s := language.LookupScript(g.Text[0]); s.Strong() && s != language.Unknown {
			script = s
		}
		style := runStyle{typeface: own, own: own.face, size: k.size, object: k.object, script: script, level: levels[g.Offset]}
		if k.object == nil {
			style.typeface = f.choose(g.Text, v, own, lang)
		}
		if n := len(runs); n > 0 && runs[n-1].runStyle == style {
			runs[n-1].end += len(g.Text)
		} else {
			runs = append(runs, run{g.Offset, g.Offset + len(g.Text), style})
		}
	}
	return runs
}

// firstScript returns the script that leading punctuation and digits take.
func firstScript(runes []rune) language.Script {
	for _, r := range runes {
		if s := language.LookupScript(r); s.Strong() && s != language.Unknown {
			return s
		}
	}
	return language.Latin
}

// joins reports whether the letters of a script touch one another.
func joins(s language.Script) bool {
	switch s {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Adlam,
		language.Devanagari, language.Bengali, language.Gurmukhi, language.Tibetan:
		return true
	}
	return false
}

// alphabetic reports whether a run is set letter by letter, without ligatures,
// so that each letter can be coloured, spaced and revealed on its own.
func (r run) alphabetic() bool {
	return !r.inColor && (r.script == language.Latin || r.script == language.Cyrillic || r.script == language.Greek)
}

// cluster returns an empty cluster of the run that starts at a character.
func (r run) cluster(p passage, start int) cluster {
	c := cluster{look: p.looks[start], face: r.face, start: int32(start), level: r.level}
	c.blank = unicode.IsSpace(p.runes[start]) || p.runes[start] == '\u200B'
	c.joined = joins(r.script) && !c.blank
	c.ascent, c.descent = r.own.extent(r.size)
	if r.face != r.own && !r.inColor {
		ascent, descent := r.extent(r.size)
		c.ascent, c.descent = max(c.ascent, ascent), max(c.descent, descent)
	}
	return c
}

// objectCluster centres a picture on the line, making the line taller if it must.
func objectCluster(p passage, r run) cluster {
	c := r.cluster(p, r.start)
	c.advance, c.joined = r.object.width, false
	grow := math.Ceil(max(r.object.height-c.ascent-c.descent, 0) / 2)
	c.ascent, c.descent = c.ascent+grow, c.descent+grow
	return c
}

// shape appends the clusters of one run. The rest of the paragraph is its context.
func (s *shaper) shape(clusters []cluster, p passage, r run, lang string) []cluster {
	if !s.fill(p, r, lang) {
		return append(clusters, r.cluster(p, r.start))
	}
	info, positions := s.buffer.Info, s.buffer.Pos
	glyphs := make([]glyph, 0, min(len(info), (r.end-r.start)*maxClusterGlyphs))
	first, scale, grid := len(clusters), r.size*r.unit, newGrid(r.face, r.size)
	for i := 0; i < len(info); {
		c := r.cluster(p, info[i].Cluster)
		from, padding, alone := len(glyphs), r.padding(&c), s.widths[i]
		for ; i < len(info) && info[i].Cluster == int(c.start); i++ {
			at := positions[i]
			if !c.blank && len(glyphs) < cap(glyphs) {
				x, y := c.advance+float64(at.XOffset)*scale+padding/2, -float64(at.YOffset)*scale
				glyphs = append(glyphs, glyph{r.glyph(info[i].Glyph), c.look, float32(x), float32(y)})
			}
			c.advance += float64(at.XAdvance) * scale
		}
		if c.advance > 0 && r.alphabetic() {
			c.slack = grid.slack(p.runes[c.start], float64(alone)*scale, c.advance)
		}
		if c.advance > 0 && !c.joined {
			c.advance += padding + c.look.kerning
		}
		c.glyphs = slices.Clip(glyphs[from:])
		clusters = append(clusters, c)
	}
	if r.level%2 == 1 {
		slices.Reverse(clusters[first:])
	}
	return clusters
}

// fill shapes a run into the buffer, and reports whether the font allowed it.
func (s *shaper) fill(p passage, r run, lang string) bool {
	if s.buffer == nil {
		s.buffer = harfbuzz.NewBuffer()
	}
	b := s.buffer
	b.Clear()
	b.AddRunes(p.runes, r.start, r.end-r.start)
	b.Props = harfbuzz.SegmentProperties{Language: language.NewLanguage(lang), Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.level%2 == 1 {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	var features []harfbuzz.Feature
	if r.alphabetic() {
		features = []harfbuzz.Feature{{Tag: opentype.MustNewTag("liga"), End: harfbuzz.FeatureGlobalEnd}}
	}
	shaped := r.use(func() {
		b.Shape(r.shaping, features)
		s.widths = s.widths[:0]
		for _, info := range b.Info {
			s.widths = append(s.widths, r.shaping.GlyphHAdvance(info.Glyph))
		}
	})
	if !shaped || len(b.Info) == 0 {
		s.buffer = nil
		return false
	}
	return true
}

func (r run) glyph(id font.GID) Glyph {
	return Glyph{face: r.face, id: id, embolden: r.embolden, slant: r.slant}
}

// padding is the room that an imitated bold adds to a letter.
func (r run) padding(c *cluster) float64 {
	if !r.embolden || c.joined || r.inColor {
		return 0
	}
	return math.Floor(r.size / 10)
}

// markBreaks notes where Unicode lets a line start. Korean is kept to its
// spaces, which is how it is set on screens.
func (s *shaper) markBreaks(clusters []cluster, runes []rune) {
	isHangul := func(at int) bool { return runes[at] >= 0x1100 && unicode.Is(unicode.Hangul, runes[at]) }
	i := 0
	for lines := s.segmenter.LineIterator(); lines.Next(); {
		at := lines.Line().Offset
		for i < len(clusters) && int(clusters[i].start) < at {
			i++
		}
		if at > 0 && i < len(clusters) && int(clusters[i].start) == at {
			clusters[i].breakable = !isHangul(at-1) || !isHangul(at)
		}
	}
}
