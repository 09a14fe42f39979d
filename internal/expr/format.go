package expr

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/value"
)

// MaxWidth bounds the width and the precision of a format.
const MaxWidth = 100_000

// spec is a format specification. Its zero bytes mean "not given".
type spec struct {
	fill      string
	align     byte
	sign      byte
	noNegZero bool
	alternate bool
	zero      bool
	width     int
	grouping  byte
	precision int // -1 if not given.
	verb      byte
}

// cursor reads a format from left to right.
type cursor string

// oneOf takes the next byte if it is in set, and otherwise returns 0.
func (c *cursor) oneOf(set string) byte {
	if *c == "" || strings.IndexByte(set, (*c)[0]) < 0 {
		return 0
	}
	b := (*c)[0]
	*c = (*c)[1:]
	return b
}

// number takes some digits, or returns -1. It stops counting past MaxWidth.
func (c *cursor) number() int {
	n := -1
	for d := c.oneOf("0123456789"); d != 0; d = c.oneOf("0123456789") {
		n = min(max(n, 0)*10+int(d-'0'), MaxWidth+1)
	}
	return n
}

func parseSpec(text string) (s spec, ok bool) {
	const aligns = "<>=^"
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte(aligns, text[size]) >= 0 {
		s.fill, text = text[:size], text[size:]
	}
	c := cursor(text)
	s.align, s.sign = c.oneOf(aligns), c.oneOf("+- ")
	s.noNegZero, s.alternate, s.zero = c.oneOf("z") != 0, c.oneOf("#") != 0, c.oneOf("0") != 0
	s.width, s.grouping, s.precision = c.number(), c.oneOf(",_"), -1
	if c.oneOf(".") != 0 {
		if s.precision = c.number(); s.precision < 0 {
			return s, false
		}
	}
	s.verb = c.oneOf("bcdeEfFgGnosxX%")
	return s, c == ""
}

// convert applies !r, !s or !a.
func (t *Thread) convert(v value.Value, conversion byte) value.Value {
	switch conversion {
	case 's':
		return value.Str(t.str(v))
	case 'r':
		return value.Str(t.repr(v))
	case 'a':
		var b strings.Builder
		for _, r := range t.repr(v) {
			if r < utf8.RuneSelf {
				t.write(&b, string(r))
			} else {
				t.write(&b, value.Escape(r))
			}
		}
		return value.Str(b.String())
	}
	return v
}

// format is Python's format function.
func (t *Thread) format(v value.Value, text string) string {
	if isForeign(v) {
		return t.foreignText("format(a, b)", v, value.Str(text))
	}
	if text == "" {
		return t.str(v)
	}
	s, ok := parseSpec(text)
	if !ok {
		t.valueError("invalid format specifier %s for object of type '%s'", t.brief(value.Str(text)), v.Type())
	}
	verbs := "eEfFgGn%"
	switch v.(type) {
	case value.Str, *value.Record:
		verbs = "s"
	case value.Int, value.Bool:
		verbs += "bcdoxX"
	case value.Float:
	default:
		t.typeError("unsupported format string passed to %s.__format__", v.Type())
	}
	if s.verb != 0 && strings.IndexByte(verbs, s.verb) < 0 {
		t.valueError("unknown format code '%c' for object of type '%s'", s.verb, v.Type())
	}
	n, isInt := value.Integer(v)
	switch {
	case verbs == "s":
		t.refuseOptions(s.sign != 0 || s.alternate || s.noNegZero || s.grouping != 0 || s.align == '=', text, v)
		return t.formatText(t.str(v), s)
	case isInt && strings.IndexByte("eEfFgG%", s.verb) < 0:
		misgrouped := s.grouping != 0 && strings.IndexByte("cn", s.verb) >= 0 || s.grouping == ',' && s.verb != 0 && s.verb != 'd'
		t.refuseOptions(s.precision >= 0 || s.noNegZero || misgrouped || s.verb == 'c' && (s.sign != 0 || s.alternate), text, v)
		return t.formatInt(n, s)
	}
	t.refuseOptions(s.grouping != 0 && s.verb == 'n', text, v)
	return t.formatFloat(t.number(v), s)
}

func (t *Thread) refuseOptions(refuse bool, text string, v value.Value) {
	if refuse {
		t.valueError("the format specifier '%s' has an option that does not apply to '%s'", text, v.Type())
	}
}

func (t *Thread) checkWidth(s spec) {
	if s.width > MaxWidth || s.precision > MaxWidth {
		t.valueError("the width or precision of a format cannot be more than %d", MaxWidth)
	}
	t.spend(itemSteps + max(s.width, s.precision)/itemSteps)
}

