package runner

import (
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// addLog declares the function that writes in the history without saying a line.
func (t functionTable) addLog() {
	t.do("log_line", "who what", func(m *machine, c call) error {
		source, err := asText("a line", c.Get("what"))
		if err != nil {
			return err
		}
		text, err := m.localise(source)
		if err != nil {
			return err
		}
		m.notify(Notice{Logged: text})
		return m.logLine(c.Get("who"), text, source)
	})
}

// logLine adds finished text to the history. source is what it was made from.
func (m *machine) logLine(who value.Value, text, source string) error {
	character, err := m.character(who)
	if err != nil {
		return err
	}
	line := &Line{Character: character}
	if line.Who, err = m.nameOf(character); err != nil {
		return err
	}
	if line.Text, err = m.wrap(character.Text("what_prefix", ""), text, character.Text("what_suffix", "")); err != nil {
		return err
	}
	if phrase := m.newPhrase(""); phrase != nil {
		phrase.Text = source
		line.Phrases = []Phrase{*phrase}
	}
	m.state.History = m.remember(m.state.History, line)
	return nil
}

func takenKey(choice *story.Choice) string { return turnPrefix + choice.ID + " taken" }

// logChoice echoes the choice of a menu that has the argument log, a character, and
// notes that this playthrough has taken it.
func (m *machine) logChoice(s *story.Menu, choice Choice) error {
	if s.Args == nil {
		return nil
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if who := keyword(args, "log"); err == nil && isSet(who) {
		m.state.Visits.Set(takenKey(s.Choices[choice.index]), 1)
		err = m.logLine(who, choice.Text, s.Choices[choice.index].Text)
	}
	return err
}

// Spent reports whether a choice of the menu that v shows has been taken, and so has
// every choice on offer that it leads to by jumps. The search passes over those with
// the argument back, and those that return to this menu. One with the argument leaves
// is never spent.
func (v *View) Spent(choice Choice) bool {
	m := v.m
	here, ok := m.game.Statement(m.state.At).(*story.Menu)
	if !ok {
		return false
	}
	met := map[*story.Menu]bool{here: true, nil: true}
	for queue := []*story.Choice{here.Choices[choice.index]}; len(queue) > 0; queue = queue[1:] {
		if _, taken := m.state.Visits.Get(takenKey(queue[0])); !taken || m.hasFlag(queue[0], "leaves") {
			return false
		}
		next := m.menuAfter(queue[0])
		if met[next] {
			continue
		}
		met[next] = true
		for _, further := range next.Choices {
			offered, _ := m.holds(further.Condition) // One that fails is reported when it is reached.
			if offered && !m.hasFlag(further, "back") && m.menuAfter(further) != here {
				queue = append(queue, further)
			}
		}
	}
	return true
}

func (m *machine) hasFlag(choice *story.Choice, name string) bool {
	args, err := m.thread.EvalArgs(choice.Args, nil)
	return err == nil && m.state.Heap.Truth(keyword(args, name))
}

// menuAfter returns the menu of the label that a choice ends by jumping to, or nil.
func (m *machine) menuAfter(choice *story.Choice) *story.Menu {
	if len(choice.Body) == 0 {
		return nil
	}
	jump, ok := choice.Body[len(choice.Body)-1].(*story.Jump)
	if !ok || m.game.Story.Labels[jump.Target.Label] == nil {
		return nil
	}
	for _, statement := range m.game.Story.Labels[jump.Target.Label].Body {
		if menu, ok := statement.(*story.Menu); ok {
			return menu
		}
	}
	return nil
}
