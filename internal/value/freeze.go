package value

import "slices"

// Freeze returns a deep copy of v that needs no heap: a list or a set becomes
// a Tuple, and a dict a Tuple of pairs. A part that holds itself, or lies past
// the limits, becomes None. Functions are kept as they are.
func (h *Heap) Freeze(v Value) Value {
	switch v.(type) {
	case Tuple, *Record, Object:
		f := freezer{heap: h, budget: ampleBudget}
		v, _ = f.freeze(v, 0)
	}
	return v
}

type freezer struct {
	heap   *Heap
	budget Budget
	open   []Object
}

// freeze also reports whether it had to copy, so that frozen parts are shared.
func (f *freezer) freeze(v Value, depth int) (frozen Value, copied bool) {
	if f.budget.Spend(1) != nil || depth > MaxDepth {
		return None, true
	}
	switch c := v.(type) {
	case Tuple:
		if items, copied := f.items(c, depth); copied {
			return items, true
		}
	case *Record:
		frozen := f.record(c, depth)
		return frozen, frozen != c
	case Object:
		return f.object(c, depth), true
	}
	return v, false
}

func (f *freezer) items(items Tuple, depth int) (_ Tuple, copied bool) {
	for i, item := range items {
		if item, changed := f.freeze(item, depth+1); changed {
			if !copied {
				items, copied = slices.Clone(items), true
			}
			items[i] = item
		}
	}
	return items, copied
}

func (f *freezer) record(r *Record, depth int) *Record {
	if r == nil {
		return nil
	}
	frozen := r
	for i, field := range r.Fields {
		if v, changed := f.freeze(field.Value, depth+1); changed {
			if frozen == r {
				frozen = &Record{r.Kind, slices.Clone(r.Fields)}
			}
			frozen.Fields[i].Value = v
		}
	}
	return frozen
}

func (f *freezer) object(o Object, depth int) Value {
	if slices.Contains(f.open, o) {
		return None
	}
	var items Tuple
	if d, ok := o.(Dict); ok {
		keys, values := f.heap.Entries(d)
		for i, key := range keys {
			items = append(items, Tuple{key, values[i]})
		}
	} else {
		items, _ = f.heap.Items(o)
	}
	f.open = append(f.open, o)
	items, _ = f.items(items, depth)
	f.open = f.open[:len(f.open)-1]
	return items
}
