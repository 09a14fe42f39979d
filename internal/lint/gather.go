package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// setting is where some Python stands.
type setting struct {
	at       *step // Nil outside the story's statements.
	screen   *story.Screen
	locals   map[string]bool // Names that are not the story's variables here.
	ran      bool            // It ran when the game was defined, so only its functions can still fail.
	sounds   bool            // Audio aliases are names here.
	constant bool            // It is in a timeline that sees no variable.
}

// site is one expression or block.
type site struct {
	setting
	tree        *expr.Tree
	wording     wording // Set if the same words anywhere in the story mean the same.
	speaker     bool
	calls       bool
	unsupported *diag.Diagnostic // The first thing in it that needs CPython.
}

// text is something that the player reads, with tags and interpolations.
type text struct {
	span    diag.Span
	content string
	screen  *story.Screen
}

// gather finds all the Python and all the text in the game.
func (l *linter) gather() {
	for _, definition := range l.game.Story.Definitions {
		l.gatherDefinition(definition)
	}
	for _, at := range l.graph.steps {
		if !at.quiet {
			l.gatherStatement(at.statement, setting{at: at})
		}
	}
	l.gatherQuiet()
	l.gatherScripts()
	for _, module := range l.game.PythonModules {
		l.indexOpaque(module.Text)
	}
	for _, s := range story.Settings(&l.game.Config, &l.game.Theme) {
		if !strings.HasSuffix(s.Name, "_label") {
			l.mentions.addValue(s.Value())
		}
	}
	l.findScreensInUse()
	l.findMoves()
}

func (l *linter) add(in setting, trees ...*expr.Tree) {
	for _, tree := range trees {
		if tree == nil {
			continue
		}
		s := &site{setting: in, tree: tree}
		l.sites = append(l.sites, s)
		if in.at != nil {
			in.at.sites = append(in.at.sites, s)
		}
		l.index(s, tree, false)
	}
}

func (l *linter) addBlock(in setting, code *expr.Block) {
	l.addCode(in, code, 0)
	l.sites[len(l.sites)-1].unsupported = code.Unsupported()
}

// python is an expression or a block.
type python interface {
	Span() diag.Span
	Tree() *expr.Tree
}

// addCode adds Python that is the whole of a statement, or the nth of its conditions.
func (l *linter) addCode(in setting, code python, n int) {
	if in.at == nil || in.locals != nil {
		l.add(in, code.Tree())
		return
	}
	if len(in.at.trees) == n {
		in.at.trees = append(in.at.trees, code.Tree())
	}
	added := len(l.sites)
	l.add(in, in.at.trees[n])
	l.sites[added].wording = wording{code.Span().Content(), inRenPy(code.Span())}
}

func (l *linter) addExprs(in setting, all ...*expr.Expr) {
	for _, e := range all {
		l.add(in, e.Tree())
	}
}

// addText adds text that lies within span.
func (l *linter) addText(in setting, span diag.Span, content string) {
	if strings.ContainsAny(content, "[{") {
		l.addFilledIn(in, span, content, expr.Interpolations(content))
	}
}

// addLine is addText for dialogue and choices, which also fill in %(name)s.
func (l *linter) addLine(in setting, span diag.Span, content string) {
	if strings.ContainsAny(content, "[{%") {
		l.addFilledIn(in, span, content, expr.LineInterpolations(content))
	}
}

func (l *linter) addFilledIn(in setting, span diag.Span, content string, interpolations []expr.Interpolation) {
	l.texts = append(l.texts, text{span, content, in.screen})
	for _, found := range interpolations {
		if found.Expr != nil {
			tree := found.Expr.Tree()
			relocate(tree, within(span, content[found.Start:found.End]), found.End-found.Start)
			l.add(in, tree)
		}
	}
	for token := range markup.Tokens(content) {
		if _, target, isAction := strings.Cut(token.Value, ":"); token.Kind == markup.Open && token.Name == "a" && isAction {
			l.mentions.add(target)
			if strings.HasPrefix(token.Value, "jump:") {
				l.screensMove, l.screensShown = true, true
			}
		} else if token.Kind == markup.Open {
			l.mentions.add(token.Value)
		}
	}
}

// addShown adds an expression whose value the player reads.
func (l *linter) addShown(in setting, tree *expr.Tree) {
	if tree.Callee() == "_" && len(tree.Parts) > 1 {
		tree = tree.Parts[1]
	}
	if content, ok := literalText(tree); ok {
		l.addText(in, tree.Span, content)
	}
}

// within returns where part is written in span, or else span.
func within(span diag.Span, part string) diag.Span {
	i := strings.Index(span.Content(), part)
	if i < 0 || span.Source == nil {
		return span
	}
	return span.Source.Span(int(span.Start)+i, int(span.Start)+i+len(part))
}

