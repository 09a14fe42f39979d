package renpy

import (
	"math"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Settings returns the config and theme keys that a project's own settings
// stand for, once its definitions have run on the thread.
func Settings(t *expr.Thread, s *story.Story, files *assets.Assets) []value.Field {
	m := &mapping{thread: t, files: files, styles: story.Defined[*story.Style](s)}
	m.config()
	if m.get("gui.text_size") != nil || m.get("gui.accent_color") != nil {
		m.colorsAndFonts()
		m.window()
		m.menus()
		m.restyled()
	} else {
		m.oldTheme()
	}
	return m.settings
}

// oldTheme maps the look of a project from before gui.rpy. Its window is not
// taken, so neither are the colours that were chosen to be read on it.
func (m *mapping) oldTheme() {
	if widget, ok := m.get("_theme.widget").(value.Str); ok {
		// There it lies behind a button's text, and here it is text on a dark panel.
		accent := story.Color(widget)
		if isDark(widget) {
			accent = accent.Toward("#fff", 0.6)
		}
		m.set("theme.accent", value.Str(accent))
	}
	m.copy("theme.main_menu_background", "_theme.mm_root")
	m.copy("theme.game_menu_background", "_theme.gm_root")
	m.take(m.lookOf("say_dialogue"), "font", "font", "text_size", "size")
	m.take(m.lookOf("say_label"), "name_font", "font") // A larger name would run into the line under it.
}

type mapping struct {
	thread   *expr.Thread
	files    *assets.Assets
	styles   []*story.Style
	settings []value.Field
}

// get returns the first of the variables that is set and is not None, or nil.
func (m *mapping) get(names ...string) value.Value {
	for _, name := range names {
		if v, ok := m.thread.Host.Get(name); ok && v != value.None && v != value.Str("") {
			return m.thread.Heap.Freeze(v)
		}
	}
	return nil
}

func (m *mapping) set(key string, v value.Value) {
	if v != nil {
		m.settings = append(m.settings, value.Field{Name: key, Value: v})
	}
}

func (m *mapping) copy(key string, from ...string) { m.set(key, m.get(from...)) }

// flag copies a setting for which Python's idea of truth is enough.
func (m *mapping) flag(key, from string) {
	if v := m.get(from); v != nil {
		m.set(key, value.Bool(m.thread.Heap.Truth(v)))
	}
}

func (m *mapping) stage() (width, height float64) {
	width, _ = value.Number(m.get("config.screen_width"))
	height, _ = value.Number(m.get("config.screen_height"))
	return width, height
}

func (m *mapping) length(name string, room float64) (float64, bool) { return pixels(m.get(name), room) }

// pixels returns a length in pixels. A small float is a share of the room, which
// may reach past its edge.
func pixels(v value.Value, room float64) (float64, bool) {
	n, ok := value.Number(v)
	if _, share := v.(value.Float); share && math.Abs(n) <= 2 {
		n *= room
	}
	return n, ok
}

func (m *mapping) copyLength(key, from string, room float64) {
	if n, ok := m.length(from, room); ok {
		m.set(key, value.Float(n))
	}
}

// file returns the name of a file if the project has it, or nil.
func (m *mapping) file(name string) value.Value {
	if _, ok := m.files.Find(name); ok {
		return value.Str(name)
	}
	return nil
}

// frame returns a file stretched between the borders that gui gives for a kind.
func (m *mapping) frame(file, kind string) value.Value {
	if picture := m.file(file); picture != nil {
		return frame(m.thread, picture, m.get("gui."+kind+"_borders"), m.get("gui."+kind+"_tile"))
	}
	return nil
}

func (m *mapping) padding(kind string) value.Value {
	borders, _ := m.get("gui." + kind + "_borders").(*value.Record)
	return borders.Get("padding")
}

func (m *mapping) config() {
	m.copy("config.title", "config.name", "config.window_title")
	m.copy("config.id", "config.save_directory", "build.name")
	m.copy("config.default_language", "config.language")
	m.copy("config.about", "gui.about")
	m.copy("config.icon", "config.window_icon")
	m.copy("config.width", "config.screen_width")
	m.copy("config.height", "config.screen_height")
	m.copy("config.rollback_limit", "config.hard_rollback_limit")
	m.copy("config.menu_transition", "config.enter_transition")
	m.copy("config.auto_forward_time", "preferences.afm_time", "config.default_afm_time")
	m.flag("config.allow_rollback", "config.rollback_enabled")
	m.flag("config.autosave", "config.has_autosave")
	m.flag("config.fullscreen", "preferences.fullscreen")
	m.copy("config.text_speed", "config.default_text_cps", "preferences.text_cps")
	if version := m.get("config.version"); version != nil {
		m.set("config.version", value.Str(m.thread.Heap.Str(version)))
	}
	if m.get("config.history_length") == nil {
		m.set("config.history_length", value.Int(0))
	}
}

func (m *mapping) colorsAndFonts() {
	for _, pair := range [][2]string{
		{"accent", "accent_color"}, {"text_color", "text_color"}, {"name_color", "name_text_color"},
		{"menu_text_color", "interface_text_color"}, {"idle_color", "idle_color"}, {"hover_color", "hover_color"},
		{"selected_color", "selected_color"}, {"disabled_color", "insensitive_color"}, {"title_color", "main_menu_text_color"},
		{"font", "text_font"}, {"name_font", "name_text_font"}, {"menu_font", "interface_text_font"}, {"title_font", "title_text_font"},
		{"text_size", "text_size"}, {"name_size", "name_text_size"}, {"menu_size", "interface_text_size"}, {"title_size", "title_text_size"},
		{"choice_color", "choice_button_text_idle_color"}, {"choice_hover_color", "choice_button_text_hover_color"},
		{"choice_font", "choice_button_text_font"}, {"choice_size", "choice_button_text_size"}, {"choice_spacing", "choice_spacing"},
		{"quick_menu_size", "quick_button_text_size"}, {"quick_menu_color", "quick_button_text_idle_color"},
	} {
		m.copy("theme."+pair[0], "gui."+pair[1])
	}
	m.copy("theme.font", "gui.dialogue_text_font")
	m.copy("theme.text_size", "gui.dialogue_text_size")
	m.copy("theme.text_color", "gui.dialogue_text_color")
	m.set("theme.surface", value.Str(surfaceFor(m.get("gui.interface_text_color"))))
}

func (m *mapping) window() {
	width, height := m.stage()
	windowHeight, _ := m.length("gui.textbox_height", height)
	m.copyLength("theme.window_height", "gui.textbox_height", height)
	m.copy("theme.window_align", "gui.textbox_yalign")
	if picture := m.file("gui/textbox.png"); picture != nil {
		m.set("theme.window_background", construct(m.thread, "Image", expr.Arguments{
			Positional: []value.Value{picture},
			Keywords:   []value.Field{{Name: "xalign", Value: value.Float(0.5)}, {Name: "yalign", Value: value.Float(1)}},
		}))
	}

	m.copyLength("theme.text_x", "gui.dialogue_xpos", width)
	m.copyLength("theme.text_width", "gui.dialogue_width", width)
	m.anchorText(width)
	m.copyLength("theme.text_y", "gui.dialogue_ypos", windowHeight)
	m.copy("theme.text_align", "gui.dialogue_text_xalign")
	m.set("theme.line_spacing", value.Int(0))
	m.copy("theme.line_spacing", "gui.dialogue_text_line_spacing", "gui.text_line_spacing")
	m.copy("theme.text_outlines", "gui.dialogue_text_outlines", "gui.text_outlines")

	m.copyLength("theme.name_x", "gui.name_xpos", width)
	m.copyLength("theme.name_y", "gui.name_ypos", windowHeight)
	m.copy("theme.name_align", "gui.name_xalign")
	m.copy("theme.name_outlines", "gui.name_text_outlines", "gui.text_outlines")
	m.set("theme.name_background", m.frame("gui/namebox.png", "namebox"))
	m.set("theme.name_padding", m.padding("namebox"))
	m.set("theme.nvl_background", m.file("gui/nvl.png"))

	m.copyLength("theme.choice_width", "gui.choice_button_width", width)
	m.set("theme.choice_background", m.choiceFrame("idle_"))
	m.set("theme.choice_hover_background", m.choiceFrame("hover_"))
	m.set("theme.choice_padding", m.padding("choice_button"))
}

// choiceFrame returns the picture of a choice in a state. As in Ren'Py, one for
// every state or for every button will do.
func (m *mapping) choiceFrame(state string) value.Value {
	for _, prefix := range []string{"choice_" + state, "choice_", state, ""} {
		if picture := m.frame("gui/button/"+prefix+"background.png", "choice_button"); picture != nil {
			return picture
		}
	}
	return nil
}

// anchorText moves aligned dialogue, whose position is that of its anchor.
func (m *mapping) anchorText(width float64) {
	textWidth, sized := m.length("gui.dialogue_width", width)
	align, _ := value.Number(m.get("gui.dialogue_text_xalign"))
	if x, ok := m.length("gui.dialogue_xpos", width); ok && sized {
		m.placeText(x-align*textWidth, textWidth)
	}
}

// placeText keeps the dialogue on the stage. A project's own say screen may have
// placed it otherwise, so its numbers need not fit.
func (m *mapping) placeText(x, width float64) {
	stageWidth, _ := m.stage()
	if x = max(x, 0); x < stageWidth && width > 0 {
		m.set("theme.text_x", value.Float(x))
		m.set("theme.text_width", value.Float(min(width, stageWidth-x)))
	}
}

func (m *mapping) menus() {
	m.copy("theme.main_menu_background", "gui.main_menu_background")
	m.copy("theme.game_menu_background", "gui.game_menu_background")
	m.set("theme.main_menu_overlay", m.file("gui/overlay/main_menu.png"))
	m.set("theme.game_menu_overlay", m.file("gui/overlay/game_menu.png"))
	m.set("theme.panel_background", m.frame("gui/frame.png", "frame"))
	m.flag("theme.show_title", "gui.show_name")
	m.set("theme.title_at_foot", value.Bool(true))
	m.set("theme.title_align", value.Float(1))
	m.copy("theme.title_align", "gui.main_menu_text_xalign")
	width, _ := m.stage()
	m.copyLength("theme.menu_x", "gui.navigation_xpos", width)
}

// surfaceFor returns a colour for panels on which menu text can be read.
func surfaceFor(text value.Value) string {
	if isDark(text) {
		return "#ffffff"
	}
	return "#000000"
}

func isDark(color value.Value) bool {
	written, _ := color.(value.Str)
	c, ok := markup.ParseColor(string(written))
	return ok && int(c.R)+int(c.G)+int(c.B) < 3*128
}

// construct calls one of Novella's constructors, whatever the project has done
// with its name. It returns nil if the arguments do not fit.
func construct(t *expr.Thread, name string, args expr.Arguments) value.Value {
	constructor, _ := builtin.Lookup(name)
	v, err := t.Call(constructor, args)
	if err != nil {
		return nil
	}
	return v
}
