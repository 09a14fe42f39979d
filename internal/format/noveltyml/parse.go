package noveltyml

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
)

// Limits on one file.
const (
	maxNesting = 64
	maxFaults  = 100
)

// Element is a tag with what it holds. Text between tags means nothing, and is dropped.
type Element struct {
	Tag        string
	Span       diag.Span // From its start tag to the end of its end tag.
	Open       diag.Span // Its start tag.
	Empty      bool      // The start tag closes it.
	Attributes []Attribute
	Children   []*Element
}

// Attribute is a name and its value.
type Attribute struct {
	Name, Value string
	Span        diag.Span
	ValueSpan   diag.Span // Within the quotation marks, if there are any.
}

// Attribute returns the attribute of a name, or nil.
func (e *Element) Attribute(name string) *Attribute {
	for i := range e.Attributes {
		if e.Attributes[i].Name == name {
			return &e.Attributes[i]
		}
	}
	return nil
}

// tagSpan returns the name in the start tag.
func (e *Element) tagSpan() diag.Span {
	start := int(e.Open.Start) + len("<")
	return e.Open.Source.Span(start, start+len(e.Tag))
}

// Parse reads markup as XML whose values may go unquoted. It returns the root element,
// or one with no tag that holds them if there are several or none. After a fault it
// reads on, so the result is never nil.
func Parse(source *diag.Source) (*Element, diag.List) {
	top := &Element{Span: source.Whole(), Open: source.Span(0, 0)}
	p := &parser{source: source, text: source.Text, open: []*Element{top}}
	for p.at < len(p.text) && len(p.faults) < maxFaults {
		p.next()
	}
	for len(p.open) > 1 {
		p.abandon()
	}
	if len(top.Children) == 1 {
		return top.Children[0], p.faults
	}
	return top, p.faults
}

type parser struct {
	source *diag.Source
	text   string
	at     int
	open   []*Element // From the outermost.
	faults diag.List
}

func (p *parser) fail(span diag.Span, format string, args ...any) {
	p.faults.Add(diag.Errorf(span, "bad-markup", format, args...))
}

func (p *parser) since(start int) diag.Span { return p.source.Span(start, p.at) }

