package expr

import (
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/value"
)

// The functions here make and read collections, charging the budget for it.

func (t *Thread) checkLength(n int) {
	if n > value.MaxItems {
		t.check(value.ErrTooLarge)
	}
}

// grow pays for adding n items to a sequence of the given length.
func (t *Thread) grow(length, n int) {
	t.checkLength(n)
	t.checkLength(length + n)
	t.fill(itemSteps * n)
}

func (t *Thread) push(items []value.Value, v value.Value) []value.Value {
	t.grow(len(items), 1)
	return append(items, v)
}

// growText pays for adding n bytes to a text of the given length.
func (t *Thread) growText(length, n int) {
	if n > value.MaxText-length {
		t.check(value.ErrTooLarge)
	}
	t.fill(1 + n/value.BytesPerStep)
}

func (t *Thread) write(b *strings.Builder, s string) {
	t.growText(b.Len(), len(s))
	b.WriteString(s)
}

func (t *Thread) newText(s string) value.Value {
	t.growText(0, len(s))
	return value.Str(s)
}

// part returns a piece of a text. It copies one of a long text, which would
// otherwise stay in memory without being counted.
func (t *Thread) part(whole, piece string) value.Value {
	const longText = 256
	if len(whole) > longText && len(piece) < len(whole) {
		return t.newText(strings.Clone(piece))
	}
	return value.Str(piece)
}

func (t *Thread) scan(s value.Str) string {
	t.spend(len(s) / bytesPerScan)
	return string(s)
}

func (t *Thread) newTuple(items []value.Value) value.Value {
	t.grow(0, len(items))
	return value.Tuple(items)
}

func (t *Thread) newList(items []value.Value) value.List {
	t.fill(objectSteps)
	t.grow(0, len(items))
	return t.Heap.NewList(items...)
}

func (t *Thread) newIterator(items []value.Value) value.Value {
	t.fill(objectSteps)
	t.grow(0, len(items))
	return t.Heap.NewIterator(items)
}

func (t *Thread) newDict() value.Dict {
	t.fill(objectSteps)
	return t.Heap.NewDict()
}

func (t *Thread) newSet(items []value.Value) value.Keyed { return t.addAll(t.Heap.NewSet(), items) }

// newSetLike makes a set or a frozenset, whichever like is.
func (t *Thread) newSetLike(like value.Value, items []value.Value) value.Keyed {
	if _, frozen := like.(value.FrozenSet); frozen {
		return t.addAll(t.Heap.NewFrozenSet(), items)
	}
	return t.newSet(items)
}

func (t *Thread) addAll(set value.Keyed, items []value.Value) value.Keyed {
	t.fill(objectSteps)
	for _, item := range items {
		t.put(set, item, value.None)
	}
	return set
}

func (t *Thread) key(v value.Value) value.Key {
	key, err := t.Heap.Key(v, &t.budget)
	t.check(err)
	return key
}

// find returns the value of a key, or nil.
func (t *Thread) find(d value.Keyed, key value.Value) value.Value { return t.Heap.Find(d, t.key(key)) }

func (t *Thread) put(d value.Keyed, key, v value.Value) {
	before := t.size(d)
	t.Heap.Put(d, t.key(key), v)
	if t.size(d) > before {
		t.fill(entrySteps)
		t.checkLength(before + 1)
	}
}

func (t *Thread) size(o value.Object) int {
	n, _ := t.Heap.Len(o)
	return n
}

func (t *Thread) length(v value.Value) int {
	if isForeign(v) {
		return int(t.integer(t.foreign("len(a)", v)))
	}
	if s, ok := v.(value.Str); ok {
		return utf8.RuneCountInString(t.scan(s))
	}
	n, ok := t.Heap.Len(v)
	if _, iterator := v.(value.Iterator); !ok || iterator {
		t.typeError("object of type '%s' has no len()", v.Type())
	}
	return n
}

func (t *Thread) extend(l value.List, items ...value.Value) {
	t.grow(t.size(l), len(items))
	t.Heap.Append(l, items...)
}

