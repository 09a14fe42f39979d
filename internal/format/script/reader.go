package script

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// scope is the settings that hold to the end of a block, and in those within.
type scope struct {
	offset    int    // Of `init offset`.
	inInit    bool   // The block runs before the story, at priority.
	priority  int    // With the offset added.
	paragraph string // What divides a monologue; empty if nothing does.
	label     string // The latest global label, which local names belong to.
}

// reader steps through the lines of one block, and through the words of each.
//
// An error is sticky: it moves the reader to the end of the line and silences
// what else is wrong with it. So a statement's parser is written as if nothing
// failed, and still reaches its block.
type reader struct {
	*parser
	scope
	rest Lines // The lines after this one, starting with its block.

	line   Line
	text   string // The source, up to the end of the statement.
	pos    int    // Always at a token, or at the end.
	last   int    // The end of the token before.
	failed bool

	afterFailure bool // The line before has failed.
	strays       int  // If the line begins a block that nothing opened, how many lines that has.
}

// next ends the line, and moves to the following one if there is one.
func (r *reader) next() bool {
	r.strays = r.finish()
	r.afterFailure = r.failed
	if r.rest = r.rest.code(); len(r.rest) == 0 || r.reported > maxFaults {
		return false
	}
	r.line, r.rest = r.rest[0], r.rest[1:]
	r.text, r.failed = r.src.Text[:r.line.CodeEnd], r.line.Broken
	r.moveTo(int(r.line.Code))
	return true
}

// nextIf moves past word if the following line starts with it.
func (r *reader) nextIf(word string) bool {
	after := r.rest[r.line.Inner:].code()
	return len(after) > 0 && r.firstWord(after[0]) == word && r.next() && r.keyword(word)
}

// finish reports what is left of the line, and a block that nothing has read.
// The lines of that block, which it counts, are read as if they were not indented.
func (r *reader) finish() (strays int) {
	if r.end(); !r.hasBlock() {
		return 0
	}
	if r.failed {
		r.takeBlock()
		return 0
	}
	block := r.rest[:r.line.Inner].code()
	if !block[0].Broken {
		r.faults.Add(diag.Errorf(r.src.Span(int(block[0].Code), int(block[0].CodeEnd)), "unexpected-indentation",
			"this line is indented further than the one above, which does not open a block; line the two up"))
	}
	r.line.Inner = 0
	return len(block)
}

func (r *reader) hasBlock() bool { return r.line.Inner > 0 }

// takeBlock returns the lines of the line's block, and passes over them.
func (r *reader) takeBlock() Lines {
	block := r.rest[:r.line.Inner]
	r.rest, r.line.Inner, r.strays = r.rest[r.line.Inner:], 0, 0
	return block
}

// skip passes over the rest of the line and its block.
func (r *reader) skip() {
	r.moveTo(len(r.text))
	r.takeBlock()
}

// inner returns a reader of the line's block.
func (r *reader) inner() *reader {
	return &reader{parser: r.parser, scope: r.scope, rest: r.takeBlock()}
}

// colon reads the colon that ends a line with a block.
func (r *reader) colon(what string) {
	switch {
	case r.accept(":"):
		if !r.atEnd() {
			r.fail(r.restSpan(), "expected-end", "nothing may follow the colon of %s; move this to a line of its own, indented further", what)
		}
	case r.atEnd():
		r.failWith(r.missingColon(what))
	default:
		r.expected("a colon (:)")
	}
}

func (r *reader) missingColon(what string) *diag.Diagnostic {
	d := diag.Errorf(r.src.Span(r.last, r.last), "missing-colon", "%s needs a colon (:) at the end of its line", what)
	d.Fix = &diag.Fix{Span: d.Span, Text: ":"}
	return d
}

// open reads the colon of a statement that must have a block.
func (r *reader) open(what string) {
	r.colon(what)
	if after := r.rest.code(); !r.hasBlock() && (len(after) == 0 || !after[0].Broken) {
		r.fail(r.span(), "empty-block", "%s has nothing under it; indent the lines that belong to it further than this one", what)
	}
}

// opens reports whether a statement that may have a block seems to have one.
func (r *reader) opens() bool { return r.peek() == ':' || r.hasBlock() }

