package noveltyml

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/story"
)

// bare is the style of an element that draws nothing of its own.
const bare = `style "novella_empty"`

// mostChoices is how many choices a Menu shows without scrolling.
const mostChoices = 8

// acts reports whether the markup alone makes a thing take input.
func (t *thing) acts() bool { return t.tag == "Button" || t.tag == "Slider" || t.has("action") }

// The events of a click, and those of the pointer with the property that runs each.
var (
	clickEvents = []string{"OnMouseClick", "OnMouseRelease"}
	hoverEvents = []string{"OnMouseEnter", "OnMouseLeave", "OnMouseMove"}
	hoverWords  = map[string]string{"OnMouseEnter": "hovered", "OnMouseLeave": "unhovered", "OnMouseMove": "_moved"}
)

// heard returns those of some events that a script may handle for a thing.
func (w *lowering) heard(t *thing, events ...string) []string {
	return slices.DeleteFunc(slices.Clone(events), func(event string) bool {
		return !t.has(attributeOf(event)) && (!t.has("name") || !w.handled(t.text("name"), event))
	})
}

// controls writes the screen that lies over a tree and takes its input, and reports
// whether the tree needs one.
func (w *lowering) controls(root *thing) bool {
	live := slices.DeleteFunc(root.family(), func(t *thing) bool {
		return !t.acts() && len(w.heard(t, slices.Concat(clickEvents, hoverEvents)...)) == 0
	})
	if len(live) == 0 {
		return false
	}
	w.At = root.place()
	w.Block("screen "+object.ControlsPrefix+root.key+"()", func() {
		for _, t := range live {
			w.At = t.place()
			w.Block(fmt.Sprintf("if _object_shown(%q)", t.key), func() { w.control(t) })
		}
	})
	return true
}

func (w *lowering) control(t *thing) {
	switch {
	case t.tag == "Slider":
		w.Block("if "+w.enabled(t), func() { w.slider(t) })
	case t.acts():
		w.button(t)
	default:
		keyword := "if "
		if clicks := w.heard(t, clickEvents...); len(clicks) > 0 {
			w.Block(keyword+t.handles(clicks...), func() { w.button(t) })
			keyword = "elif "
		}
		if hovers := w.heard(t, hoverEvents...); len(hovers) > 0 {
			w.Block(keyword+t.handles(hovers...), func() {
				w.Block(fmt.Sprintf("mousearea _over %q %s", t.key, bare), func() { w.pointerEvents(t) })
			})
		}
	}
}

func (t *thing) handles(events ...string) string {
	tests := make([]string, len(events))
	for i, event := range events {
		tests[i] = fmt.Sprintf("_object_handles(%q, %q)", t.key, event)
	}
	return strings.Join(tests, " or ")
}

func (t *thing) event(name string) string { return fmt.Sprintf("ObjectEvent(%q, %q)", t.key, name) }

// pointerEvents writes properties for only the events that are handled, since each that
// runs is a deed of the story.
func (w *lowering) pointerEvents(t *thing) {
	for _, event := range w.heard(t, hoverEvents...) {
		w.Line("%s (%s if %s else None)", hoverWords[event], t.event(event), t.handles(event))
	}
}

// verbatim escapes a name, so that none of it is taken for an interpolation or a text tag.
var verbatim = strings.NewReplacer("[", "[[", "{", "{{").Replace

// spoken returns what self-voicing and the terminal call a control.
func (t *thing) spoken() string {
	words := cmp.Or(t.text("alt"), t.text("text"))
	for _, inner := range t.family() {
		if inner.caption == t {
			words = cmp.Or(words, inner.text("text"))
		}
	}
	if words == "" {
		return emit.Literal(verbatim(cmp.Or(t.text("name"), t.tag)))
	}
	return "_(" + emit.Literal(words) + ")"
}

func (w *lowering) button(t *thing) {
	w.Block(fmt.Sprintf("button _over %q %s", t.key, bare), func() {
		w.Line("alt %s", t.spoken())
		if t.tag != "Button" {
			w.Line("focus_mask True")
		}
		var actions []string
		w.pointerEvents(t)
		for _, event := range clickEvents {
			if len(w.heard(t, event)) > 0 || w.handled("Novel", event) {
				actions = append(actions, t.event(event))
			}
		}
		if t.has("action") {
			w.At, actions = t.places["action"], append(actions, "("+t.text("action")+")")
		}
		switch len(actions) {
		case 0:
			w.Line("action NullAction()")
		case 1:
			w.Line("action %s", actions[0])
		default:
			w.Line("action [%s]", strings.Join(actions, ", "))
		}
		w.Block("if not "+w.enabled(t), func() { w.Line("sensitive False") })
	})
}

