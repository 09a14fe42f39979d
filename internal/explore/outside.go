package explore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// outside is what a player can do besides playing from the start label: the splash
// screen, the game's own menus, and the parts of screens that are no offers.
type outside struct {
	runs []bool               // The positions that it may run.
	sets map[string]diag.Span // The variables that it may set, and where.
	// doubts are about what it may do to any variable at all.
	doubts []Doubt
	// joins means that a menu may jump or call into a game that is under way.
	joins bool
}

func (s *search) outside(ran []bool, shown map[string]bool) *outside {
	o, g := &outside{sets: map[string]diag.Span{}}, s.game
	labels := []string{g.Config.SplashLabel, g.Config.MainMenuLabel, g.Config.AfterLoadLabel, "before_main_menu", "quit"}
	shown = withUsed(g.Story, shown)
	withDialogue := withUsed(g.Story, dialogueScreens)
	mayShow := map[string]bool{}
	for name, screen := range g.Story.Screens {
		// Of a library's screens, a game has only those that it names.
		if shown[name] || !g.Story.IsLibrary(screen) || story.IsBuiltinScreen(name) || g.Story.Names(name) {
			mayShow[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(withUsed(g.Story, mayShow))) {
		visitScreen(g.Story.Screens[name].Body, func(property string, tree *expr.Tree) {
			walk(tree, func(t *expr.Tree) {
				kind := t.Callee()
				slides := strings.HasSuffix(kind, "Value") && !strings.HasSuffix(kind, "InputValue")
				switch {
				case shown[name] && kind == "ScreenVariableValue":
					o.doubts = append(o.doubts, Doubt{t.Span, "bars are not moved"})
				case withDialogue[name] && (kind == "Jump" || kind == "Call"):
					o.doubts = append(o.doubts, Doubt{t.Span, "the buttons and timers of a screen for lines or menus are not tried"})
				case !shown[name] || slides || property == "alternate" || property == "changed" || property == "_moved" || strings.HasSuffix(property, "hovered"):
					labels = append(labels, o.noteAction(kind, t)...)
				}
			})
		})
	}
	if span, ticks := g.Ticks(); ticks {
		o.doubts = append(o.doubts, Doubt{span, "OnUpdate handlers are not run"})
	}
	var entries []runner.Position
	for _, label := range labels {
		if at, ok := s.outline.entry(label); ok {
			entries = append(entries, at)
		}
	}
	start, _ := s.outline.entry(g.Config.StartLabel)
	o.runs = s.outline.spread(entries, func(at runner.Position, next []runner.Position) []runner.Position {
		if at == start {
			return nil
		}
		return next
	})
	var loading []runner.Position
	if at, ok := s.outline.entry(g.Config.AfterLoadLabel); ok {
		loading = append(loading, at)
	}
	o.noteVariables(g, ran, s.outline.spread(loading, func(_ runner.Position, next []runner.Position) []runner.Position { return next }))
	o.noteConstants(g.Story)
	return o
}

// dialogueScreens are those that the player puts up for a line, a menu or an input.
var dialogueScreens = map[string]bool{"say": true, "choice": true, "nvl": true, "input": true, "quick_menu": true}

// noteAction takes in a call on a screen, and returns the labels that it may go to.
func (o *outside) noteAction(kind string, t *expr.Tree) (labels []string) {
	if kind == "" || len(t.Parts) < 2 {
		return nil
	}
	first, _ := t.Parts[1].Value.(value.Str)
	owner, _ := t.Parts[1].Name()
	switch kind {
	case "Jump", "Call", "Start", "Replay":
		o.joins = o.joins || kind == "Jump" || kind == "Call"
		return textsIn(t.Parts[1])
	case "Function", "Run", "ObjectEvent":
		if !strings.HasPrefix(owner, "renpy.") {
			o.doubts = append(o.doubts, Doubt{t.Span, "this function may change the story, and no route that was played calls it from here"})
		}
	case "SetVariable", "ToggleVariable", "IncrementVariable", "VariableValue", "VariableInputValue":
		o.sets[string(first)] = t.Span
	case "SetField", "ToggleField", "FieldValue", "FieldInputValue":
		for _, field := range textsIn(t) {
			o.sets[strings.TrimPrefix(owner+"."+field, "store.")] = t.Span
		}
		fallthrough
	case "SetDict", "ToggleDict", "DictValue", "AddToSet", "RemoveFromSet", "ToggleSetMembership":
		// What is changed may be a part of a variable, as in bags[0].
		part := t.Parts[1]
		for _, named := part.Name(); !named && len(part.Parts) > 0; _, named = part.Name() {
			part = part.Parts[0]
		}
		whole, _ := part.Name()
		o.sets[whole] = t.Span
	}
	return nil
}

// noteVariables finds those that statements set outside a playthrough.
// Those that run after a load may do so anywhere in a playthrough.
func (o *outside) noteVariables(g *runner.Game, ran, afterLoad []bool) {
	for at, statement := range g.Statements() {
		if (!o.runs[at] || ran[at]) && !afterLoad[at] {
			continue
		}
		var names []string
		switch s := statement.(type) {
		case *story.Python:
			names = namesIn(s.Code.Tree()) // A list may be changed with no assignment.
		case *story.Input:
			names = []string{s.Variable}
		}
		for _, name := range names {
			if runner.Outlives(name) || o.joins || afterLoad[at] {
				o.sets[name] = statement.Place()
			}
		}
	}
}

// noteConstants finds those that are worked out from persistent data when the game is
// launched, or from other such constants.
func (o *outside) noteConstants(s *story.Story) {
	derived := map[string]bool{"persistent": true}
	note := func(span diag.Span, reads []string, sets ...string) {
		if !slices.ContainsFunc(reads, func(name string) bool { root, _, _ := strings.Cut(name, "."); return derived[root] }) {
			return
		}
		for _, name := range sets {
			if !runner.Outlives(name) {
				o.sets[name], derived[name] = span, true
			}
		}
	}
	for known := 0; known < len(derived); {
		known = len(derived)
		for _, d := range story.Defined[*story.Define](s) {
			note(d.Span, d.Value.Names(), d.Name)
		}
		for _, block := range story.Defined[*story.InitBlock](s) {
			var reads []string // A condition bears on the statements under it.
			for statement := range block.Body.All() {
				for _, t := range story.Trees(statement) {
					reads = append(reads, namesIn(t)...)
				}
				if python, ok := statement.(*story.Python); ok {
					note(python.Span, append(reads, namesIn(python.Code.Tree())...), python.Code.Assigned()...)
				}
			}
		}
	}
}

// doubtAbout returns why a fact that decides something may have values that the
// search never gave it.
func (o *outside) doubtAbout(name string) (Doubt, bool) {
	if span, ok := o.sets[name]; ok {
		return Doubt{span, fmt.Sprintf("the story depends on %s, which may be set here in ways that were not tried", name)}, true
	}
	owner, _, _ := strings.Cut(strings.TrimPrefix(name, "_"), ".")
	switch function := name[strings.LastIndexByte(name, '.')+1:]; {
	case owner == "preferences":
		return Doubt{Reason: "the story depends on the player's preferences"}, true
	case owner == "renpy" && slices.Contains([]string{"get_game_runtime", "is_playing", "get_playing", "variant", "is_skipping", "can_load", "list_slots"}, function):
		return Doubt{Reason: fmt.Sprintf("the story depends on %s(), which the player's pace or device decides", name)}, true
	}
	return Doubt{}, false
}

// withUsed returns some screens with all that they use.
func withUsed(s *story.Story, names map[string]bool) map[string]bool {
	all := map[string]bool{}
	for pending := slices.Collect(maps.Keys(names)); len(pending) > 0; pending = pending[1:] {
		if screen := s.Screens[pending[0]]; screen != nil && !all[screen.Name] {
			all[screen.Name] = true
			visitScreen(screen.Body, func(property string, t *expr.Tree) {
				if property == "use" {
					pending = append(pending, textsIn(t)...)
				}
			})
		}
	}
	return all
}

// visitScreen calls visit for the Python of a screen, with the property that each
// piece gives, if any.
func visitScreen(block story.ScreenBlock, visit func(property string, t *expr.Tree)) {
	properties := func(blocks ...story.ScreenBlock) {
		for _, b := range blocks {
			for _, p := range b.Properties {
				visit(p.Name, p.Value.Tree())
			}
		}
	}
	properties(block)
	for node := range block.All() {
		switch n := node.(type) {
		case *story.Element:
			for _, argument := range n.Args {
				visit("", argument.Tree())
			}
		case *story.ScreenFor:
			visit("", n.Items.Tree())
		case *story.ScreenIf:
			for _, branch := range n.Branches {
				visit("", branch.Condition.Tree())
			}
		case *story.ScreenDefault:
			visit("", n.Value.Tree())
		case *story.ScreenPython:
			visit("", n.Code.Tree())
		case *story.Use:
			visit("use", n.Name.Tree())
			for _, t := range n.Args.Trees() {
				visit("", t)
			}
		}
		properties(story.ScreenBlocks(node)...)
	}
}

// hasStoryLink reports whether a line has a link that is not to a web page.
func hasStoryLink(text string) bool {
	if !strings.Contains(text, "{a=") {
		return false
	}
	for token := range markup.Tokens(text) {
		if token.Kind == markup.Open && token.Name == "a" && !strings.HasPrefix(token.Value, "http") && !strings.HasPrefix(token.Value, "mailto:") {
			return true
		}
	}
	return false
}
