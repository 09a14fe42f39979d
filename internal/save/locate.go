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

// maxCopies bounds the search for a statement that the story repeats everywhere.
const maxCopies = 2000

// place returns the position at which an address goes on.
func (o *outline) place(a address) place {
	s, f := o.locate(a)
	if f == missing {
		return place{fit: missing}
	}
	var last runner.Position // The statement that the spot follows.
	switch {
	case s.index < len(s.marks) && s.entry().statement != nil:
		return place{s.entry().at, f}
	case s.index < len(s.marks) && s.marks[s.index].kind() == kindEnd:
		last = s.entry().at
	case s.index < len(s.marks) || s.index == 0 || s.marks[s.index-1].kind() == kindBegin:
		return place{fit: missing}
	case s.marks[s.index-1].kind() == kindEnd:
		last = s.entries[s.index-1].owner
	default:
		last = s.entries[s.index-1].at
	}
	if at, ok := o.game.After(last); ok {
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
	home, copies := o.labels[a.Label], o.copies[a.Content]
	if home != nil && home.digest == a.Digest && a.Index >= 0 && a.Index < len(home.marks) && home.entries[a.Index].statement != nil {
		return spot{home, a.Index}, exact
	}
	// A menu with no caption, or a bare pause, has no words to be known by.
	if a.Copies == 1 && len(copies) == 1 && a.Wording != "" {
		if repeatsAssignment(a, copies[0]) {
			return copies[0], uncertain
		}
		return copies[0], exact
	}
	if home == nil {
		home = o.likeliestSection(a)
	}
	if home == nil {
		return spot{}, missing
	}
	al := align(a, home)
	s, f := al.bestCopy(a)
	if f == missing {
		if s, ok := o.movedCopy(a); ok {
			return s, uncertain
		}
		return al.gap(a)
	}
	// A copy in a label of another name may be a twin of one that was deleted.
	if repeatsAssignment(a, s) || o.labels[a.Label] == nil && len(copies) < a.Copies {
		f = uncertain
	}
	return s, f
}

// bestCopy picks among the section's statements with the saved content.
func (al *alignment) bestCopy(a address) (spot, fit) {
	var candidates []int
	for i, m := range al.marks {
		if m == a.Content && al.entries[i].statement != nil {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) == 0 {
		return spot{}, missing
	}
	distance := func(i int) int { return max(i-a.Index, a.Index-i) }
	best := slices.MinFunc(candidates, func(i, j int) int {
		return cmp.Or(al.with(j)-al.with(i), al.touching(j)-al.touching(i), distance(i)-distance(j))
	})
	score := al.with(best)
	gone, _, _ := al.without()
	hadTwins := slices.Contains(al.before, a.Content) || slices.Contains(al.after, a.Content)
	switch {
	case gone > score && hadTwins, gone > score && a.Wording == "":
		return spot{}, missing
	case gone >= score || slices.ContainsFunc(candidates, func(i int) bool { return i != best && al.with(i) == score }):
		return spot{al.section, best}, uncertain
	}
	return spot{al.section, best}, exact
}

// repeatsAssignment reports whether an assignment that stood before the saved
// statement now stands after it.
func repeatsAssignment(a address, s spot) bool {
	before, after := a.neighbours()
	return slices.ContainsFunc(before, func(m mark) bool {
		return m.assigns() && !slices.Contains(after, m) &&
			!slices.Contains(s.marks[:s.index], m) && slices.Contains(s.marks[s.index+1:], m)
	})
}

// movedCopy finds a statement that went to another label with its neighbours, as
// when a label is split in two.
func (o *outline) movedCopy(a address) (spot, bool) {
	copies := o.copies[a.Content]
	if len(copies) < a.Copies || len(copies) > maxCopies {
		return spot{}, false
	}
	var best spot
	most, tied := 1, true // One neighbour is chance.
	before, after := a.neighbours()
	for _, s := range copies {
		if s.section == o.labels[a.Label] {
			continue
		}
		if n := (&alignment{section: s.section, before: before, after: after}).touching(s.index); n >= most {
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
		for _, s := range o.copies[m] {
			if s.section != last {
				votes[s.section]++
			}
			last = s.section
		}
	}
	var best *section
	most, tied := 0, false
	for _, s := range o.sections {
		if n := votes[s]; n >= most && n > 0 {
			best, most, tied = s, n, n == most
		}
	}
	if tied || 2*most < voters {
		return nil
	}
	return best
}

// gap finds what stands where a statement that is gone once stood.
func (al *alignment) gap(a address) (spot, fit) {
	score, lo, hi := al.without()
	lostBefore, lostAfter := al.lost(lo, hi)
	best, most := -1, 0.0
	for i := lo; i < hi; i++ {
		e := al.entries[i]
		if e.statement == nil || al.marks[i].kind() != a.Content.kind() || len(e.path) != len(a.Path) {
			continue
		}
		n := likeness(a.Wording, wording(e.statement)) + 0.001
		if i-lo == len(lostBefore) {
			n += 0.1 // As far into the gap as it was.
		}
		if n > most {
			best, most = i, n
		}
	}
	// With only the label in common, this is another scene under the old name.
	unrelated := score <= 1 && len(al.before)+len(al.after) > 3 && most < 0.6
	switch {
	case unrelated:
	case best >= 0:
		if assignments(lostBefore) <= assignments(al.marks[lo:best]) || assignments(al.marks[best+1:hi]) <= assignments(lostAfter) {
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
