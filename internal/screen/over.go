package screen

import (
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// An element with the property `_over` takes the place of the scene object of that key:
// its size, and every transform that it is drawn through. The object is looked for in the
// pictures beside the element, and then on the stage.

// Staged is a [Host] that has a stage.
type Staged interface{ Stage() stage.Stage }

// nearObjects is where objects are, among the children of one element.
type nearObjects struct {
	found  map[string]display.Found
	passed int // The children that have been searched.
}

// cover measures child i of n, which stands over an object.
func (e *Engine) cover(n *node, i int, key string, near *nearObjects) {
	if near.found == nil {
		near.found = map[string]display.Found{}
	}
	for ; near.passed < i; near.passed++ {
		if sibling := n.children[near.passed]; sibling.drawn != nil {
			display.FindSpots(display.Moved(sibling.drawn, sibling.pos[across], sibling.pos[down]), near.found)
		}
	}
	child := n.children[i]
	found, ok := near.found[key]
	if !ok {
		found, ok = e.staged()[key]
	}
	if child.unseen = !ok; child.unseen {
		return
	}
	size := sizeOf(found.Group.Spot.Size.Rect())
	e.measureItself(child, size)
	child.place(vec{}, size)
	slot := display.NewGroup()
	slot.Matrix, slot.Alpha = display.Translate(child.pos[across], child.pos[down]).Then(found.Matrix), found.Alpha
	inner := display.NewGroup()
	slot.Children = []display.Node{inner}
	outer := display.NewGroup(slot)
	outer.Clip = found.Clip
	child.pos, child.motion, child.object = vec{}, &motion{node: outer, slot: inner}, &found
}

// staged returns the objects on the stage, which is drawn for them once in a pass.
func (e *Engine) staged() map[string]display.Found {
	if e.onStage == nil {
		e.onStage = map[string]display.Found{}
		if host, ok := e.builder.host.(Staged); ok {
			under, over, _ := e.painter.Layers(e.builder.host, host.Stage(), e.now)
			display.FindSpots(display.NewGroup(under, over), e.onStage)
		}
	}
	return e.onStage
}

// objectMask returns what the object under a node draws.
func (n *node) objectMask() display.Node { return display.NewGroup(n.object.Group.Children...) }

// reportMove runs `_moved` of the elements that the pointer is in.
func (e *Engine) reportMove() {
	if t := e.focused(); t != nil {
		e.run(t.node, t.node.get("_moved"))
	}
	for _, area := range e.areas {
		if area.view.live && area.covers(e.pointer.at) {
			e.run(area.node, area.node.get("_moved"))
		}
	}
}

// noteLooks tells the painter how the Button objects under a node's children should look.
func (e *Engine) noteLooks(n *node) {
	for _, child := range n.children {
		if key := child.own.Text("_over", ""); key != "" && child.kind == buttonKind {
			e.painter.Looks[key] = e.lookOf(child)
		} else {
			e.noteLooks(child)
		}
	}
}

// overHoverLook reports whether a node stands over a Button object that shows the focus.
func (e *Engine) overHoverLook(n *node) bool {
	defined, _ := e.builder.thread.Host.Get(object.DefinedPrefix + n.own.Text("_over", ""))
	return hasHoverLook(defined)
}

// hasHoverLook reports whether a source is a Button object that shows the focus.
func hasHoverLook(source value.Value) bool {
	r, _ := source.(*value.Record)
	return r.Type() == object.Kind && object.HasState(r, paint.Hover)
}

// lookOf returns the look of a button, or of the one that a node is in.
func (e *Engine) lookOf(n *node) string {
	if n.kind != buttonKind {
		if n = n.button; n == nil {
			return paint.Idle
		}
	}
	switch state := n.state % style.Selected; {
	case state == style.Insensitive:
		return paint.Disabled
	case state != style.Hover:
		return paint.Idle
	case e.pointer.held && e.pointer.pressed == identity{n.view(), n.id}:
		return paint.Pressed
	}
	return paint.Hover
}
