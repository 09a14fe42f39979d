package studio

import (
	"iter"
	"strings"
	"unicode/utf16"
)

// The page's editor ends every line with a line feed, and counts in UTF-16.

// textPoint is a place in a text, with lines from 1 and columns from 0.
type textPoint struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// linesOf yields each line of a text with its end, which is "" for the last.
func linesOf(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for {
			i := strings.IndexAny(text, "\r\n")
			if i < 0 {
				yield(text, "")
				return
			}
			end := text[i : i+1]
			if strings.HasPrefix(text[i:], "\r\n") {
				end = "\r\n"
			}
			if !yield(text[:i], end) {
				return
			}
			text = text[i+len(end):]
		}
	}
}

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// withLineEnds gives the lines of text the ends that they have in old. A line that
// old does not have gets the end that is commonest there.
func withLineEnds(old, text string) string {
	text = lineFeeds.Replace(text)
	if !strings.Contains(old, "\r") {
		return text
	}
	counts, usual := map[string]int{}, "\n"
	var was [][2]string
	for line, end := range linesOf(old) {
		if counts[end]++; end != "" && counts[end] > counts[usual] {
			usual = end
		}
		was = append(was, [2]string{line, end})
	}
	lines := strings.Split(text, "\n")
	ends := make([]string, len(lines))
	first, last, lastWas := 0, len(lines)-1, len(was)-1
	for ; first <= min(last, lastWas) && lines[first] == was[first][0]; first++ {
		ends[first] = was[first][1]
	}
	for ; first <= min(last, lastWas) && lines[last] == was[lastWas][0]; last, lastWas = last-1, lastWas-1 {
		ends[last] = was[lastWas][1]
	}
	between := map[string][]string{}
	for _, line := range was[first : lastWas+1] {
		between[line[0]] = append(between[line[0]], line[1])
	}
	for i := first; i <= last; i++ {
		if same := between[lines[i]]; len(same) > 0 {
			ends[i], between[lines[i]] = same[0], same[1:]
		} else if last == lastWas { // It has been reworded.
			ends[i] = was[i][1]
		}
	}
	var b strings.Builder
	for i, line := range lines[:len(lines)-1] {
		// A lone carriage return before an empty line's line feed would make one end of two.
		if ends[i] == "" {
			ends[i] = usual
		}
		if i > 0 && line == "" && ends[i-1] == "\r" && ends[i] == "\n" {
			ends[i] = "\r\n"
		}
		b.WriteString(line + ends[i])
	}
	return b.String() + lines[len(lines)-1]
}

// offsetOf returns the byte of a text that is nearest a point.
func offsetOf(text string, at textPoint) (offset int) {
	for line, end := range linesOf(text) {
		if at.Line--; at.Line > 0 {
			offset += len(line) + len(end)
			continue
		}
		for i, c := range line {
			if at.Column -= utf16.RuneLen(c); at.Column < 0 {
				return offset + i
			}
		}
		return offset + len(line)
	}
	return offset
}

// columnOf returns the page's column of a byte of a text.
func columnOf(text string, offset int) (column int) {
	for _, c := range text[strings.LastIndexAny(text[:offset], "\r\n")+1 : offset] {
		column += utf16.RuneLen(c)
	}
	return column
}
