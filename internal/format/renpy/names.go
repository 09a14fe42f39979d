package renpy

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

type function = func(*expr.Thread, expr.Arguments) (value.Value, error)

// Names returns the value of a ready-made name that only Ren'Py projects have.
func Names(name string) (value.Value, bool) {
	if f := functionNamed(name); f != nil {
		return &expr.Builtin{Name: name, Func: f}, true
	}
	switch name {
	case "gui", "build", "preferences", "style":
		return value.Namespace(name), true
	case "_preferences":
		return value.Namespace("preferences"), true
	case "renpy.mobile", "renpy.android", "renpy.ios", "renpy.emscripten", "main_menu", "config.developer":
		return value.Bool(false), true
	case "_in_replay", "preferences.language":
		return value.None, true
	case "config.renpy_base", "config.basedir", "config.gamedir", "config.name", "save_name":
		return value.Str(""), true
	}
	if key, ok := strings.CutPrefix(name, "style."); ok && !strings.Contains(key, ".") {
		return value.Namespace(name), true // So that style.x.y = z can be said; it has no effect.
	}
	return nil, false
}

func functionNamed(name string) function {
	switch name {
	case "gui.init":
		return initGUI
	case "gui.text_properties", "gui.button_text_properties":
		return textProperties
	case "gui.button_properties":
		return buttonProperties
	case "renpy.variant":
		return isVariant
	case "gui.preference":
		return func(_ *expr.Thread, args expr.Arguments) (value.Value, error) {
			bound, err := args.Bind(name, "name", "default")
			if err != nil {
				return nil, err
			}
			return bound[1], nil
		}
	case "_p":
		return paragraphs
	case "gui.variant", // Its functions are for phones and tablets.
		"build.classify", "build.classify_renpy", "build.documentation", "build.archive", "build.executable",
		"build.package", "build.clear", "build.remove":
		return func(*expr.Thread, expr.Arguments) (value.Value, error) { return value.None, nil }
	}
	return nil
}

// Prelude is a script that runs before the project's own. It makes the settings
// that projects change in place.
const Prelude = `init -2000 python:
    config.overlay_screens, config.character_id_prefixes, config.searchpath = [], [], []
    config.start_callbacks, config.after_load_callbacks, config.interact_callbacks = [], [], []
    config.all_character_callbacks, config.underlay, config.overlay_functions = [], [], []
    config.layers = ["master", "transient", "screens", "overlay"]
    config.font_replacement_map, config.tag_layer, config.custom_text_tags = {}, {}, {}
    config.keymap = {name: [] for name in """dismiss rollback rollforward game_menu skip toggle_skip fast_skip
        hide_windows screenshot toggle_fullscreen self_voicing help toggle_afm accessibility director
        button_select input_enter""".split()}
    config.screen_width, config.screen_height = config.width, config.height
    config.has_sound = config.has_music = config.has_voice = config.has_autosave = config.has_quicksave = True
`

func isVariant(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("renpy.variant", "name")
	if err != nil {
		return nil, err
	}
	names, ok := t.Heap.Items(bound[0])
	if !ok {
		names = bound[:1]
	}
	return value.Bool(slices.ContainsFunc(names, func(v value.Value) bool {
		return story.IsVariant(t.Heap.Str(v))
	})), nil
}

// paragraphs reflows text: blank lines part paragraphs, and other breaks are spaces.
func paragraphs(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("_p", "s")
	if err != nil {
		return nil, err
	}
	var all, words []string
	for line := range strings.Lines(t.Heap.Str(bound[0]) + "\n\n") {
		if more := strings.Fields(line); len(more) > 0 {
			words = append(words, more...)
		} else if len(words) > 0 {
			all, words = append(all, strings.Join(words, " ")), nil
		}
	}
	return value.Str(strings.Join(all, "\n\n")), nil
}
