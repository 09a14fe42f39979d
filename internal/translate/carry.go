package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

const (
	// leastLikeness is the share of their pairs of letters that two texts must have
	// in common for one to be a rewording of the other.
	leastLikeness = 0.65
	// mostCompared bounds the work: past it, only texts of one group are compared.
	mostCompared = 1 << 20
)

// candidate is a text that has lost its translation, or a translation's original.
type candidate struct {
	text, group string
	pairs       []uint64
}

func newCandidate(text, group string) candidate {
	c, previous := candidate{text: text, group: group}, ' '
	for _, letter := range strings.ToLower(text) + " " {
		c.pairs, previous = append(c.pairs, uint64(previous)<<32|uint64(letter)), letter
	}
	slices.Sort(c.pairs)
	return c
}

// likeness is the Sørensen–Dice coefficient of two texts' pairs of letters.
func likeness(a, b []uint64) float64 {
	total, shared := float64(len(a)+len(b)), 0.0
	if 2*float64(min(len(a), len(b))) < leastLikeness*total {
		return 0
	}
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(a[0], b[0])
		if order == 0 {
			shared++
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return 2 * shared / total
}

// match returns, by the index of each wanting text that has one, the index of the
// spare text that it was reworded from. Equal texts pair first, then the most alike.
func match(wanting, spare []candidate, acrossGroups bool) map[int]int {
	matched, taken := map[int]int{}, map[int]bool{}
	equal, groups := map[string][]int{}, map[string][]int{}
	acrossGroups = acrossGroups && len(wanting)*len(spare) <= mostCompared
	groupOf := func(c candidate) string {
		if acrossGroups {
			return ""
		}
		return c.group
	}
	for j, c := range spare {
		equal[c.text], groups[groupOf(c)] = append(equal[c.text], j), append(groups[groupOf(c)], j)
	}
	for i, c := range wanting {
		if queue := equal[c.text]; len(queue) > 0 {
			matched[i], taken[queue[0]], equal[c.text] = queue[0], true, queue[1:]
		}
	}
	type pairing struct {
		i, j  int
		score float64
	}
	var pairings []pairing
	for i, c := range wanting {
		if _, done := matched[i]; done {
			continue
		}
		for _, j := range groups[groupOf(c)] {
			if score := likeness(c.pairs, spare[j].pairs); score >= leastLikeness && !taken[j] {
				pairings = append(pairings, pairing{i, j, score})
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })
	for _, p := range pairings {
		if _, done := matched[p.i]; !done && !taken[p.j] {
			matched[p.i], taken[p.j] = p.j, true
		}
	}
	return matched
}

// digest matches what follows the label in an id that was made from a line's words.
var digest = regexp.MustCompile(`_?[0-9a-f]{8}(_\d+)?$`)

// carryBlocks gives the lines that have no block those whose own lines are gone.
func (t *Translation) carryBlocks() {
	var blocks []*story.Translate
	var spare, wanting []candidate
	for _, block := range t.unused {
		if old := commentsIn(block).original(); old != nil && !isCopy(block) {
			blocks, spare = append(blocks, block), append(spare, newCandidate(old.Text, digest.ReplaceAllString(block.ID, "")))
		}
	}
	var items []*item
	for _, it := range t.items {
		if len(spare) > 0 && it.kind == Line && !it.isWritten() && !it.borrowed {
			items, wanting = append(items, it), append(wanting, newCandidate(it.text, digest.ReplaceAllString(it.unit.ID, "")))
		}
	}
	carried := map[*story.Translate]bool{}
	for i, j := range match(wanting, spare, true) {
		items[i].carried, carried[blocks[j]] = true, true
		items[i].takeBlock(blocks[j])
	}
	t.unused = slices.DeleteFunc(t.unused, func(block *story.Translate) bool { return carried[block] })
}

// carryStrings copies a translation to a new string from a like one of the same
// file. The old one stays, since a game may make strings that cannot be found.
func (t *Translation) carryStrings(all []*story.Translate) {
	var pairs []story.StringPair
	var spare, wanting []candidate
	for _, block := range all {
		for _, pair := range block.Strings {
			if !t.source.strings[pair.Old] && pair.New != pair.Old && pair.New != "" {
				pairs, spare = append(pairs, pair), append(spare, newCandidate(pair.Old, strings.ToLower(block.Source.Name)))
			}
		}
	}
	var items []*item
	for _, it := range t.items {
		if it.kind != Line && !it.isWritten() && !it.borrowed {
			items, wanting = append(items, it), append(wanting, newCandidate(it.text, strings.ToLower(t.fileFor(it))))
		}
	}
	for i, j := range match(wanting, spare, false) {
		items[i].carried, items[i].wording = true, wording{translated: pairs[j].New, review: true, was: pairs[j].Old}
	}
}
