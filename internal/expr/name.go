package expr

import (
	"cmp"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

type nameNode struct {
	diag.Span
	name     string
	inStore  string    // Its name as a global, in the code of a named store.
	local    *variable // Nil unless it is in a slot.
	global   bool      // A global statement makes it skip the Locals.
	optional bool      // It need not exist, so it is not among an expression's Names.
}

func (n *nameNode) eval(t *Thread) value.Value {
	v := n.find(t)
	if v == nil && n.local == nil {
		v = library[n.name]
	}
	if v == nil && n.local == nil {
		v = t.cpythonBuiltin(n.name)
	}
	if v == nil && n.Source.Name == textSource {
		// Text does not know its file's dialect.
		v = Dialect{LowercaseConstants: true}.constant(n.name)
	}
	if v == nil {
		n.undefined(t)
	}
	return v
}

// find returns the variable's value, or nil.
func (n *nameNode) find(t *Thread) value.Value {
	switch {
	case n.local != nil:
		return t.unbox(t.slots[n.local.slot])
	case n.inStore != "" && (n.global || t.locals[n.name] == nil):
		if v := t.global(n.inStore); v != nil {
			return v
		}
	}
	if n.global {
		return t.global(n.name)
	}
	return t.variable(n.name)
}

func (t *Thread) variable(name string) value.Value {
	if v := t.locals[name]; v != nil {
		return v
	}
	if v := t.unbox(t.outer.Get(name)); v != nil {
		return v
	}
	return t.global(name)
}

func (t *Thread) global(name string) value.Value {
	if t.Host != nil {
		if v, ok := t.Host.Get(name); ok {
			return v
		}
	}
	return nil
}

func (t *Thread) unbox(v value.Value) value.Value {
	if c, ok := v.(value.Cell); ok {
		return t.Heap.Load(c)
	}
	return v
}

func (n *nameNode) undefined(t *Thread) {
	t.at = &n.Span
	if n.local != nil {
		t.fail("UnboundLocalError", "cannot access local variable '%s' where it is not associated with a value", n.name)
	}
	if onlyInCPython(n.name) {
		t.fail("NameError", "name '%s' is not defined: that built-in needs CPython", n.name)
	}
	candidates := slices.AppendSeq(libraryNames(""), maps.Keys(t.locals))
	if t.Host != nil {
		candidates = append(candidates, t.Host.Names()...)
	}
	if t.function != nil {
		candidates = slices.AppendSeq(candidates, maps.Keys(t.function.variables))
	}
	t.fail("NameError", "name '%s' is not defined%s", n.name, suggestion(n.name, candidates))
}

// assign takes the value away if v is nil.
func (n *nameNode) assign(t *Thread, v value.Value) {
	switch {
	case n.local != nil:
		if c, ok := t.slots[n.local.slot].(value.Cell); ok {
			t.Heap.Store(c, v)
		} else {
			t.slots[n.local.slot] = v
		}
	case t.locals == nil || n.global:
		t.at = &n.Span
		t.setGlobal(cmp.Or(n.inStore, n.name), v)
	default:
		if t.locals[n.name] = v; v == nil {
			delete(t.locals, n.name)
		}
		if c, ok := t.shared[n.name]; ok {
			t.Heap.Store(c, v)
		}
	}
}

// setGlobal deletes the variable if v is nil.
func (t *Thread) setGlobal(name string, v value.Value) {
	switch {
	case t.Host == nil:
		t.fail("NameError", "'%s' cannot be changed here", name)
	case v == nil:
		t.pass(t.Host.Delete(name))
	default:
		t.pass(t.Host.Set(name, t.storable(name, v)))
	}
}

func (n *nameNode) remove(t *Thread) {
	if n.find(t) == nil {
		n.undefined(t)
	}
	n.assign(t, nil)
}

func (n *nameNode) update(t *Thread, change func(value.Value) value.Value) {
	n.assign(t, change(n.eval(t)))
}
