package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Watch lets a tool follow a story as it runs. Any field may be left out.
type Watch struct {
	// Step hears of each position before it runs.
	Step func(at Position)
	// Read and Wrote hear of each use of a variable. Read also hears of the other
	// facts that a story asks about, with no value; see [View.Fact].
	Read  func(name string, v value.Value)
	Wrote func(name string)
	// Showed hears, in place of Read, of a variable that is only printed in a line or a choice.
	Showed func(name string, v value.Value)
	// Picture hears of what `show expression` is given, and Sound of each clip played.
	Picture func(source value.Value)
	Sound   func(clip string)
	// Draw decides the nth random draw since Seed, among some outcomes, given the one
	// that came up. A statement that runs again makes the same draws again.
	Draw func(nth, outcomes, drawn int) int
	Seed uint64
}

// SetWatch has a tool follow the story from now on.
func (r *Runner) SetWatch(w Watch) { r.watch = w }

// SetWatch has a tool follow what screens read.
func (v *View) SetWatch(w Watch) { v.m.watch = w }

// Place returns where the story is at work: at a default, or else at its statement.
func (r *Runner) Place() diag.Span {
	if statement := r.game.Statement(r.state.At); statement != nil && r.defaulting.Source == nil {
		return statement.Place()
	}
	return r.defaulting
}

// Draws returns how many random draws s has made since a seed.
func (s *State) Draws(seed uint64) int {
	const inverse = 0xF1DE83E19937733D // Of the generator's step, modulo 2⁶⁴.
	return int((s.Random - seed) * inverse)
}

// Outcome implements [expr.Dealer].
func (m *machine) Outcome(outcomes, drawn int) int {
	if m.watch.Draw == nil {
		return drawn
	}
	return m.watch.Draw(m.state.Draws(m.watch.Seed)-1, outcomes, drawn)
}

func (m *machine) read(name string, v value.Value) {
	if m.printing {
		m.watch.Showed(name, v)
	} else if m.watch.Read != nil {
		m.watch.Read(name, v)
	}
}

// onlyPrints reports whether text does nothing with variables but print them.
func (m *machine) onlyPrints(text string) bool {
	plain, known := m.plainTexts[text]
	if !known {
		plain = !strings.Contains(text, "%(") && !slices.ContainsFunc(expr.Interpolations(text), func(in expr.Interpolation) bool {
			if in.Expr == nil {
				return false
			}
			name, named := in.Expr.Name()
			// The flag i interpolates again, and a format suits only some values.
			return !named || strings.ContainsAny(strings.TrimPrefix(text[in.Start+1:in.End], name), "i:")
		})
		if m.plainTexts == nil || len(m.plainTexts) >= maxPlainTexts {
			m.plainTexts = map[string]bool{}
		}
		m.plainTexts[text] = plain
	}
	return plain
}

const maxPlainTexts = 1 << 16

func (m *machine) wrote(name string) {
	if m.watch.Wrote != nil {
		m.watch.Wrote(name)
	}
}

// The facts that are no variables. Each is named by its kind, a space and its subject.
const (
	factVisits      = "visits"
	factVisited     = "visited"
	factLabel       = "label"
	factImage       = "image"
	factAudio       = "audio"
	factAchievement = "achievement"
	factStage       = "stage"
)

func (m *machine) asked(kind, subject string) {
	if m.watch.Read != nil {
		m.watch.Read(kind+" "+subject, nil)
	}
}

// seen reports whether the player has ever met something.
func (m *machine) seen(kind, name string) bool {
	m.asked(kind, name)
	return m.persistent.setOf(kind)[name]
}

func (p *Persistent) setOf(kind string) Set {
	switch kind {
	case factLabel:
		return p.Labels
	case factImage:
		return p.Images
	case factAudio:
		return p.Audio
	case factAchievement:
		return p.Achievements
	}
	return nil
}

// Fact returns the value of a name that [Watch.Read] was given, or nil if it has none.
func (v *View) Fact(name string) value.Value {
	kind, subject, isFact := strings.Cut(name, " ")
	if !isFact {
		found, _ := v.m.lookUp(name)
		return found
	}
	switch visits, _ := v.m.state.Visits.Get(subject); kind {
	case factVisits:
		return value.Int(visits)
	case factVisited:
		return value.Bool(visits > 0)
	case factStage:
		return value.Str(fmt.Sprint(v.m.state.Stage.Names(subject)))
	}
	return value.Bool(v.m.persistent.setOf(kind)[subject])
}

// Outlives reports whether a name that [Watch.Read] was given keeps its value from
// one playthrough to the next.
func Outlives(name string) bool {
	kind, _, isFact := strings.Cut(name, " ")
	if isFact {
		return kind != factVisits && kind != factVisited && kind != factStage
	}
	return strings.HasPrefix(name, persistentPrefix)
}
