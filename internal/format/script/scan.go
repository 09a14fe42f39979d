package script

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
)

// maxFaults bounds the time spent on a file that is no script: finding an
// unclosed string or bracket can take a pass over all the rest.
const maxFaults = 500

// escape begins each of a terminal's control sequences.
const escape = 0x1B

func tooManyErrors(span diag.Span) *diag.Diagnostic {
	return diag.Errorf(span, "too-many-errors", "this file has too many errors; the rest of it is not checked")
}

// scanner cuts text into logical lines.
type scanner struct {
	src    *diag.Source
	text   string
	open   []int // Where the brackets that are still open stand.
	faults diag.List
	// hopeless leaves the rest of the file unread, as it would only repeat a fault.
	hopeless bool
}

func (s *scanner) lines() Lines {
	lines := make(Lines, 0, strings.Count(s.text, "\n")+1)
	for pos := 0; pos < len(s.text); {
		if len(s.faults) == maxFaults {
			s.faults.Add(tooManyErrors(s.src.Span(pos, pos)))
			s.hopeless = true
		}
		if s.hopeless {
			return append(lines, Line{Start: int32(pos), Code: int32(pos), CodeEnd: int32(pos), End: int32(len(s.text)), Broken: true})
		}
		l := s.line(pos)
		lines = append(lines, l)
		pos = int(l.End)
	}
	return lines
}

func (s *scanner) line(start int) Line {
	code := spaceEnd(s.text, start)
	if end, ok := plainLineEnd(s.text, code); ok {
		return Line{Start: int32(start), Code: int32(code), CodeEnd: int32(end), End: int32(afterBreak(s.text, end)), plain: true}
	}
	codeEnd, end, fault := s.statement(code)
	if fault != nil {
		end = s.likelyEnd(start, code)
		if at := int(fault.Span.Start); at >= end && len(s.open) > 0 && s.open[0] < end {
			fault = s.unclosedBracket(s.open[0]) // It has carried the scan into later statements.
		} else {
			end = max(end, lineEnd(s.text, at))
		}
		s.faults.Add(fault)
		codeEnd = code + len(strings.TrimRightFunc(s.text[code:end], isSpace))
	}
	return Line{
		Start: int32(start), Code: int32(code), CodeEnd: int32(codeEnd),
		End: int32(afterBreak(s.text, end)), Broken: fault != nil,
	}
}

// plainLineEnd recognises the lines that make up most of any story, so that
// their text is looked at only once.
func plainLineEnd(text string, pos int) (int, bool) {
	if end := wordEnd(text, pos); end > pos && byteAt(text, end) == ' ' && !strings.ContainsFunc(text[pos:end], isCurlyQuote) {
		pos = end + 1
	}
	if byteAt(text, pos) != '"' {
		return 0, false
	}
	end := pos + 1 + plainLength(text[pos+1:])
	return end + 1, byteAt(text, end) == '"' && (end+1 == len(text) || isBreak(text[end+1]))
}

// statement scans from pos to the line break that ends the logical line.
func (s *scanner) statement(pos int) (codeEnd, end int, fault *diag.Diagnostic) {
	text := s.text
	s.open, codeEnd = s.open[:0], pos
	for pos < len(text) {
		switch c := text[pos]; {
		case isBreak(c) && len(s.open) == 0:
			return codeEnd, pos, nil
		case c == ' ' || isBreak(c):
			pos++
		case c == '#':
			pos = lineEnd(text, pos)
		case c == '\\' && isBreak(byteAt(text, spaceEnd(text, pos+1))):
			pos = afterBreak(text, spaceEnd(text, pos+1))
		case (c < ' ' || c >= utf8.RuneSelf) && spaceEnd(text, pos) > pos:
			pos = spaceEnd(text, pos)
		default:
			if pos, fault = s.token(pos); fault != nil {
				return 0, 0, fault
			}
			codeEnd = pos
		}
	}
	if len(s.open) > 0 {
		fault = s.unclosedBracket(s.open[len(s.open)-1])
	}
	return codeEnd, pos, fault
}

// token steps over the string or the character at pos.
func (s *scanner) token(pos int) (int, *diag.Diagnostic) {
	switch c := s.text[pos]; c {
	case '"', '\'', '`':
		end, closed := stringEnd(s.text, pos)
		if !closed || s.ranAway(pos, end) {
			return 0, s.unclosedString(pos)
		}
		return end, nil
	case escape:
		s.hopeless, s.open = true, nil
		return 0, diag.Errorf(s.src.Span(pos, pos+1), "terminal-codes",
			"this is a terminal's colour code, as in text that was captured from one; copy the script from its file instead")
	case '(', '[', '{':
		s.open = append(s.open, pos)
	case ')', ']', '}':
		if last := len(s.open) - 1; last >= 0 {
			if closer(s.text[s.open[last]]) != c {
				return 0, s.unclosedBracket(s.open[last])
			}
			s.open = s.open[:last]
		}
	default:
		r, size := utf8.DecodeRuneInString(s.text[pos:])
		if isCurlyQuote(r) {
			return 0, s.curlyQuote(pos)
		}
		return pos + size, nil
	}
	return pos + 1, nil
}

