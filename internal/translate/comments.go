package translate

import (
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// Comments hold what a translation notes about an entry, so that its scripts stay
// plain ones: the line that it was made from, and these marks.
const (
	reviewMark = "review"
	wasMark    = reviewMark + ": was "
	sameMark   = "same"
)

// comments are lines of their own, each from its # to the end of its text.
type comments []diag.Span

func commentText(comment diag.Span) string { return strings.TrimSpace(comment.Content()[1:]) }

func lineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

func lineEnd(text string, at int) int {
	if n := strings.IndexAny(text[at:], "\r\n"); n >= 0 {
		return at + n
	}
	return len(text)
}

// nextLine returns the start of the line after the one that holds an offset.
func nextLine(text string, at int) int {
	end := lineEnd(text, at)
	if strings.HasPrefix(text[end:], "\r\n") {
		end++
	}
	return min(end+1, len(text))
}

// commentAt returns the comment that the line from an offset is, if it is one.
func commentAt(src *diag.Source, start int) (diag.Span, bool) {
	end := lineEnd(src.Text, start)
	code := strings.TrimLeft(src.Text[start:end], " \t")
	return src.Span(end-len(code), end), strings.HasPrefix(code, "#")
}

// commentsIn returns those between the head of a block and its first statement.
func commentsIn(block *story.Translate) comments {
	var found comments
	text := block.Source.Text
	for at := nextLine(text, int(block.End)); at < block.BlockEnd; at = nextLine(text, at) {
		comment, ok := commentAt(block.Source, at)
		if ok {
			found = append(found, comment)
		} else if comment.Start < comment.End {
			break
		}
	}
	return found
}

// commentsAbove returns those directly above a statement, the nearest first.
func commentsAbove(statement diag.Span) comments {
	var found comments
	text := statement.Source.Text
	for at := lineStart(text, int(statement.Start)); at > 0; {
		at = lineStart(text, len(strings.TrimSuffix(strings.TrimSuffix(text[:at], "\n"), "\r")))
		comment, ok := commentAt(statement.Source, at)
		if !ok {
			break
		}
		found = append(found, comment)
	}
	return found
}

func isMark(comment diag.Span) bool {
	text := commentText(comment)
	return text == sameMark || text == reviewMark || strings.HasPrefix(text, reviewMark+":")
}

// wording returns a translated text with what the marks say of it.
func (c comments) wording(translated string) wording {
	w := wording{translated: translated}
	for _, comment := range c {
		if text := commentText(comment); text == sameMark {
			w.same = true
		} else if isMark(comment) {
			w.review = true
			w.was, _ = strconv.Unquote(strings.TrimPrefix(text, wasMark)) // A translator may have noted something else.
		}
	}
	return w
}

// marks returns the comments that note a wording.
func (w wording) marks() []string {
	var marks []string
	if w.review && w.was != "" {
		marks = append(marks, "# "+wasMark+quoteString(w.was))
	} else if w.review {
		marks = append(marks, "# "+reviewMark)
	}
	if w.same {
		marks = append(marks, "# "+sameMark)
	}
	return marks
}

// original returns the line that a block was made from, or nil. Its place is that
// of the comment.
func (c comments) original() *story.Say {
	for _, comment := range c {
		if isMark(comment) {
			continue
		}
		parsed, faults := script.Parse(diag.NewSource(comment.Source.Name, commentText(comment)))
		if lines := linesOf(parsed.Body); len(lines) == 1 && !faults.HasErrors() {
			lines[0].Span = comment
			return lines[0]
		}
	}
	return nil
}

// quoteString returns a string that Python reads back as text, as Go does.
func quoteString(text string) string { return strconv.QuoteToGraphic(text) }
