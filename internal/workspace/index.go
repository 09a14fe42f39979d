package workspace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// index is where one script names things.
type index struct {
	uses   []Use           // In the order of the text.
	bound  map[string]bool // Names that are also parameters, or a screen's own.
	opaque []diag.Span     // Python of which only the text is known.
}

func (p *Project) index(s *story.Script) *index {
	if p.indexes == nil {
		p.indexes = map[*story.Script]*index{}
	}
	if p.indexes[s] == nil {
		p.indexes[s] = indexOf(s)
	}
	return p.indexes[s]
}

func indexOf(s *story.Script) *index {
	x := &index{bound: map[string]bool{}}
	for part := range story.Parts(s) {
		x.addPart(part)
		for _, tree := range story.Trees(part) {
			x.addTree(tree, Reads)
		}
	}
	slices.SortStableFunc(x.uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(b.Role, a.Role))
	})
	x.uses = slices.CompactFunc(x.uses, func(a, b Use) bool { return a.Symbol == b.Symbol && a.Span == b.Span })
	return x
}

func (x *index) add(kind Kind, name string, span diag.Span, role Role) {
	if span.Source != nil {
		x.uses = append(x.uses, Use{Symbol: Symbol{kind, name}, Span: span, Role: role})
	}
}

// addDotted adds each beginning of a dotted name at its last word, as far as the
// end of span spells it: all of quay.night, or just the night of .night.
func (x *index) addDotted(kind Kind, name string, span diag.Span, role Role) {
	for span.Source != nil {
		dot := strings.LastIndexByte(name, '.')
		before, ok := strings.CutSuffix(span.Content(), name[dot+1:])
		if !ok {
			return
		}
		x.add(kind, strings.TrimPrefix(name, "store."), part(span, len(before), len(span.Content())), role)
		if before, ok = strings.CutSuffix(before, "."); !ok || dot < 0 {
			return
		}
		name, span, role = name[:dot], part(span, 0, len(before)), Reads
	}
}

func part(span diag.Span, start, end int) diag.Span {
	return span.Source.Span(int(span.Start)+start, int(span.Start)+end)
}

// spelled returns where some words first stand in a statement, after its keyword.
// It returns the zero Span if they do not.
func spelled(statement diag.Span, words ...string) diag.Span {
	text := statement.Content()
	first, next := 0, 0
	for _, at := range token.FindAllStringIndex(text, -1) {
		if next < len(words) && at[0] > 0 && strings.TrimPrefix(text[at[0]:at[1]], "-") == strings.TrimPrefix(words[next], "-") {
			if first = cmp.Or(first, at[0]); next == len(words)-1 {
				return part(statement, first, at[1])
			}
			next++
		}
	}
	return diag.Span{}
}

var (
	token           = regexp.MustCompile(`[^\s:=(),@+"]+`)
	labelDeclared   = regexp.MustCompile(`^(?:call\b.*\bfrom|label|menu|storylet)\s*([^\s:(]+)`)
	percentField    = regexp.MustCompile(`%\(([\pL\pN_]+)\)`)
	globalStatement = regexp.MustCompile(`(?m)^\s*global\s+[^#\r\n;]+`)
)

// nameOf returns where a label's statement names it.
func nameOf(label *story.Label) diag.Span {
	if at := labelDeclared.FindStringSubmatchIndex(label.Content()); at != nil {
		return part(label.Span, at[2], at[3])
	}
	return label.Span
}

