package save

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

// mergeValues applies to theirs the changes from base to ours. both settles a
// value that each side has changed.
func mergeValues(theirs, base, ours rawValues, both func(base, ours, theirs json.RawMessage) json.RawMessage) {
	for name, mine := range ours {
		old, other := base[name], theirs[name]
		switch {
		case other == nil, bytes.Equal(other, old):
			theirs[name] = mine
		case !bytes.Equal(mine, old):
			theirs[name] = both(old, mine, other)
		}
	}
	for name, old := range base {
		if ours[name] == nil && bytes.Equal(theirs[name], old) {
			delete(theirs, name)
		}
	}
}

// mergeVariable keeps what each side added to a list, a set or a dict, and the
// higher of two numbers that both rose. Of any other two values, the one written last wins.
func mergeVariable(base, ours, theirs json.RawMessage) json.RawMessage {
	var heap value.Heap
	read := func(data json.RawMessage) value.Value {
		v, err := value.Unmarshal(&heap, data)
		if err != nil {
			return value.None
		}
		return v
	}
	merged, err := value.Marshal(&heap, mergeInto(&heap, read(base), read(ours), read(theirs), value.MaxDepth))
	if err != nil {
		return ours
	}
	return merged
}

// rose reports whether a number is higher than another, or new.
func rose(from, to value.Value) bool {
	before, wasNumber := value.Number(from)
	now, isNumber := value.Number(to)
	return isNumber && (from == value.None || wasNumber && now > before)
}

func mergeInto(heap *value.Heap, base, ours, theirs value.Value, depth int) value.Value {
	if rose(base, ours) && rose(ours, theirs) {
		return theirs
	}
	if ours.Type() != theirs.Type() || depth == 0 {
		return ours
	}
	old, _ := heap.Items(base)
	added, _ := heap.Items(theirs)
	has := func(items []value.Value, item value.Value) bool {
		return slices.ContainsFunc(items, func(v value.Value) bool { return heap.Equal(v, item) })
	}
	switch mine := ours.(type) {
	case value.List:
		kept, _ := heap.Items(mine)
		for _, item := range added {
			if !has(old, item) && !has(kept, item) {
				heap.Append(mine, item)
			}
		}
	case value.Keyed:
		oldKeyed, _ := base.(value.Keyed)
		for _, item := range added {
			budget := value.Budget(value.MaxItems)
			key, err := heap.Key(item, &budget)
			if err != nil {
				continue
			}
			var was value.Value
			if oldKeyed != nil {
				was = heap.Find(oldKeyed, key)
			}
			now, other := heap.Find(mine, key), heap.Find(theirs.(value.Keyed), key)
			switch {
			case was != nil && heap.Equal(was, other): // Only this side may have changed it.
			case now == nil || was != nil && heap.Equal(was, now):
				heap.Put(mine, key, other)
			case was == nil:
				heap.Put(mine, key, mergeInto(heap, value.None, now, other, depth-1))
			default:
				heap.Put(mine, key, mergeInto(heap, was, now, other, depth-1))
			}
		}
	}
	return ours
}
