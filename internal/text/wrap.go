package text

import (
	"math"
	"slices"
)

const (
	// tolerance absorbs rounding when lengths are compared.
	tolerance = 1e-6
	// lineCost is what one more line costs against the squares of the gaps at
	// the ends of lines. It is Ren'Py's figure.
	lineCost = 100_000
)

// A word is clusters that stay on one line. Its ends are measured along the
// unbroken paragraph, without the spaces that follow it.
type word struct {
	first       int
	left, right float64
}

// wrap returns the cluster at which each line of a paragraph starts. It evens
// out the ends of the lines, and does not just fill each in turn. The last
// line is left out of that unless balance is set.
func wrap(clusters []cluster, width float64, balance bool) []int {
	if width <= 0 || widthOf(clusters) <= width+tolerance {
		return []int{0}
	}
	words := splitWords(clusters, width)
	// cost[n] is that of the best lines for the first n words, the last of which starts at from[n].
	cost, from := make([]float64, len(words)+1), make([]int, len(words)+1)
	for end := 1; end <= len(words); end++ {
		cost[end] = math.Inf(1)
		for start := end - 1; start >= 0; start-- {
			gap := width - (words[end-1].right - words[start].left)
			if gap < -tolerance && start < end-1 {
				break
			}
			total := cost[start] + lineCost
			if balance || end < len(words) {
				total += gap * gap
			}
			if total < cost[end]-tolerance {
				cost[end], from[end] = total, start
			}
		}
	}
	var starts []int
	for end := len(words); end > 0; end = from[end] {
		starts = append(starts, words[from[end]].first)
	}
	slices.Reverse(starts)
	return starts
}

// splitWords groups clusters between break opportunities. A word wider than
// the line may break after any of its clusters.
func splitWords(clusters []cluster, width float64) []word {
	var words []word
	x := 0.0
	for start := 0; start < len(clusters); {
		end := start + 1
		for end < len(clusters) && !clusters[end].breakable {
			end++
		}
		inked := start + inkedLength(clusters[start:end])
		tooWide := widthOf(clusters[start:inked]) > width+tolerance
		for i := start; i < end; i++ {
			if i == start || tooWide && i < inked {
				words = append(words, word{i, x, x})
			}
			if x += clusters[i].advance; i < inked {
				words[len(words)-1].right = x
			}
		}
		start = end
	}
	return words
}

// inkedLength counts the clusters that come before any trailing white space.
func inkedLength(clusters []cluster) int {
	n := len(clusters)
	for n > 0 && clusters[n-1].blank {
		n--
	}
	return n
}

func widthOf(clusters []cluster) (width float64) {
	for i := range clusters {
		width += clusters[i].advance
	}
	return width
}
