package value

import (
	"errors"
	"math"
	"slices"
	"testing"
)

func mustKey(t testing.TB, h *Heap, v Value) Key {
	t.Helper()
	key, err := h.Key(v, new(ampleBudget))
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// dictOf takes keys and values by turns.
func dictOf(t testing.TB, h *Heap, entries ...Value) Dict {
	t.Helper()
	d := h.NewDict()
	for pair := range slices.Chunk(entries, 2) {
		h.Put(d, mustKey(t, h, pair[0]), pair[1])
	}
	return d
}

func setOf(t testing.TB, h *Heap, set Keyed, members ...Value) Keyed {
	t.Helper()
	for _, member := range members {
		h.Put(set, mustKey(t, h, member), None)
	}
	return set
}

func numbers(h *Heap, n int64) List {
	items, _ := h.Items(Range{0, n, 1})
	return h.NewList(items...)
}

func wantRepr(t *testing.T, h *Heap, v Value, want string) {
	t.Helper()
	if got := h.Repr(v); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSnapshotsKeepAliasesAndCycles(t *testing.T) {
	h := new(Heap)
	bag := h.NewList(Str("rope"))
	hero := dictOf(t, h, Str("bag"), bag, Str("spare"), bag)
	h.Append(bag, hero)
	before := h.Snapshot()
	h.SetIndex(bag, 0, Str("lamp"))
	fork := before.Snapshot()
	fork.Remove(hero, mustKey(t, h, Str("spare")))

	wantRepr(t, &before, hero, "{'bag': ['rope', {...}], 'spare': ['rope', {...}]}")
	wantRepr(t, h, hero, "{'bag': ['lamp', {...}], 'spare': ['lamp', {...}]}")
	wantRepr(t, &fork, hero, "{'bag': ['rope', {...}]}")
}

func TestKeysAreAlikeOnlyForEqualValues(t *testing.T) {
	h := new(Heap)
	method := func(receiver Value) Value { return &Reference{Kind: "method", Name: "append", Parts: Tuple{receiver}} }
	list := h.NewList()
	groups := [][]Value{
		{Int(1), Float(1), Bool(true)},
		{Int(0), Float(math.Copysign(0, -1))},
		{Int(1<<53 + 1)}, {Float(1 << 53)}, {Int(math.MaxInt64)}, {Float(1 << 63)}, {Float(0.5)},
		{None}, {Str("n")}, {Str("\xffn")}, {Str("")}, {Namespace("n")},
		{Tuple{}}, {Tuple{Tuple{}}}, {Tuple{Str("a"), Str("b")}}, {Tuple{Str("ab")}},
		{Range{0, 0, 1}, Range{5, 2, 3}}, {Range{0, 3, 2}, Range{0, 4, 2}},
		{setOf(t, h, h.NewFrozenSet(), Int(1), Str("a")), setOf(t, h, h.NewFrozenSet(), Str("a"), Float(1))},
		{NewRecord("R", Field{"a", Int(1)}, Field{"b", None}), NewRecord("R", Field{"b", None}, Field{"a", Int(1)})},
		{method(list), method(list)}, {method(h.NewList())}, {method(Int(1))},
	}
	for i, group := range groups {
		for j, other := range groups {
			a, b := group[0], other[len(other)-1]
			equal, alike := h.Equal(a, b), mustKey(t, h, a).text == mustKey(t, h, b).text
			if equal != (i == j) || alike != (i == j) {
				t.Errorf("%s and %s: equal %t, one key %t", h.Repr(a), h.Repr(b), equal, alike)
			}
		}
	}
	if _, err := h.Key(Tuple{list}, new(ampleBudget)); !errors.Is(err, UnhashableError{"list"}) {
		t.Errorf("a list in a key: %v", err)
	}
}

func TestDictKeepsItsOrderThroughDeletions(t *testing.T) {
	h := new(Heap)
	d := h.NewDict()
	for i := range Int(100) {
		h.Put(d, mustKey(t, h, i), -i)
	}
	for i := range Int(100) {
		if i%40 != 0 {
			h.Remove(d, mustKey(t, h, i))
		}
	}
	h.Put(d, mustKey(t, h, Int(1)), None)
	h.Put(d, mustKey(t, h, Float(40)), Str("again"))
	wantRepr(t, h, d, "{0: 0, 40: 'again', 80: -80, 1: None}")
}

func TestCollectDropsOnlyWhatIsUnreachable(t *testing.T) {
	h := new(Heap)
	cell, lost := h.NewCell(), h.NewList()
	h.Append(lost, lost)
	kept := h.NewList(Int(1))
	h.Store(cell, dictOf(t, h, Str("k"), Tuple{NewRecord("R", Field{"f", kept})}))
	before := h.Snapshot()
	h.Collect(slices.Values([]Value{&Reference{Parts: Tuple{cell}}}))
	if h.objects.Len() != 3 {
		t.Errorf("%d objects are left, want 3", h.objects.Len())
	}
	wantRepr(t, h, kept, "[1]")
	wantRepr(t, &before, lost, "[[...]]")
	if h.NeedsCollection() {
		t.Error("a collection is wanted straight after one")
	}
	if numbers(h, 2*leastGrowth); !h.NeedsCollection() {
		t.Error("no collection is wanted after much growth")
	}
}

func TestFreeze(t *testing.T) {
	h := new(Heap)
	l := h.NewList(Int(1))
	h.Append(l, l, dictOf(t, h, Str("k"), setOf(t, h, h.NewSet(), Int(2))))
	wantRepr(t, nil, h.Freeze(NewRecord("R", Field{"f", l})), "R(f=(1, None, (('k', (2,)),)))")
}

// doubled returns a value that is small in memory and has 2⁶⁰ leaves.
func doubled() Value {
	var v Value = None
	for range 60 {
		v = Tuple{v, v}
	}
	return v
}

func TestWalksStopAtTheirLimits(t *testing.T) {
	h := new(Heap)
	a, b := h.NewList(), h.NewList()
	h.Append(a, a)
	h.Append(b, b)
	if _, err := h.EqualWithin(a, b, new(ampleBudget)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("comparing cycles: %v", err)
	}
	_, compared := h.EqualWithin(doubled(), doubled(), new(Budget(1000)))
	_, printed := h.ReprWithin(doubled(), new(Budget(1000)))
	_, hashed := h.Key(doubled(), new(Budget(1000)))
	for _, err := range []error{compared, printed, hashed} {
		if !errors.Is(err, ErrBudget) {
			t.Errorf("got %v, want the end of the budget", err)
		}
	}
}

func TestRecordWithLeavesTheOriginal(t *testing.T) {
	r := NewRecord("R", Field{"a", Int(1)}, Field{"absent", nil})
	wantRepr(t, nil, Tuple{r.With("a", Int(2)), r.With("b", None), r.With("a", nil), r}, "(R(a=2), R(a=1, b=None), R(), R(a=1))")
}
