package screen

import (
	"errors"
	"slices"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

const (
	scrollStep  = 80  // For a notch of the wheel or an arrow key, in pixels.
	scrollPage  = 0.9 // For a page key, as a share of the view.
	focusMargin = 16  // Kept between the focused element and the edge of the view.
)

// scroll is how far a viewport has been moved.
type scroll struct {
	offset, span, page vec
	moved              [2]bool // From its initial place, which it otherwise keeps to as its content grows.
}

// moveTo reports whether the offset changed.
func (s *scroll) moveTo(axis int, offset float64) bool {
	offset = min(max(offset, 0), s.span[axis])
	if offset == s.offset[axis] {
		return false
	}
	s.offset[axis], s.moved[axis] = offset, true
	return true
}

func (s *scroll) moveBy(axis int, distance float64) bool {
	return s.moveTo(axis, s.offset[axis]+distance)
}

func (s *scroll) movable() bool { return s.span != vec{} }

// mainAxis is the one that the wheel and the page keys move along.
func (s *scroll) mainAxis() int {
	if s.span[down] == 0 {
		return across
	}
	return down
}

// viewport finishes a viewport or a vpgrid. With scrollbars it stands in a side,
// which takes over its place and its size.
func (b *builder) viewport(n *node, c context) (*node, error) {
	n.memory = b.remember(n)
	if id := n.own.Text("id", ""); id != "" {
		n.view().viewports[id] = &n.memory.scroll
	}
	n.cells = [2]int{cellCount(n, "cols"), cellCount(n, "rows")}
	if n.kind == vpgridKind && n.cells == [2]int{} {
		return nil, errors.New("a vpgrid needs cols or rows")
	}
	bars := n.own.Text("scrollbars", "")
	main := b.settings[mainPart]
	if bars != "" {
		placing := func(s style.Setting) bool { return s.Positional() }
		for _, s := range main {
			if placing(s) {
				b.settings[sidePart] = append(b.settings[sidePart], s)
			}
		}
		main = slices.DeleteFunc(main, placing)
	}
	b.settings[mainPart] = slices.Concat(main, b.settings[innerPart])
	prefix, suffix := b.styleName(n, c.prefix, n.template.suffix)
	if err := b.dress(n, mainPart, prefix, suffix); err != nil || bars == "" {
		return n, err
	}
	return b.addScrollbars(n, bars, inside(n, c))
}

func cellCount(n *node, property string) int {
	count, _ := value.Integer(n.get(property))
	return int(min(max(count, 0), maxSteps))
}

func (b *builder) addScrollbars(viewport *node, bars string, c context) (*node, error) {
	side := b.newNode(viewport.template, sideKind, c.at(-1))
	side.children = append(side.children, viewport)
	places := "c"
	for axis, bar := range [...]struct{ word, place, style string }{
		across: {"horizontal", " b", "scrollbar"},
		down:   {"vertical", " r", "vscrollbar"},
	} {
		if bars != bar.word && bars != "both" {
			continue
		}
		n := b.newNode(viewport.template, barKind, c.at(-2-axis))
		n.bar = &slider{scroll: &viewport.memory.scroll, axis: axis}
		if b.hoverIfFocused(n); b.focus.byKeys && b.focus.holds(n.view(), viewport.id) {
			n.state = style.Hover // The bar shows that the arrows now scroll.
		}
		if err := b.dress(n, scrollbarPart+part(axis), c.prefix, bar.style); err != nil {
			return nil, err
		}
		n.addPictures()
		side.children, places = append(side.children, n), places+bar.place
	}
	side.argument = value.Str(places)
	return side, b.dress(side, sidePart, c.prefix, "side")
}

func childRoom(n *node, room vec) vec {
	if size, ok := n.get("child_size").(value.Tuple); ok && len(size) == len(room) {
		for axis, item := range size {
			if length, ok := timeline.LengthOf(item); ok {
				room[axis] = length.In(room[axis])
			}
		}
	}
	return room
}

// fitView sizes a viewport round its content and keeps its offset within range.
func fitView(n *node, b bounds, content vec) *scroll {
	s := &n.memory.scroll
	n.size = b.around(vec{min(content[across], b.room[across]), min(content[down], b.room[down])}, n.look)
	before := s.span
	s.page, s.span = n.size, content.minus(n.size).atLeast(vec{})
	for axis, property := range [...]string{across: "xinitial", down: "yinitial"} {
		initial, _ := timeline.LengthOf(n.get(property))
		if s.moved[axis] = s.moved[axis] && s.offset[axis] != initial.In(before[axis]); !s.moved[axis] {
			s.offset[axis] = initial.In(s.span[axis])
		}
		s.offset[axis] = min(max(s.offset[axis], 0), s.span[axis])
	}
	return s
}

func (e *Engine) measureViewport(n *node, b bounds) {
	room := childRoom(n, b.room)
	content := e.measureAll(n.children, room)
	for _, child := range n.children {
		child.pos = vec{}
		if len(n.children) > 1 {
			child.place(vec{}, room)
			content = content.atLeast(room).atLeast(child.pos.plus(child.outerSize()))
		}
	}
	fitView(n, b, content)
}

// measureVPGrid gives every cell the size of the first, so that it need lay out
// only those in view and the few beyond that the focus may move to.
func (e *Engine) measureVPGrid(n *node, b bounds) {
	l := newLattice(n, b.room, n.own.Flag("transpose", n.cells[across] == 0))
	room, least := l.cellRoom(n, b)
	if n.cells[across] == 0 || n.cells[down] == 0 {
		open := 1 - l.first // The number of cells along this axis is not the author's.
		room[open], least[open] = b.room[open], 0
	}
	room = childRoom(n, room)
	l.cell = e.measureAll(n.children[:min(len(n.children), 1)], room).atLeast(least)
	s := fitView(n, b, l.size())
	reach := l.cell.plus(l.spacing).plus(n.size)
	near := rectAt(s.offset.minus(reach), n.size.plus(reach).plus(reach))
	for i, child := range n.children {
		corner := l.cellAt(i)
		if child.unseen = !near.Contains(corner[across], corner[down]); child.unseen {
			continue
		}
		if i > 0 {
			e.measure(child, l.cell)
		}
		child.place(corner, l.cell)
	}
}

// scrollByWheel moves the innermost viewport under the pointer that can move.
func (e *Engine) scrollByWheel(event input.Event) bool {
	if event.Kind != input.Wheel {
		return false
	}
	t := e.viewportAt(e.pointer.at, func(n *node) bool { return n.own.Flag("mousewheel", true) })
	if t == nil {
		return false
	}
	s := &t.node.memory.scroll
	axis := s.mainAxis()
	if t.node.own.Text("mousewheel", "") == "horizontal" {
		axis = across
	}
	e.changed = s.moveBy(axis, -event.Scroll*scrollStep) || e.changed
	return true
}

func (e *Engine) viewportAt(at vec, accepts func(*node) bool) *target {
	for i := range slices.Backward(e.targets) {
		if t := &e.targets[i]; t.isViewport() && t.node.memory.scroll.movable() && accepts(t.node) && t.covers(at) {
			return t
		}
	}
	return nil
}

// scrollByPage moves the viewport that has the focus, or else one with pagekeys.
func (e *Engine) scrollByPage(event input.Event) bool {
	sign := 1.0
	if Means(event, "viewport_pageup") {
		sign = -1
	} else if !Means(event, "viewport_pagedown") {
		return false
	}
	t := e.focusedViewport()
	for i := len(e.targets) - 1; t == nil && i >= 0; i-- {
		if other := &e.targets[i]; other.isViewport() && other.node.own.Flag("pagekeys", false) {
			t = other
		}
	}
	if t == nil || !t.node.memory.scroll.movable() {
		return false
	}
	s := &t.node.memory.scroll
	axis := s.mainAxis()
	e.changed = s.moveBy(axis, sign*scrollPage*s.page[axis]) || e.changed
	return true
}

// focusedViewport returns the viewport that has the keyboard's focus or holds it.
func (e *Engine) focusedViewport() *target {
	t := e.focused()
	if t == nil || !e.focus.byKeys {
		return nil
	}
	if t.isViewport() {
		return t
	}
	return e.viewportOf(t)
}

// bringIntoView scrolls each viewport round a target until the target shows, and
// reports whether any moved.
func (e *Engine) bringIntoView(t *target) (scrolled bool) {
	box := t.box
	for v := e.viewportOf(t); v != nil; v = e.viewportOf(v) {
		toLocal, ok := v.matrix.Invert()
		if !ok {
			break
		}
		s, local := &v.node.memory.scroll, toLocal.Bounds(box)
		before := s.offset
		for axis, start := range cornerOf(local) {
			if over := start + sizeOf(local)[axis] + focusMargin - s.page[axis]; over > 0 {
				s.moveBy(axis, min(over, start))
			} else if start < focusMargin {
				s.moveBy(axis, start-focusMargin)
			}
		}
		moved := before.minus(s.offset)
		box = display.Translate(moved[across], moved[down]).Then(v.matrix).Bounds(local)
		scrolled = scrolled || moved != vec{}
	}
	return scrolled
}
