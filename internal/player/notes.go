package player

import (
	"slices"
	"time"
)

const (
	noteTime = 3 * time.Second
	// hurriedNoteTime applies while another notification waits its turn.
	hurriedNoteTime = 1500 * time.Millisecond
	mostNotes       = 6
)

// notes is the notification that is up, and those waiting behind it.
type notes struct {
	queue []string
	since time.Duration // As handed to Step.
}

func (n *notes) current() string {
	if len(n.queue) == 0 {
		return ""
	}
	return n.queue[0]
}

// notify shows a short message, which is markup, in the player's language.
func (p *Player) notify(message string) { p.show(p.game.TranslateLines(message)) }

// show is notify for a message that has been translated.
func (p *Player) show(message string) {
	n := &p.notes
	if len(n.queue) == 0 || n.current() == message {
		n.since = p.now
	}
	if !slices.Contains(n.queue, message) {
		n.queue = append(n.queue[max(0, len(n.queue)-mostNotes+1):], message)
	}
	p.say(message)
	p.stale = true
}

func (p *Player) expireNotes() {
	n := &p.notes
	if age := p.now - n.since; len(n.queue) > 0 && age >= noteTime || len(n.queue) > 1 && age >= hurriedNoteTime {
		n.queue, n.since, p.stale = n.queue[1:], p.now, true
	}
}
