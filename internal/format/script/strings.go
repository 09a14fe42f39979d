package script

import (
	"strconv"
	"strings"
)

// literal is a string of the script language, as written between its marks.
type literal struct {
	body        string
	raw, triple bool
}

// atString reports whether a string of the script language comes next.
func (r *reader) atString() bool {
	return isQuote(r.peek()) || r.peek() == 'r' && isQuote(byteAt(r.text, r.pos+1))
}

// literal reads the string that comes next.
func (r *reader) literal() literal {
	start, raw := r.pos, r.peek() == 'r'
	if raw {
		start++
	}
	marks := len(delimiter(r.text, start))
	end, closed := stringEnd(r.text, start)
	r.moveTo(end)
	if !closed {
		return literal{}
	}
	return literal{body: r.text[start+marks : end-marks], raw: raw, triple: marks > 1}
}

// quoted reads a string, which the message calls what if there is none.
func (r *reader) quoted(what string) string {
	if !r.atString() {
		r.expected(what + " in quotation marks")
		return ""
	}
	return r.literal().text()
}

// text returns what the string stands for. Most strings are their own source.
func (l literal) text() string {
	if l.raw {
		return unixBreaks(l.body)
	}
	if plainLength(l.body) == len(l.body) {
		return l.body
	}
	return unescape(collapse(l.body))
}

// paragraphs returns the lines of dialogue in a monologue.
func (l literal) paragraphs(divider string) []string {
	if l.raw {
		return []string{l.text()}
	}
	rows := strings.Split(unixBreaks(l.body), "\n")
	for i, row := range rows {
		rows[i] = strings.Trim(row, " \t")
	}
	parts := []string{strings.Join(rows, "\n")}
	if divider != "" {
		parts = strings.Split(parts[0], divider)
	}
	var paragraphs []string
	for _, part := range parts {
		if part = strings.Trim(part, "\n"); part != "" {
			paragraphs = append(paragraphs, literal{body: part}.text())
		}
	}
	return paragraphs
}

func unixBreaks(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// plainLength returns how much of s comes before the first double quotation
// mark, backslash or white space to collapse.
func plainLength(s string) int {
	var previous byte
	for i := range len(s) {
		c := s[i]
		// Testing the pair at once avoids a branch on each space, which cannot be predicted.
		if c < ' ' || c == '"' || c == '\\' || (c^' ')|(previous^' ') == 0 {
			return i
		}
		previous = c
	}
	return len(s)
}

// collapse turns each run of spaces, tabs and line breaks into one space.
// No-break and ideographic spaces stay: an author types them on purpose.
func collapse(s string) string {
	out, inRun := make([]byte, 0, len(s)), false
	for _, c := range []byte(s) {
		space := c == ' ' || c == '\t' || isBreak(c)
		if !space {
			out = append(out, c)
		} else if !inRun {
			out = append(out, ' ')
		}
		inRun = space
	}
	return string(out)
}

// unescape resolves backslashes. An escaped bracket, brace or percent sign is
// doubled, which is how interpolation and text tags know to leave it alone.
func unescape(s string) string {
	var b strings.Builder
	for {
		before, after, _ := strings.Cut(s, `\`)
		b.WriteString(before)
		if after == "" {
			return b.String()
		}
		s = after[1:]
		switch c := after[0]; c {
		case 'n':
			b.WriteByte('\n')
		case '[', '{', '%':
			b.Write([]byte{c, c})
		case 'u':
			digits := s[:min(len(s), 4)]
			digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))]
			code, err := strconv.ParseUint(digits, 16, 16)
			if err != nil {
				code = 'u'
			}
			b.WriteRune(rune(code))
			s = s[len(digits):]
		default:
			b.WriteByte(c)
		}
	}
}
