// Package player is everything between a story and a window: the flow of a
// session, the clock, the controls, preferences, saves and the built-in screens.
//
// A Player touches no device. It is stepped with the time and the input events,
// returns a display list, and asks for sound and speech through interfaces, so
// tests play it with none.
package player

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/screen"
)

// Options is what a player needs from outside. Any of it may be left out.
type Options struct {
	Store   save.Store // With no Dir, nothing is read or written.
	Speaker Speaker
	Voice   Voice
	OpenURL func(url string) error
	// Warn hears of what play survives, such as a missing picture.
	Warn func(message string)
	// Seed starts the story's random numbers; 0 draws afresh for each new game.
	Seed uint64
	// Reload reads the game again. Giving it turns on developer mode.
	Reload func() (*runner.Game, diag.List)

	// Files hears which files the game has, as another language or a reload changes them.
	Files func(*assets.Assets)
	// Projector plays movies in place of the engine's own decoders.
	Projector Projector
	// Ahead hears of the sounds that the story may soon play, nearest first.
	Ahead func(files []string)
	// Screenshot takes a screenshot, as a PNG, in place of the save folder.
	Screenshot func(data []byte)
}

// Player plays one game. It is a [display.Game], and is for one goroutine.
type Player struct {
	options    Options
	game       *runner.Game
	adopted    atomic.Pointer[runner.Game] // The same, for other goroutines.
	persistent *runner.Persistent
	look       *look

	preferences map[preference]float64 // Those read from persistent so far.

	phase  phase
	runner *runner.Runner
	wait   wait
	pace   pace
	played time.Duration
	turn   int

	now   time.Duration // As handed to Step.
	epoch time.Duration // The value of now at story time zero.

	overlays overlays
	notes    notes
	controls controls
	walk     walk
	unticked time.Duration // Less than one tick of OnUpdate.
	files    files
	audio    audio
	speech   speech
	console  console

	subtitles subtitles
	recording recording

	picture picture
	stale   bool // The picture no longer shows the state.
	leaving bool
}

// New returns a player at the splash screen or the main menu.
func New(g *runner.Game, o Options) *Player {
	p := newPlayer(o)
	var notice string
	p.persistent, notice = p.files.open(o.Store)
	p.persistent.Slots = func() []string { return slices.Sorted(maps.Keys(p.files.slots)) }
	p.adopt(p.personalise(g))
	p.launch()
	if notice != "" {
		p.inform(notice)
	}
	return p
}

func newPlayer(o Options) *Player {
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if o.Speaker == nil {
		o.Speaker = silence{}
	}
	return &Player{options: o, stale: true}
}

// personalise runs the definitions again for this player's persistent data.
func (p *Player) personalise(g *runner.Game) *runner.Game {
	open := func(g *runner.Game) (*runner.Game, diag.List) { return g.For(p.persistent) }
	if p.files.keeper != nil {
		open = p.files.keeper.Open
	}
	personal, faults := open(g)
	if personal == nil || faults.HasErrors() {
		p.options.Warn(faults.Error())
		return g
	}
	return personal
}

func (p *Player) adopt(g *runner.Game) {
	p.game = g
	p.adopted.Store(g)
	p.look = p.newLook(p.look)
	if p.options.Files != nil {
		p.options.Files(g.Assets)
	}
	if len(g.TranslationFaults) > 0 && (g.TranslationFaults.HasErrors() || p.developing()) {
		p.options.Warn(g.TranslationFaults.Report())
	}
	p.applyPreferences()
}

// Interrupt fails the statement that is running in CPython, if one is. It may be called during a step.
func (p *Player) Interrupt() { p.adopted.Load().StopCPython() }

// clock returns the story time, which animations and screens count in.
func (p *Player) clock() time.Duration { return p.now - p.epoch }

// longestStep bounds the time that one step counts, so that waking a sleeping
// computer neither times out a choice nor adds to the play time.
const longestStep = time.Second

// leaveOut keeps some time from the story's clock. The player's own screens keep
// their places on that clock, or they would count as new and forget a press under way.
func (p *Player) leaveOut(gap time.Duration) {
	p.epoch += gap
	p.notes.since += gap
	if page := p.overlays.page; page != nil {
		page.since += gap
	}
	for _, popup := range p.overlays.popups {
		popup.since += gap
	}
}

