// Package cow holds copy-on-write collections whose snapshots cost O(1).
//
// Each is a shallow tree. A node belongs to the collection that made it until
// the next snapshot, and is edited in place until then; after that an edit
// copies the path to the node. Nothing that a snapshot can reach is ever
// written again, so other goroutines may read it, or take snapshots of it,
// while the original goes on changing.
//
// The zero value of each collection is empty and ready. Copy one with
// Snapshot: plain assignment is safe only for a snapshot not edited since.
package cow

import (
	"iter"
	"slices"
)

// owner marks the nodes made since the last snapshot. It has a size so that
// two owners never share an address.
type owner struct{ _ byte }

const (
	vectorBits  = 5
	vectorWidth = 1 << vectorBits
	vectorMask  = vectorWidth - 1
)

// Vector is a sequence with O(log n) access, appends and removals at either end.
type Vector[T any] struct {
	root   *vectorNode[T]
	owner  *owner
	head   int // Places before the first item, left by removals from the front.
	length int
	shift  uint8 // Index bits below the root's children; 0 when the root is a leaf.
}

type vectorNode[T any] struct {
	owner    *owner
	items    []T
	children []*vectorNode[T]
}

// Snapshot returns a copy that later edits of either side do not affect.
func (v *Vector[T]) Snapshot() Vector[T] {
	if v.owner != nil {
		v.owner = nil
	}
	return *v
}

// Len returns the number of items.
func (v Vector[T]) Len() int { return v.length }

// Get returns item i, which must exist.
func (v Vector[T]) Get(i int) T { return v.run(i)[0] }

// run returns the items from i to the end of its leaf.
func (v Vector[T]) run(i int) []T {
	v.check(i)
	i += v.head
	n := v.root
	for shift := v.shift; shift > 0; shift -= vectorBits {
		n = n.children[i>>shift&vectorMask]
	}
	return n.items[i&vectorMask:]
}

func (v Vector[T]) check(i int) {
	if i < 0 || i >= v.length {
		panic("cow: index out of range")
	}
}

// All yields the items in order.
func (v Vector[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := 0; i < v.length; {
			for _, item := range v.run(i) {
				if !yield(i, item) {
					return
				}
				i++
			}
		}
	}
}

// Slice returns a copy of the items from start up to end.
func (v Vector[T]) Slice(start, end int) []T {
	items := make([]T, 0, end-start)
	for i := start; i < end; i = start + len(items) {
		rest := v.run(i)
		items = append(items, rest[:min(len(rest), end-i)]...)
	}
	return items
}

// Set replaces item i, which must exist.
func (v *Vector[T]) Set(i int, item T) {
	v.check(i)
	v.editRun(i)[0] = item
}

func (v *Vector[T]) editRun(i int) []T { return v.editLeaf(v.head + i).items[(v.head+i)&vectorMask:] }

// Append adds items at the end.
func (v *Vector[T]) Append(items ...T) {
	for len(items) > 0 {
		if v.head+v.length == vectorWidth<<v.shift {
			v.root = &vectorNode[T]{children: []*vectorNode[T]{v.root}}
			v.shift += vectorBits
		}
		leaf := v.editLeaf(v.head + v.length)
		n := min(len(items), vectorWidth-len(leaf.items))
		leaf.items = append(leaf.items, items[:n]...)
		v.length += n
		items = items[n:]
	}
}

// Truncate keeps only the first n items.
func (v *Vector[T]) Truncate(n int) {
	if n >= v.length {
		return
	}
	if n == 0 {
		*v = Vector[T]{}
		return
	}
	last := v.head + n - 1
	for v.shift > 0 && last < 1<<v.shift {
		v.root = v.root.children[0]
		v.shift -= vectorBits
	}
	v.length = n
	leaf := v.editLeaf(last)
	leaf.items = slices.Delete(leaf.items, last&vectorMask+1, len(leaf.items))
	for node, shift := v.root, v.shift; shift > 0; shift -= vectorBits {
		i := last >> shift & vectorMask
		node.children = slices.Delete(node.children, i+1, len(node.children))
		node = node.children[i]
	}
}

// Splice replaces the items from start up to end. It costs O(Len - start) if
// that moves the items after them, which shortening the front does not.
func (v *Vector[T]) Splice(start, end int, items ...T) {
	// Once the dropped places outnumber the items, copying frees them.
	if dropped := end - len(items); start == 0 && dropped > 0 && v.head+dropped < v.length-dropped {
		v.head, v.length, end = v.head+dropped, v.length-dropped, len(items)
	}
	if len(items) == end-start {
		for i := start; i < end; {
			i += copy(v.editRun(i), items[i-start:])
		}
		return
	}
	tail := v.Slice(end, v.length)
	v.Truncate(start)
	v.Append(items...)
	v.Append(tail...)
}

// editLeaf makes the path to place i editable, creating what it lacks.
func (v *Vector[T]) editLeaf(i int) *vectorNode[T] {
	if v.owner == nil {
		v.owner = new(owner)
	}
	link := &v.root
	for shift := v.shift; ; shift -= vectorBits {
		n := *link
		if n == nil {
			n = &vectorNode[T]{owner: v.owner}
		} else if n.owner != v.owner {
			n = &vectorNode[T]{v.owner, slices.Clone(n.items), slices.Clone(n.children)}
		}
		*link = n
		if shift == 0 {
			return n
		}
		child := i >> shift & vectorMask
		if child == len(n.children) {
			n.children = append(n.children, nil)
		}
		link = &n.children[child]
	}
}
