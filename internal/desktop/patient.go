package desktop

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
)

// longestHold is how long a step may keep the window from its own work.
const longestHold = 200 * time.Millisecond

// patient steps a game on a goroutine of its own, so that a step that waits on CPython
// does not keep the window from being moved or closed.
type patient struct {
	game      display.Game
	interrupt func() // Ends what a step is waiting on.

	stepping bool
	done     chan display.Frame
	last     display.Frame
	waiting  []input.Event // For the next step.
}

func newPatient(game display.Game, interrupt func()) *patient {
	return &patient{game: game, interrupt: interrupt, done: make(chan display.Frame, 1)}
}

// Step implements [display.Game].
func (p *patient) Step(now time.Duration, events []input.Event) display.Frame {
	p.waiting = append(p.waiting, events...)
	hold := longestHold
	if !p.stepping {
		handed := p.waiting
		p.stepping, p.waiting = true, nil
		go func() { p.done <- p.game.Step(now, handed) }()
	} else if hold = time.Millisecond; slices.ContainsFunc(events, func(e input.Event) bool { return e.Kind == input.Close }) {
		p.interrupt()
	}
	select {
	case p.last = <-p.done:
		if p.stepping = false; len(p.waiting) > 0 {
			p.last.Rest = 0
		}
		return p.last
	case <-time.After(hold):
		return display.Frame{Root: p.last.Root, Fullscreen: p.last.Fullscreen, Busy: true}
	}
}

// finish ends the step that is under way, if one is.
func (p *patient) finish() {
	if p.stepping {
		p.interrupt()
		<-p.done
	}
}
