package expr

import (
	"errors"
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

// CPython is real Python, in a game that uses it. The evaluator hands it each
// operation on a [value.Foreign], and the blocks that it cannot run itself.
type CPython interface {
	// Exec runs a block as [Thread.Exec] does.
	Exec(t *Thread, b *Block, locals Locals) error
	// Eval evaluates an expression of the operands, which it names a, b, c and so on.
	Eval(t *Thread, expression string, operands ...value.Value) (value.Value, error)
	// Attribute returns an attribute that is plain data, or nil if CPython must be asked.
	Attribute(h *value.Heap, of *value.Foreign, name string) value.Value
}

func isForeign(v value.Value) bool {
	_, ok := v.(*value.Foreign)
	return ok
}

// foreign has CPython carry out an operation. An absent operand is None.
func (t *Thread) foreign(expression string, operands ...value.Value) value.Value {
	v, err := t.tryForeign(expression, operands...)
	t.pass(err)
	return v
}

func (t *Thread) tryForeign(expression string, operands ...value.Value) (value.Value, error) {
	if t.CPython == nil {
		return nil, Errorf("RuntimeError", "this value needs CPython, which the game does not use")
	}
	t.spend(foreignSteps)
	return t.CPython.Eval(t, expression, operands...)
}

// foreignSteps is the price of a request, so that an endless loop of them ends soon.
const foreignSteps = 250

func (t *Thread) foreignText(expression string, operands ...value.Value) string {
	return t.Heap.Str(t.foreign(expression, operands...))
}

// foreignAttribute returns nil if there is no such attribute, and then says why.
func (t *Thread) foreignAttribute(of *value.Foreign, name string) (value.Value, error) {
	if t.CPython != nil {
		if v := t.CPython.Attribute(t.Heap, of, name); v != nil {
			return v, nil
		}
	}
	v, err := t.tryForeign("getattr(a, b)", of, value.Str(name))
	if e, ok := errors.AsType[*Error](err); !ok || e.Kind != "AttributeError" {
		t.pass(err)
	}
	return v, err
}

func (t *Thread) callForeign(fn value.Value, args Arguments) value.Value {
	keywords := make(value.Tuple, len(args.Keywords))
	for i, k := range args.Keywords {
		keywords[i] = value.Tuple{value.Str(k.Name), k.Value}
	}
	return t.foreign("a(*b, **dict(c))", fn, value.Tuple(args.Positional), keywords)
}

// defersToCPython reports whether a call is of a built-in that has to look into
// a Foreign argument. Those that only iterate, compare or print do so here.
func (t *Thread) defersToCPython(fn value.Value, args Arguments) bool {
	if t.CPython == nil || !slices.ContainsFunc(args.Positional, isForeign) {
		return false
	}
	switch fn := fn.(type) {
	case class:
		return true
	case *Builtin:
		return slices.Contains([]string{"abs", "bin", "callable", "divmod", "hex", "isinstance", "iter", "next", "oct", "pow", "round"}, fn.Name)
	}
	return false
}

// cpythonBuiltin returns a built-in that only CPython has, or nil.
func (t *Thread) cpythonBuiltin(name string) value.Value {
	if t.CPython == nil || !onlyInCPython(name) {
		return nil
	}
	return &Builtin{Name: name, Func: func(t *Thread, args Arguments) (value.Value, error) {
		return t.callForeign(t.foreign("builtin(a)", value.Str(name)), args), nil
	}}
}

// holdsForeign reports whether v is Foreign, or a collection with such an item.
func (t *Thread) holdsForeign(v value.Value) bool {
	if t.CPython == nil {
		return isForeign(v)
	}
	var items []value.Value
	switch v := v.(type) {
	case value.Dict:
		keys, values := t.Heap.Entries(v)
		items = slices.Concat(keys, values)
	case value.Tuple, value.List, value.Keyed:
		items, _ = t.Heap.Items(v)
	}
	t.spend(len(items))
	return isForeign(v) || slices.ContainsFunc(items, isForeign)
}

// storable returns v, unless keeping it under a name would spoil the saves.
func (t *Thread) storable(name string, v value.Value) value.Value {
	if f, ok := v.(*value.Foreign); ok && f.Transient() {
		t.fail("PicklingError", "'%s' cannot hold a %s object, which cannot be saved", name, f.Class)
	}
	return v
}

func (t *Thread) truth(v value.Value) bool {
	if isForeign(v) {
		v = t.foreign("bool(a)", v)
	}
	return t.Heap.Truth(v)
}

// Truth returns bool(v), which only CPython knows of a [value.Foreign].
func (t *Thread) Truth(v value.Value) (_ bool, err error) {
	if !isForeign(v) {
		return t.Heap.Truth(v), nil
	}
	defer t.leave(t.enter(), &err)
	return t.truth(v), nil
}

// inPlaceFunctions names the functions of the module operator for += and the like.
var inPlaceFunctions = map[string]string{
	"+": "iadd", "-": "isub", "*": "imul", "/": "itruediv", "//": "ifloordiv", "%": "imod", "**": "ipow",
	"&": "iand", "|": "ior", "^": "ixor", "<<": "ilshift", ">>": "irshift", "@": "imatmul",
}
