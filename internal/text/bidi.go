package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	unicodebidi "golang.org/x/text/unicode/bidi"
)

// firstRightToLeft is the lowest character that can change the direction of text.
const firstRightToLeft = 0x0590

// embeddingLevels resolves the direction of each character of a paragraph, and
// of the paragraph itself, by the Unicode bidirectional algorithm.
func embeddingLevels(runes []rune) (levels []uint8, base uint8) {
	levels = make([]uint8, len(runes))
	if !slices.ContainsFunc(runes, func(r rune) bool { return r >= firstRightToLeft }) {
		return levels, 0
	}
	direction := bidi.LeftToRight
	if startsFromRight(runes) {
		direction, base = bidi.RightToLeft, 1
	}
	for i := range levels {
		levels[i] = base
	}
	var paragraph bidi.Paragraph
	runs := paragraph.Segment(runes, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for j := run.Start; j < run.End; j++ {
			levels[j] = uint8(run.Level)
		}
		if base == 0 && run.IsLeftToRight() {
			separateNumbers(runes[run.Start:run.End], levels[run.Start:run.End])
		}
	}
	return levels, base
}

// separateNumbers restores what the library's runs lose by merging levels of
// one direction. In a left-to-right paragraph, a number next to right-to-left
// text belongs with that text (level 2), and the words beyond it do not (0).
func separateNumbers(runes []rune, levels []uint8) {
	end := 0
	if levels[0] == 2 {
		if end = numberLength(runes); end == 0 {
			return // an explicit embedding
		}
	}
	for i := end; i < len(runes); i++ {
		levels[i] = 0
		if classOf(runes[i]) == unicodebidi.AN {
			levels[i] = 2
		}
	}
}

// numberLength measures the number, with its signs and separators, that runes starts with.
func numberLength(runes []rune) (length int) {
	for i, r := range runes {
		switch classOf(r) {
		case unicodebidi.EN, unicodebidi.AN, unicodebidi.ET, unicodebidi.NSM:
			length = i + 1
		case unicodebidi.ES, unicodebidi.CS:
		default:
			return length
		}
	}
	return length
}

// startsFromRight finds the direction of the first letter outside any isolate.
func startsFromRight(runes []rune) bool {
	isolates := 0
	for _, r := range runes {
		switch class := classOf(r); class {
		case unicodebidi.LRI, unicodebidi.RLI, unicodebidi.FSI:
			isolates++
		case unicodebidi.PDI:
			isolates = max(isolates-1, 0)
		case unicodebidi.L, unicodebidi.R, unicodebidi.AL:
			if isolates == 0 {
				return class != unicodebidi.L
			}
		}
	}
	return false
}

func classOf(r rune) unicodebidi.Class {
	properties, _ := unicodebidi.LookupRune(r)
	return properties.Class()
}

// visualOrder returns the indices of a line's clusters from left to right.
func visualOrder(clusters []cluster) []int {
	order := make([]int, len(clusters))
	var highest uint8
	for i := range clusters {
		order[i], highest = i, max(highest, clusters[i].level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(order); start++ {
			end := start
			for end < len(order) && clusters[order[end]].level >= level {
				end++
			}
			slices.Reverse(order[start:end])
			start = end
		}
	}
	return order
}
