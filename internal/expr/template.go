package expr

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/value"
)

// percentVerbs are the conversions of the % operator.
const percentVerbs = "diuoxXeEfFgGcrsa"

// percentSpec reads what follows % and any (key). star supplies each *.
func (c *cursor) percentSpec(flags string, star func() int) spec {
	s := spec{precision: -1}
	for flag := c.oneOf(flags); flag != 0; flag = c.oneOf(flags) {
		switch flag {
		case '-':
			s.align = '<'
		case '#':
			s.alternate = true
		case '0':
			s.zero = true
		default:
			s.sign = max(s.sign, flag) // A plus beats a space.
		}
	}
	number := func() int {
		if star != nil && c.oneOf("*") != 0 {
			return star()
		}
		return max(c.number(), 0)
	}
	if s.width = number(); s.width < 0 {
		s.width, s.align = -s.width, '<'
	}
	if c.oneOf(".") != 0 {
		s.precision = max(number(), 0)
	}
	c.oneOf("hlL")
	s.zero = s.zero && s.align == 0
	s.verb = c.oneOf(percentVerbs)
	return s
}

// percent is Python's template % operand.
func (t *Thread) percent(template string, operand value.Value) string {
	args, several := operand.(value.Tuple)
	if !several {
		args = value.Tuple{operand}
	}
	next := func() value.Value {
		if len(args) == 0 {
			t.typeError("not enough arguments for format string")
		}
		v := args[0]
		args = args[1:]
		return v
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(template, "%")
		if t.write(&b, before); !found {
			break
		}
		c := cursor(after)
		if c.oneOf("%") != 0 {
			b.WriteByte('%')
		} else {
			if strings.HasPrefix(after, "(") {
				if key, rest, ok := strings.Cut(after[1:], ")"); ok {
					c, args = cursor(rest), value.Tuple{t.item(t.mapping(operand), value.Str(key))}
				}
			}
			s := c.percentSpec("-+ #0", func() int { return t.count(next(), 0) })
			if s.verb == 0 {
				t.valueError("incomplete or unsupported format %s; to write a percent sign, double it", t.brief(value.Str("%"+after)))
			}
			t.write(&b, t.percentValue(next(), s))
		}
		template = string(c)
	}
	// Python lets anything that has keys or indices, but a tuple, go unused.
	if len(args) > 0 && !hasType(operand, "dict") && !hasType(operand, "list") && !hasType(operand, "range") {
		t.typeError("not all arguments converted during string formatting")
	}
	return b.String()
}

func (t *Thread) percentValue(v value.Value, s spec) string {
	switch s.verb {
	case 'c':
		text, ok := v.(value.Str)
		if !ok || utf8.RuneCountInString(t.scan(text)) != 1 {
			v = value.Str(t.character(t.integer(v)))
		}
		s.verb, s.precision = 's', -1
		fallthrough
	case 's', 'r', 'a':
		if s.zero = false; s.align == 0 {
			s.align = '>'
		}
		return t.formatText(t.text(t.convert(v, s.verb)), s)
	case 'd', 'i', 'u':
		if _, ok := value.Number(v); !ok {
			t.typeError("%%%c format: a real number is required, not %s", s.verb, v.Type())
		}
		return t.formatInt(t.integer(t.toInt(v, nil)), s)
	case 'o', 'x', 'X':
		return t.formatInt(t.integer(v), s)
	}
	return t.formatFloat(t.number(v), s)
}

// formatter is one call of str.format.
type formatter struct {
	t      *Thread
	args   values
	named  value.Dict
	next   int // The argument that {} takes.
	manual bool
}

func (t *Thread) formatFields(template string, args values, named value.Dict) string {
	f := formatter{t: t, args: args, named: named}
	return f.expand(template, 0)
}

func (f *formatter) expand(template string, depth int) string {
	t := f.t
	var b strings.Builder
	for {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			t.write(&b, template)
			return b.String()
		}
		t.write(&b, template[:i])
		brace, rest := template[i], template[i+1:]
		if rest != "" && rest[0] == brace {
			b.WriteByte(brace)
			template = rest[1:]
			continue
		}
		end := closingBrace(rest)
		if brace == '}' || end < 0 {
			t.valueError("single '%c' encountered in format string", brace)
		}
		if depth > 1 {
			t.valueError("max string recursion exceeded")
		}
		t.write(&b, f.field(rest[:end], depth))
		template = rest[end+1:]
	}
}

func closingBrace(s string) int {
	open := 1
	for i := range len(s) {
		switch s[i] {
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				return i
			}
		}
	}
	return -1
}

// field formats name.attribute[key]!conversion:spec.
func (f *formatter) field(text string, depth int) string {
	t := f.t
	word := func() string {
		end := strings.IndexAny(text, ".[!:")
		if end < 0 {
			end = len(text)
		}
		w := text[:end]
		text = text[end:]
		return w
	}
	v := f.argument(word())
	for text != "" && (text[0] == '.' || text[0] == '[') {
		t.spend(itemSteps)
		opener := text[0]
		if text = text[1:]; opener == '.' {
			v = t.attribute(v, word())
			continue
		}
		key, rest, closed := strings.Cut(text, "]")
		if !closed {
			t.valueError("missing ']' in format string")
		}
		v, text = t.item(v, fieldKey(key)), rest
	}
	c := cursor(text)
	if c.oneOf("!") != 0 {
		conversion := c.oneOf("rsa")
		if conversion == 0 {
			t.valueError("the conversion in a format must be 's', 'r' or 'a'")
		}
		v = t.convert(v, conversion)
	}
	if c != "" && c.oneOf(":") == 0 {
		t.valueError("expected ':' or '}' in format string")
	}
	return t.format(v, f.expand(string(c), depth+1))
}

func fieldKey(text string) value.Value {
	if n, err := strconv.ParseUint(text, 10, 31); err == nil {
		return value.Int(n)
	}
	return value.Str(text)
}

func (f *formatter) argument(name string) value.Value {
	i, numbered := fieldKey(name).(value.Int)
	switch {
	case name == "":
		i = value.Int(f.next)
		f.next++
	case numbered:
		f.manual = true
	default:
		return f.t.item(f.named, value.Str(name))
	}
	if f.manual && f.next > 0 {
		f.t.valueError("cannot mix automatic field numbering with manual field specification")
	}
	if int(i) >= len(f.args) {
		f.t.fail("IndexError", "replacement index %d out of range for positional args tuple", i)
	}
	return f.args[i]
}
