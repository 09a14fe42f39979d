package text

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
)

// Ren'Py measures letters in whole game pixels. Alphabetic text is measured
// the same way here, or its lines would break at other words.

// hintedWidths records where FreeType's automatic hinting, which Ren'Py uses,
// makes a letter of the default font a pixel wider or narrower than rounding
// does. Other fonts are only rounded, which is right to within about 1% of a line.
//
//go:embed hinted.txt
var hintedWidths string

// fullKerningSize is the size below which FreeType weakens kerning.
const fullKerningSize = 25

// A grid measures the letters of one face at one size.
type grid struct {
	size            float64
	wider, narrower string
}

func newGrid(f *face, size float64) grid {
	g := grid{size: size}
	if f.hinted {
		_, row, _ := strings.Cut(hintedWidths, "\n"+strconv.FormatFloat(size, 'f', -1, 64)+"\t")
		row, _, _ = strings.Cut(row, "\n")
		g.wider, g.narrower, _ = strings.Cut(strings.TrimSuffix(row, "\r"), "\t")
	}
	return g
}

// slack returns how much wider a letter is on the grid, given its width alone
// and its width beside its neighbour.
func (g grid) slack(r rune, alone, kerned float64) float64 {
	width := math.Round(alone) + math.Round((kerned-alone)*min(g.size/fullKerningSize, 1))
	width += float64(strings.Count(g.wider, string(r)) - strings.Count(g.narrower, string(r)))
	return width - kerned
}

// fitToGrid gives each word the width it has on the grid. The difference is
// shared among its letters, so that their spacing stays even at any zoom.
func fitToGrid(clusters []cluster) {
	for len(clusters) > 0 {
		first := &clusters[0]
		length, slack := 1, first.slack
		for ; first.slack != 0 && length < len(clusters) && sameWord(first, &clusters[length]); length++ {
			slack += clusters[length].slack
		}
		for i := range length {
			clusters[i].advance += slack / float64(length)
		}
		clusters = clusters[length:]
	}
}

func sameWord(first, c *cluster) bool {
	return !c.breakable && !c.joined && c.blank == first.blank && c.advance > 0
}
