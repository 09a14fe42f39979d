package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// outline is what the search knows of a story without playing it.
type outline struct {
	game      *runner.Game
	positions map[story.Statement]runner.Position
	traits    []statementTraits // By position.
	guesses   *guesses
	facts     *facts
}

type statementTraits uint8

const (
	joins statementTraits = 1 << iota // Routes may meet or come round again here.
	idle                              // It only adds up the scalars that it reads.
)

func newOutline(g *runner.Game) *outline {
	o := &outline{
		game: g, guesses: newGuesses(g), facts: &facts{byName: map[string]*fact{}}, positions: map[story.Statement]runner.Position{},
		traits: make([]statementTraits, g.Positions()),
	}
	for at, statement := range g.Statements() {
		o.positions[statement] = at
		switch s := statement.(type) {
		case *story.Label, *story.While, *story.Jump:
			o.traits[at] = joins
		case *story.Python:
			if onlyAddsUp(s.Code) {
				o.traits[at] = idle
			}
		}
	}
	return o
}

// onlyAddsUp reports whether code only assigns sums to variables.
func onlyAddsUp(code *expr.Block) bool {
	tree := code.Tree()
	// A tree does not tell `if x := y:` from an assignment.
	if tree.Kind == expr.TreeOpaque || strings.Contains(code.Span().Content(), ":=") {
		return false
	}
	return !slices.ContainsFunc(tree.Parts, func(t *expr.Tree) bool {
		if t.Kind != expr.TreeAssign || t.Text != "" && t.Text != "+" && t.Text != "-" {
			return true
		}
		_, named := t.Parts[1].Name()
		return !named || !isSum(t.Parts[0])
	})
}

func isSum(t *expr.Tree) bool {
	if _, named := t.Name(); named || t.Kind == expr.TreeLiteral {
		return true
	}
	return t.Kind == expr.TreeOperator && (t.Text == "+" || t.Text == "-" || t.Text == "not") &&
		!slices.ContainsFunc(t.Parts, func(part *expr.Tree) bool { return !isSum(part) })
}

// mentions reports whether any script may hold a match.
func (o *outline) mentions(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(o.game.Story.Scripts, func(s *story.Script) bool {
		return s.Source == nil || pattern.MatchString(s.Source.Text)
	})
}

// span returns where the statement at a position is written.
func (o *outline) span(at runner.Position) diag.Span {
	if statement := o.game.Statement(at); statement != nil {
		return statement.Place()
	}
	if label := o.labelAt(at); label != nil {
		return label.Span
	}
	return diag.Span{}
}

func (o *outline) labelAt(at runner.Position) *story.Label {
	return o.game.Story.Labels[o.game.EndingAt(at)]
}

// labelOver returns the place of the label that a span stands under.
func (o *outline) labelOver(span diag.Span) (found diag.Span) {
	for _, label := range o.game.Story.Labels {
		if label.Source == span.Source && label.Start <= span.Start && (found.Source == nil || label.Start > found.Start) {
			found = label.Span
		}
	}
	return found
}

func (o *outline) entry(label string) (runner.Position, bool) {
	at, ok := o.positions[o.game.Story.Labels[label]]
	return at, ok
}

// spread marks every position that some lead to, as far as their statements say.
// next may put others in place of a position's successors.
func (o *outline) spread(from []runner.Position, next func(runner.Position, []runner.Position) []runner.Position) []bool {
	marked := make([]bool, o.game.Positions())
	for pending := slices.Clone(from); len(pending) > 0; {
		at := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !marked[at] {
			marked[at] = true
			pending = append(pending, next(at, o.game.Successors(at))...)
		}
	}
	return marked
}

// endings returns the labels under which the story returns from no call.
func (o *outline) endings() (labels []*story.Label) {
	start, ok := o.entry(o.game.Config.StartLabel)
	if !ok {
		return nil
	}
	o.spread([]runner.Position{start}, func(at runner.Position, next []runner.Position) []runner.Position {
		switch o.game.Statement(at).(type) {
		case *story.Call, *story.CallAny:
			return []runner.Position{at + 1}
		case *story.Return, nil:
			if len(next) > 0 {
				break
			}
			if label := o.labelAt(at); label != nil && !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
		return next
	})
	return labels
}

var codeThatMoves = regexp.MustCompile(`renpy\.(jump|call)|\b(Jump|Call|Start)\(`)

// beyond marks whatever might run after some positions, in later playthroughs too if
// those can differ.
func (o *outline) beyond(from []runner.Position, playsAgain bool) []bool {
	var all, afterCalls []runner.Position
	if start, ok := o.entry(o.game.Config.StartLabel); ok && playsAgain {
		afterCalls = append(afterCalls, start)
	}
	codeMoves := o.mentions(codeThatMoves)
	for at, statement := range o.game.Statements() {
		all = append(all, at)
		switch statement.(type) {
		case *story.Call, *story.CallAny:
			afterCalls = append(afterCalls, at+1)
		}
	}
	return o.spread(from, func(at runner.Position, next []runner.Position) []runner.Position {
		switch {
		case goesAnywhere(o.game.Statement(at), codeMoves):
			next, all = slices.Concat(next, all), nil
		case len(next) == 0:
			next, afterCalls = afterCalls, nil
		}
		return next
	})
}

// goesAnywhere reports whether a statement may go to a label that it does not name.
func goesAnywhere(statement story.Statement, codeMoves bool) bool {
	switch s := statement.(type) {
	case *story.Jump:
		return s.Target.Expr != nil
	case *story.Call:
		return s.Target.Expr != nil
	case *story.UseScreen:
		return codeMoves && s.Verb != story.HideScreen
	case *story.Python:
		return codeMoves && !onlyAddsUp(s.Code)
	}
	return false
}

// walk calls visit for a tree and each tree within it.
func walk(t *expr.Tree, visit func(*expr.Tree)) {
	if t == nil {
		return
	}
	visit(t)
	for _, part := range t.Parts {
		walk(part, visit)
	}
}
