package screen

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/screen/style"
)

// outside is the viewport of a target that is in none.
const outside = -1

// identity names an element from one layout to the next.
type identity struct {
	view *view
	id   uint64
}

// target is a part of the last layout that takes input.
type target struct {
	identity
	node      *node
	matrix    display.Matrix // From its own corner to the screen.
	size      vec
	box, clip display.Rect // On the screen.
	mask      display.Node
	viewport  int  // The index of the one round it, or outside.
	byKeys    bool // The arrows can reach it.
	link      string
}

func newTarget(n *node, corner, size vec, c *canvas) target {
	matrix := display.Translate(corner[across], corner[down]).Then(c.matrix)
	return target{
		identity: identity{n.view(), n.id}, node: n,
		matrix: matrix, size: size, box: matrix.Bounds(rectAt(vec{}, size)), clip: c.clip, viewport: c.viewport,
		byKeys: !n.look.NoKeyboardFocus && (n.bar == nil || n.bar.scroll == nil),
	}
}

// addTarget returns nil if the node's screen takes no input.
func (e *Engine) addTarget(n *node, at vec, c *canvas) *target {
	if !n.view().live {
		return nil
	}
	e.targets = append(e.targets, newTarget(n, at, n.size, c))
	return &e.targets[len(e.targets)-1]
}

// offerViewports lets the arrows reach each viewport that can move and shows
// nothing else for them to reach.
func (e *Engine) offerViewports() {
	for i := range slices.Backward(e.targets) {
		t := &e.targets[i]
		if t.isViewport() {
			t.byKeys = t.byKeys && t.node.memory.scroll.movable()
		}
		if t.byKeys && t.inView() {
			for v := e.viewportOf(t); v != nil; v = e.viewportOf(v) {
				v.byKeys = false
			}
		}
	}
}

func (e *Engine) viewportOf(t *target) *target {
	if t.viewport == outside {
		return nil
	}
	return &e.targets[t.viewport]
}

func (t *target) isViewport() bool { return t.node.kind.scrolls() }

func (t *target) inView() bool { return !t.box.Intersect(t.clip).Empty() }

// local returns a point of the screen as measured from the target's corner.
func (t *target) local(at vec) (vec, bool) {
	toLocal, ok := t.matrix.Invert()
	x, y := toLocal.Apply(at[across], at[down])
	return vec{x, y}, ok
}

func (t *target) covers(at vec) bool {
	if !t.box.Contains(at[across], at[down]) || !t.clip.Contains(at[across], at[down]) {
		return false
	}
	p, ok := t.local(at)
	return ok && rectAt(vec{}, t.size).Contains(p[across], p[down]) && (t.mask == nil || opaqueAt(t.mask, p[across], p[down]))
}

// targetAt returns the topmost target that can be clicked at a point.
func (e *Engine) targetAt(at vec) *target {
	for i := range slices.Backward(e.targets) {
		if t := &e.targets[i]; !t.isViewport() && t.covers(at) {
			return t
		}
	}
	return nil
}

func (e *Engine) find(who identity) *target {
	if who.view == nil {
		return nil
	}
	return e.first(func(t *target) bool { return t.identity == who })
}

func (e *Engine) first(test func(*target) bool) *target {
	for i := range e.targets {
		if t := &e.targets[i]; test(t) {
			return t
		}
	}
	return nil
}

func (t *target) kind() string {
	switch {
	case t.node.kind == textKind:
		return "link"
	case t.node.kind == barKind && t.node.template.kind.scrolls():
		return "scrollbar"
	}
	return t.node.template.Kind
}

func (t *target) name() string {
	if t.node.kind == textKind {
		return markup.Escape(t.link)
	}
	return t.node.name()
}

// spoken returns what self-voicing says for a target.
func (t *target) spoken() string {
	n, said := t.node, markup.Spoken(t.name())
	switch {
	case n.kind == barKind && n.bar.Range > 0:
		if said == "" {
			said = n.bar.tie.Text("name", "Bar")
		}
		return fmt.Sprintf("%s, %.0f%%", said, 100*n.bar.Value/n.bar.Range)
	case n.kind == dragKind && n.state >= style.Selected:
		return said + ", held"
	case n.state >= style.Selected:
		return said + ", selected"
	}
	return said
}
