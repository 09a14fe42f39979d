// Package text turns marked-up text into positioned glyphs, says how much of it
// a typewriter has revealed, and rasterises glyphs. It needs no GPU.
//
// A layout is made in steps: the tags are resolved into a look for each
// character (document.go); each paragraph is shaped into clusters (shape.go),
// which are broken into lines (wrap.go) and put in visual order (place.go).
//
// A Layout is immutable, is measured in game pixels and does not depend on the
// size of the window. Its clusters stay in logical order and are placed once,
// so revealing them moves nothing. Sizes, line heights and line breaks follow
// Ren'Py's, so that games made for it fit their windows.
package text

import (
	"math"
	"sort"
	"sync/atomic"
)

// Layout is text ready to draw.
type Layout struct {
	Width, Height float64 // outlines included; the height is that of the tallest page
	Baseline      float64 // of the first line
	// RightToLeft is set when the first paragraph reads from the right, and so
	// belongs at the right of a box wider than Width.
	RightToLeft bool

	clusters []cluster // every paragraph ends with one for its line feed
	lines    []line
	parts    []part
	outlines []Outline
	targets  []string // of the links
	shown    int      // clusters before {done}
	pictures bool
	animated bool

	reach atomic.Pointer[knownReach]
}

// A cluster is the smallest piece of text that is placed or revealed: a letter
// with its marks, a ligature, a syllable or an inline picture.
type cluster struct {
	glyphs          []glyph
	look            *look
	face            *face
	x, advance      float64
	slack           float64 // how much wider it is in whole pixels; see fitToGrid
	ascent, descent float64
	start           int32 // its first character
	line            int32
	phase           int32 // shared by the letters that an effect moves together
	level           uint8 // of bidirectional embedding; odd reads from the right
	rest            uint8 // the pause that punctuation puts before it, in characters
	blank           bool  // white space
	breakable       bool  // a line may start with it
	joined          bool  // touches its neighbours, so must not be spaced out
}

func (c *cluster) rightToLeft() bool { return c.level%2 == 1 }

// A glyph is placed relative to the left end of its cluster's baseline.
type glyph struct {
	Glyph
	look *look
	x, y float32
}

type line struct {
	start, end            int // clusters
	top, baseline, bottom float64
	width                 float64
	page                  int
	rightToLeft           bool
	wrapped               bool // its paragraph goes on in the next line
}

// Box is a rectangle in game pixels from the layout's top left corner.
type Box struct{ X, Y, Width, Height float64 }

// Link is the text of one {a=target} tag. It has a box for each stretch of a line.
type Link struct {
	Target string
	Boxes  []Box
}

// Image is the room kept for one {image=name} tag.
type Image struct {
	Name string
	Box  Box
}

// Animated reports whether the letters keep moving once they are revealed.
func (l *Layout) Animated() bool { return l.animated }

// Lines returns the number of lines, over all pages.
func (l *Layout) Lines() int { return len(l.lines) }

// Links returns the links that r shows, in reading order.
func (l *Layout) Links(r Reveal) []Link {
	if len(l.targets) == 0 {
		return nil
	}
	var links []Link
	view, current := l.view(r), 0
	for i := view.start; i < view.end; i++ {
		c := &l.clusters[i]
		if c.look.link == 0 || c.advance <= 0 {
			continue
		}
		if c.look.link != current {
			current = c.look.link
			links = append(links, Link{Target: l.targets[current-1]})
		}
		line, link := &l.lines[c.line], &links[len(links)-1]
		link.Boxes = appendBox(link.Boxes, Box{c.x, line.top - view.scroll, c.advance, line.bottom - line.top})
	}
	return links
}

// appendBox adds b to boxes, as part of the last one if they touch.
func appendBox(boxes []Box, b Box) []Box {
	if len(boxes) == 0 {
		return append(boxes, b)
	}
	last := &boxes[len(boxes)-1]
	left, right := min(last.X, b.X), max(last.X+last.Width, b.X+b.Width)
	if last.Y != b.Y || right-left > last.Width+b.Width+tolerance {
		return append(boxes, b)
	}
	last.X, last.Width = left, right-left
	return boxes
}

// Images returns the inline pictures that r shows. The caller draws them.
func (l *Layout) Images(r Reveal) []Image {
	if !l.pictures {
		return nil
	}
	var images []Image
	view := l.view(r)
	for i := view.start; i < view.end; i++ {
		c := &l.clusters[i]
		if o := c.look.object; o != nil && o.image != "" {
			middle := l.lines[c.line].baseline + (c.descent-c.ascent)/2 - view.scroll
			images = append(images, Image{o.image, Box{c.x, math.Round(middle - o.height/2), o.width, o.height}})
		}
	}
	return images
}

// Caret returns the caret, which has no width, before the character with the
// given index. The index counts the runes of the text without its tags.
func (l *Layout) Caret(index int) Box {
	i := max(clusterFrom(l.clusters, min(index, math.MaxInt32-1)+1)-1, 0)
	c := &l.clusters[i]
	along := 0.0
	if i+1 < len(l.clusters) && index > int(c.start) {
		along = float64(index-int(c.start)) / float64(l.clusters[i+1].start-c.start)
	}
	if c.rightToLeft() {
		along = 1 - along
	}
	line := &l.lines[c.line]
	return Box{X: c.x + along*c.advance, Y: line.top, Height: line.bottom - line.top}
}

// IndexAt returns the index whose caret is nearest to a point.
func (l *Layout) IndexAt(x, y float64) int {
	row := sort.Search(len(l.lines)-1, func(i int) bool { return l.lines[i].bottom > y })
	index, nearest := 0, math.Inf(1)
	for _, c := range l.clusters[l.lines[row].start:l.lines[row].end] {
		if distance := math.Abs(l.Caret(int(c.start)).X - x); distance < nearest {
			index, nearest = int(c.start), distance
		}
	}
	return index
}

// clusterFrom returns the first cluster that starts at or after a character.
func clusterFrom(clusters []cluster, character int) int {
	return sort.Search(len(clusters), func(i int) bool { return int(clusters[i].start) >= character })
}
