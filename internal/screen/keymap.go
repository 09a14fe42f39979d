package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/input"
)

// Means reports whether an event is the key that name describes. The name is a
// keysym, such as "K_RETURN", "shift_K_o", "mouseup_3", "pad_a_press" or "a", or a
// keymap name: dismiss, rollback, rollforward, game_menu, skip, stop_skipping,
// toggle_skip, fast_skip, toggle_afm, hide_windows, quick_save, quick_load,
// screenshot, toggle_fullscreen, self_voicing, help, console, reload_game,
// save_delete, button_select, button_alternate, input_enter, focus_left,
// focus_right, focus_up, focus_down, viewport_pageup or viewport_pagedown.
//
// Mouse buttons mean their keymap names on release, and keys when pressed. "skip"
// is Ctrl going down and "stop_skipping" is Ctrl coming up.
func Means(event input.Event, name string) bool {
	keysyms := keymap(name)
	if keysyms == "" {
		return isKeysym(event, name)
	}
	for keysym := range strings.FieldsSeq(keysyms) {
		if isKeysym(event, keysym) {
			return true
		}
	}
	return false
}

// keymap returns the keysyms of a keymap name, or "" for any other name.
func keymap(name string) string {
	switch name {
	case "dismiss":
		return "mouseup_1 K_RETURN K_SPACE pad_a_press"
	case "rollback":
		return "mousedown_4 any_K_PAGEUP any_pad_leftshoulder_press"
	case "rollforward":
		return "mousedown_5 any_K_PAGEDOWN any_pad_rightshoulder_press"
	case "game_menu":
		return "mouseup_3 K_ESCAPE pad_b_press pad_start_press"
	case "skip":
		return "K_LCTRL"
	case "stop_skipping":
		return "keyup_K_LCTRL"
	case "toggle_skip":
		return "K_TAB pad_back_press"
	case "fast_skip":
		return ">"
	case "toggle_afm":
		return "noshift_K_a pad_y_press"
	case "hide_windows":
		return "noshift_K_h mouseup_2 pad_x_press"
	case "quick_save":
		return "K_F5"
	case "quick_load":
		return "K_F9"
	case "screenshot":
		return "noshift_K_s"
	case "toggle_fullscreen":
		return "noshift_K_f K_F11 alt_K_RETURN"
	case "self_voicing":
		return "K_v"
	case "help":
		return "K_F1"
	case "console":
		return "shift_K_o"
	case "reload_game":
		return "shift_K_r"
	case "save_delete":
		return "K_DELETE pad_x_press"
	case "button_select":
		return "mouseup_1 K_RETURN pad_a_press"
	case "button_alternate":
		return "mouseup_3 shift_K_RETURN pad_x_press"
	case "input_enter":
		return "K_RETURN pad_a_press"
	case "focus_left", "focus_right", "focus_up", "focus_down":
		return "any_K_" + strings.TrimPrefix(name, "focus_")
	case "viewport_pageup":
		return "any_K_PAGEUP any_pad_leftshoulder_press"
	case "viewport_pagedown":
		return "any_K_PAGEDOWN any_pad_rightshoulder_press"
	}
	return ""
}

// modifiers are the words that may come before a keysym.
type modifiers struct {
	shift, noShift, ctrl, alt bool
	repeat, anyRepeat         bool
	up                        bool
}

func cutModifiers(keysym string) (modifiers, string) {
	var m modifiers
	for {
		word, rest, _ := strings.Cut(keysym, "_")
		switch {
		case rest == "":
			return m, keysym
		case word == "shift":
			m.shift = true
		case word == "noshift":
			m.noShift = true
		case word == "ctrl":
			m.ctrl = true
		case word == "alt" || word == "meta":
			m.alt = true
		case word == "repeat":
			m.repeat = true
		case word == "any" || word == "anyrepeat":
			m.anyRepeat = true
		case word == "keyup":
			m.up = true
		case word != "keydown":
			return m, keysym
		}
		keysym = rest
	}
}

func (m modifiers) allow(event input.Event) bool {
	switch {
	case event.Key == input.Control:
		return !event.Repeat
	case m.shift && !event.Shift, m.noShift && event.Shift:
		return false
	}
	return m.ctrl == event.Ctrl && m.alt == event.Alt && (m.anyRepeat || m.repeat == event.Repeat)
}

func isKeysym(event input.Event, keysym string) bool {
	m, keysym := cutModifiers(keysym)
	family, rest, _ := strings.Cut(keysym, "_")
	switch {
	case family == "mousedown" && (rest == "4" || rest == "5"):
		return event.Kind == input.Wheel && event.Scroll != 0 && (event.Scroll > 0) == (rest == "4")
	case family == "mousedown" || family == "mouseup":
		return isChange(event, mouseButton(rest), family == "mouseup")
	case family == "pad":
		button, change, _ := strings.Cut(rest, "_")
		return isChange(event, padButton(button), change == "release") && m.allow(event)
	case family == "K" && rest != "":
		return isChange(event, keyboardKey(rest), m.up) && m.allow(event)
	case utf8.RuneCountInString(keysym) != 1:
		return false
	}
	// A character goes by its key, as text is only sent while typing.
	key := strings.ToLower(keysym)
	if i := strings.Index(shifted, keysym); i >= 0 && event.Shift {
		key = unshifted[i : i+1]
	}
	return isChange(event, input.Key(key), m.up) && m.allow(event) && event.Shift == (m.shift || key != keysym)
}

// The signs that share a key on an American keyboard.
const (
	shifted   = "~!@#$%^&*()_+{}|:\"<>?"
	unshifted = "`1234567890-=[]\\;',./"
)

func isChange(event input.Event, key input.Key, up bool) bool {
	return key != "" && event.Key == key && (up && event.Kind == input.Release || !up && event.Kind == input.Press)
}

func mouseButton(number string) input.Key {
	switch number {
	case "1":
		return input.MouseLeft
	case "2":
		return input.MouseMiddle
	case "3":
		return input.MouseRight
	}
	return ""
}

func padButton(name string) input.Key {
	switch name {
	case "leftshoulder":
		return input.PadLeftBumper
	case "rightshoulder":
		return input.PadRightBumper
	case "dpup", "dpdown", "dpleft", "dpright":
		return input.Key(name[len("dp"):])
	}
	return input.Key("pad_" + name)
}

var keyNames = map[string]input.Key{
	"RETURN": input.Enter, "LCTRL": input.Control, "RCTRL": input.Control,
	"PERIOD": ".", "COMMA": ",", "MINUS": "-", "EQUALS": "=", "PLUS": "+", "SLASH": "/", "BACKSLASH": `\`,
	"SEMICOLON": ";", "QUOTE": "'", "BACKQUOTE": "`", "LEFTBRACKET": "[", "RIGHTBRACKET": "]",
}

func keyboardKey(name string) input.Key {
	name = strings.TrimLeft(strings.TrimPrefix(name, "KP"), "_")
	if key, ok := keyNames[name]; ok {
		return key
	}
	return input.Key(strings.ToLower(name))
}

// padKeys are the keys that a pad's buttons stand for in a screen that names only keys.
var padKeys = map[input.Key][]input.Key{
	input.PadA: {input.Enter, input.Space}, input.PadB: {input.Escape}, input.PadStart: {input.Escape},
	input.PadLeftBumper: {input.PageUp}, input.PadRightBumper: {input.PageDown},
}
