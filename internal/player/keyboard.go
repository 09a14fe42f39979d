package player

import (
	"strings"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

const shiftKey = "shift"

// keyboard returns the rows of keys with which a pad or a finger answers an
// input, or none while there is a real keyboard.
func (p *Player) keyboard(in *runner.Interaction) value.Tuple {
	rows := value.Tuple{}
	if !p.controls.keyless {
		return rows
	}
	key := func(caption, name, text string) value.Value {
		return record("Key", field("caption", value.Str(caption)), field("first", value.Bool(name == string(input.Enter))),
			field("action", keyAction(name, text)))
	}
	for _, letters := range [...]string{"1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-'.!"} {
		if p.controls.capitals {
			letters = strings.ToUpper(letters)
		}
		var row value.Tuple
		for _, letter := range strings.Split(letters, "") {
			if in.Typed(letter) != "" {
				row = append(row, key(letter, "", letter))
			}
		}
		rows = append(rows, row)
	}
	word := p.game.Translate
	return append(rows, value.Tuple{
		key(word("Shift"), shiftKey, ""), key(word("Space"), "", " "),
		key(word("Erase"), string(input.Backspace), ""), key(word("Done"), string(input.Enter), ""),
	})
}

// keyAction returns the action of a key that has a name, or else types text.
func keyAction(name, text string) value.Value {
	return record("Key", field("key", value.Str(name)), field("text", value.Str(text)))
}

func (p *Player) pressKey(a *value.Record) {
	engine := p.look.engine
	switch key := input.Key(a.Text("key", "")); key {
	case shiftKey:
		p.controls.capitals = !p.controls.capitals
	case input.Enter:
		p.carryOut(engine.EnterText().Triggers, true)
	case input.Backspace:
		p.carryOut(engine.EditText(input.Event{Kind: input.Press, Key: key}).Triggers, false)
	default:
		p.controls.capitals = false
		p.carryOut(engine.EditText(input.Event{Kind: input.Type, Text: a.Text("text", "")}).Triggers, false)
	}
}
