package screen

import "github.com/novella-vn/novella/internal/input"

// EditText gives an event to the input that takes text and to nothing else, so
// that the keys of a keyboard on the screen can type while they keep the focus.
func (e *Engine) EditText(event input.Event) Outcome {
	return e.outcomeOf(e.typeText(event))
}

// EnterText ends the input that takes text, wherever the focus is.
func (e *Engine) EnterText() Outcome {
	if e.typing != nil {
		e.enter(e.typing)
	}
	return e.outcomeOf(e.typing != nil)
}

func (e *Engine) outcomeOf(consumed bool) Outcome {
	outcome := Outcome{Triggers: e.pending, Consumed: consumed, Changed: consumed}
	e.pending = nil
	return outcome
}
