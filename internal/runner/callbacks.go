package runner

import (
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// callBack tells a character's callbacks, and those for all characters, of some events.
func (m *machine) callBack(character *value.Record, events ...string) error {
	if m.scratch {
		return nil
	}
	own := character.Get("callback")
	if !isSet(own) {
		own, _ = m.game.constants.Get("config.character_callback")
	}
	all, _ := m.game.constants.Get("config.all_character_callbacks")
	var callbacks []value.Value
	for _, v := range []value.Value{all, own} {
		if isSet(v) {
			callbacks = append(callbacks, itemsOf(&m.state.Heap, v)...)
		}
	}
	if len(callbacks) == 0 {
		return nil
	}
	keywords := []value.Field{
		{Name: "interact", Value: value.Bool(character.Flag("interact", true))},
		{Name: "type", Value: value.Str("say")},
	}
	for _, f := range character.Fields {
		if name, ok := strings.CutPrefix(f.Name, "cb_"); ok {
			keywords = append(keywords, value.Field{Name: name, Value: f.Value})
		}
	}
	defer func(mayWait bool) { m.mayWait = mayWait }(m.mayWait)
	m.mayWait = false
	for _, event := range events {
		for _, callback := range callbacks {
			if _, err := m.thread.Call(callback, expr.Arguments{Positional: []value.Value{value.Str(event)}, Keywords: keywords}); err != nil {
				return err
			}
		}
	}
	return nil
}

// callBackLate is callBack where nothing can fail: an error stops the story before its
// next statement.
func (m *machine) callBackLate(character *value.Record, event string) {
	if err := m.callBack(character, event); m.lateFault == nil {
		m.lateFault = err
	}
}

func (m *machine) noteTyped(in *Interaction) {
	if in.speech != nil && !in.typed {
		in.typed = true
		m.callBackLate(in.Line.Character, "slow_done")
	}
}

// Typed says that the whole of the current line now shows, which its character's
// callbacks may want to know. Without it they are told when the line is answered.
func (r *Runner) Typed() { r.noteTyped(&r.interaction) }
