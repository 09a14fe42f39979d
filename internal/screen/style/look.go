// Package style holds the styles of the screen language: their properties, their
// inheritance and the built-in ones.
//
// A style and a [State] resolve once to a [Look], which never changes afterwards
// and holds only frozen values.
package style

import (
	"image/color"

	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// The axes, which index every pair in a Look.
const (
	X = iota
	Y
)

// Edges is a length before and a length after, on each axis.
type Edges [2][2]timeline.Length

// Look is the value of every style property for one element in one state.
type Look struct {
	Placement timeline.Placement
	Min, Max  [2]timeline.Length
	Fill, Fit [2]bool
	Clip      bool

	Padding, Margin        Edges
	Background, Foreground value.Value // Nil for none, as with every picture here.
	Child                  value.Value
	SizeGroup              string

	Spacing                     [2]float64
	FirstSpacing, WrapSpacing   float64
	HasFirstSpacing             bool
	Wrap, Reverse, OrderReverse bool
	FitFirst                    [2]bool

	Text   text.Style
	NoWrap bool
	Speed  float64     // Characters a second; 0 is at once.
	Caret  color.NRGBA // The zero value is the colour of the text.

	HoverSound, ActivateSound string
	FocusMask                 value.Value // True, or a picture.
	NoKeyboardFocus           bool

	ForeBar, AftBar, Thumb     value.Value
	ThumbOffset                float64
	ForeGutter, AftGutter      float64
	Vertical, Invert, Resizing bool
	Unscrollable               string
}

// State is what an element, or the button round it, is doing.
type State uint8

// The states. Adding Selected to one of the first three gives the other three.
const (
	Idle State = iota
	Hover
	Insensitive
	Selected

	stateCount = 6
)

var statePrefixes = [stateCount][]string{
	Idle:                   {"idle_", ""},
	Hover:                  {"hover_", "", "idle_"},
	Insensitive:            {"insensitive_", "", "idle_"},
	Selected + Idle:        {"selected_idle_", "selected_", "idle_", ""},
	Selected + Hover:       {"selected_hover_", "hover_", "selected_", "", "selected_idle_", "idle_"},
	Selected + Insensitive: {"selected_insensitive_", "insensitive_", "selected_", "", "selected_idle_", "idle_"},
}

// Prefixes returns what "[prefix_]" may stand for in a picture's name, best first.
// The caller must not change them.
func (s State) Prefixes() []string { return statePrefixes[s] }