// relocate moves the tree of an interpolation, of some length with its brackets,
// to its place in the script. One that holds escapes has only a rough place.
func relocate(t *expr.Tree, to diag.Span, length int) {
	if int(to.End-to.Start) == length {
		t.Span = diag.Span{Source: to.Source, Start: to.Start + 1 + t.Start, End: to.Start + 1 + t.End}
	} else {
		t.Span = to
	}
	if t.Kind == expr.TreeGlobal && (t.Text == "true" || t.Text == "false" || t.Text == "none") {
		t.Kind = expr.TreeOther // Text takes these in every dialect.
	}
	for _, part := range t.Parts {
		relocate(part, to, length)
	}
}

func (l *linter) gatherStatement(statement story.Statement, in setting) {
	switch s := statement.(type) {
	case *story.Label:
		l.add(in, s.Params.Defaults()...)
		for _, name := range s.Params.Names() {
			l.variable(name).open()
		}
		if s.Storylet != nil {
			l.addExprs(in, s.Storylet.Condition)
		}
	case *story.Say:
		l.gatherLine(s, in)
	case *story.Menu:
		l.gatherMenu(s, in)
	case *story.If:
		for i, branch := range s.Branches {
			if branch.Condition != nil {
				l.addCode(in, branch.Condition, i)
			}
		}
	case *story.While:
		l.addExprs(in, s.Condition)
	case *story.Python:
		if s.Hide {
			in.locals = setOf(s.Code.Assigned())
		}
		l.addBlock(in, s.Code)
	case *story.Jump:
		l.addExprs(in, s.Target.Expr)
	case *story.Call:
		l.add(in, append(s.Args.Trees(), s.Target.Expr.Tree())...)
	case *story.Return:
		l.addExprs(in, s.Value)
	case *story.Input:
		l.addExprs(in, s.Default, s.Length)
		l.addText(in, s.Span, s.Prompt)
		answer := &expr.Tree{Span: s.Span, Kind: expr.TreeFormat}
		l.assign(s.Variable, assignment{span: s.Span, value: answer, setting: in})
	case *story.Notify:
		l.addExprs(in, s.Message)
		l.addShown(in, s.Message.Tree())
	case *story.Live, *story.Late:
		l.goDirects = true
	case *story.Run:
		l.add(in, s.Args.Trees()...)
	case *story.UseScreen:
		l.screensShown = l.screensShown || s.Verb == story.ShowScreen
		l.useScreen(in, s.Name.Tree())
		l.add(in, append(s.Args.Trees(), s.Name.Tree(), s.With.Tree())...)
	case *story.Unsupported:
		l.indexOpaque(withBlock(s.Span))
	default:
		l.gatherStaging(statement, in)
	}
}

func (l *linter) gatherStaging(statement story.Statement, in setting) {
	switch s := statement.(type) {
	case *story.Show:
		l.gatherImage(&s.Image, s.With, in)
	case *story.Scene:
		l.gatherImage(&s.Image, s.With, in)
	case *story.Hide:
		l.addExprs(in, s.Image.Source, s.With)
	case *story.ShowLayer:
		l.addExprs(in, append(slices.Clip(s.Transforms), s.With)...)
		l.gatherTimeline(s.Timeline, in)
	case *story.With:
		l.addExprs(in, s.Transition)
	case *story.Window:
		l.addExprs(in, s.With)
	case *story.Pause:
		l.addExprs(in, s.Seconds)
	case *story.Movie:
		l.addExprs(in, s.File)
	case *story.Stop:
		l.addExprs(in, s.FadeOut)
	case *story.Play:
		l.addExprs(in, s.FadeIn, s.FadeOut, s.Volume)
		in.sounds = true
		l.addExprs(in, s.Files)
	}
}

func (l *linter) gatherLine(s *story.Say, in setting) {
	if s.Who != nil && !s.Extend {
		l.addExprs(in, s.Who)
		in.at.sites[len(in.at.sites)-1].speaker = true
		l.addShown(in, s.Who.Tree())
	}
	l.add(in, append(s.Args.Trees(), s.With.Tree())...)
	l.addLine(in, s.Span, s.Text)
}

func (l *linter) gatherMenu(s *story.Menu, in setting) {
	if s.Caption != nil {
		l.gatherLine(s.Caption, in)
	}
	l.add(in, append(s.Args.Trees(), s.Set.Tree(), s.With.Tree())...)
	for _, choice := range s.Choices {
		l.add(in, append(choice.Args.Trees(), choice.Condition.Tree())...)
		l.addLine(in, choice.Span, choice.Text)
	}
}

func (l *linter) gatherImage(spec *story.ImageSpec, with *expr.Expr, in setting) {
	l.addExprs(in, append(slices.Clip(spec.At), spec.Source, spec.ZOrder, with)...)
	l.gatherTimeline(spec.Timeline, in)
	l.noteShown(spec.Name)
	if spec.As != "" {
		l.noteShown([]string{spec.As})
	}
}

