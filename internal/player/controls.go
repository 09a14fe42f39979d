package player

import (
	"math"
	"strings"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// swipeLength is the share of the stage's height that a finger must travel.
const swipeLength = 0.15

// controls is what the player's hands have done that still matters.
type controls struct {
	hidden   bool        // The screens are put away, to show the picture.
	keyless  bool        // The device in use has no letters.
	capitals bool        // Of the keyboard on the screen.
	touch    input.Event // Where the finger came down.
	closing  *overlay    // The question that the close button put up.
}

func (p *Player) handle(event input.Event) {
	p.noteDevice(event)
	switch {
	case p.handleAdventure(event):
	case event.Kind == input.Close:
		p.askToClose()
	case screen.Means(event, "stop_skipping"):
		p.pace.held, p.stale = false, true
	case p.controls.hidden:
		if !p.handleAnywhere(event) && meansAny(event, "dismiss", "hide_windows", "game_menu", "rollback") {
			p.controls.hidden, p.stale = false, true
		}
	default:
		outcome := p.look.engine.Handle(event)
		p.stale = p.stale || outcome.Changed
		p.carryOut(outcome.Triggers, p.isDeliberate(event))
		if (!outcome.Consumed || outcome.Blocked) && !p.handleAnywhere(event) {
			p.handleUnclaimed(event, outcome.Blocked)
		}
	}
}

func meansAny(event input.Event, names ...string) bool {
	for _, name := range names {
		if screen.Means(event, name) {
			return true
		}
	}
	return false
}

// isDeliberate tells a press from moving the focus, dragging and typing.
func (p *Player) isDeliberate(event input.Event) bool {
	moves := meansAny(event, "focus_left", "focus_right", "focus_up", "focus_down")
	edits := p.picture.screens.Typing != nil && !screen.Means(event, "button_select")
	return (event.Kind == input.Press || event.Kind == input.Release) && !moves && !edits
}

func (p *Player) noteDevice(event input.Event) {
	c := &p.controls
	if event.Kind != input.Press || meansAny(event, "focus_left", "focus_right", "focus_up", "focus_down") {
		return // A pad's arrows are the keyboard's.
	}
	if event.Touch {
		c.touch = event
	}
	// The mouse may be what presses the keyboard on the screen.
	if keyless := event.Touch || strings.HasPrefix(string(event.Key), "pad_"); keyless != c.keyless && (keyless || event.Key != input.MouseLeft) {
		c.keyless, p.stale = keyless, true
	}
}

// askToClose answers the window's close button. Pressing it again insists.
func (p *Player) askToClose() {
	if asked := p.controls.closing; p.phase != playing || asked != nil && asked == p.overlays.popup("confirm") {
		p.Quit()
		return
	}
	p.controls.hidden = false
	p.confirm(p.leavingQuestion("Quit the game?"), p.Quit, nil)
	p.controls.closing = p.overlays.popup("confirm")
}

// handleAnywhere acts on the keys that work on every screen.
func (p *Player) handleAnywhere(event input.Event) bool {
	switch means := func(name string) bool { return screen.Means(event, name) }; {
	case means("toggle_fullscreen"):
		p.toggle(fullscreen)
	case means("screenshot"):
		p.screenshot()
	case means("self_voicing"):
		p.toggle(selfVoicing)
	case means("reload_game") && p.developing():
		p.Reload()
	case means("shift_K_t") && p.developing():
		p.writeRoute()
	case means("console") && p.developing():
		p.showPopup(consoleScreen, nil)
	default:
		return false
	}
	return true
}

// handleUnclaimed acts on an event that no screen wanted. A modal screen of the
// story stops it going on, but not saving, the menu or rollback.
func (p *Player) handleUnclaimed(event input.Event, modal bool) {
	swipe := p.swipeOf(event)
	means := func(name string) bool { return swipe == name || swipe == "" && screen.Means(event, name) }
	o := &p.overlays
	switch {
	case len(o.popups) > 0 && o.page == nil && o.popups[len(o.popups)-1].name == errorScreen:
		if means("rollback") {
			p.roll((*runner.Runner).RollBack)
		}
	case len(o.popups) > 0 && o.popups[len(o.popups)-1].name != errorScreen:
		if means("game_menu") {
			o.popups, p.stale = o.popups[:len(o.popups)-1], true
		}
	case o.page != nil && means("game_menu"):
		p.closePage()
	case means("help"):
		p.openPage("help", noArguments)
	case means("quick_load"):
		p.fileAction(record("QuickLoad"))
	case means("quick_save") && p.phase == playing:
		p.fileAction(record("QuickSave"))
	case p.inStory():
		p.handleInStory(event, means, modal)
	}
}

func (p *Player) handleInStory(event input.Event, means func(string) bool, modal bool) {
	in := p.runner.Interaction()
	switch {
	case means("game_menu") && (in.Kind == runner.Movie || p.phase == atSplash):
		p.dismiss()
	case means("game_menu"):
		p.openGameMenu()
	case means("rollback"):
		p.roll((*runner.Runner).RollBack)
	case means("rollforward"):
		p.roll((*runner.Runner).RollForward)
	case modal:
	case means("dismiss"):
		p.dismiss()
	case means("skip"):
		p.pace.held, p.stale = true, true
	case means("fast_skip"), means("shift_K_TAB"):
		p.toggleSkip(true)
	case means("toggle_skip"):
		p.toggleSkip(false)
	case means("toggle_afm"):
		p.pace.auto, p.stale = !p.pace.auto, true
	case means("hide_windows") && in.Kind != runner.Movie:
		p.controls.hidden, p.stale = true, true
	case in.Kind == runner.Menu && len(event.Key) == 1 && '1' <= event.Key[0] && event.Key[0] <= '9' && means(string(event.Key)):
		p.answer(value.Int(event.Key[0] - '1'))
	}
}

// openGameMenu opens the page that a Ren'Py story names, or else Save.
func (p *Player) openGameMenu() {
	name := "save"
	switch v := p.variable("_game_menu_screen").(type) {
	case value.NoneType:
		return
	case value.Str:
		name = strings.TrimSuffix(string(v), "_screen")
	}
	if p.phase == playing {
		p.openPage(name, noArguments)
	}
}

// swipeOf returns the keymap name of the swipe that an event ends, or "".
func (p *Player) swipeOf(event input.Event) string {
	x, y := event.X-p.controls.touch.X, event.Y-p.controls.touch.Y
	switch {
	case !event.Touch || event.Kind != input.Release || math.Hypot(x, y) < swipeLength*p.look.size.H:
		return ""
	case x > math.Abs(y):
		return "rollback"
	case -x > math.Abs(y):
		return "rollforward"
	case y < 0:
		return "game_menu"
	default:
		return "hide_windows"
	}
}
