package web

import (
	"errors"
	"syscall/js"
)

// voice is the browser's speech, as a [player.Voice].
type voice struct{}

var synthesis = js.Global().Get("speechSynthesis")

func (voice) Say(text string) error {
	if !synthesis.Truthy() {
		return errors.New("this browser has no speech")
	}
	synthesis.Call("cancel")
	if text != "" {
		utterance := js.Global().Get("SpeechSynthesisUtterance").New(text)
		utterance.Set("lang", js.Global().Get("navigator").Get("language")) // Not that of the page's own menu.
		synthesis.Call("speak", utterance)
	}
	return nil
}

func (voice) Busy() bool {
	return synthesis.Truthy() && (synthesis.Get("speaking").Bool() || synthesis.Get("pending").Bool())
}
