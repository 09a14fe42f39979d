package value

import "iter"

const (
	// objectWeight is an empty object's size, counted in items.
	objectWeight = 16
	// leastGrowth keeps a small heap from being collected again and again.
	leastGrowth = 1 << 16
)

// NeedsCollection reports whether the heap has grown enough since the last
// collection to pay for another.
func (h *Heap) NeedsCollection() bool { return h.grown > max(h.kept, leastGrowth) }

// Collect drops the objects that roots do not reach. Snapshots keep theirs.
func (h *Heap) Collect(roots iter.Seq[Value]) {
	t := tracer{heap: h}
	for root := range roots {
		t.trace(root)
	}
	var dead []uint64
	for id := range h.objects.All() {
		if !t.objects[id] {
			dead = append(dead, id)
		}
	}
	for _, id := range dead {
		h.objects.Delete(id)
	}
	h.grown, h.kept = 0, t.work+objectWeight*h.objects.Len()
}

// tracer finds each object that some values reach, once.
// It does not recurse, because a chain of objects may be any length.
type tracer struct {
	heap    *Heap
	objects map[uint64]bool
	shared  map[any]bool // The immutable containers already entered.
	pending []Value
	work    int
	met     func(Value) // Hears of every value, if it is set.
}

// tupleIdentity tells one tuple's storage from another's.
type tupleIdentity struct {
	first  *Value
	length int
}

// trace marks all that root reaches.
func (t *tracer) trace(root Value) {
	t.push(root)
	for len(t.pending) > 0 {
		last := len(t.pending) - 1
		v := t.pending[last]
		t.pending = t.pending[:last]
		t.heap.children(v, t.push)
	}
}

func (t *tracer) push(v Value) {
	if t.met != nil {
		t.met(v)
	}
	if t.work++; t.isNew(v) {
		t.pending = append(t.pending, v)
	}
}

// isNew reports whether v can hold other values and has not been met before.
func (t *tracer) isNew(v Value) bool {
	switch v := v.(type) {
	case Object:
		return mark(&t.objects, v.serial())
	case Tuple:
		return len(v) > 0 && mark[any](&t.shared, tupleIdentity{&v[0], len(v)})
	case *Record, Function:
		return mark[any](&t.shared, v)
	}
	return false
}

// mark adds key to a set and reports whether it is new there.
func mark[K comparable](set *map[K]bool, key K) bool {
	if (*set)[key] {
		return false
	}
	if *set == nil {
		*set = map[K]bool{}
	}
	(*set)[key] = true
	return true
}

// children visits the values that v holds directly.
func (h *Heap) children(v Value, visit func(Value)) {
	switch v := v.(type) {
	case Tuple:
		for _, item := range v {
			visit(item)
		}
	case *Record:
		for i := 0; v != nil && i < len(v.Fields); i++ {
			visit(v.Fields[i].Value)
		}
	case Function:
		h.children(v.Reference().Parts, visit)
	case Object:
		o := h.read(v.serial())
		for _, item := range o.items.All() {
			visit(item)
		}
		for _, item := range o.values.All() {
			visit(item)
		}
	}
}
