package player

import (
	"cmp"
	"math/rand/v2"

	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// phase is where a session is.
type phase uint8

const (
	atSplash phase = iota
	atMainMenu
	atMenuLabel // The story's own main menu.
	playing
)

// inStory reports whether the story has the player's attention.
func (p *Player) inStory() bool {
	return p.phase != atMainMenu && p.overlays.page == nil && len(p.overlays.popups) == 0
}

func (p *Player) launch() {
	if label := p.game.Config.SplashLabel; p.game.HasLabel(label) {
		p.run(atSplash, label)
	} else {
		p.showMainMenu()
	}
}

func (p *Player) showMainMenu() {
	p.listSlots()
	if label := p.game.Config.MainMenuLabel; p.game.HasLabel(label) {
		p.run(atMenuLabel, label)
	} else {
		p.enter(atMainMenu, p.newRunner())
	}
}

// start begins a new game.
func (p *Player) start(label string) {
	p.change(p.game.Config.MenuTransition)
	p.played = 0
	p.run(playing, label)
}

func (p *Player) newSeed() uint64 { return cmp.Or(p.options.Seed, rand.Uint64()) }

func (p *Player) newRunner() *runner.Runner { return runner.New(p.game, p.persistent, p.newSeed()) }

func (p *Player) run(next phase, label string) {
	seed := p.newSeed()
	if next == playing {
		p.beginRecording(label, seed)
	}
	p.enter(next, runner.New(p.game, p.persistent, seed))
	p.runner.Start(label)
	p.follow()
}

// enter leaves everything of the phase before for a runner that is ready to show.
func (p *Player) enter(next phase, r *runner.Runner) {
	if p.runner != nil {
		p.runner.Close()
	}
	p.phase, p.runner = next, r
	p.wait, p.overlays = wait{}, overlays{left: p.now}
	p.controls.hidden, p.files.unsaved = false, 0
	p.look.engine.ResetControls()
	p.playMenuMusic()
	p.arrive()
}

// arrive takes up the story at a point that it has not reached by playing on.
func (p *Player) arrive() {
	p.pace = pace{}
	p.epoch, p.picture.ages = p.now-p.runner.State().Clock, nil
	p.look.engine.Abandon(func(key string) bool {
		_, menu := p.overlays.find(key)
		return !menu
	})
	p.restoreSound()
	p.follow()
}

// ended moves on from a story that has nothing more to run.
func (p *Player) ended() {
	switch p.phase {
	case atSplash:
		p.change(p.game.Config.MenuTransition)
		p.showMainMenu()
	case atMenuLabel:
		p.start(p.game.Config.StartLabel)
	case playing:
		p.recordStep(route.Step{Verb: route.ExpectEnd, Text: p.game.EndingAt(p.runner.State().At)})
		p.change(p.game.Config.EndGameTransition)
		p.showMainMenu()
	case atMainMenu:
	}
}

func (p *Player) leaveForMainMenu() {
	p.autosave()
	p.change(p.game.Config.MenuTransition)
	p.showMainMenu()
}

// follow takes in what the runner has just done.
func (p *Player) follow() {
	p.stale, p.wait.kept = true, false
	if kind := p.runner.Interaction().Kind; p.phase == atMainMenu && kind != runner.Ended && kind != runner.Failed {
		p.played = 0 // A function on the menu has jumped into the story, with the variables it set.
		p.enter(playing, p.runner)
	}
	p.followLanguage()
	p.beginInteraction()
	for _, n := range p.runner.Notices() {
		switch {
		case n.Achievement != nil:
			p.show(p.game.Translate("Achievement:") + " " + p.game.Translate(n.Achievement.Title))
		case n.Transition != nil:
			p.change(n.Transition)
		case n.Action != nil:
			p.sessionAction(screen.Scope{}, n.Action)
		case n.Quit:
			p.leaving = true
		case n.Text != "":
			p.show(n.Text)
		}
	}
}

func (p *Player) beginInteraction() {
	in := p.runner.Interaction()
	if p.wait.begun && in.Serial == p.wait.serial {
		return
	}
	p.wait = wait{begun: true, serial: in.Serial, since: p.clock()}
	p.turn++
	p.overlays.forgetInteraction()
	switch in.Kind {
	case runner.Failed:
		p.autosave()
		p.showError(in.Fault, func() { p.tell((*runner.Runner).Ignore) })
	case runner.Menu:
		p.pace.meetChoice(p.isOn(skipAfterChoices))
		p.autosaveAtMenu()
	case runner.Input, runner.CallScreen:
		p.pace.meetChoice(p.isOn(skipAfterChoices))
		p.autosaveIfOverdue()
	case runner.Say:
		p.autosaveIfOverdue()
	default:
	}
}

// tell has the runner do something at the present time.
func (p *Player) tell(do func(*runner.Runner)) {
	if p.phase == playing {
		p.recording.steps = p.stepsSoFar()
	}
	p.runner.SetTime(p.clock())
	do(p.runner)
	p.settleRecording()
	p.follow()
}

func (p *Player) answer(v value.Value) {
	p.recordAnswer(v)
	// A refusal changes nothing: it is a press that came after its menu had gone.
	p.tell(func(r *runner.Runner) { _ = r.Answer(v) })
}

// roll goes back or forward, to a line that is shown whole.
func (p *Player) roll(move func(*runner.Runner) bool) {
	if !move(p.runner) {
		return
	}
	p.overlays.page, p.overlays.popups = nil, nil
	p.arrive()
	p.wait.whole = true
}
