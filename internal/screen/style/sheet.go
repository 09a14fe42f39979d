package style

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Own is the prefix of the tree of styles that Novella's own screens use. It has
// its own copy of each built-in style, so nothing a game sets on those reaches it.
const Own = "novella"

const ownPrefix = Own + "_"

// maxCached bounds the styles kept for names that a screen makes up as it runs.
const maxCached = 1 << 14

// Sheet is a game's styles. It is not safe for concurrent use.
type Sheet struct {
	definitions map[string]definition
	styles      map[string]*Style
}

type definition struct {
	parent string
	layers [][]Setting // One for each statement: a later one wins whatever its prefixes.
}

// Style is a named style with its inheritance resolved.
type Style struct {
	Name  string
	looks [stateCount]*Look
}

// Look returns the style's properties in a state.
func (s *Style) Look(state State) *Look { return s.looks[state] }

// Reacts reports whether, with some settings, the style looks different in a
// state of Hover than without it.
func (s *Style) Reacts(state State, settings []Setting) bool {
	with, _ := s.looks[state].With(state, settings)
	without, _ := s.looks[state-Hover].With(state-Hover, settings)
	return !reflect.DeepEqual(with, without)
}

// IsOwn reports whether the style is in the tree of Novella's own screens.
func (s *Style) IsOwn() bool { return strings.HasPrefix(s.Name, ownPrefix) }

// NewSheet evaluates style statements, in the order given, over the built-in
// styles. A property at fault is reported and left out.
func NewSheet(statements []*story.Style, thread *expr.Thread) (*Sheet, diag.List) {
	s := &Sheet{definitions: map[string]definition{}, styles: map[string]*Style{}}
	for name, d := range builtins() {
		s.definitions[name] = d
		s.definitions[ownPrefix+name] = d
	}
	var faults diag.List
	for _, statement := range statements {
		if appliesHere(statement, thread) {
			s.define(statement, thread, &faults)
		}
	}
	return s, faults
}

// appliesHere reports whether a statement's variant describes a desktop.
func appliesHere(statement *story.Style, thread *expr.Thread) bool {
	if statement.Variant == nil {
		return true
	}
	v, err := thread.Eval(statement.Variant, nil)
	if err != nil {
		return false
	}
	variants, ok := thread.Heap.Items(v)
	if !ok {
		variants = []value.Value{v}
	}
	return slices.ContainsFunc(variants, func(v value.Value) bool {
		name, _ := v.(value.Str)
		return v == value.None || story.IsVariant(string(name))
	})
}

func (s *Sheet) define(statement *story.Style, thread *expr.Thread, faults *diag.List) {
	d := s.definitions[statement.Name]
	if statement.Clear {
		d.layers = nil
	}
	if statement.Take != "" {
		d.layers = s.definitions[statement.Take].layers
	}
	layers := make([][]Setting, 0, len(d.layers)+1)
	for _, layer := range d.layers {
		layers = append(layers, slices.DeleteFunc(slices.Clone(layer), func(s Setting) bool {
			return slices.Contains(statement.Delete, s.name)
		}))
	}
	var settings []Setting
	for _, property := range statement.Properties {
		settings = append(settings, evaluate(property, thread, faults)...)
	}
	layers = append(layers, settings)
	d.layers = layers
	s.definitions[statement.Name] = d
	if statement.Parent == "" {
		return
	}
	previous := d
	d.parent = statement.Parent
	s.definitions[statement.Name] = d
	if s.inheritsItself(statement.Name) {
		s.definitions[statement.Name] = previous
		faults.Add(diag.Errorf(statement.Span, "style-cycle", "the style %q inherits from itself", statement.Name))
	}
}

// evaluate returns the sound settings that one line of a style gives.
func evaluate(property story.Property, thread *expr.Thread, faults *diag.List) []Setting {
	var v value.Value = value.Bool(true)
	if property.Value != nil {
		var err error
		if v, err = thread.Eval(property.Value, nil); err != nil {
			faults.Add(diag.Warningf(property.Span, "bad-style", "%s is left out: %v", property.Name, err))
			return nil
		}
	}
	fields := []value.Field{{Name: property.Name, Value: v}}
	if property.Name == "properties" {
		fields = Fields(thread.Heap, v)
	}
	var settings []Setting
	for _, f := range fields {
		setting := Setting{Lookup(f.Name), thread.Heap.Freeze(f.Value)}
		if setting.Property == nil {
			faults.Add(diag.Warningf(property.Span, "unknown-property", "there is no style property %q", f.Name).
				Suggest(f.Name, Names()))
		} else if err := setting.apply(&Look{}); err != nil {
			faults.Add(diag.Warningf(property.Span, "bad-style", "%v", err))
		} else {
			settings = append(settings, setting)
		}
	}
	return settings
}

// Fields returns the entries of the dict given to `properties`, frozen or not.
func Fields(heap *value.Heap, v value.Value) []value.Field {
	var keys, values []value.Value
	switch v := v.(type) {
	case value.Dict:
		keys, values = heap.Entries(v)
	case value.Tuple:
		for _, item := range v {
			if pair, ok := item.(value.Tuple); ok && len(pair) == 2 {
				keys, values = append(keys, pair[0]), append(values, pair[1])
			}
		}
	}
	fields := make([]value.Field, len(keys))
	for i, key := range keys {
		fields[i] = value.Field{Name: heap.Str(key), Value: values[i]}
	}
	return fields
}

// parent returns the name of the style that a style inherits from, or "". With
// none written, that is what follows the first underscore, or else default.
func (s *Sheet) parent(name string) string {
	local, own := strings.CutPrefix(name, ownPrefix)
	parent := s.definitions[name].parent
	if parent == "" {
		if local == "default" || local == "empty" {
			return ""
		}
		if _, parent, _ = strings.Cut(local, "_"); parent == "" {
			parent = "default"
		}
	} else if _, builtin := builtins()[parent]; !builtin {
		return parent
	}
	if own {
		return ownPrefix + parent
	}
	return parent
}

func (s *Sheet) inheritsItself(name string) bool {
	for ancestor := s.parent(name); ancestor != ""; ancestor = s.parent(ancestor) {
		if ancestor == name {
			return true
		}
	}
	return false
}

// Has reports whether a style is defined, or takes after one by its name.
func (s *Sheet) Has(name string) bool {
	for found := true; found; _, name, found = strings.Cut(name, "_") {
		if _, ok := s.definitions[name]; ok {
			return true
		}
	}
	return false
}

// Names returns the names of the styles that are defined.
func (s *Sheet) Names() []string { return slices.Sorted(maps.Keys(s.definitions)) }

// Get returns the style of that name, which need not be defined.
func (s *Sheet) Get(name string) *Style {
	if style, ok := s.styles[name]; ok {
		return style
	}
	style := &Style{Name: name}
	if parent := s.parent(name); parent != "" {
		style.looks = s.Get(parent).looks
	} else {
		for state := range style.looks {
			style.looks[state] = rootLook()
		}
	}
	for _, layer := range s.definitions[name].layers {
		for state, look := range style.looks {
			// Every setting was tried when it was defined, so none fails here.
			style.looks[state], _ = look.With(State(state), layer)
		}
	}
	if len(s.styles) >= maxCached {
		clear(s.styles)
	}
	s.styles[name] = style
	return style
}
