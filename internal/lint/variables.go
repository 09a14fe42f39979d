package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// variable is all the ways in which a name gets its values.
type variable struct {
	name        string
	defined     *story.Define
	defaults    []*expr.Tree
	assignments []assignment // In play.
	definitions []*expr.Tree // What was assigned while the game was defined.
	unknown     bool         // It may be given any value.
	anywhere    bool         // It may be assigned at any time.

	values possible
	solved bool
	bounds *bounds
	reads  []read // Those that may come before it is set.
}

type assignment struct {
	setting
	span     diag.Span
	operator string // Of += and the like.
	value    *expr.Tree
}

func (v *variable) open() { v.unknown, v.anywhere = true, true }

// isAssigned reports whether anything in play gives v a value from nothing.
func (v *variable) isAssigned() bool {
	return v.unknown || slices.ContainsFunc(v.assignments, func(a assignment) bool { return a.operator == "" })
}

func storeName(name string) string {
	for _, prefix := range [...]string{"renpy.store.", "store."} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

func (l *linter) variable(name string) *variable {
	name = storeName(name)
	v := l.variables[name]
	if v == nil {
		v = &variable{name: name}
		l.variables[name] = v
	}
	return v
}

func (l *linter) assign(name string, a assignment) {
	v := l.variable(name)
	if a.ran {
		v.definitions = append(v.definitions, a.value)
		return
	}
	v.assignments = append(v.assignments, a)
	v.anywhere = v.anywhere || a.at == nil
}

// index notes what t assigns and mentions, and what it does that lint cannot follow.
func (l *linter) index(s *site, t *expr.Tree, inFunction bool) {
	l.mention(t)
	parts := t.Parts
	switch t.Kind {
	case expr.TreeOpaque:
		l.indexOpaque(t.Content())
		s.calls = true
	case expr.TreeFunction:
		inFunction = true
	case expr.TreeKeyword:
		l.keywords[t.Text] = true
	case expr.TreeGlobal, expr.TreeAttribute:
		if name, ok := t.Name(); ok {
			l.indexRead(s, name, inFunction)
			return
		}
	case expr.TreeOperator:
		if t.Text == "==" || t.Text == "!=" { // Comparing with a name does not use what it names.
			parts = slices.DeleteFunc(slices.Clone(parts), func(part *expr.Tree) bool { return part.Kind == expr.TreeLiteral })
		}
	case expr.TreeCall:
		s.calls = true
		parts = l.indexCall(s, t)
	case expr.TreeAssign:
		if name, ok := t.Parts[1].Name(); ok && !s.locals[name] {
			a := assignment{setting: s.setting, span: t.Span, operator: t.Text, value: t.Parts[0]}
			if inFunction {
				a.at, a.ran = nil, false
			}
			l.assign(name, a)
		}
	}
	for _, part := range parts {
		l.index(s, part, inFunction)
	}
}

// movers take the story somewhere else.
var movers = []string{
	"renpy.jump", "renpy.call", "renpy.call_screen", "renpy.full_restart", "renpy.quit", "renpy.load", "renpy.return_statement",
	"renpy.call_in_new_context", "renpy.jump_out_of_context", "renpy.run", "ui.interact", "ui.jumps",
	"Jump", "Call", "Return", "Start", "MainMenu", "Quit", "Run", "ObjectEvent",
}

func (l *linter) indexRead(s *site, name string, inFunction bool) {
	if strings.HasPrefix(name, story.GoLayoutPrefix) {
		l.goDirects, l.screensMove = true, true
	}
	switch name {
	case "store", "renpy.store", "globals", "vars", "exec":
		l.namesInText = true
	case "renpy.list_files":
		l.filesListed = true
	case "Show", "ToggleScreen", "renpy.show_screen", "config.overlay_screens.append", "_object_shown":
		l.screensShown = true
	}
	switch {
	case !slices.Contains(movers, name):
	case inFunction:
		l.functionsMove = true
	case s.at != nil:
		s.at.moves = true
	case name != "Return" && name != "MainMenu" && name != "Quit":
		l.screensMove = true
	}
}

// indexCall returns the parts of a call that are still to be indexed.
func (l *linter) indexCall(s *site, t *expr.Tree) []*expr.Tree {
	name := t.Callee()
	if len(t.Parts) < 2 {
		return t.Parts
	}
	first, written := literalText(t.Parts[1])
	if slices.Contains(screenFunctions, name) || name == "ShowMenu" || name == "config.overlay_screens.append" {
		l.useScreen(s.setting, t.Parts[1])
	}
	switch name {
	case "visited", "visits", "renpy.seen_label", "renpy.has_label":
		if written {
			return nil
		}
	case "SetVariable", "ToggleVariable", "IncrementVariable", "CycleVariable", "VariableValue", "VariableInputValue":
		if written {
			l.variable(first).open()
		} else {
			l.namesInText = true
		}
	case "_Object":
		l.indexObject(t)
	case "get_object", "set_object":
		if written {
			l.checkObjectName(t.Parts[1].Span, first)
		}
	case "Text", "Notify", "renpy.notify", "renpy.input":
		if in := s.setting; written && !strings.Contains(first, "[") {
			l.addText(in, t.Parts[1].Span, first) // Its brackets may be filled in from another scope.
		}
	}
	return t.Parts
}

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// eachQuoted calls visit with whatever stands between quotation marks on one line.
func eachQuoted(source string, visit func(string)) {
	for line := range strings.Lines(source) {
		for i := strings.IndexAny(line, `"'`); i >= 0; i = strings.IndexAny(line, `"'`) {
			content, rest, closed := strings.Cut(line[i+1:], line[i:i+1])
			if line = line[i+1:]; closed {
				visit(content)
				line = rest
			}
		}
	}
}

// indexOpaque takes source that was not parsed to do whatever its words allow.
func (l *linter) indexOpaque(source string) {
	for _, name := range word.FindAllString(source, -1) {
		if _, readyMade := l.readyMade(name); !readyMade {
			l.variable(name).open()
		}
		l.mentions.add(name)
		switch name {
		case "globals", "vars", "exec", "setattr":
			l.namesInText = true
		case "list_files", "listdir", "walk", "glob":
			l.filesListed = true
		case "jump", "call", "Jump", "Call", "full_restart", "quit":
			l.functionsMove = true
		}
	}
	eachQuoted(source, l.mentions.addPart)
}

// findMoves marks the steps that call one of the game's functions, if any of those may move.
func (l *linter) findMoves() {
	if !l.functionsMove {
		return
	}
	l.screensMove = l.screensMove || len(l.game.Story.Screens) > 0
	var callsOwn func(t *expr.Tree) bool
	callsOwn = func(t *expr.Tree) bool {
		name := t.Callee()
		_, readyMade := l.readyMade(name)
		return t.Kind == expr.TreeOpaque || t.Kind == expr.TreeCall && !readyMade || slices.ContainsFunc(t.Parts, callsOwn)
	}
	for _, s := range l.sites {
		if s.at != nil && s.calls && callsOwn(s.tree) {
			s.at.moves = true
		}
	}
}

// isOpen reports whether v may be given any value at any time.
func (l *linter) isOpen(v *variable) bool {
	if v.unknown || l.game.HasGoCode() && len(v.defaults)+len(v.assignments) > 0 {
		return true
	}
	if len(v.definitions) > 0 {
		if _, ok := l.initial(v.name); !ok && len(v.defaults)+len(v.assignments) == 0 {
			return true // Its definition failed, or is for another kind of device.
		}
	}
	// Functions such as setattr and SetField take the last part of a name as text.
	dot := strings.LastIndexByte(v.name, '.')
	if dot < 0 && !l.namesInText {
		return false
	}
	_, readyMade := l.readyMade(v.name)
	return !readyMade && l.mentions.has(v.name[dot+1:])
}

// checkConstants suggests default for each define that the story assigns.
func (l *linter) checkConstants() {
	for _, v := range l.variables {
		if v.defined == nil || len(v.assignments) == 0 || len(v.defaults) > 0 || strings.Contains(v.name, ".") {
			continue
		}
		d := diag.Warningf(v.defined.Span, changedConstant, "the story changes %s, so it is a variable: write default, not define", v.name).
			Note(v.assignments[0].span, "it is changed here")
		if keyword := within(v.defined.Span, "define "+v.name); keyword.Content() == "define "+v.name {
			d.Fix = &diag.Fix{Span: keyword, Text: "default " + v.name}
		}
		l.report(d)
	}
}
