package runner

import (
	"fmt"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// addWaits declares the functions that wait for the player.
func (t functionTable) addWaits() {
	t.add("renpy.say", "who what", (*machine).sayFunction)
	t.add("renpy.input", "prompt default? allow? exclude? length?", (*machine).inputFunction)
	t.add("renpy.display_menu", "items", func(m *machine, c call) (value.Value, error) { return m.menuFunction(c, false) })
	t.add("nvl_menu", "items", func(m *machine, c call) (value.Value, error) { return m.menuFunction(c, true) })
	t.add("renpy.pause", "delay?", (*machine).pauseFunction)
	t.add("renpy.with_statement", "trans", func(m *machine, c call) (value.Value, error) {
		in, err := m.transitionTo(c.Get("trans"))
		if err != nil || in.Kind != Transition {
			return value.None, err
		}
		return m.ask(in)
	})
	t.add("renpy.movie_cutscene", "filename", func(m *machine, c call) (value.Value, error) {
		return m.ask(Interaction{Kind: Movie, File: c.Text("filename", "")})
	})
	t.add("renpy.call_screen", "_screen_name", func(m *machine, c call) (value.Value, error) {
		name := c.Text("_screen_name", "")
		if i := m.calledScreen(); i >= 0 { // The statement has started again with its screen up.
			name = m.state.Screens[i].Name
		} else if err := m.showScreen(name, c.rest, true); err != nil {
			return nil, err
		}
		return m.ask(Interaction{Kind: CallScreen, Screen: name})
	})
	t.add("ui.interact", "", func(m *machine, _ call) (value.Value, error) { return m.ask(Interaction{Kind: CallScreen}) })
}

func (m *machine) sayFunction(c call) (value.Value, error) {
	character, err := m.character(c.Get("who"))
	if err == nil {
		character, err = builtin.WithOptions(&m.state.Heap, character, c.rest.Keywords)
	}
	if err != nil {
		return nil, err
	}
	text, err := asText("a line", c.Get("what"))
	if err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%s_%08x", m.game.LabelAt(m.state.At), story.Hash(character.Text("name", ""), text))
	in, err := m.lineOf(&Speech{character, m.game.Translate(text)}, id)
	if err != nil || in.Line == nil {
		return value.None, err
	}
	in.Line.lastPhrase().Text = text
	if !character.Flag("interact", true) {
		m.hold(&in)
		return value.None, nil
	}
	return m.ask(in)
}

// menuFunction offers pairs of a text and the value that choosing it gives. A pair
// whose value is None is no choice.
func (m *machine) menuFunction(c call, nvl bool) (value.Value, error) {
	in := Interaction{Kind: Menu, Line: m.state.Held, NVL: nvl}
	items := itemsOf(&m.state.Heap, c.Get("items"))
	if len(items) > maxListed {
		return nil, errTooMany
	}
	var results []value.Value
	for _, item := range items {
		pair := itemsOf(&m.state.Heap, item)
		if len(pair) != 2 {
			return nil, expr.Errorf("TypeError", "a menu's items are pairs of a text and a value")
		}
		text, err := m.localise(m.state.Heap.Str(pair[0]))
		if err != nil {
			return nil, err
		}
		if isSet(pair[1]) {
			in.Choices, results = append(in.Choices, Choice{Text: text}), append(results, pair[1])
		}
	}
	if len(results) == 0 {
		return value.None, nil
	}
	answer, err := m.ask(in)
	if err != nil {
		return nil, err
	}
	return results[answer.(value.Int)], nil
}

func (m *machine) inputFunction(c call) (value.Value, error) {
	prompt, err := m.localise(m.state.Heap.Str(c.Get("prompt")))
	if err != nil {
		return nil, err
	}
	in, err := m.inputOf(prompt, c.Get("default"), c.Get("length"))
	if err != nil {
		return nil, err
	}
	in.Allow, in.Exclude = c.Text("allow", ""), c.Text("exclude", "")
	in.Multiline = c.Flag("multiline", false)
	answer, err := m.ask(in)
	if err != nil {
		return nil, err
	}
	return value.Str(in.Typed(textIn(answer))), nil
}

// pauseFunction pauses. A hard pause with no end can be left only through a
// screen, so it waits on those.
func (m *machine) pauseFunction(c call) (value.Value, error) {
	duration, err := asDuration("a pause", c.Get("delay"))
	if err != nil {
		return nil, err
	}
	in := Interaction{Kind: Pause, Timed: isSet(c.Get("delay")), Duration: duration, Unskippable: c.Flag("hard", false)}
	if in.Unskippable && !in.Timed {
		in = Interaction{Kind: CallScreen}
	}
	return m.ask(in)
}
