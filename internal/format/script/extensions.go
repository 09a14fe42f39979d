package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// extension is syntax that a Ren'Py game adds from Python. Parsing never runs
// that Python, but the calls that register a literal name are easy to spot.
type extension struct {
	kind   extensionKind
	words  []string
	script bool // The block of the statement holds ordinary statements.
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
			e.kind = customStatement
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
	message := "`" + strings.Join(e.words, " ") + "` is a statement that the game defines in Python, which is not supported"
	r.warnOnce(r.span(), message)
	// The story keeps its course without a statement that only wraps others, shows or hides.
	decoration := e.script || e.words[0] == "show" || e.words[0] == "hide"
	r.keep(&story.Unsupported{At: r.at(), Message: message, Decoration: decoration})
	if e.script {
		r.pending = append(r.pending, r.body()...)
	}
	r.skip()
	return true
}
