package twee

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

// maxEmbedded bounds the text that passages bring into one another, in bytes.
const maxEmbedded = 8 << 20

// pageReader reads a passage into the steps and the choices of a page.
type pageReader struct {
	*chapbook
	page    *page
	within  []*passage // Those being read, the page's own first.
	joining bool       // The next text continues the last.
}

// section is the text under one line of modifiers.
type section struct {
	guard, align string
	lines        []line

	hidden, joins, always bool
}

func (r *pageReader) name() string { return r.within[len(r.within)-1].name }

func (r *pageReader) readPassage(p *passage, guard string) {
	r.within = append(r.within, p)
	defer func() { r.within = r.within[:len(r.within)-1] }()
	if r.plain {
		r.readSection(section{lines: p.lines})
		return
	}
	header, body := p.splitHeader()
	for _, l := range header {
		r.readAssignment(l, guard)
	}
	r.readBody(body, guard)
}

func (r *pageReader) do(at diag.Span, guard, format string, args ...any) {
	r.page.steps = append(r.page.steps, step{Span: at, guard: guard, code: fmt.Sprintf(format, args...)})
}

func (r *pageReader) newFlag() string {
	r.flags++
	return "twine.flag_" + strconv.Itoa(r.flags)
}

// translate reads some JavaScript, and reports what it cannot follow.
func (r *pageReader) translate(at diag.Span, text string, read func(*translator)) bool {
	var unset []string
	t := newTranslator(text, func(path string) (code, error) {
		c, err := r.resolve(path)
		if c.text == "" && err == nil {
			c.text, unset = "None", append(unset, path)
		}
		return c, err
	})
	if read(t); t.err != nil {
		r.fail(at, "unsupported", "the passage %q has JavaScript that Novella does not run: %v", r.name(), t.err)
		return false
	}
	for _, path := range unset {
		r.warn(at, "undefined-name", "no passage sets %s, which %q reads", path, r.name())
	}
	r.usesJS = true
	return true
}

var die = regexp.MustCompile(`^random\.d([1-9]\d{0,3})$`)

// resolve returns a variable or a lookup. Its text is empty if there is none.
func (r *pageReader) resolve(path string) (code, error) {
	if name, keys := r.variable(path); name != "" {
		for _, key := range keys {
			name = "js.get(" + name + ", " + emit.Literal(key) + ")"
		}
		return code{text: name}, nil
	}
	if m := die.FindStringSubmatch(path); m != nil {
		return code{text: "random(1, " + m[1] + ")", kind: numberKind}, nil
	}
	switch path {
	case "random.coinFlip":
		return code{text: "(random(0, 1) == 1)", kind: truthKind}, nil
	case "random.fraction":
		return code{text: "random()", kind: numberKind}, nil
	case "story.name":
		return code{text: emit.Literal(r.title), kind: textKind}, nil
	case "passage.name":
		return code{text: emit.Literal(r.page.name), kind: textKind}, nil
	case "passage.visits":
		return code{text: "twine.visits." + r.counters.name(r.page.name, strings.ToLower(r.page.name)), kind: numberKind}, nil
	case "passage.from":
		r.usesPrevious = true
		return code{text: "twine.previous"}, nil
	case "trail":
		r.usesTrail = true
		return code{text: "trail"}, nil
	}
	if first, _, _ := strings.Cut(path, "."); slices.Contains([]string{"now", "browser", "engine", "window", "document", "Date"}, first) {
		return code{}, errLookup
	}
	return code{}, nil
}

// target returns what a script assigns to, to set a dotted name.
func (r *pageReader) target(path string) string {
	name, keys := r.variable(path)
	for _, key := range keys {
		name += "[" + emit.Literal(key) + "]"
	}
	return name
}

func (r *pageReader) readAssignment(l line, guard string) {
	m := assignment.FindStringSubmatch(l.text)
	switch {
	case m == nil:
		r.fail(l.Span, "bad-twee", "in %q, a line above -- must be `name: value` or `name (condition): value`", r.name())
	case strings.HasPrefix(m[1], "sound."):
	case strings.HasPrefix(m[1], "config."):
		if !r.warnedOfConfig {
			r.warn(l.Span, "unsupported", "Chapbook's config settings, as in %q, are left out; a script can set the theme", r.name())
		}
		r.warnedOfConfig = true
	default:
		r.translate(l.Span, m[2], func(t *translator) {
			if t.take("(") {
				guard = both(guard, t.expression().asTruth())
				t.expect(")")
			}
			t.expect(":")
			r.do(l.Span, guard, "$ %s = %s", r.target(m[1]), t.whole().text)
		})
	}
}

