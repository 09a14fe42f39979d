package player

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
)

// Voice reads text aloud, for self-voicing.
type Voice interface {
	// Say speaks plain text in place of whatever is being spoken.
	Say(text string) error
	Busy() bool
}

// speech is what self-voicing has yet to say.
type speech struct {
	pending []string
	focused string
	written []string // On the objects that were last on show.
	acted   bool     // The player has done something since.
}

func (p *Player) voicing() bool { return p.options.Voice != nil && p.isOn(selfVoicing) }

// say adds markup to what this step will speak.
func (p *Player) say(text string) {
	if p.voicing() && text != "" {
		p.speech.pending = append(p.speech.pending, markup.Spoken(text))
	}
}

func (p *Player) announceVoicing() {
	if !p.isOn(selfVoicing) {
		p.notify("Self-voicing is off.")
		if p.options.Voice != nil {
			_ = p.options.Voice.Say("") // Only to fall silent.
		}
		return
	}
	p.notify("Self-voicing is on. V turns it off.")
	p.wait.announced, p.speech.written = false, nil
}

// speak says all that is new since the last step, in one breath.
func (p *Player) speak() {
	s := &p.speech
	if !p.voicing() {
		return
	}
	// Objects are read only at these moments, so that a running clock does not talk without end.
	if p.inStory() && (!p.wait.announced || s.acted) && !p.pace.skipping() {
		p.readObjects()
		if !p.wait.announced {
			p.announce(p.runner.Interaction())
		}
		p.wait.announced, s.acted = true, false
	}
	if focused := p.picture.screens.Spoken; focused != s.focused {
		s.focused = focused
		p.say(markup.Escape(focused))
	}
	if len(s.pending) == 0 {
		return
	}
	err := p.options.Voice.Say(strings.Join(s.pending, "\n"))
	s.pending = nil
	if err != nil {
		p.prefer(selfVoicing, 0)
		p.inform("Self-voicing cannot speak: " + err.Error() + ".")
	}
}

// readObjects says the texts of scene objects that are new.
func (p *Player) readObjects() {
	texts := p.ObjectTexts()
	for _, text := range texts {
		if !slices.Contains(p.speech.written, text) {
			p.say(text)
		}
	}
	p.speech.written = texts
}

func (p *Player) announce(in *runner.Interaction) {
	if line := in.Line; line != nil && line.Voice == "" {
		p.say(line.Who)
		// An extended line has been heard as far as its last {fast}.
		p.say(line.Text[max(strings.LastIndex(line.Text, "{fast}"), 0):])
	}
	p.say(in.Prompt)
	for i, choice := range in.Choices {
		p.say(strconv.Itoa(i+1) + ": " + choice.Text)
	}
}
