package expr

import (
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// textSource names the source of Python that is not in a file.
	textSource = "<text>"

	textFlags       = "rsqulcit"
	maxFieldLength  = 2000 // Bytes between the brackets of an interpolation.
	maxCachedFields = 4096
	parseSteps      = 16 // To parse a byte of source.
)

// Interpolation is a pair of brackets in a text.
type Interpolation struct {
	Start, End int    // Its bytes in the text, brackets included.
	Expr       *Expr  // Nil if the brackets are shown as they are.
	Problem    string // Why Expr is nil.
}

// Interpolations lists the brackets in text that are not escaped, for lint.
// The names of an Expr leave out a bare word used as a key, as in [stats[hp]].
func Interpolations(text string) []Interpolation { return interpolations(text, false) }

// LineInterpolations is Interpolations for dialogue and choices, where it also
// lists the round brackets of each %(name)s.
func LineInterpolations(text string) []Interpolation { return interpolations(text, true) }

func interpolations(text string, percents bool) []Interpolation {
	var found []Interpolation
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c != '[' && (c != '%' || !percents):
			continue
		case at+1 < len(text) && text[at+1] == c:
			at++
			continue
		case c == '%':
			if name, _, _ := percentField(text[at:]); name != "" {
				found = append(found, Interpolation{Start: at + 1, End: at + len(name) + len("%()"), Expr: parseField(name).expr})
			}
			continue
		}
		in := Interpolation{Start: at, End: at + 1, Problem: "'[' is never closed"}
		if content, ok := bracketed(text[at:]); ok {
			f := parseField(content)
			in = Interpolation{at, at + len(content) + len("[]"), f.expr, f.problem}
		}
		if found = append(found, in); in.Expr != nil {
			at = in.End - 1
		}
	}
	return found
}

// bracketed returns what lies between the [ that s starts with and its ].
func bracketed(s string) (string, bool) {
	open, quote := 0, byte(0)
	for i := 0; i < min(len(s), maxFieldLength); i++ {
		switch c := s[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case isQuote(c):
			quote = c
		case c == '[':
			open++
		case c == ']':
			if open--; open == 0 {
				return s[1:i], true
			}
		}
	}
	// An apostrophe that opened no string leaves the nearest bracket to close.
	content, _, ok := strings.Cut(s[1:min(len(s), maxFieldLength)], "]")
	return content, ok
}

// textField is a parsed [expression!flags:spec].
type textField struct {
	expr        *Expr // Nil if it is not valid.
	flags, spec string
	problem     string
}

func asText(p *parser) { p.inText, p.noComments = true, true }

func parseField(content string) *textField {
	f := new(textField)
	e := &Expr{parsed: parsed{span: diag.NewSource(textSource, content).Whole()}}
	var fault *diag.Diagnostic
	f.expr, fault = parse(Dialect{}, e, &e.parsed, func(p *parser) {
		e.root = p.list(p.expression)
		e.span.End = int32(p.previous)
		if p.kind != endToken && (p.text[0] == '!' || p.text[0] == ':') {
			f.parseOptions(p.here(), content[p.start:])
			p.kind = endToken
		}
	}, asText)
	if fault != nil {
		f.problem = fault.Message
	}
	return f
}

// parseOptions reads !flags and :spec, which may come in either order. Each
// flag may have its own "!".
func (f *textField) parseOptions(span diag.Span, options string) {
	areFlags := func(s string) bool { return s != "" && strings.Trim(s, textFlags) == "" }
	if flags, ok := strings.CutPrefix(options, "!"); ok {
		f.flags, f.spec, _ = strings.Cut(flags, ":")
		if !areFlags(strings.ReplaceAll(f.flags, "!", "")) {
			refuse(span, "the flags after '!' must be among %q", textFlags)
		}
	} else {
		for f.spec = options[1:]; ; {
			flags, spec, ok := cutLast(f.spec, "!")
			if !ok || !areFlags(flags) {
				break
			}
			f.flags, f.spec = f.flags+flags, spec
		}
	}
	if _, ok := parseSpec(f.spec); !ok {
		refuse(span, "%q is not a format specifier", f.spec)
	}
}

// wordIndex is of[word] in text, where a word that names no variable is a key.
type wordIndex struct {
	diag.Span
	of   node
	word *nameNode
}

func (n *wordIndex) eval(t *Thread) value.Value {
	of, word := t.eval(n.of), value.Str(n.word.name)
	key := n.word.find(t)
	// The engine's own names, such as left, are records and seldom meant as keys.
	if _, isRecord := key.(*value.Record); isRecord && hasType(of, "dict") && t.contains(of, word) {
		key = nil
	}
	t.at = &n.Span
	return t.item(of, or(key, word))
}