var (
	modifierLine = regexp.MustCompile(`^\[([^\[].*)\]$`)
	oneModifier  = regexp.MustCompile(`(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^;])+`)
	knownWords   = regexp.MustCompile(`(?i)^(?:(?:if|unless|ifalways|ifnever|after)[\s\pZ].+|ifalways|ifnever|else|continued?|cont'd|cont|append|` +
		`(?:align[\s\pZ]+)?(?:left|center|right)|note(?:\s.*)?|n\.b\.|todo|fixme|javascript|css)$`)
)

// modifiersOf returns the modifiers of a line, or nil if it is text.
func modifiersOf(text string) []string {
	m := modifierLine.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return nil
	}
	modifiers := oneModifier.FindAllString(m[1], -1)
	for i := range modifiers {
		if modifiers[i] = strings.TrimSpace(modifiers[i]); !knownWords.MatchString(modifiers[i]) {
			return nil
		}
	}
	return modifiers
}

// changesState finds the inserts that may set a variable in the middle of a page.
var changesState = regexp.MustCompile(`\{\s*(?:embed passage|reveal link|[a-z ]+ for)\s*:`)

// longestLine is needed because some Markdown takes time by the square of its length.
const longestLine = 100_000

func (r *pageReader) readBody(body []line, outer string) {
	changing := len(r.within) > 1 || changesState.MatchString(textOf(body))
	s, last := section{guard: outer}, ""
	for _, l := range body {
		if len(l.text) > longestLine {
			r.fail(l.Span, "too-large", "a line of a passage may have at most %d bytes; split it", longestLine)
			continue
		}
		modifiers := modifiersOf(l.text)
		if modifiers == nil {
			s.lines = append(s.lines, l)
			continue
		}
		r.readSection(s)
		s = section{guard: outer}
		for _, modifier := range modifiers {
			if test := r.modify(l.Span, &s, modifier, last); test != "" {
				if changing || strings.Contains(test, "random(") { // Links are tested later, and must agree.
					flag := r.newFlag()
					r.do(l.Span, "", "$ %s = %s", flag, both(s.guard, test))
					test = flag
				}
				s.guard, last = both(s.guard, test), test
			}
		}
	}
	r.readSection(s)
}

// modify applies a modifier, and returns its condition if it has one.
func (r *pageReader) modify(at diag.Span, s *section, modifier, last string) (test string) {
	word, rest := cutWord(modifier)
	switch word = strings.ToLower(word); word {
	case "if", "unless":
		r.translate(at, rest, func(t *translator) { test = t.whole().asTruth() })
		if word == "unless" {
			test = "(not " + test + ")"
		}
	case "ifalways", "ifnever":
		return emit.Boolean(word == "ifalways")
	case "else":
		if s.always = s.guard == ""; last == "" {
			r.fail(at, "bad-modifier", "in %q, [else] follows no [if] or [unless]", r.name())
		}
		return "(not " + last + ")"
	case "after":
		if _, err := strconv.Atoi(rest); err == nil {
			rest += "ms"
		}
		length := strings.NewReplacer(" ", "", "milliseconds", "ms", "seconds", "s", "second", "s", "minutes", "m", "minute", "m").Replace(rest)
		r.do(at, s.guard, "pause %s", seconds(r.readDuration(at, length)))
	case "append":
		s.joins = true
	case "align", "left", "center", "right":
		s.align = map[string]string{"center": "0.5", "right": "1.0"}[strings.ToLower(cmp.Or(rest, word))]
	case "javascript":
		s.hidden = true
		r.fail(at, "unsupported", "the passage %q has JavaScript, which Novella does not run", r.name())
	case "css":
		s.hidden = true
		r.warn(at, "unsupported", "the passage %q has CSS, which Novella leaves out", r.name())
	case "note", "n.b.", "todo", "fixme":
		s.hidden = true
	}
	return test
}

// A link or an insert goes through Markdown as a number between two private characters.
const tokenStart, tokenEnd = "\uE000", "\uE001"

var (
	linkOrInsert = regexp.MustCompile(`\[\[.+?\]\]|\\\{|\{(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^{}'"])+\}`)
	tokenMark    = regexp.MustCompile(tokenStart + `(\d+)` + tokenEnd)
	listOfLinks  = regexp.MustCompile(`^\s*(?:\d+\.)?(?:[\s>*_+,|-]|` + tokenMark.String() + `)*$`)
	blankLines   = regexp.MustCompile(`\n\s*\n`)
	anyTag       = regexp.MustCompile(`\{\{|\{[^{}]*\}`)
)

