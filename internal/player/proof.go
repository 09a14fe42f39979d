package player

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/text"
)

// Proofer lays out a runner's lines and menus as a player would see them.
type Proofer struct {
	p     *Player
	texts []screen.Text
}

// NewProofer returns a proofer for whatever r shows from now on. It must be closed.
func NewProofer(r *runner.Runner) *Proofer {
	p := newPlayer(Options{})
	p.persistent, p.runner, p.phase = r.Persistent(), r, playing
	p.adopt(r.Game())
	p.look.host.reveal = func(*text.Layout) text.Reveal { return text.Reveal{} }
	f := &Proofer{p: p}
	p.look.engine.OnText = func(t screen.Text) { f.texts = append(f.texts, t) }
	return f
}

// Texts returns the texts of the dialogue window and the menu, which last until the
// next call, and whether they have come to rest.
func (f *Proofer) Texts() (texts []screen.Text, still bool) {
	const settled = time.Minute
	p, l := f.p, f.p.look
	l.host.Refresh(p.runner)
	l.painter.Stage = p.runner.State().Stage
	state := *p.runner.State()
	state.Screens = nil
	instances := slices.DeleteFunc(p.storyInstances(&state, p.runner.Interaction()), func(i screen.Instance) bool {
		return i.Name == "quick_menu"
	})
	f.texts = f.texts[:0]
	frame := l.engine.Layout(l.host, instances, settled)
	return f.texts, frame.Next == display.Never
}

// Close releases what the proofer holds.
func (f *Proofer) Close() { f.p.look.projector.Close() }
