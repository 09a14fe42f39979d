package lint

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// indexObject takes in the text of a scene object, which the player reads.
func (l *linter) indexObject(call *expr.Tree) {
	for _, argument := range call.Parts[1:] {
		if argument.Kind == expr.TreeKeyword && argument.Text == "text" {
			l.addShown(setting{}, argument.Parts[0]) // It is filled in when drawn, and not when defined.
		}
	}
}

// checkObjectName checks the name that get_object or set_object is given.
func (l *linter) checkObjectName(span diag.Span, name string) {
	if unknown := l.unknownObject(span, name); unknown != nil {
		l.report(unknown)
	}
}

// unknownObject returns the error for a name that no object has, or nil.
func (l *linter) unknownObject(span diag.Span, name string) *diag.Diagnostic {
	var names []string
	for _, o := range l.game.Objects {
		names = append(names, o.Text("name", ""))
	}
	if l.incomplete || slices.Contains(names, name) {
		return nil
	}
	return diag.Errorf(span, unknownObject, "there is no object %q", name).Suggest(name, names)
}

// fitsScenery reports whether a name is that of a part of a prefab, which goes by its tag.
func (l *linter) fitsScenery(name []string) bool {
	for _, whole := range l.game.Catalog.Names() {
		for _, part := range l.game.Catalog.Parts(whole) {
			image := append(strings.Fields(part.Text("image", "")), name[1:]...)
			if _, fits := l.game.Catalog.Resolve(image, nil, false); fits && part.Text("tag", "") == name[0] {
				return true
			}
		}
	}
	return false
}
