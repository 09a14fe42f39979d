package runner

import (
	"errors"

	"github.com/novella-vn/novella/internal/story"
)

// RunFrom runs on from a state that a tool has taken from a runner of the same
// game, and may have moved. There is no rolling back from there.
func (r *Runner) RunFrom(s State) {
	r.putAt(s)
	r.proceed(nil)
}

// Hold runs one statement, which may be nil, in a state and goes no further, for a
// tool to look at. If the statement does not wait, the runner is left at a pause.
// It is not to be answered.
func (r *Runner) Hold(s State, statement story.Statement) {
	r.putAt(s)
	r.before, r.mayWait, r.turn = r.state.Snapshot(), true, turn{}
	var err error
	if statement != nil {
		in := *r.instruction(s.At)
		in.statement = statement
		err = r.run(&in)
	}
	if !errors.Is(err, errWait) || r.waiting == nil && r.interaction.Kind == Transition {
		r.waiting, err = nil, r.wait(Interaction{Kind: Pause})
	}
	r.stop(err)
}

func (r *Runner) putAt(s State) {
	r.Close()
	r.state, r.shown, r.now = s.Snapshot(), s.Snapshot(), 0
	r.checkpoints, r.undone, r.replies, r.replied, r.waiting = nil, nil, nil, 0, nil
}
