package lint

import (
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

func (l *linter) gatherScreen(name string) {
	screen := l.game.Story.Screens[name]
	if screen == nil || l.screens[name] {
		return
	}
	l.screens[name] = true
	in := setting{screen: screen, locals: setOf(screen.Params.Names())}
	walkScreen(screen.Body, func(node story.ScreenNode) {
		switch n := node.(type) {
		case *story.ScreenDefault:
			in.locals[n.Name] = true
		case *story.ScreenFor:
			maps.Copy(in.locals, setOf(n.Target.Names()))
		case *story.ScreenPython:
			maps.Copy(in.locals, setOf(n.Code.Assigned()))
		}
	})
	maps.Copy(l.keywords, in.locals)
	l.add(setting{}, screen.Params.Defaults()...)
	l.gatherProperties(screen.Body, in)
	walkScreen(screen.Body, func(node story.ScreenNode) { l.gatherNode(node, in) })
}

func (l *linter) gatherNode(node story.ScreenNode, in setting) {
	for _, block := range screenBlocks(node) {
		l.gatherProperties(block, in)
	}
	switch n := node.(type) {
	case *story.Element:
		l.addExprs(in, n.Args...)
		l.gatherTimeline(n.Timeline, in)
		raw := slices.ContainsFunc(n.Properties, func(p story.Property) bool { return p.Name == "substitute" })
		if (n.Kind == "text" || n.Kind == "textbutton" || n.Kind == "label") && len(n.Args) > 0 && !raw {
			l.addShown(in, n.Args[0].Tree())
		}
	case *story.ScreenIf:
		for _, branch := range n.Branches {
			l.addExprs(in, branch.Condition)
		}
	case *story.ScreenFor:
		l.addExprs(in, n.Items)
	case *story.ScreenPython:
		l.add(in, n.Code.Tree())
	case *story.ScreenDefault:
		l.addExprs(in, n.Value)
	case *story.Use:
		l.add(in, append(n.Args.Trees(), n.Name.Tree())...)
	}
}

func (l *linter) gatherProperties(block story.ScreenBlock, in setting) {
	for _, p := range block.Properties {
		switch p.Name {
		case "style", "style_prefix", "style_group", "id": // Their words are often those of a screen.
		default:
			l.addExprs(in, p.Value)
		}
	}
}

func screenBlocks(node story.ScreenNode) []story.ScreenBlock {
	var blocks []story.ScreenBlock
	switch n := node.(type) {
	case *story.Element:
		blocks = append(blocks, n.ScreenBlock)
	case *story.ScreenFor:
		blocks = append(blocks, n.Body)
	case *story.Use:
		blocks = append(blocks, n.Body)
	case *story.ScreenIf:
		for _, branch := range n.Branches {
			blocks = append(blocks, branch.Body)
		}
	}
	return blocks
}

func walkScreen(block story.ScreenBlock, visit func(story.ScreenNode)) {
	for _, node := range block.Children {
		visit(node)
		for _, inner := range screenBlocks(node) {
			walkScreen(inner, visit)
		}
	}
}

// checkUses checks the screens that a screen includes.
func (l *linter) checkUses(screen *story.Screen) {
	walkScreen(screen.Body, func(node story.ScreenNode) {
		if use, ok := node.(*story.Use); ok {
			l.checkScreen(use.Span, use.Name.Tree(), use.Args.Trees())
		}
	})
}

// checkScreenName returns the game's screen of a name that is written out.
func (l *linter) checkScreenName(span diag.Span, name *expr.Tree) *story.Screen {
	written, ok := literalText(name)
	screen := l.game.Story.Screens[written]
	if ok && screen == nil && !story.IsBuiltinScreen(written) {
		l.report(diag.Errorf(within(span, written), unknownScreen, "there is no screen %q", written).
			Suggest(written, slices.Collect(maps.Keys(l.game.Story.Screens))))
	}
	return screen
}

func (l *linter) checkScreen(span diag.Span, name *expr.Tree, args []*expr.Tree) {
	screen := l.checkScreenName(span, name)
	if screen == nil || screen.Params == nil {
		return
	}
	// Keywords that start with an underscore say how to show it.
	args = slices.DeleteFunc(slices.Clone(args), func(a *expr.Tree) bool { return a.Kind == expr.TreeKeyword && a.Text[0] == '_' })
	l.checkFit(span, screen.Name, screen.Params, args, screen.Span)
}

// isLocal reports whether a name is not one of the story's variables here.
func (l *linter) isLocal(in *setting, name string) bool {
	// A screen with no brackets takes any keywords, and sees the variables of one that uses it.
	return in.locals[name] || in.screen != nil && in.screen.Params == nil && l.keywords[name]
}
