package angelscript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
)

// The codes of the diagnostics.
const (
	codeSyntax      = "script-syntax"
	codeUnsupported = "script-unsupported"
	codeName        = "script-name"
	codeType        = "script-type"
)

type tokenKind uint8

const (
	endToken  tokenKind = iota
	markToken           // An operator, a bracket or a keyword.
	nameToken
	variableToken // $name, without the $.
	numberToken
	textToken // With its escapes resolved.
)

type token struct {
	diag.Span
	kind tokenKind
	text string
}

// The longer of two marks comes first.
const marks = `>>>= >>> >>= <<= **= ** ++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= ::
	+ - * / % & | ^ ~ ! < > = ? : ; , . @ ( ) [ ] { }`

const keywords = `break case const continue default do else enum false for if is null return switch true while`

// synonyms are the operators that can be written as words.
var synonyms = map[string]string{"and": "&&", "or": "||", "xor": "^^", "not": "!"}

// foreignWords are AngelScript's keywords that the subset lacks.
const foreignWords = `cast catch class funcdef import interface mixin namespace private protected try typedef
	int8 int16 uint8 uint16 uint64`

type lexer struct {
	source *diag.Source
	at     int
	tokens []token
	faults diag.List

	marks, keywords []string
}

// maxFaults ends the reading of a file that is no script at all.
const maxFaults = 50

func lex(source *diag.Source) ([]token, diag.List) {
	l := &lexer{source: source, marks: strings.Fields(marks), keywords: strings.Fields(keywords + " " + foreignWords)}
	for l.at < len(source.Text) && len(l.faults) < maxFaults {
		l.next(source.Text[l.at:])
	}
	l.emit(endToken, 0, "")
	return l.tokens, l.faults
}

func (l *lexer) emit(kind tokenKind, length int, text string) {
	l.tokens = append(l.tokens, token{l.source.Span(l.at, l.at+length), kind, text})
	l.at += length
}

// refuse reports the next bytes and passes over them.
func (l *lexer) refuse(length int, code, format string, args ...any) {
	l.faults.Add(diag.Errorf(l.source.Span(l.at, l.at+length), code, format, args...))
	l.at += length
}

// leading returns how many bytes at the start of s are characters that pass a test.
func leading(s string, test func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, test)) }

func inName(r rune) bool  { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
func inLine(r rune) bool  { return r != '\n' && r != '\r' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (l *lexer) next(rest string) {
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r) || r == '\uFEFF':
		l.at += size
	case strings.HasPrefix(rest, "//"):
		l.at += leading(rest, inLine)
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			l.at += end + 4
		} else {
			l.refuse(len(rest), codeSyntax, "this comment has no */ to end it")
		}
	case r == '#':
		l.refuse(leading(rest, inLine), codeUnsupported, "object scripts have no # directives: every .as file of a game is loaded")
	case strings.HasPrefix(rest, `"""`):
		l.heredoc(rest)
	case r == '"' || r == '\'':
		l.text(rest)
	case isDigit(r) || r == '.' && len(rest) > 1 && isDigit(rune(rest[1])):
		n := leading(rest, func(r rune) bool { return inName(r) || r == '.' })
		if n < len(rest) && slices.Contains([]string{"e-", "e+", "E-", "E+"}, rest[n-1:n+1]) && !strings.ContainsAny(rest[:n], "xX") {
			n += 1 + leading(rest[n+1:], inName)
		}
		l.emit(numberToken, n, rest[:n])
	case r == '$' && leading(rest[1:], inName) > 0:
		n := 1 + leading(rest[1:], func(r rune) bool { return inName(r) || r == '.' })
		l.emit(variableToken, n, rest[1:n])
	case inName(r):
		l.word(rest[:leading(rest, inName)])
	case r == '!' && rest[1:1+leading(rest[1:], inName)] == "is":
		l.emit(markToken, 3, "!is")
	case strings.ContainsRune("“”‘’", r):
		l.refuse(leading(rest, inLine), codeSyntax, `text goes between straight quotation marks ("), not curly ones`)
	default:
		if i := slices.IndexFunc(l.marks, func(m string) bool { return strings.HasPrefix(rest, m) }); i >= 0 {
			l.emit(markToken, len(l.marks[i]), l.marks[i])
		} else {
			l.refuse(size, codeSyntax, "the character %q means nothing in a script", r)
		}
	}
}

func (l *lexer) word(word string) {
	if mark, ok := synonyms[word]; ok {
		l.emit(markToken, len(word), mark)
	} else if slices.Contains(l.keywords, word) {
		l.emit(markToken, len(word), word)
	} else {
		l.emit(nameToken, len(word), word)
	}
}

// heredoc reads text between three marks, without a blank first line or the indentation of a blank last one.
func (l *lexer) heredoc(rest string) {
	text, _, closed := strings.Cut(rest[3:], `"""`)
	if !closed {
		l.refuse(len(rest), codeSyntax, `this text has no """ to end it`)
		return
	}
	length := len(text) + 6
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if first, others, ok := strings.Cut(text, "\n"); ok && strings.TrimSpace(first) == "" {
		text = others
	}
	if last := strings.LastIndexByte(text, '\n'); last >= 0 && strings.TrimSpace(text[last:]) == "" {
		text = text[:last+1]
	}
	l.emit(textToken, length, text)
}

func (l *lexer) text(rest string) {
	var b strings.Builder
	for i := 1; i < len(rest) && inLine(rune(rest[i])); i++ {
		switch rest[i] {
		case rest[0]:
			l.emit(textToken, i+1, b.String())
			return
		case '\\':
			meant, length := escape(rest[i+1:])
			if length == 0 {
				l.faults.Add(diag.Errorf(l.source.Span(l.at+i, l.at+i+1), codeSyntax, `this is no escape; write \\ for a backslash`))
			}
			b.WriteString(meant)
			i += length
		default:
			b.WriteByte(rest[i])
		}
	}
	l.refuse(leading(rest, inLine), codeSyntax, "this text has no %c to end it on its line", rest[0])
}

// escape returns what follows a backslash stands for, and its length, which is 0 if it is no escape.
func escape(s string) (string, int) {
	if s == "" {
		return "", 0
	}
	if i := strings.IndexByte(`0\'"nrt`, s[0]); i >= 0 {
		return "\x00\\'\"\n\r\t"[i : i+1], 1
	}
	most := map[byte]int{'x': 2, 'u': 4, 'U': 8}[s[0]]
	n := leading(s[1:min(len(s), 1+most)], func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) })
	switch code, err := strconv.ParseUint(s[1:1+n], 16, 31); {
	case err == nil && s[0] == 'x':
		return string([]byte{byte(code)}), 1 + n
	case err == nil && n == most && utf8.ValidRune(rune(code)):
		return string(rune(code)), 1 + n
	}
	return "", 0
}
