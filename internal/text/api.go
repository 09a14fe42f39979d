// Package text lays out marked-up text.
package text

import (
	"io/fs"
	"time"
)

type Fonts struct {
	// ImageSize gives the size of the picture that {image=name} shows. Set it before the first layout.
	ImageSize func(name string) (width, height float64)
}

func NewFonts(files fs.FS, gameFonts []string, warn func(message string)) *Fonts { return &Fonts{} }
func (f *Fonts) Layout(markup string, style Style, maxWidth float64) *Layout { return &Layout{} }
func (f *Fonts) Fit(markup string, style Style, maxWidth, maxHeight float64) *Layout { return &Layout{} }

// Box is a rectangle in game pixels from the layout's top left corner.
type Box struct{ X, Y, Width, Height float64 }

// Link is the text of one {a=target} tag.
type Link struct {
	Target string
	Boxes  []Box
}

// Image is the room kept for one {image=name} tag.
type Image struct {
	Name string
	Box  Box
}

type Layout struct {
	Width, Height, Baseline float64
}

// Links returns the links that r shows.
func (l *Layout) Links(r Reveal) []Link { return nil }

// Images returns the inline pictures that r shows; the caller draws them.
func (l *Layout) Images(r Reveal) []Image { return nil }

// Caret returns the caret (of no width) before the character with this index, counted in runes of the text without tags.
func (l *Layout) Caret(index int) Box { return Box{} }

// IndexAt is the inverse of Caret.
func (l *Layout) IndexAt(x, y float64) int { return 0 }
func (l *Layout) Animated() bool { return false }
func (l *Layout) Parts() int { return 1 }
func (l *Layout) RevealAt(part int, elapsed time.Duration, pace Pace) Reveal { return Reveal{} }
func (l *Layout) Duration(part int, pace Pace) time.Duration { return 0 }
func (l *Layout) Wait(part int) (d time.Duration, timed bool) { return 0, false }

// Revealed returns how many characters other than spaces r shows.
func (l *Layout) Revealed(r Reveal) int { return 0 }

type Pace struct {
	CPS         float64
	Punctuation bool
	// Tags makes {cps=N} set the speed even when CPS is 0, as in Ren'Py.
	Tags bool
}

type Reveal struct{ part int }

// Complete reports whether the part being typed is all there.
func (r Reveal) Complete() bool { return true }
