// Package trace plays a game with no display and makes a transcript of it.
package trace

import (
	"errors"
	"fmt"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/runner"
)

// Options says how to play. docs/commands.md describes each as a flag.
type Options struct {
	Choose    []int
	Inputs    []string
	Draws     []int
	Random    bool
	Pauses    bool
	Seed      uint64
	StopAfter int // 0 plays to the end.
	Back      int
	Save      string
	Load      string
	Menu      string
	SaveDir   string

	Playthroughs int // 0 is 1.

	// Notify, if set, receives what belongs in no record, such as that a save was
	// placed only approximately.
	Notify func(message string)
	// Step, if set, hears of each position before it runs.
	Step func(at runner.Position)
}

// ChoiceError is an answer that was not on offer: a fault of the
// options, not of the game.
type ChoiceError struct{ error }

// Run plays a game and hands each record to emit. The session is left where the
// trace stopped, and is nil only if the game could not begin. An error, unless it
// is emit's own, has also been the last record.
func Run(g *runner.Game, o Options, emit func(Record) error) (*headless.Session, error) {
	session, err := headless.Open(g, o.SaveDir, o.Seed, o.Notify)
	last := Error
	if err == nil {
		last, err = newTracer(session, o, emit).run()
		if flushed := session.Flush(); err == nil {
			err = flushed
		}
	}
	if err != nil {
		_ = emit(Record{Kind: Error, Message: err.Error()}) // The first error is the one to report.
		return session, err
	}
	return session, emit(Record{Kind: last})
}

// run plays, rolls back and saves, and returns the kind of the last record.
func (t *tracer) run() (last string, err error) {
	t.session.SetWatch(runner.Watch{Step: t.Step})
	if len(t.Draws) > 0 {
		t.session.SetWatch(runner.Watch{Step: t.Step, Draw: t.draw, Seed: t.Seed})
		t.session.Renew(t.Seed) // The defaults may draw.
	}
	switch {
	case t.Load != "":
		err = t.session.Load(t.Load)
	case t.Menu != "":
		err = t.session.BeginAtMenu(t.Menu)
	default:
		t.session.Begin()
	}
	if err != nil {
		return "", err
	}
	if last, err = t.play(); err != nil {
		return "", err
	}
	for n := range t.Back {
		if !t.stepBack() {
			t.notify(fmt.Sprintf("the story could be rolled back only %d of %d times", n, t.Back))
			break
		}
		last = Stopped
		if err := t.emitAgain(); err != nil {
			return "", err
		}
	}
	switch {
	case t.Save == "":
		return last, nil
	case t.session.AtMenu():
		return "", errors.New("nothing was saved: the trace stopped before the story began")
	case last == End:
		return "", errors.New("nothing was saved: the story ended before the trace stopped")
	}
	return last, t.session.Save(t.Save)
}

// stepBack rolls back to the previous interaction that has a record, if any has.
func (t *tracer) stepBack() bool {
	for passed := 0; ; passed++ {
		if !t.session.RollBack() {
			for range passed {
				t.session.RollForward()
			}
			return false
		}
		if t.session.Interaction().Kind != runner.Pause {
			return true
		}
	}
}

func (t *tracer) notify(message string) {
	if t.Notify != nil {
		t.Notify(message)
	}
}
