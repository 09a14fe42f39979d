package value

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/cow"
)

// Keyed is a dict or a set. The value of each member of a set is None.
type Keyed interface {
	Object
	keyed()
}

func (Dict) keyed()      {}
func (Set) keyed()       {}
func (FrozenSet) keyed() {}

// Key is a hashable value in the form by which a dict finds it.
type Key struct {
	Value Value
	text  string // The same for equal values, and only for them.
}

// UnhashableError is the error of using a value that can change as a key.
type UnhashableError struct{ Type string }

func (e UnhashableError) Error() string { return "unhashable type: '" + e.Type + "'" }

// notText starts the text of every key but a plain str, which is its own.
const notText = "\xff"

// Key prepares v for use in a dict or a set. 1, 1.0 and True are one key.
func (h *Heap) Key(v Value, budget *Budget) (Key, error) {
	if s, ok := v.(Str); ok && !strings.HasPrefix(string(s), notText) {
		return Key{v, string(s)}, budget.Spend(len(s) / BytesPerStep)
	}
	w := walk{heap: h, budget: budget}
	text := w.appendKey(append(make([]byte, 0, 32), notText...), v, 0)
	return Key{v, string(text)}, w.err
}

func appendNumber(b []byte, tag byte, n int64) []byte {
	return binary.AppendVarint(append(b, tag), n)
}

func (w *walk) appendText(b []byte, tag byte, s string) []byte {
	w.step(0, len(s)/BytesPerStep)
	return append(appendNumber(b, tag, int64(len(s))), s...)
}

func (w *walk) appendKey(b []byte, v Value, depth int) []byte {
	if len(b) > MaxText {
		w.fail(ErrTooLarge)
	}
	if !w.step(depth, 1) {
		return b
	}
	if o, ok := v.(Object); ok && w.inFunction {
		return appendNumber(b, 'o', int64(o.serial()))
	}
	switch v := v.(type) {
	case nil, NoneType:
		return append(b, 'n')
	case Bool, Int:
		n, _ := Integer(v)
		return appendNumber(b, 'i', n)
	case Float:
		if n := int64(v); compareMixed(n, float64(v)) == 0 {
			return appendNumber(b, 'i', n)
		}
		if math.IsNaN(float64(v)) {
			return append(b, 'N')
		}
		return appendNumber(b, 'f', int64(math.Float64bits(float64(v))))
	case Str:
		return w.appendText(b, 's', string(v))
	case Namespace:
		return w.appendText(b, 'm', string(v))
	case Range:
		v = v.canonical()
		return appendNumber(appendNumber(appendNumber(b, 'r', v.Start), 'r', v.Stop), 'r', v.Step)
	case Tuple:
		b = appendNumber(b, 't', int64(len(v)))
		for _, item := range v {
			b = w.appendKey(b, item, depth+1)
		}
		return b
	case FrozenSet:
		// The index of a set has one order for one collection of members.
		for text := range w.heap.read(v.id).index.All() {
			b = w.appendText(b, 'e', text)
		}
		return append(b, 'z')
	case *Record:
		if v == nil {
			return append(b, 'n')
		}
		b = w.appendText(b, 'R', v.Kind)
		byName := func(a, b Field) int { return cmp.Compare(a.Name, b.Name) }
		for _, f := range slices.SortedFunc(slices.Values(v.Fields), byName) {
			b = w.appendKey(w.appendText(b, '.', f.Name), f.Value, depth+1)
		}
		return append(b, ';')
	case Function:
		r, outer := v.Reference(), w.inFunction
		b = w.appendText(w.appendText(b, 'F', r.Name), '#', r.Hash)
		w.inFunction = true // As in equalReferences, its parts go by handle.
		b = w.appendKey(b, r.Parts, depth+1)
		w.inFunction = outer
		return b
	}
	w.fail(UnhashableError{v.Type()})
	return b
}

// Find returns the value of key, or nil if there is none.
func (h *Heap) Find(d Keyed, key Key) Value { return h.read(d.serial()).find(key.text) }

func (o *object) find(text string) Value {
	if i, ok := o.index.Get(text); ok {
		return o.values.Get(i)
	}
	return nil
}

// Put gives key a value. An equal key that is already there keeps its place.
func (h *Heap) Put(d Keyed, key Key, v Value) {
	o := h.edit(d.serial(), 1)
	if i, ok := o.index.Get(key.text); ok {
		o.values.Set(i, v)
		return
	}
	o.index.Set(key.text, o.items.Len())
	o.items.Append(key.Value)
	o.values.Append(v)
}

// Remove deletes key and returns the value it had, or nil if there was none.
func (h *Heap) Remove(d Keyed, key Key) Value {
	i, ok := h.read(d.serial()).index.Get(key.text)
	if !ok {
		return nil
	}
	o := h.edit(d.serial(), 0)
	v := o.values.Get(i)
	o.index.Delete(key.text)
	o.items.Set(i, nil)
	o.values.Set(i, nil)
	for n := o.items.Len(); n > 0 && o.items.Get(n-1) == nil; n-- {
		o.items.Truncate(n - 1)
		o.values.Truncate(n - 1)
	}
	if o.items.Len() > 2*o.index.Len() {
		o.compact()
	}
	return v
}

// LastKey returns the newest key of a dict, or nil if it is empty.
func (h *Heap) LastKey(d Dict) Value {
	// Remove leaves no gap at the end.
	return h.Index(List(d), h.read(d.id).items.Len()-1)
}

// compact closes the gaps left by deleted keys.
func (o *object) compact() {
	texts := make([]string, o.items.Len())
	for text, i := range o.index.All() {
		texts[i] = text
	}
	var items, values cow.Vector[Value]
	for i, key := range o.items.All() {
		if key != nil {
			o.index.Set(texts[i], items.Len())
			items.Append(key)
			values.Append(o.values.Get(i))
		}
	}
	o.items, o.values = items, values
}

// Entries returns the keys of a dict and their values, in order.
func (h *Heap) Entries(d Dict) (keys, values []Value) {
	o := h.read(d.id)
	return live(o.items), live(o.values)
}

// sortIfInts puts a set of ints in rising order, which is how CPython happens
// to show small ones. Any other set stays in the order of insertion.
func sortIfInts(items []Value) {
	if !slices.ContainsFunc(items, func(v Value) bool { _, ok := v.(Int); return !ok }) {
		slices.SortFunc(items, func(a, b Value) int { return cmp.Compare(a.(Int), b.(Int)) })
	}
}
