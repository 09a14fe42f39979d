package text

import "slices"

// Pages returns how many pages [Fonts.Fit] has divided the text into.
func (l *Layout) Pages() int {
	if len(l.lines) == 0 {
		return 1
	}
	return l.lines[len(l.lines)-1].page + 1
}

// Lacking returns the indexes, counted as for [Layout.Caret], of the characters that
// no font has, and of those that are drawn in a font of this computer's.
func (l *Layout) Lacking() (missing, borrowed []int) {
	for i := range l.clusters {
		switch c := &l.clusters[i]; {
		case len(c.glyphs) == 0:
		case slices.ContainsFunc(c.glyphs, func(g glyph) bool { return g.id == 0 }):
			missing = append(missing, int(c.start))
		case c.face.installed:
			borrowed = append(borrowed, int(c.start))
		}
	}
	return missing, borrowed
}

// Ink returns the box round the characters other than spaces. It is empty if there are none.
func (l *Layout) Ink() (box Box) {
	for i := range l.clusters {
		if c := &l.clusters[i]; !c.blank && c.advance > 0 {
			line := &l.lines[c.line]
			left, top, right, bottom := c.x, line.top, c.x+c.advance, line.bottom
			if box.Width > 0 {
				left, top, right, bottom = min(left, box.X), min(top, box.Y), max(right, box.X+box.Width), max(bottom, box.Y+box.Height)
			}
			box = Box{left, top, right - left, bottom - top}
		}
	}
	return box
}