// token is a link or an insert.
type token struct {
	text   string // What stands for it in its paragraph.
	isLink bool
	splits bool               // It brings paragraphs of its own.
	act    func(guard string) // It may be nil.
}

func (r *pageReader) readSection(s section) {
	first := slices.IndexFunc(s.lines, func(l line) bool { return !isBlank(l.text) })
	if s.hidden || first < 0 {
		return
	}
	var tokens []token
	rows := make([]string, len(s.lines))
	for i, l := range s.lines {
		rows[i] = r.tokenise(l, &tokens)
	}
	var blocks []string
	if source := strings.Join(rows, "\n"); r.plain {
		blocks = plainParagraphs(source, r.format)
	} else {
		blocks = paragraphs(source, func(file, alt string) string { return r.image(s.lines[first].Span, file, alt) })
	}
	starts := paragraphStarts(s.lines)
	for i, block := range blocks {
		if i == 0 && s.joins {
			block, r.joining = " "+block, true
		}
		r.readParagraph(step{Span: starts[min(i, len(starts)-1)], guard: s.guard, align: s.align, always: s.always}, block, tokens)
	}
}

func paragraphStarts(lines []line) (starts []diag.Span) {
	for i, l := range lines {
		if !isBlank(l.text) && (i == 0 || isBlank(lines[i-1].text)) {
			starts = append(starts, l.Span)
		}
	}
	return starts
}

// tokenise returns a line with marks for its links and inserts. A line of links
// alone leaves the text, as the menu shows them.
func (r *pageReader) tokenise(l line, tokens *[]token) string {
	first := len(*tokens)
	text := strings.NewReplacer(tokenStart, "", tokenEnd, "").Replace(l.text)
	if r.plain {
		text = strings.TrimRight(text, " \t")
	}
	text = linkOrInsert.ReplaceAllStringFunc(text, func(found string) string {
		t, ok := r.tokenOf(l.Span, found)
		if !ok {
			return found
		}
		*tokens = append(*tokens, t)
		return tokenStart + strconv.Itoa(len(*tokens)-1) + tokenEnd
	})
	own := (*tokens)[first:]
	if len(own) == 0 || slices.ContainsFunc(own, func(t token) bool { return !t.isLink }) || !listOfLinks.MatchString(text) {
		return text
	}
	for i := range own {
		own[i].text = ""
	}
	return strings.Join(tokenMark.FindAllString(text, -1), "")
}

func (r *pageReader) readParagraph(s step, block string, tokens []token) {
	var acts []func(string)
	flush := func() {
		r.say(s)
		for _, act := range acts {
			act(s.guard)
		}
		s.text, acts = "", nil
	}
	at := 0
	for _, m := range tokenMark.FindAllStringSubmatchIndex(block, -1) {
		n, _ := strconv.Atoi(block[m[2]:m[3]])
		if n >= len(tokens) {
			continue // A character reference spelt the mark.
		}
		t := tokens[n]
		if s.text, at = s.text+block[at:m[0]]+t.text, m[1]; t.splits {
			inline := !showsNothing(s.text)
			flush()
			r.joining = r.joining || inline
			t.act(s.guard)
			r.joining = true
		} else if t.act != nil {
			acts = append(acts, t.act)
		}
	}
	s.text = strings.TrimRight(s.text+block[at:], " \n")
	flush()
	r.joining = false
}

func showsNothing(text string) bool {
	return isBlank(anyTag.ReplaceAllStringFunc(text, func(tag string) string {
		if tag == "{{" || strings.HasPrefix(tag, "{image=") {
			return tag
		}
		return ""
	}))
}

// say adds a paragraph, or more of the last one.
func (r *pageReader) say(s step) {
	if showsNothing(s.text) {
		return
	}
	steps := r.page.steps
	// A line can be extended only if one is sure to be there.
	s.joins = r.joining && slices.ContainsFunc(steps, func(before step) bool {
		return before.text != "" && (before.always || strings.HasPrefix(s.guard, before.guard))
	})
	r.joining = false
	if n := len(steps) - 1; s.joins && steps[n].text != "" && steps[n].guard == s.guard {
		steps[n].text += s.text
		return
	}
	if !s.joins {
		s.text = strings.TrimLeft(s.text, " \n")
	}
	r.page.steps = append(r.page.steps, s)
}
