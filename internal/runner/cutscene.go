package runner

import (
	"errors"

	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// cutsceneOf returns the outermost cutscene that a state is in, directly or by a
// call, or nil.
func (p *program) cutsceneOf(s *State) *story.Cutscene {
	if len(p.cutscenes) == 0 {
		return nil
	}
	found := p.cutscenes[s.At]
	for c := s.Calls; c != nil; c = c.Below {
		if outer := p.cutscenes[c.Top.From]; outer != nil {
			found = outer
		}
	}
	return found
}

// playsByItself reports whether a kind of interaction needs no decision.
func (k Kind) playsByItself() bool { return k == Say || k == Pause || k == Transition || k == Movie }

// playing returns the cutscene that a checkpoint plays by itself in, or nil.
func (p *program) playing(c *Checkpoint) *story.Cutscene {
	switch p.code[c.State.At].statement.(type) {
	case *story.Menu, *story.Input, *story.UseScreen:
		return nil
	}
	return p.cutsceneOf(&c.State)
}

// maxSkipped is how many interactions of a cutscene are skipped at once.
const maxSkipped = 100_000

// SkipCutscene runs to the end of the cutscene that is playing, or to the next
// thing in it that the player must decide.
func (r *Runner) SkipCutscene() {
	cutscene := r.game.program.cutsceneOf(&r.state)
	for n := 0; r.interaction.Cutscene && r.game.program.cutsceneOf(&r.state) == cutscene; n++ {
		if n == maxSkipped {
			r.stop(errors.New("the cutscene does not end; is there a loop in it?"))
			return
		}
		_ = r.Answer(value.None) // What plays by itself takes any answer.
	}
}
