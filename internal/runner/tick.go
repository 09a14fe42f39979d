package runner

import "github.com/novella-vn/novella/internal/value"

// Tick sets variables that change with time, such as a walker's place, while the story
// waits on a screen. It makes no checkpoint: the present one takes the values, so a
// save has them and rollback returns to them. They must hold no lists or dicts.
func (r *Runner) Tick(changes ...value.Field) {
	if r.interaction.Kind != CallScreen || r.midway {
		return
	}
	r.undone = nil
	for _, s := range []*State{&r.state, &r.before, &r.shown, &r.checkpoints[len(r.checkpoints)-1].State} {
		for _, f := range changes {
			s.Variables.Set(f.Name, f.Value)
		}
		s.Clock = max(s.Clock, r.now)
		*s = s.Snapshot()
	}
}
