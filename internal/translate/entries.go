package translate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Kind says what an entry translates.
type Kind uint8

// The kinds of entry.
const (
	Line    Kind = iota // A line or a choice, known by its id.
	String              // Any other text of the game, known by its words.
	BuiltIn             // A string of the player's own.
)

// entry is one thing that there is to translate.
type entry struct {
	kind  Kind
	text  string
	place diag.Span // Nowhere for some that are built in.
	unit  story.Unit
}

// say returns the statement that an entry's block begins as a copy of.
func (e *entry) say() *story.Say {
	if e.unit.Say != nil {
		return e.unit.Say
	}
	return &story.Say{}
}

// Source is all that a game has to translate.
type Source struct {
	game    *runner.Game
	entries []entry
	ids     map[string]bool // Of every block that stands for something, even if not for a line.
	strings map[string]bool
	thread  *expr.Thread
}

// NewSource finds the lines and the strings of a game.
func NewSource(g *runner.Game) *Source {
	s := &Source{
		game: g, ids: map[string]bool{}, strings: map[string]bool{},
		thread: runner.NewView(g, runner.NewPersistent(), nil).Thread(),
	}
	covered := map[any]bool{}
	for _, unit := range game.Units(g.Story) {
		repeated := s.ids[game.BlockKey(unit.ID)]
		s.ids[game.BlockKey(unit.ID)], covered[unit.Say], covered[unit.Choice] = true, true, true
		switch {
		case repeated:
		case unit.Say != nil:
			s.entries = append(s.entries, entry{Line, unit.Say.Text, unit.Say.Span, unit})
		case unit.Choice != nil:
			s.entries = append(s.entries, entry{Line, unit.Choice.Text, unit.Choice.Span, unit})
		}
	}
	for _, script := range g.Story.Scripts {
		for part := range story.Parts([]any{script.Body, script.Definitions, script.Timelines}) { // Not its translations.
			s.find(String, part, covered)
		}
	}
	if len(g.Story.Scripts) > 0 {
		for _, text := range []string{g.Config.Title, g.Config.About} {
			s.add(String, text, diag.File(g.Story.Scripts[0].Name))
		}
	}
	return s
}

// capitalised finds the captions among what built-in screens hand to one another.
var capitalised = regexp.MustCompile(`"(\p{Lu}[^"]*)"`)

// AddBuiltIn adds the player's own screens and words.
func (s *Source) AddBuiltIn(screens *story.Story, words []string) {
	for part := range story.Parts(screens.Scripts) {
		s.find(BuiltIn, part, nil)
		if use, ok := part.(*story.Use); ok && use.Args != nil {
			for _, found := range capitalised.FindAllStringSubmatch(use.Args.String(), -1) {
				s.add(BuiltIn, found[1], use.Span)
			}
		}
	}
	for _, word := range words {
		s.add(BuiltIn, word, diag.Span{})
	}
}

// code is an expression, a block or arguments.
type code interface{ Span() diag.Span }

// find adds the strings that a node shows. covered holds the lines and the
// choices that are known by their ids.
func (s *Source) find(kind Kind, part any, covered map[any]bool) {
	literal := func(e *expr.Expr) {
		if e != nil {
			v, _ := e.Literal()
			text, _ := v.(value.Str)
			s.add(kind, string(text), e.Span())
		}
	}
	texts := func(at diag.Span, all ...string) {
		for _, text := range all {
			s.add(kind, text, at)
		}
	}
	switch p := part.(type) {
	case code:
		s.findMarked(kind, p.Span())
	case *story.Say:
		if literal(p.Who); !covered[p] {
			texts(p.Span, strings.Split(p.Text, "\n")...) // The plain captions of a menu.
		}
	case *story.Choice:
		if !covered[p] {
			texts(p.Span, p.Text)
		}
	case *story.Input:
		texts(p.Span, p.Prompt)
	case *story.Notify:
		literal(p.Message)
	case *story.Achievement:
		texts(p.Span, p.Title, p.Description)
	case *story.Gallery:
		texts(p.Span, p.Title)
	case *story.Track:
		texts(p.Span, p.Title)
	case *story.Element:
		if len(p.Args) > 0 && slices.Contains([]string{"text", "textbutton", "label"}, p.Kind) {
			literal(p.Args[0])
		}
		for _, property := range p.Properties {
			if property.Name == "alt" || property.Name == "tooltip" {
				literal(property.Value)
			}
		}
	}
}

const pythonString = `[rRuU]?(?:"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`

// marked finds the calls whose first argument is for the player to read. It reads
// source, as some code is known only by its text.
var marked = regexp.MustCompile(`(?s)(?:^|[^\w.])(_|__|_p|Character|Text|Notify|Confirm|renpy\.notify|renpy\.input)\(\s*((?:` +
	pythonString + `\s*)+)[,)]`)

var dynamicName = regexp.MustCompile(`\bdynamic\s*=\s*[Tt]rue`)

func (s *Source) findMarked(kind Kind, span diag.Span) {
	if span.Source == nil {
		return
	}
	source := span.Content()
	for _, at := range marked.FindAllStringSubmatchIndex(source, -1) {
		function, call := source[at[2]:at[3]], "("+source[at[4]:at[5]]+")"
		if function == "_p" && renpy.IsScript(span.Source.Name) {
			call = function + call
		}
		e, fault := (expr.Dialect{}).ParseExpr(diag.NewSource("", call).Whole())
		if fault != nil || function == "Character" && dynamicName.MatchString(source) {
			continue
		}
		v, _ := s.thread.Eval(e, nil) // What fails gives no text.
		text, _ := v.(value.Str)
		s.add(kind, string(text), span.Source.Span(int(span.Start)+at[4], int(span.Start)+at[5]))
	}
}

func (s *Source) add(kind Kind, text string, place diag.Span) {
	if !s.strings[text] && hasWords(text) {
		s.strings[text] = true
		s.entries = append(s.entries, entry{kind: kind, text: text, place: place})
	}
}

// hasWords reports whether a text has letters outside its tags and variables.
func hasWords(text string) bool {
	return strings.ContainsFunc(markup.Plain(masked(text)), unicode.IsLetter)
}

// masked returns a text with underscores in place of what it interpolates.
func masked(text string) string {
	content := []byte(text)
	for _, found := range expr.Interpolations(text) {
		if found.Expr != nil {
			copy(content[found.Start:], strings.Repeat("_", found.End-found.Start))
		}
	}
	return string(content)
}
