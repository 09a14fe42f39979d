package render

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
)

// typist takes in text, through the system's input method, while the game wants it.
type typist struct {
	composer  *textinput.Composer // Nil while the game does not.
	options   textinput.SessionOptions
	typed     string
	composing string
	reported  string // The composition that the game knows of.
	pasted    chan string
	busy      bool // The input method is using this tick's keys.
}

func (t *typist) update(field *display.Rect, v view) {
	if field == nil {
		if t.composer != nil {
			t.composer.Cancel()
			*t = typist{}
		}
		return
	}
	if t.composer == nil {
		t.composer = &textinput.Composer{
			OnNewSession:  func() *textinput.SessionOptions { return &t.options },
			OnComposition: func(c *textinput.Composition) { t.composing = c.Text() },
			OnCommit:      func(c *textinput.Commit) { t.typed += c.Text() },
		}
	}
	t.options.CaretBounds = display.Snapped(v.matrix.Bounds(*field))
	t.options.CaretBounds.Max.X = max(t.options.CaretBounds.Max.X, t.options.CaretBounds.Min.X+1)
	handled, err := t.composer.Update()
	if err != nil { // Without an input method, plain typing still works.
		t.typed += string(ebiten.AppendInputChars(nil))
	}
	// Plain typing also counts as handled, but must not swallow an Enter just after it.
	t.busy = handled && (t.composing != "" || t.reported != "")
}

// paste types what read finds in the clipboard, on a later tick: reading it may
// mean waiting for another program.
func (t *typist) paste(read func() string) {
	if t.composer != nil && t.pasted == nil {
		pasted := make(chan string, 1)
		t.pasted = pasted
		go func() { pasted <- read() }()
	}
}

func (t *typist) flush(to *tick) {
	select {
	case text := <-t.pasted:
		t.typed, t.pasted = t.typed+text, nil
	default:
	}
	if t.typed != "" {
		to.add(input.Event{Kind: input.Type, Text: t.typed})
	}
	if t.composing != t.reported || t.typed != "" && t.composing != "" {
		to.add(input.Event{Kind: input.Composing, Text: t.composing})
	}
	t.typed, t.reported = "", t.composing
}