// take passes over a prefix, if it is next.
func (p *parser) take(prefix string) bool {
	found := strings.HasPrefix(p.text[p.at:], prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

// run passes over the characters that pass a test, and returns them.
func (p *parser) run(test func(rune) bool) string {
	rest := p.text[p.at:]
	n := len(rest) - len(strings.TrimLeftFunc(rest, test))
	p.at += n
	return rest[:n]
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.:", r)
}

func (p *parser) next() {
	start := p.at
	if words := strings.TrimSpace(p.run(func(r rune) bool { return r != '<' })); words != "" {
		start += strings.Index(p.text[start:], words)
		line, _, _ := strings.Cut(words, "\n")
		p.faults.Add(diag.Warningf(p.source.Span(start, start+len(strings.TrimSpace(line))), "bad-markup",
			"text between tags is left out; words to show go in the attribute text"))
	}
	for _, ends := range [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}} {
		if start = p.at; p.take(ends[0]) {
			n := strings.Index(p.text[p.at:], ends[1])
			if n < 0 {
				p.fail(p.since(start), "this %s has no %s", ends[0], ends[1])
				p.at, p.open = len(p.text), p.open[:1]
			} else {
				p.at += n + len(ends[1])
			}
			return
		}
	}
	if p.take("</") {
		p.endTag(start)
	} else if p.take("<") {
		p.startTag(start)
	}
}

// abandon ends the innermost element, which has no end tag.
func (p *parser) abandon() {
	e := p.open[len(p.open)-1]
	p.fail(e.tagSpan(), "<%s> is never closed; end it with /> or </%[1]s>", e.Tag)
	p.open = p.open[:len(p.open)-1]
}

func (p *parser) endTag(start int) {
	tag := p.run(inName)
	if p.run(unicode.IsSpace); !p.take(">") {
		p.fail(p.since(start), "this end tag has no >")
	}
	inner := p.open[len(p.open)-1]
	isOpen := slices.ContainsFunc(p.open[1:], func(e *Element) bool { return e.Tag == tag })
	switch {
	case isOpen:
		for ; inner.Tag != tag; inner = p.open[len(p.open)-1] {
			p.abandon()
		}
	case len(p.open) == 1:
		p.fail(p.since(start), "</%s> closes nothing", tag)
		return
	default:
		p.faults.Add(diag.Errorf(p.since(start), "bad-markup", "</%s> does not close <%s>", tag, inner.Tag).Note(inner.tagSpan(), "it begins here"))
		if diag.Closest(tag, []string{inner.Tag}) == "" {
			return
		}
	}
	inner.Span, p.open = p.since(int(inner.Open.Start)), p.open[:len(p.open)-1]
}

func (p *parser) startTag(start int) {
	e := &Element{Tag: p.run(inName)}
	if e.Tag == "" {
		p.fail(p.since(start), "a tag's name must follow <")
		p.run(func(r rune) bool { return r != '<' })
		return
	}
	p.attributes(e, start)
	e.Open = p.since(start)
	e.Span = e.Open
	if len(p.open) > maxNesting {
		p.fail(e.tagSpan(), "tags are nested more than %d deep", maxNesting)
		p.at, p.open = len(p.text), p.open[:1]
		return
	}
	parent := p.open[len(p.open)-1]
	if parent.Children = append(parent.Children, e); !e.Empty {
		p.open = append(p.open, e)
	}
}

// maxAttributes is several times what any tag has.
const maxAttributes = 200

// attributes reads the rest of the start tag that began at start.
func (p *parser) attributes(e *Element, start int) {
	for len(p.faults) < maxFaults {
		p.run(unicode.IsSpace)
		if e.Empty = p.take("/>"); e.Empty || p.take(">") {
			return
		}
		if p.at == len(p.text) || p.text[p.at] == '<' {
			p.fail(p.source.Span(start, start+len("<")+len(e.Tag)), "this tag has no >")
			e.Empty = true
			return
		}
		switch a, ok := p.attribute(); {
		case !ok:
		case e.Attribute(a.Name) != nil:
			p.fail(a.Span, "<%s> has %s twice", e.Tag, a.Name)
		case len(e.Attributes) == maxAttributes:
			p.fail(a.Span, "a tag has at most %d attributes", maxAttributes)
		default:
			e.Attributes = append(e.Attributes, a)
		}
	}
}

func (p *parser) attribute() (a Attribute, ok bool) {
	start := p.at
	if a.Name = p.run(inName); a.Name == "" {
		r, n := utf8.DecodeRuneInString(p.text[p.at:])
		p.at += n
		p.fail(p.since(start), "%q cannot stand here; a value with spaces needs quotation marks", r)
		p.bare()
		return a, false
	}
	name := p.since(start)
	if p.run(unicode.IsSpace); !p.take("=") {
		p.fail(name, `%s has no value; write %[1]s="..."`, a.Name)
		return a, false
	}
	p.run(unicode.IsSpace)
	if a.ValueSpan, ok = p.value(name); ok {
		a.Value, a.Span = p.unescape(a.ValueSpan), p.since(start)
	}
	return a, ok
}

func (p *parser) value(name diag.Span) (diag.Span, bool) {
	start := p.at
	if !p.take(`"`) && !p.take("'") {
		p.bare()
		switch span := p.since(start); {
		case p.at == start:
			p.fail(name, "%s has no value", name.Content())
		case strings.ContainsAny(span.Content(), "“”‘’„"):
			p.fail(span, `these quotation marks are curly; write plain ones (")`)
		default:
			return span, true
		}
		return diag.Span{}, false
	}
	rest := p.text[p.at:]
	end := strings.IndexByte(rest, p.text[start])
	// A mark that a word follows has opened the next value.
	if end >= 0 && (end+1 == len(rest) || !strings.HasSuffix(rest[:end], "=") || strings.ContainsRune(" \t\r\n/>", rune(rest[end+1]))) {
		p.at += end + 1
		return p.source.Span(start+1, p.at-1), true
	}
	p.fail(name, "the value of %s has no closing quotation mark", name.Content())
	p.run(func(r rune) bool { return r != '>' && r != '<' })
	if strings.HasPrefix(p.text[p.at-1:], "/>") {
		p.at--
	}
	return diag.Span{}, false
}

// bare passes over a value that has no quotation marks.
func (p *parser) bare() {
	start := p.at
	p.run(func(r rune) bool { return !unicode.IsSpace(r) && r != '>' && r != '<' })
	if p.at > start && strings.HasPrefix(p.text[p.at-1:], "/>") {
		p.at--
	}
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

// longestReference is the length of &#x10FFFF; with room for leading zeros.
const longestReference = 16

// unescape returns a value as XML reads it, except that a lone & stands for itself.
func (p *parser) unescape(span diag.Span) string {
	var plain strings.Builder
	rest := lineEnds.Replace(span.Content())
	for {
		before, after, found := strings.Cut(rest, "&")
		if plain.WriteString(before); !found {
			return plain.String()
		}
		name, _, ended := strings.Cut(after[:min(len(after), longestReference)], ";")
		if r, ok := reference(name); ok && ended {
			plain.WriteRune(r)
			rest = after[len(name)+1:]
			continue
		}
		if ended && strings.HasPrefix(name, "#") && len(p.faults) < maxFaults {
			p.fail(span, "&%s; is no character", name)
		}
		plain.WriteByte('&')
		rest = after
	}
}

func reference(name string) (rune, bool) {
	if i := slices.Index([]string{"lt", "gt", "amp", "quot", "apos"}, name); i >= 0 {
		return rune(`<>&"'`[i]), true
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(strings.ToLower(digits), "x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseInt(digits, base, 32)
	return rune(n), numeric && err == nil && n > 0 && utf8.ValidRune(rune(n))
}
