package player

import (
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/text"
)

// wait is how far the player has come through one interaction.
type wait struct {
	begun   bool
	serial  uint64
	since   time.Duration // The story time at which it began.
	elapsed time.Duration // Stands still while a menu is open.

	drawn     bool
	predicted bool
	announced bool
	kept      bool         // By Keep.
	finished  bool         // Of a movie.
	before    display.Node // The screens that a transition starts from.

	line           *text.Layout // Nil if the screens have no text with the id "what".
	part           int
	partBegan      time.Duration // On the clock of elapsed.
	whole          bool          // The line is to appear at once.
	letters        int           // Typed so far.
	typed, watched bool          // The present part is all there; an object shows whether it is.
}

func (w *wait) parts() int {
	if w.line == nil {
		return 1
	}
	return w.line.Parts()
}

func (w *wait) hasMore() bool { return w.part < w.parts()-1 }

func (w *wait) nextPart() { w.part, w.partBegan = w.part+1, w.elapsed }

// rested returns how long ago the present part was typed out, if it has been.
func (w *wait) rested(pace text.Pace) (time.Duration, bool) {
	rested := w.elapsed - w.partBegan
	if w.line != nil {
		rested -= w.line.Duration(w.part, pace)
	}
	return rested, rested >= 0
}

// hurry finishes the present part.
func (w *wait) hurry(pace text.Pace) { w.partBegan = w.elapsed - w.line.Duration(w.part, pace) }

func (p *Player) typingPace() text.Pace {
	if p.pace.skipping() {
		return text.Pace{}
	}
	return text.Pace{CPS: revealSpeed(p.runner.Interaction().Line, p.preference(textSpeed)), Punctuation: p.game.Config.PunctuationPauses, Tags: true}
}

// reveal returns how much of the line shows.
func (p *Player) reveal(line *text.Layout) text.Reveal {
	w, pace := &p.wait, p.typingPace()
	w.line, w.part = line, min(w.part, line.Parts()-1) // A larger text size changes the pages.
	in := p.runner.Interaction()
	if in.Kind != runner.Say {
		w.part = line.Parts() - 1 // Nothing would click through the parts of a caption.
	}
	if w.whole || in.Line == nil || in.Line == p.runner.State().Held {
		w.part, w.whole = line.Parts()-1, false
		w.hurry(pace)
	}
	if !p.inStory() {
		w.hurry(pace) // A typewriter that stands still would ask for frames without end.
	}
	r := line.RevealAt(w.part, w.elapsed-w.partBegan, pace)
	if letters := line.Revealed(r); letters > w.letters {
		if w.letters = letters; !r.Complete() {
			p.playTypingSound(in.Line)
		}
	}
	if w.typed != r.Complete() {
		w.typed, p.stale = r.Complete(), p.stale || w.watched
	}
	if r.Complete() && !w.hasMore() {
		p.runner.Typed()
	}
	return r
}
