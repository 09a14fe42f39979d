package explore

import (
	"fmt"
	"slices"
	"sync"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
)

// mostWordings is how many of a statement's wordings are laid out, apart from each
// that is longer than any before.
const mostWordings = 8

// proofs is what was found in the wordings of one statement.
type proofs struct {
	mu       sync.Mutex
	wordings []wording
	longest  int
}

type wording struct {
	who, text string
	faults    diag.List
}

// proofread lays out a line or a menu, unless that has been done.
func (w *walker) proofread(in *runner.Interaction) {
	var now wording
	records := 1
	if in.Line != nil {
		now.who, now.text = in.Line.Who, in.Line.Text
	}
	for _, choice := range in.Choices {
		now.text += "\n" + choice.Text
	}
	if in.Line != nil && in.Kind == runner.Menu {
		records++
	}
	p := &w.proofs[w.session.State().At]
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.wordings, func(old wording) bool { return old.text == now.text && old.who == now.who }); i >= 0 {
		now = p.wordings[i]
	} else if len(p.wordings) < mostWordings || len(now.text) > p.longest && len(p.wordings) < mostWordings*mostWordings {
		now.faults = w.layOut(in)
		p.wordings, p.longest = append(p.wordings, now), max(p.longest, len(now.text))
	}
	for _, fault := range now.faults {
		w.see(fault, records)
	}
}

func (w *walker) layOut(in *runner.Interaction) (faults diag.List) {
	if w.proofer == nil {
		w.proofer = player.NewProofer(w.session.Runner)
	}
	texts, still := w.proofer.Texts()
	for _, t := range texts {
		span, ok := w.spanOf(t, in)
		if !ok {
			continue
		}
		missing, borrowed := t.Layout.Lacking()
		if c, ok := characterAt(t.Source, missing); ok {
			faults.Add(diag.Warningf(span, missingGlyph, "no font has the character %#U, so it is drawn as a box; add a font that has it to the game", c))
		} else if c, ok := characterAt(t.Source, borrowed); ok {
			faults.Add(diag.Warningf(span, borrowedGlyph, "none of the game's fonts has the character %#U; this computer has one that does, but a player's may not", c))
		}
		if problem := w.overflow(t, still); problem != "" {
			faults.Add(diag.Warningf(span, textOverflow, "%s", problem))
		}
	}
	return faults
}

// spanOf returns where a text is written. It reports false for one that is not the
// interaction's, such as an earlier line of the NVL page.
func (w *walker) spanOf(t screen.Text, in *runner.Interaction) (diag.Span, bool) {
	menu, _ := w.game.Statement(w.session.State().At).(*story.Menu)
	if in.Line != nil && (t.Line || t.Source == in.Line.Who) {
		if menu != nil && menu.Caption != nil {
			return menu.Caption.Span, true
		}
		return w.here(), true
	}
	i := slices.IndexFunc(in.Choices, func(c runner.Choice) bool { return c.Text == t.Source })
	if i >= 0 && menu != nil {
		if j := slices.IndexFunc(menu.Choices, func(c *story.Choice) bool { return c.ID == in.Choices[i].ID }); j >= 0 {
			return menu.Choices[j].Span, true
		}
	}
	return w.here(), i >= 0
}

func characterAt(source string, indexes []int) (rune, bool) {
	if len(indexes) == 0 {
		return 0, false
	}
	characters := []rune(markup.Plain(source))
	if indexes[0] >= len(characters) {
		return 0, false
	}
	return characters[indexes[0]], true
}

// overflow says how a text does not fit, if it does not.
func (w *walker) overflow(t screen.Text, still bool) string {
	if pages := t.Layout.Pages(); pages > 1 {
		return fmt.Sprintf("this line does not fit the window even when shrunk, and is shown in %d pages", pages)
	}
	width, height := float64(w.game.Config.Width), float64(w.game.Config.Height)
	over := max(-t.Box.X, -t.Box.Y, t.Box.X+t.Box.W-width, t.Box.Y+t.Box.H-height)
	slack := t.Box.H / float64(t.Layout.Lines()) / 4 // A row has that much room over and under its letters.
	if over <= slack || t.Scrolls || !still || t.Box.W == 0 {
		return ""
	}
	return fmt.Sprintf("this text runs %.0f pixels off the stage", over)
}
