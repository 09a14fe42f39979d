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

// Vector is a sequence with O(log n) access and appends.
type Vector[T any] struct {
	root   *vectorNode[T]
	owner  *owner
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
func (v Vector[T]) Get(i int) T { return v.leaf(i)[i&vectorMask] }

func (v Vector[T]) leaf(i int) []T {
	v.check(i)
	n := v.root
	for shift := v.shift; shift > 0; shift -= vectorBits {
		n = n.children[i>>shift&vectorMask]
	}
	return n.items
}

func (v Vector[T]) check(i int) {
	if i < 0 || i >= v.length {
		panic("cow: index out of range")
	}
}

// All yields the items in order.
func (v Vector[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for start := 0; start < v.length; start += vectorWidth {
			for i, item := range v.leaf(start) {
				if !yield(start+i, item) {
					return
				}
			}
		}
	}
}

// Slice returns a copy of the items from start up to end.
func (v Vector[T]) Slice(start, end int) []T {
	items := make([]T, 0, end-start)
	for i := start; i < end; i = start + len(items) {
		rest := v.leaf(i)[i&vectorMask:]
		items = append(items, rest[:min(len(rest), end-i)]...)
	}
	return items
}

// Set replaces item i, which must exist.
func (v *Vector[T]) Set(i int, item T) {
	v.check(i)
	v.editLeaf(i).items[i&vectorMask] = item
}

// Append adds items at the end.
func (v *Vector[T]) Append(items ...T) {
	for len(items) > 0 {
		if v.length == vectorWidth<<v.shift {
			v.root = &vectorNode[T]{children: []*vectorNode[T]{v.root}}
			v.shift += vectorBits
		}
		leaf := v.editLeaf(v.length)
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
	for v.shift > 0 && n <= 1<<v.shift {
		v.root = v.root.children[0]
		v.shift -= vectorBits
	}
	v.length = n
	last := n - 1
	leaf := v.editLeaf(last)
	leaf.items = slices.Delete(leaf.items, last&vectorMask+1, len(leaf.items))
	for node, shift := v.root, v.shift; shift > 0; shift -= vectorBits {
		i := last >> shift & vectorMask
		node.children = slices.Delete(node.children, i+1, len(node.children))
		node = node.children[i]
	}
}

// Splice replaces the items from start up to end. If that changes the length,
// it costs O(Len - start).
func (v *Vector[T]) Splice(start, end int, items ...T) {
	if len(items) == end-start {
		for i := start; i < end; {
			i += copy(v.editLeaf(i).items[i&vectorMask:], items[i-start:])
		}
		return
	}
	tail := v.Slice(end, v.length)
	v.Truncate(start)
	v.Append(items...)
	v.Append(tail...)
}

// editLeaf makes the path to index i editable, creating what it lacks.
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
