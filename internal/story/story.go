// Package story is the model that every way of writing a game lowers to:
// labels of statements, and the definitions they refer to. It holds data only,
// and nothing in it changes once a story has been merged.
package story

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
)

// Script is the part of a story that one file gives. Running off the end of its
// body returns to the caller, or ends the game.
type Script struct {
	Name        string
	Source      *diag.Source // Nil if it was not read from text.
	Body        Block
	Definitions []Definition
	Timelines   []*Timeline // Every one in the script, named or inline.
	// PythonBlocks is where python blocks begin, in screens and init blocks too.
	PythonBlocks []diag.Span
	// ScreenNeeds is what needs CPython in the Python of its screens.
	ScreenNeeds  diag.List
	Translations []*Translate
	// Library is set when its definitions are offered to the game, which need not use them all.
	Library bool
	// Fonts gives names to font files, as NoveltyML does.
	Fonts map[string]string
}

// Story is scripts merged into one.
type Story struct {
	Scripts     []*Script
	Labels      map[string]*Label
	Definitions []Definition // In the order they run.
	Timelines   map[string]*Timeline
	Screens     map[string]*Screen
	Fonts       map[string]string // Files, by their other names.
}

// Merge joins scripts in the order given. A later definition replaces an earlier
// one of the same name; a label defined twice is an error.
func Merge(scripts []*Script) (*Story, diag.List) {
	s := &Story{
		Scripts:   scripts,
		Labels:    map[string]*Label{},
		Timelines: map[string]*Timeline{},
		Screens:   map[string]*Screen{},
		Fonts:     map[string]string{},
	}
	var faults diag.List
	for _, script := range scripts {
		maps.Copy(s.Fonts, script.Fonts)
		for statement := range script.Body.All() {
			if label, ok := statement.(*Label); ok {
				faults.Add(s.addLabel(label))
			}
		}
		s.Definitions = append(s.Definitions, script.Definitions...)
		for _, t := range script.Timelines {
			s.Timelines[t.ID] = t
		}
	}
	slices.SortStableFunc(s.Definitions, func(a, b Definition) int { return cmp.Compare(a.Order(), b.Order()) })
	for _, screen := range Defined[*Screen](s) {
		if screen.fitsDesktop() {
			s.Screens[screen.Name] = screen
		}
	}
	return s, faults
}

func (s *Story) addLabel(label *Label) *diag.Diagnostic {
	if first, ok := s.Labels[label.Name]; ok {
		return diag.Errorf(label.Span, "duplicate-label", "the label %q is defined twice: here and at %s",
			label.Name, first.Position()).Note(first.Span, "the first %q is here", label.Name)
	}
	s.Labels[label.Name] = label
	return nil
}

// UnknownLabel returns the error for a use, at span, of a label that s lacks.
func (s *Story) UnknownLabel(span diag.Span, name string) *diag.Diagnostic {
	return diag.Errorf(span, "unknown-label", "there is no label %q", name).
		Suggest(name, slices.Collect(maps.Keys(s.Labels)))
}

// Defined returns the definitions of one type, in the order they run.
func Defined[D Definition](s *Story) []D {
	var found []D
	for _, definition := range s.Definitions {
		if d, ok := definition.(D); ok {
			found = append(found, d)
		}
	}
	return found
}

// Blocks returns the blocks directly inside a statement.
func Blocks(statement Statement) []Block {
	var blocks []Block
	switch s := statement.(type) {
	case *Label:
		blocks = append(blocks, s.Body)
	case *While:
		blocks = append(blocks, s.Body)
	case *Cutscene:
		blocks = append(blocks, s.Body)
	case *If:
		for _, branch := range s.Branches {
			blocks = append(blocks, branch.Body)
		}
	case *Menu:
		for _, choice := range s.Choices {
			blocks = append(blocks, choice.Body)
		}
	}
	return blocks
}

// All yields the statements of b and of the blocks within, as they are written.
func (b Block) All() iter.Seq[Statement] {
	return func(yield func(Statement) bool) { b.walk(yield) }
}

func (b Block) walk(yield func(Statement) bool) bool {
	for _, statement := range b {
		if !yield(statement) {
			return false
		}
		if _, isLine := statement.(*Say); isLine {
			continue // Most are, and this is far quicker than asking for their blocks.
		}
		for _, inner := range Blocks(statement) {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}
