package twee

import (
	"regexp"
	"slices"
	"strings"
)

// A story in another format than Chapbook is text and links, with the HTML and the
// emphasis that its format would not show as they are written.

// comments are HTML's and then SugarCube's own. One pattern for all would search to
// the end of the passage again after each comment, if one kind were left open.
var comments = []*regexp.Regexp{
	regexp.MustCompile(`(?s)<!--.*?-->`), regexp.MustCompile(`(?s)/\*.*?\*/`), regexp.MustCompile(`(?s)/%.*?%/`),
}

// uncommented returns the lines without their comments, which may hold links.
func uncommented(lines []line, format string) []line {
	kinds := comments[:1]
	if strings.EqualFold(format, "SugarCube") {
		kinds = comments
	}
	rows := make([]string, len(lines))
	for i, l := range lines {
		rows[i] = l.text
	}
	text := strings.Join(rows, "\n")
	for _, comment := range kinds {
		text = comment.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat("\n", strings.Count(found, "\n")) })
	}
	lines = slices.Clone(lines)
	for i, row := range strings.SplitN(text, "\n", len(lines)) {
		lines[i].text = row
	}
	return lines
}

var emphases = []struct {
	formats string
	pattern *regexp.Regexp
	html    string
}{
	{"harlowe sugarcube", regexp.MustCompile(`''(.+?)''`), "<b>$1</b>"},
	{"harlowe sugarcube", regexp.MustCompile(`(^|[^:])//(.*?[^:\n])//`), "$1<i>$2</i>"}, // After a colon it is an address.
	{"harlowe snowman", regexp.MustCompile(`\*\*([^\s*](?:.*?\S)??)\*\*`), "<b>$1</b>"},
	{"harlowe snowman", regexp.MustCompile(`\*([^\s*](?:[^*\n]*[^\s*])?)\*`), "<i>$1</i>"},
}

// plainParagraphs returns the paragraphs of such text, with Novella's text tags.
func plainParagraphs(source, format string) []string {
	for _, e := range emphases {
		if slices.Contains(strings.Fields(e.formats), strings.ToLower(format)) {
			source = e.pattern.ReplaceAllString(source, e.html)
		}
	}
	return balanced(blankLines.Split(fromHTML(source), -1))
}

// balanced makes each paragraph close its own tags in order, as HTML need not.
func balanced(blocks []string) []string {
	var open []string
	closers := func(tags []string) (text string) {
		for _, tag := range slices.Backward(tags) {
			text += closerOf(tag)
		}
		return text
	}
	for i, block := range blocks {
		carried := strings.Join(open, "")
		block = anyTag.ReplaceAllStringFunc(strings.Trim(block, "\n"), func(tag string) string {
			at := slices.IndexFunc(open, func(opener string) bool { return closerOf(opener) == tag })
			switch {
			case tag == "{{":
			case at >= 0:
				tag = closers(open[at:]) + strings.Join(open[at+1:], "")
				open = slices.Delete(open, at, at+1)
			case strings.HasPrefix(tag, "{/"), slices.Contains(open, tag):
				return ""
			default:
				open = append(open, tag)
			}
			return tag
		})
		blocks[i] = carried + block + closers(open)
	}
	return blocks
}

func closerOf(tag string) string {
	name, _, _ := strings.Cut(strings.Trim(tag, "{}"), "=")
	return "{/" + name + "}"
}
