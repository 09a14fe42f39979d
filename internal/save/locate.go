package save

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
)

// fit says how well a place in the story matches an address, the best first.
type fit uint8

const (
	exact     fit = iota
	uncertain     // The statement exists, but so do others like it, or it has moved.
	reworded      // Another statement of its kind stands in its place.
	removed       // The spot is what now follows the place where it stood.
	missing
)

const (
	// maxCopies bounds the search for a statement that the story repeats everywhere.
	maxCopies = 2000
	// maxRejoined bounds how far a label that has been split is followed.
	maxRejoined = 5000
	// leastCompany is how many unchanged neighbours are more than chance.
	leastCompany = 2
	// similar is the likeness from which a text is taken for an edit of another.
	similar = 0.6
)

// place returns the position at which an address goes on.
func (o *outline) place(a address) place {
	s, f := o.locate(a)
	if f == missing {
		return place{fit: missing}
	}
	var last runner.Position // The statement that the spot follows.
	switch {
	case s.index < len(s.marks) && s.entry().statement != nil:
		return place{o.position(s.section, s.entry().at), f}
	case s.index < len(s.marks) && s.marks[s.index].kind() == kindEnd:
		last = s.entry().at
	case s.index < len(s.marks) || s.index == 0 || s.marks[s.index-1].kind() == kindBegin:
		return place{fit: missing}
	case s.marks[s.index-1].kind() == kindEnd:
		last = s.entries[s.index-1].owner
	default:
		last = s.entries[s.index-1].at
	}
	if at, ok := o.game.After(o.position(s.section, last)); ok {
		return place{at, f}
	}
	return place{fit: missing}
}

// locate finds an address in the story. It answers exact only when no other
// reading of the edit explains the address as well.
func (o *outline) locate(a address) (spot, fit) {
	if s, ok := o.explicit[a.ID]; ok {
		return s, exact
	}
	home := o.labels[a.Label]
	if home != nil && home.digest == a.Digest && a.Index >= 0 && a.Index < len(home.marks) && a.is(spot{home, a.Index}) {
		return spot{home, a.Index}, exact
	}
	if home == nil {
		home = o.likeliestSection(a)
	}
	s, f := o.search(a, home)
	if f != missing && repeatsAssignment(a, home, s, f) {
		return spot{}, missing
	}
	return s, f
}

// search looks in a label that has been edited, which may be nil, and elsewhere.
func (o *outline) search(a address, home *section) (spot, fit) {
	copies := o.copies(a.Content)
	// A bare pause has no words to be known by.
	if a.Copies == 1 && len(copies) == 1 && a.Wording != "" && a.is(copies[0]) {
		s := copies[0]
		if s.section != home && touching(a, s) < leastCompany {
			return s, uncertain // It may be a new line with the same words.
		}
		return s, exact
	}
	if home == nil {
		return spot{}, missing
	}
	al := align(a, o.rejoined(home, a))
	s, f := al.bestCopy(a)
	if f == missing {
		if s, ok := o.movedCopy(a, home); ok {
			return s, uncertain
		}
		return al.gap(a)
	}
	// A copy under a label of another name may be a twin of one that was deleted.
	if f == exact && (s.index >= len(home.marks) || o.labels[a.Label] == nil && len(copies) < a.Copies) {
		f = uncertain
	}
	return s, f
}

// rejoined returns a section as it would be without the labels that have been put
// into it, such as those of `from` clauses.
func (o *outline) rejoined(home *section, a address) *section {
	whole := &section{sheet: home.sheet, label: home.label, marks: slices.Clip(home.marks), entries: slices.Clip(home.entries)}
	for s := home; s.runsOn() && s.next != o.labels[a.Next] && len(whole.marks) < len(home.marks)+maxRejoined; s = s.next {
		whole.marks, whole.entries = append(whole.marks, s.next.marks[1:]...), append(whole.entries, s.next.entries[1:]...)
	}
	return whole
}

