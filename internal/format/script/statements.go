package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// keyword is a word that begins a statement.
type keyword struct {
	read   func(*reader) // Starts after the word.
	yields yielding
}

// yielding says when a keyword gives way to a speaker of the same name.
type yielding uint8

const (
	never      yielding = iota
	toBareLine          // When text follows at once: attributes would be ambiguous.
	toAnyLine           // Whenever the line reads as dialogue.
)

func keywords(renpy bool) map[string]keyword {
	table := map[string]keyword{
		"label":        {read: (*reader).labelStatement},
		"jump":         {read: (*reader).jump},
		"call":         {read: (*reader).call},
		"return":       {read: (*reader).returnStatement},
		"menu":         {read: (*reader).menu},
		"if":           {read: (*reader).ifStatement},
		"elif":         {read: (*reader).strayBranch},
		"else":         {read: (*reader).strayBranch},
		"while":        {read: (*reader).while},
		"pass":         {read: (*reader).pass},
		"python":       {read: (*reader).pythonBlock},
		"init":         {read: (*reader).initStatement},
		"define":       {read: (*reader).defineStatement},
		"default":      {read: (*reader).defaultStatement},
		"image":        {read: (*reader).image},
		"layeredimage": {read: (*reader).layeredImage},
		"transform":    {read: (*reader).transform},
		"screen":       {read: (*reader).screen},
		"style":        {read: (*reader).style},
		"show":         {read: (*reader).show},
		"scene":        {read: (*reader).scene},
		"hide":         {read: (*reader).hide},
		"with":         {read: (*reader).withStatement},
		"pause":        {read: (*reader).pause},
		"play":         {read: (*reader).play},
		"queue":        {read: (*reader).queue},
		"voice":        {read: (*reader).voice},
		"stop":         {(*reader).stop, toBareLine},
		"camera":       {(*reader).camera, toBareLine},
		"window":       {(*reader).window, toBareLine},
		"nvl":          {(*reader).nvl, toBareLine},
		"rpy":          {(*reader).rpy, toBareLine},
		"translate":    {(*reader).translate, toBareLine},
		"testcase":     {(*reader).testcase, toBareLine},
	}
	if !renpy {
		maps.Copy(table, novellaKeywords())
	}
	return table
}

// statements reads all the lines of r.
func (r *reader) statements() story.Block {
	start := len(r.pending)
	for r.next() {
		r.statement()
	}
	return r.collect(start)
}

// body reads the line's block as statements.
func (r *reader) body() story.Block { return r.inner().statements() }

// collect removes and returns the statements emitted from start on.
func (p *parser) collect(start int) story.Block {
	block := append(story.Block(nil), p.pending[start:]...)
	p.pending = p.pending[:start]
	return block
}

func (r *reader) at() story.At { return story.At{Span: r.span()} }

// emit ends the line, and adds s to the block unless the line has failed.
func (r *reader) emit(s story.Statement) {
	if r.end(); !r.failed {
		r.keep(s)
	}
}

// keep adds s whatever is wrong with its own line, since it may hold labels.
func (r *reader) keep(s story.Statement) { r.pending = append(r.pending, s) }

func (r *reader) statement() {
	if r.accept("$") {
		r.dollar()
		return
	}
	if r.customStatement() || r.plainDialogue() {
		return
	}
	start := r.mark()
	if k, ok := r.keywords[r.peekWord()]; ok {
		if r.accept(r.peekWord()); !r.yields(k) {
			k.read(r)
			return
		}
		r.backTo(start)
	}
	if !r.dialogue() {
		r.backTo(start)
		r.unknownStatement()
	}
}

// yields reports whether the keyword just read is here the name of a speaker,
// or of a variable that is being set without its $.
func (r *reader) yields(k keyword) bool {
	if r.atAssignment() {
		return true
	}
	if k.yields == never {
		return false
	}
	defer r.backTo(r.mark())
	if k.yields == toAnyLine {
		r.attributes()
	}
	if !r.atString() {
		return false
	}
	r.literal()
	return r.atSayEnd()
}

// unknownStatement explains a line that is neither a statement nor dialogue.
func (r *reader) unknownStatement() {
	word, span := r.peekWord(), r.tokenSpan()
	if _, ok := novellaKeywords()[word]; ok && r.renpy && !r.looksLikePython() {
		r.fail(span, "unknown-statement", "%q is a statement only in .novella files", word)
		return
	}
	if r.looksLikePython() {
		d := diag.Errorf(span, "missing-dollar", "a line of Python, such as one that sets a variable, starts with a $")
		d.Fix = &diag.Fix{Span: r.src.Span(r.pos, r.pos), Text: "$ "}
		r.failWith(d)
		return
	}
	if slices.Contains([]string{"for", "def", "class", "try"}, word) && strings.HasSuffix(r.text, ":") {
		r.fail(span, "unknown-statement", "`%s` belongs in a `python:` block; the story itself has `if` and `while`", word)
	} else if !r.misspeltStatement() {
		r.fail(span, "unknown-statement", `%s does not begin a statement; if this is dialogue, put " before and after the words that are spoken`, quote(span))
	}
}

// misspeltStatement reads the line as the statement that its first word nearly
// names, if there is one, so that its block is checked as what it is.
func (r *reader) misspeltStatement() bool {
	word := r.peekWord()
	meant := diag.Closest(word, slices.Collect(maps.Keys(r.keywords)))
	if meant == "" || r.failed {
		return false
	}
	r.report(diag.Errorf(r.tokenSpan(), "unknown-statement", "there is no statement %q", word).Suggest(word, []string{meant}))
	r.accept(word)
	r.keywords[meant].read(r)
	return true
}

// looksLikePython reports whether the line is an assignment or a call.
func (r *reader) looksLikePython() bool {
	defer r.backTo(r.mark())
	if r.peekWord() == "" || !r.skipOperand() {
		return false
	}
	if r.atEnd() {
		return strings.HasSuffix(r.text, ")")
	}
	return r.atAssignment()
}

func (r *reader) atAssignment() bool {
	return r.peek() == '=' || byteAt(r.text, r.pos+1) == '=' && strings.IndexByte("+-*/%|&", r.peek()) >= 0
}

func (r *reader) testcase() {
	r.warnOnce(r.span(), "test cases are not supported, and are left out")
	r.skip()
}

// rpy reads a setting for the rest of the block.
func (r *reader) rpy() {
	switch r.oneOf("monologue", "python") {
	case "python":
		r.moveTo(len(r.text)) // It asks for Python 3, the only Python there is here.
	case "monologue":
		modes := []string{"double", "single", "none"}
		if i := slices.Index(modes, r.oneOf(modes...)); i >= 0 {
			r.paragraph = []string{"\n\n", "\n", ""}[i]
		} else {
			r.expected("double, single or none", modes...)
		}
	default:
		r.expected("monologue or python", "monologue", "python")
	}
}