// Interpolate replaces each [expression!flags:spec] in text with its value, and
// [[ with [. Brackets that hold no valid expression stay as they are.
func (t *Thread) Interpolate(text string, locals Locals) (string, error) {
	if strings.IndexByte(text, '[') < 0 {
		return text, nil
	}
	return t.interpolate(text, "[", locals)
}

// InterpolateLine is Interpolate for dialogue and choices, which also have %%
// and %(name)s. Any other % stays as it is.
func (t *Thread) InterpolateLine(text string, locals Locals) (string, error) {
	if strings.IndexByte(text, '%') < 0 {
		return t.Interpolate(text, locals)
	}
	return t.interpolate(text, "[%", locals)
}

func (t *Thread) interpolate(text, openers string, locals Locals) (_ string, err error) {
	defer t.leave(t.enter(), &err)
	t.descend()
	const roomForValues = 16
	var b strings.Builder
	b.Grow(len(text) + roomForValues)
	for {
		i := strings.IndexAny(text, openers)
		if i < 0 {
			t.write(&b, text)
			return b.String(), nil
		}
		t.write(&b, text[:i])
		t.open(nil, locals)
		shown, length := t.substitute(text[i:])
		t.write(&b, shown)
		text = text[i+length:]
	}
}

// substitute returns what to show for the [ or % that s starts with, and how
// much of s that stands for.
func (t *Thread) substitute(s string) (shown string, length int) {
	if len(s) > 1 && s[1] == s[0] {
		return s[:1], 2
	}
	if s[0] == '%' {
		return t.substitutePercent(s)
	}
	if end := 1 + wordLength(s[1:]); strings.HasPrefix(s[end:], "]") && isName(s[1:end]) {
		if v := t.variable(s[1:end]); v != nil {
			return t.str(v), end + 1
		}
	}
	t.spend(min(len(s), maxFieldLength) / value.BytesPerStep)
	if content, ok := bracketed(s); ok {
		if f := t.field(content); f.expr != nil {
			return t.show(f), len(content) + len("[]")
		}
	}
	return s[:1], 1
}

func (t *Thread) substitutePercent(s string) (shown string, length int) {
	if name, format, length := percentField(s); name != "" {
		return t.percentValue(t.eval(t.field(name).expr.root), format), length
	}
	return s[:1], 1
}

// percentField reads the %(name)s that s starts with. The name is empty if there is none.
func percentField(s string) (name string, format spec, length int) {
	if rest, ok := strings.CutPrefix(s, "%("); ok {
		name := rest[:wordLength(rest)]
		c := cursor(rest[len(name):])
		if isName(name) && c.oneOf(")") != 0 {
			// With Python's space flag, "5%(about) did" would be a format.
			if spec := c.percentSpec("-+#0", nil); spec.verb != 0 {
				return name, spec, len(s) - len(c)
			}
		}
	}
	return "", format, 0
}

func (t *Thread) field(content string) *textField {
	f := t.fields[content]
	if f == nil {
		t.spend(parseSteps * len(content))
		if len(t.fields) >= maxCachedFields {
			clear(t.fields)
		}
		content = strings.Clone(content)
		f = parseField(content)
		put(&t.fields, content, f)
	}
	return f
}

// show evaluates a field. Its flags apply in a fixed order, and then its spec.
func (t *Thread) show(f *textField) string {
	locals := t.locals
	t.open(f.expr.unit, locals)
	v := t.eval(f.expr.root)
	if f.flags == "" {
		return t.format(v, f.spec)
	}
	has := func(flag byte) bool { return strings.IndexByte(f.flags, flag) >= 0 }
	if has('r') {
		v = t.convert(v, 'r')
	}
	s := t.str(v)
	t.spend(len(s))
	if has('t') && t.Translate != nil {
		s = t.Translate(s)
	}
	if has('i') {
		var err error
		t.depth += maxEvalDepth / maxCallDepth
		s, err = t.Interpolate(s, locals)
		t.pass(err)
		t.depth -= maxEvalDepth / maxCallDepth
	}
	if has('q') {
		s = strings.ReplaceAll(s, "{", "{{")
	}
	if has('u') {
		s = upper(s)
	}
	if has('l') {
		s = lower(s)
	}
	if _, size := utf8.DecodeRuneInString(s); has('c') {
		s = upper(s[:size]) + s[size:]
	}
	return t.format(value.Str(s), f.spec)
}
