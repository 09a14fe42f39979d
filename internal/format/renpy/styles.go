package renpy

import (
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// A project may restyle its dialogue and its choices and leave gui.rpy as it was.
// The functions of this file read those styles, which win over the variables.

// look holds a style's frozen properties, with those that stand for several spelled out.
type look map[string]value.Value

// stockParents are the parents of styles that a project need not declare.
var stockParents = map[string]string{"say_window": "window", "choice_button": "button", "choice_button_text": "button_text"}

// shorthands give their value, or each item of it in turn, to other properties.
var shorthands = map[string]string{
	"pos": "xpos ypos", "anchor": "xanchor yanchor", "align": "xalign yalign", "offset": "xoffset yoffset",
	"xalign": "xpos xanchor", "yalign": "ypos yanchor", "xysize": "xsize ysize", "maximum": "xsize ysize",
	"xmaximum": "xsize", "ymaximum": "ysize", "xpadding": "left_padding right_padding", "ypadding": "top_padding bottom_padding",
	"padding": "left_padding top_padding right_padding bottom_padding",
	"color":   "idle_color hover_color", "background": "idle_background hover_background",
}

func (l look) set(name string, v value.Value) {
	l[name] = v
	if axis, ok := strings.CutSuffix(name, "center"); ok {
		l[axis+"pos"], l[axis+"anchor"] = v, value.Float(0.5)
	}
	items, _ := v.(value.Tuple)
	if len(items) == 0 || name == "color" || name == "background" {
		items = value.Tuple{v}
	}
	for i, part := range strings.Fields(shorthands[name]) {
		l.set(part, items[i%len(items)])
	}
}

// length returns a property in pixels, or 0. A float is a share of the room.
func (l look) length(name string, room float64) float64 {
	n, _ := pixels(l[name], room)
	return n
}

func (l look) has(name string) bool { return l[name] != nil && l[name] != value.None }

// start returns the left or top edge of something of a size, on the axis "x" or "y".
func (l look) start(axis string, size, room float64) float64 {
	return l.length(axis+"pos", room) - l.length(axis+"anchor", size) + l.length(axis+"offset", 0)
}

func (l look) padding() value.Value {
	if !l.has("left_padding") && !l.has("top_padding") {
		return nil
	}
	var sides value.Tuple
	for side := range strings.FieldsSeq(shorthands["padding"]) {
		sides = append(sides, value.Int(l.length(side, 0)))
	}
	return sides
}

// lookOf resolves a style. A property that fails is left out: the style sheet reports it.
func (m *mapping) lookOf(name string, heirs ...string) look {
	if name == "" || slices.Contains(heirs, name) {
		return look{}
	}
	parent := stockParents[name]
	if parent == "" && name != "default" {
		parent = "default"
	}
	var own []value.Field
	for _, s := range m.styles {
		if s.Name != name || isNative(s) || !m.isForDesktop(s) {
			continue
		}
		if s.Parent != "" {
			parent = s.Parent
		}
		if s.Clear {
			own = nil
		}
		own = slices.DeleteFunc(own, func(f value.Field) bool { return slices.Contains(s.Delete, f.Name) })
		own = append(own, m.properties(s)...)
	}
	l := m.lookOf(parent, append(heirs, name)...)
	for _, f := range own {
		l.set(f.Name, f.Value)
	}
	return l
}

// isNative reports whether a style is from a .novella script beside the project's,
// where it has no say in the built-in screens.
func isNative(s *story.Style) bool { return s.Source != nil && !IsScript(s.Source.Name) }

func (m *mapping) isForDesktop(s *story.Style) bool {
	if s.Variant == nil {
		return true
	}
	v, err := m.thread.Eval(s.Variant, nil)
	return err == nil && (v == value.None || namesVariant(m.thread.Heap, v))
}

// properties evaluates one style statement. Those for one state come last, as they win.
func (m *mapping) properties(s *story.Style) []value.Field {
	var plain, prefixed []value.Field
	add := func(name string, v value.Value) {
		f := value.Field{Name: name, Value: m.thread.Heap.Freeze(v)}
		if strings.HasPrefix(name, "idle_") || strings.HasPrefix(name, "hover_") {
			prefixed = append(prefixed, f)
		} else {
			plain = append(plain, f)
		}
	}
	for _, p := range s.Properties {
		if p.Value == nil {
			continue
		}
		v, err := m.thread.Eval(p.Value, nil)
		if dict, ok := v.(value.Dict); ok && p.Name == "properties" {
			keys, values := m.thread.Heap.Entries(dict)
			for i, key := range keys {
				add(m.thread.Heap.Str(key), values[i])
			}
		} else if err == nil {
			add(p.Name, v)
		}
	}
	return append(plain, prefixed...)
}

// take copies properties to the theme, given as pairs of a key and a property.
func (m *mapping) take(l look, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		if l.has(pair[1]) && m.hasPictures(l[pair[1]]) {
			m.set("theme."+pair[0], l[pair[1]])
		}
	}
}

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".webp"}

