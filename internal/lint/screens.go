package lint

import (
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// screenFunctions take the name of a screen first.
var screenFunctions = []string{"renpy.show_screen", "renpy.call_screen", "Show", "ShowTransient", "ToggleScreen"}

// pictureProperties take a picture, which may be named as an image.
var pictureProperties = []string{"idle", "hover", "insensitive", "selected_idle", "selected_hover", "ground", "background", "foreground"}

// useScreen notes that the story, or a screen, uses the screen that name gives.
func (l *linter) useScreen(in setting, name *expr.Tree) {
	if written, ok := literalText(name); ok {
		l.screenUses[in.screen] = append(l.screenUses[in.screen], written)
	}
}

// findScreensInUse leaves out the parts of Ren'Py's stock screens, which nothing
// uses once those are set aside.
func (l *linter) findScreensInUse() {
	var use func(*story.Screen)
	use = func(screen *story.Screen) {
		if !l.screensInUse[screen] {
			l.screensInUse[screen] = true
			for _, name := range l.screenUses[screen] {
				use(l.game.Story.Screens[name])
			}
		}
	}
	use(nil) // The story itself.
	for _, screen := range l.game.Story.Screens {
		if !inRenPy(screen.Span) {
			use(screen)
		}
	}
}

func (l *linter) gatherScreen(screen *story.Screen) {
	in := setting{screen: screen, locals: setOf(screen.Params.Names())}
	for node := range screen.Body.All() {
		switch n := node.(type) {
		case *story.ScreenDefault:
			in.locals[n.Name] = true
		case *story.ScreenFor:
			maps.Copy(in.locals, setOf(n.Target.Names()))
		case *story.ScreenPython:
			maps.Copy(in.locals, setOf(n.Code.Assigned()))
		}
	}
	maps.Copy(l.keywords, in.locals)
	l.add(setting{screen: screen}, screen.Params.Defaults()...)
	l.gatherProperties(screen.Body, in)
	for node := range screen.Body.All() {
		l.gatherNode(node, in)
	}
}

func (l *linter) gatherNode(node story.ScreenNode, in setting) {
	for _, block := range story.ScreenBlocks(node) {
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
		l.addBlock(in, n.Code)
	case *story.ScreenDefault:
		l.addExprs(in, n.Value)
	case *story.Use:
		l.useScreen(in, n.Name.Tree())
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

// checkUses checks the screens and the pictures that a screen includes.
func (l *linter) checkUses(screen *story.Screen) {
	for node := range screen.Body.All() {
		switch n := node.(type) {
		case *story.Use:
			l.checkScreen(n.Span, n.Name.Tree(), n.Args.Trees())
		case *story.Element:
			if n.Kind == "add" && len(n.Args) > 0 {
				l.checkSource(n.Args[0].Tree())
			}
			for _, p := range n.Properties {
				if file, ok := literalText(p.Value.Tree()); ok && assets.KindOf(file) != "" {
					l.checkFilesIn(p.Value.Tree(), true)
				} else if ok && slices.Contains(pictureProperties, p.Name) {
					l.checkSource(p.Value.Tree())
				}
			}
		}
	}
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
	if in.screen != nil && (name == "SideImage" || name == "_session") { // The player adds these.
		return true
	}
	// A screen with no brackets takes any keywords, and sees the variables of one that uses it.
	return in.locals[name] || in.screen != nil && in.screen.Params == nil && l.keywords[name]
}
