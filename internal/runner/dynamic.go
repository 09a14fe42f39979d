package runner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// callAny calls the storylet of a group that fits best, if any fits.
func (m *machine) callAny(s *story.CallAny) error {
	group, ok := m.game.program.storylets[s.Group]
	if !ok {
		return diag.Errorf(s.Span, "unknown-group", "no storylet is in the group %q", s.Group).
			Suggest(s.Group, sortedKeys(m.game.program.storylets))
	}
	var best []*story.Label
	var bestRank [3]int
	for _, label := range group {
		visits, _ := m.state.Visits.Get(label.Name)
		if label.Storylet.Once {
			m.asked(factVisited, label.Name)
		}
		if label.Storylet.Once && visits > 0 {
			continue
		}
		if fits, err := m.holds(label.Storylet.Condition); err != nil {
			return err
		} else if !fits {
			continue
		}
		rank := [3]int{label.Storylet.Priority, label.Storylet.Condition.Terms(), -visits}
		if best != nil && rank[0] == bestRank[0] && rank[1] == bestRank[1] {
			m.asked(factVisits, best[0].Name)
			m.asked(factVisits, label.Name)
		}
		switch order := slices.Compare(rank[:], bestRank[:]); {
		case best == nil || order > 0:
			best, bestRank = []*story.Label{label}, rank
		case order == 0:
			best = append(best, label)
		}
	}
	if best == nil {
		return m.Set("_return", value.Bool(false))
	}
	if len(best) > 1 {
		best = best[m.Outcome(len(best), int(m.state.draw()%uint64(len(best)))):]
	}
	return m.call(best[0].Name, expr.Arguments{}, s.Span)
}

// turn says how often a line has been reached, for the text that varies in it.
type turn struct {
	id      string // Of the line or the choice being interpolated, if any is.
	counted bool   // This time has been counted, and before is known.
	before  int
}

// turnPrefix sets the counts of lines apart from those of labels in State.Visits.
const turnPrefix = "#"

// interpolate returns the text of a line or a choice, and whether it varies.
func (m *machine) interpolate(text, id string) (result string, varies bool, err error) {
	outer := m.turn
	m.turn = turn{id: id}
	result, err = m.fill(text, m.thread.InterpolateLine)
	varies, m.turn = m.turn.counted, outer
	return result, varies, err
}

// timesReached counts this time, once, and returns how many came before it. Any
// statement but a line is known by its label and its content.
func (m *machine) timesReached() int {
	if !m.turn.counted {
		id := m.turn.id
		if id == "" && m.game.defined {
			content := story.Hash(story.Content(m.game.Statement(m.state.At))...)
			id = m.game.LabelAt(m.state.At) + "_" + strconv.FormatUint(uint64(content), 16)
		}
		if m.turn.id == "" { // What varies in a line changes only its words.
			m.asked(factVisits, turnPrefix+id)
		}
		m.turn.before, _ = m.state.Visits.Get(turnPrefix + id)
		m.turn.counted = true
		m.state.Visits.Set(turnPrefix+id, m.turn.before+1)
	}
	return m.turn.before
}

func (t functionTable) addVariation() {
	for name, pick := range map[string]func(times, options int) int{
		"vary":  func(times, options int) int { return min(times, options-1) },
		"cycle": func(times, options int) int { return times % options },
	} {
		t.add(name, "", func(m *machine, c call) (value.Value, error) {
			options := c.rest.Positional
			if len(options) == 0 {
				return nil, expr.Errorf("TypeError", "%s() needs something to choose from", name)
			}
			return options[pick(max(m.timesReached(), 0), len(options))], nil
		})
	}
}

// uninterpolated returns text that interpolates to the given text.
func uninterpolated(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "[", "[["), "%", "%%")
}
