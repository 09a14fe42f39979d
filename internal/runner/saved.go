package runner

import (
	"sync"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// functionResolver returns what finds the functions that a save names among the
// game's own. It searches the story when it is first asked.
func (g *Game) functionResolver() value.Resolver {
	resolver := sync.OnceValue(func() value.Resolver {
		var functions []*expr.Function
		for part := range story.Parts(g.Story.Scripts) {
			if code, ok := part.(interface{ Functions() []*expr.Function }); ok {
				functions = append(functions, code.Functions()...)
			}
		}
		return expr.NewResolver(functions, g.ReadyMade)
	})
	return func(r *value.Reference) (value.Value, bool) { return resolver()(r) }
}

// WithDefaults returns a state from a save with the defaults that it lacks, and its
// prefabs as they now are. A default that fails is an error in play if it is ever read.
func (g *Game) WithDefaults(persistent *Persistent, s *State) State {
	m := newMachine(g, persistent)
	m.scratch, m.state = true, s.Snapshot()
	_ = m.applyDefaults()
	m.refitPrefabs()
	return m.state.Snapshot()
}

// Heap returns the heap that holds the value of one of c's replies.
func (c *Checkpoint) Heap(reply Reply) *value.Heap {
	if reply.state != nil {
		return &reply.state.Heap
	}
	return &c.State.Heap
}
