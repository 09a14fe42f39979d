package runner

import (
	"slices"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// maxPage is how many lines the NVL page keeps; far fewer fit on the screen.
const maxPage = 64

func (r *Runner) say(s *story.Say) error {
	if block, ok := r.game.translation.Lines[s.ID]; ok {
		return r.sayBlock(block, s.ID)
	}
	in, err := r.speak(r.byStrings(s))
	if err != nil || in.Line == nil {
		return err
	}
	if r.live != nil {
		in.Line.lastPhrase().Text = s.Text
	}
	if passes(s, in.Line) {
		r.hold(&in)
		return nil
	}
	return r.wait(in)
}

// passes reports whether the story runs on from a line without waiting.
func passes(s *story.Say, line *Line) bool {
	return s.NoInteract || !line.Character.Flag("interact", true)
}

// speak prepares the interaction of a line. Its Line is nil when the
// character's condition keeps it silent.
func (m *machine) speak(s *story.Say) (Interaction, error) {
	character, err := m.speaker(s)
	if err != nil {
		return Interaction{}, err
	}
	return m.speakAs(character, s)
}

func (m *machine) speakAs(character *value.Record, s *story.Say) (Interaction, error) {
	speech := &Speech{character, s.Text}
	extends := s.Extend && m.state.Last != nil
	if extends {
		speech.Text = m.state.Last.Text + "{fast}" + s.Text
	}
	m.state.Sustained = m.state.Sustained || extends
	in, err := m.lineOf(speech, s.ID)
	if err != nil || in.Line == nil {
		return in, err
	}
	in.Line.Extends = extends
	m.noteStatement(s, in.Line)
	m.showAttributes(character, s.Attributes, s.ShowsImage)
	if len(s.Temporary) > 0 {
		kept := m.state.Stage
		in.stage = &kept
		m.showAttributes(character, s.Temporary, s.ShowsImage)
	}
	return in, nil
}

// speaker returns the character of a line, with the line's own options.
func (m *machine) speaker(s *story.Say) (*value.Record, error) {
	var who value.Value = value.None
	var err error
	switch {
	case s.Extend && m.state.Last != nil:
		who = m.state.Last.Character
	case s.Who != nil && !s.Extend:
		if who, err = m.evalSpeaker(s.Who); err != nil {
			return nil, err
		}
	}
	character, err := m.character(who)
	if err != nil || s.Args == nil {
		return character, err
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return nil, err
	}
	return builtin.WithOptions(&m.state.Heap, character, args.Keywords)
}

func (m *machine) evalSpeaker(who *expr.Expr) (value.Value, error) {
	name, isName := who.Name()
	if !isName {
		return m.eval(who)
	}
	if m.game.hasCharacters {
		if v, ok := m.Get("character." + name); ok {
			return v, nil
		}
	}
	if v, ok := m.Get(name); ok {
		return v, nil
	}
	if v, err := m.eval(who); err == nil {
		return v, nil
	}
	return nil, diag.Errorf(who.Span(), "unknown-speaker", "there is no character %q", name).Suggest(name, m.Names())
}

// character returns who as a character: None is the narrator, and text a name.
func (m *machine) character(who value.Value) (*value.Record, error) {
	name, named := who.(value.Str)
	if named {
		who, _ = m.Get("name_only")
	} else if who == value.None {
		who, _ = m.Get("narrator")
	}
	character, ok := who.(*value.Record)
	if !ok || character.Kind != builtin.CharacterKind {
		return nil, expr.Errorf("TypeError", "the speaker is %s, not a character or a name", m.state.Heap.Repr(who))
	}
	if named {
		return character.With("name", name), nil
	}
	return character, nil
}

func (m *machine) lineOf(speech *Speech, id string) (Interaction, error) {
	c := speech.Character
	if condition := c.Text("condition", ""); condition != "" {
		if v, err := m.evalText(condition); err != nil || !m.state.Heap.Truth(v) {
			m.state.Last = speech // What extends it is as silent.
			return Interaction{}, err
		}
	}
	phrase, outer := m.newPhrase(id), m.noting
	m.noting = phrase
	defer func() { m.noting = outer }()
	who, err := m.nameOf(c)
	if err != nil {
		return Interaction{}, err
	}
	text, varies, err := m.interpolate(speech.Text, id)
	if varies {
		speech = &Speech{c, uninterpolated(text)} // `extend` goes on from the words that were said.
	}
	if err == nil {
		text, err = m.wrap(c.Text("what_prefix", ""), text, c.Text("what_suffix", ""))
	}
	if err != nil {
		return Interaction{}, err
	}
	m.endVoice()
	if c.Text("mode", "") == builtin.Centered {
		m.state.WindowShown = false
	} else if m.state.Window == story.WindowAuto {
		m.state.WindowShown = true
	}
	in := Interaction{Kind: Say, Seen: m.persistent.Lines[id], speech: speech}
	in.Line = &Line{ID: id, Who: who, Text: text, Character: c, Voice: m.state.Voice}
	if phrase != nil {
		in.Line.Phrases = []Phrase{*phrase}
	}
	in.Duration, in.Timed = markup.NoWait(text)
	return in, m.callBack(c, "begin", "show", "show_done")
}

func (m *machine) nameOf(c *value.Record) (string, error) {
	name := c.Get("name")
	var err error
	if c.Flag("dynamic", false) {
		name, err = m.noted("", func() (value.Value, error) {
			if source, ok := name.(value.Str); ok {
				return m.evalText(string(source))
			}
			return m.thread.Call(name, expr.Arguments{})
		})
	}
	if err != nil || name == nil || name == value.None {
		return "", err
	}
	who, err := m.fill(m.game.Translate(m.state.Heap.Str(name)), m.thread.Interpolate)
	if err != nil {
		return "", err
	}
	return m.wrap(c.Text("who_prefix", ""), who, c.Text("who_suffix", ""))
}

// wrap puts a prefix and a suffix, which may interpolate, round finished text.
func (m *machine) wrap(prefix, text, suffix string) (string, error) {
	if prefix == "" && suffix == "" {
		return text, nil
	}
	prefix, err := m.fill(m.game.Translate(prefix), m.thread.Interpolate)
	if err != nil {
		return "", err
	}
	suffix, err = m.fill(m.game.Translate(suffix), m.thread.Interpolate)
	return prefix + text + suffix, err
}

// hold keeps a line that does not wait, as the caption of a menu to come.
func (m *machine) hold(in *Interaction) {
	m.finishLine(in)
	m.state.Held = in.Line
}

// finish clears up after an interaction that has been answered.
func (m *machine) finish(in *Interaction) {
	if in.speech != nil {
		m.finishLine(in)
	}
	if in.Kind == CallScreen {
		m.closeCalledScreen()
	}
	if in.IsCheckpoint() {
		m.state.Held = nil
		m.state.Stage = m.state.Stage.Clear(stage.Transient)
	}
}

func (m *machine) finishLine(in *Interaction) {
	m.noteTyped(in)
	if c := in.Line.Character; c.Get("callback") != nil { // Its own callback hears what was said.
		m.callBackLate(c.With("cb_who", value.Str(in.Line.Who)).With("cb_what", value.Str(in.Line.Text)), "end")
	} else {
		m.callBackLate(c, "end")
	}
	s, line := &m.state, in.Line
	if in.stage != nil {
		s.Stage = *in.stage
	}
	s.Last, s.Page = in.speech, withLine(s.Page, line)
	if line.Character.Get("interact") != nil { // It is no option of what extends the line.
		s.Last = &Speech{line.Character.With("interact", nil), in.speech.Text}
	}
	s.History = m.remember(s.History, line)
	s.Voice, s.Sustained = "", false
	m.mark(m.persistent.Lines, line.ID)
}

// withLine returns the NVL page with a line added, if it belongs there.
func withLine(page []*Line, line *Line) []*Line {
	if line.Character.Text("mode", "") != builtin.NVL {
		return page
	}
	if line.Extends && len(page) > 0 {
		page = page[:len(page)-1]
	}
	return append(slices.Clip(page[max(0, len(page)-maxPage+1):]), line)
}

// remember returns the history with a line added. Old lines are cut off only
// when there are twice too many, so that a line costs the same on average.
func (m *machine) remember(history *Stack[*Line], line *Line) *Stack[*Line] {
	if line.Extends && history != nil {
		history = history.Below
	}
	if keep := m.game.Config.HistoryLength; history.Len() > 2*keep {
		kept := history.Newest(keep)
		history = nil
		for _, old := range kept {
			history = history.Push(old)
		}
	}
	return history.Push(line)
}

// History returns the lines so far, oldest first, with the one being shown.
func (r *Runner) History() []*Line {
	history := r.state.History
	if r.interaction.speech != nil {
		history = r.remember(history, r.interaction.Line)
	}
	return history.Newest(r.game.Config.HistoryLength)
}

// Page returns the NVL page, with the line being shown.
func (r *Runner) Page() []*Line {
	if r.interaction.speech != nil {
		return withLine(r.state.Page, r.interaction.Line)
	}
	return r.state.Page
}
