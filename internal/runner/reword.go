package runner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Phrase is what one statement gave a line, with all that it takes to say it again
// in another language. Only a game with translations keeps them.
type Phrase struct {
	ID      string
	Speaker string        // As the statement that was run names them.
	Text    string        // Before translation, if it is not in the story.
	Values  []value.Field // What was interpolated, by expression: text and numbers.
	Turn    int           // How often the line had been reached, for vary and cycle.
	Follows bool          // It is not the first line of its translate block.
}

// lastPhrase returns the phrase of the statement that has just made l, to fill in.
func (l *Line) lastPhrase() *Phrase {
	if len(l.Phrases) == 0 {
		return &Phrase{}
	}
	return &l.Phrases[len(l.Phrases)-1]
}

// newPhrase returns where to note what a line interpolates, or nil if there is no need.
func (m *machine) newPhrase(id string) *Phrase {
	if len(m.game.Languages()) == 0 {
		return nil
	}
	turn, _ := m.state.Visits.Get(turnPrefix + id)
	return &Phrase{ID: id, Turn: turn}
}

// noteStatement completes the phrases of the line that s has made.
func (m *machine) noteStatement(s *story.Say, line *Line) {
	if line.lastPhrase().Speaker = s.Speaker(); line.Extends && m.state.History != nil && line.Phrases != nil {
		line.Phrases = slices.Concat(m.state.History.Top.Phrases, line.Phrases)
	}
}

// noted returns the value that an expression had when the line was first said,
// or else evaluates it.
func (m *machine) noted(source string, evaluate func() (value.Value, error)) (v value.Value, err error) {
	if i := slices.IndexFunc(m.recalled, func(f value.Field) bool { return f.Name == source }); i >= 0 {
		f := m.recalled[i]
		v, m.recalled = f.Value, append(slices.Delete(m.recalled, i, i+1), f) // A repeat takes the next value.
	} else if v, err = evaluate(); err != nil {
		return nil, err
	}
	if m.noting != nil {
		kept := v
		switch v.(type) {
		case value.Str, value.Int, value.Float, value.Bool, value.NoneType:
		default:
			kept = value.Str(m.state.Heap.Str(v))
		}
		m.noting.Values = append(m.noting.Values, value.Field{Name: source, Value: kept})
	}
	return v, nil
}

// fill interpolates part of a line, by way of [machine.noted] if it is being noted.
func (m *machine) fill(text string, interpolate func(string, expr.Locals) (string, error)) (string, error) {
	if m.watch.Showed != nil && strings.Contains(text, "[") && m.onlyPrints(text) {
		m.printing = true
		defer func() { m.printing = false }()
	}
	if m.noting == nil || !strings.Contains(text, "[") {
		return interpolate(text, nil)
	}
	var named strings.Builder
	values, rest := expr.Locals{}, 0
	for _, field := range expr.Interpolations(text) {
		if field.Expr == nil {
			continue
		}
		start := field.Start + len("[")
		end := start + int(field.Expr.Span().End)
		v, err := m.noted(strings.TrimSpace(text[start:end]), func() (value.Value, error) { return m.eval(field.Expr) })
		if err != nil {
			return "", err
		}
		name := "_shown" + strconv.Itoa(len(values))
		named.WriteString(text[rest:start] + name)
		values[name], rest = v, end
	}
	return interpolate(named.String()+text[rest:], values)
}

// reword puts the lines that the state holds into the game's language. A state in
// another comes of a change of language, a rollback or a save.
func (m *machine) reword() {
	s := &m.state
	if s.Language == m.game.Language {
		return
	}
	s.Language = m.game.Language
	w := newMachine(m.game, m.persistent)
	w.connect(m.cpython)
	w.scratch, w.state = true, s.Snapshot()
	s.Page = w.sayAgain(s.Page)
	history := w.sayAgain(s.History.Newest(s.History.Len()))
	s.History = nil
	for _, line := range history {
		s.History = s.History.Push(line)
	}
	if s.Held != nil && s.History != nil {
		s.Held = s.History.Top
	}
	if w.state.Last != nil {
		s.Last = w.state.Last
	}
}

// sayAgain returns lines as they would have been said in m's language. Those
// that cannot be, such as one that the story no longer has, stay as they are.
func (m *machine) sayAgain(old []*Line) []*Line {
	var lines []*Line
	m.state.Last = nil
	for i, line := range old {
		fresh, ok := slices.Clone(lines[max(0, len(lines)-1):]), len(line.Phrases) > 0
		for j := 0; ok && j < len(line.Phrases); j++ {
			if phrase := line.Phrases[j]; !phrase.Follows {
				phrase.Values = valuesOfBlock(old[i:], j)
				fresh, ok = m.sayPhraseAgain(fresh, line, phrase)
			}
		}
		if ok {
			lines = append(lines[:max(0, len(lines)-1)], fresh...)
		} else {
			lines, m.state.Last = append(lines, line), nil
		}
	}
	return lines
}

// valuesOfBlock returns the values of the nth phrase of the first line, and of
// those that follow it in its block.
func valuesOfBlock(lines []*Line, n int) []value.Field {
	var values []value.Field
	for i, line := range lines {
		for j := n; j < len(line.Phrases); j++ {
			if !line.Phrases[j].Follows && (i > 0 || j > n) {
				return values
			}
			values = append(values, line.Phrases[j].Values...)
		}
		n = 0
	}
	return values
}

// sayPhraseAgain returns lines with what a phrase of old now gives.
func (m *machine) sayPhraseAgain(lines []*Line, old *Line, phrase Phrase) (_ []*Line, ok bool) {
	block, translated := m.game.translation.Lines[phrase.ID]
	if written := m.game.versions.says()[phrase.ID]; !translated && written != nil {
		block = story.Block{standingFor(phrase.ID, written, m.game.TranslateLines(written.Text))}
	} else if !translated {
		block = story.Block{&story.Say{Text: m.game.Translate(phrase.Text), Extend: phrase.Speaker == "extend"}}
		if phrase.Text == "" {
			return nil, false
		}
	}
	m.state.Visits.Set(turnPrefix+phrase.ID, phrase.Turn)
	m.recalled = slices.Clone(phrase.Values)
	said := 0
	err := m.walk(block, func(statement story.Statement) (err error) {
		s, isLine := statement.(*story.Say)
		if !isLine {
			return nil
		}
		character := old.Character // A variable may stand for someone else by now.
		if s.Speaker() != phrase.Speaker && phrase.Text == "" {
			if character, err = m.speaker(s); err != nil {
				return err
			}
		}
		if character.Get("condition") != nil {
			character = character.With("condition", value.None)
		}
		m.state.History = nil
		if len(lines) > 0 {
			m.state.History = m.state.History.Push(lines[len(lines)-1])
		}
		in, err := m.speakAs(character, standingFor(phrase.ID, s, s.Text))
		if err != nil {
			return err
		}
		said++
		now := in.Line.lastPhrase()
		now.Text, now.Follows = phrase.Text, said > 1
		if now.Values = nil; said == 1 {
			now.Values = phrase.Values // This wording may not show them all.
		}
		in.Line.Voice, m.state.Last = old.Voice, in.speech
		if in.Line.Extends && len(lines) > 0 {
			lines = lines[:len(lines)-1]
		}
		lines = append(lines, in.Line)
		return nil
	})
	return lines, err == nil
}
