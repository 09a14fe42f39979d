package screen

import (
	"strings"

	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// kind is how an element is laid out and what input it takes.
type kind uint8

const (
	unknownKind kind = iota
	nullKind
	textKind
	pictureKind
	fixedKind
	nearRectKind
	hboxKind
	vboxKind
	gridKind
	sideKind
	windowKind
	buttonKind
	viewportKind
	vpgridKind
	barKind
	inputKind
	dragKind
	mouseAreaKind
	// The kinds from here on take no room.
	keyKind
	timerKind
	onKind
)

// describe returns an element's kind and the name of its style under no prefix.
func describe(word string) (kind, string) {
	switch word {
	case "null":
		return nullKind, "default"
	case "text":
		return textKind, word
	case "add":
		return pictureKind, "empty"
	case "fixed", "imagemap", "transform":
		return fixedKind, word
	case "draggroup":
		return fixedKind, "fixed"
	case "nearrect":
		return nearRectKind, "default"
	case "hbox":
		return hboxKind, word
	case "vbox":
		return vboxKind, word
	case "grid":
		return gridKind, word
	case "side":
		return sideKind, word
	case "window", "frame", "label":
		return windowKind, word
	case "button", "textbutton":
		return buttonKind, "button"
	case "imagebutton":
		return buttonKind, "image_button"
	case "hotspot":
		return buttonKind, word
	case "viewport":
		return viewportKind, word
	case "vpgrid":
		return vpgridKind, word
	case "bar", "vbar", "hotbar":
		return barKind, word
	case "input":
		return inputKind, word
	case "drag":
		return dragKind, word
	case "mousearea":
		return mouseAreaKind, "default"
	case "key", "dismiss":
		return keyKind, "default"
	case "timer":
		return timerKind, "default"
	case "on":
		return onKind, "default"
	}
	return unknownKind, ""
}

// part is one of the nodes that an element such as textbutton stands for.
type part uint8

const (
	mainPart part = iota
	captionPart
	innerPart // Of a viewport, as against the side that holds it and its bars.
	sidePart
	scrollbarPart // Adding an axis gives the bar that scrolls along it.
	vscrollbarPart
	partCount
)

// maxNamedKeys bounds the keys kept for names that a screen makes up as it runs.
const maxNamedKeys = 256

// template is what stays the same about an element from one layout to the next.
type template struct {
	*story.Element
	kind        kind
	suffix      string
	keys        []key           // One for each of Properties.
	named       map[string]*key // For properties that come under an `if` or from a dict.
	conditional bool            // An `if` among its children holds properties.
	parts       [partCount]styling
}

// key says where a property goes.
type key struct {
	name       string
	part       part
	style      *style.Property // Nil for one that the element reads itself.
	constant   value.Value
	unchanging bool // A style property that reads no name, so one evaluation makes it constant.
	action     bool
}

func newTemplate(element *story.Element) *template {
	t := &template{Element: element, conditional: hasConditionalProperties(element.Children)}
	t.kind, t.suffix = describe(element.Kind)
	for _, property := range element.Properties {
		k := t.key(property.Name)
		if property.Value == nil {
			k.constant = value.Bool(true)
		} else if v, ok := property.Value.Literal(); ok {
			k.constant = v
		} else {
			k.unchanging = k.style != nil && len(property.Value.Names()) == 0
		}
		t.keys = append(t.keys, k)
	}
	return t
}

func hasConditionalProperties(children []story.ScreenNode) bool {
	for _, child := range children {
		if choice, ok := child.(*story.ScreenIf); ok && holdsProperties(choice) {
			return true
		}
	}
	return false
}

func holdsProperties(choice *story.ScreenIf) bool {
	for _, branch := range choice.Branches {
		if len(branch.Body.Properties) > 0 || hasConditionalProperties(branch.Body.Children) {
			return true
		}
	}
	return false
}

// transforms reports whether the element takes the properties of a transform.
func (t *template) transforms() bool { return t.Kind == "add" || t.Kind == "transform" }

func (k kind) scrolls() bool { return k == viewportKind || k == vpgridKind }

// lookUp is key for a name that is met again and again.
func (t *template) lookUp(name string) *key {
	k := t.named[name]
	if k == nil {
		if t.named == nil || len(t.named) >= maxNamedKeys {
			t.named = map[string]*key{}
		}
		k = new(t.key(name))
		t.named[name] = k
	}
	return k
}

func (t *template) key(name string) key {
	switch name {
	case "action", "clicked", "alternate", "hovered", "unhovered", "released", "_moved":
		return key{name: name, action: true}
	case "alt", "modal", "key_events", "_over":
		return key{name: name}
	}
	if t.transforms() {
		return key{name: name}
	}
	to, rest := t.route(name)
	return key{name: name, part: to, style: style.Lookup(rest)}
}

// route returns the part that a property is meant for, and its name there.
func (t *template) route(name string) (part, string) {
	prefix, rest, _ := strings.Cut(name, "_")
	switch captioned := t.Kind == "textbutton" || t.Kind == "label"; {
	case captioned && name == "text_align":
		return captionPart, name
	case captioned && prefix == "text":
		return captionPart, rest
	case !t.kind.scrolls():
	case prefix == "side":
		return sidePart, rest
	case prefix == "scrollbar":
		return scrollbarPart, rest
	case prefix == "vscrollbar":
		return vscrollbarPart, rest
	case prefix == "viewport":
		return innerPart, rest
	}
	return mainPart, name
}
