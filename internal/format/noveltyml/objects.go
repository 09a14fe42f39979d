package noveltyml

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/object"
)

// systemTextSize is 48 points, in pixels.
const systemTextSize = 64

// fades are the seconds of each transition of a Set.
var fades = map[string]float64{"1": 0.15, "2": 0.3, "3": 0.6, "4": 1.2}

var alignments = map[string]float64{"center": 0.5, "right": 1, "bottom": 1}

// call is the arguments of a call of _Object, whose keywords the painter reads.
type call struct {
	picture  string
	keywords []string
}

func (c *call) set(name, code string)         { c.keywords = append(c.keywords, name+"="+code) }
func (c *call) number(name string, n float64) { c.set(name, decimal(n)) }

func (c *call) text(name, text string) {
	if text != "" {
		c.set(name, emit.Literal(text))
	}
}

func (c *call) flag(name string, on bool) {
	if on {
		c.set(name, "True")
	}
}

// lengths sets a pair of lengths, each as pixels and perhaps a share.
func (c *call) lengths(x, y string, pair []length) {
	for i, l := range pair {
		name := [...]string{x, y}[i]
		if l.share {
			c.number(name+object.ShareSuffix, l.amount)
			l.amount = 0
		}
		c.number(name, l.amount)
	}
}

func (t *thing) constant() string { return object.DefinedPrefix + t.key }

// define writes the constant of a thing, after those of its children.
func (w *lowering) define(t *thing) {
	var children []string
	for _, child := range t.children {
		w.define(child)
		children = append(children, child.constant())
	}
	w.At = t.place()
	c := &call{picture: "None"}
	c.text("key", t.key)
	c.text("name", t.text("name"))
	c.text("type", t.tag)
	c.text("root", t.root.key)
	if t.parent != nil {
		c.text("parent", t.parent.key)
	}
	if t.state != "Bar" || t.parent.tag != "Slider" {
		c.text("in_state", t.state)
	}
	natural := w.content(t, c)
	t.geometry(c, natural)
	w.appearance(t, c)
	w.traits(t, c)
	c.flag("timed", t.timed())
	if strings.EqualFold(t.text("enabled"), "false") {
		c.set("enabled", "False")
	}
	for _, event := range object.Events() {
		c.text(event, t.text(attributeOf(event)))
	}
	w.At = t.place()
	w.Line("define %s = _Object(%s)", t.constant(), strings.Join(slices.Concat([]string{c.picture}, children, c.keywords), ", "))
}

// geometry sets where a thing is. natural is the size of its picture, if that is known.
func (t *thing) geometry(c *call, natural []float64) {
	position := get(t.node, "parent-position", get[[]length](t.node, "position", nil))
	if position == nil && (t.parent != nil || t.laidOut) {
		position = make([]length, 2)
	}
	size := get(t.node, "parent-size", get[[]length](t.node, "size", nil))
	switch {
	case size != nil:
	case t.fills:
		size = []length{{1, true}, {1, true}}
	case natural != nil:
		size = []length{{amount: natural[0]}, {amount: natural[1]}}
	case t.onScreen() && position != nil && !position[0].share && !position[1].share:
		// The line has what is left of its parent.
		c.keywords = append(c.keywords, "width_share=1.0", "height_share=1.0")
		size = []length{{amount: -position[0].amount}, {amount: -position[1].amount}}
	}
	c.lengths("x", "y", position)
	c.lengths("width", "height", size)
	c.lengths("pivot_x", "pivot_y", get[[]length](t.node, "pivot", nil))
	if t.has("rotation") && t.tag != "SystemText" {
		c.number("rotation", get(t.node, "rotation", 0.0))
	}
	if t.has("scale") {
		c.number("scale", get(t.node, "scale", 1.0))
	}
}

// appearance sets what is done to a thing's picture.
func (w *lowering) appearance(t *thing, c *call) {
	tint := get(t.node, "color", white)
	if t.tag == "Gradient" {
		tint = white // Its stops have the colour.
	}
	for i, name := range [...]string{"red", "green", "blue", "opacity"} {
		if part := get(t.node, name, tint[i]); part != 1 {
			c.number(name, part)
		}
	}
	// A translucent colour is the picture's own, and leaves the children as they are.
	c.flag("own_opacity", tint[3] < 1 && !t.has("opacity") && !t.isText() && t.trait("AnimateOpacity") == nil)
	c.text("blending", t.text("blending"))
	for _, name := range [...]string{"visible", "pixelated", "mirror", "flip"} {
		if t.has(name) {
			c.set(name, emit.Boolean(get(t.node, name, false)))
		}
	}
	if name := t.text("shape"); name != "" {
		if shape := w.named(t.node, "shape", name, "shape", "Shape"); shape != nil && w.shapes[shape] != "" && w.spend(len(shape.children), t.node) {
			c.set("shape", w.shapes[shape])
		}
	}
	if mask := t.child("Mask"); mask != nil {
		source, _ := w.texture(mask)
		if c.set("mask", source); mask.has("rect") {
			c.set("mask_rect", decimals(get[[]float64](mask, "rect", nil)...))
		}
	}
}