func (t *Thread) splice(l value.List, start, end int, items ...value.Value) {
	n := t.size(l)
	t.grow(n-(end-start), len(items))
	if shortensFront := start == 0 && len(items) < end; !shortensFront && len(items) != end-start {
		t.spend((n - end) / 2) // The later items move.
	}
	t.Heap.Splice(l, start, end, items...)
}

func (t *Thread) replaceItems(l value.List, items []value.Value) { t.splice(l, 0, t.size(l), items...) }

func (t *Thread) mapping(v value.Value) value.Dict {
	if isForeign(v) {
		v = t.foreign("{**a}", v)
	}
	d, ok := v.(value.Dict)
	if !ok {
		t.typeError("'%s' object is not a mapping", v.Type())
	}
	return d
}

func (t *Thread) pairs(d value.Dict) []value.Value {
	keys, values := t.Heap.Entries(d)
	for i, key := range keys {
		keys[i] = t.newTuple([]value.Value{key, values[i]})
	}
	return keys
}

// updateDict adds the entries of a dict, or some pairs, to d.
func (t *Thread) updateDict(d value.Dict, from value.Value) {
	if isForeign(from) {
		from = t.foreign("dict(a)", from)
	}
	if other, ok := from.(value.Dict); ok {
		from = value.Tuple(t.pairs(other))
	}
	for i, item := range t.items(from) {
		pair := t.items(item)
		if len(pair) != 2 {
			t.valueError("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		t.put(d, pair[0], pair[1])
	}
}

func isIterable(v value.Value) bool {
	switch v.(type) {
	case value.Str, value.Tuple, value.Range, value.Object:
		return true
	}
	return false
}

// items returns all that v iterates over. They must not be changed.
func (t *Thread) items(v value.Value) []value.Value {
	switch v := v.(type) {
	case value.Tuple:
		t.spend(len(v))
		return v
	case value.Range, value.Object:
		n, _ := t.Heap.Len(v)
		t.checkLength(n)
		t.spend(n)
		items, _ := t.Heap.Items(v)
		if it, ok := v.(value.Iterator); ok {
			t.Heap.Clear(it)
		}
		return items
	}
	var items []value.Value
	for it := t.iterate(v); it.next(); {
		items = t.push(items, it.item)
	}
	return items
}

// iteration is a loop in progress. It sees what the loop does to a list.
type iteration struct {
	t     *Thread
	over  value.Value
	keys  []value.Value // Of a dict or a set, as they were at the start.
	index int
	item  value.Value
}

func (t *Thread) iterate(v value.Value) iteration {
	if isForeign(v) {
		v = t.foreign("tuple(a)", v)
	}
	if !isIterable(v) {
		t.typeError("'%s' object is not iterable", v.Type())
	}
	it := iteration{t: t, over: v}
	if _, ok := v.(value.Keyed); ok {
		it.keys = t.items(v)
	}
	return it
}

func (it *iteration) next() bool {
	t, i := it.t, it.index
	t.spend(1)
	it.item = nil
	it.index++
	switch over := it.over.(type) {
	case value.List:
		it.item = t.Heap.Index(over, i)
	case value.Iterator:
		it.item = t.Heap.Next(over)
	case value.Range:
		if i < over.Len() {
			it.item = over.At(i)
		}
	case value.Tuple:
		if i < len(over) {
			it.item = over[i]
		}
	case value.Str:
		if _, size := utf8.DecodeRuneInString(string(over[min(i, len(over)):])); size > 0 {
			it.item, it.index = t.part(string(over), string(over[i:i+size])), i+size
		}
	case value.Keyed:
		if t.size(over) != len(it.keys) {
			t.fail("RuntimeError", "%s changed size during iteration", strings.Replace(over.Type(), "dict", "dictionary", 1))
		}
		if i < len(it.keys) {
			it.item = it.keys[i]
		}
	}
	return it.item != nil
}
