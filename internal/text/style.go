package text

import (
	"image/color"
	"math"
)

// DefaultSize is the size of text whose style gives none.
const DefaultSize = 22

// Limits that keep absurd styles and tags cheap.
const (
	maxSize         = 2048
	maxLength       = 1 << 15 // of any other distance
	maxOutlines     = 16
	maxOutlineWidth = 128
)

// Style is how text looks before its tags change it. Lengths are in game pixels.
type Style struct {
	Font  string  // a font of the game; empty for the default
	Size  float64 // the height of the em square
	Color color.NRGBA

	Bold, Italic, Underline, Strikethrough bool

	Outlines []Outline // drawn behind the letters, first to last

	// Align places each line within the text's width, from 0 (left) to 1
	// (right). In a right-to-left paragraph 0 also means right.
	Align   float64
	Justify bool
	Balance bool // makes the last line as long as the others, as for subtitles

	LineSpacing float64 // added between lines
	Kerning     float64 // added between letters
	MinWidth    float64

	LinkColor color.NRGBA // of {a} text, which is also underlined; the zero value keeps Color

	// Language is a tag such as "ja" or "zh-TW". It chooses among the regional
	// forms of a character; without it they are guessed from the text.
	Language string
}

// Outline is a border round the letters. With no Width and an offset it is a shadow.
type Outline struct {
	Width float64
	Color color.NRGBA
	X, Y  float64
}

// bounded returns s with every number finite and within the limits.
func (s Style) bounded() Style {
	if s.Size = clamp(s.Size, 0, maxSize); s.Size == 0 {
		s.Size = DefaultSize
	}
	s.Align = clamp(s.Align, 0, 1)
	s.LineSpacing = clamp(s.LineSpacing, -maxLength, maxLength)
	s.Kerning = clamp(s.Kerning, -maxLength, maxLength)
	s.MinWidth = clamp(s.MinWidth, 0, maxLength)
	s.Outlines = s.Outlines[:min(len(s.Outlines), maxOutlines)]
	return s
}

func (o Outline) bounded() Outline {
	o.Width = clamp(o.Width, 0, maxOutlineWidth)
	o.X = clamp(o.X, -maxLength, maxLength)
	o.Y = clamp(o.Y, -maxLength, maxLength)
	return o
}

// margins is the room that outlines need on each side of the letters.
type margins struct{ left, top, right, bottom float64 }

func marginsOf(outlines []Outline) (m margins) {
	for _, o := range outlines {
		m.left, m.right = max(m.left, o.Width-o.X), max(m.right, o.Width+o.X)
		m.top, m.bottom = max(m.top, o.Width-o.Y), max(m.bottom, o.Width+o.Y)
	}
	return m
}

// clamp limits x to a range, treating NaN as zero.
func clamp(x, low, high float64) float64 {
	if math.IsNaN(x) {
		x = 0
	}
	return min(max(x, low), high)
}
