package value

import (
	"cmp"
	"math"
)

// Unordered is the result of comparing a number with NaN.
const Unordered = 2

// CompareNumbers returns -1, 0, 1 or Unordered, exactly even for ints that no
// float can hold, and whether both values are numbers.
func CompareNumbers(a, b Value) (order int, ok bool) {
	m, aInt := Integer(a)
	n, bInt := Integer(b)
	x, aFloat := a.(Float)
	y, bFloat := b.(Float)
	switch {
	case !aInt && !aFloat, !bInt && !bFloat:
		return 0, false
	case aInt && bInt:
		return cmp.Compare(m, n), true
	case isNaN(a) || isNaN(b):
		return Unordered, true
	case aInt:
		return compareMixed(m, float64(y)), true
	case bInt:
		return -compareMixed(n, float64(x)), true
	}
	return cmp.Compare(x, y), true
}

func compareMixed(n int64, f float64) int {
	if order := cmp.Compare(float64(n), f); order != 0 {
		return order
	}
	if f >= 1<<63 {
		return -1
	}
	return cmp.Compare(n, int64(f))
}

func isNaN(v Value) bool {
	x, ok := v.(Float)
	return ok && math.IsNaN(float64(x))
}

// Equal returns Python's a is b or a == b, by which containers compare their
// items: NaN equals NaN. Records are equal when their fields are. Values past
// the limits are unequal.
func (h *Heap) Equal(a, b Value) bool {
	budget := ampleBudget
	equal, _ := h.EqualWithin(a, b, &budget)
	return equal
}

// EqualWithin is Equal with a budget, and an error for values past the limits.
func (h *Heap) EqualWithin(a, b Value, budget *Budget) (bool, error) {
	w := walk{heap: h, budget: budget}
	equal := w.equal(a, b, 0)
	return equal, w.err
}

// Identical returns Python's a is b. An immutable value has no identity that
// could survive a save, so it is identical to an equal one of the same type.
func Identical(a, b Value) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	budget := ampleBudget
	identical, _ := IdenticalWithin(a, b, &budget)
	return identical
}

// IdenticalWithin is Identical with a budget.
func IdenticalWithin(a, b Value, budget *Budget) (bool, error) {
	if a.Type() != b.Type() {
		return false, nil
	}
	return (*Heap)(nil).EqualWithin(a, b, budget)
}

// equal compares objects by handle alone when the walk has no heap.
func (w *walk) equal(a, b Value, depth int) bool {
	if !w.step(depth, 1) {
		return false
	}
	switch a := a.(type) {
	case Bool, Int, Float:
		order, ok := CompareNumbers(a, b)
		return ok && order == 0 || isNaN(a) && isNaN(b)
	case Str:
		b, ok := b.(Str)
		return ok && len(a) == len(b) && w.step(depth, len(a)/BytesPerStep) && a == b
	case Range:
		b, ok := b.(Range)
		return ok && a.canonical() == b.canonical()
	case Tuple:
		b, ok := b.(Tuple)
		return ok && w.equalItems(a, b, depth)
	case *Record:
		b, ok := b.(*Record)
		return ok && (a == b || w.equalRecords(a, b, depth))
	case Function:
		b, ok := b.(Function)
		return ok && (a == b || w.equalReferences(a.Reference(), b.Reference(), depth))
	case Object:
		b, ok := b.(Object)
		return ok && (a == b || w.heap != nil && w.equalObjects(a, b, depth))
	}
	return a == b
}

func (w *walk) equalItems(a, b []Value, depth int) bool {
	if len(a) != len(b) {
		return false
	}
	if len(a) > 0 && &a[0] == &b[0] {
		return true
	}
	for i := range a {
		if !w.equal(a[i], b[i], depth+1) {
			return false
		}
	}
	return true
}

func (w *walk) equalRecords(a, b *Record, depth int) bool {
	if a == nil || b == nil || a.Kind != b.Kind || len(a.Fields) != len(b.Fields) {
		return false
	}
	for _, f := range a.Fields {
		if !w.equal(f.Value, b.Get(f.Name), depth+1) {
			return false
		}
	}
	return true
}

func (w *walk) equalReferences(a, b *Reference, depth int) bool {
	if a.Kind != b.Kind || a.Name != b.Name || a.Hash != b.Hash {
		return false
	}
	// The methods of two equal lists differ, so parts are compared by handle.
	heap := w.heap
	w.heap = nil
	equal := w.equalItems(a.Parts, b.Parts, depth)
	w.heap = heap
	return equal
}

func (w *walk) equalObjects(a, b Object, depth int) bool {
	x, y := w.heap.read(a.serial()), w.heap.read(b.serial())
	switch a.(type) {
	case List:
		if _, ok := b.(List); !ok || x.items.Len() != y.items.Len() {
			return false
		}
		for i, item := range x.items.All() {
			if !w.equal(item, y.items.Get(i), depth+1) {
				return false
			}
		}
		return true
	case Keyed:
		_, keyed := b.(Keyed)
		_, aDict := a.(Dict)
		_, bDict := b.(Dict)
		if !keyed || aDict != bDict || x.index.Len() != y.index.Len() {
			return false
		}
		for text, i := range x.index.All() {
			if !w.step(depth, len(text)/BytesPerStep) || !w.equal(x.values.Get(i), y.find(text), depth+1) {
				return false
			}
		}
		return true
	}
	return false
}
