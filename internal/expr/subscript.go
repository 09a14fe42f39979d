package expr

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/value"
)

// position checks an index into a sequence, counting a negative one from the end.
func (t *Thread) position(of, key value.Value, what string) int {
	i, ok := value.Integer(key)
	if !ok {
		t.typeError("%s indices must be integers or slices, not %s", of.Type(), key.Type())
	}
	n := int64(t.length(of))
	if i < -n || i >= n {
		t.fail("IndexError", "%s index out of range", what)
	}
	if i < 0 {
		i += n
	}
	return int(i)
}

func (t *Thread) item(of, key value.Value) value.Value {
	if isForeign(of) || isForeign(key) {
		return t.foreign("a[b]", of, key)
	}
	switch c := of.(type) {
	case value.List:
		return t.Heap.Index(c, t.position(of, key, "list"))
	case value.Tuple:
		return c[t.position(of, key, "tuple")]
	case value.Range:
		return c.At(t.position(of, key, "range object"))
	case value.Str:
		i := t.position(of, key, "string")
		return t.part(string(c), substring(string(c), i, i+1))
	case value.Dict:
		return t.present(t.find(c, key), key)
	}
	t.typeError("'%s' object is not subscriptable", of.Type())
	return nil
}

// present returns what was found for a key, failing if that is nothing.
func (t *Thread) present(found, key value.Value) value.Value {
	if found == nil {
		t.fail("KeyError", "%s", t.brief(key))
	}
	return found
}

// substring returns the characters from start up to end.
func substring(s string, start, end int) string {
	skip := func(s string, n int) string {
		for offset := range s {
			if n--; n < 0 {
				return s[offset:]
			}
		}
		return ""
	}
	s = skip(s, start)
	return s[:len(s)-len(skip(s, end-start))]
}

func (t *Thread) setItem(of, key, v value.Value) {
	if isForeign(of) || isForeign(key) {
		t.foreign("operator.setitem(a, b, c)", of, key, v)
		return
	}
	if d, ok := of.(value.Dict); ok {
		t.put(d, key, v)
		return
	}
	t.Heap.SetIndex(t.editable(of, "assignment"), t.position(of, key, "list assignment"), v)
}

func (t *Thread) removeItem(of, key value.Value) {
	if isForeign(of) || isForeign(key) {
		t.foreign("operator.delitem(a, b)", of, key)
		return
	}
	if d, ok := of.(value.Dict); ok {
		t.present(t.Heap.Remove(d, t.key(key)), key)
		return
	}
	l, i := t.editable(of, "deletion"), t.position(of, key, "list assignment")
	t.splice(l, i, i+1)
}

func (t *Thread) editable(v value.Value, edit string) value.List {
	l, ok := v.(value.List)
	if !ok {
		t.typeError("'%s' object does not support item %s", v.Type(), edit)
	}
	return l
}

// bounds is the start, stop and step of a slice; each may be nil or None.
type bounds [3]value.Value

// indices returns the positions that b picks from a sequence of length n.
func (t *Thread) indices(b bounds, n int) value.Range {
	bound := func(v value.Value, fallback int64) int64 {
		i, ok := value.Integer(v)
		if !ok && given(v) {
			t.typeError("slice indices must be integers or None")
		}
		if !ok {
			return fallback
		}
		return i
	}
	step := bound(b[2], 1)
	if step == 0 {
		t.valueError("slice step cannot be zero")
	}
	first, last, low, high := int64(math.MinInt64), int64(math.MaxInt64), int64(0), int64(n)
	if step < 0 {
		first, last, low, high = last, first, low-1, high-1
	}
	clamp := func(i int64) int64 {
		if i < 0 {
			i += int64(n)
		}
		return min(max(i, low), high)
	}
	return value.Range{Start: clamp(bound(b[0], first)), Stop: clamp(bound(b[1], last)), Step: step}
}

func pick[T any](t *Thread, r value.Range, at func(int) T) []T {
	t.spend(r.Len())
	picked := make([]T, r.Len())
	for i := range picked {
		picked[i] = at(int(r.At(i)))
	}
	return picked
}

func (t *Thread) slice(of value.Value, b bounds) value.Value {
	if isForeign(of) {
		return t.foreign("a[slice(*b)]", of, value.Tuple(b[:]))
	}
	switch c := of.(type) {
	case value.List:
		return t.newList(pick(t, t.indices(b, t.size(c)), func(i int) value.Value { return t.Heap.Index(c, i) }))
	case value.Tuple:
		return t.newTuple(pick(t, t.indices(b, len(c)), func(i int) value.Value { return c[i] }))
	case value.Range:
		r := t.indices(b, c.Len())
		at := func(i int64) int64 { return t.add(c.Start, t.multiply(i, c.Step)) }
		return value.Range{Start: at(r.Start), Stop: at(r.Stop), Step: t.multiply(r.Step, c.Step)}
	case value.Str:
		r := t.indices(b, utf8.RuneCountInString(t.scan(c)))
		if r.Step == 1 {
			return t.part(string(c), substring(string(c), int(r.Start), int(r.Start)+r.Len()))
		}
		t.growText(0, len(c))
		runes := []rune(c)
		return value.Str(pick(t, r, func(i int) rune { return runes[i] }))
	}
	t.typeError("'%s' object cannot be sliced", of.Type())
	return nil
}

func (t *Thread) setSlice(of value.Value, b bounds, v value.Value) {
	if isForeign(of) {
		t.foreign("operator.setitem(a, slice(*b), c)", of, value.Tuple(b[:]), v)
		return
	}
	l, items := t.editable(of, "assignment"), t.items(v)
	r := t.indices(b, t.size(l))
	if r.Step == 1 {
		t.splice(l, int(r.Start), int(r.Start)+r.Len(), items...)
		return
	}
	if len(items) != r.Len() {
		t.valueError("attempt to assign sequence of size %d to extended slice of size %d", len(items), r.Len())
	}
	for i, item := range items {
		t.Heap.SetIndex(l, int(r.At(i)), item)
	}
}

func (t *Thread) removeSlice(of value.Value, b bounds) {
	if isForeign(of) {
		t.foreign("operator.delitem(a, slice(*b))", of, value.Tuple(b[:]))
		return
	}
	l := t.editable(of, "deletion")
	r := t.indices(b, t.size(l))
	if r.Step == 1 {
		t.splice(l, int(r.Start), int(r.Start)+r.Len())
		return
	}
	items := t.items(l)
	for i := range r.Len() {
		items[r.At(i)] = nil
	}
	t.replaceItems(l, slices.DeleteFunc(items, func(v value.Value) bool { return v == nil }))
}
