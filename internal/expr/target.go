package expr

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// target is something that can be assigned to or deleted.
type target interface {
	assign(t *Thread, v value.Value)
	remove(t *Thread)
}

// updatable is a target of += and the like, whose parts are evaluated once.
type updatable interface {
	update(t *Thread, change func(old value.Value) value.Value)
}

type attribute struct {
	diag.Span
	of   node
	name string
}

func (n *attribute) owner(t *Thread) value.Value {
	v := t.eval(n.of)
	t.at = &n.Span
	return v
}

func (n *attribute) eval(t *Thread) value.Value      { return t.attribute(n.owner(t), n.name) }
func (n *attribute) assign(t *Thread, v value.Value) { t.setAttribute(n.owner(t), n.name, v) }
func (n *attribute) remove(t *Thread)                { t.removeAttribute(n.owner(t), n.name) }

func (n *attribute) update(t *Thread, change func(value.Value) value.Value) {
	owner := n.owner(t)
	t.setAttribute(owner, n.name, change(t.attribute(owner, n.name)))
}

type index struct {
	diag.Span
	of, key node
}

func (n *index) operands(t *Thread) (of, key value.Value) {
	of, key = t.eval(n.of), t.eval(n.key)
	t.at = &n.Span
	return of, key
}

func (n *index) eval(t *Thread) value.Value { return t.item(n.operands(t)) }
func (n *index) remove(t *Thread)           { t.removeItem(n.operands(t)) }

func (n *index) assign(t *Thread, v value.Value) {
	of, key := n.operands(t)
	t.setItem(of, key, v)
}

func (n *index) update(t *Thread, change func(value.Value) value.Value) {
	of, key := n.operands(t)
	t.setItem(of, key, change(t.item(of, key)))
}

type slice struct {
	diag.Span
	of     node
	bounds [3]node // Start, stop and step; nil where left out.
}

func (n *slice) operands(t *Thread) (of value.Value, b bounds) {
	of = t.eval(n.of)
	for i, bound := range n.bounds {
		if bound != nil {
			b[i] = t.eval(bound)
		}
	}
	t.at = &n.Span
	return of, b
}

func (n *slice) eval(t *Thread) value.Value { return t.slice(n.operands(t)) }
func (n *slice) remove(t *Thread)           { t.removeSlice(n.operands(t)) }

func (n *slice) assign(t *Thread, v value.Value) {
	of, b := n.operands(t)
	t.setSlice(of, b, v)
}

func (n *slice) update(t *Thread, change func(value.Value) value.Value) {
	of, b := n.operands(t)
	t.setSlice(of, b, change(t.slice(of, b)))
}

// unpacking is a, b, *rest on the left of an assignment.
type unpacking struct {
	diag.Span
	targets []target
	star    int // The starred target, or -1.
}

func (n *unpacking) assign(t *Thread, v value.Value) {
	t.at = &n.Span
	if !isIterable(v) && !isForeign(v) {
		t.typeError("cannot unpack non-iterable %s object", v.Type())
	}
	items, want := t.items(v), len(n.targets)
	switch {
	case n.star >= 0 && len(items) < want-1:
		t.valueError("not enough values to unpack (expected at least %d, got %d)", want-1, len(items))
	case n.star < 0 && len(items) < want:
		t.valueError("not enough values to unpack (expected %d, got %d)", want, len(items))
	case n.star < 0 && len(items) > want:
		t.valueError("too many values to unpack (expected %d)", want)
	}
	for i, to := range n.targets {
		if i == n.star {
			rest := len(items) - (want - 1 - i)
			to.assign(t, t.newList(items[:rest]))
			items = items[rest:]
		} else {
			to.assign(t, items[0])
			items = items[1:]
		}
	}
}

func (n *unpacking) remove(t *Thread) {
	for _, to := range n.targets {
		to.remove(t)
	}
}
