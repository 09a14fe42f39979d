package save

import "slices"

// alignment compares the neighbours of a saved statement with a section of the
// story as it is now.
type alignment struct {
	*section
	before, after []mark
	// head[k] is how many of before appear, in order, in marks[:k]; tail[k] is the
	// same for after in marks[k:].
	head, tail []int
}

func align(a address, s *section) *alignment {
	al := &alignment{section: s}
	al.before, al.after = a.neighbours()
	al.head = commonLengths(al.before, s.marks)
	al.tail = commonLengths(reversed(al.after), reversed(s.marks))
	slices.Reverse(al.tail)
	return al
}

// commonLengths returns, for each prefix of b, the length of the longest
// subsequence that it shares with a.
func commonLengths(a, b []mark) []int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			above := row[j+1]
			if x == y {
				row[j+1] = diagonal + 1
			} else {
				row[j+1] = max(above, row[j])
			}
			diagonal = above
		}
	}
	return row
}

func reversed(marks []mark) []mark {
	marks = slices.Clone(marks)
	slices.Reverse(marks)
	return marks
}

// with returns how many entries agree if the saved statement is the one at i.
func (al *alignment) with(i int) int { return al.head[i] + 1 + al.tail[i+1] }

// without returns how many agree if the saved statement is gone, and the entries
// from lo up to hi that stand where it stood.
func (al *alignment) without() (score, lo, hi int) {
	for k := range al.head {
		switch n := al.head[k] + al.tail[k]; {
		case n > score || k == 0:
			score, lo, hi = n, k, k
		case n == score && hi == k-1:
			hi = k
		}
	}
	return score, lo, hi
}

// touching returns how many of an address's neighbours stand unchanged right next
// to a spot.
func touching(a address, s spot) int {
	before, after := a.neighbours()
	return commonPrefix(reversed(before), reversed(s.marks[max(0, s.index-reach):s.index])) + commonPrefix(after, s.marks[s.index+1:])
}

func commonPrefix[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// lost returns the saved neighbours that are gone from each side of the gap.
func (al *alignment) lost(lo, hi int) (before, after []mark) {
	before, after = al.before, al.after
	if lo > 0 {
		if i := slices.Index(reversed(before), al.marks[lo-1]); i >= 0 {
			before = before[len(before)-i:]
		}
	}
	if hi < len(al.marks) {
		if i := slices.Index(after, al.marks[hi]); i >= 0 {
			after = after[:i]
		}
	}
	return before, after
}

// likeness is the share of pairs of letters that two texts have in common.
func likeness(a, b string) float64 {
	pairs := map[string]int{}
	for i := 1; i < len(a); i++ {
		pairs[a[i-1:i+1]]++
	}
	shared := 0
	for i := 1; i < len(b); i++ {
		if pair := b[i-1 : i+1]; pairs[pair] > 0 {
			pairs[pair]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b)-2, 1))
}