func (x *index) addPart(node any) {
	switch n := node.(type) {
	case *story.Label:
		x.addDotted(Label, n.Name, nameOf(n), Defines)
	case *story.Jump:
		x.addTarget(n.Target)
	case *story.Call:
		x.addTarget(n.Target)
	case *story.Say:
		x.addLine(n)
	case *story.Choice:
		x.addText(n.Span)
		x.addMatches(Variable, percentField, n.Span)
	case *story.Input:
		x.addDotted(Variable, n.Variable, spelled(n.Span, n.Variable), Sets)
		x.addText(n.Span)
	case *story.Show:
		x.addImage(n.Span, n.Image.Name, Reads)
	case *story.Scene:
		x.addImage(n.Span, n.Image.Name, Reads)
	case *story.Hide:
		x.addImage(n.Span, n.Image.Name, Reads)
	case *story.Play:
		if name, ok := n.Files.Name(); ok {
			x.add(Variable, "audio."+name, n.Files.Span(), Reads)
		}
	case *story.Run:
		x.add(Function, n.Command, spelled(n.Span, n.Command), Reads)
	case *story.UseScreen:
		x.addScreen(n.Span, n.Name)
	case *story.Use:
		x.addScreen(n.Span, n.Name)
	case *story.Translate:
		for _, pair := range n.Strings {
			x.addText(pair.OldAt)
			x.addText(pair.NewAt)
		}
	case *expr.Block:
		x.addGlobals(n.Span())
	default:
		x.addDefinition(node)
	}
}

func (x *index) addDefinition(node any) {
	switch n := node.(type) {
	case *story.Define:
		x.addDotted(Variable, n.Name, spelled(n.Span, n.Name), Defines)
	case *story.Default:
		x.addDotted(Variable, n.Name, spelled(n.Span, n.Name), Defines)
	case *story.Transform:
		x.addDotted(Variable, n.Name, spelled(n.Span, n.Name), Defines)
	case *story.Screen:
		x.add(Screen, n.Name, spelled(n.Span, n.Name), Defines)
	case *story.Image:
		x.addImage(n.Span, n.Name, Defines)
	case *story.LayeredImage:
		x.addImage(n.Span, n.Name, Defines)
	case *expr.Params:
		x.bind(n.Names()...)
	case *story.ScreenDefault:
		x.bind(n.Name)
	case *story.ScreenFor:
		x.bind(n.Target.Names()...)
	case *story.ScreenPython:
		x.bind(n.Code.Assigned()...)
	case *story.Python:
		if n.Hide || n.Store != "" {
			x.bind(n.Code.Assigned()...)
		}
	}
}

func (x *index) bind(names ...string) {
	for _, name := range names {
		x.bound[name] = true
	}
}

func (x *index) addTarget(t story.Target) {
	if name, span, ok := literal(t.Expr.Tree()); ok {
		x.addDotted(Label, name, span, Reads)
	} else if t.Expr == nil {
		x.addDotted(Label, t.Label, t.Span, Reads)
	}
}

func (x *index) addLine(s *story.Say) {
	x.addText(s.Span)
	x.addMatches(Variable, percentField, s.Span)
	if s.Who == nil {
		return
	}
	speaker, _ := s.Who.Name()
	if words := slices.Concat(s.Attributes, s.Temporary); len(words) > 0 && speaker != "" {
		if span := spelled(s.Span, words...); span.Source != nil {
			x.uses = append(x.uses, Use{Symbol: Symbol{Image, strings.Join(words, " ")}, Span: span, speaker: speaker})
		}
	}
}

func (x *index) addImage(statement diag.Span, name []string, role Role) {
	x.add(Image, strings.Join(name, " "), spelled(statement, name...), role)
}

func (x *index) addScreen(statement diag.Span, e *expr.Expr) {
	if v, ok := e.Literal(); ok {
		name, _ := v.(value.Str)
		x.add(Screen, string(name), spelled(statement, string(name)), Reads)
	}
}

func (x *index) addGlobals(code diag.Span) {
	if !strings.Contains(code.Content(), "global") {
		return
	}
	for _, at := range globalStatement.FindAllStringIndex(code.Content(), -1) {
		line := part(code, at[0], at[1])
		for _, word := range token.FindAllStringIndex(line.Content(), -1)[1:] {
			name := part(line, word[0], word[1])
			x.add(Variable, name.Content(), name, Reads)
		}
	}
}

// links find what {a} tags lead to.
var links = []struct {
	kind    Kind
	pattern *regexp.Regexp
}{
	{Label, regexp.MustCompile(`\{a=(?:jump:|call:)?([\pL\pN_.]+)\}`)},
	{Screen, regexp.MustCompile(`\{a=show(?:menu)?:([\pL\pN_]+)\}`)},
}

