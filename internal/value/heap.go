package value

import (
	"slices"

	"github.com/novella-vn/novella/internal/cow"
)

// Object is a handle: a value whose contents are in a Heap.
type Object interface {
	Value
	serial() uint64
}

type handle struct{ id uint64 }

func (h handle) serial() uint64 { return h.id }

type (
	// List is Python's list.
	List struct{ handle }
	// Dict is Python's dict, which keeps the order of insertion.
	Dict struct{ handle }
	// Set is Python's set.
	Set struct{ handle }
	// FrozenSet is Python's frozenset: a set that is filled once.
	FrozenSet struct{ handle }
	// Iterator is the items that a generator, zip or the like has yet to give.
	Iterator struct{ handle }
	// Cell is a variable shared by a function and its closures.
	Cell struct{ handle }
)

// Type implements Value.
func (List) Type() string { return "list" }

// Type implements Value.
func (Dict) Type() string { return "dict" }

// Type implements Value.
func (Set) Type() string { return "set" }

// Type implements Value.
func (FrozenSet) Type() string { return "frozenset" }

// Type implements Value.
func (Iterator) Type() string { return "iterator" }

// Type implements Value.
func (Cell) Type() string { return "cell" }

// Heap holds the contents of objects. The zero value is empty and ready. A
// handle that the heap does not know reads as empty.
type Heap struct {
	objects cow.Table[*object]
	epoch   *epoch // Marks the objects that no snapshot can see.
	last    uint64 // The newest handle.
	grown   int    // Objects and items added since the last collection.
	kept    int    // Objects and items that the last collection kept.
}

type epoch struct{ _ byte }

// object is the contents of a handle.
type object struct {
	epoch *epoch
	// items holds a list's items, a cell's value, an iterator's items last
	// first, or the keys of a dict or set with nil where one was deleted.
	items  cow.Vector[Value]
	values cow.Vector[Value] // Beside the keys.
	index  cow.Map[int]      // From a Key to its position.
}

// Snapshot returns, in O(1), a copy that later edits of either side do not
// affect. A snapshot that is only read may be shared between goroutines.
func (h *Heap) Snapshot() Heap {
	if h.epoch != nil {
		h.epoch = nil
	}
	h.objects.Snapshot()
	return *h
}

func (h *Heap) lookup(id uint64) *object {
	if h == nil {
		return nil
	}
	o, _ := h.objects.Get(id)
	return o
}

func (h *Heap) read(id uint64) *object {
	if o := h.lookup(id); o != nil {
		return o
	}
	return new(object)
}

// edit returns an object that may be changed, about to gain some items.
func (h *Heap) edit(id uint64, gain int) *object {
	h.grown += gain
	old := h.lookup(id)
	if old != nil && old.epoch == h.epoch {
		return old
	}
	o := h.replace(id)
	if old != nil {
		// Snapshots are taken of a copy: another goroutine may be reading old.
		shared := *old
		o.items, o.values, o.index = shared.items.Snapshot(), shared.values.Snapshot(), shared.index.Snapshot()
	}
	return o
}

// replace empties an object and returns it for editing.
func (h *Heap) replace(id uint64) *object {
	if h.epoch == nil {
		h.epoch = new(epoch)
	}
	o := &object{epoch: h.epoch}
	h.objects.Set(id, o)
	return o
}

func (h *Heap) allocate(items []Value) handle {
	h.last++
	h.grown += objectWeight + len(items)
	h.replace(h.last).items.Append(items...)
	return handle{h.last}
}

// NewList returns a list of a copy of items.
func (h *Heap) NewList(items ...Value) List { return List{h.allocate(items)} }

// NewDict returns an empty dict.
func (h *Heap) NewDict() Dict { return Dict{h.allocate(nil)} }

// NewSet returns an empty set.
func (h *Heap) NewSet() Set { return Set{h.allocate(nil)} }

// NewFrozenSet returns an empty frozenset, to be filled before it is shared.
func (h *Heap) NewFrozenSet() FrozenSet { return FrozenSet{h.allocate(nil)} }

// NewCell returns a cell with no value.
func (h *Heap) NewCell() Cell { return Cell{h.allocate(nil)} }

// NewIterator returns an iterator over a copy of items.
func (h *Heap) NewIterator(items []Value) Iterator {
	items = slices.Clone(items)
	slices.Reverse(items)
	return Iterator{h.allocate(items)}
}

// Len returns the number of items in a tuple, a range or an object.
func (h *Heap) Len(v Value) (int, bool) {
	switch v := v.(type) {
	case Tuple:
		return len(v), true
	case Range:
		return v.Len(), true
	case Keyed:
		return h.read(v.serial()).index.Len(), true
	case Object:
		return h.read(v.serial()).items.Len(), true
	}
	return 0, false
}

// Items returns the items of a list, tuple, set or iterator, the keys of a
// dict, or the numbers of a range of at most MaxItems. An iterator is not used
// up. The result for a tuple is the tuple and must not be changed.
func (h *Heap) Items(v Value) ([]Value, bool) {
	switch v := v.(type) {
	case Tuple:
		return v, true
	case Range:
		if v.Len() > MaxItems {
			return nil, false
		}
		items := make([]Value, v.Len())
		for i := range items {
			items[i] = v.At(i)
		}
		return items, true
	case Object:
		items := live(h.read(v.serial()).items)
		switch v.(type) {
		case Set, FrozenSet:
			sortIfInts(items)
		case Iterator:
			slices.Reverse(items)
		}
		return items, true
	}
	return nil, false
}

// live copies a vector without its deleted places.
func live(items cow.Vector[Value]) []Value {
	return slices.DeleteFunc(items.Slice(0, items.Len()), func(v Value) bool { return v == nil })
}

// Index returns item i of a list, or nil if there is no such item.
func (h *Heap) Index(l List, i int) Value {
	items := h.read(l.id).items
	if i < 0 || i >= items.Len() {
		return nil
	}
	return items.Get(i)
}

// SetIndex replaces item i, which must exist.
func (h *Heap) SetIndex(l List, i int, v Value) { h.edit(l.id, 0).items.Set(i, v) }

// Append adds items to the end of a list.
func (h *Heap) Append(l List, items ...Value) { h.edit(l.id, len(items)).items.Append(items...) }

// Splice replaces the items from start up to end, which must exist.
func (h *Heap) Splice(l List, start, end int, items ...Value) {
	h.edit(l.id, len(items)).items.Splice(start, end, items...)
}

// Clear removes everything from an object.
func (h *Heap) Clear(o Object) { h.replace(o.serial()) }

// Next takes the next item from an iterator, or returns nil at its end.
func (h *Heap) Next(it Iterator) Value {
	n := h.read(it.id).items.Len()
	if n == 0 {
		return nil
	}
	items := &h.edit(it.id, 0).items
	v := items.Get(n - 1)
	items.Truncate(n - 1)
	return v
}

// Load returns the value of a cell, or nil if it has none.
func (h *Heap) Load(c Cell) Value { return h.Index(List(c), 0) }

// Store gives a cell a value, or takes it away if v is nil.
func (h *Heap) Store(c Cell, v Value) {
	if o := h.replace(c.id); v != nil {
		o.items.Append(v)
	}
}

// Truth returns Python's bool(v). A nil v is false.
func (h *Heap) Truth(v Value) bool {
	switch v := v.(type) {
	case nil, NoneType:
		return false
	case Bool:
		return bool(v)
	case Int:
		return v != 0
	case Float:
		return v != 0
	case Str:
		return v != ""
	case Iterator:
		return true
	}
	n, sized := h.Len(v)
	return n > 0 || !sized
}