func (t *Thread) formatText(text string, s spec) string {
	t.checkWidth(s)
	if s.precision >= 0 {
		text = substring(text, 0, s.precision)
	}
	return t.pad("", t.scan(value.Str(text)), s, '<')
}

// pad widens a sign and a body to the width of s.
func (t *Thread) pad(sign, body string, s spec, align byte) string {
	fill := " "
	if s.zero {
		fill = "0"
	}
	fill = cmp.Or(s.fill, fill)
	gap := max(s.width-len(sign)-utf8.RuneCountInString(body), 0)
	switch cmp.Or(s.align, align) {
	case '<':
		return sign + body + t.filler(fill, gap)
	case '^':
		return t.filler(fill, gap/2) + sign + body + t.filler(fill, gap-gap/2)
	case '=':
		return sign + t.filler(fill, gap) + body
	}
	return t.filler(fill, gap) + sign + body
}

// layOutNumber adds the sign, the separators of groups of digits, and padding.
func (t *Thread) layOutNumber(negative bool, prefix, digits, rest string, s spec) string {
	if negative {
		prefix = "-" + prefix
	} else if s.sign == '+' || s.sign == ' ' {
		prefix = string(s.sign) + prefix
	}
	align := byte('>')
	if s.zero {
		align = '='
	}
	if s.grouping != 0 && digits != "" {
		size, least := 3, 0
		if strings.IndexByte("boxX", s.verb) >= 0 {
			size = 4
		}
		if cmp.Or(s.align, align) == '=' && (s.fill == "0" || s.fill == "" && s.zero) {
			least = s.width - len(prefix) - len(rest)
		}
		digits = group(digits, s.grouping, size, least)
	}
	return t.pad(prefix, digits+rest, s, align)
}

// group separates digits, adding leading zeros to reach the least length.
func group(digits string, separator byte, size, least int) string {
	n := len(digits)
	for n+(n-1)/size < least {
		n++
	}
	digits = strings.Repeat("0", n-len(digits)) + digits
	var b strings.Builder
	for i := range n {
		if i > 0 && (n-i)%size == 0 {
			b.WriteByte(separator)
		}
		b.WriteByte(digits[i])
	}
	return b.String()
}

// formatInt takes the precision, which only % allows, as the least digits.
func (t *Thread) formatInt(n int64, s spec) string {
	t.checkWidth(s)
	if s.verb == 'c' {
		return t.layOutNumber(false, "", "", t.character(n), s)
	}
	base, prefix := 10, ""
	if i := strings.IndexByte("boxX", s.verb); i >= 0 {
		if base = [...]int{2, 8, 16, 16}[i]; s.alternate {
			prefix = "0" + string(s.verb)
		}
	}
	digits := strings.TrimPrefix(strconv.FormatInt(n, base), "-")
	if s.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return t.layOutNumber(n < 0, prefix, t.filler("0", s.precision-len(digits))+digits, "", s)
}

func (t *Thread) formatFloat(x float64, s spec) string {
	t.checkWidth(s)
	suffix := ""
	if s.verb == '%' {
		x, suffix = x*100, "%"
	}
	text := t.Heap.Repr(value.Float(math.Abs(x)))
	if finite(x) && (s.verb != 0 || s.precision >= 0) {
		text = floatDigits(math.Abs(x), s)
	}
	if s.alternate && finite(x) && !strings.Contains(text, ".") {
		exponent := strings.IndexByte(text+"e", 'e')
		text = text[:exponent] + "." + text[exponent:]
	}
	if 'A' <= s.verb && s.verb <= 'Z' {
		text = strings.ToUpper(text)
	}
	shown, _ := parseFloat(text)
	negative := math.Signbit(x) && !math.IsNaN(x) && (!s.noNegZero || shown != 0)
	rest := strings.TrimLeft(text, "0123456789")
	return t.layOutNumber(negative, "", text[:len(text)-len(rest)], rest+suffix, s)
}

// floatDigits writes a finite number that is not negative.
func floatDigits(x float64, s spec) string {
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	switch s.verb {
	case 'f', 'F', '%':
		return strconv.FormatFloat(x, 'f', precision, 64)
	case 'e', 'E':
		return strconv.FormatFloat(x, 'e', precision, 64)
	}
	precision = max(precision, 1)
	text, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	exponent = "e" + exponent
	// With no verb, a whole number needs room for ".0" as well.
	if -4 <= power && (power < precision-1 || power < precision && s.verb != 0) {
		text, exponent = strconv.FormatFloat(x, 'f', precision-1-power, 64), ""
	}
	if !s.alternate && strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if s.verb == 0 && exponent == "" && !strings.Contains(text, ".") {
		text += ".0"
	}
	return text + exponent
}
