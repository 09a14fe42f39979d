package translate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// message is an entry of a gettext PO file.
type message struct {
	context, id, text string
	fuzzy             bool
	previous          string   // The id that a fuzzy text was made for.
	notes             []string // Whole comment lines; they are written and not read.
	place             diag.Span
}

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func (m *message) write(b *strings.Builder) {
	for _, note := range m.notes {
		b.WriteString(diag.Printable(oneLine(note)) + "\n")
	}
	field := func(keyword, text string) { fmt.Fprintf(b, "%s \"%s\"\n", keyword, poEscapes.Replace(text)) }
	if m.fuzzy {
		b.WriteString("#, fuzzy\n")
	}
	if m.previous != "" {
		field("#| msgid", m.previous)
	}
	if m.context != "" {
		field("msgctxt", m.context)
	}
	field("msgid", m.id)
	field("msgstr", m.text)
	b.WriteByte('\n')
}

// poParser reads a PO file a line at a time.
type poParser struct {
	messages []*message
	open     *message
	answered bool     // The open message has its msgstr.
	parts    []string // Of the field being read, which may run over lines.
	field    *string
}

func parsePO(src *diag.Source) ([]*message, *diag.Diagnostic) {
	p := &poParser{open: &message{}}
	for at := 0; at < len(src.Text); at = nextLine(src.Text, at) {
		span := src.Span(at, lineEnd(src.Text, at))
		if problem := p.line(strings.TrimSpace(span.Content()), span); problem != "" {
			return nil, diag.Errorf(span, "bad-po", "%s", problem)
		}
	}
	if p.begin(); p.open.place.Source != nil {
		return nil, diag.Errorf(p.open.place, "bad-po", "this msgid has no msgstr; was the file copied whole?")
	}
	return p.messages, nil
}

// into ends the field being read, and starts another.
func (p *poParser) into(field *string) {
	if p.field != nil {
		*p.field = strings.Join(p.parts, "")
	}
	p.field, p.parts = field, nil
}

// begin starts a message, if the one before is complete.
func (p *poParser) begin() {
	if p.answered {
		p.into(nil)
		p.messages, p.open, p.answered = append(p.messages, p.open), &message{}, false
	}
}

// line reads one, and returns what is wrong with it.
func (p *poParser) line(line string, span diag.Span) (problem string) {
	if flags, ok := strings.CutPrefix(line, "#,"); ok {
		p.begin()
		p.open.fuzzy = p.open.fuzzy || slices.Contains(strings.Fields(strings.ReplaceAll(flags, ",", " ")), "fuzzy")
		return ""
	}
	if strings.HasPrefix(line, "#~") && p.open.place.Source == nil {
		p.into(nil)
		p.open = &message{} // Its flags were those of an obsolete message.
	}
	line, previous := strings.CutPrefix(line, "#|")
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return ""
	}
	quote := strings.IndexByte(line, '"')
	if quote < 0 {
		return "this is not a line of a PO file: expected msgctxt, msgid or msgstr, and a string"
	}
	if problem := p.keyword(strings.TrimSpace(line[:quote]), previous, span); problem != "" {
		return problem
	}
	text, err := strconv.Unquote(strings.NewReplacer(`\\`, `\\`, `\'`, `'`).Replace(line[quote:]))
	if err != nil {
		return `this string is not closed, or has a quotation mark or a backslash that needs a \ before it`
	}
	p.parts = append(p.parts, strings.ToValidUTF8(text, "\uFFFD"))
	return ""
}

func (p *poParser) keyword(word string, previous bool, span diag.Span) (problem string) {
	if word != "" && !strings.HasPrefix(word, "msgstr") {
		p.begin()
	}
	switch m := p.open; {
	case word == "" && p.field == nil:
		return "this string follows no msgctxt, msgid or msgstr"
	case word == "":
	case previous && word == "msgid":
		p.into(&m.previous)
	case previous, word == "msgid_plural", p.answered && strings.HasPrefix(word, "msgstr["):
		p.into(new(string))
	case word == "msgctxt":
		p.into(&m.context)
	case word == "msgid" && m.place.Source == nil:
		m.place = span
		p.into(&m.id)
	case (word == "msgstr" || word == "msgstr[0]") && m.place.Source != nil && !p.answered:
		p.answered = true
		p.into(&m.text)
	default:
		return fmt.Sprintf("%.40q is not expected here; each msgid has one msgstr after it", word)
	}
	return ""
}
