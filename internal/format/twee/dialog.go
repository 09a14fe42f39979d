package twee

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/tiled"
)

const (
	usualReveal = 500 * time.Millisecond
	longestWait = time.Hour
)

// dialog is a passage of an adventure.
type dialog struct {
	*passage
	once       bool
	condition  []term
	macros     []macro
	paragraphs []*paragraph
	links      []link
}

// term is one test of a condition.
type term struct {
	diag.Span
	test, subject string
	negated       bool
}

type macro struct {
	diag.Span
	key, value string
	amount     int
}

type paragraph struct {
	diag.Span
	condition      []term
	lines          []line
	voice          string // The name of a character, less its namespace.
	centred, fades bool
	after, reveal  time.Duration
}

type link struct {
	diag.Span
	condition            []term
	label, target        string
	back, exit, mainMenu bool
	to                   tiled.Destination // If it has a level.
}

func (b *book) readDialog(p *passage) *dialog {
	d := &dialog{passage: p, once: slices.Contains(p.tags, "once")}
	header, body := p.splitHeader()
	for _, l := range header {
		b.readHeaderLine(d, l)
	}
	r := bodyReader{book: b, dialog: d}
	for _, l := range body {
		r.read(line{l.Span, strings.TrimSpace(l.text)})
	}
	d.paragraphs = slices.DeleteFunc(d.paragraphs, func(p *paragraph) bool { return textOf(p.lines) == "" })
	return d
}

var headerKeys = strings.Fields("if unless setFact addItem takeItem addMoney takeMoney playMusic changeCharacterSpeed")

func (b *book) readHeaderLine(d *dialog, l line) {
	key, text, ok := strings.Cut(l.text, ":")
	m := macro{Span: l.Span, key: strings.TrimSpace(key), value: strings.TrimSpace(text)}
	switch {
	case !ok:
		b.fail(l.Span, "unknown-macro", "in %q, a line above -- must be a condition or a macro, such as `addItem: Oar`", d.name)
	case !slices.Contains(headerKeys, m.key):
		b.fail(l.Span, "unknown-macro", "in %q, there is no macro %q", d.name, m.key)
		b.suggest(m.key, headerKeys)
	case m.key == "if", m.key == "unless":
		d.condition = append(d.condition, b.readCondition(l.Span, m.value, m.key == "unless")...)
	case m.value == "" && m.key != "playMusic":
		b.fail(l.Span, "bad-macro", "%s needs a value", m.key)
	default:
		if m.key == "changeCharacterSpeed" || strings.HasSuffix(m.key, "Money") {
			m.amount = b.readAmount(l.Span, m.key, m.value)
		}
		d.macros = append(d.macros, m)
	}
}

func (b *book) readAmount(at diag.Span, key, text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	switch {
	case !strings.HasSuffix(key, "Money") && err != nil:
		b.fail(at, "bad-macro", "%s takes a whole number, not %q", key, text)
	case strings.HasSuffix(key, "Money") && (err != nil || n < 0):
		b.fail(at, "bad-macro", "%s takes a whole number of cents, such as 250, not %q", key, text)
	}
	return int(n)
}

// cutWord returns the first word of some text, and the rest.
func cutWord(text string) (word, rest string) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return "", ""
	}
	return words[0], strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), words[0]))
}

func (b *book) readCondition(at diag.Span, text string, negate bool) []term {
	var terms []term
	for part := range strings.SplitSeq(text, "&&") {
		part, negated := strings.CutPrefix(strings.TrimSpace(part), "!")
		t := term{Span: at, negated: negated != negate}
		switch t.test, t.subject = cutWord(part); {
		case strings.Contains(part, "||"):
			b.fail(at, "bad-condition", "a condition cannot use ||; only && joins its terms")
			t.subject = ""
		case t.subject == "" || !slices.Contains([]string{"fact", "hasItem", "hasMoney"}, t.test):
			b.fail(at, "bad-condition", "a condition is `fact NAME`, `hasItem NAME` or `hasMoney CENTS`, not %q", part)
			t.subject = ""
		case t.test == "hasMoney":
			t.subject = strconv.Itoa(b.readAmount(at, t.test, t.subject))
		}
		terms = append(terms, t)
	}
	return terms
}

type bodyReader struct {
	*book
	*dialog
	open    *paragraph
	inBlock bool // A modifier opened it, so a blank line does not end it.
}

