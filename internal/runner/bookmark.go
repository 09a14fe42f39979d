package runner

import (
	"maps"
	"slices"
	"strings"
)

// Bookmark is a runner at one interaction, with its persistent data and without its
// past. It never changes, so any runner of the same game may go on from it, on any
// goroutine.
type Bookmark struct {
	state, before       State
	interaction         Interaction
	midway, restartable bool
	replies             []Reply
	serial              uint64
	persistent          *Persistent
}

// Bookmark returns where the story is. It returns nil in a live script, whose place
// is not data.
func (r *Runner) Bookmark() *Bookmark {
	if r.live != nil {
		return nil
	}
	b := &Bookmark{
		state: r.state.Snapshot(), before: r.before, interaction: r.interaction, midway: r.midway,
		restartable: r.restartable, replies: slices.Clip(answered(r.replies)), serial: r.serial, persistent: r.bookmarked,
	}
	b.state.History, b.before.History, b.interaction.From = nil, nil, nil
	if b.persistent == nil || b.persistent.Revision != r.persistent.Revision {
		b.persistent = r.persistent.Clone()
	}
	return b
}

// GoTo puts the runner at a bookmark. There is no rolling back from there.
func (r *Runner) GoTo(b *Bookmark) {
	r.Close()
	r.state, r.before, r.shown, r.interaction = b.state, b.before, b.state, b.interaction
	r.midway, r.restartable, r.replies, r.replied = b.midway, b.restartable, b.replies, len(b.replies)
	r.serial, r.now, r.notices, r.undone = b.serial, 0, nil, nil
	r.checkpoints = append(r.checkpoints[:0], Checkpoint{State: b.before, Replies: b.replies, Barrier: true})
	if r.bookmarked != b.persistent || r.persistent.Revision != b.persistent.Revision {
		*r.persistent, r.bookmarked = *b.persistent.Clone(), b.persistent
	}
}

// Midway returns, for an interaction inside a statement, the states that the
// statement will meet when it runs again, and the answers that it will be given.
// There are none for any other interaction.
func (r *Runner) Midway() (states []*State, replies []Reply) {
	if !r.midway {
		return nil, nil
	}
	states = append(states, &r.before)
	replies = answered(r.replies)
	for _, reply := range replies {
		if reply.state != nil {
			states = append(states, reply.state)
		}
	}
	return states, replies
}

// Successors returns the positions that may run straight after one, as far as the
// statement there names them. Those of a call are its label and what it returns to.
func (g *Game) Successors(at Position) []Position { return g.program.successors(at) }

// Positions returns how many positions the story has.
func (g *Game) Positions() int { return len(g.program.code) }

// Clone returns a copy that is independent of p.
func (p *Persistent) Clone() *Persistent {
	return &Persistent{
		Lines: maps.Clone(p.Lines), Images: maps.Clone(p.Images), Audio: maps.Clone(p.Audio),
		Labels: maps.Clone(p.Labels), Choices: maps.Clone(p.Choices), Achievements: maps.Clone(p.Achievements),
		Variables: maps.Clone(p.Variables), Preferences: maps.Clone(p.Preferences), Revision: p.Revision,
	}
}

// EndingAt returns the name of the ending that a story has come to if it stops at a
// position: the last label above it that the author wrote.
func (g *Game) EndingAt(at Position) string {
	name := g.LabelAt(at)
	// Ren'Py's tools give each call a label to return to.
	for strings.HasPrefix(name, "_call_") && g.program.labels[name] > 0 {
		name = g.LabelAt(g.program.labels[name] - 1)
	}
	return name
}
