package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// survey knows which statements change the story's course. The rest get no node,
// which is what keeps the map of a long story readable.
type survey struct {
	game    *runner.Game
	story   *story.Story
	groups  map[string][]*story.Label
	jumps   map[string]int
	calls   map[string]int
	helpers map[string]*Range // The words of each label that is one; nil for the others.
	screens map[string]*moves
}

func newSurvey(g *runner.Game) *survey {
	s := g.Story
	v := &survey{
		game: g, story: s, groups: map[string][]*story.Label{}, jumps: map[string]int{}, calls: map[string]int{},
		helpers: map[string]*Range{}, screens: map[string]*moves{},
	}
	for _, script := range s.Scripts {
		for statement := range script.Body.All() {
			switch s := statement.(type) {
			case *story.Label:
				if s.Storylet != nil {
					v.groups[s.Storylet.Group] = append(v.groups[s.Storylet.Group], s)
				}
			case *story.Jump:
				v.jumps[targetOf(s.Target).Label]++
			case *story.Call:
				v.calls[targetOf(s.Target).Label]++
			default:
				for _, m := range v.movesOf(s).moves {
					v.jumps[m.target.Label]++
				}
			}
		}
	}
	return v
}

// targetOf sees through `jump expression "quay"`.
func targetOf(t story.Target) story.Target {
	if name := textOf(t.Expr.Tree()); name != "" && name[0] != '.' {
		t.Label = name
	}
	return t
}

func textOf(t *expr.Tree) string {
	if t == nil {
		return ""
	}
	text, _ := t.Value.(value.Str)
	return string(text)
}

func screenName(e *expr.Expr) string { return textOf(e.Tree()) }

func (v *survey) steers(statement story.Statement) bool {
	switch s := statement.(type) {
	case *story.Say:
		return false
	case *story.Label:
		// The label of `call ... from` is there only for Ren'Py's saves.
		return !strings.HasPrefix(s.Content(), "call") || v.jumps[s.Name]+v.calls[s.Name] > 0
	case *story.Call:
		return v.helper(s.Target.Label) == nil
	case *story.Jump, *story.Return, *story.Menu, *story.CallAny:
		return true
	}
	return len(v.movesOf(statement).moves) > 0 ||
		slices.ContainsFunc(story.Blocks(statement), func(b story.Block) bool { return slices.ContainsFunc(b, v.steers) })
}

// helper returns the words of a label that several places call, and that runs
// straight to its return. Such a call is no turn in the story.
func (v *survey) helper(name string) *Range {
	words, known := v.helpers[name]
	if label := v.story.Labels[name]; !known && label != nil && v.calls[name] > 1 {
		v.helpers[name] = nil // It may call itself.
		if end := slices.IndexFunc(label.Body, v.steers); end >= 0 {
			if _, returns := label.Body[end].(*story.Return); returns {
				words = new(v.wordsInBlock(label.Body[:end]))
			}
		}
		v.helpers[name] = words
	}
	return words
}

// wordsIn measures a statement that does not steer.
func (v *survey) wordsIn(statement story.Statement) Range {
	switch s := statement.(type) {
	case *story.Say:
		n := Words(s.Text)
		return Range{n, n}
	case *story.Call:
		return *v.helper(s.Target.Label)
	case *story.Cutscene:
		return v.wordsInBlock(s.Body)
	case *story.While:
		return v.wordsInBlock(s.Body).Or(Range{})
	case *story.If:
		words := v.wordsInBlock(s.Branches[0].Body)
		for _, branch := range s.Branches[1:] {
			words = words.Or(v.wordsInBlock(branch.Body))
		}
		if s.Branches[len(s.Branches)-1].Condition != nil {
			words.Least = 0
		}
		return words
	}
	return Range{}
}

func (v *survey) wordsInBlock(block story.Block) (words Range) {
	for _, statement := range block {
		words = words.Plus(v.wordsIn(statement))
	}
	return words
}

// moves is where some Python or a screen may take the story.
type moves struct {
	moves   []move
	certain bool // There is one, and it is always made.
	holds   bool // A screen has no way out but these.
}

type move struct {
	target        story.Target
	computed      *expr.Tree // Gives the label, if that is not written out.
	returns, ends bool
}

func (m move) key() string {
	return fmt.Sprint(m.returns, m.ends, cmp.Or(m.target.Label, m.target.Content()))
}

// beginning returns the text that every value of t begins with.
func beginning(t *expr.Tree) string {
	if len(t.Parts) > 0 && (t.Kind == expr.TreeFormat || t.Kind == expr.TreeOperator && (t.Text == "+" || t.Text == "%")) {
		return beginning(t.Parts[0])
	}
	text, _, _ := strings.Cut(textOf(t), "%")
	return text
}