// hasPictures reports whether the project has every picture that a value names.
// Where it has not, Novella's own look is better than a placeholder.
func (m *mapping) hasPictures(v value.Value) bool {
	switch v := v.(type) {
	case value.Str:
		return !slices.Contains(pictureExtensions, strings.ToLower(path.Ext(string(v)))) || m.file(string(v)) != nil
	case value.Tuple:
		return !slices.ContainsFunc(v, func(item value.Value) bool { return !m.hasPictures(item) })
	case *value.Record:
		return !slices.ContainsFunc(v.Fields, func(f value.Field) bool { return !m.hasPictures(f.Value) })
	}
	return true
}

func (m *mapping) restyled() {
	text, name, namebox := m.lookOf("say_dialogue"), m.lookOf("say_label"), m.lookOf("namebox")
	m.take(text, "font", "font", "text_size", "size", "text_color", "idle_color", "text_outlines", "outlines",
		"line_spacing", "line_spacing", "text_align", "text_align")
	m.take(name, "name_font", "font", "name_size", "size", "name_color", "idle_color", "name_outlines", "outlines")
	m.take(namebox, "name_background", "idle_background")
	m.set("theme.name_padding", namebox.padding())
	m.restyledWindow(m.lookOf("say_window"), text, namebox)

	button := m.lookOf("choice_button")
	m.take(button, "choice_background", "idle_background", "choice_hover_background", "hover_background")
	m.take(m.lookOf("choice_button_text"), "choice_font", "font", "choice_size", "size",
		"choice_color", "idle_color", "choice_hover_color", "hover_color")
	m.take(m.lookOf("choice_vbox"), "choice_spacing", "spacing")
	m.set("theme.choice_padding", button.padding())
	if width, _ := m.stage(); button.has("xsize") {
		m.set("theme.choice_width", value.Float(button.length("xsize", width)))
	}
}

// restyledWindow places the window and its texts. Novella's window is as wide as
// the stage, so a narrower one becomes a background that leaves the sides clear.
func (m *mapping) restyledWindow(window, text, namebox look) {
	if !window.has("ysize") {
		return
	}
	stageWidth, stageHeight := m.stage()
	width, height := stageWidth, window.length("ysize", stageHeight)
	if window.has("xsize") {
		width = window.length("xsize", stageWidth)
	}
	left := window.start("x", width, stageWidth)
	m.set("theme.window_height", value.Float(height))
	if window.has("ypos") && height < stageHeight {
		m.set("theme.window_align", value.Float(min(max(window.start("y", height, stageHeight)/(stageHeight-height), 0), 1)))
	}
	if background := window["idle_background"]; background == value.None {
		m.set("theme.window_background", value.Str("#0000"))
	} else if background != nil && m.hasPictures(background) {
		if width != stageWidth {
			background = construct(m.thread, "Fixed", expr.Arguments{Positional: []value.Value{background}, Keywords: []value.Field{
				{Name: "xpos", Value: value.Int(left)}, {Name: "xysize", Value: value.Tuple{value.Int(width), value.Int(height)}},
			}})
		}
		m.set("theme.window_background", background)
	}

	left, top := left+window.length("left_padding", 0), window.length("top_padding", 0)
	width -= window.length("left_padding", 0) + window.length("right_padding", 0)
	height -= top + window.length("bottom_padding", 0)
	if text.has("xpos") || text.has("ypos") {
		textWidth := width - text.length("xpos", width)
		if text.has("xsize") {
			textWidth = text.length("xsize", width)
		}
		m.placeText(left+text.start("x", textWidth, width), textWidth)
		m.set("theme.text_y", value.Float(top+text.length("ypos", height)+text.length("yoffset", 0)))
	}
	if namebox.has("xpos") || namebox.has("ypos") {
		m.set("theme.name_x", value.Float(left+namebox.length("xpos", width)+namebox.length("xoffset", 0)))
		m.set("theme.name_y", value.Float(top+namebox.length("ypos", height)+namebox.length("yoffset", 0)))
		m.set("theme.name_align", value.Float(0))
		if anchor, ok := namebox["xanchor"].(value.Float); ok {
			m.set("theme.name_align", anchor)
		}
	}
}
