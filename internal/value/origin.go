package value

import (
	"iter"
	"slices"
)

// Init is a game as its definitions left it, before play. The zero Init has no
// variables.
//
// Definitions run again before a save is loaded. So an object that they made
// is saved with its origin, the path to it from one of these variables, and is
// loaded as the object now at that path: aliases survive, what the story has
// edited stays edited, and the rest follows a changed definition. Where the
// path leads nowhere, the object is loaded as a copy.
type Init struct {
	Heap      *Heap
	Variables iter.Seq2[string, Value] // In a fixed order.
}

// made reports whether an object dates from the definitions.
func (in Init) made(id uint64) bool { return in.Variables != nil && in.Heap.lookup(id) != nil }

// origin is a value and the last step of the path to it.
type origin struct {
	value  Value
	step   Value
	parent *origin
	depth  int
}

func (o *origin) path() Tuple {
	var path Tuple
	for ; o != nil; o = o.parent {
		path = append(path, o.step)
	}
	slices.Reverse(path)
	return path
}

// origins finds a shortest path to each object.
func (in Init) origins() map[uint64]*origin {
	var (
		found = map[uint64]*origin{}
		queue []*origin
		seen  = tracer{heap: in.Heap}
	)
	for name, v := range in.Variables {
		if seen.isNew(v) {
			queue = append(queue, &origin{value: v, step: Str(name)})
		}
	}
	for ; len(queue) > 0 && queue[0].depth < MaxDepth; queue = queue[1:] {
		parent := queue[0]
		if o, ok := parent.value.(Object); ok {
			found[o.serial()] = parent
		}
		parts, names := in.Heap.parts(parent.value)
		for i, part := range parts {
			if seen.isNew(part) {
				queue = append(queue, &origin{part, stepTo(i, len(parts), names), parent, parent.depth + 1})
			}
		}
	}
	return found
}

// parts returns the values that a path can step to from v, and their keys or
// names if they have any.
func (h *Heap) parts(v Value) (parts, names []Value) {
	switch v := v.(type) {
	case Dict:
		names, parts = h.Entries(v)
	case *Record:
		for i := 0; v != nil && i < len(v.Fields); i++ {
			parts, names = append(parts, v.Fields[i].Value), append(names, Str(v.Fields[i].Name))
		}
	case Function:
		parts = v.Reference().Parts
	case Tuple, Object:
		parts, _ = h.Items(v)
	}
	return parts, names
}

// stepTo names part i of n. A position goes with the length, so that it does
// not lead to a neighbour once an author has inserted an item.
func stepTo(i, n int, names []Value) Value {
	if names != nil {
		switch names[i].(type) {
		case Str, Int:
			return names[i]
		}
	}
	return Tuple{Int(i), Int(n)}
}

// pathFinder follows paths through an Init.
type pathFinder struct {
	init  Init
	root  place
	taken map[Object]bool
}

// place is a value that a path has reached, with the steps that lead on from it.
type place struct {
	value Value
	next  map[any]*place
}

// stepKey returns a step in a form that can be a map's key.
func stepKey(step Value) any {
	switch step := step.(type) {
	case Str, Int:
		return step
	case Tuple:
		if len(step) == 2 {
			i, _ := step[0].(Int)
			n, _ := step[1].(Int)
			return [2]Int{i, n}
		}
	}
	return nil
}

// claim returns the object of a kind at the end of path, or nil. It gives each
// object once, since two that were saved apart must stay apart.
func (f *pathFinder) claim(path Tuple, kind string) Object {
	if f.init.Variables == nil {
		return nil
	}
	if f.root.next == nil {
		f.root.next = map[any]*place{}
		for name, v := range f.init.Variables {
			f.root.next[Str(name)] = &place{value: v}
		}
	}
	at := &f.root
	for _, step := range path {
		if at.next == nil {
			parts, names := f.init.Heap.parts(at.value)
			at.next = make(map[any]*place, len(parts))
			for i, part := range parts {
				at.next[stepKey(stepTo(i, len(parts), names))] = &place{value: part}
			}
		}
		if at = at.next[stepKey(step)]; at == nil {
			return nil
		}
	}
	if o, ok := at.value.(Object); ok && o.Type() == kind && mark(&f.taken, o) {
		return o
	}
	return nil
}
