package text

import "image/color"

// Style is how text looks before its tags change it. Lengths are in game pixels.
type Style struct {
	Font  string  // a font file of the game; empty for the default
	Size  float64 // the height of the em square
	Color color.NRGBA

	Bold, Italic, Underline, Strikethrough bool

	Outlines []Outline // drawn behind the letters, first to last

	// Align places each line within the text's width: 0 is where reading
	// starts (the right, in a right-to-left paragraph), 0.5 the centre.
	Align   float64
	Justify bool

	LineSpacing float64 // added between lines
	Kerning     float64 // added between letters
	MinWidth    float64

	LinkColor color.NRGBA // of {a} text, which is also underlined; the zero value keeps Color
}

// Outline is a border round the letters. With no Width and an offset it is a shadow.
type Outline struct {
	Width float64
	Color color.NRGBA
	X, Y  float64
}