var linkLine = regexp.MustCompile(`^(?:>\s*)?(?:\{([^{}]*)\}\s*)?\[\[(.*)\]\](.*)$`)

func (r *bodyReader) read(l line) {
	switch m := linkLine.FindStringSubmatch(l.text); {
	case m != nil:
		r.readLink(l.Span, m[1], m[2], m[3])
	case strings.HasPrefix(l.text, "[") && strings.HasSuffix(l.text, "]"):
		for modifier := range strings.SplitSeq(l.text[1:len(l.text)-1], ",") {
			r.modify(l.Span, strings.TrimSpace(modifier))
		}
	case l.text == "" && !r.inBlock:
		r.open = nil
	default:
		if r.open == nil {
			r.begin(nil, false)
		}
		if r.open.Source == nil && l.text != "" {
			r.open.Span = l.Span
		}
		r.open.lines = append(r.open.lines, l)
	}
}

func (r *bodyReader) begin(condition []term, block bool) {
	r.open, r.inBlock = &paragraph{condition: condition, voice: "line", reveal: usualReveal}, block
	r.paragraphs = append(r.paragraphs, r.open)
}

func (r *bodyReader) modify(at diag.Span, modifier string) {
	switch word, rest := cutWord(modifier); {
	case word == "if", word == "unless":
		r.begin(r.readCondition(at, rest, word == "unless"), true)
	case modifier == "else" && (r.open == nil || r.open.condition == nil):
		r.fail(at, "bad-modifier", "[else] must follow an [if] or an [unless], with no [continue] between")
	case modifier == "else":
		opposite := slices.Clone(r.open.condition)
		for i := range opposite {
			opposite[i].negated = !opposite[i].negated
		}
		r.begin(opposite, true)
	case modifier == "continue":
		if !r.inBlock {
			r.fail(at, "bad-modifier", "there is no block for this [continue] to end")
		}
		r.open, r.inBlock = nil, false
	default:
		if !r.inBlock {
			r.begin(nil, true)
		}
		r.restyle(at, modifier)
	}
}

func (r *bodyReader) restyle(at diag.Span, modifier string) {
	word, rest := cutWord(modifier)
	switch effect, length := cutWord(rest); {
	case modifier == "h1":
		r.open.voice = "heading"
	case modifier == "hint", modifier == "fear":
		r.open.voice = modifier
	case modifier == "center":
		r.open.centred = true
	case word == "after":
		r.open.after = r.readDuration(at, rest)
	case word == "effect" && slices.Contains([]string{"typing", "fade-in", "default"}, effect):
		r.open.fades, r.open.reveal = effect == "fade-in", r.readDuration(at, cmp.Or(length, usualReveal.String()))
	case word == "effect":
		r.fail(at, "bad-modifier", "the effects are typing, fade-in and default, not %q", effect)
	default:
		r.fail(at, "bad-modifier", "in %q, there is no modifier %q", r.name, modifier)
		r.suggest(word, strings.Fields("h1 hint fear center after effect if unless else continue"))
	}
}

func (b *book) readDuration(at diag.Span, text string) time.Duration {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > longestWait {
		b.fail(at, "bad-modifier", "a time is written as 2s or 750ms, and is at most an hour; %q is not one", text)
	}
	return d
}

func (r *bodyReader) readLink(at diag.Span, tags, inside, after string) {
	k := link{Span: at}
	if k.label, k.target = splitLink(inside); after != "" || strings.Contains(inside, "]]") {
		r.fail(at, "bad-link", "a link must have its line to itself")
		return
	}
	if r.inBlock {
		k.condition = r.open.condition
	}
	if level, ok := strings.CutPrefix(strings.TrimSpace(tags), "level:"); ok {
		if k.to, ok = tiled.ParseDestination(level); !ok {
			r.fail(at, "bad-link", "write {level:NAME} or {level:NAME,N}, with no other tag")
			return
		}
		tags = ""
	}
	for tag := range strings.FieldsSeq(tags) {
		if flag := map[string]*bool{"back": &k.back, "exit": &k.exit, "main-menu": &k.mainMenu}[tag]; flag != nil {
			*flag = true
		} else {
			r.fail(at, "bad-link", "a link's tags are back, exit and main-menu, or else level:NAME alone; not %q", tag)
		}
	}
	r.links = append(r.links, k)
}