// Step implements [display.Game].
func (p *Player) Step(now time.Duration, events []input.Event) display.Frame {
	// A wait for the network may be left out twice, by the page and by the window,
	// which turns the clock back.
	passed := min(max(now-p.now, 0), longestStep)
	p.leaveOut(now - p.now - passed)
	p.now = now
	if p.inStory() {
		p.wait.elapsed += passed
		p.played += passed
		p.files.unsaved += passed
	}
	p.tendFiles()
	quit := p.leaving && len(p.files.waiting) == 0
	if !p.leaving {
		p.tick(passed)
		p.update(passed)
		for _, event := range events {
			p.settle()
			p.handle(event)
		}
		if p.advance(); !p.hurrying() {
			p.present()
		}
	}
	return display.Frame{
		Root: p.picture.root, Stage: p.look.size, Fullscreen: p.Fullscreen(), Pointing: p.picture.screens.Pointing,
		Typing: p.picture.screens.Typing, Captures: p.captures(), Quit: quit, Rest: p.rest(),
	}
}

// present brings what is seen and heard up to date.
func (p *Player) present() {
	p.expireNotes()
	p.caption()
	p.settle()
	p.predict()
	p.sound()
	p.listen()
	p.settle()
	p.speak()
}

// rest returns how long nothing will happen unless the player acts.
func (p *Player) rest() time.Duration {
	in := p.runner.Interaction()
	goesOn := in.Timed || in.Cutscene || in.Kind == runner.Ended || p.pace.auto || p.pace.skipping() || p.wait.hasMore() || p.direction() != 0
	if p.stale || p.leaving || p.inStory() && goesOn {
		return 0
	}
	if p.inStory() && p.runner.Updates() {
		return min(p.picture.next-p.clock(), updateTime-p.unticked)
	}
	if p.subtitles.timed || p.awaitsSound() || p.subtitles.track != "" && p.wait.elapsed < subtitleStep {
		return min(p.picture.next-p.clock(), subtitleStep)
	}
	return p.picture.next - p.clock()
}

// Quit leaves the game as the menu's Quit does, but asks nothing. The window
// closes a step later, once the autosave has its thumbnail.
func (p *Player) Quit() {
	if !p.leaving {
		p.autosave()
		p.leaving = true
	}
}

// Close writes what is still to be stored, and waits until it is.
func (p *Player) Close() error {
	p.runner.Close()
	p.look.projector.Close()
	return p.finishFiles()
}

// Status is what a player is showing, for tests and for other ways of
// presenting a game.
type Status struct {
	Screens     []string // The names of those that take input, from the back.
	Regions     []screen.Region
	Interaction runner.Interaction
	Typing      bool   // The typewriter has not finished the line.
	Changing    bool   // A menu is coming or going.
	Note        string // The notification that is up.
	Subtitle    string
	Message     string // The question or the error that is up.
	Focus       string // What self-voicing says of the focused element.
	Reading     bool   // The story has the player's attention, and no menu is over it.
	Turn        int    // Rises with each interaction, and each press on a screen.
	Skipping    bool
	Auto        bool
}

// Status describes the picture of the last step.
func (p *Player) Status() Status {
	s := Status{
		Regions: p.picture.screens.Regions, Interaction: *p.runner.Interaction(), Note: p.notes.current(),
		Skipping: p.pace.skipping(), Auto: p.pace.auto, Changing: p.picture.change != nil,
		Message: p.message(), Focus: p.picture.screens.Spoken, Reading: p.inStory(), Turn: p.turn,
	}
	s.Subtitle = p.subtitles.text
	_, typed := p.wait.rested(p.typingPace())
	s.Typing = !typed
	for _, instance := range p.picture.instances {
		if !instance.Hidden && !instance.Inert {
			s.Screens = append(s.Screens, instance.Name)
		}
	}
	return s
}

// Fullscreen reports whether the player prefers to fill the screen.
func (p *Player) Fullscreen() bool { return p.isOn(fullscreen) }
