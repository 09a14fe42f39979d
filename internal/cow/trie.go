package cow

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	trieBits = 4
	trieMask = 1<<trieBits - 1
	hashBits = 64
)

// trie is a hash array mapped trie. Its order depends only on its keys.
type trie[K cmp.Ordered, V any] struct {
	root   *trieNode[K, V]
	owner  *owner
	length int
}

// trieNode holds a slot for each bit set in present. Below the last level of
// the hash, where keys collide, it holds entries sorted by key instead.
type trieNode[K cmp.Ordered, V any] struct {
	owner   *owner
	present uint16
	slots   []slot[K, V]
}

// slot holds either an entry or a child.
type slot[K cmp.Ordered, V any] struct {
	entry *entry[K, V]
	child *trieNode[K, V]
}

type entry[K cmp.Ordered, V any] struct {
	owner *owner
	hash  uint64
	key   K
	value V
}

func bitFor(hash uint64, shift uint) uint16 { return 1 << (hash >> shift & trieMask) }

func (n *trieNode[K, V]) index(bit uint16) int { return bits.OnesCount16(n.present & (bit - 1)) }

// locate returns the slot that key belongs in, and whether that slot exists.
func (n *trieNode[K, V]) locate(hash uint64, key K, shift uint) (int, bool) {
	if shift < hashBits {
		bit := bitFor(hash, shift)
		return n.index(bit), n.present&bit != 0
	}
	for i, s := range n.slots {
		if s.entry.key >= key {
			return i, s.entry.key == key
		}
	}
	return len(n.slots), false
}

func (s slot[K, V]) find(hash uint64, key K, shift uint) *entry[K, V] {
	for ; s.child != nil; shift += trieBits {
		i, ok := s.child.locate(hash, key, shift)
		if !ok {
			return nil
		}
		s = s.child.slots[i]
	}
	if s.entry != nil && s.entry.hash == hash && s.entry.key == key {
		return s.entry
	}
	return nil
}

func (s slot[K, V]) each(yield func(*entry[K, V]) bool) bool {
	if s.child == nil {
		return s.entry == nil || yield(s.entry)
	}
	for _, below := range s.child.slots {
		if !below.each(yield) {
			return false
		}
	}
	return true
}

func (t trie[K, V]) top() slot[K, V] { return slot[K, V]{child: t.root} }

func (t trie[K, V]) get(hash uint64, key K) (value V, ok bool) {
	if e := t.top().find(hash, key, 0); e != nil {
		return e.value, true
	}
	return value, false
}

func (t trie[K, V]) all(yield func(K, V) bool) {
	t.top().each(func(e *entry[K, V]) bool { return yield(e.key, e.value) })
}

func (t *trie[K, V]) snapshot() trie[K, V] {
	if t.owner != nil {
		t.owner = nil
	}
	return *t
}

func (t *trie[K, V]) edit(n *trieNode[K, V]) *trieNode[K, V] {
	if t.owner == nil {
		t.owner = new(owner)
	}
	switch {
	case n == nil:
		return &trieNode[K, V]{owner: t.owner}
	case n.owner != t.owner:
		return &trieNode[K, V]{t.owner, n.present, slices.Clone(n.slots)}
	}
	return n
}

func (t *trie[K, V]) set(hash uint64, key K, value V) {
	t.root = t.edit(t.root)
	for n, shift := t.root, uint(0); ; shift += trieBits {
		i, ok := n.locate(hash, key, shift)
		if !ok {
			n.present |= bitFor(hash, shift)
			n.slots = slices.Insert(n.slots, i, slot[K, V]{entry: &entry[K, V]{t.owner, hash, key, value}})
			t.length++
			return
		}
		s := &n.slots[i]
		switch e := s.entry; {
		case e == nil:
			s.child = t.edit(s.child)
		case e.key != key:
			*s = slot[K, V]{child: &trieNode[K, V]{t.owner, bitFor(e.hash, shift+trieBits), []slot[K, V]{*s}}}
		case e.owner == t.owner:
			e.value = value
			return
		default:
			s.entry = &entry[K, V]{t.owner, hash, key, value}
			return
		}
		n = s.child
	}
}

func (t *trie[K, V]) delete(hash uint64, key K) {
	if t.top().find(hash, key, 0) != nil {
		t.root = t.remove(t.root, hash, key, 0)
		t.length--
	}
}

// remove takes a key that exists out of n, lifting an entry left on its own.
func (t *trie[K, V]) remove(n *trieNode[K, V], hash uint64, key K, shift uint) *trieNode[K, V] {
	n = t.edit(n)
	i, _ := n.locate(hash, key, shift)
	s := &n.slots[i]
	if s.child == nil {
		n.present &^= bitFor(hash, shift)
		n.slots = slices.Delete(n.slots, i, i+1)
		return n
	}
	s.child = t.remove(s.child, hash, key, shift+trieBits)
	if len(s.child.slots) == 1 && s.child.slots[0].entry != nil {
		*s = s.child.slots[0]
	}
	return n
}

func (n *trieNode[K, V]) at(bit uint16) slot[K, V] {
	if n.present&bit == 0 {
		return slot[K, V]{}
	}
	return n.slots[n.index(bit)]
}

// diff yields the entries set or deleted between two slots at one place,
// skipping the subtrees they share.
func diff[K cmp.Ordered, V any](newer, older slot[K, V], shift uint, yield func(e *entry[K, V], deleted bool) bool) bool {
	if newer == older {
		return true
	}
	if newer.child != nil && older.child != nil && shift < hashBits {
		for bit := uint16(1); bit != 0; bit <<= 1 {
			if !diff(newer.child.at(bit), older.child.at(bit), shift+trieBits, yield) {
				return false
			}
		}
		return true
	}
	set := func(e *entry[K, V]) bool { return older.find(e.hash, e.key, shift) == e || yield(e, false) }
	deleted := func(e *entry[K, V]) bool { return newer.find(e.hash, e.key, shift) != nil || yield(e, true) }
	return newer.each(set) && older.each(deleted)
}
