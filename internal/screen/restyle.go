package screen

import (
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/text"
)

// Restyle gives the engine other styles, pictures and fonts. Where the focus is,
// and how far things are scrolled, stay as they are.
func (e *Engine) Restyle(styles *Styles, painter *paint.Painter, fonts *text.Fonts) {
	e.painter, e.fonts, e.swatches = painter, fonts, map[swatch]paint.Drawing{}
	e.builder = newBuilder(styles, &e.focus, &e.grab)
	if fonts.ImageSize == nil {
		fonts.ImageSize = e.inlineImageSize
	}
}
