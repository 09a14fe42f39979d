package story

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Screen is a user interface written in the screen language.
type Screen struct {
	Init
	Name   string
	Params *expr.Params // Nil when it has no brackets; it then takes any keywords.
	Tag    string
	Body   ScreenBlock // Its properties are modal, zorder, style_prefix and the like.
}

// ScreenBlock is the properties and the children of an element.
type ScreenBlock struct {
	Properties []Property
	Children   []ScreenNode
}

// All yields each node within the block, however deep, in the order written.
func (b ScreenBlock) All() iter.Seq[ScreenNode] {
	return func(yield func(ScreenNode) bool) { b.each(yield) }
}

func (b ScreenBlock) each(yield func(ScreenNode) bool) bool {
	for _, node := range b.Children {
		if !yield(node) {
			return false
		}
		for _, inner := range ScreenBlocks(node) {
			if !inner.each(yield) {
				return false
			}
		}
	}
	return true
}

// ScreenBlocks returns the blocks directly within a node.
func ScreenBlocks(node ScreenNode) []ScreenBlock {
	var blocks []ScreenBlock
	switch n := node.(type) {
	case *Element:
		blocks = append(blocks, n.ScreenBlock)
	case *ScreenFor:
		blocks = append(blocks, n.Body)
	case *Use:
		blocks = append(blocks, n.Body)
	case *ScreenIf:
		for _, branch := range n.Branches {
			blocks = append(blocks, branch.Body)
		}
	}
	return blocks
}

// ScreenNode is a pointer to one of the types that embed [NodeAt].
type ScreenNode interface {
	Place() diag.Span
	screenNode()
}

// NodeAt is where a part of a screen was written.
type NodeAt struct{ diag.Span }

func (NodeAt) screenNode() {}

// Element is a box, a text, a button, a key, a timer and so on. `has vbox` is
// an Element that holds the children after it. `at transform:` is Timeline.
type Element struct {
	NodeAt
	Kind     string       // As written, but `image` is "add".
	Args     []*expr.Expr // The positional arguments.
	Timeline *Timeline
	ScreenBlock
}

// ScreenIf is `if` or `showif`. Properties in a branch belong to the parent.
type ScreenIf struct {
	NodeAt
	Branches []Branch[ScreenBlock]
}

// ScreenFor repeats its body for each item.
type ScreenFor struct {
	NodeAt
	Target *expr.Target
	Items  *expr.Expr
	Body   ScreenBlock
}

// ScreenExit is `break` or `continue` in a loop.
type ScreenExit struct {
	NodeAt
	Break bool
}

// ScreenPython is a `$` line or a python block, run on each layout.
type ScreenPython struct {
	NodeAt
	Code *expr.Block
}

// ScreenDefault gives a screen variable its first value.
type ScreenDefault struct {
	NodeAt
	Name  string
	Value *expr.Expr
}

// Use includes another screen, which may transclude Body.
type Use struct {
	NodeAt
	Name *expr.Expr // A constant unless written with `expression`.
	Args *expr.Args
	Body ScreenBlock
}

// Transclude stands for the body of the Use that included this screen.
type Transclude struct{ NodeAt }

// Style creates or changes a style. The property "properties" is a dict of more.
type Style struct {
	Init
	Name, Parent string
	Clear        bool
	Take         string
	Delete       []string
	Variant      *expr.Expr
	Properties   []Property
}

// IsBuiltinScreen reports whether the player has a screen of a name, which a story
// may use without defining it.
func IsBuiltinScreen(name string) bool {
	switch name {
	case "say", "choice", "input", "nvl", "quick_menu", "main_menu", "save", "load", "preferences", "history",
		"gallery", "music_room", "achievements", "about", "help", "confirm", "notify", "skip_indicator", LogScreen:
		return true
	}
	return false
}

// IsVariant reports whether one of Ren'Py's names for a kind of device describes
// the one that Novella plays as.
func IsVariant(name string) bool { return name == "pc" || name == "large" }

// fitsDesktop is false for a screen's variant for another kind of device.
func (s *Screen) fitsDesktop() bool {
	i := slices.IndexFunc(s.Body.Properties, func(p Property) bool { return p.Name == "variant" && p.Value != nil })
	if i < 0 {
		return true
	}
	words := strings.FieldsFunc(s.Body.Properties[i].Value.String(), func(c rune) bool { return !unicode.IsLetter(c) })
	return slices.ContainsFunc(words, func(word string) bool { return word == "None" || IsVariant(word) })
}