func (l *linter) gatherDefinition(definition story.Definition) {
	ran := setting{ran: true}
	switch d := definition.(type) {
	case *story.Define:
		tree := d.Value.Tree()
		l.variable(d.Name).defined = d
		l.assign(d.Name, assignment{span: d.Span, value: tree, setting: ran})
		l.add(ran, tree)
		l.gatherName(tree)
	case *story.Default:
		tree := d.Value.Tree()
		v := l.variable(d.Name)
		v.defaults = append(v.defaults, tree)
		l.add(ran, tree)
		l.gatherName(tree)
	case *story.InitBlock:
		for statement := range d.Body.All() {
			l.gatherStatement(statement, ran)
		}
	case *story.Image:
		l.addExprs(ran, d.Source)
		l.gatherQuoted(d.Source.Tree())
		l.gatherTimeline(d.Timeline, setting{})
	case *story.Transform:
		l.gatherTimeline(d.Timeline, setting{})
	case *story.LayeredImage:
		l.mentions.addPattern(strings.Join(d.Name, "_")+"_", "")
		l.mentions.addPattern(strings.Join(d.Name, " ")+" ", "")
		l.gatherLayer(&story.Layer{Properties: d.Properties, Layers: d.Layers})
	case *story.Style:
		for _, p := range d.Properties {
			if inRenPy(d.Span) { // Most are those of the stock screens.
				l.mentionAll(p.Value.Tree())
			} else {
				l.addExprs(setting{}, p.Value)
			}
		}
	case *story.Screen:
		if l.game.Story.Screens[d.Name] == d {
			l.gatherScreen(d)
		}
	case *story.Gallery:
		for _, name := range d.Images {
			l.noteShown(name)
		}
	}
}

// gatherName adds the name of a character, which is filled in on each line.
func (l *linter) gatherName(t *expr.Tree) {
	if t.Callee() == "Character" && len(t.Parts) > 1 {
		l.addShown(setting{}, t.Parts[1])
	}
	l.gatherQuoted(t)
}

// gatherQuoted adds the Python that a definition holds in strings, which runs in play.
func (l *linter) gatherQuoted(t *expr.Tree) {
	if t == nil || t.Kind == expr.TreeFunction {
		return
	}
	for _, code := range story.QuotedCode(t) {
		if code.Kind != expr.TreeOpaque {
			l.add(setting{}, code)
		}
	}
	for _, part := range t.Parts {
		l.gatherQuoted(part)
	}
}

func (l *linter) gatherLayer(layer *story.Layer) {
	l.addExprs(setting{ran: true}, layer.Source)
	l.addExprs(setting{}, layer.Condition)
	for _, p := range layer.Properties {
		l.addExprs(setting{ran: true}, p.Value)
		if format, ok := literalText(p.Value.Tree()); ok && p.Name == "image_format" {
			l.mentions.add(format)
		}
	}
	for _, inner := range layer.Layers {
		l.gatherLayer(inner)
	}
}

func (l *linter) gatherTimeline(t *story.Timeline, in setting) {
	if t == nil {
		return
	}
	l.add(in, t.Params.Defaults()...)
	if in.screen == nil {
		in.locals, in.constant = setOf(t.Params.Names()), len(t.Captures) == 0
	}
	l.gatherSteps(t.Body, in)
}

func (l *linter) gatherSteps(steps []story.Step, in setting) {
	var bodies [][]story.Step
	for _, step := range steps {
		switch s := step.(type) {
		case *story.Change:
			l.addExprs(in, append(slices.Clip(s.Exprs), s.Duration, s.With, s.Circles)...)
			for _, p := range s.Properties {
				l.addExprs(in, append(slices.Clip(s.Knots[p.Name]), p.Value)...)
			}
		case *story.Repeat:
			l.addExprs(in, s.Count)
		case *story.Time:
			l.addExprs(in, s.Seconds)
		case *story.Function:
			l.addExprs(in, s.Func)
		case *story.Sequence:
			bodies = append(bodies, s.Body)
		case *story.Parallel:
			bodies = append(bodies, s.Bodies...)
		case *story.Contains:
			bodies = append(bodies, s.Bodies...)
		case *story.Pick:
			l.addExprs(in, s.Weights...)
			bodies = append(bodies, s.Bodies...)
		case *story.On:
			bodies = slices.AppendSeq(bodies, maps.Values(s.Handlers))
		}
	}
	for _, body := range bodies {
		l.gatherSteps(body, in)
	}
}

// withBlock returns the text of a statement and of the lines indented under it.
func withBlock(span diag.Span) string {
	all := span.Source.Text
	indent := int(span.Start) - strings.LastIndexAny(all[:span.Start], "\r\n") - 1
	end := int(span.End)
	for line := range strings.Lines(all[end:]) {
		code := strings.TrimLeft(line, " \t")
		if end > int(span.End) && strings.TrimSpace(code) != "" && code[0] != '#' && len(line)-len(code) <= indent {
			break
		}
		end += len(line)
	}
	return all[span.Start:end]
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// literalText returns the text of a string literal.
func literalText(t *expr.Tree) (string, bool) {
	if t == nil {
		return "", false
	}
	content, ok := t.Value.(value.Str)
	return string(content), ok
}
