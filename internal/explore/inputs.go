package explore

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/trace"
	"github.com/novella-vn/novella/internal/value"
)

// mostTexts is how many answers to one input are tried.
const mostTexts = 48

// guesses knows what a story compares its variables with.
type guesses struct {
	// compared holds, for each variable, the literals and the variables on the other
	// side of a comparison.
	compared map[string][]*expr.Tree
	feeds    map[string][]string // The variables that are worked out from each.
}

func newGuesses(g *runner.Game) *guesses {
	gs := &guesses{compared: map[string][]*expr.Tree{}, feeds: map[string][]string{}}
	for _, statement := range g.Statements() {
		switch s := statement.(type) {
		case *story.If:
			for _, branch := range s.Branches {
				walk(branch.Condition.Tree(), gs.gather)
			}
		case *story.While:
			walk(s.Condition.Tree(), gs.gather)
		case *story.Menu:
			for _, choice := range s.Choices {
				walk(choice.Condition.Tree(), gs.gather)
			}
		case *story.Label:
			if s.Storylet != nil {
				walk(s.Storylet.Condition.Tree(), gs.gather)
			}
		case *story.Python:
			walk(s.Code.Tree(), gs.gather)
		}
	}
	for _, d := range g.Story.Definitions {
		if s, ok := d.(*story.Screen); ok {
			visitScreen(s.Body, func(_ string, t *expr.Tree) { walk(t, gs.gather) })
		}
	}
	return gs
}

func (gs *guesses) gather(t *expr.Tree) {
	switch {
	case t.Kind == expr.TreeAssign:
		if target, ok := t.Parts[1].Name(); ok {
			for _, name := range namesIn(t.Parts[0]) {
				gs.feeds[name] = append(gs.feeds[name], target)
			}
		}
	case t.Kind == expr.TreeOperator && slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "in", "not in"}, t.Text):
		gs.compare(t.Parts[0], t.Parts[1])
		gs.compare(t.Parts[1], t.Parts[0])
	case t.Kind == expr.TreeCall && len(t.Parts) == 2 && t.Parts[0].Kind == expr.TreeAttribute && strings.HasSuffix(t.Parts[0].Text, "swith"):
		gs.compare(t.Parts[0].Parts[0], t.Parts[1])
	}
}

func (gs *guesses) compare(subject, other *expr.Tree) {
	for _, name := range namesIn(subject) {
		walk(other, func(t *expr.Tree) {
			if _, named := t.Name(); named || t.Kind == expr.TreeLiteral {
				gs.compared[name] = append(gs.compared[name], t)
			}
		})
	}
}

func namesIn(tree *expr.Tree) (names []string) {
	walk(tree, func(t *expr.Tree) {
		if name, ok := t.Name(); ok {
			names = append(names, name)
		}
	})
	return names
}

// textsToTry returns the usual answer to an input, no answer, and whatever the story
// compares the answer with.
func (w *walker) textsToTry(in *runner.Interaction) (moves []move) {
	var typed []string
	try := func(text string) {
		if taken := in.Typed(text); len(moves) < mostTexts && !slices.Contains(typed, taken) {
			typed, moves = append(typed, taken), append(moves, move{kind: write, text: taken})
		}
	}
	try(cmp.Or(in.Default, trace.UsualName))
	try(trace.UsualName)
	try(string([]rune(cmp.Or(in.Allow, "1"))[:1]))
	try("")
	view := w.keyer.view
	view.Look(w.session.State())
	names, gs := w.typedInto(), w.outline.guesses
	for i := 0; i < len(names); i++ {
		for _, t := range gs.compared[names[i]] {
			v := t.Value
			if name, ok := t.Name(); ok {
				v = view.Fact(name)
			}
			items, several := view.Thread().Heap.Items(v)
			if !several {
				items = []value.Value{v}
			}
			for _, item := range items {
				if text, ok := item.(value.Str); ok {
					try(string(text))
				} else if n, ok := item.(value.Int); ok {
					for _, near := range []value.Int{n, n - 1, n + 1} {
						try(strconv.FormatInt(int64(near), 10))
					}
				}
			}
		}
		for _, fed := range gs.feeds[names[i]] {
			if !slices.Contains(names, fed) {
				names = append(names, fed)
			}
		}
	}
	return moves
}

// typedInto returns the variables that may receive what is typed now.
func (w *walker) typedInto() []string {
	state := w.session.State()
	var names []string
	switch s := w.game.Statement(state.At).(type) {
	case *story.Input:
		return []string{s.Variable}
	case *story.Python:
		walk(s.Code.Tree(), func(t *expr.Tree) {
			if t.Kind == expr.TreeAssign {
				names = append(names, namesIn(t.Parts[1])...)
			}
		})
	case *story.If: // As in `if renpy.input("Password?") == "eel":`.
		return []string{"renpy.input"}
	}
	if w.session.Interaction().Kind == runner.Input {
		return names
	}
	for _, up := range state.Screens {
		if s := w.game.Story.Screens[up.Name]; s != nil {
			visitScreen(s.Body, func(property string, t *expr.Tree) {
				if property == "value" {
					names = append(names, textsIn(t)...)
				}
			})
		}
	}
	return append(names, "_return")
}

func textsIn(tree *expr.Tree) (texts []string) {
	walk(tree, func(t *expr.Tree) {
		if text, ok := t.Value.(value.Str); ok {
			texts = append(texts, string(text))
		}
	})
	return texts
}
