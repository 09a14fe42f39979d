package angelscript

import (
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

func arrayLibrary() library {
	// edit makes a method that changes an array of n items.
	edit := func(change func(f *frame, l value.List, n int, a values)) native {
		return func(f *frame, a values) value.Value {
			l, n := f.list(a[0])
			change(f, l, n, a)
			return nil
		}
	}
	reorder := func(change func(f *frame, items values)) native {
		return edit(func(f *frame, l value.List, n int, _ values) {
			items := f.items(l)
			change(f, items)
			f.splice(l, 0, n, items...)
		})
	}
	sort := func(sign int) native {
		return reorder(func(f *frame, items values) {
			slices.SortStableFunc(items, func(a, b value.Value) int {
				f.Spend(1 + len(text(a))/value.BytesPerStep)
				if compared, numbers := value.CompareNumbers(a, b); numbers {
					return sign * compared
				} else if a.Type() != "str" || b.Type() != "str" {
					f.fail("TypeError", "only numbers, or only strings, can be sorted")
				}
				return sign * order(a, b)
			})
		})
	}
	find := func(f *frame, items values, start, sought value.Value) value.Value {
		from := within(start, len(items))
		if i := slices.IndexFunc(items[from:], func(item value.Value) bool { return f.equal(item, sought) }); i >= 0 {
			return value.Int(from + i)
		}
		return value.Int(-1)
	}
	return library{
		"uint length(T[] this)":             func(f *frame, a values) value.Value { _, n := f.list(a[0]); return value.Int(n) },
		"bool isEmpty(T[] this)":            func(f *frame, a values) value.Value { _, n := f.list(a[0]); return value.Bool(n == 0) },
		"int find(T[] this, T)":             func(f *frame, a values) value.Value { return find(f, f.items(a[0]), value.Int(0), a[1]) },
		"int find(T[] this, uint start, T)": func(f *frame, a values) value.Value { return find(f, f.items(a[0]), a[1], a[2]) },
		"void insertLast(T[] &this, T)":     edit(func(f *frame, l value.List, n int, a values) { f.splice(l, n, n, f.kept(a[1])) }),
		"void insertAt(T[] &this, uint, T)": edit(func(f *frame, l value.List, n int, a values) {
			at := f.index(a[1], n+1)
			f.splice(l, at, at, f.kept(a[2]))
		}),
		"void removeAt(T[] &this, uint)": edit(func(f *frame, l value.List, n int, a values) {
			at := f.index(a[1], n)
			f.splice(l, at, at+1)
		}),
		"void removeLast(T[] &this)": edit(func(f *frame, l value.List, n int, _ values) {
			f.splice(l, f.index(wrap(tUint, int64(n-1)), n), n)
		}),
		"void removeRange(T[] &this, uint start, uint count)": edit(func(f *frame, l value.List, n int, a values) {
			at := f.index(a[1], n+1)
			f.splice(l, at, span(at, a[2], n))
		}),
		"void resize(T[] &this, uint)": edit(func(f *frame, l value.List, _ int, a values) {
			f.resize(l, a[1], f.zero(f.function.params[0].typ.element()))
		}),
		"void reverse(T[] &this)":  reorder(func(_ *frame, items values) { slices.Reverse(items) }),
		"void sortAsc(T[] &this)":  sort(1),
		"void sortDesc(T[] &this)": sort(-1),
	}
}

// splice pays for the new items, and for moving those after them.
func (f *frame) splice(l value.List, start, end int, items ...value.Value) {
	_, n := f.list(l)
	f.Grow(n-(end-start), len(items))
	f.Spend(n - end)
	f.Heap.Splice(l, start, end, items...)
}

func (f *frame) resize(l value.List, length, filler value.Value) {
	_, n := f.list(l)
	want := within(length, value.MaxItems+1)
	f.Grow(n, max(0, want-n))
	added := make(values, max(0, want-n))
	for i := range added {
		added[i] = f.kept(filler)
	}
	f.Heap.Splice(l, min(n, want), n, added...)
}
