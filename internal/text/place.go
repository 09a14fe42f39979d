package text

import (
	"math"
	"slices"
)

// builder makes one Layout.
type builder struct {
	*Layout
	fonts   *Fonts
	style   Style
	margins margins
	room    float64 // for the letters of a line; 0 for no limit
}

// build lays out a document on one page. Its parts are still to be found.
func (f *Fonts) build(d *document, style Style, maxWidth float64) *Layout {
	b := builder{Layout: &Layout{targets: d.targets}, fonts: f, style: style}
	for _, o := range style.Outlines {
		b.outlines = append(b.outlines, o.bounded())
	}
	b.margins = marginsOf(b.outlines)
	if maxWidth > 0 {
		b.room = max(maxWidth-b.margins.left-b.margins.right, 1)
	}
	b.clusters = make([]cluster, 0, len(d.runes))
	rubies := d.rubies
	for start := 0; start < len(d.runes); {
		end := start + slices.Index(d.runes[start:], '\n')
		count := 0
		for count < len(rubies) && rubies[count].end <= end {
			count++
		}
		b.addParagraph(d.slice(start, end+1), rubies[:count], start)
		start, rubies = end+1, rubies[count:]
	}
	b.shown = clusterFrom(b.clusters, d.done)
	b.RightToLeft = b.lines[0].rightToLeft
	b.placeAcross()
	b.placeDown()
	b.noteEffects()
	markRests(b.clusters, d.runes)
	return b.Layout
}

// addParagraph shapes and wraps p, which ends with its line feed.
func (b *builder) addParagraph(p passage, rubies []ruby, offset int) {
	first, length := len(b.clusters), len(p.runes)-1
	var level uint8
	b.clusters, level = b.fonts.shape(b.clusters, p.slice(0, length), b.style.Language)
	b.fonts.annotateAll(b.clusters[first:], rubies, offset, b.style.Language)
	starts := wrap(b.clusters[first:], b.room, b.style.Balance)
	b.clusters = append(b.clusters, b.lineFeed(p.looks[length], length, level))
	for i := first; i < len(b.clusters); i++ {
		b.clusters[i].start += int32(offset)
	}
	for i, start := range starts {
		l := line{start: first + start, end: len(b.clusters), rightToLeft: level == 1, wrapped: i+1 < len(starts)}
		if l.wrapped {
			l.end = first + starts[i+1]
		}
		b.addLine(l, level)
	}
}

// lineFeed returns the cluster that ends a paragraph. It holds the caret
// there, and gives an empty line its height.
func (b *builder) lineFeed(k *look, start int, level uint8) cluster {
	c := cluster{look: k, start: int32(start), level: level, blank: true}
	switch {
	case k.object != nil:
		c.ascent = k.object.height
	case start == 0:
		c.ascent, c.descent = b.fonts.typeface(variant{k.font, k.bold, k.italic}).extent(k.size)
	}
	return c
}

// addLine measures a line. Spaces take no room where it wraps, but do at the
// end of a paragraph for as long as they fit: labels and inputs rely on that.
func (b *builder) addLine(l line, level uint8) {
	clusters := b.clusters[l.start:l.end]
	inked := inkedLength(clusters)
	l.width = widthOf(clusters[:inked])
	for i := range clusters {
		c := &clusters[i]
		c.line = int32(len(b.lines))
		if i < inked {
			continue
		}
		if c.level = level; l.wrapped || b.room > 0 && l.width+c.advance > b.room {
			c.advance = 0
		}
		l.width += c.advance
	}
	b.lines = append(b.lines, l)
}

func (b *builder) placeAcross() {
	edges := b.margins.left + b.margins.right
	width := max(b.style.MinWidth-edges, 0)
	for _, l := range b.lines {
		width = max(width, math.Ceil(l.width-tolerance))
	}
	for i := range b.lines {
		l := &b.lines[i]
		clusters := b.clusters[l.start:l.end]
		if b.style.Justify && l.wrapped {
			l.width += justify(clusters[:inkedLength(clusters)], width-l.width)
		}
		align := b.style.Align
		if l.rightToLeft && align == 0 {
			align = 1
		}
		placeLine(clusters, b.margins.left+(width-l.width)*align)
	}
	b.Width = width + edges
}

// justify shares extra room among the spaces of a line or, if it has none,
// among the places where it could have broken. It returns the room it used.
func justify(clusters []cluster, extra float64) float64 {
	spaced := slices.ContainsFunc(clusters, func(c cluster) bool { return c.blank })
	var gaps []*cluster
	for i := 1; i < len(clusters); i++ {
		if clusters[i].breakable && clusters[i-1].blank == spaced {
			gaps = append(gaps, &clusters[i-1])
		}
	}
	if len(gaps) == 0 {
		return 0
	}
	for _, c := range gaps {
		c.advance += extra / float64(len(gaps))
	}
	return extra
}

// placeLine puts clusters side by side from x, and returns where they end.
func placeLine(clusters []cluster, x float64) float64 {
	for _, i := range visualOrder(clusters) {
		clusters[i].x = x
		x += clusters[i].advance
	}
	return x
}

func (b *builder) placeDown() {
	y := b.margins.top
	for i := range b.lines {
		l := &b.lines[i]
		var ascent, descent float64
		for j := l.start; j < l.end; j++ {
			ascent, descent = max(ascent, b.clusters[j].ascent), max(descent, b.clusters[j].descent)
		}
		l.top, l.baseline, l.bottom = y, y+ascent, y+ascent+descent
		y = max(l.bottom+b.style.LineSpacing, l.top)
		// As in Ren'Py, positive spacing also follows the last line.
		b.Height = max(b.Height, max(y, l.bottom)+b.margins.bottom)
	}
	b.Baseline = b.lines[0].baseline
}

func (b *builder) noteEffects() {
	var phase int32
	for i := range b.clusters[:b.shown] {
		c := &b.clusters[i]
		if i > 0 && (!c.joined || !b.clusters[i-1].joined) {
			phase++
		}
		c.phase = phase
		b.animated = b.animated || c.look.shake > 0 || c.look.wave > 0
		b.pictures = b.pictures || c.look.object != nil
	}
}

// paginate shares the lines among pages no taller than height. A line taller
// than that has a page to itself.
func (l *Layout) paginate(height float64) {
	m := marginsOf(l.outlines)
	page, first := 0, 0
	l.Height = 0
	for i := range l.lines {
		needed := func() float64 { return m.top + l.lines[i].bottom - l.lines[first].top + m.bottom }
		if i > first && needed() > height {
			page, first = page+1, i
		}
		l.lines[i].page = page
		l.Height = max(l.Height, needed())
	}
}
