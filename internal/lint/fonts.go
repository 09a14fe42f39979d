package lint

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/bmfont"
)

// checkBitmapFonts reports those that cannot be read, and counts their pages as used.
func (l *linter) checkBitmapFonts() {
	for _, file := range l.game.Story.Fonts {
		l.find(file)
	}
	for _, file := range l.game.Assets.Paths() {
		if !bmfont.IsFont(file) {
			continue
		}
		font, fault := bmfont.Read(l.game.Assets, file)
		if fault != nil {
			l.report(diag.Warningf(fault.Span, badMedia, "%s", fault.Message))
			continue
		}
		for _, page := range font.Pages {
			l.usedFiles[page] = true
		}
	}
}
