package expr

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

func parseNumber(span diag.Span) value.Value {
	text := span.Content()
	n, err := parseInt(text, 0)
	if err == nil {
		return value.Int(n)
	}
	if errors.Is(err, strconv.ErrRange) {
		needCPython(span, "an integer beyond 64 bits")
	}
	if f, ok := parseFloat(text); ok && strings.ContainsAny(text, ".eE") {
		return value.Float(f)
	}
	if _, ok := parseFloat(strings.TrimRight(text, "jJ")); ok {
		if text[len(text)-1]|0x20 == 'j' {
			needCPython(span, "a complex number")
		}
		refuse(span, "an integer cannot start with 0; for octal, write 0o")
	}
	refuse(span, "invalid number %q", text)
	return nil
}

// parseInt reads an integer as Python's int does; base 0 follows the prefix.
func parseInt(text string, base int) (int64, error) {
	sign := ""
	if text != "" && (text[0] == '-' || text[0] == '+') {
		sign, text = text[:1], text[1:]
	}
	if len(text) > 2 && text[0] == '0' {
		if i := strings.IndexByte("box", text[1]|0x20); i >= 0 {
			if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
				base, text = named, strings.TrimPrefix(text[2:], "_")
			}
		}
	}
	if base == 0 {
		if base = 10; strings.HasPrefix(text, "0") && strings.Trim(text, "0_") != "" {
			return 0, strconv.ErrSyntax
		}
	}
	// Without this check a long float would be taken for an overflow.
	notDigit := func(r rune) bool {
		_, err := strconv.ParseUint(string(r), base, 8)
		return err != nil && r != '_'
	}
	if strings.ContainsFunc(text, notDigit) || strings.Contains("_"+text+"_", "__") {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseInt(sign+strings.ReplaceAll(text, "_", ""), base, 64)
}

// parseFloat reads a number as Python's float does.
func parseFloat(text string) (float64, bool) {
	if strings.EqualFold(text, "+nan") || strings.EqualFold(text, "-nan") {
		text = text[1:]
	}
	for i := range len(text) {
		betweenDigits := i > 0 && i+1 < len(text) && isDigit(text[i-1]) && isDigit(text[i+1])
		if text[i]|0x20 == 'x' || text[i] == '_' && !betweenDigits {
			return 0, false
		}
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// stringParts gathers the text and the fields of adjacent strings.
type stringParts struct {
	parts []node
	text  strings.Builder
}

func (s *stringParts) flush(span diag.Span) {
	if s.text.Len() > 0 {
		s.parts = append(s.parts, &literal{span, value.Str(s.text.String())})
		s.text.Reset()
	}
}

func (s *stringParts) node(span diag.Span) node {
	if len(s.parts) == 0 {
		return &literal{span, value.Str(s.text.String())}
	}
	s.flush(span)
	return &fString{span, s.parts}
}

func (p *parser) strings() node {
	start := p.start
	var s stringParts
	for ; p.kind == stringToken; p.next() {
		prefix := strings.ToLower(p.text[:strings.IndexAny(p.text, `"'`)])
		if strings.Contains(prefix, "b") {
			needCPython(p.here(), "a bytes literal")
		}
		quote := len(openingQuote(p.text[len(prefix):]))
		body := stringBody{
			parser: p, at: p.start + len(prefix) + quote, stop: p.offset - quote,
			raw: strings.Contains(prefix, "r"), fields: strings.Contains(prefix, "f"), long: quote > 1,
		}
		body.read(&s, false)
	}
	return s.node(p.from(start))
}

// stringBody reads the text between the quotation marks of one string.
type stringBody struct {
	*parser
	at, stop    int
	raw, fields bool
	long        bool // It has triple quotes, and so keeps its line ends.
}

func (b *stringBody) left() string { return b.source.Text[b.at:b.stop] }

func (b *stringBody) take(text string) bool {
	if !strings.HasPrefix(b.left(), text) {
		return false
	}
	b.at += len(text)
	return true
}

func (b *stringBody) refuse(message string) {
	refuse(b.source.Span(b.at, b.at+1), "%s", message)
}

// read goes to the end of the string, or of a format spec.
func (b *stringBody) read(s *stringParts, inSpec bool) {
	for b.at < b.stop {
		switch left := b.left(); {
		case left[0] == '\\' && !b.raw:
			b.escape(&s.text)
		case lineEnd(left) > 0:
			if b.long {
				s.text.WriteByte('\n')
			}
			b.at += lineEnd(left)
		case !b.fields || left[0] != '{' && left[0] != '}':
			s.text.WriteByte(left[0])
			b.at++
		case inSpec && left[0] == '}':
			return
		case !inSpec && (b.take("{{") || b.take("}}")):
			s.text.WriteByte(left[0])
		case left[0] == '}':
			b.refuse("f-string: single '}' is not allowed")
		default:
			b.field(s)
		}
	}
}

func (b *stringBody) escape(out *strings.Builder) {
	left := b.left()[1:]
	if n := lineEnd(left); n > 0 {
		b.at += 1 + n
		return
	}
	if i := strings.IndexByte(`abfnrtv\'"`, left[0]); i >= 0 {
		out.WriteByte("\a\b\f\n\r\t\v\\'\""[i])
		b.at += 2
		return
	}
	if i := strings.IndexByte("xuU", left[0]); i >= 0 {
		digits := 2 << i
		code, err := strconv.ParseUint(left[1:min(1+digits, len(left))], 16, 32)
		if err != nil || len(left) <= digits || code > utf8.MaxRune {
			b.refuse("invalid \\" + left[:1] + " escape; to write a backslash, double it")
		}
		out.WriteRune(rune(code))
		b.at += 2 + digits
		return
	}
	if strings.HasPrefix(left, "N{") {
		needCPython(b.source.Span(b.at, b.at+2), `a \N escape`)
	}
	octal := left[:min(3, len(left))]
	octal = octal[:len(octal)-len(strings.TrimLeft(octal, "01234567"))]
	if code, err := strconv.ParseUint(octal, 8, 16); err == nil {
		out.WriteRune(rune(code))
	} else {
		out.WriteByte('\\')
	}
	b.at += 1 + len(octal)
}

// field reads {expression=!conversion:spec}.
func (b *stringBody) field(s *stringParts) {
	b.descend()
	defer b.ascend()
	start, outer := b.at, b.lexer
	b.lexer = newLexer(b.source.Span(start+1, b.stop), false)
	b.next()
	f := &fStringField{value: b.list(b.expression)}
	b.at, b.lexer = b.start, outer

	labelled := b.take("=")
	if labelled {
		b.at = b.stop - len(strings.TrimLeft(b.left(), " "))
		s.text.WriteString(b.source.Text[start+1 : b.at])
	}
	if b.take("!") {
		if f.conversion = b.source.Text[b.at]; !b.take("r") && !b.take("s") && !b.take("a") {
			b.refuse("f-string: the conversion must be 's', 'r' or 'a'")
		}
	}
	if b.take(":") {
		var spec stringParts
		b.read(&spec, true)
		f.spec = spec.node(b.source.Span(start, b.at))
	} else if labelled && f.conversion == 0 {
		f.conversion = 'r'
	}
	if !b.take("}") {
		b.refuse("f-string: expecting '}'")
	}
	f.Span = b.source.Span(start, b.at)
	s.flush(f.Span)
	s.parts = append(s.parts, f)
}
