package explore

import (
	"math/bits"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
)

// placeID stands for a statement that waits, with the calls nearest to it.
type placeID uint64

func placeOf(s *runner.State, kind runner.Kind) placeID {
	// More would tell apart the stacks of a story that calls and never returns.
	const nearestCalls = 3
	h := mix(uint64(kind), uint64(s.At))
	for c, n := s.Calls, 0; c != nil && n < nearestCalls; c, n = c.Below, n+1 {
		h = mix(h, uint64(c.Top.From))
	}
	return placeID(h)
}

// relevance knows which facts can still affect the story at each place.
//
// It learns them from the passages played, not from the script, so it follows
// whatever Python and screens do. Two states that agree on what a passage read both
// play it the same way. So once a search has taught it nothing, every state that the
// search merged with another would have gone where that one went.
type relevance struct {
	facts   *facts
	places  map[placeID]*place
	met     map[uint64]bool // The digests of the links.
	pending []*link
	needed  set // At any place.
}

type place struct {
	needs, types set
	into         []*link
	queued       bool
	// relevant is the facts of needs and types that vary, as of the last update.
	relevant []relevant
}

type relevant struct {
	*fact
	byValue bool // Else only its type matters.
}

// link is a passage from one place to another.
type link struct {
	from, to *place
	restarts bool
	*uses
}

func (r *relevance) at(id placeID) *place {
	p := r.places[id]
	if p == nil {
		p = &place{}
		r.places[id] = p
	}
	return p
}

func (r *relevance) learn(digest uint64, from, to placeID, restarts bool, u *uses) {
	if r.met[digest] {
		return
	}
	r.met[digest] = true
	l := &link{r.at(from), r.at(to), restarts, u}
	l.to.into, r.pending = append(l.to.into, l), append(r.pending, l)
}

// update takes in what has been learnt, and reports whether that changes what is
// relevant anywhere.
func (r *relevance) update() (changed bool) {
	var queue []*place
	follow := func(l *link) {
		if r.carryBack(l) && !l.from.queued {
			l.from.queued, queue = true, append(queue, l.from)
		}
	}
	for _, l := range slices.Backward(r.pending) {
		follow(l)
	}
	for r.pending = nil; len(queue) > 0; queue = queue[1:] {
		queue[0].queued = false
		for _, l := range queue[0].into {
			follow(l)
		}
	}
	for _, p := range r.places {
		all := slices.Clone(p.types)
		all.merge(p.needs)
		r.needed.merge(p.needs)
		var now []relevant
		for id := range all.all {
			if f := r.facts.all[id]; f.varies.Load() {
				now = append(now, relevant{f, p.needs.has(id)})
			}
		}
		changed = changed || !slices.Equal(now, p.relevant)
		p.relevant = now
	}
	return changed
}

// carryBack makes what matters after a passage matter before it.
func (r *relevance) carryBack(l *link) (grown bool) {
	needs, types := slices.Clone(l.to.needs), slices.Clone(l.to.types)
	for _, w := range l.writes {
		needs.remove(w.to.id)
		types.remove(w.to.id)
	}
	for _, w := range l.writes {
		if l.to.needs.has(w.to.id) {
			needs.add(w.from...)
		}
	}
	needs.add(l.needs...)
	types.add(l.types...)
	if l.restarts {
		for _, s := range []set{needs, types} {
			for id := range s.all {
				if f := r.facts.all[id]; !runner.Outlives(f.name) {
					r.neededAtStart(f, needs)
					s.remove(id)
				}
			}
		}
	}
	grown = l.from.needs.merge(needs)
	return l.from.types.merge(types) || grown
}

// neededAtStart keeps note of a fact that only the opening passage may have read.
func (r *relevance) neededAtStart(f *fact, needs set) {
	if needs.has(f.id) {
		r.needed.add(f)
	}
}

// set is a set of facts, as bits.
type set []uint64

func (s set) has(id int) bool { return id/64 < len(s) && s[id/64]>>(id%64)&1 != 0 }

func (s set) remove(id int) {
	if id/64 < len(s) {
		s[id/64] &^= 1 << (id % 64)
	}
}

func (s *set) add(all ...*fact) {
	for _, f := range all {
		s.widen(f.id/64 + 1)
		(*s)[f.id/64] |= 1 << (f.id % 64)
	}
}

func (s *set) widen(words int) {
	for len(*s) < words {
		*s = append(*s, 0)
	}
}

func (s *set) merge(other set) (grown bool) {
	s.widen(len(other))
	for i, word := range other {
		grown = grown || word&^(*s)[i] != 0
		(*s)[i] |= word
	}
	return grown
}

func (s set) all(yield func(id int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
