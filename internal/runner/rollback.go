package runner

import (
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Checkpoint is a point that the player can come back to.
type Checkpoint struct {
	State   State // Before the statement that waited.
	Replies []Reply
	// Passing marks a wait that ends by itself, which rollback passes over.
	Passing bool
	// Barrier stops rollback from coming back to it, or past it.
	Barrier bool

	answer value.Value // What it was last answered with.
	made   int64       // The bytes of values that the runner had made by then.
}

// spareCheckpoints are kept whatever the rollback limit, for saves to fall back on.
const spareCheckpoints = 8

// addCheckpoint notes that the current interaction comes of running on from a state.
func (r *Runner) addCheckpoint(from State) {
	from.Clock = r.state.Clock // Replies take time too.
	if n := len(r.undone); n > 0 && r.undone[n-1].State.At != from.At {
		r.undone = nil
	}
	c := Checkpoint{State: from, Replies: r.replies[:r.replied], Passing: r.interaction.Timed, made: r.thread.Used.Bytes}
	if p, n := r.game.program, len(r.checkpoints); r.interaction.Cutscene {
		// A cutscene is one step: its first checkpoint.
		c.Passing = n > 0 && p.playing(&r.checkpoints[n-1]) == p.cutsceneOf(&c.State)
	}
	if n := len(r.undone); n > 0 {
		c.answer, r.undone = r.undone[n-1].answer, r.undone[:n-1]
	}
	limit := r.game.Config.RollbackLimit
	if keep := max(limit+1, spareCheckpoints); len(r.checkpoints) >= 2*keep {
		r.checkpoints = slices.Delete(r.checkpoints, 0, len(r.checkpoints)-keep)
	}
	for len(r.checkpoints) > 1 && c.made-r.checkpoints[0].made > maxHeld {
		r.checkpoints = slices.Delete(r.checkpoints, 0, 1) // It may hold on to that much.
	}
	r.checkpoints = append(r.checkpoints, c)
	if i := len(r.checkpoints) - limit - 2; i >= 0 {
		r.checkpoints[i].Barrier = true
	}
}

// noteAnswer keeps the way forward only while the player answers as before.
func (r *Runner) noteAnswer(answer value.Value) {
	if !r.interaction.IsCheckpoint() {
		return
	}
	c := &r.checkpoints[len(r.checkpoints)-1]
	if c.answer == nil || !r.state.Heap.Equal(c.answer, answer) {
		r.undone = nil
	}
	c.answer = answer
	if r.interaction.Kind == Menu && !r.game.Config.RollbackPastChoices {
		c.Barrier = true
	}
}

// rollbackTarget returns the index of the checkpoint that rollback would show,
// or -1.
func (r *Runner) rollbackTarget() int {
	if r.live != nil || !r.game.Config.AllowRollback && r.interaction.Kind != Failed {
		return -1
	}
	i := len(r.checkpoints) - 1
	if r.interaction.IsCheckpoint() {
		i--
	}
	var playing *story.Cutscene // Going back to its start would only play it again.
	if r.interaction.Cutscene {
		playing = r.game.program.cutsceneOf(&r.state)
	}
	for ; i >= 0 && !r.checkpoints[i].Barrier; i-- {
		c := &r.checkpoints[i]
		if playing != nil && r.game.program.playing(c) != playing {
			playing = nil
		}
		if !c.Passing && playing == nil {
			return i
		}
	}
	return -1
}

// CanRollBack reports whether there is anything to roll back to.
func (r *Runner) CanRollBack() bool { return r.rollbackTarget() >= 0 }

// RollBack shows the previous interaction again, and reports whether it could.
func (r *Runner) RollBack() bool {
	target := r.rollbackTarget()
	if target < 0 {
		return false
	}
	for i := len(r.checkpoints) - 1; i > target; i-- {
		r.undone = append(r.undone, r.checkpoints[i])
	}
	c := r.checkpoints[target]
	r.checkpoints = r.checkpoints[:target]
	r.show(c)
	return true
}

// forwardTarget returns the index in undone of the checkpoint that rolling
// forward would show, or -1.
func (r *Runner) forwardTarget() int {
	if !r.interaction.IsCheckpoint() {
		return -1
	}
	i := len(r.undone) - 1
	for i > 0 && r.undone[i].Passing {
		i--
	}
	return i
}

// CanRollForward reports whether the player has rolled back over something.
func (r *Runner) CanRollForward() bool { return r.forwardTarget() >= 0 }

// RollForward goes on as the player did before, and reports whether it could.
// The runner is pure, so the checkpoint that the answer led to is the result of
// giving it again; only persistent data is spared a second change.
func (r *Runner) RollForward() bool {
	target := r.forwardTarget()
	if target < 0 {
		return false
	}
	for i := len(r.undone) - 1; i > target; i-- {
		r.checkpoints = append(r.checkpoints, r.undone[i])
	}
	c := r.undone[target]
	r.undone = r.undone[:target]
	r.show(c)
	return true
}

// show runs the statement of a checkpoint again, which makes it the newest.
func (r *Runner) show(c Checkpoint) {
	if len(c.Replies) == 0 {
		c.State = r.withPointerAway(c.State)
	}
	r.undone = append(r.undone, c)
	r.state, r.replies, r.now = c.State.Snapshot(), c.Replies, c.State.Clock
	r.shown = r.state.Snapshot()
	r.proceed(nil)
	r.notices = nil
}

// Checkpoints returns up to n of the newest checkpoints, the oldest first. They
// may be read from another goroutine while the game goes on. There are none over
// a live script, whose place is not data.
func (r *Runner) Checkpoints(n int) []Checkpoint {
	if r.live != nil {
		return nil
	}
	return slices.Clone(r.checkpoints[max(0, len(r.checkpoints)-n):])
}

// Resume returns a runner at the last of some checkpoints from a save. Each gets
// the defaults that it lacks. If the story has the label afterLoad, it is called
// first.
func Resume(g *Game, persistent *Persistent, checkpoints []Checkpoint, afterLoad string) *Runner {
	r := &Runner{machine: newMachine(g, persistent)}
	for _, c := range checkpoints {
		c.State = g.WithDefaults(persistent, &c.State)
		r.checkpoints = append(r.checkpoints, c)
	}
	last := len(r.checkpoints) - 1
	c := r.checkpoints[last]
	r.checkpoints = r.checkpoints[:last]
	if g.HasLabel(afterLoad) {
		c.State.Calls = c.State.Calls.Push(Call{From: c.State.At, Resume: true})
		c.State.At, c.Replies = g.program.labels[afterLoad], nil
	}
	r.show(c)
	r.undone = nil
	return r
}

// JumpTo leaves the current interaction for a label, as the console does.
func (r *Runner) JumpTo(label string) error {
	if !r.game.HasLabel(label) {
		return r.game.Story.UnknownLabel(diag.Span{}, label)
	}
	r.undone, r.replies = nil, nil
	r.closeCalledScreen()
	r.proceed(r.jump(label, diag.Span{}))
	return nil
}