// addText adds what some text names.
func (x *index) addText(span diag.Span) {
	text := span.Content()
	for _, link := range links {
		x.addMatches(link.kind, link.pattern, span)
	}
	for _, found := range expr.Interpolations(text) {
		if found.Expr != nil && !strings.HasSuffix(text[:found.Start], `\`) {
			tree := found.Expr.Tree()
			move(tree, part(span, found.Start+1, found.End))
			x.addTree(tree, Reads)
		}
	}
}

// addMatches adds the name that is the first group of each match.
func (x *index) addMatches(kind Kind, pattern *regexp.Regexp, span diag.Span) {
	text := span.Content()
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		x.addDotted(kind, text[at[2]:at[3]], part(span, at[2], at[3]), Reads)
	}
}

// fieldFunctions take an object, and then the name of its field.
var fieldFunctions = []string{"SetField", "ToggleField", "IncrementField", "CycleField", "FieldValue", "FieldInputValue", "getattr", "setattr", "hasattr"}

// addQuoted adds what a call names in strings that hold Python, or a field's name.
func (x *index) addQuoted(function string, call *expr.Tree) {
	for _, code := range story.QuotedCode(call) {
		x.addTree(code, Reads)
	}
	if len(call.Parts) > 2 && slices.Contains(fieldFunctions, function) {
		owner, owned := call.Parts[1].Name()
		if field, span, ok := literal(call.Parts[2]); ok && owned {
			x.addDotted(Variable, owner+"."+field, span, Reads)
		}
	}
}

func move(t *expr.Tree, to diag.Span) {
	t.Span = part(to, int(t.Start), int(t.End))
	for _, inner := range t.Parts {
		move(inner, to)
	}
}

// literal returns the text of a string, and where it stands between the quotation marks.
func literal(t *expr.Tree) (string, diag.Span, bool) {
	if t == nil {
		return "", diag.Span{}, false
	}
	text, _ := t.Value.(value.Str)
	i := strings.LastIndex(t.Content(), string(text))
	if text == "" || i < 0 {
		return "", diag.Span{}, false
	}
	return string(text), part(t.Span, i, i+len(text)), true
}

// named says what the first argument of a function names, when it is text.
var named = map[string]Kind{
	"renpy.jump": Label, "renpy.call": Label, "renpy.call_in_new_context": Label, "renpy.has_label": Label, "renpy.seen_label": Label,
	"Jump": Label, "Call": Label, "Start": Label, "Replay": Label, "visited": Label, "visits": Label,
	"renpy.show_screen": Screen, "renpy.hide_screen": Screen, "renpy.call_screen": Screen, "renpy.get_screen": Screen,
	"Show": Screen, "Hide": Screen, "ShowTransient": Screen, "ToggleScreen": Screen, "ShowMenu": Screen,
	"SetVariable": Variable, "ToggleVariable": Variable, "IncrementVariable": Variable, "CycleVariable": Variable,
	"VariableValue": Variable, "VariableInputValue": Variable, "Run": Function,
}

func (x *index) addTree(t *expr.Tree, role Role) {
	if name, ok := t.Name(); ok {
		x.addDotted(Variable, name, t.Span, role)
		return
	}
	switch t.Kind {
	case expr.TreeOpaque:
		x.opaque = append(x.opaque, t.Span)
	case expr.TreeLiteral:
		if text, span, ok := literal(t); ok && strings.Contains(text, ".") && !strings.ContainsAny(text, "[\n") {
			x.add(File, text, span, Reads)
		}
		x.addText(t.Span)
	case expr.TreeAssign:
		x.addTree(t.Parts[0], Reads)
		x.addTree(t.Parts[1], Sets)
		return
	case expr.TreeCall:
		function, _ := t.Parts[0].Name()
		if kind, ok := named[function]; ok && len(t.Parts) > 1 {
			if name, span, ok := literal(t.Parts[1]); ok {
				x.addDotted(kind, name, span, Reads)
			}
		}
		x.addQuoted(function, t)
	}
	for _, inner := range t.Parts {
		x.addTree(inner, Reads)
	}
}
