package player

import (
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// helpRows returns the controls of each device, as (device, ((control, effect), ...)).
func (p *Player) helpRows() value.Tuple {
	rows := func(cells ...string) value.Tuple {
		var pairs value.Tuple
		for i := 0; i < len(cells); i += 2 {
			pairs = append(pairs, value.Tuple{value.Str(cells[i]), value.Str(cells[i+1])})
		}
		return pairs
	}
	keyboard := rows(
		"Enter, Space", "Go on, or press the chosen button",
		"Arrows", "Move between buttons",
		"1 to 9", "Take a choice",
		"Escape", "Open or close the game menu",
		"Page Up, Page Down", "Roll back and roll forward",
		"Ctrl, Tab", "Skip while held, or until stopped",
		"Shift+Tab", "Skip to the next choice",
		"A", "Auto-forward",
		"H", "Hide the window",
		"F5, F9", "Quick save and quick load",
		"S", "Save a screenshot",
		"F, F11, Alt+Enter", "Fullscreen",
		"V", "Self-voicing",
		"Delete", "Delete the chosen save")
	if p.developing() {
		keyboard = append(keyboard, rows("Shift+O", "Open the console", "Shift+R", "Reload the game", "Shift+T", "Save the route so far")...)
	}
	devices := value.Tuple{
		value.Tuple{value.Str("Keyboard"), keyboard},
		value.Tuple{value.Str("Mouse"), rows(
			"Left button", "Go on, or press a button",
			"Right button", "Open or close the game menu",
			"Middle button", "Hide the window",
			"Wheel up, wheel down", "Roll back and roll forward")},
		value.Tuple{value.Str("Gamepad"), rows(
			"A", "Go on, or press the chosen button",
			"B, Start", "Open or close the game menu",
			"D-pad, left stick", "Move between buttons",
			"Bumpers", "Roll back and roll forward",
			"X", "Hide the window, or delete the chosen save",
			"Y", "Auto-forward",
			"Back", "Skip")},
		value.Tuple{value.Str("Touch"), rows(
			"Tap", "Go on, or press a button",
			"Swipe right, swipe left", "Roll back and roll forward",
			"Swipe up", "Open the game menu",
			"Swipe down", "Hide the window")},
	}
	if p.game != nil && p.variable(story.WalkerX) == nil { // With no game, all are wanted for translation.
		return devices
	}
	return append(value.Tuple{value.Tuple{value.Str("Levels"), rows(
		"Left, Right, A, D", "Walk",
		"Pointer held to one side", "Walk",
		"Up, Down, W, S", "Pick something in reach, or a link",
		"Enter, Space, click", "Use it",
		"E, or Y on a gamepad", "Inventory",
		"Wheel, Page Up, Page Down", "Scroll the dialog",
		"Backspace, left bumper", "Roll back")}}, devices...)
}
