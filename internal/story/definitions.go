package story

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Definition is a pointer to one of the types that embed [Init]. Definitions
// run once, before the story: by priority, then in the order they were written.
type Definition interface {
	Place() diag.Span
	Order() int
}

// Init is the place and the priority of a definition.
type Init struct {
	diag.Span
	Priority int // With the script's offset and the enclosing init block's added.
}

// Order returns the priority.
func (i Init) Order() int { return i.Priority }

// Define sets a constant: a character, a transition, a config or theme key, an
// audio alias. `define x += y` and `define x[k] = y` are InitBlocks.
type Define struct {
	Init
	Name  string // May be dotted.
	Value *expr.Expr
}

// Default sets a variable when a game starts, or when a save lacks it.
type Default struct {
	Init
	Name  string
	Value *expr.Expr
}

// InitBlock is `init:`, `init python:` or `python early:`. Its body holds only
// Python, If, While and Pass; definitions written inside it stand on their own.
type InitBlock struct {
	Init
	Body Block
}

// Image names a source or a timeline.
type Image struct {
	Init
	Name     []string
	Source   *expr.Expr
	Timeline *Timeline
}

// Transform names a timeline.
type Transform struct {
	Init
	Name     string
	Timeline *Timeline
}

// Property is a name and its value, in a style, a screen or a timeline.
type Property struct {
	diag.Span
	Name  string
	Value *expr.Expr // Nil for a bare keyword such as `default` or `auto`.
}

// LayeredImage is an image assembled from layers that attributes choose.
type LayeredImage struct {
	Init
	Name       []string
	Properties []Property
	Layers     []*Layer
}

// LayerKind is the keyword that begins a layer.
type LayerKind uint8

// The kinds of layer.
const (
	LayerAlways LayerKind = iota
	LayerAttribute
	LayerGroup
	LayerIf
)

// Layer is one statement of a layered image.
type Layer struct {
	diag.Span
	Kind       LayerKind
	Name       string     // Of an attribute or a group.
	Source     *expr.Expr // Nil when the image is found by name.
	Properties []Property // Also default, auto, multiple, null, prefix, variant, if_all, if_any, if_not and at.
	Condition  *expr.Expr // Of an arm of an if; nil for its else.
	Layers     []*Layer   // The attributes of a group, or the arms of an if as LayerAlways.
}

// Achievement declares an achievement.
type Achievement struct {
	Init
	Name, Title, Description string
	Hidden                   bool
}

// Gallery is one entry of the gallery: images shown one after another.
type Gallery struct {
	Init
	Title  string
	Images [][]string
	// Unlocked shows the images whether or not the player has seen them.
	Unlocked bool
}

// Track is one entry of the music room.
type Track struct {
	Init
	Title, File string
}

// NumberedChannel returns the name of a channel that Ren'Py also knows by a number.
// Any other number is returned as it is.
func NumberedChannel(number string) string {
	switch number {
	case "0":
		return "sound"
	case "2":
		return "voice"
	case "7":
		return "music"
	}
	return number
}

// Channel declares a sound channel.
type Channel struct {
	Init
	Name, Mixer string
	Loop        bool
}
