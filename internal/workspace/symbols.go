package workspace

import (
	"iter"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Kind is what a name stands for.
type Kind uint8

// The kinds. Only the first five, and Function for what `run` calls, are those of symbols: a character, say, is a variable.
const (
	Label Kind = iota
	Variable
	Screen
	Image
	File
	Character
	Constant
	Function
	Setting
	Keyword
	Choice
)

// Symbol is something that scripts name.
type Symbol struct {
	Kind Kind
	Name string // In full.
}

// Role is what a use does with its symbol.
type Role uint8

// The roles.
const (
	Reads Role = iota
	Sets
	Defines
)

// Use is a place that names a symbol. Of a dotted name it covers the last word.
type Use struct {
	Symbol
	Span diag.Span
	Role Role
	// InObjects is set in NoveltyML and object scripts, where the span may cover more than the name.
	InObjects bool

	speaker string // Whose picture an image's name gives the attributes of.
}

// Line returns the row of text that the use stands in, without its indentation.
func (u Use) Line() string { return lineOf(u.Span) }

// At returns the use at an offset in a script.
func (p *Project) At(name string, offset int) (found Use, ok bool) {
	s := p.script(name)
	if s == nil {
		return found, false
	}
	for _, use := range p.index(s).uses {
		if int(use.Span.Start) > offset || offset > int(use.Span.End) {
			continue
		}
		// In `play music tide`, the word may be a variable or an alias.
		if use.Symbol = p.resolve(use); use.Name != "" && (!ok || len(p.Definitions(found.Symbol)) == 0 && len(p.Definitions(use.Symbol)) > 0) {
			found, ok = use, true
		}
	}
	return found, ok
}

// resolve returns the image or the file that a use comes to, or no name if there is none.
func (p *Project) resolve(use Use) Symbol {
	switch {
	case use.Kind == File:
		use.Name, _ = p.files.Find(use.Name)
	case use.Kind == Image && use.Role != Defines && p.defined() != nil:
		words := slices.DeleteFunc(strings.Fields(use.Name), func(word string) bool { return word[0] == '-' })
		if use.speaker != "" {
			words = slices.Insert(words, 0, p.character(use.speaker).Text("image", use.speaker))
		}
		if len(words) > 0 {
			words[0] = p.imageOfTag(words[0])
		}
		words, _ = p.game.Catalog.Resolve(words, nil, false)
		use.Name = strings.Join(words, " ")
	}
	return use.Symbol
}

func (p *Project) constant(name string) value.Value {
	if p.defined() == nil {
		return nil
	}
	constants, _ := p.game.Constants()
	if v, ok := constants.Get(name); ok {
		return v
	}
	v, _ := p.game.ReadyMade(name)
	return v
}

// character returns the record of a speaker, or nil.
func (p *Project) character(name string) *value.Record {
	for _, name := range []string{"character." + name, name} {
		if record, ok := p.constant(name).(*value.Record); ok && kindOf(record) == Character {
			return record
		}
	}
	return nil
}

func (p *Project) uses(kind Kind) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for _, s := range p.parsed() {
			for _, use := range p.index(s).uses {
				if use.Kind == kind && !yield(use) {
					return
				}
			}
		}
		for _, use := range p.objectUses() {
			if use.Kind == kind && !yield(use) {
				return
			}
		}
	}
}

// Uses returns every use of a symbol, by file and place.
func (p *Project) Uses(symbol Symbol) []Use {
	var found []Use
	resolved := map[[2]string]Symbol{}
	for use := range p.uses(symbol.Kind) {
		if (use.Kind == Image || use.Kind == File) && use.Role != Defines {
			key := [2]string{use.speaker, use.Name}
			if _, ok := resolved[key]; !ok {
				resolved[key] = p.resolve(use)
			}
			use.Symbol = resolved[key]
		}
		if use.Symbol == symbol {
			found = append(found, use)
		}
	}
	return found
}

// Definitions returns where a symbol is defined: by a statement, or else by the
// first assignment to it, or else by a file, which has no place within it.
func (p *Project) Definitions(symbol Symbol) []diag.Span {
	var defined, set []diag.Span
	for use := range p.uses(symbol.Kind) {
		// A layered image is defined without its attributes.
		isLayered := use.Kind == Image && strings.HasPrefix(symbol.Name, use.Name+" ") && (use.InObjects || strings.HasPrefix(lineOf(use.Span), "layeredimage"))
		switch {
		case use.Role == Defines && (use.Name == symbol.Name || isLayered):
			defined = append(defined, use.Span)
		case use.Role == Sets && use.Name == symbol.Name && set == nil:
			set = append(set, use.Span)
		}
	}
	if defined != nil {
		return defined
	}
	if file := p.fileOf(symbol); file != "" {
		return []diag.Span{diag.File(file)}
	}
	return set
}

// fileOf returns the file that a symbol is, or "".
func (p *Project) fileOf(symbol Symbol) string {
	var source value.Value
	switch {
	case symbol.Kind == File:
		return symbol.Name
	case symbol.Kind == Image:
		source = p.imageSource(symbol.Name)
	case strings.HasPrefix(symbol.Name, "audio."):
		source = p.constant(symbol.Name)
	}
	name, _ := source.(value.Str)
	if record, ok := source.(*value.Record); ok {
		name = value.Str(record.Text("file", ""))
	}
	file, _ := p.files.Find(string(name))
	return file
}

// lineOf returns the row of text that a span begins in, without its indentation.
func lineOf(span diag.Span) string {
	text := span.Source.Text[lineStart(span.Source.Text, int(span.Start)):]
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	return strings.TrimSpace(text)
}

func lineStart(text string, offset int) int { return strings.LastIndexAny(text[:offset], "\r\n") + 1 }