// opensIf is opens for a statement that seldom has a block. Without a colon, the
// block counts only if its first word fits; otherwise it is indented by mistake.
func (r *reader) opensIf(fits func(word string) bool) bool {
	return r.peek() == ':' || r.hasBlock() && fits(r.firstWord(r.rest.code()[0]))
}

func (p *parser) firstWord(l Line) string { return p.src.Text[l.Code:wordEnd(p.src.Text, int(l.Code))] }

// moveTo ends a token at pos, and moves on to the next.
func (r *reader) moveTo(pos int) {
	r.last = pos
	for {
		pos = spaceEnd(r.text, pos)
		switch c := byteAt(r.text, pos); {
		case c == '#':
			pos = lineEnd(r.text, pos)
		case isBreak(c), c == '\\' && isBreak(byteAt(r.text, spaceEnd(r.text, pos+1))):
			pos++
		default:
			r.pos = pos
			return
		}
	}
}

// mark is a place in a line to come back to.
type mark struct{ pos, last int }

func (r *reader) mark() mark     { return mark{r.pos, r.last} }
func (r *reader) backTo(to mark) { r.pos, r.last = to.pos, to.last }

func (r *reader) atEnd() bool { return r.pos == len(r.text) }
func (r *reader) peek() byte  { return byteAt(r.text, r.pos) }

// span returns the place of the whole statement.
func (r *reader) span() diag.Span { return r.src.Span(int(r.line.Code), len(r.text)) }

// since returns the place of what has been read from start on.
func (r *reader) since(start int) diag.Span { return r.src.Span(start, max(start, r.last)) }

func (r *reader) restSpan() diag.Span { return r.src.Span(r.pos, len(r.text)) }

// tokenSpan returns the place of the word, string or character that comes next.
func (r *reader) tokenSpan() diag.Span {
	end := wordEnd(r.text, r.pos)
	if isQuote(r.peek()) {
		end, _ = stringEnd(r.text, r.pos)
	} else if end == r.pos {
		_, size := utf8.DecodeRuneInString(r.text[r.pos:])
		end += size
	}
	return r.src.Span(r.pos, end)
}

// accept reads symbol if it comes next.
func (r *reader) accept(symbol string) bool {
	if !strings.HasPrefix(r.text[r.pos:], symbol) {
		return false
	}
	r.moveTo(r.pos + len(symbol))
	return true
}

// peekWord returns the word that comes next, or "".
func (r *reader) peekWord() string {
	if isDigit(r.peek()) {
		return ""
	}
	return r.text[r.pos:wordEnd(r.text, r.pos)]
}

// keyword reads word if it comes next.
func (r *reader) keyword(word string) bool {
	return r.peek() == word[0] && r.peekWord() == word && r.accept(word)
}

// oneOf reads the one of words that comes next, or returns "".
func (r *reader) oneOf(words ...string) string {
	if word := r.peekWord(); slices.Contains(words, word) && r.accept(word) {
		return word
	}
	return ""
}

// name reads a word, which the message calls what if there is none.
// A name's accents are composed: one copied from a Mac's file name has them apart.
func (r *reader) name(what string) string {
	word := r.peekWord()
	if word == "" {
		r.expected(what)
	} else {
		r.accept(word)
	}
	return norm.NFC.String(word)
}

// dottedName reads words joined by dots.
func (r *reader) dottedName(what string) string {
	parts := []string{r.name(what)}
	for r.accept(".") {
		parts = append(parts, r.name("a name after the dot"))
	}
	return strings.Join(parts, ".")
}

// names reads words separated by commas.
func (r *reader) names(what string) []string {
	names := []string{r.name(what)}
	for r.accept(",") && r.peekWord() != "" {
		names = append(names, r.name(what))
	}
	return names
}

// clauses calls read after each of words that comes next. They may come in any
// order, but each only once.
func (r *reader) clauses(read func(word string), words ...string) {
	var seen uint
	for !r.atEnd() {
		start := r.pos
		word := r.oneOf(words...)
		if word == "" {
			if r.peekWord() != "" {
				r.end(words...)
			}
			return
		}
		bit := uint(1) << slices.Index(words, word)
		if seen&bit != 0 {
			r.repeated(r.since(start), word)
		}
		seen |= bit
		read(word)
	}
}
