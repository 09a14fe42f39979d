package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// extension is syntax that a Ren'Py game adds from Python. Parsing never runs
// that Python, but the calls that register a literal name are easy to spot.
type extension struct {
	kind   extensionKind
	words  []string
	script bool // The block of the statement holds ordinary statements.
	picks  bool // So does its block, but the statement picks one of them to run.
	init   bool // It runs with the definitions.
	only   bool // And not in play as well.
}

func (e extension) equals(other extension) bool {
	return e.kind == other.kind && e.script == other.script && e.picks == other.picks && e.init == other.init && e.only == other.only &&
		slices.Equal(e.words, other.words)
}

type extensionKind uint8

const (
	customStatement extensionKind = iota
	customElement
	customWarper
)

var (
	registration = regexp.MustCompile(`^register_(statement|sl_statement|sl_displayable)\(\s*(?:name\s*=\s*)?u?["']([^"'\n]+)["']((?:[^()]|\([^()]*\))*)`)
	scriptBlock  = regexp.MustCompile(`\bblock\s*=\s*["']script`)
	anyBlock     = regexp.MustCompile(`\bblock\s*=\s*True`)
	initOnly     = regexp.MustCompile(`\binit\s*=\s*True`)
	warperDef    = regexp.MustCompile(`^atl_warper\s+def\s+(\w+)`)
)

func findExtensions(src *diag.Source) []extension {
	if !isRenPy(src) {
		return nil
	}
	var found []extension
	for _, m := range matches(src.Text, "register_s", registration) {
		e := extension{kind: customElement, words: strings.Fields(m[2]), script: scriptBlock.MatchString(m[3])}
		if m[1] == "statement" {
			e.kind, e.only = customStatement, initOnly.MatchString(m[3])
			e.init = e.only || strings.Contains(m[3], "execute_init")
			e.picks = anyBlock.MatchString(m[3]) && strings.Contains(m[3], "next") && strings.Contains(src.Text, ".renpy_statement(")
		}
		if len(e.words) > 0 {
			found = append(found, e)
		}
	}
	for _, m := range matches(src.Text, "atl_warper", warperDef) {
		found = append(found, extension{kind: customWarper, words: m[1:]})
	}
	return found
}

// matches tries pattern only where prefix occurs, which is far quicker than
// letting it search the text. The search is for the prefix from its underscore
// on, since prose has none.
func matches(text, prefix string, pattern *regexp.Regexp) [][]string {
	const longestCall = 2000
	var all [][]string
	lead := strings.IndexByte(prefix, '_')
	for len(text) > lead {
		i := strings.Index(text[lead:], prefix[lead:])
		if i < 0 {
			break
		}
		if text = text[i:]; strings.HasPrefix(text, prefix) {
			if m := pattern.FindStringSubmatch(text[:min(len(text), longestCall)]); m != nil {
				all = append(all, m)
			}
		}
		text = text[1:]
	}
	return all
}

// extension returns the extension of a kind whose words come next.
func (r *reader) extension(kind extensionKind) (extension, bool) {
	start := r.mark()
	for _, e := range r.extensions {
		found := e.kind == kind && !slices.ContainsFunc(e.words, func(word string) bool { return !r.keyword(word) })
		if r.backTo(start); found {
			return e, true
		}
	}
	return extension{}, false
}

// customStatement reads a statement that the game has registered, if this is one.
func (r *reader) customStatement() bool {
	if len(r.extensions) == 0 {
		return false
	}
	e, ok := r.extension(customStatement)
	if !ok {
		return false
	}
	if e.script {
		message := "`" + strings.Join(e.words, " ") + "` wraps a block of script, which is not supported; only its block runs"
		r.warnOnce(r.span(), message)
		r.keep(&story.Unsupported{At: r.at(), Message: message, Decoration: true})
		r.pending = append(r.pending, r.body()...)
		r.skip()
		return true
	}
	for _, word := range e.words {
		r.keyword(word)
	}
	at, block := r.at(), r.rest[:r.line.Inner]
	call := "_run_statement(" + quoted(strings.Join(e.words, " ")) + ", " + r.lineAsTuple(r.restSpan().Content(), block)
	if e.init {
		run := &story.Python{At: at, Code: generated(call+", True)", r.python.ParseBlock)}
		r.script.Definitions = append(r.script.Definitions, &story.InitBlock{Init: story.Init{Span: at.Span}, Body: story.Block{run}})
	}
	if !e.only {
		r.keep(&story.Python{At: at, Code: generated("_picked = "+call+")", r.python.ParseBlock)})
	}
	if e.picks {
		r.keepPicked(at, block)
	}
	r.skip()
	return true
}

// keepPicked adds the statements of a block, each to run if the game's code has picked it.
func (r *reader) keepPicked(at story.At, block Lines) {
	choice := &story.If{At: at}
	for line, inner := range block.All() {
		if !line.Blank() {
			one := &reader{parser: r.parser, scope: r.scope, rest: append(Lines{line}, inner...)}
			choice.Branches = append(choice.Branches, story.Branch[story.Block]{
				Span:      at.Span,
				Condition: generated("_picked == "+strconv.Itoa(len(choice.Branches)), r.python.ParseExpr),
				Body:      one.statements(),
			})
		}
	}
	r.keep(choice)
}

// lineAsTuple writes a line's text and the lines of its block as Python.
func (r *reader) lineAsTuple(text string, block Lines) string {
	var b strings.Builder
	for line, inner := range block.All() {
		if !line.Blank() {
			b.WriteString(r.lineAsTuple(r.src.Text[line.Code:line.CodeEnd], inner) + ", ")
		}
	}
	return "(" + quoted(text) + ", (" + b.String() + "))"
}

func quoted(text string) string { return (*value.Heap)(nil).Repr(value.Str(text)) }

// generated parses Python that the parser has written, or else None: only nesting past
// the limits can make it wrong.
func generated[T any](text string, parse func(diag.Span) (*T, *diag.Diagnostic)) *T {
	parsed, fault := parse(diag.NewSource("", text).Whole())
	if fault != nil {
		parsed, _ = parse(diag.NewSource("", "None").Whole())
	}
	return parsed
}