// enabled returns the condition on which a thing takes input, and moves to its place.
func (w *lowering) enabled(t *thing) string {
	enabled := fmt.Sprintf(`_object_get(%q, "enabled")`, t.key)
	if test := t.text("enabled"); test != "" && !strings.EqualFold(test, "true") && !strings.EqualFold(test, "false") {
		w.At = t.places["enabled"]
		return "(" + enabled + " and (" + test + "))"
	}
	return enabled
}

// variable returns the story variable of a Slider, or "".
func (t *thing) variable() string { return strings.TrimPrefix(t.text("variable"), "$") }

// bound writes a value of a Slider, which gives whole numbers if its ends are, and are not neighbours.
func (t *thing) bound(n float64) string {
	low, high := get(t.node, "from", 0.0), get(t.node, "to", 1.0)
	if low == math.Trunc(low) && high == math.Trunc(high) && math.Abs(high-low) > 1 {
		return fmt.Sprintf("%.0f", n)
	}
	return decimal(n)
}

func (w *lowering) slider(t *thing) {
	from, to := get(t.node, "from", 0.0), get(t.node, "to", 1.0)
	low, high := t.bound(min(from, to)), t.bound(max(from, to))
	w.Block(fmt.Sprintf("bar _over %q %s", t.key, bare), func() {
		w.Line("alt %s", t.spoken())
		w.Line("bar_invert %s", emit.Boolean(to < from))
		if i := slices.IndexFunc(t.children, func(child *thing) bool { return child.state == "Thumb" }); i >= 0 {
			w.Line("thumb Transform(%s, alpha=0.0)", t.children[i].constant()) // For its width.
		}
		var calls []string
		number := "number"
		if t.has("variable") {
			w.Line("value VariableValue(%q, min=%s, max=%s)", t.variable(), low, high)
		} else {
			number += " + " + low
			w.Line(`value (_object_get(%q, "value") - %s) range (%s - %[2]s)`, t.key, low, high)
			calls = append(calls, fmt.Sprintf(`_object_set(%q, "value", %s)`, t.key, number))
		}
		if t.has("function") {
			w.At, calls = t.places["function"], append(calls, "Run("+emit.Literal(t.text("function"))+", "+number+")()")
		}
		if len(calls) > 0 {
			w.Line("changed (lambda number: (%s, None)[-1])", strings.Join(calls, ", "))
		}
		if t.has("action") {
			w.At = t.places["action"]
			w.Line("action (%s)", t.text("action"))
		}
	})
}

// declare gives the variables of a tree's Sliders their first values.
func (w *lowering) declare(root *thing) {
	for _, t := range root.family() {
		name := t.variable()
		if w.At = t.places["variable"]; !t.has("variable") || w.declared[name] {
			continue
		}
		if slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return part == "" || identifier(part) != part }) {
			w.faults.Add(diag.Errorf(w.At, "bad-attribute", "variable must be the name of a variable"))
			continue
		}
		w.declared[name] = true
		w.Line("default %s = %s", name, t.bound(get(t.node, "value", get(t.node, "from", 0.0))))
	}
}

// ownScreen writes the screen that shows an image with the controls of its trees, or only
// waits if the stage shows it already.
func (w *lowering) ownScreen(name string, asset *node, roots []*thing) {
	acts := slices.ContainsFunc(roots, func(root *thing) bool { return slices.ContainsFunc(root.family(), (*thing).acts) })
	if story.IsBuiltinScreen(name) && !acts {
		return // It only happens to have that name.
	}
	w.Block("screen "+name+"()", func() {
		if get(asset, "modal", false) {
			w.Line("modal True")
		}
		w.Block(fmt.Sprintf("if not _object_staged(%q)", name), func() {
			w.Line("add %q", name)
			for _, root := range roots {
				w.useControls(root)
			}
		})
	})
}

func (w *lowering) useControls(root *thing) {
	if root.controlled {
		w.Line("use %s%s()", object.ControlsPrefix, root.key)
	}
}

// quickMenuRoom is the pixels left under a dialogue window that has no position.
const quickMenuRoom = 44

// window writes the screen of a dialogue window that is made of some trees.
func (w *lowering) window(name string, roots []*thing) {
	w.At = roots[0].place()
	w.Block("screen "+name+`(who=None, what="", side_image=None)`, func() {
		w.windowTrees(roots, w.windowText)
		w.Block("if side_image", func() {
			if w.placesPortraits {
				w.Line("add side_image")
			} else {
				w.Line("add side_image yalign 1.0")
			}
		})
	})
}

