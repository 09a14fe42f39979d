package player

import (
	"time"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// skipDelay is how long ordinary skipping shows each line.
	skipDelay = 30 * time.Millisecond
	// mostPassed bounds the interactions passed in one step, so that the window
	// still answers during a fast skip.
	mostPassed = 8192
	// glimpseGap is how often a long fast skip shows where it has got to.
	glimpseGap = 500 * time.Millisecond

	// Auto-forward gives autoSpan characters the preferred time, and counts every
	// line as autoBonus characters longer than it is.
	autoSpan  = 250
	autoBonus = 25
)

// pace is the ways in which the story goes on without a click.
type pace struct {
	held, toggled, fast bool // The three ways to skip.
	auto                bool
	glimpsed            time.Duration // When the fast skip began, or was last drawn.
}

func (s *pace) skipping() bool { return s.held || s.toggled || s.fast }

func (s *pace) stopSkipping() { *s = pace{auto: s.auto} }

// meetChoice ends skipping, unless the player prefers to go on after choosing.
// A held key goes on counting.
func (s *pace) meetChoice(goOn bool) { s.toggled, s.fast = s.toggled && goOn, false }

// advance passes the interactions that end without a click.
func (p *Player) advance() {
	for range mostPassed {
		in := p.runner.Interaction()
		switch {
		case !p.inStory() || p.leaving || p.controls.hidden:
			return
		case in.Kind == runner.Ended:
			// One phase a step: a main menu label that starts an empty story never waits.
			p.ended()
			return
		case p.skipped(in) || p.over(in):
			p.answer(value.None)
		default:
			return
		}
	}
}

// hurrying reports whether a fast skip that is under way can do without drawing this step.
func (p *Player) hurrying() bool {
	if !p.pace.fast || !p.inStory() || p.controls.hidden || !p.maySkip(p.runner.Interaction()) {
		return false
	}
	if p.now-p.pace.glimpsed < glimpseGap {
		return true
	}
	p.pace.glimpsed = p.now
	return false
}

// maySkip reports whether skipping can pass over an interaction.
func (p *Player) maySkip(in *runner.Interaction) bool {
	switch in.Kind {
	case runner.Say:
		return in.Seen || p.isOn(skipUnseen)
	case runner.Pause, runner.Movie:
		return !in.Unskippable
	default:
		return in.Kind == runner.Transition
	}
}

func (p *Player) skipped(in *runner.Interaction) bool {
	if !p.pace.skipping() {
		return false
	}
	if !p.maySkip(in) {
		if in.Kind == runner.Say {
			p.pace.stopSkipping()
			p.stale = true
		}
		return false
	}
	return p.pace.fast || in.Kind != runner.Say || p.wait.elapsed >= skipDelay
}

// over reports whether an interaction has run its time.
func (p *Player) over(in *runner.Interaction) bool {
	w := &p.wait
	switch in.Kind {
	case runner.Say:
		return w.drawn && p.lineOver(in)
	case runner.Pause:
		if in.Timed {
			return w.elapsed >= in.Duration
		}
		return p.pace.auto && w.elapsed >= p.readingTime(0)
	case runner.Transition:
		length, _ := builtin.TransitionDuration(p.preferred(in.Transition))
		return w.elapsed >= length
	case runner.Movie:
		return w.finished
	default:
		return false
	}
}

// lineOver moves the typewriter through the parts that go on by themselves, and
// reports whether the last one does.
func (p *Player) lineOver(in *runner.Interaction) bool {
	w := &p.wait
	rested, typed := w.rested(p.typingPace())
	if !typed {
		return false
	}
	delay, timed := in.Duration, in.Timed
	if w.hasMore() {
		delay, timed = w.line.Wait(w.part)
	}
	if !timed && (p.pace.auto || in.Cutscene) && (w.hasMore() || !p.beingSpoken()) {
		length := utf8.RuneCountInString(markup.Plain(in.Line.Text))
		delay, timed = p.readingTime(length/w.parts()), true
	}
	if !timed || rested < delay || in.Line.Character.Get("reveal") != nil && p.beingSpoken() {
		return false
	}
	if w.hasMore() {
		w.nextPart()
		p.stale = true
		return false
	}
	return true
}

func (p *Player) readingTime(characters int) time.Duration {
	return time.Duration(p.preference(autoTime) * float64(time.Second) * float64(characters+autoBonus) / autoSpan)
}

// FinishTyping shows what is left of a line that is being typed, so that a click passes it.
func (p *Player) FinishTyping() {
	if _, typed := p.wait.rested(p.typingPace()); !typed {
		p.wait.hurry(p.typingPace())
		p.stale = true
	}
}

// dismiss is a click on the story.
func (p *Player) dismiss() {
	in, w := p.runner.Interaction(), &p.wait
	p.stale = true
	if p.pace.toggled || p.pace.fast {
		p.pace.stopSkipping()
		return
	}
	_, typed := w.rested(p.typingPace())
	switch {
	case in.Cutscene:
		p.tell(func(r *runner.Runner) { r.SkipCutscene() })
	case !typed:
		w.hurry(p.typingPace())
	case in.Kind == runner.Say && w.hasMore():
		w.nextPart()
	case in.Kind == runner.Say, in.Kind == runner.Transition,
		(in.Kind == runner.Pause || in.Kind == runner.Movie) && !in.Unskippable:
		p.answer(value.None)
	}
}

// toggleSkip starts or stops skipping. A fast skip draws next to nothing on its way
// to the next choice.
func (p *Player) toggleSkip(fast bool) {
	p.stale = true
	if (p.pace.toggled || p.pace.fast) && !fast {
		p.pace.stopSkipping()
		return
	}
	p.closePage()
	p.pace.toggled, p.pace.fast, p.pace.glimpsed = !fast, fast, p.now
}
