package lint

import (
	"path"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/media/picture"
)

// checkDrawings reports the SVG files that would not look as they do in their editor.
// It follows the search for unused files, which it passes over.
func (l *linter) checkDrawings() {
	for _, file := range l.game.Assets.Paths() {
		if !strings.EqualFold(path.Ext(file), ".svg") || !l.filesListed && !l.goDirects && !l.isUsed(file) {
			continue
		}
		if dropped, err := picture.Dropped(l.game.Assets, file); err != nil {
			l.report(diag.Warningf(diag.File(file), badMedia, "this cannot be shown: %v", err))
		} else if len(dropped) > 0 {
			l.report(diag.Warningf(diag.File(file), badMedia, "this is drawn without its %s; use shapes instead, or export a PNG", strings.Join(dropped, ", ")))
		}
	}
}
