package runner

import (
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// late compiles a line and runs it within its one statement. Where it waits it does so
// by replies, and so is compiled again from the same state.
func (r *Runner) late(s *story.Late) error {
	block, err := s.Compile(func(name string) value.Value {
		v, _ := r.Get(name)
		return v
	})
	if err != nil {
		return err
	}
	return r.runLate(block, s.ID)
}

func (r *Runner) runLate(block story.Block, id string) error {
	return r.walk(block, func(statement story.Statement) error {
		switch s := statement.(type) {
		case *story.Say:
			in, err := r.speak(standingFor(id, s, s.Text))
			if err == nil && in.Line != nil {
				_, err = r.ask(in)
			}
			return err
		case *story.Menu:
			return r.lateMenu(s, id)
		case *story.Input:
			return r.lateInput(s)
		case *story.While: // Each turn waits for the player, so it cannot spin.
			for {
				if again, err := r.holds(s.Condition); err != nil || !again {
					return err
				}
				if err := r.runLate(s.Body, id); err != nil {
					return err
				}
			}
		case *story.Jump:
			return r.jump(s.Target.Label, s.Target.Span)
		}
		return r.accompany(statement)
	})
}

func (r *Runner) lateMenu(s *story.Menu, id string) (err error) {
	var in Interaction
	if s.Caption != nil {
		if in, err = r.speak(standingFor(id, s.Caption, s.Caption.Text)); err != nil {
			return err
		}
	}
	if in.Choices, err = r.offered(s); err != nil || len(in.Choices) == 0 {
		return err
	}
	in.Kind, in.Timed = Menu, false
	answer, err := r.ask(in)
	if err != nil {
		return err
	}
	return r.runLate(s.Choices[in.Choices[answer.(value.Int)].index].Body, id)
}

func (r *Runner) lateInput(s *story.Input) error {
	in, err := r.question(s)
	if err != nil {
		return err
	}
	answer, err := r.ask(in)
	if err != nil {
		return err
	}
	return r.assignInput(s, &in, answer)
}
