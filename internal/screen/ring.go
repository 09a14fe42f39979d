package screen

import (
	"image/color"
	"slices"

	"github.com/novella-vn/novella/internal/display"
)

const (
	ringWidth  = 2
	ringRadius = 6
)

// drawRing marks the keyboard's focus on an element that would not show it. The
// ring is light within dark, so that it shows on any picture.
func (e *Engine) drawRing(v *view, c *canvas) {
	t := e.focused()
	if t == nil || t.view != v || !e.focus.byKeys || !e.HighContrast && (t.showsFocus() || e.overHoverLook(t.node)) {
		return
	}
	box := t.box.Intersect(t.clip)
	for i, ink := range [...]color.NRGBA{{R: 0xff, G: 0xff, B: 0xff, A: 0xff}, {A: 0xc0}} {
		out := float64(i+1) * ringWidth
		c.add(&display.Fill{
			Rect:   display.Rect{X: box.X - out, Y: box.Y - out, W: box.W + 2*out, H: box.H + 2*out},
			Radius: ringRadius + out, Border: ringWidth, BorderColor: ink,
		}, vec{})
	}
}

func (t *target) showsFocus() bool {
	switch n := t.node; {
	case t.isViewport():
		return n.get("scrollbars") != nil
	case n.kind == textKind:
		return false
	default:
		return n.kind == inputKind || n.template.Kind == "hotspot" || n.showsHover()
	}
}

func (n *node) showsHover() bool {
	return n.reacts || n.get("hover") != nil || n.get("auto") != nil || n.motion != nil && n.motion.answersHover ||
		readsState(n.back) || readsState(n.front) || readsState(n.picture) ||
		slices.ContainsFunc(n.children, (*node).showsHover)
}