func (v *survey) movesOf(statement story.Statement) moves {
	var found moves
	switch s := statement.(type) {
	case *story.Python:
		if strings.Contains(s.Code.Span().Content(), "(") {
			tree := s.Code.Tree()
			found.find(tree, pythonMoves)
			found.certain = len(found.moves) == 1 && len(tree.Parts) == 1 && tree.Parts[0].Kind == expr.TreeCall && strings.HasPrefix(s.Content(), "$")
		}
	case *story.Run:
		found.addScripted(v.game.Scripts().JumpsOf(s.Command))
	case *story.Show, *story.Scene:
		if screen := v.story.ObjectScreen(s); screen != nil {
			found.moves = v.screen(screen.Name).moves
		}
	case *story.UseScreen:
		if s.Verb != story.HideScreen {
			found = v.screenWith(screenName(s.Name), s.Args)
			found.holds = found.holds && s.Verb == story.CallScreen
		}
	}
	return found
}

// screenWith takes a label among a screen's arguments to be the one that its button works out.
func (v *survey) screenWith(name string, args *expr.Args) moves {
	general := v.screen(name)
	found := moves{holds: general.holds}
	for _, m := range general.moves {
		for _, argument := range args.Trees() {
			if label := textOf(argument); m.target.Label == "" && v.story.Labels[label] != nil {
				m.target, m.computed = story.Target{Span: argument.Span, Label: label}, nil
			}
		}
		found.add(m)
	}
	return found
}

func (v *survey) screen(name string) *moves {
	if v.screens[name] != nil {
		return v.screens[name]
	}
	found := &moves{holds: true}
	v.screens[name] = found
	for part := range story.Parts(v.story.Screens[name]) {
		if use, ok := part.(*story.Use); ok {
			inner := v.screenWith(screenName(use.Name), use.Args)
			found.add(inner.moves...)
			found.holds = found.holds && inner.holds
		}
		for _, tree := range story.Trees(part) {
			found.find(tree, screenMoves)
			v.findScripted(found, tree)
		}
	}
	if v.story.IsLibrary(v.story.Screens[name]) {
		found.addScripted(v.game.ObjectJumps(name))
	}
	return found
}

// findScripted adds the jumps of the object scripts that some actions run. An object's
// own handlers count for as long as it is on show, but the whole game's only here.
func (v *survey) findScripted(found *moves, t *expr.Tree) {
	switch callee := t.Callee(); {
	case callee == "Run" && len(t.Parts) > 1:
		found.addScripted(v.game.Scripts().JumpsOf(textOf(t.Parts[1])))
	case callee == "ObjectEvent" && len(t.Parts) > 2:
		found.addScripted(v.game.Scripts().JumpsOf(runner.Novel + "." + textOf(t.Parts[2])))
	}
	for _, part := range t.Parts {
		v.findScripted(found, part)
	}
}

func (m *moves) addScripted(jumps []runner.Mention) {
	for _, jump := range jumps {
		m.add(move{target: story.Target{Span: jump.Span, Label: jump.Name}})
	}
}

// The functions that move the story, each with the move that it makes.
var (
	pythonMoves = map[string]move{
		"renpy.jump": {}, "renpy.call": {returns: true}, "renpy.full_restart": {ends: true}, "renpy.quit": {ends: true},
	}
	screenMoves = map[string]move{"Jump": {}, "Call": {returns: true}}
)

func (m *moves) find(t *expr.Tree, functions map[string]move) {
	if name, _ := t.Name(); slices.Contains([]string{"Return", "Function", "Run", "ObjectEvent", "Show", "Call"}, name) {
		m.holds = false
	}
	if t.Kind == expr.TreeCall {
		name, isName := t.Parts[0].Name()
		switch found, ok := functions[name]; {
		case !ok || !isName:
		case found.ends:
			m.add(found)
		case len(t.Parts) > 1 && textOf(t.Parts[1]) != "" && textOf(t.Parts[1])[0] != '.':
			found.target = story.Target{Span: t.Parts[1].Span, Label: textOf(t.Parts[1])}
			m.add(found)
		case len(t.Parts) > 1:
			found.target, found.computed = story.Target{Span: t.Parts[1].Span}, t.Parts[1]
			m.add(found)
		}
	}
	for i := 0; t.Kind != expr.TreeFunction && i < len(t.Parts); i++ {
		m.find(t.Parts[i], functions)
	}
}

func (m *moves) add(more ...move) {
	for _, next := range more {
		if !slices.ContainsFunc(m.moves, func(had move) bool { return had.key() == next.key() }) {
			m.moves = append(m.moves, next)
		}
	}
}
