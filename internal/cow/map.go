package cow

import "iter"

// Map maps strings to values in O(log n).
type Map[V any] struct{ trie trie[string, V] }

// Change is a key that was set or deleted. Value is the new value, or the last
// one if the key was deleted.
type Change[V any] struct {
	Key     string
	Value   V
	Deleted bool
}

// hashString is FNV-1a, folded because its low bits mix poorly. It has no
// seed, so that a map's order is the same in every run.
func hashString(s string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return hash ^ hash>>32
}

// Snapshot returns a copy that later edits of either side do not affect.
func (m *Map[V]) Snapshot() Map[V] { return Map[V]{m.trie.snapshot()} }

// Len returns the number of keys.
func (m Map[V]) Len() int { return m.trie.length }

// Get returns the value of key.
func (m Map[V]) Get(key string) (V, bool) { return m.trie.get(hashString(key), key) }

// Set gives key a value.
func (m *Map[V]) Set(key string, value V) { m.trie.set(hashString(key), key, value) }

// Delete removes key if it is there.
func (m *Map[V]) Delete(key string) { m.trie.delete(hashString(key), key) }

// All yields the entries in an order that depends only on the keys.
func (m Map[V]) All() iter.Seq2[string, V] { return m.trie.all }

// Changes yields the keys set or deleted since older, at a cost proportional
// to their number. Values are not compared: setting a key to the value it had
// is a change, and so is every key of an unrelated map.
func (m Map[V]) Changes(older Map[V]) iter.Seq[Change[V]] {
	return func(yield func(Change[V]) bool) {
		diff(m.trie.top(), older.trie.top(), 0, func(e *entry[string, V], deleted bool) bool {
			return yield(Change[V]{e.key, e.value, deleted})
		})
	}
}

// Table maps serial numbers to values in O(log n).
type Table[V any] struct{ trie trie[uint64, V] }

// Snapshot returns a copy that later edits of either side do not affect.
func (t *Table[V]) Snapshot() Table[V] { return Table[V]{t.trie.snapshot()} }

// Len returns the number of keys.
func (t Table[V]) Len() int { return t.trie.length }

// Get returns the value of key.
func (t Table[V]) Get(key uint64) (V, bool) { return t.trie.get(key, key) }

// Set gives key a value.
func (t *Table[V]) Set(key uint64, value V) { t.trie.set(key, key, value) }

// Delete removes key if it is there.
func (t *Table[V]) Delete(key uint64) { t.trie.delete(key, key) }

// All yields the entries in an order that depends only on the keys.
func (t Table[V]) All() iter.Seq2[uint64, V] { return t.trie.all }

// Changes yields the keys set since older and their values, at a cost
// proportional to the number of keys set or deleted.
func (t Table[V]) Changes(older Table[V]) iter.Seq2[uint64, V] {
	return func(yield func(uint64, V) bool) {
		diff(t.trie.top(), older.trie.top(), 0, func(e *entry[uint64, V], deleted bool) bool {
			return deleted || yield(e.key, e.value)
		})
	}
}
