package script

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// The words that the parts of a layered image take, beside transform properties.
var (
	layerFlags          = []string{"default", "null", "auto", "multiple"}
	layerWords          = []string{"at", "if_all", "if_any", "if_not"}
	attributeWords      = slices.Concat(layerWords, []string{"default", "null", "variant"})
	groupWords          = slices.Concat(layerWords, []string{"auto", "multiple", "prefix", "variant"})
	layeredImageWords   = slices.Concat(positionStyle, boxStyle, words("at image_format format_function attribute_function offer_screen"))
	layeredImageClauses = []string{"attribute", "group", "always", "if"}
)

func (r *reader) layeredImage() {
	d := &story.LayeredImage{Init: r.initAt(0), Name: r.newImageName()}
	r.open("a layered image")
	whole := &story.Layer{}
	for lines := r.inner(); lines.next(); {
		lines.layeredImageLine(whole)
	}
	d.Properties, d.Layers = whole.Properties, whole.Layers
	r.define(d)
}

func (r *reader) layeredImageLine(whole *story.Layer) {
	layer := &story.Layer{Span: r.span()}
	switch r.oneOf(layeredImageClauses...) {
	case "attribute":
		layer = r.attributeLayer()
	case "group":
		r.groupLayer(layer)
	case "always":
		r.pictureLayer(layer, layerWords)
		r.needPicture(layer)
	case "if":
		r.conditionLayer(layer)
	default:
		r.layerProperties(whole, layeredImageWords, layeredImageClauses...)
		return
	}
	whole.Layers = append(whole.Layers, layer)
}

func (r *reader) layerName(what string) string {
	name := r.peekImageWord()
	if name == "" {
		r.expected(what)
	}
	r.accept(name)
	return norm.NFC.String(name)
}

func (r *reader) attributeLayer() *story.Layer {
	layer := &story.Layer{Span: r.span(), Kind: story.LayerAttribute, Name: r.layerName("the name of an attribute")}
	r.pictureLayer(layer, attributeWords)
	return layer
}

func (r *reader) groupLayer(group *story.Layer) {
	group.Kind, group.Name = story.LayerGroup, r.layerName("the name of a group")
	r.layerProperties(group, groupWords)
	if !r.opens() {
		return
	}
	r.open("a group")
	for lines := r.inner(); lines.next(); {
		if lines.keyword("attribute") {
			group.Layers = append(group.Layers, lines.attributeLayer())
		} else {
			lines.layerProperties(group, groupWords, "attribute")
		}
	}
}

func (r *reader) conditionLayer(layer *story.Layer) {
	layer.Kind = story.LayerIf
	for _, branch := range branches(r, func() *story.Layer {
		arm := &story.Layer{Span: r.span()}
		r.pictureLines(arm, layerWords)
		r.needPicture(arm)
		return arm
	}) {
		branch.Body.Condition = branch.Condition
		layer.Layers = append(layer.Layers, branch.Body)
	}
}

// pictureLayer reads a picture and properties, from the line and from its block.
func (r *reader) pictureLayer(layer *story.Layer, known []string) {
	r.pictureLine(layer, known)
	if r.opens() {
		r.open("a layer with a block")
		r.pictureLines(layer, known)
	}
}

func (r *reader) pictureLines(layer *story.Layer, known []string) {
	for lines := r.inner(); lines.next(); {
		lines.pictureLine(layer, known)
		r.failed = r.failed || lines.failed
	}
}

func (r *reader) pictureLine(layer *story.Layer, known []string) {
	for !r.atEnd() && r.peek() != ':' {
		switch {
		case r.layerProperty(layer, known):
		case r.keyword("image"):
			r.layerPicture(layer)
		case layer.Source != nil && r.peekWord() != "", r.atUnknownProperty() && !r.pictureBefore(known):
			r.unknownLayerProperty(known)
		case layer.Source != nil:
			r.fail(r.tokenSpan(), "repeated-clause", "a layer has only one picture")
		default:
			r.layerPicture(layer)
		}
	}
}

// pictureBefore reports whether the name that comes next is followed by one of known.
func (r *reader) pictureBefore(known []string) bool {
	defer r.backTo(r.mark())
	return r.accept(r.peekWord()) && slices.Contains(known, r.peekWord())
}

func (r *reader) layerPicture(layer *story.Layer) {
	if r.peek() == ':' {
		r.notBuilt("an animation written inside a layer")
		r.skip()
	}
	layer.Source = r.simple("a picture")
}

func (r *reader) needPicture(layer *story.Layer) {
	if layer.Source == nil {
		r.fail(layer.Span, "incomplete-statement", "this layer has no picture; name one in quotation marks")
	}
}

// layerProperties reads properties up to the end of the line, or a colon. The
// other words that could have come are offered as spellings too.
func (r *reader) layerProperties(layer *story.Layer, known []string, others ...string) {
	for r.layerProperty(layer, known) {
	}
	if r.peekWord() != "" {
		r.unknownLayerProperty(slices.Concat(known, others))
	}
}

func (r *reader) layerProperty(layer *story.Layer, known []string) bool {
	name := r.peekWord()
	if !slices.Contains(known, name) && !isTransformProperty(name) {
		return false
	}
	value := r.simple
	if slices.Contains(layerFlags, name) {
		value = func(string) *expr.Expr { return nil }
	} else if name == "at" {
		value = r.tuple
	}
	layer.Properties = r.addProperty(layer.Properties, r.property(name, value))
	return true
}

func (r *reader) unknownLayerProperty(known []string) {
	word := r.peekWord()
	if word == "when" {
		r.notBuilt("`when`")
	}
	r.failWith(diag.Errorf(r.tokenSpan(), "unknown-property", "%q means nothing in this part of a layered image", word).
		Suggest(word, slices.Concat(known, transformProperties)))
}
