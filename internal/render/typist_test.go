package render

import (
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/novella-vn/novella/internal/input"
)

func TestPastedTextIsTyped(t *testing.T) {
	typing, to := typist{composer: &textinput.Composer{}}, tick{}
	typing.paste(func() string { return "Ada\r\nLovelace\n" })
	for typing.pasted != nil {
		runtime.Gosched()
		typing.flush(&to)
	}
	if len(to.events) != 1 || to.events[0] != (input.Event{Kind: input.Type, Text: "Ada\r\nLovelace\n"}) {
		t.Errorf("got %+v", to.events)
	}
}

func TestTheKeysThatPaste(t *testing.T) {
	for why, c := range map[string]struct{ got, want bool }{
		"V":            {pastes(ebiten.KeyV, "v", input.Event{}, false), false},
		"Ctrl+V":       {pastes(ebiten.KeyV, "v", input.Event{Ctrl: true}, false), true},
		"Dvorak":       {pastes(ebiten.KeyPeriod, "v", input.Event{Ctrl: true}, false), true},
		"Command+V":    {pastes(ebiten.KeyV, "v", input.Event{}, true), true},
		"AltGr+V":      {pastes(ebiten.KeyV, "v", input.Event{Ctrl: true, Alt: true}, false), false},
		"Shift+Insert": {pastes(ebiten.KeyInsert, "", input.Event{Shift: true}, false), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v", why, c.got)
		}
	}
}
