package story

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// Translate is a `translate` statement: a line's block if it has an ID, and
// otherwise strings, or definitions that hold while the language is in use.
type Translate struct {
	diag.Span
	BlockEnd    int    // The offset at which the last statement of its block ends.
	Language    string // Empty for the language that the game is written in.
	ID          string
	Body        Block
	Strings     []StringPair
	Definitions []Definition
}

// StringPair is an `old` line and its `new` one.
type StringPair struct {
	Old, New     string
	OldAt, NewAt diag.Span
}

// Translation is what a game has in one language.
type Translation struct {
	Folder      string            // Its files stand in for the game's own of the same paths.
	Lines       map[string]Block  // By the id of a line or a choice.
	Strings     map[string]string // By the original, in NFC.
	Definitions []Definition
	Timelines   []*Timeline
}

var noteTag = regexp.MustCompile(`\{#[^{}]*\}`)

// Text returns the translation of a string, or else the string. One with a
// {#note} that has none of its own takes that of the string without it.
func (t *Translation) Text(text string) string {
	if translated, ok := t.Strings[norm.NFC.String(text)]; ok {
		return translated
	}
	if strings.Contains(text, "{#") {
		if translated, ok := t.Strings[norm.NFC.String(noteTag.ReplaceAllString(text, ""))]; ok {
			return translated
		}
	}
	return text
}

// Unit is a line or a choice that a translate block can stand for.
type Unit struct {
	ID     string   // Of its block.
	Former []string // Ids that its block may still have from before a label was renamed.
	Say    *Say
	Choice *Choice
	// What the format expects a block to repeat before the line, and on it.
	Lead       []string
	NoInteract bool
}

// Units returns the lines and choices of a script, known by their own ids.
func Units(script *Script) []Unit {
	var units []Unit
	var label *Label
	add := func(u Unit, explicit bool) {
		if label != nil && !explicit {
			for _, name := range label.Was {
				u.Former = append(u.Former, name+strings.TrimPrefix(u.ID, label.Name))
			}
		}
		units = append(units, u)
	}
	for statement := range script.Body.All() {
		switch s := statement.(type) {
		case *Label:
			label = s
		case *Say:
			add(Unit{ID: s.ID, Say: s}, s.ExplicitID)
		case *Menu:
			if s.Caption != nil {
				add(Unit{ID: s.Caption.ID, Say: s.Caption}, s.Caption.ExplicitID)
			}
			for _, choice := range s.Choices {
				add(Unit{ID: choice.ID, Choice: choice}, choice.ExplicitID)
			}
		}
	}
	return units
}
