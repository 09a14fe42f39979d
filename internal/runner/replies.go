package runner

import (
	"errors"
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

// Reply is the answer to a call that waited inside a statement, such as
// renpy.input. An evaluation cannot be kept, so the statement runs again from
// its start and is given its replies so far.
type Reply struct {
	// Value is nil in the last reply if screens have acted but nothing has answered.
	Value value.Value
	// Before and After are the state on each side of what screens did meanwhile, if
	// they did anything.
	Before, After *State
	// Saved stands for those two in a reply from a save.
	Saved interface{ Apply(*State) error }

	state *State // As the answer left it. A save drops it.
}

// ask waits for the player in the middle of an expression.
func (m *machine) ask(in Interaction) (value.Value, error) {
	if !m.mayWait {
		return nil, errors.New("the story cannot wait for the player here")
	}
	if m.replied < len(m.replies) {
		if v := m.replies[m.replied].Value; v != nil && in.accepts(v) != nil {
			m.replies = m.replies[:m.replied] // From a save of another version of the code.
		}
	}
	if m.replied == len(m.replies) {
		m.waiting = &in
		return nil, errWait
	}
	reply := m.replies[m.replied]
	m.replied++
	if reply.state != nil {
		m.state = reply.state.Snapshot()
		m.reword()
	} else if reply.Saved != nil {
		reply.Before = new(m.state.Snapshot())
		if err := reply.Saved.Apply(&m.state); err != nil {
			return nil, err
		}
	}
	if reply.Value == nil {
		m.waiting, m.unacted = &in, reply.Before
		return nil, errWait
	}
	if reply.state == nil {
		m.finish(&in)
	}
	return reply.Value, nil
}

// answered returns the replies that have an answer.
func answered(replies []Reply) []Reply {
	if n := len(replies); n > 0 && replies[n-1].Value == nil {
		return replies[:n-1]
	}
	return replies
}

// noteReply keeps how the current wait stands, and its answer if it has one.
func (r *Runner) noteReply(answer value.Value) {
	reply := Reply{Value: answer, Before: r.unacted}
	if reply.Before != nil {
		reply.After = new(r.state.Snapshot())
	}
	if answer != nil {
		r.finish(&r.interaction)
	}
	reply.state = new(r.state.Snapshot())
	r.replies = append(slices.Clip(answered(r.replies)), reply)
	r.replied = len(r.replies)
}

// replyWith runs the statement again with one more reply.
func (r *Runner) replyWith(answer value.Value) {
	r.noteReply(answer)
	r.state = r.before.Snapshot()
	r.proceed(nil)
}
