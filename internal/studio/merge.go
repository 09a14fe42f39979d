package studio

import (
	"slices"
	"strings"
)

// hunk puts some lines in place of those of an old text from start up to end.
type hunk struct {
	start, end int
	lines      []string
}

// merge returns base with the changes that made a and b of it, if they touch
// different lines.
func merge(base, a, b string) (string, bool) {
	old := slices.Collect(strings.Lines(base))
	hunks := slices.Concat(differences(old, slices.Collect(strings.Lines(a))), differences(old, slices.Collect(strings.Lines(b))))
	slices.SortStableFunc(hunks, func(x, y hunk) int { return x.start - y.start })
	hunks = slices.CompactFunc(hunks, func(x, y hunk) bool { return x.start == y.start && x.end == y.end && slices.Equal(x.lines, y.lines) })
	var merged []string
	at := 0
	for i, h := range hunks {
		if h.start < at || i > 0 && h.start == hunks[i-1].start {
			return "", false
		}
		merged, at = append(append(merged, old[at:h.start]...), h.lines...), h.end
	}
	merged = append(merged, old[at:]...)
	// One side may have added to the end, and the other taken the last line's break away.
	if i := slices.IndexFunc(merged, func(line string) bool { return !strings.HasSuffix(line, "\n") }); i >= 0 && i < len(merged)-1 {
		return "", false
	}
	return strings.Join(merged, ""), true
}

// mostDifferences bounds the search, whose cost is their square.
const mostDifferences = 1000

// differences returns the fewest changes that make now of old, by Myers's search.
// Past mostDifferences lines, all from the first change to the last is one.
func differences(old, now []string) []hunk {
	same := 0
	for same < min(len(old), len(now)) && old[same] == now[same] {
		same++
	}
	for same < min(len(old), len(now)) && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	// reach[d][added] is how far into old a path gets with d changes, of which some add a line.
	var reach [][]int
	for d := range mostDifferences {
		row := make([]int, d+1)
		for added := range row {
			x := same
			if d > 0 {
				x, _ = stepTo(reach[d-1], added)
			}
			y := x + 2*added - d
			for x < len(old) && y < len(now) && old[x] == now[y] {
				x, y = x+1, y+1
			}
			if row[added] = x; x == len(old) && y == len(now) {
				return hunksAlong(reach, added, now)
			}
		}
		reach = append(reach, row)
	}
	return []hunk{{same, len(old), now[same:]}}
}

// stepTo returns how far one more change takes the best of some paths, and whether it adds a line.
func stepTo(row []int, added int) (x int, adds bool) {
	if added == len(row) || added > 0 && row[added-1] > row[added] {
		return row[added-1], true
	}
	return row[added] + 1, false
}

// hunksAlong follows a path back from its end, and joins the changes that touch.
func hunksAlong(reach [][]int, added int, now []string) (hunks []hunk) {
	for d, row := range slices.Backward(reach) {
		x, adds := stepTo(row, added)
		h := hunk{start: x - 1, end: x}
		if adds {
			added--
			h = hunk{x, x, now[x+2*added-d:][:1]}
		}
		if last := len(hunks) - 1; last >= 0 && hunks[last].start == h.end {
			hunks[last] = hunk{h.start, hunks[last].end, slices.Concat(h.lines, hunks[last].lines)}
		} else {
			hunks = append(hunks, h)
		}
	}
	slices.Reverse(hunks)
	return hunks
}
