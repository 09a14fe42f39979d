package cow

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestVectorMatchesASlice(t *testing.T) {
	type version struct {
		vector Vector[int]
		want   []int
	}
	random := rand.New(rand.NewPCG(1, 1))
	var (
		v        Vector[int]
		want     []int
		versions []version
	)
	for step := range 3000 {
		items := make([]int, []int{0, 1, 1, 31, 33, 1100}[random.IntN(6)])
		for i := range items {
			items[i] = random.Int()
		}
		start := random.IntN(len(want) + 1)
		end := start + random.IntN(len(want)-start+1)
		if random.IntN(4) == 0 {
			start, end = 0, min(random.IntN(70), len(want))
		}
		switch op := random.IntN(8); {
		case op == 0:
			v.Truncate(end)
			want = want[:end]
		case op == 1:
			v.Splice(start, end, items...)
			want = slices.Replace(want, start, end, items...)
		case op == 2:
			n := copy(want[start:], items)
			v.Splice(start, start+n, items[:n]...)
		case op == 3 && start < len(want):
			v.Set(start, step)
			want[start] = step
		case op == 4:
			versions = append(versions, version{v.Snapshot(), slices.Clone(want)})
		case op == 5 && len(versions) > 0:
			old := &versions[random.IntN(len(versions))]
			v, want = old.vector.Snapshot(), slices.Clone(old.want)
		default:
			v.Append(items...)
			want = append(want, items...)
		}
		if !slices.Equal(v.Slice(0, v.Len()), want) {
			t.Fatalf("step %d: the vector differs from the slice", step)
		}
	}
	for n, old := range versions {
		var got []int
		for i, item := range old.vector.All() {
			if got = append(got, item); old.vector.Get(i) != item {
				t.Fatalf("snapshot %d: Get and All differ at %d", n, i)
			}
		}
		if !slices.Equal(got, old.want) {
			t.Fatalf("snapshot %d has changed", n)
		}
	}
}

func TestTrieMatchesAMap(t *testing.T) {
	for name, hash := range map[string]func(string) uint64{
		"spread":    hashString,
		"colliding": func(key string) uint64 { return hashString(key) % 5 << 60 },
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(2, 2))
			var m, older Map[int]
			want, wantOlder := map[string]int{}, map[string]int{}
			for step := range 5000 {
				key := strconv.Itoa(random.IntN(200))
				if random.IntN(3) == 0 {
					m.trie.delete(hash(key), key)
					delete(want, key)
				} else {
					m.trie.set(hash(key), key, step)
					want[key] = step
				}
				got, found := m.trie.get(hash(key), key)
				if v, ok := want[key]; got != v || found != ok || m.Len() != len(want) {
					t.Fatalf("step %d: got %d, %t, want %d, %t", step, got, found, v, ok)
				}
				if random.IntN(20) > 0 {
					continue
				}
				if !maps.Equal(maps.Collect(older.All()), wantOlder) {
					t.Fatalf("step %d: the snapshot has changed", step)
				}
				for c := range m.Changes(older) {
					if before, ok := wantOlder[c.Key]; c.Deleted {
						delete(wantOlder, c.Key)
					} else if wantOlder[c.Key] = c.Value; ok && before == c.Value {
						t.Fatalf("step %d: %s is reported but has not changed", step, c.Key)
					}
				}
				if !maps.Equal(wantOlder, want) {
					t.Fatalf("step %d: the changes are incomplete", step)
				}
				older = m.Snapshot()
			}
		})
	}
}

func TestMapOrderDependsOnlyOnTheKeys(t *testing.T) {
	var rising, falling Map[int]
	for i := range 500 {
		rising.Set(strconv.Itoa(i), i)
	}
	for i := 999; i >= 0; i-- {
		falling.Set(strconv.Itoa(i), i)
	}
	for i := 500; i < 1000; i++ {
		falling.Delete(strconv.Itoa(i))
	}
	order := func(m Map[int]) (values []int) {
		for _, v := range m.All() {
			values = append(values, v)
		}
		return values
	}
	if !slices.Equal(order(rising), order(falling)) {
		t.Error("the orders differ")
	}
}

func TestTableChanges(t *testing.T) {
	var table Table[string]
	for i := range uint64(1000) {
		table.Set(i, "old")
	}
	older := table.Snapshot()
	table.Set(7, "edited")
	table.Set(5000, "new")
	table.Delete(8)
	if got := maps.Collect(table.Changes(older)); !maps.Equal(got, map[uint64]string{7: "edited", 5000: "new"}) {
		t.Errorf("changes = %v", got)
	}
}

func BenchmarkMapSetAndSnapshot(b *testing.B) {
	var m Map[int]
	for i := range 5000 {
		m.Set("name"+strconv.Itoa(i), i)
	}
	for b.Loop() {
		m.Set("name77", 1)
		m.Snapshot()
	}
}

func BenchmarkVectorSetAndSnapshot(b *testing.B) {
	var v Vector[int]
	v.Append(make([]int, 10_000)...)
	for b.Loop() {
		v.Set(5000, 1)
		v.Snapshot()
	}
}
