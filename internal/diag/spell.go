package diag

import (
	"cmp"
	"strings"
)

// longestWord bounds the quadratic comparison; nobody misspells a longer name.
const longestWord = 100

// Closest returns the candidate that word most likely misspells, or "" when
// none is near. The order of the candidates does not matter.
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	if len(typed) > longestWord {
		return ""
	}
	best, limit := "", min(len(typed)/3, 3)
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		private := strings.HasPrefix(candidate, "_") && !strings.HasPrefix(word, "_")
		if candidate == word || private || max(len(meant)-len(typed), len(typed)-len(meant)) > limit {
			continue
		}
		d := distance(typed, meant)
		if d < limit || d == limit && (best == "" || isLikelier(word, candidate, best)) {
			best, limit = candidate, d
		}
	}
	return best
}

// isLikelier settles a tie: by case, and then by the alphabet.
func isLikelier(word, a, b string) bool {
	typed := []rune(word)
	return cmp.Or(distance(typed, []rune(a))-distance(typed, []rune(b)), strings.Compare(a, b)) < 0
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := old[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(old[j]+1, row[j-1]+1, replace)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
