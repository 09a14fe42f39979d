package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// curlyQuotes are the marks that word processors and input methods put in place
// of straight ones.
const curlyQuotes = "“”„‘’«»「」＂"

func isCurlyQuote(r rune) bool { return r >= utf8.RuneSelf && strings.ContainsRune(curlyQuotes, r) }

// byteAt returns text[i], or 0 past the end.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// isSpace reports whether r is white space within a line, seen or unseen.
func isSpace(r rune) bool {
	return r != '\n' && r != '\r' && unicode.IsSpace(r) || isZeroWidth(r)
}

func isZeroWidth(r rune) bool { return r == '\u200B' || r == '\uFEFF' }

// spaceEnd returns the end of the white space at i, within the physical line.
func spaceEnd(text string, i int) int {
	for i < len(text) && text[i] == ' ' {
		i++
	}
	for i < len(text) && (text[i] <= ' ' || text[i] >= utf8.RuneSelf) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isSpace(r) {
			break
		}
		i += size
	}
	return i
}

// lineEnd returns the offset of the first line break from i, or the text's end.
func lineEnd(text string, i int) int {
	for i < len(text) && !isBreak(text[i]) {
		i++
	}
	return i
}

// afterBreak returns the offset after the line break at i, if there is one.
func afterBreak(text string, i int) int {
	if strings.HasPrefix(text[i:], "\r\n") {
		return i + 2
	}
	return min(i+1, len(text))
}

// wordEnd returns the end of the letters, digits and underscores at i. Beyond
// ASCII, everything but spaces and the full-width colon counts as a letter.
func wordEnd(text string, i int) int {
	for i < len(text) {
		if c := text[i]; c < utf8.RuneSelf {
			if lower := c | 0x20; (lower < 'a' || lower > 'z') && c != '_' && !isDigit(c) {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if isSpace(r) || r == '：' {
			break
		}
		i += size
	}
	return i
}

// delimiter returns the one or three quotation marks that open a string at i.
func delimiter(text string, i int) string {
	if c := text[i]; byteAt(text, i+1) == c && byteAt(text, i+2) == c {
		return text[i : i+3]
	}
	return text[i : i+1]
}

// stringEnd returns the offset after the string that opens at start, or the
// text's end if it is not closed.
func stringEnd(text string, start int) (end int, closed bool) {
	mark := delimiter(text, start)
	for from := start + len(mark); ; {
		n := strings.Index(text[from:], mark)
		if n < 0 {
			return len(text), false
		}
		if !escaped(text, from+n) {
			return from + n + len(mark), true
		}
		from += n + 1
	}
}

// escaped reports whether an odd number of backslashes comes before i.
func escaped(text string, i int) bool {
	odd := false
	for ; i > 0 && text[i-1] == '\\'; i-- {
		odd = !odd
	}
	return odd
}
