package expr

import "github.com/novella-vn/novella/internal/value"

func copyModule() []native {
	return []native{
		{"copy", "x", func(t *Thread, a values) value.Value { return t.copy(a[0]) }},
		{"deepcopy", "x", func(t *Thread, a values) value.Value {
			return t.deepCopy(a[0], map[value.Object]value.Value{})
		}},
	}
}

func (t *Thread) copy(v value.Value) value.Value {
	switch v.(type) {
	case value.List:
		return t.newList(t.items(v))
	case value.Set:
		return t.newSet(t.items(v))
	case value.Dict:
		d := t.newDict()
		t.updateDict(d, v)
		return d
	}
	return v
}

// deepCopy keeps aliases and cycles by remembering the copies it has made.
func (t *Thread) deepCopy(v value.Value, copies map[value.Object]value.Value) value.Value {
	if o, ok := v.(value.Object); ok && copies[o] != nil {
		return copies[o]
	}
	each := func(items values) values {
		t.descend()
		t.grow(0, len(items))
		copied := make(values, len(items))
		for i, item := range items {
			copied[i] = t.deepCopy(item, copies)
		}
		t.depth--
		return copied
	}
	switch v := v.(type) {
	case value.Tuple:
		return value.Tuple(each(v))
	case value.List:
		l := t.newList(nil)
		copies[v] = l
		t.extend(l, each(t.items(v))...)
		return l
	case value.Dict:
		d := t.newDict()
		copies[v] = d
		t.updateDict(d, value.Tuple(each(t.pairs(v))))
		return d
	case value.Set:
		copies[v] = t.copy(v)
		return copies[v]
	}
	return v
}