// windowTrees draws the trees of a window, and has fill write over the texts that hold its words.
func (w *lowering) windowTrees(roots []*thing, fill func(*thing)) {
	for _, root := range roots {
		if w.At = root.place(); root.positioned() || root.laidOut {
			w.Line("add %q", root.key)
		} else {
			w.Line("add %q xalign 0.5 yalign 1.0 yoffset -%d", root.key, quickMenuRoom)
		}
		for _, t := range root.family() {
			if t.onScreen() {
				w.At = t.place()
				fill(t)
			}
		}
		w.useControls(root)
	}
}

// question writes the screen in which the built-in one for input asks, so that it looks
// like the dialogue. That supplies the button that ends it.
func (w *lowering) question(roots []*thing) {
	var line *thing
	for _, root := range roots {
		for _, t := range root.family() {
			if line == nil && t.isText() && t.trait("ShowDialogue") != nil {
				line = t
			}
		}
	}
	if line == nil {
		return
	}
	w.At = line.place()
	w.Block("screen "+object.QuestionScreen+"(prompt)", func() {
		w.windowTrees(roots, func(t *thing) {
			if t != line {
				return
			}
			w.Block(fmt.Sprintf("vbox _over %q %s", t.key, bare), func() {
				w.Line("text prompt style %q substitute False", t.style())
				w.Block(`side "c r" `+bare+" xfill True", func() {
					w.Line(`input id "input" style %q yalign 0.5`, t.style())
					w.Line("transclude")
				})
			})
		})
	})
}

func (t *thing) style() string { return "novella_object_" + t.key }

func (w *lowering) windowText(t *thing) {
	switch {
	case t.trait("ShowDialogue") == nil:
		w.Line(`text who id "who" _over %q style %q`, t.key, t.style())
	case t.fadesIn():
		w.Line(`text ("{fade}" + what) id "what" _over %q style %q`, t.key, t.style())
	default:
		w.Line(`text what id "what" _over %q style %q`, t.key, t.style())
	}
}

// windowStyles writes the styles of a tree's line and name, which a character's own go over.
func (w *lowering) windowStyles(root *thing) {
	for _, t := range root.family() {
		if w.At = t.place(); !t.onScreen() {
			continue
		}
		w.Block("style "+t.style()+" is novella_text", func() {
			for _, property := range w.textStyle(t) {
				w.Line("%s %s", property[0], property[1])
			}
			tint := get(t.node, "color", white)
			tint[3] = 1 // The object has the opacity.
			w.Line("color %s", tint.literal())
			w.Line("align (%s, %s)", decimal(t.alignment("align-x")), decimal(t.alignment("align-y")))
			if t.trait("ShowDialogue") == nil {
				w.Line(`layout "nobreak" xmaximum 1.0`)
			} else if get(t.node, "fit", false) {
				w.Line("ymaximum 1.0")
			}
		})
	}
}

// menu writes the screen of a Menu, whose image is what stands behind its buttons.
func (w *lowering) menu(back *thing, buttons *node, button *thing) {
	list := "_choices_" + back.key
	w.At = buttons.place()
	w.Block("screen "+list+"(items)", func() {
		w.Block(fmt.Sprintf("vbox %s spacing %.0f", bare, get(buttons, "spacing", 0.0)), func() {
			w.Block("for item in items", func() {
				w.Block(`button `+bare+` xalign 0.5 action item.action alt "[item.caption]"`, func() { w.Line("add %s", button.constant()) })
			})
		})
	})
	var middle []string
	for _, l := range get(buttons, "position", []length{{0.5, true}, {0.4, true}}) {
		if l.share {
			middle = append(middle, decimal(l.amount))
		} else {
			middle = append(middle, fmt.Sprintf("%.0f", l.amount))
		}
	}
	place := bare + " anchor (0.5, 0.5) pos " + emit.Tuple(middle...)
	w.Block("screen "+back.key+"(items)", func() {
		w.Line("add %s", back.constant())
		w.useControls(back)
		use := func() { w.Line("use %s(items)", list) }
		w.Block(fmt.Sprintf("if len(items) > %d", mostChoices), func() { w.Block("viewport "+place+" draggable True xfill False yfill False ymaximum 0.7", use) })
		w.Block("else", func() { w.Block("frame "+place, use) })
	})
}
