package workspace

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// CanRename returns why a symbol cannot safely be given another name, or nil.
func (p *Project) CanRename(symbol Symbol) error {
	p.parsed()
	if errs := p.faults.Errors(); len(errs) > 0 {
		return fmt.Errorf("a line that cannot be read may use the name; first mend %s", errs[0].Span.Position())
	}
	if err := p.checkNotInObjects(symbol); err != nil {
		return err
	}
	defined := p.Definitions(symbol)
	switch root, _, _ := strings.Cut(symbol.Name, "."); {
	case symbol.Kind == Image || symbol.Kind == File || symbol.Kind == Function:
		return errors.New("labels, variables, characters and screens can be renamed, but not pictures, files or commands")
	case len(defined) == 0 || defined[0].Start < 0:
		return fmt.Errorf("no script defines %s", symbol.Name)
	case p.IsEngines(symbol), symbol.Kind == Variable && slices.Contains([]string{"config", "theme", "gui", "preferences", "character"}, root):
		return fmt.Errorf("the engine looks for %s by that name", symbol.Name)
	}
	word := regexp.MustCompile(`(^|[^\pL\pN_])` + regexp.QuoteMeta(lastWord(symbol.Name)) + `($|[^\pL\pN_])`)
	for _, s := range p.parsed() {
		x := p.index(s)
		if symbol.Kind == Variable && x.bound[symbol.Name] {
			return fmt.Errorf("%s is also a parameter or a local name in %s, so its uses cannot be told apart", symbol.Name, s.Name)
		}
		for _, code := range x.opaque {
			if word.MatchString(code.Content()) {
				return fmt.Errorf("the Python at %s cannot be followed and may use %s, so it must be renamed by hand", code.Position(), symbol.Name)
			}
		}
	}
	return nil
}

// checkNotInObjects refuses a name that NoveltyML or an object script has, or may have.
func (p *Project) checkNotInObjects(symbol Symbol) error {
	if !p.hasObjects {
		return nil
	}
	for _, d := range p.Diagnostics().Errors() {
		if at := d.Span.Position(); IsObjectFile(at.File) {
			return fmt.Errorf("a file with an error may use the name; first mend %s", at)
		}
	}
	for _, use := range p.objectUses() {
		if use.Symbol == symbol || use.Kind == symbol.Kind && strings.HasPrefix(use.Name, symbol.Name+".") {
			return fmt.Errorf("%s is named at %s, which is no story script, so it must be renamed by hand", symbol.Name, use.Span.Position())
		}
	}
	return nil
}

// IsEngines reports whether the engine has its own meaning for a symbol's name.
func (p *Project) IsEngines(symbol Symbol) bool {
	config := story.DefaultConfig()
	if p.defined() != nil {
		config = p.game.Config
	}
	switch symbol.Kind {
	case Label:
		return slices.Contains([]string{config.StartLabel, config.SplashLabel, config.MainMenuLabel, config.AfterLoadLabel}, symbol.Name)
	case Screen:
		return story.IsBuiltinScreen(symbol.Name)
	}
	_, is := expr.Library(symbol.Name)
	if !is && p.game != nil {
		_, is = p.game.ReadyMade(symbol.Name)
	}
	return is
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// Rename returns the edits that change the last word of a symbol's name. A label
// gets a `was`, so that saves follow it. The caveat says what will not follow.
func (p *Project) Rename(symbol Symbol, word string) (edits []diag.Fix, caveat string, err error) {
	if err := p.CanRename(symbol); err != nil || word == lastWord(symbol.Name) {
		return nil, "", err
	}
	renamed := Symbol{symbol.Kind, strings.TrimSuffix(symbol.Name, lastWord(symbol.Name)) + word}
	e, fault := expr.Dialect{LowercaseConstants: true}.ParseExpr(diag.NewSource("", word).Whole())
	switch {
	case fault != nil || e.Tree().Kind != expr.TreeGlobal || e.Tree().Text != word:
		return nil, "", fmt.Errorf("%q is not a name: use letters, digits and underscores, and begin with a letter", word)
	case symbol.Kind == Variable && script.IsReserved(word), slices.Contains([]string{"expression", "extend", "was"}, word):
		return nil, "", fmt.Errorf("%q is a word of the script language", word)
	case len(p.Definitions(renamed)) > 0, p.IsEngines(renamed),
		symbol.Kind == Variable && slices.ContainsFunc(p.parsed(), func(s *story.Script) bool { return p.index(s).bound[word] }):
		return nil, "", fmt.Errorf("the name %s is taken", renamed.Name)
	}
	for _, use := range p.Uses(symbol) {
		edits = append(edits, diag.Fix{Span: use.Span, Text: word})
	}
	switch {
	case symbol.Kind == Label:
		edits = p.addFormerNames(edits, symbol.Name, renamed.Name)
	case symbol.Kind == Screen:
		caveat = "Saves made while the screen was up know it by its old name."
	case p.character(symbol.Name) != nil:
		caveat = "Lines with no id of their own get a new one with their speaker, so they count as unseen and their translations need updating."
	default:
		caveat = "Saves keep a value under its old name, and a line that shows it gets a new id."
	}
	return edits, caveat, nil
}

// addFormerNames gives a `was` to a label and to the local labels whose names change with it.
func (p *Project) addFormerNames(edits []diag.Fix, old, renamed string) []diag.Fix {
	for _, s := range p.parsed() {
		for statement := range s.Body.All() {
			label, ok := statement.(*story.Label)
			if !ok || label.Name != old && !strings.HasPrefix(label.Name, old+".") || strings.HasPrefix(label.Content(), "call") {
				continue
			}
			present := renamed + label.Name[len(old):]
			former := slices.DeleteFunc(append(slices.Clone(label.Was), label.Name), func(name string) bool { return name == present })
			edits = append(edits, diag.Fix{Span: wasClause(label), Text: " was " + strings.Join(former, ", ")})
		}
	}
	return edits
}

var (
	was      = regexp.MustCompile(`\s*\bwas\s+[^\s,:]+(?:\s*,\s*[^\s,:]+)*`)
	storylet = regexp.MustCompile(`^\s+in\s+[^\s:]+`)
)

// wasClause returns where a label's `was` stands, or would.
func wasClause(label *story.Label) diag.Span {
	header, from := label.Content(), int(nameOf(label).End-label.Start)
	if label.Storylet != nil {
		from += len(storylet.FindString(header[from:]))
	} else {
		from = max(from, strings.LastIndexByte(header, ')')+1)
	}
	if at := was.FindStringIndex(header[from:]); at != nil && len(label.Was) > 0 {
		return part(label.Span, from+at[0], from+at[1])
	}
	return part(label.Span, from, from)
}
