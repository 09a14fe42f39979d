package runner

import (
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// View is a scratch copy of a state, for pictures and screens to read. Whatever
// they assign is lost at the next Refresh. It is a [stage.World].
type View struct{ m *machine }

// NewView returns a view with the game's constants alone. The names that extra
// knows, if it is not nil, are added to the story's.
func NewView(g *Game, persistent *Persistent, extra func(name string) (value.Value, bool)) *View {
	v := &View{newMachine(g, persistent)}
	v.m.scratch, v.m.extra = true, extra
	v.Look(&State{Heap: g.heap})
	return v
}

// Look makes v a copy of a snapshot.
func (v *View) Look(s *State) {
	v.m.state = s.Snapshot()
	v.m.turn, v.m.showing = turn{}, nil
	clear(v.m.thawed)
}

// Refresh makes v a copy of what r shows now.
func (v *View) Refresh(r *Runner) {
	v.m.game = r.game
	v.Look(&r.state)
	v.m.showing = new(r.interaction)
	if r.runsAgainAfterAction() {
		// Actions change the state before the statement, so they must see that one.
		v.m.state.Variables, v.m.state.Heap = r.before.Variables, r.before.Heap
	}
}

// Catalog implements [stage.World].
func (v *View) Catalog() *stage.Catalog { return v.m.Catalog() }

// Stage returns what is on stage.
func (v *View) Stage() stage.Stage { return v.m.state.Stage }

// Timeline implements [stage.World].
func (v *View) Timeline(id string) *story.Timeline { return v.m.Timeline(id) }

// Thread implements [stage.World].
func (v *View) Thread() *expr.Thread { return v.m.Thread() }

// Constants implements [stage.World].
func (v *View) Constants() *expr.Thread { return v.m.Constants() }

// Preview returns the stage after a statement that shows something, or false
// for any other. It is how the player finds the pictures that lie ahead.
func (v *View) Preview(statement story.Statement) (stage.Stage, bool) {
	var err error
	switch s := statement.(type) {
	case *story.Show, *story.Scene:
		err = v.m.change(s)
	case *story.Say:
		if len(s.Attributes)+len(s.Temporary) == 0 {
			return stage.Stage{}, false
		}
		_, err = v.m.speak(s)
	default:
		return stage.Stage{}, false
	}
	return v.m.state.Stage, err == nil
}
