package player

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/level"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

const (
	tickTime   = time.Second / level.TicksPerSecond
	debugSpeed = 10

	// A press this long, and then two clicks within quickClicks, toggle debug mode.
	longPress, quickClicks = time.Second, time.Second
)

// walk is what the player's hands are doing in an adventure.
type walk struct {
	keys    []input.Key // Those for walking that are down, the latest last.
	pointer float64     // Its x.
	steers  bool        // It is held down on the level.

	spare  time.Duration // Less than a tick.
	strode time.Duration

	inventory, debugging bool
	pressedAt, heldUntil time.Duration
	clicks               int
	frames, rate         int
	countedAt            time.Duration
}

var walkKeys = map[input.Key]int{"a": -1, input.Left: -1, "d": 1, input.Right: 1}

// direction returns the way that the player wants to walk, or 0.
func (p *Player) direction() int {
	w, s := &p.walk, p.walking()
	switch {
	case s == nil || !p.inStory():
		return 0
	case len(w.keys) > 0:
		return walkKeys[w.keys[len(w.keys)-1]]
	case !w.steers:
		return 0
	}
	body := s.moment.Camera.OnStage(s.Walker.BodyAt(p.numberIn(story.WalkerX)))
	if w.pointer < body.X {
		return -1
	} else if w.pointer > body.X+body.W {
		return 1
	}
	return 0
}

// tick hands the story the ticks of some time, through which the controls stood as they do now.
func (p *Player) tick(passed time.Duration) {
	w := &p.walk
	if w.frames++; w.debugging && p.now-w.countedAt >= time.Second {
		w.rate, w.frames, w.countedAt = int(time.Duration(w.frames)*time.Second/(p.now-w.countedAt)), 0, p.now
		p.stale = true
	}
	direction, s := p.direction(), p.walking()
	if direction == 0 {
		p.stale = p.stale || w.strode > 0
		w.spare, w.strode = 0, 0
		return
	}
	x, speed, fired := p.numberIn(story.WalkerX), p.numberIn(story.WalkerSpeed), level.None
	if w.debugging {
		speed += debugSpeed
	}
	to := x
	for w.spare += passed; w.spare >= tickTime && fired == level.None; w.spare -= tickTime {
		x = to
		to, fired = s.Step(x, direction, speed, s.available)
		w.strode += tickTime
	}
	if fired == level.None {
		x = to
	}
	p.runner.SetTime(p.clock())
	p.runner.Tick(field(story.WalkerX, value.Float(x)), field(story.WalkerLeft, value.Bool(direction < 0)))
	if p.stale, p.wait.kept = true, false; fired != level.None {
		// The checkpoint keeps the place a step short, so that rollback cannot carry the
		// character through a trigger.
		_ = p.runner.Set(story.WalkerX, value.Float(to)) // An ordinary variable takes any value.
		p.answer(value.Int(s.Points[fired].ID))
	}
}

// adventureAction runs an action of the level's screens.
func (p *Player) adventureAction(a *value.Record) {
	s, point := p.walking(), int(a.Number("point", 0))
	switch {
	case a.Kind == "Inventory":
		p.walk.inventory = !p.walk.inventory
	case s != nil && point < len(s.Points):
		p.runner.Tick(field(story.WalkerLeft, value.Bool(s.IsLeftOf(point, s.moment.X))))
		p.answer(value.Int(s.Points[point].ID))
	}
}

// noteHands follows what is held, even while a menu has the controls.
func (p *Player) noteHands(event input.Event) {
	w := &p.walk
	if _, walks := walkKeys[event.Key]; walks && !event.Repeat {
		w.keys = slices.DeleteFunc(w.keys, func(key input.Key) bool { return key == event.Key })
		if event.Kind == input.Press && !event.Ctrl && !event.Alt {
			w.keys = append(w.keys, event.Key)
		}
	}
	if event.Kind == input.Move || event.Key == input.MouseLeft {
		w.pointer = event.X
	}
}

// handleAdventure acts on the controls that an adventure has in place of the usual
// ones, and reports whether the event was one.
func (p *Player) handleAdventure(event input.Event) bool {
	w, means := &p.walk, func(names ...string) bool { return meansAny(event, names...) }
	p.noteHands(event)
	steered := w.steers
	w.steers = w.steers && (event.Key != input.MouseLeft || event.Kind != input.Release)
	log := logOn(p.runner.State())
	if !p.inStory() || p.controls.hidden || p.picture.screens.Modal || !p.inAdventure(p.runner.State(), p.runner.Interaction()) {
		return false
	}
	list, height := levelScreen, p.look.size.H
	if log != nil {
		list = linksScreen
	}
	_, walks := walkKeys[event.Key]
	switch {
	case event.Key == input.MouseLeft:
		return p.steer(event, steered)
	case walks:
	case means("any_K_w", "focus_up"), log == nil && means("shift_K_TAB"):
		p.look.engine.Cycle(list, -1)
	case means("any_K_s", "focus_down"), log == nil && means("K_TAB", "pad_x_press"):
		p.look.engine.Cycle(list, 1)
	case means("K_SPACE", "K_RETURN", "pad_a_press") && (log == nil || p.runner.Interaction().Kind == runner.Menu):
		p.pressFocused(list)
	case means("K_e", "pad_y_press"):
		w.inventory = !w.inventory
	case means("K_SLASH"):
		w.debugging = !w.debugging
	case means("any_K_BACKSPACE", "any_pad_leftshoulder_press"):
		p.roll((*runner.Runner).RollBack)
	case means("any_pad_rightshoulder_press"):
		p.roll((*runner.Runner).RollForward)
	case event.Kind == input.Wheel && p.isOver(linksScreen, event):
		p.look.engine.Scroll(linksScreen, "links", -event.Scroll*height/12)
	case event.Kind == input.Wheel:
		p.look.engine.Scroll(dialogScreen, "log", -event.Scroll*height/12)
	case means("any_K_PAGEUP"):
		p.look.engine.Scroll(dialogScreen, "log", -height/2)
	case means("any_K_PAGEDOWN"):
		p.look.engine.Scroll(dialogScreen, "log", height/2)
	default:
		return false
	}
	p.stale = true
	return true
}

// isOver reports whether the pointer is on an element of a screen, or for "" of any.
func (p *Player) isOver(name string, event input.Event) bool {
	return slices.ContainsFunc(p.picture.screens.Regions, func(r screen.Region) bool {
		return (name == "" || r.Key == name) && r.Box.Contains(event.X, event.Y)
	})
}

// pressFocused presses the element of a screen that has the focus, or else gives it to the first.
func (p *Player) pressFocused(name string) {
	if !slices.ContainsFunc(p.picture.screens.Regions, func(r screen.Region) bool { return r.Focused && r.Key == name && r.Kind != "viewport" }) {
		p.look.engine.Cycle(name, 1)
		return
	}
	p.carryOut(p.look.engine.Handle(input.Event{Kind: input.Press, Key: input.Enter}).Triggers, true)
}

// steer takes a press of the pointer on the bare level, and the release that ends it.
func (p *Player) steer(event input.Event, steered bool) bool {
	w := &p.walk
	if event.Kind == input.Press {
		w.pressedAt = p.now
		w.steers = p.walking() != nil && !p.isOver("", event)
		return w.steers
	}
	switch {
	case !steered:
	case p.now-w.pressedAt >= longPress:
		w.heldUntil, w.clicks = p.now, 2
	case w.clicks > 0 && p.now-w.heldUntil <= quickClicks:
		if w.clicks--; w.clicks == 0 {
			w.debugging, p.stale = !w.debugging, true
		}
	}
	return steered
}
