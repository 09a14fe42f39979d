package novella

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Label is a label that has been added to a game.
type Label struct {
	at       site
	name     string
	head     string
	was      []string
	when     string // A storylet's condition, which must come last.
	storylet bool
	body     []Statement
}

// Label adds a label; the game begins at "start". Parameters follow the name as
// they do in a script, as in "greet(who, times=1)".
//
// The story never falls through from a built label to the next. At its end it
// returns to the caller, or the game ends.
func (g *Game) Label(signature string, body ...Statement) *Label {
	s := parseSignature("a label", signature)
	l := &Label{at: here(), name: s.name, head: "label " + s.text, body: slices.Clone(body)}
	g.parts = append(g.parts, l)
	return l
}

// Was gives former names of the label, so that old saves still find it.
func (l *Label) Was(names ...string) { l.was = append(l.was, names...) }

// Storylet says when [CallAny] may pick a label. Of those that fit, it picks by
// priority, then by the number of conditions joined with [And], then by fewest visits.
type Storylet struct {
	Name, Group string
	Once        bool
	Priority    int
	If          Expr // Empty if it always fits.
}

// Storylet adds a label that says when it fits.
func (g *Game) Storylet(s Storylet, body ...Statement) *Label {
	l := g.Label(s.Name, body...)
	l.storylet, l.head = true, joined("storylet", labelName(s.Name), "in", identifier("a group", s.Group))
	if s.Once {
		l.head += " once"
	}
	if s.Priority != 0 {
		l.head += " priority " + literal(s.Priority)
	}
	if s.If != "" {
		l.when = "if " + s.If.code()
	}
	return l
}

func (l *Label) writePart(w *writer) {
	w.block(l.at, joined(l.head, listClause("was", l.was, labelName), l.when), func() {
		if w.all(l.body); l.needsReturn() {
			w.line(l.at, "return")
		}
	})
}

// needsReturn reports whether a return must be added, to keep the script from
// running into the next label.
func (l *Label) needsReturn() bool { return !l.storylet && !leaves(l.body) }

// leaves reports whether a block is sure to jump or return.
func leaves(body []Statement) bool {
	return slices.ContainsFunc(body, func(s Statement) bool {
		switch s := s.(type) {
		case plain:
			word, _, _ := strings.Cut(s.text, " ")
			return word == "jump" || word == "return"
		case verbatim:
			lines := s.lines() // Only the last is sure not to be within a string or a comment.
			return len(lines) > 0 && !strings.ContainsAny(lines[len(lines)-1], "\"'`") && leaves([]Statement{plain{text: lines[len(lines)-1]}})
		case Conditional:
			return slices.ContainsFunc(s.branches, func(b compound) bool { return b.head == "else" }) &&
				!slices.ContainsFunc(s.branches, func(b compound) bool { return !leaves(b.body) })
		case Choices:
			return !s.remembers && slices.ContainsFunc(s.options, func(o Option) bool { return len(o.conditions) == 0 }) &&
				!slices.ContainsFunc(s.options, func(o Option) bool { return !leaves(o.body) })
		case compound:
			return s.head == "while True" || s.head == "cutscene" && leaves(s.body)
		}
		return false
	})
}

// signature is a name, and the parameters in brackets after it.
type signature struct {
	name   string
	params *expr.Params // Nil if there are no brackets.
	text   string       // As a script writes it, or else a mistake.
}

func parseSignature(what, text string) signature {
	name, rest, hasParams := strings.Cut(strings.TrimSpace(text), "(")
	s := signature{name: name, text: identifier(what, name)}
	if !hasParams {
		return s
	}
	list, closed := strings.CutSuffix(rest, ")")
	var fault *diag.Diagnostic
	if s.params, fault = dialect.ParseParams(diag.NewSource("", list).Whole()); fault != nil {
		s.text = mistake("in the parameters of %q: %s", text, fault.Message)
	} else if !closed {
		s.text = mistake("the parameters of %q do not end with a bracket", text)
	} else {
		s.text += "(" + s.params.String() + ")"
	}
	return s
}
