package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// The codes of this package's diagnostics.
const (
	codeSyntax      = "python-syntax"
	codeUnsupported = "python-unsupported"
)

// syntaxFailure is the panic that abandons a parse.
type syntaxFailure struct{ fault *diag.Diagnostic }

func catchSyntax(run func()) (fault *diag.Diagnostic) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case syntaxFailure:
			fault = r.fault
		default:
			panic(r)
		}
	}()
	run()
	return nil
}

func refuse(span diag.Span, format string, args ...any) {
	panic(syntaxFailure{diag.Errorf(span, codeSyntax, format, args...)})
}

func needCPython(span diag.Span, what string) {
	panic(syntaxFailure{unsupported(span, what)})
}

type tokenKind uint8

const (
	endToken tokenKind = iota
	newlineToken
	wordToken // A name or a keyword.
	numberToken
	stringToken
	symbolToken
)

const tabWidth = 8

// lexer reads one token at a time. A copy of it can look ahead.
type lexer struct {
	source      *diag.Source
	offset, end int
	brackets    int  // Open now; line ends inside them are spaces.
	midLine     bool // The logical line has had a token.
	noComments  bool
	inBlock     bool // Elsewhere any string may run over lines, as in Ren'Py.

	// The current token, which ends at offset.
	kind     tokenKind
	text     string
	start    int
	indent   int // The column of its logical line.
	previous int // Where the token before it ended.
}

func newLexer(span diag.Span, statements bool) lexer {
	if span.Content() == "" && (span.Source == nil || span.Start < 0) {
		span = diag.NewSource("", "").Whole()
	}
	l := lexer{source: span.Source, offset: int(span.Start), end: int(span.End), inBlock: statements}
	if !statements {
		l.brackets = 1
	}
	return l
}

func (l *lexer) rest() string { return l.source.Text[l.offset:l.end] }

// here returns the span of the current token.
func (l *lexer) here() diag.Span { return l.source.Span(l.start, l.offset) }

// from returns the span from start to the end of the last token taken.
func (l *lexer) from(start int) diag.Span { return l.source.Span(start, max(start, l.previous)) }

func (l *lexer) next() tokenKind {
	if l.kind != newlineToken {
		l.previous = l.offset
	}
	l.skipSpace()
	l.start = l.offset
	l.kind = l.scan()
	if l.text = l.source.Text[l.start:l.offset]; l.kind == wordToken {
		l.text = norm.NFC.String(l.text) // As in Python, however its accents were typed.
	}
	l.midLine = l.kind > newlineToken
	return l.kind
}

// lineEnd returns the length of the line end that s starts with.
func lineEnd(s string) int {
	switch {
	case strings.HasPrefix(s, "\r\n"):
		return 2
	case s != "" && (s[0] == '\n' || s[0] == '\r'):
		return 1
	}
	return 0
}

func (l *lexer) skipSpace() {
	column := 0
	for l.offset < l.end {
		switch rest := l.rest(); {
		case rest[0] == ' ' || rest[0] == '\f':
			column++
			l.offset++
		case rest[0] == '\t':
			column += tabWidth - column%tabWidth
			l.offset++
		case rest[0] == '#' && !l.noComments:
			for l.offset < l.end && lineEnd(l.rest()) == 0 {
				l.offset++
			}
		case rest[0] == '\\' && lineEnd(strings.TrimLeft(rest[1:], " \t")) > 0:
			after := strings.TrimLeft(rest[1:], " \t")
			l.offset = l.end - len(after) + lineEnd(after)
		case lineEnd(rest) > 0 && (l.brackets > 0 || !l.midLine):
			column = 0
			l.offset++
		default:
			if !l.midLine {
				l.indent = column
			}
			return
		}
	}
}

func (l *lexer) scan() tokenKind {
	rest := l.rest()
	switch {
	case rest == "" && (!l.midLine || l.brackets > 0):
		return endToken
	case rest == "" || lineEnd(rest) > 0:
		return newlineToken
	case isQuote(rest[0]):
		return l.scanString()
	case isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		l.offset += numberLength(rest)
		return numberToken
	}
	n := wordLength(rest)
	if n == 0 {
		return l.scanSymbol()
	}
	l.offset += n
	if n <= 2 && n < len(rest) && isQuote(rest[n]) {
		switch strings.ToLower(rest[:n]) {
		case "r", "u", "f", "b", "rf", "fr", "rb", "br":
			return l.scanString()
		}
	}
	return wordToken
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// wordLength returns the length of the name or keyword that s starts with.
func wordLength(s string) int {
	for i, r := range s {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z', r == '_', i > 0 && '0' <= r && r <= '9':
		case r < utf8.RuneSelf:
			return i
		case unicode.In(r, unicode.L, unicode.Nl), i > 0 && unicode.In(r, unicode.M, unicode.Nd, unicode.Pc):
		default:
			return i
		}
	}
	return len(s)
}

func isName(s string) bool { return s != "" && wordLength(s) == len(s) && !isKeyword(s) }

func isKeyword(s string) bool {
	switch s {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
		"def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in",
		"is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// numberLength takes all that might belong to a number; the parser judges it.
func numberLength(s string) int {
	if len(s) > 1 && s[0] == '0' && strings.IndexByte("xXoObB", s[1]) >= 0 {
		return 1 + wordLength(s[1:])
	}
	digits := func(i int) int {
		for i < len(s) && (isDigit(s[i]) || s[i] == '_') {
			i++
		}
		return i
	}
	i := digits(0)
	if i < len(s) && s[i] == '.' {
		i = digits(i + 1)
	}
	if i+1 < len(s) && s[i]|0x20 == 'e' && (isDigit(s[i+1]) || s[i+1] == '+' || s[i+1] == '-') {
		i = digits(i + 2)
	}
	if n := wordLength(s[i:]); !isKeyword(s[i : i+n]) {
		i += n
	}
	return i
}

// openingQuote returns the one or three quotation marks that s starts with.
func openingQuote(s string) string {
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

func (l *lexer) scanString() tokenKind {
	quote := openingQuote(l.rest())
	opening := l.source.Span(l.start, l.offset+len(quote))
	for l.offset += len(quote); !strings.HasPrefix(l.rest(), quote); l.offset++ {
		rest := l.rest()
		if rest == "" || len(quote) == 1 && l.inBlock && lineEnd(rest) > 0 {
			refuse(opening, "this string is never closed")
		}
		if rest[0] == '\\' && len(rest) > 1 {
			l.offset += max(1, lineEnd(rest[1:]))
		}
	}
	l.offset += len(quote)
	return stringToken
}

func (l *lexer) scanSymbol() tokenKind {
	rest := l.rest()
	n := 1
	switch c := rest[0]; c {
	case '(', '[', '{':
		l.brackets++
	case ')', ']', '}':
		l.brackets = max(l.brackets-1, 0)
	case ',', ';', '.', '~':
	case '*', '/', '<', '>', '+', '-', '%', '&', '|', '^', '@', '=', '!', ':':
		if len(rest) > 1 && (rest[1] == c && strings.IndexByte("*/<>", c) >= 0 || rest[:2] == "->") {
			n++
		}
		if len(rest) > n && rest[n] == '=' {
			n++
		}
	default:
		r, size := utf8.DecodeRuneInString(rest)
		hint := ""
		if strings.ContainsRune("“”‘’«»", r) {
			hint = "; Python needs straight quotation marks"
		}
		refuse(l.source.Span(l.offset, l.offset+size), "invalid character %q (%U)%s", r, r, hint)
	}
	l.offset += n
	return symbolToken
}
