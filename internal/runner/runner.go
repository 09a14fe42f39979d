// Package runner is the story's virtual machine. It runs statements until one
// needs the player, and waits on that interaction.
//
// It is pure: it draws nothing, plays nothing and reads no clock, and the same
// game, seed and answers give the same state everywhere. A checkpoint is the
// state before a statement, so rollback and loading run that statement again.
package runner

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Runner plays one playthrough of a game. It is not safe for concurrent use.
type Runner struct {
	*machine
	before      State // As the current statement found it.
	interaction Interaction
	midway      bool // The interaction is a call inside an expression.
	// restartable means that its statement did nothing before that call, so that it
	// can start again from whatever screens make of the state.
	restartable bool
	now         time.Duration
	serial      uint64
	collectedAt int64 // The bytes of values that had been made at the last collection.

	checkpoints []Checkpoint // Oldest first; the last is the current one, if any is.
	undone      []Checkpoint // Rolled back over, the nearest last.

	bookmarked *Persistent // What the persistent data was last copied from.

	updates updates

	live *live // The live script that the story is in, or will return to.
}

// New returns a runner with the variables of a new game. Nothing runs until
// Start.
func New(g *Game, persistent *Persistent, seed uint64) *Runner {
	r := &Runner{machine: newMachine(g, persistent)}
	r.Renew(seed)
	return r
}

// Renew gives r the variables of a new game.
func (r *Runner) Renew(seed uint64) {
	r.Close()
	r.interaction, r.midway, r.serial, r.now = Interaction{}, false, 0, 0
	r.updates = updates{}
	r.state = State{Heap: r.game.heap.Snapshot(), Random: seed}
	faults := r.applyDefaults()
	r.before = r.state.Snapshot()
	if len(faults) > 0 {
		r.interaction = Interaction{Kind: Failed, Fault: faults[0]}
	}
}

// Start runs from a label, keeping the variables and the stage as they are.
// There is no rolling back to before it.
func (r *Runner) Start(label string) {
	if r.interaction.Kind == Failed && r.serial == 0 {
		return
	}
	r.state = r.before.Snapshot()
	r.state.Calls, r.checkpoints, r.undone, r.replies = nil, nil, nil, nil
	r.closeCalledScreen()
	r.shown = r.state.Snapshot()
	outcome := r.jump(label, diag.Span{})
	if r.serial == 0 && errors.Is(outcome, errMoved) {
		outcome = r.handleGlobally(OnInit, "")
	}
	r.proceed(outcome)
}

// End leaves the story, as the player does for the main menu.
func (r *Runner) End() { r.proceed(errEnded) }

// Game returns the game being played.
func (r *Runner) Game() *Game { return r.game }

// Persistent returns the player's persistent data.
func (r *Runner) Persistent() *Persistent { return r.persistent }

// Interaction returns what the story waits for. It must not be changed.
func (r *Runner) Interaction() *Interaction { return &r.interaction }

// State returns the state as the player should see it. It must not be changed.
func (r *Runner) State() *State { return &r.state }

// SetTime hands in the story time, at which the next answer or action happens.
func (r *Runner) SetTime(now time.Duration) { r.now = now }

// Notices returns the notices sent since it was last called.
func (r *Runner) Notices() []Notice {
	notices := r.notices
	r.notices = nil
	return notices
}

// Answer ends the interaction and runs on to the next. See [Kind] for the
// answers. A wrong one is refused and changes nothing.
func (r *Runner) Answer(answer value.Value) error {
	in := &r.interaction
	if err := in.accepts(answer); err != nil {
		return err
	}
	r.noteAnswer(answer)
	r.state.Clock = max(r.state.Clock, r.now)
	if r.midway {
		r.replyWith(answer)
	} else {
		r.replies = nil
		r.proceed(r.finishStatement(in, answer))
	}
	return nil
}

func (in *Interaction) accepts(answer value.Value) error {
	switch in.Kind {
	case Ended, Failed:
		return errors.New("the story is not waiting for an answer")
	case Menu:
		if i, ok := answer.(value.Int); !ok || i < 0 || int(i) >= len(in.Choices) {
			return fmt.Errorf("there is no choice %v among the %d offered", answer, len(in.Choices))
		}
	case Input:
		if _, ok := answer.(value.Str); !ok {
			return errors.New("an input is answered with text")
		}
	}
	return nil
}

// Ignore passes over the statement that failed.
func (r *Runner) Ignore() {
	if r.interaction.Kind != Failed || r.serial == 0 {
		return
	}
	if r.game.program.code[r.state.At].op == opEnd {
		r.proceed(errEnded)
		return
	}
	r.state.At = r.game.program.next(r.state.At)
	r.replies = nil
	r.proceed(nil)
}

// Signals that leave the running statement, through any Python in between.
var (
	errWait  = errors.New("waiting for the player")
	errMoved = errors.New("the story has moved on") // By a jump, a call or a return.
	errEnded = errors.New("the story has ended")
)

// proceed runs statements until one waits, given how the last one came out.
func (r *Runner) proceed(outcome error) {
	since := r.thread.Used.Steps
	for count := 0; ; count++ {
		if outcome == nil || errors.Is(outcome, errMoved) {
			outcome = cmp.Or(r.lateFault, r.settleObjects(), r.storePersistent(), r.withinLimits(since))
		}
		// An object that came or went may have jumped.
		if r.lateFault = nil; outcome != nil && !errors.Is(outcome, errMoved) {
			r.stop(outcome)
			return
		}
		if count > 0 {
			r.replies = nil
		}
		r.collect()
		r.reword()
		r.before, r.replied, r.waiting, r.unacted = r.state.Snapshot(), 0, nil, nil
		if count >= MaxStatements {
			outcome = errEndless
		} else {
			outcome = r.step()
		}
	}
}

func (r *Runner) collect() {
	// The heap counts items, and a few dead ones may hold long texts.
	made := r.thread.Used.Bytes
	if (r.state.Heap.NeedsCollection() || made-r.collectedAt > maxHeld) && r.replies == nil {
		r.collectedAt = made
		r.state.Heap.Collect(r.state.roots(r.game.constants))
	}
}

// stop makes the reason that the story stopped into the current interaction.
func (r *Runner) stop(reason error) {
	r.midway = r.waiting != nil
	switch {
	case r.midway && errors.Is(reason, errWait):
		r.interaction, r.restartable = *r.waiting, r.replied == 0 && r.state.holdsSameData(&r.before)
	case errors.Is(reason, errWait):
	case errors.Is(reason, errEnded):
		_ = r.storePersistent() // Nothing can be done about it after the end.
		r.interaction, r.before = Interaction{Kind: Ended}, r.state.Snapshot()
	default:
		r.state = r.before.Snapshot()
		r.interaction, r.midway = Interaction{Kind: Failed, Fault: r.storyError(reason)}, false
	}
	r.settleLive()
	clear(r.thawed)
	r.mayWait, r.waiting = false, nil
	r.serial++
	r.interaction.Serial = r.serial
	r.interaction.Cutscene = r.interaction.Kind.playsByItself() && r.game.program.cutsceneOf(&r.state) != nil
	r.shown = r.state.Snapshot()
	if n := len(r.checkpoints); r.blocked && n > 0 {
		r.checkpoints[n-1].Barrier = true
	}
	r.blocked = false
	if r.interaction.IsCheckpoint() {
		r.addCheckpoint(r.before)
	}
}

// wait ends the statement with an interaction.
func (r *Runner) wait(in Interaction) error {
	r.interaction = in
	return errWait
}
