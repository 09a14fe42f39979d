package novella

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/format/script"
)

// Line is a line of dialogue or narration.
type Line struct {
	at                     site
	who, kept, brief, text string
	options                []any
	clauses                string
}

// Say is a line that someone speaks. who is the id of a character, such as "m",
// or Value("Stranger") for a name alone, or empty for the narrator.
func Say(who Expr, text string) Line {
	l := Line{at: here(), text: quoted(text)}
	if who != "" {
		l.who = who.operand(atom)
	}
	if l.who == "extend" || script.IsReserved(l.who) {
		l.who = "(" + l.who + ")"
	}
	return l
}

// Narrate is a line with no speaker.
func Narrate(text string) Line { return Say("", text) }

// Extend adds text to the line before.
func Extend(text string) Line { return Line{at: here(), who: "extend", text: quoted(text)} }

// Escape returns text that the player reads exactly as it is given, with no
// variable filled in and no tag obeyed.
func Escape(text string) string {
	// Screens do not read %% as dialogue does, so an empty tag breaks up a format.
	return strings.NewReplacer("[", "[[", "{", "{{", "%", "%{#}").Replace(text)
}

// Look changes the speaker's picture from this line on, as in Look("smile -hat").
func (l Line) Look(attributes string) Line {
	l.kept = joined(l.kept, l.attributes(attributes))
	return l
}

// BriefLook changes the speaker's picture for this line only.
func (l Line) BriefLook(attributes string) Line {
	l.brief = joined(l.brief, l.attributes(attributes))
	return l
}

func (l Line) attributes(words string) string {
	if l.who == "" {
		return mistake("narration has no speaker whose picture could change")
	}
	return imageWords(words)
}

// Option sets an option of the character, such as what_color, for this line only.
func (l Line) Option(name string, v any) Line {
	l.options = append(slices.Clip(l.options), Named(name, v))
	return l
}

// With plays a transition before the line appears.
func (l Line) With(transition Expr) Line { return l.clause("with " + transition.code()) }

// ID gives the line an id that lasts when it is reworded.
func (l Line) ID(id string) Line { return l.clause("id " + lineID(id)) }

// NoInteract shows the line and runs on without waiting.
func (l Line) NoInteract() Line { return l.clause("nointeract") }

func (l Line) clause(text string) Line {
	l.clauses = joined(l.clauses, text)
	return l
}

func (l Line) write(w *writer) {
	if l.brief != "" {
		l.brief = "@ " + l.brief
	}
	w.line(l.at, joined(l.who, l.kept, l.brief, l.text, arguments(l.options), l.clauses))
}

// Choices is a menu.
type Choices struct {
	at      site
	before  []Statement // The clauses and the caption.
	options []Option

	remembers bool // It has a set, so it may run out of choices.
}

// Menu offers choices. One that has none to offer is passed over.
func Menu(options ...Option) Choices { return Choices{at: here(), options: slices.Clone(options)} }

// Caption shows a line with the choices.
func (m Choices) Caption(line Line) Choices { return m.clause(line) }

// Set names a list that remembers the choices taken, which are not offered again.
func (m Choices) Set(variable string) Choices {
	m.remembers = true
	return m.clause(statement("set", string(Var(variable))))
}

// With plays a transition before the menu appears.
func (m Choices) With(transition Expr) Choices { return m.clause(With(transition)) }

func (m Choices) clause(s Statement) Choices {
	m.before = append(slices.Clip(m.before), s)
	return m
}

func (m Choices) write(w *writer) {
	if len(m.options) == 0 && m.at != (site{}) {
		w.faults.Add(m.at.errorf("this menu has no choices"))
	}
	w.block(m.at, "menu", func() {
		w.all(m.before)
		for _, o := range m.options {
			w.statements(o.at, joined(o.head, o.ifClause()), o.body)
		}
	})
}

// Option is one choice of a menu.
type Option struct {
	at   site
	head string
	body []Statement

	conditions []Expr
}

// Choice is an option that runs body when the player takes it.
func Choice(text string, body ...Statement) Option {
	return Option{at: here(), head: quoted(text), body: slices.Clone(body)}
}

// If offers the choice only while a condition holds, and any given before.
func (o Option) If(condition Expr) Option {
	o.conditions = append(slices.Clip(o.conditions), condition)
	return o
}

func (o Option) ifClause() string {
	switch len(o.conditions) {
	case 0:
		return ""
	case 1:
		return "if " + o.conditions[0].code()
	}
	return "if " + And(o.conditions...).code()
}

// ID gives the choice an id that lasts when it is reworded.
func (o Option) ID(id string) Option {
	o.head += " id " + lineID(id)
	return o
}

// Question asks the player for text.
type Question struct{ plain }

// Input asks for text, and puts it in a variable.
func Input(variable, prompt string) Question {
	return Question{statement("input", string(Var(variable)), quoted(prompt))}
}

// Default is the answer to start with, and the one taken if the player types nothing.
func (q Question) Default(answer any) Question { return Question{q.and("default", literal(answer))} }

// Length is the most characters that the answer may have.
func (q Question) Length(n int) Question { return Question{q.and("length", literal(n))} }

// ShowWindow keeps the dialogue window up while nobody speaks.
func ShowWindow() Statement { return statement("window show") }

// HideWindow takes the dialogue window away while nobody speaks.
func HideWindow() Statement { return statement("window hide") }

// AutoWindow keeps the dialogue window up from a line until the next scene or menu.
func AutoWindow() Statement { return statement("window auto") }

// ClearNVL empties the NVL page.
func ClearNVL() Statement { return statement("nvl clear") }

// Notify shows a short message that does not wait for the player.
func Notify(message string) Statement { return statement("notify", literal(message)) }

// Achieve grants an achievement.
func Achieve(name string) Statement { return statement("achieve", identifier("an achievement", name)) }
