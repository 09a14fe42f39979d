package expr

import (
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

// action declares a method that changes its receiver and returns None.
func action[T value.Value](name, signature string, run func(t *Thread, receiver T, a values)) native {
	return native{name, signature, func(t *Thread, a values) value.Value {
		run(t, a[0].(T), a[1:])
		return nil
	}}
}

func copyMethod() native {
	return native{"copy", "", func(t *Thread, a values) value.Value { return t.copy(a[0]) }}
}

func clearMethod() native {
	return action("clear", "", func(t *Thread, o value.Object, _ values) { t.Heap.Clear(o) })
}

func sequenceMethods() []native {
	return []native{
		{"index", "value start? stop?", func(t *Thread, a values) value.Value {
			return value.Int(t.indexOf(a[0], a[1], bounds{a[2], a[3]}))
		}},
		{"count", "value", func(t *Thread, a values) value.Value {
			var n value.Int
			for it := t.iterate(a[0]); it.next(); {
				if t.equal(it.item, a[1]) {
					n++
				}
			}
			return n
		}},
	}
}

func (t *Thread) indexOf(sequence, v value.Value, within bounds) int {
	r := t.indices(within, t.length(sequence))
	for i, it := 0, t.iterate(sequence); i < int(r.Stop) && it.next(); i++ {
		if i >= int(r.Start) && t.equal(it.item, v) {
			return i
		}
	}
	t.valueError("%s is not in %s", t.brief(v), sequence.Type())
	return 0
}

func listMethods() []native {
	return []native{
		copyMethod(), clearMethod(),
		action("append", "object", func(t *Thread, l value.List, a values) { t.extend(l, a[0]) }),
		action("extend", "iterable", func(t *Thread, l value.List, a values) { t.extend(l, t.items(a[0])...) }),
		action("insert", "index object", func(t *Thread, l value.List, a values) {
			i := int(t.indices(bounds{value.Int(t.integer(a[0]))}, t.size(l)).Start)
			t.splice(l, i, i, a[1])
		}),
		action("remove", "value", func(t *Thread, l value.List, a values) {
			i := t.indexOf(l, a[0], bounds{})
			t.splice(l, i, i+1)
		}),
		action("reverse", "", func(t *Thread, l value.List, _ values) {
			items := t.items(l)
			slices.Reverse(items)
			t.replaceItems(l, items)
		}),
		action("sort", "*none key? reverse?", func(t *Thread, l value.List, a values) {
			t.noExtra("sort", a[0])
			t.replaceItems(l, t.sorted(l, a[1], a[2]))
		}),
		{"pop", "index?", func(t *Thread, a values) value.Value {
			l := a[0].(value.List)
			if t.size(l) == 0 {
				t.fail("IndexError", "pop from empty list")
			}
			i := t.position(l, or(a[1], value.Int(-1)), "pop")
			v := t.Heap.Index(l, i)
			t.splice(l, i, i+1)
			return v
		}},
	}
}

func dictMethods() []native {
	query := func(name, signature string, run func(t *Thread, d value.Dict, a values) value.Value) native {
		return native{name, signature, func(t *Thread, a values) value.Value { return run(t, a[0].(value.Dict), a[1:]) }}
	}
	return []native{
		copyMethod(), clearMethod(),
		query("keys", "", func(t *Thread, d value.Dict, _ values) value.Value { return t.newList(t.items(d)) }),
		query("items", "", func(t *Thread, d value.Dict, _ values) value.Value { return t.newList(t.pairs(d)) }),
		query("values", "", func(t *Thread, d value.Dict, _ values) value.Value {
			_, all := t.Heap.Entries(d)
			return t.newList(all)
		}),
		query("has_key", "key", func(t *Thread, d value.Dict, a values) value.Value {
			return value.Bool(t.contains(d, a[0]))
		}),
		query("get", "key default?", func(t *Thread, d value.Dict, a values) value.Value {
			return or(t.find(d, a[0]), a[1])
		}),
		query("setdefault", "key default?", func(t *Thread, d value.Dict, a values) value.Value {
			if t.find(d, a[0]) == nil {
				t.put(d, a[0], or(a[1], value.None))
			}
			return t.find(d, a[0])
		}),
		query("pop", "key default?", func(t *Thread, d value.Dict, a values) value.Value {
			return t.present(or(t.Heap.Remove(d, t.key(a[0])), a[1]), a[0])
		}),
		query("popitem", "", func(t *Thread, d value.Dict, _ values) value.Value {
			last := t.Heap.LastKey(d)
			if last == nil {
				t.fail("KeyError", "'popitem(): dictionary is empty'")
			}
			return value.Tuple{last, t.Heap.Remove(d, t.key(last))}
		}),
		action("update", "*other **entries", func(t *Thread, d value.Dict, a values) {
			others := t.items(a[0])
			if len(others) > 1 {
				t.typeError("expected at most 1 positional argument, got %d", len(others))
			}
			for _, from := range slices.Concat(others, a[1:]) {
				t.updateDict(d, from)
			}
		}),
	}
}

func dictFromKeys(t *Thread, a values) value.Value {
	d := t.newDict()
	for _, key := range t.items(a[0]) {
		t.put(d, key, or(a[1], value.None))
	}
	return d
}

func frozenSetMethods() []native {
	operation := func(name, op string) native {
		return native{name, "*others", func(t *Thread, a values) value.Value {
			result := t.newSetLike(a[0], t.items(a[0]))
			for _, other := range t.items(a[1]) {
				result = t.setOperation(op, result, other)
			}
			return result
		}}
	}
	relation := func(name string, holds func(t *Thread, a, b value.Keyed) bool) native {
		return native{name, "other", func(t *Thread, a values) value.Value {
			return value.Bool(holds(t, a[0].(value.Keyed), t.newSet(t.items(a[1]))))
		}}
	}
	return []native{
		copyMethod(),
		operation("union", "|"), operation("intersection", "&"),
		operation("difference", "-"), operation("symmetric_difference", "^"),
		relation("issubset", func(t *Thread, a, b value.Keyed) bool { return t.subset(a, b) }),
		relation("issuperset", func(t *Thread, a, b value.Keyed) bool { return t.subset(b, a) }),
		relation("isdisjoint", func(t *Thread, a, b value.Keyed) bool { return t.size(t.setOperation("&", a, b)) == 0 }),
	}
}

func setMethods() []native {
	operation := func(name, op string) native {
		return action(name, "*others", func(t *Thread, s value.Set, a values) {
			for _, other := range t.items(a[0]) {
				t.updateSet(op, s, other)
			}
		})
	}
	return []native{
		clearMethod(),
		operation("update", "|"), operation("intersection_update", "&"),
		operation("difference_update", "-"), operation("symmetric_difference_update", "^"),
		action("add", "element", func(t *Thread, s value.Set, a values) { t.put(s, a[0], value.None) }),
		action("discard", "element", func(t *Thread, s value.Set, a values) { t.Heap.Remove(s, t.key(a[0])) }),
		action("remove", "element", func(t *Thread, s value.Set, a values) { t.present(t.Heap.Remove(s, t.key(a[0])), a[0]) }),
		{"pop", "", func(t *Thread, a values) value.Value {
			members := t.items(a[0])
			if len(members) == 0 {
				t.fail("KeyError", "'pop from an empty set'")
			}
			t.Heap.Remove(a[0].(value.Set), t.key(members[0]))
			return members[0]
		}},
	}
}
