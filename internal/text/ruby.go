package text

import "math"

// Where ruby sits, in ems of the text that each is measured on.
const (
	baseTop     = 0.88 // above the baseline, the top of a Han character
	rubyGap     = 0.3  // from there to the ruby's baseline
	rubyAscent  = 0.95
	rubyLeading = rubyGap + rubyAscent
)

// annotate sets ruby above its base, spreading the base if the ruby is wider.
// The ruby's glyphs join the last cluster of the base, so they are revealed
// and moved with it. below is the height of the ruby that the base has already.
func (f *Fonts) annotate(base []cluster, ruby passage, below float64, lang string) (height float64) {
	small, _ := f.shape(nil, ruby, lang)
	if len(base) == 0 || len(small) == 0 {
		return below
	}
	width := placeLine(small, 0)
	spread := max(width-widthOf(base), 0) / float64(len(base))
	baseSize := 0.0
	for i := range base {
		c := &base[i]
		c.breakable = c.breakable && i == 0
		baseSize = max(baseSize, c.look.size)
		if !c.joined {
			c.advance += spread
			for j := range c.glyphs {
				c.glyphs[j].x += float32(spread / 2)
			}
		}
	}
	last, size := &base[len(base)-1], small[0].look.size
	x := (widthOf(base) - width) / 2
	if !last.rightToLeft() {
		x -= widthOf(base) - last.advance
	}
	rise := baseSize*baseTop + below + size*rubyGap
	for _, c := range small {
		for _, g := range c.glyphs {
			g.x, g.y = g.x+float32(x+c.x), g.y-float32(rise)
			last.glyphs = append(last.glyphs, g)
		}
	}
	last.ascent = max(last.ascent, math.Ceil(rise+size*rubyAscent))
	return below + size*rubyLeading
}

// annotateAll sets the rubies of a paragraph whose first character is at offset.
func (f *Fonts) annotateAll(clusters []cluster, rubies []ruby, offset int, lang string) {
	below := 0.0
	for i, r := range rubies {
		if i > 0 && r.end != rubies[i-1].end {
			below = 0
		}
		base := clusters[clusterFrom(clusters, r.start-offset):clusterFrom(clusters, r.end-offset)]
		below = f.annotate(base, r.passage, below, lang)
	}
}
