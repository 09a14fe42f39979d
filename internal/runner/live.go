package runner

import (
	"runtime"
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// LiveScript is Go code that tells the story. It has a goroutine of its own, but
// runs only while the runner waits for it, so it may use the thread. play returns
// once a statement is done, and ends the goroutine if the story has left the
// script. The statement holds no blocks, but for the empty ones of choices.
type LiveScript func(t *expr.Thread, play func(story.Statement)) error

// liveSlots is the room after a Live statement's opLive for the statement being
// played: its transition, itself, and the way back for the next.
const liveSlots = 3

// live is a live script in progress. The program is shared, so the instructions
// that it plays are laid over the slots for this runner alone.
type live struct {
	at   Position // Of the opLive.
	code []instruction

	resume     chan struct{}        // Closed to stop the script.
	statements chan story.Statement // Closed when its goroutine ends.
	err        error
}

// HasGoCode reports whether Go code may read and set the story's variables.
func (g *Game) HasGoCode() bool {
	return len(g.source.Commands)+len(g.source.Functions) > 0 || g.source.Live != nil
}

func (p *program) live(s *story.Live) {
	for range 1 + liveSlots {
		p.emit(s, opLive)
	}
}

// instruction returns what this runner does at a position.
func (r *Runner) instruction(at Position) *instruction {
	if l := r.live; l != nil && at > l.at && int(at-l.at) <= len(l.code) {
		return &l.code[at-l.at-1]
	}
	return &r.game.program.code[at]
}

// beginLive starts the live script, in place of any run of it that is under way.
func (r *Runner) beginLive() {
	for r.live != nil && r.live.isCalling(&r.state) {
		r.popCall()
	}
	r.Close()
	l := &live{at: r.state.At + 1, resume: make(chan struct{}), statements: make(chan story.Statement)}
	r.live = l
	go l.run(r.game.source.Live, &r.thread)
}

func (l *live) run(script LiveScript, t *expr.Thread) {
	defer close(l.statements)
	wait := func() {
		if _, ok := <-l.resume; !ok {
			runtime.Goexit() // It runs what the script has deferred, and no recover stops it.
		}
	}
	wait()
	l.err = script(t, func(s story.Statement) {
		l.statements <- s
		wait()
	})
}

// stepLive lets the live script run as far as its next statement.
func (r *Runner) stepLive() error {
	l := r.live
	l.code = nil
	var s story.Statement
	select {
	case l.resume <- struct{}{}:
		s = <-l.statements
	case <-l.statements: // It failed, and the player has ignored that.
	}
	if s == nil {
		if err := l.err; err != nil {
			l.err = nil
			l.code = []instruction{{op: opGoto, after: l.at}}
			return err
		}
		return r.leave(value.None)
	}
	l.lay(s)
	return nil
}

func (l *live) lay(s story.Statement) {
	l.code = []instruction{{statement: s, op: opRun}}
	transition, first := transitionOf(s)
	if clause := (instruction{statement: s, op: opTransition}); transition != nil && first {
		l.code = slices.Insert(l.code, 0, clause)
	} else if transition != nil {
		l.code = append(l.code, clause)
	}
	if menu, ok := s.(*story.Menu); ok {
		in := &l.code[slices.IndexFunc(l.code, func(in instruction) bool { return in.op == opRun })]
		in.after, in.blocks = l.at, slices.Repeat([]Position{l.at}, len(menu.Choices))
	}
	l.code = append(l.code, instruction{statement: s, op: opGoto, after: l.at})
}

func (l *live) holds(at Position) bool { return at >= l.at && at <= l.at+liveSlots }

func (l *live) isCalling(s *State) bool {
	for c := s.Calls; c != nil; c = c.Below {
		if l.holds(c.Top.From) {
			return true
		}
	}
	return false
}

// settleLive stops a live script that the story can no longer come back to.
func (r *Runner) settleLive() {
	if l := r.live; l != nil && (r.interaction.Kind == Ended || !l.holds(r.state.At) && !l.isCalling(&r.state)) {
		r.Close()
	}
}

// Close stops the live script, if one is running, and waits for its goroutine to
// end. A runner that is dropped must be closed, and is not used again.
func (r *Runner) Close() {
	if r.live == nil {
		return
	}
	close(r.live.resume)
	for range r.live.statements { //nolint:revive // What it plays in deferred calls is dropped.
	}
	r.live, r.checkpoints, r.undone = nil, nil, nil
}
