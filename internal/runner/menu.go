package runner

import (
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func (r *Runner) menu(s *story.Menu, after Position) error {
	in := Interaction{Line: r.state.Held}
	if s.Caption != nil {
		var err error
		if in, err = r.speakCaption(s.Caption); err != nil {
			return err
		}
	} else if in.Line == nil && r.state.Window == story.WindowAuto {
		r.state.WindowShown = false
	}
	choices, err := r.offered(s)
	if err != nil {
		return err
	}
	if len(choices) == 0 {
		if in.speech != nil {
			r.hold(&in)
		}
		return r.moveTo(after)
	}
	args, err := r.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return err
	}
	in.Kind, in.Choices, in.Timed = Menu, choices, false
	if name := textIn(keyword(args, "screen")); r.game.Story.Screens[name] != nil {
		in.ChoiceScreen = name // Ren'Py projects name screens that Novella replaces.
	}
	presenter, _ := r.Get("menu") // Ren'Py's way to say it of all menus is `define menu = nvl_menu`.
	in.NVL = r.state.Heap.Truth(keyword(args, "nvl")) || presenter == r.game.functions["nvl_menu"] ||
		in.Line != nil && in.Line.Character.Text("mode", "") == builtin.NVL
	return r.wait(in)
}

func (m *machine) offered(s *story.Menu) ([]Choice, error) {
	taken, err := m.eval(s.Set)
	if err != nil {
		return nil, err
	}
	var choices []Choice
	for i, choice := range s.Choices {
		offer, err := m.holds(choice.Condition)
		if offer && taken != value.None {
			var was bool
			was, err = m.thread.Contains(taken, value.Str(choice.Text))
			offer = !was
		}
		if err != nil {
			return nil, err
		}
		if !offer {
			continue
		}
		text, err := m.choiceText(choice)
		if err != nil {
			return nil, diagnose(err, choice.Span, "story-error")
		}
		choices = append(choices, Choice{ID: choice.ID, Text: text, Chosen: m.persistent.Choices[choice.ID], index: i})
	}
	return choices, nil
}

// choose takes the nth of the choices offered.
func (m *machine) choose(at *instruction, in *Interaction, n int) error {
	s, choice := at.statement.(*story.Menu), in.Choices[n]
	taken, err := m.eval(s.Set)
	if err == nil && taken != value.None {
		err = m.addTo(taken, value.Str(s.Choices[choice.index].Text))
	}
	if err == nil {
		err = m.logChoice(s, choice)
	}
	if err != nil {
		return err
	}
	m.wrote("_choice")
	m.wrote("_choice_index")
	m.state.Variables.Set("_choice", value.Str(choice.Text))
	m.state.Variables.Set("_choice_index", value.Int(n))
	m.mark(m.persistent.Choices, choice.ID)
	return m.moveTo(at.blocks[choice.index])
}

// addTo adds an item to a list or a set.
func (m *machine) addTo(collection, item value.Value) error {
	if _, ok := collection.(value.List); ok {
		return m.callMethod(collection, "append", item)
	}
	return m.callMethod(collection, "add", item)
}

func (m *machine) callMethod(receiver value.Value, name string, args ...value.Value) error {
	method, err := m.thread.GetAttr(receiver, name)
	if err == nil {
		_, err = m.thread.Call(method, expr.Arguments{Positional: args})
	}
	return err
}

func (r *Runner) input(s *story.Input) error {
	in, err := r.question(s)
	if err != nil {
		return err
	}
	return r.wait(in)
}

func (m *machine) question(s *story.Input) (Interaction, error) {
	suggestion, err := m.eval(s.Default)
	if err != nil {
		return Interaction{}, err
	}
	length, err := m.eval(s.Length)
	if err != nil {
		return Interaction{}, err
	}
	prompt, err := m.thread.InterpolateLine(m.game.Translate(s.Prompt), nil)
	if err != nil {
		return Interaction{}, err
	}
	return m.inputOf(prompt, suggestion, length)
}

func (m *machine) inputOf(prompt string, suggestion, length value.Value) (Interaction, error) {
	in := Interaction{Kind: Input, Prompt: prompt}
	if isSet(suggestion) {
		in.Default = m.state.Heap.Str(suggestion)
	}
	limit, err := asNumber("an input's length", length, 0)
	in.Length = int(min(max(limit, 0), value.MaxItems))
	return in, err
}

// assignInput sets the variable of an input statement. Typing nothing takes the
// default, as a name that is empty is never what the story wants.
func (r *Runner) assignInput(s *story.Input, in *Interaction, answer value.Value) error {
	text := strings.TrimSpace(in.Typed(textIn(answer)))
	if text == "" {
		text = in.Default
	}
	return r.Set(s.Variable, value.Str(text))
}

// Typed returns what an input takes of some text. Braces are left out, so that
// what a player types is never markup.
func (in *Interaction) Typed(text string) string {
	var kept []rune
	for _, c := range text {
		refused := c == '{' || c == '}' || unicode.IsControl(c) || strings.ContainsRune(in.Exclude, c) ||
			in.Allow != "" && !strings.ContainsRune(in.Allow, c)
		if (!refused || c == '\n' && in.Multiline) && (in.Length == 0 || len(kept) < in.Length) {
			kept = append(kept, c)
		}
	}
	return string(kept)
}
