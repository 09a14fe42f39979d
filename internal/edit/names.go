package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/workspace"
)

// slug returns the words of a title in lower case, joined by underscores. Latin
// letters lose their accents, which are hard to type on some keyboards.
func slug(title string) string {
	var b strings.Builder
	latin := false
	for _, r := range norm.NFKD.String(title) {
		isMark := unicode.Is(unicode.Mark, r)
		if latin = unicode.Is(unicode.Latin, r) || latin && isMark; (!latin || !isMark) && r != '\'' && r != '’' {
			b.WriteRune(unicode.ToLower(r))
		}
	}
	parts := strings.FieldsFunc(norm.NFC.String(b.String()), func(r rune) bool { return r == '_' || !isWordRune(r) })
	return strings.Join(parts, "_")
}

// titleOf returns the words that a scene's name may have been made of.
func titleOf(name string) string {
	title := strings.TrimSpace(strings.ReplaceAll(name[strings.LastIndexByte(name, '.')+1:], "_", " "))
	first, size := utf8.DecodeRuneInString(title)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + title[size:]
}

// called returns a scene's name as a note says it.
func called(name string) string { return "“" + titleOf(name) + "”" }

// clauseWords have a meaning within some statement.
var clauseWords = []string{"any", "at", "behind", "expression", "extend", "id", "nointeract", "onlayer", "set", "sustain", "was", "zorder"}

func isName(word string) bool {
	tree, err := parse(expr.Dialect{LowercaseConstants: true}, word)
	return err == nil && tree.Kind == expr.TreeGlobal && tree.Text == word &&
		!slices.Contains(clauseWords, word) && !slices.Contains(script.Keywords(""), word)
}

// freeName makes of a title a name that is not taken. what is added to a word that cannot be one.
func freeName(title, what string, taken func(string) bool) string {
	base := cmp.Or(slug(title), "new_"+what)
	for _, candidate := range []string{base, base + "_" + what, what + "_" + base, "new_" + what} {
		if base = candidate; isName(base) {
			break
		}
	}
	name := base
	for n := 2; taken(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}

// sceneName returns a name in full for a new scene, or for one that is renamed. It
// avoids other scenes' former names too, since old saves look for those.
func (p *Project) sceneName(title, owner string, renamed *story.Label) string {
	taken := map[string]bool{}
	for _, labels := range p.labels() {
		for _, label := range labels {
			for _, name := range append([]string{label.Name}, label.Was...) {
				taken[name] = taken[name] || label != renamed
			}
		}
	}
	return owner + freeName(title, "scene", func(word string) bool {
		name := owner + word
		if renamed != nil && name == renamed.Name || renamed == nil && name == p.config().StartLabel {
			return taken[name]
		}
		return taken[name] || p.work.IsEngines(workspace.Symbol{Kind: workspace.Label, Name: name})
	})
}

// variableName returns a name in full for a variable, which may keep the one that it has.
func (p *Project) variableName(title, what, present string) string {
	owner := present[:strings.LastIndexByte(present, '.')+1]
	if rest, ok := strings.CutPrefix(title, cmp.Or(owner, "persistent.")); ok {
		owner, title = title[:len(title)-len(rest)], rest
	}
	return owner + freeName(title, what, func(word string) bool {
		return owner+word != present && (p.variables()[owner+word] || p.isEngines(owner+word))
	})
}

var namespaces = []string{"audio", "character", "config", "gui", "math", "persistent", "preferences", "random", "renpy", "store", "theme"}

func (p *Project) isEngines(variable string) bool {
	return slices.Contains(namespaces, variable) || p.work.IsEngines(workspace.Symbol{Kind: workspace.Variable, Name: variable})
}

// variables returns the names that the scripts give a value, and the first word of each.
func (p *Project) variables() map[string]bool {
	if p.named != nil {
		return p.named
	}
	p.named = map[string]bool{}
	for _, f := range p.chapters() {
		for _, def := range f.script.Definitions {
			p.addVariables(def)
		}
		for s := range f.script.Body.All() {
			p.addVariables(s)
		}
	}
	return p.named
}

func (p *Project) addVariables(part any) {
	var names []string
	switch s := part.(type) {
	case *story.Define:
		names = []string{s.Name}
	case *story.Default:
		names = []string{s.Name}
	case *story.Transform:
		names = []string{s.Name}
	case *story.Input:
		names = []string{s.Variable}
	case *story.Label:
		names = s.Params.Names()
	case *story.Python:
		if s.Code != nil {
			names = s.Code.Assigned()
		}
	case *story.InitBlock:
		for inner := range s.Body.All() {
			p.addVariables(inner)
		}
	}
	for _, name := range names {
		root, _, _ := strings.Cut(name, ".")
		p.named[name], p.named[root] = true, true
	}
}
