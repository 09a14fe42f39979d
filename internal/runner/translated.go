package runner

import (
	"errors"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// A translate block runs within the one statement that it stands for. Where it
// waits more than once it does so by replies, as Python does.

// sayBlock runs the translation of the line of an id.
func (r *Runner) sayBlock(block story.Block, id string) error {
	for _, reply := range r.replies {
		if reply.state != nil && reply.state.Language != r.game.Language {
			r.replies = nil // They answered another block.
		}
	}
	said := 0
	return r.walk(block, func(statement story.Statement) error {
		s, isLine := statement.(*story.Say)
		if !isLine {
			return r.accompany(statement)
		}
		in, err := r.speak(standingFor(id, s, s.Text))
		if err != nil || in.Line == nil {
			return err
		}
		if said++; said > 1 {
			in.Line.lastPhrase().Follows = true
		}
		switch {
		case passes(s, in.Line):
			r.hold(&in)
		case statement == block[len(block)-1] && r.replied == 0:
			err = r.wait(in)
		default:
			_, err = r.ask(in)
		}
		return err
	})
}

// standingFor returns a copy of s that has another line's id, and a text.
func standingFor(id string, s *story.Say, text string) *story.Say {
	c := *s
	c.ID, c.Text = id, text
	return &c
}

// walk visits the statements of a translate block that its conditions lead to.
func (m *machine) walk(block story.Block, visit func(story.Statement) error) error {
	for _, statement := range block {
		var err error
		if s, ok := statement.(*story.If); !ok {
			err = visit(statement)
		} else if i, failed := m.branch(s); failed != nil || i < 0 {
			err = failed
		} else {
			err = m.walk(s.Branches[i].Body, visit)
		}
		if err != nil {
			return placedAt(err, statement.Place())
		}
	}
	return nil
}

// placedAt points a story error at the translation, not at the line it stands for.
func placedAt(err error, span diag.Span) error {
	if errors.Is(err, errWait) || errors.Is(err, errMoved) || errors.Is(err, errEnded) {
		return err
	}
	return diagnose(err, span, "story-error")
}

// accompany runs a statement of a translate block that is not a line.
func (m *machine) accompany(statement story.Statement) error {
	switch s := statement.(type) {
	case *story.With:
		return m.askTransition(s.Transition)
	case *story.Pause:
		seconds, err := m.eval(s.Seconds)
		if err == nil {
			_, err = m.pauseFunction(call{Record: value.NewRecord("", value.Field{Name: "delay", Value: seconds})})
		}
		return err
	}
	if err := m.change(statement); err != nil {
		return err
	}
	if transition, _ := transitionOf(statement); transition != nil {
		return m.askTransition(transition)
	}
	return nil
}

func (m *machine) askTransition(e *expr.Expr) error {
	v, err := m.eval(e)
	if err != nil {
		return err
	}
	in, err := m.transitionTo(v)
	if err == nil && in.Kind == Transition {
		_, err = m.ask(in)
	}
	return err
}

// inOneLine returns the lines of a translate block as one, for a caption or a
// choice, or nil if it has none. What else it holds is run unless it would wait.
func (m *machine) inOneLine(block story.Block, id string) (*story.Say, error) {
	var first *story.Say
	var texts []string
	err := m.walk(block, func(statement story.Statement) error {
		s, isLine := statement.(*story.Say)
		if !isLine {
			return m.change(statement)
		}
		if texts = append(texts, s.Text); first == nil {
			first = s
		}
		return nil
	})
	if err != nil || first == nil {
		return nil, err
	}
	return standingFor(id, first, strings.Join(texts, "\n")), nil
}

// byStrings returns a line that has no block as the translation's strings have it.
func (m *machine) byStrings(s *story.Say) *story.Say {
	if text := m.game.Translate(s.Text); text != s.Text {
		return standingFor(s.ID, s, text)
	}
	return s
}

// speakCaption is speak for the caption of a menu.
func (m *machine) speakCaption(s *story.Say) (Interaction, error) {
	if block, ok := m.game.translation.Lines[s.ID]; ok {
		translated, err := m.inOneLine(block, s.ID)
		if translated == nil {
			return Interaction{}, err
		}
		return m.speak(translated)
	}
	return m.speak(standingFor(s.ID, s, m.game.TranslateLines(s.Text)))
}

// choiceText returns a choice as the player reads it.
func (m *machine) choiceText(choice *story.Choice) (string, error) {
	text := m.game.Translate(choice.Text)
	translated, err := m.inOneLine(m.game.translation.Lines[choice.ID], choice.ID)
	if err != nil {
		return "", err
	}
	if translated != nil {
		text = translated.Text
	}
	text, _, err = m.interpolate(text, choice.ID)
	return text, err
}

// localise returns a string translated and interpolated.
func (m *machine) localise(text string) (string, error) {
	return m.thread.Interpolate(m.game.Translate(text), nil)
}
