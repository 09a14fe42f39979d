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
	Value value.Value
	// state is as the answer left it, with whatever screens changed meanwhile. A
	// save drops it.
	state *State
}

// ask waits for the player in the middle of an expression.
func (m *machine) ask(in Interaction) (value.Value, error) {
	if !m.mayWait {
		return nil, errors.New("the story cannot wait for the player here")
	}
	if m.replied < len(m.replies) && in.accepts(m.replies[m.replied].Value) != nil {
		m.replies = m.replies[:m.replied] // From a save of another version of the code.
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
	} else {
		m.finish(&in)
	}
	return reply.Value, nil
}

// replyWith runs the statement again with one more reply.
func (r *Runner) replyWith(answer value.Value) {
	r.finish(&r.interaction)
	state := r.state.Snapshot()
	r.replies = append(slices.Clip(r.replies), Reply{answer, &state})
	r.state = r.before.Snapshot()
	r.proceed(nil)
}
