package expr

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// node is an expression. Its eval points t.at at its span after evaluating its
// operands and before anything that can fail.
type node interface {
	Place() diag.Span
	eval(t *Thread) value.Value
}

type literal struct {
	diag.Span
	value value.Value
}

func (n *literal) eval(*Thread) value.Value { return n.value }

type unary struct {
	diag.Span
	op string
	of node
}

func (n *unary) eval(t *Thread) value.Value {
	v := t.eval(n.of)
	t.at = &n.Span
	return t.unary(n.op, v)
}

type binary struct {
	diag.Span
	op          string
	left, right node
}

func (n *binary) eval(t *Thread) value.Value {
	a, b := t.eval(n.left), t.eval(n.right)
	t.at = &n.Span
	return t.binary(n.op, a, b)
}

type logical struct {
	diag.Span
	or          bool
	left, right node
}

func (n *logical) eval(t *Thread) value.Value {
	if v := t.eval(n.left); t.truth(v) == n.or {
		return v
	}
	return t.eval(n.right)
}

type comparison struct {
	diag.Span
	first node
	links []link
}

type link struct {
	op string
	to node
}

func (n *comparison) eval(t *Thread) value.Value {
	a := t.eval(n.first)
	for _, l := range n.links {
		b := t.eval(l.to)
		if t.at = &n.Span; !t.compare(l.op, a, b) {
			return value.Bool(false)
		}
		a = b
	}
	return value.Bool(true)
}

type conditional struct {
	diag.Span
	condition, then, otherwise node
}

func (n *conditional) eval(t *Thread) value.Value {
	if t.test(n.condition) {
		return t.eval(n.then)
	}
	return t.eval(n.otherwise)
}

type walrus struct {
	diag.Span
	name  *nameNode
	value node
}

func (n *walrus) eval(t *Thread) value.Value {
	v := t.eval(n.value)
	n.name.assign(t, v)
	return v
}

// starred is *items in a display, or **mapping in a dict. The display spreads
// its value.
type starred struct {
	diag.Span
	of node
}

func (n *starred) eval(t *Thread) value.Value {
	v := t.eval(n.of)
	t.at = &n.Span
	return v
}

type collectionKind uint8

const (
	tupleKind collectionKind = iota
	listKind
	setKind
	dictKind // Its items are pairs.
	iteratorKind
)

func (t *Thread) collect(kind collectionKind, items []value.Value) value.Value {
	switch kind {
	case listKind:
		return t.newList(items)
	case setKind:
		return t.newSet(items)
	case dictKind:
		d := t.newDict()
		t.updateDict(d, value.Tuple(items))
		return d
	case iteratorKind:
		return t.newIterator(items)
	}
	return t.newTuple(items)
}

// display is a tuple, list, set or dict written out.
type display struct {
	diag.Span
	kind  collectionKind
	items []node
}

func (n *display) eval(t *Thread) value.Value {
	items := make([]value.Value, 0, len(n.items))
	for _, item := range n.items {
		v := t.eval(item)
		switch _, spread := item.(*starred); {
		case !spread:
			items = append(items, v)
		case n.kind == dictKind:
			items = append(items, t.pairs(t.mapping(v))...)
		default:
			items = append(items, t.items(v)...)
		}
		t.checkLength(len(items))
	}
	t.at = &n.Span
	return t.collect(n.kind, items)
}

type comprehension struct {
	diag.Span
	kind      collectionKind
	element   node
	clauses   []clause
	variables []*variable
}

type clause struct {
	target     target
	over       node
	conditions []node
}

func (n *comprehension) eval(t *Thread) value.Value {
	return n.evalUntil(t, func(value.Value) bool { return false })
}

// evalUntil stops after the first element that is enough.
func (n *comprehension) evalUntil(t *Thread, enough func(value.Value) bool) value.Value {
	// The closures of an earlier run keep the cells they had.
	for _, v := range n.variables {
		t.slots[v.slot] = nil
	}
	var items []value.Value
	n.loop(t, n.clauses, func() bool {
		v := t.eval(n.element)
		t.at = &n.Span
		items = t.push(items, v)
		return !enough(v)
	})
	t.at = &n.Span
	return t.collect(n.kind, items)
}

func (n *comprehension) loop(t *Thread, clauses []clause, body func() bool) bool {
	if len(clauses) == 0 {
		return body()
	}
	c := clauses[0]
	over := t.eval(c.over)
	t.at = &n.Span
	t.descend()
	items, more := t.iterate(over), true
	for more && items.next() {
		c.target.assign(t, items.item)
		if c.admits(t) {
			more = n.loop(t, clauses[1:], body)
		}
	}
	t.depth--
	return more
}

func (c clause) admits(t *Thread) bool {
	for _, condition := range c.conditions {
		if !t.test(condition) {
			return false
		}
	}
	return true
}

type fString struct {
	diag.Span
	parts []node
}

func (n *fString) eval(t *Thread) value.Value {
	var b strings.Builder
	for _, part := range n.parts {
		t.write(&b, t.str(t.eval(part)))
	}
	return value.Str(b.String())
}

type fStringField struct {
	diag.Span
	value      node
	conversion byte
	spec       node
}

func (n *fStringField) eval(t *Thread) value.Value {
	v, spec := t.eval(n.value), ""
	if n.spec != nil {
		spec = t.str(t.eval(n.spec))
	}
	t.at = &n.Span
	return value.Str(t.format(t.convert(v, n.conversion), spec))
}