// bestCopy picks among the section's statements with the saved content.
func (al *alignment) bestCopy(a address) (spot, fit) {
	var candidates []int
	for i := range al.marks {
		if a.is(spot{al.section, i}) {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) == 0 {
		return spot{}, missing
	}
	distance := func(i int) int { return max(i-a.Index, a.Index-i) }
	best := slices.MinFunc(candidates, func(i, j int) int {
		return cmp.Or(al.with(j)-al.with(i), touching(a, spot{al.section, j})-touching(a, spot{al.section, i}), distance(i)-distance(j))
	})
	score := al.with(best)
	gone, _, _ := al.without()
	if gone == score && a.Copies > 1 {
		// Rewording one of two twins is a smaller edit than deleting it and adding a line.
		if s, f := al.gap(a); f == reworded {
			return s, f
		}
	}
	switch {
	case gone > score && (a.Copies > 1 || a.Wording == ""):
		return spot{}, missing
	case gone >= score, touching(a, spot{al.section, best}) == 0,
		slices.ContainsFunc(candidates, func(i int) bool { return i != best && al.with(i) == score }):
		return spot{al.section, best}, uncertain
	}
	return spot{al.section, best}, exact
}

// repeatsAssignment reports whether an assignment that led up to the saved
// statement now lies ahead of the spot.
func repeatsAssignment(a address, home *section, s spot, f fit) bool {
	before, after := a.neighbours()
	behind, ahead := s.marks[:s.index], s.marks[s.index:]
	if home != nil && home.label != s.label {
		behind = slices.Concat(home.marks, behind)
	}
	if f != removed {
		ahead = ahead[1:]
	}
	if len(after) == reach {
		ahead = ahead[:min(len(ahead), reach)] // Of what lay further on, nothing is known.
	}
	ahead = onTheWay(ahead, kindEnd, kindBegin)
	return slices.ContainsFunc(onTheWay(reversed(before), kindBegin, kindEnd), func(m mark) bool {
		return m.assigns() && m != a.Content && count(ahead, m) > count(after, m) && count(behind, m) < count(before, m)
	})
}

// onTheWay returns the marks that lead away from a statement, but for the other
// blocks of the menus and ifs that it stands in, which do not run with it.
func onTheWay(marks []mark, leaves, enters byte) []mark {
	var kept []mark
	depth, beside := 0, false
	for _, m := range marks {
		switch k := m.kind(); {
		case k == enters:
			depth++
		case k == leaves && depth == 0:
			beside = true
		case k == leaves:
			depth--
		case depth == 0 || !beside:
			kept, beside = append(kept, m), beside && depth > 0
		}
	}
	return kept
}

func count(marks []mark, m mark) int {
	n := 0
	for _, other := range marks {
		if other == m {
			n++
		}
	}
	return n
}

// movedCopy finds a statement that went to another label with its neighbours.
func (o *outline) movedCopy(a address, home *section) (spot, bool) {
	copies := o.copies(a.Content)
	if len(copies) < a.Copies || len(copies) > maxCopies {
		return spot{}, false
	}
	var best spot
	most, tied := leastCompany-1, true
	for _, s := range copies {
		if n := touching(a, s); n >= most && s.section != home && a.is(s) {
			best, most, tied = s, n, n == most
		}
	}
	return best, !tied
}

// likeliestSection finds a label that was renamed without `was`: the only one
// that holds most of the saved statement's neighbours.
func (o *outline) likeliestSection(a address) *section {
	before, after := a.neighbours()
	votes, voters := map[*section]int{}, 0
	for _, m := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after, []mark{a.Content})))) {
		if k := m.kind(); k == kindLabel || k == kindBegin || k == kindEnd {
			continue
		}
		voters++
		var last *section
		for _, s := range o.copies(m) {
			if s.section != last {
				votes[s.section]++
			}
			last = s.section
		}
	}
	best, most, tied := 0, 0, true
	for i, s := range o.sections {
		if n := votes[s]; n >= most && n > 0 {
			best, most, tied = i, n, n == most
		}
	}
	// It may have been split as well.
	for ; best > 0 && o.sections[best-1].runsOn() && votes[o.sections[best-1]] > 0; best-- {
		most += votes[o.sections[best-1]]
	}
	if tied || 2*most < voters {
		return nil
	}
	return o.sections[best]
}

// gap finds what stands where a statement that is gone once stood.
func (al *alignment) gap(a address) (spot, fit) {
	score, lo, hi := al.without()
	lostBefore, lostAfter := al.lost(lo, hi)
	best, most := -1, 0.0
	for i := lo; i < hi; i++ {
		e := al.entries[i]
		if e.statement == nil || al.marks[i].kind() != a.Content.kind() {
			continue
		}
		n := likeness(a.Wording, wording(e.statement)) + 0.001
		// Passing over a call that was only renamed would run its label twice.
		if n < similar && len(e.path) != len(a.Path) && a.Content.kind() != kindCall {
			continue
		}
		if i-lo == len(lostBefore) {
			n += 0.1 // As far into the gap as it was.
		}
		if n > most {
			best, most = i, n
		}
	}
	// With only the label in common, this is another scene under the old name.
	unrelated := score <= 1 && len(al.before)+len(al.after) > 3 && most < similar
	switch {
	case unrelated:
	case best >= 0:
		if most >= similar || assignments(lostBefore) == 0 || assignments(al.marks[best+1:hi]) == 0 {
			return spot{al.section, best}, reworded
		}
	case !sameBlock(lostBefore, lostAfter):
	case assignments(lostBefore) == 0:
		return spot{al.section, lo}, removed
	case assignments(lostAfter) == 0:
		return spot{al.section, hi}, removed // The gap may hold those assignments, reworded.
	}
	return spot{}, missing
}

func assignments(marks []mark) int {
	n := 0
	for _, m := range marks {
		if m.assigns() {
			n++
		}
	}
	return n
}

// sameBlock reports whether the block round a statement outlived it: the
// neighbours lost with it open and close whole blocks only.
func sameBlock(before, after []mark) bool {
	balanced := func(marks []mark, opens byte) bool {
		depth := 0
		for _, m := range marks {
			if k := m.kind(); k == opens {
				depth++
			} else if k == kindBegin || k == kindEnd {
				if depth--; depth < 0 {
					return false
				}
			}
		}
		return true
	}
	return balanced(reversed(before), kindEnd) && balanced(after, kindBegin)
}
