package angelscript

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

// frame is one call in progress. The parameters have the slots from firstSlot.
type frame struct {
	*expr.Core
	function *function
	slots    []value.Value
	result   value.Value
}

func (f *frame) fail(kind, format string, args ...any) { f.Check(expr.Errorf(kind, format, args...)) }

func (f *frame) zero(t typ) value.Value {
	switch {
	case t.isArray():
		return f.NewList(nil)
	case t.isNumber():
		return cast(value.Int(0), t)
	case t == tVariant:
		return value.Int(0)
	case t == tBool:
		return value.Bool(false)
	case t == tString:
		return value.Str("")
	case t == tVector:
		return value.Tuple{value.Float(0), value.Float(0)}
	case t == tColor:
		return value.Tuple(slices.Repeat([]value.Value{value.Float(1)}, 4))
	}
	return value.None
}

// kept returns a copy of v for the story's state, which holds only whole characters.
func (f *frame) kept(v value.Value) value.Value {
	switch v := v.(type) {
	case value.List:
		items := f.items(v)
		f.Call("", 0, func() { // A save may hold a list within itself.
			for i, item := range items {
				items[i] = f.kept(item)
			}
		})
		return f.NewList(items)
	case value.Str:
		return value.Str(strings.ToValidUTF8(f.scan(v), ""))
	case nil:
		return value.None
	}
	return v
}

// list returns an array. What is not one, which only a damaged save can give, is a new empty one.
func (f *frame) list(v value.Value) (value.List, int) {
	l, ok := v.(value.List)
	if !ok {
		l = f.NewList(nil)
	}
	n, _ := f.Heap.Len(l)
	return l, n
}

func (f *frame) items(v value.Value) []value.Value {
	items, _ := f.Heap.Items(v)
	f.Spend(len(items))
	return items
}

// scan pays for reading a string.
func (f *frame) scan(v value.Value) string {
	f.Spend(len(text(v)) / (4 * value.BytesPerStep))
	return text(v)
}

func (f *frame) join(parts ...string) value.Value {
	var b strings.Builder
	for _, part := range parts {
		f.Write(&b, part)
	}
	return value.Str(b.String())
}

// index returns v, which must be less than a length. Only a damaged save makes it negative.
func (f *frame) index(v value.Value, length int) int {
	if i := whole(v); i < 0 || i >= int64(length) {
		f.fail("IndexError", "the index %d is out of range", int32(i))
	}
	return int(whole(v))
}

// equal compares two values of one type.
func (f *frame) equal(a, b value.Value) bool {
	switch a.(type) {
	case value.Int, value.Float:
		return order(a, b) == 0
	case value.Str:
		return b != value.None && f.scan(a) == text(b)
	case value.List, value.Tuple:
		same := false
		f.Call("", 0, func() { same = slices.EqualFunc(f.items(a), f.items(b), f.equal) })
		return same
	}
	return value.Identical(a, b)
}

// typeOf returns the type that a Variant acts as.
func (f *frame) typeOf(n *node, v value.Value) typ {
	switch v.(type) {
	case value.Int, value.NoneType:
		return tInt64
	case value.Float:
		return tDouble
	case value.Bool:
		return tBool
	case value.Str:
		return tString
	}
	f.At(&n.Span)
	f.fail("TypeError", "a script can use a number, a string or a bool from the story, but not a %s", v.Type())
	return ""
}

// narrow converts a Variant.
func (f *frame) narrow(n *node, v value.Value, to typ) value.Value {
	switch from := f.typeOf(n, v); {
	case to == tString:
		return value.Str(written(v))
	case to == tBool:
		return value.Bool(f.Heap.Truth(v))
	case from == tString:
		f.At(&n.Span)
		f.fail("TypeError", "%.40q is a string, where a number is needed; parseInt and parseFloat read one", text(v))
	case from == tBool && truth(v):
		v = value.Int(1)
	}
	return cast(v, to)
}

// variable returns a variable of the story's. One that is not set has the zero of a type.
func (f *frame) variable(name string, t typ) place {
	return place{func() value.Value {
		if v, ok := f.Host.Get(name); ok {
			return v
		}
		return f.zero(t)
	}, func(v value.Value) {
		if !t.isArray() {
			v = f.kept(v)
		}
		f.Check(f.Host.Set(name, v))
	}}
}

// engine calls one of the story's functions.
func (f *frame) engine(name string, args ...value.Value) value.Value {
	function, ok := expr.Library(name)
	if !ok {
		function, _ = f.Host.Get(name)
	}
	f.Spend(engineSteps)
	result, err := (*expr.Thread)(f.Core).Call(function, expr.Arguments{Positional: args})
	f.Check(err)
	return result
}

// engineSteps is the cost of work that is slow beside an operator's.
const engineSteps = 40

// admit converts an argument from the story, and returns the cost.
func (f *frame) admit(v value.Value, to typ) (value.Value, int) {
	from := tVoid
	switch v := v.(type) {
	case value.NoneType:
		from = tNull
	case value.Bool:
		from = tBool
	case value.Float:
		from = tDouble
	case value.Int:
		if from = tInt; wrap(tInt, int64(v)) != v {
			from = tInt64
		}
	case value.Str:
		if from = tString; to == tHandle {
			if key := f.engine("_object_find", v); key != value.None {
				return key, 1
			}
		}
	case *value.Record:
		if v.Kind == object.Kind && to == tHandle {
			return v.Get("key"), 0
		}
	case value.List, value.Tuple:
		return f.admitItems(f.items(v), to)
	}
	if from.isNumber() && to.isNumber() {
		v = cast(v, to)
	}
	return v, cost(from, to)
}

func (f *frame) admitItems(items []value.Value, to typ) (value.Value, int) {
	element, worst := to.element(), 0
	if n := len(components[to]); n > 0 && n == len(items) {
		element = tFloat
	} else if !to.isArray() {
		return nil, impossible
	}
	admitted := make([]value.Value, len(items))
	for i, item := range items {
		v, cost := f.admit(item, element)
		admitted[i], worst = v, max(worst, cost)
	}
	if to.isArray() {
		return f.NewList(admitted), worst
	}
	return value.Tuple(admitted), worst
}

// release converts a result for the story.
func (f *frame) release(v value.Value, t typ) value.Value {
	if t == tFloat {
		return widened(v)
	} else if !t.isArray() && components[t] == nil {
		return f.kept(v)
	}
	items := slices.Clone(f.items(v))
	for i, item := range items {
		if t.isArray() {
			items[i] = f.release(item, t.element())
		} else {
			items[i] = widened(item)
		}
	}
	if t.isArray() {
		return f.NewList(items)
	}
	return value.Tuple(items)
}