func closer(opener byte) byte { return ")]}"[strings.IndexByte("([{", opener)] }

// wordsAfterString may follow a closing quotation mark with no space between.
var wordsAfterString = []string{"with", "id", "nointeract", "if", "else", "for", "in", "and", "or"}

// ranAway reports whether the mark that seems to close a string of several
// lines really opens a later one. Strings may run over lines, so this is what
// keeps one forgotten mark from turning the rest of the file inside out.
func (s *scanner) ranAway(start, end int) bool {
	body := s.text[start:end]
	if strings.IndexByte(body, '\n') < 0 && strings.IndexByte(body, '\r') < 0 || len(delimiter(body, 0)) > 1 {
		return false
	}
	mark, paired := body[0], false
	for i, stop := end, lineEnd(s.text, end); i < stop; i++ {
		if s.text[i] == mark && !escaped(s.text, i) {
			paired = !paired
		}
	}
	opens := strings.IndexByte(" \t\r\n([{,=", s.text[end-2]) >= 0
	word := s.text[end:wordEnd(s.text, end)]
	lastRow := strings.TrimLeft(body[strings.LastIndexAny(body, "\r\n")+1:], " \t")
	switch next := byteAt(s.text, end); {
	case next == mark, opens && lastRow[0] == '#':
		return true
	case paired:
		return opens || strings.IndexByte(" ,+)]}", next) < 0
	}
	return word != "" && !slices.Contains(wordsAfterString, word) && (opens || mark == '\'')
}

// likelyEnd guesses where a broken statement ends: at a colon that ends a line,
// or before the next line that is indented no further and closes no bracket.
func (s *scanner) likelyEnd(start, code int) int {
	end := lineEnd(s.text, code)
	if i := strings.IndexAny(s.text[code:end], "\"'`"); i >= 0 && len(delimiter(s.text, code+i)) > 1 {
		// Paragraphs in triple quotes need no indentation, so only their marks tell.
		after, _ := stringEnd(s.text, code+i)
		return lineEnd(s.text, after)
	}
	for next := afterBreak(s.text, end); next < len(s.text); {
		if strings.HasSuffix(strings.TrimRightFunc(s.text[code:end], isSpace), ":") {
			break
		}
		first := spaceEnd(s.text, next)
		stop := lineEnd(s.text, first)
		if first < stop {
			if first-next <= code-start && strings.IndexByte(")]}", s.text[first]) < 0 {
				break
			}
			end = stop
		}
		next = afterBreak(s.text, stop)
	}
	return end
}

func (s *scanner) unclosedString(pos int) *diag.Diagnostic {
	mark := delimiter(s.text, pos)
	line := strings.TrimRightFunc(s.text[pos:lineEnd(s.text, pos)], isSpace)
	if last, size := utf8.DecodeLastRuneInString(line); isCurlyQuote(last) && len(mark) == 1 {
		return s.curlyQuote(pos + len(line) - size)
	}
	span := s.src.Span(pos, pos+len(mark))
	if mark == "'" && pos > 0 && wordEnd(s.text, pos-1) >= pos {
		return diag.Errorf(span, "unclosed-string", `this apostrophe stands outside any text; put " before and after the words that are spoken`)
	}
	d := diag.Errorf(span, "unclosed-string", "the text that starts here is never closed; end it with %s", mark)
	if len(mark) == 1 {
		end := pos + len(strings.TrimSuffix(line, ":"))
		d.Fix = &diag.Fix{Span: s.src.Span(end, end), Text: mark}
	}
	return d
}

func (s *scanner) unclosedBracket(pos int) *diag.Diagnostic {
	return diag.Errorf(s.src.Span(pos, pos+1), "unclosed-bracket",
		"this %c is never closed; add the %c that goes with it", s.text[pos], closer(s.text[pos]))
}

func (s *scanner) curlyQuote(pos int) *diag.Diagnostic {
	r, size := utf8.DecodeRuneInString(s.text[pos:])
	d := diag.Errorf(s.src.Span(pos, pos+size), "curly-quotes",
		`%c is a curly quotation mark, as word processors type them; text starts and ends with the straight mark "`, r)
	end := lineEnd(s.text, pos)
	fixed := `"`
	if i := strings.LastIndexAny(s.text[pos+size:end], curlyQuotes); i >= 0 {
		_, last := utf8.DecodeRuneInString(s.text[pos+size+i:])
		fixed += s.text[pos+size:pos+size+i] + `"`
		size += i + last
	}
	d.Fix = &diag.Fix{Span: s.src.Span(pos, pos+size), Text: fixed}
	return d
}