// content sets what a thing draws, and returns the size of that if the markup gives it.
func (w *lowering) content(t *thing, c *call) (natural []float64) {
	switch t.tag {
	case "Image", "Border", "Gradient":
		c.picture, natural = w.picture(t)
		if clip := get[[]float64](t.node, "clip", nil); clip != nil {
			natural = clip[2:]
			c.set("crop", decimals(clip...))
		}
		if t.has("corners") {
			c.set("corners", decimals(get[[]float64](t.node, "corners", nil)...))
		}
		c.flag("border", t.tag == "Border")
		if t.tag == "Gradient" && cmp.Or(t.text("texture"), "null") == "null" {
			c.picture = w.gradient(t)
		} else if t.tag == "Gradient" {
			c.set("shade", w.gradient(t))
		}
	case "Text", "SystemText", "Label":
		w.lettering(t, c)
	case "Video":
		channel, _ := strconv.Atoi(t.text("channel"))
		c.number("channel", float64(max(channel, 1)))
	default:
		w.container(t, c)
	}
	return natural
}

func (w *lowering) container(t *thing, c *call) {
	c.flag("container", true)
	c.flag("clips", strings.Contains(t.tag, "Canvas") || t.tag == "Set")
	if size, ok := t.values["canvas-size"].([]float64); ok {
		c.set("canvas", decimals(size...))
	}
	c.text("canvas", t.text("canvas-size"))
	if states := t.states(); len(states) > 0 {
		state := states[0]
		if t.has("state") {
			if state = word(t.text("state")); !slices.Contains(states, state) {
				w.faults.Add(diag.Errorf(t.places["state"], "bad-attribute", "the Set has no state %q", t.text("state")).Suggest(state, states))
			}
		}
		c.text("state", state)
		c.set("states", emit.Literals(states))
		c.number("fade", fades[t.text("transition")])
		c.flag("follows", t.follows)
	}
	switch t.tag {
	case "Button":
		c.text("text", t.text("text"))
		c.flag("choice", t.choice)
	case "Slider":
		c.number("low", get(t.node, "from", 0.0))
		c.number("high", get(t.node, "to", 1.0))
		c.number("value", get(t.node, "value", get(t.node, "from", 0.0)))
		c.text("variable", t.variable())
	}
}

// onScreen reports whether a thing is a text that the dialogue window writes.
func (t *thing) onScreen() bool {
	return t.isText() && (t.trait("ShowDialogue") != nil || t.trait("ShowName") != nil)
}

func (t *thing) alignment(attribute string) float64 {
	if t.tag == "Label" && !t.has(attribute) {
		return alignments["center"]
	}
	return alignments[t.text(attribute)]
}

func (t *thing) fadesIn() bool { return t.text("animation") == "2" || t.text("animation") == "3" }

// defaultSpeed is the characters a second of a text that is animated and has no speed.
const defaultSpeed = 30.0

func (w *lowering) lettering(t *thing, c *call) {
	var look []string
	for _, property := range w.textStyle(t) {
		look = append(look, property[0]+"="+property[1])
	}
	c.set("lettering", "Text("+strings.Join(append([]string{`""`}, look...), ", ")+")")
	words := t.text("text")
	if button := t.caption; button != nil {
		words = get(button.node, "text", words)
		if c.text("caption_of", button.key); button.choice {
			c.text("text_of", "item.caption")
		}
		c.flag("choice", button.choice)
		c.flag("loose", t.parent == button && !t.sized() && !t.positioned())
	}
	if words != "" {
		c.set("text", "_("+emit.Literal(words)+")")
	}
	c.number("align_y", t.alignment("align-y"))
	c.flag("fit", get(t.node, "fit", t.trait("ShowLog") != nil))
	c.flag("on_screen", t.onScreen())
	if get(t.node, "animation", "0") != "0" {
		c.number("speed", get(t.node, "speed", defaultSpeed))
		c.flag("fades_in", t.fadesIn())
	}
}

// textStyle returns the style properties of a text, but for its colour.
func (w *lowering) textStyle(t *thing) (properties [][2]string) {
	add := func(name, code string) { properties = append(properties, [2]string{name, code}) }
	path, size := w.font(t.node)
	if path != "" {
		add("font", emit.Literal(path))
	}
	if t.tag == "SystemText" {
		size = systemTextSize
	}
	if size = get(t.node, "font-size", size); size > 0 {
		add("size", strconv.Itoa(int(max(size, 1))))
	}
	for _, name := range [...]string{"bold", "italic"} {
		if get(t.node, name, false) {
			add(name, "True")
		}
	}
	add("text_align", decimal(t.alignment("align-x")))
	return properties
}
