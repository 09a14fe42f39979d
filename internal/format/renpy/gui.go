package renpy

import (
	"errors"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// The functions of this file turn gui variables into properties, for the styles
// that a project's own screens inherit from.

func initGUI(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("gui.init", "width", "height", "fov?")
	if err != nil {
		return nil, err
	}
	return value.None, errors.Join(t.Host.Set("config.screen_width", bound[0]), t.Host.Set("config.screen_height", bound[1]))
}

func dictOf(t *expr.Thread, properties *value.Record) (value.Value, error) {
	dict := t.Heap.NewDict()
	for _, f := range properties.Fields {
		if err := t.SetItem(dict, value.Str(f.Name), f.Value); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func textProperties(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("gui.text_properties", "kind?", "accent?")
	if err != nil {
		return nil, err
	}
	prefix := "gui.text_"
	if kind, ok := bound[0].(value.Str); ok {
		prefix = "gui." + string(kind) + "_text_"
	}
	properties := &value.Record{}
	if accent, ok := t.Host.Get("gui.accent_color"); ok && t.Heap.Truth(bound[1]) {
		properties = properties.With("color", accent)
	}
	names := slices.DeleteFunc(t.Host.Names(), func(name string) bool { return !strings.HasPrefix(name, prefix) })
	slices.Sort(names)
	for _, name := range names {
		v, _ := t.Host.Get(name)
		switch property := name[len(prefix):]; {
		case v == value.None, property == "xpos", property == "ypos", property == "width": // These place the stock screens.
		case property == "xalign":
			properties = properties.With(property, v).With("text_align", v)
		default:
			properties = properties.With(property, v)
		}
	}
	return dictOf(t, properties)
}

func buttonProperties(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("gui.button_properties", "kind")
	if err != nil {
		return nil, err
	}
	kind := t.Heap.Str(bound[0])
	get := func(key string) value.Value {
		v, _ := t.Host.Get("gui." + kind + "_" + key)
		return v
	}
	borders, tile := get("borders"), get("tile")
	properties := value.NewRecord("", value.Field{Name: "xsize", Value: get("width")}, value.Field{Name: "ysize", Value: get("height")})
	if b, ok := borders.(*value.Record); ok {
		properties = properties.With("padding", b.Get("padding"))
	} else {
		borders, _ = t.Host.Get("gui.button_borders")
	}
	pictures := value.Tuple{
		value.Str("gui/button/" + strings.TrimSuffix(kind, "button") + "[prefix_]background.png"),
		value.Str("gui/button/[prefix_]background.png"),
	}
	return dictOf(t, properties.With("background", frame(t, pictures, borders, tile)))
}

// frame returns a picture that stretches between its borders, or nil.
func frame(t *expr.Thread, picture, borders, tile value.Value) value.Value {
	args := expr.Arguments{Positional: []value.Value{picture}}
	if borders != nil && borders != value.None {
		args.Positional = append(args.Positional, borders)
	}
	if tile != nil {
		args.Keywords = []value.Field{{Name: "tile", Value: tile}}
	}
	return construct(t, "Frame", args)
}
