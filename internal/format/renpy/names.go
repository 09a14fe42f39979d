package renpy

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

type function = func(*expr.Thread, expr.Arguments) (value.Value, error)

// Prelude is the script that runs before a project's own.
//
//go:embed prelude.rpy
var Prelude string

// Names returns the value of a ready-made name that only Ren'Py projects have.
func Names(name string) (value.Value, bool) {
	if f := functionNamed(name); f != nil {
		return &expr.Builtin{Name: name, Func: f}, true
	}
	switch name {
	case "gui", "build", "style", "anim", "layout", "renpy.audio", "renpy.easy":
		return value.Namespace(name), true
	case "_preferences", "renpy.audio.music", "renpy.audio.sound":
		return value.Namespace(strings.NewReplacer("_", "", "audio.", "").Replace(name)), true
	case "renpy.mobile", "renpy.android", "renpy.ios", "renpy.emscripten", "renpy.windows", "renpy.macintosh",
		"main_menu", "config.developer", "preferences.afm_enable", "preferences.skip_unseen", "preferences.fullscreen":
		return value.Bool(false), true
	case "renpy.linux", // A story runs alike everywhere, so it is always told of one platform.
		"_skipping", "_rollback", "_history", "_dismiss_pause", "_autosave":
		return value.Bool(true), true
	case "_in_replay", "preferences.self_voicing":
		return value.None, true
	case "preferences.text_cps":
		return value.Int(0), true
	case "config.renpy_base", "config.basedir", "config.gamedir", "config.name", "save_name":
		return value.Str(""), true
	case "renpy.version_only":
		return value.Str(version), true
	case "renpy.version_string":
		return value.Str("Ren'Py " + version), true
	case "vcentered":
		return builtin.Lookup("centered")
	}
	switch namespace, key, _ := strings.Cut(name, "."); {
	case key == "" || strings.Contains(key, "."):
	case namespace == "style":
		return value.Namespace(name), true
	case namespace == "config": // Most of Ren'Py's hundreds of settings start as None.
		return value.None, true
	}
	return nil, false
}

// version is that of the Ren'Py whose behaviour Novella follows.
const version = "8.0.3"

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
	case "_object":
		return newObject
	case "_match":
		return matchStart
	case "_simple_expression":
		return simpleExpression
	case "_p":
		return paragraphs
	case "renpy.filter_text_tags":
		return filterTags
	case "FileTakeScreenshot": // A save takes its own picture.
		return constant(value.NewRecord("NullAction"))
	case "renpy.version":
		return constant(value.Str("Ren'Py " + version))
	case "renpy.is_skipping", "renpy.in_rollback", "renpy.in_fixed_rollback", "renpy.predicting":
		return constant(value.Bool(false)) // Else a rollback or a load would change the story.
	}
	if hasNoEffect(name) {
		return constant(value.None)
	}
	if Lacks(name) {
		return func(*expr.Thread, expr.Arguments) (value.Value, error) {
			return nil, expr.Errorf("NotImplementedError", "Novella does not support Ren'Py's %s", name)
		}
	}
	if oldTheme, ok := strings.CutPrefix(name, "theme."); ok && slices.Contains(strings.Fields(oldThemes), oldTheme) {
		return setOldTheme
	}
	return objectFunction(name)
}

// hasNoEffect reports whether a function is about something that Novella sees to
// by itself, or that it has no need of.
func hasNoEffect(name string) bool {
	switch name {
	case "gui.variant", // Its functions are for phones and tablets.
		"gui.rebuild", "style.rebuild",
		"build.classify", "build.classify_renpy", "build.documentation", "build.archive", "build.executable",
		"build.package", "build.clear", "build.remove",
		"renpy.checkpoint", "renpy.choice_for_skipping", "renpy.retain_after_load", "renpy.save_persistent",
		"renpy.force_autosave", "renpy.take_screenshot", "renpy.end_replay", "renpy.log", "renpy.free_memory",
		"renpy.start_predict", "renpy.stop_predict", "renpy.start_predict_screen", "renpy.stop_predict_screen",
		"renpy.add_layer", "renpy.const", "renpy.maximum_framerate", "renpy.vibrate",
		"renpy.register_shader", "renpy.redraw", "renpy.cache_pin", "renpy.cache_unpin", "achievement.sync", "achievement.Sync":
		return true
	}
	return strings.HasPrefix(name, "layout.") && strings.Count(name, ".") == 1
}

// Lacks reports whether a name is one of Ren'Py's that is ready-made only to say,
// when it is called, that it is not supported. Left undefined, it would look like the author's slip.
func Lacks(name string) bool {
	switch name {
	case "AudioData", "EndReplay", "FontGroup", "Live2D", "MultiPersistent", "OldMoveTransition",
		"ParameterizedText", "Replay", "RoundRect", "SpriteManager", "Tooltip":
		return true
	}
	return false
}

func constant(v value.Value) function {
	return func(*expr.Thread, expr.Arguments) (value.Value, error) { return v, nil }
}

// oldThemes are the functions by which projects from before gui.rpy chose a look.
const oldThemes = "roundrect marker crayon tv a_white_tulip austen regal bordered diamond glow threeD outline amie2 ancient"

// setOldTheme keeps the colours and pictures of such a look for [Settings].
func setOldTheme(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	for _, f := range args.Keywords {
		if err := t.Host.Set("_theme."+f.Name, f.Value); err != nil {
			return nil, err
		}
	}
	return value.None, nil
}

// filterTags keeps the tags that are allowed, or those that are not denied.
func filterTags(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("renpy.filter_text_tags", "s", "allow?", "deny?")
	if err != nil {
		return nil, err
	}
	names, allow := t.Heap.Items(bound[1])
	if !allow {
		names, _ = t.Heap.Items(bound[2])
	}
	return value.Str(tagPattern.ReplaceAllStringFunc(t.Heap.Str(bound[0]), func(tag string) string {
		name, _, _ := strings.Cut(strings.Trim(tag, "{/}"), "=")
		if tag == "{{" || allow == slices.ContainsFunc(names, func(v value.Value) bool { return v == value.Str(name) }) {
			return tag
		}
		return ""
	})), nil
}

var tagPattern = regexp.MustCompile(`\{\{|\{[^{}]*\}`)

func isVariant(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("renpy.variant", "name")
	if err != nil {
		return nil, err
	}
	return value.Bool(namesVariant(t.Heap, bound[0])), nil
}

// namesVariant reports whether a name, or one of a list, describes Novella's platform.
func namesVariant(heap *value.Heap, variant value.Value) bool {
	names, ok := heap.Items(variant)
	if !ok {
		names = []value.Value{variant}
	}
	return slices.ContainsFunc(names, func(v value.Value) bool { return story.IsVariant(heap.Str(v)) })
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
