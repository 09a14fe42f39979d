package save

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// mark is the content id of one entry of an outline: a letter for its kind and
// eight hexadecimal digits.
type mark string

// The kinds of mark. Those of blocks let structure tell equal lines apart.
const (
	kindSay    = 's'
	kindMenu   = 'm'
	kindCall   = 'c'
	kindPython = 'p'
	kindInput  = 'i'
	kindWait   = 'w' // A pause or a called screen.
	kindLabel  = 'l'
	kindOther  = 'o'
	kindBegin  = 'b' // Of a choice's or a branch's block.
	kindEnd    = 'e'
)

func markOf(kind byte, content ...string) mark {
	return mark(fmt.Sprintf("%c%08x", kind, story.Hash(content...)))
}

func (m mark) kind() byte {
	if m == "" {
		return 0
	}
	return m[0]
}

// assigns reports whether the statement may change a variable.
func (m mark) assigns() bool {
	k := m.kind()
	return k == kindPython || k == kindCall || k == kindInput
}

func kindOf(keyword string) byte {
	switch keyword {
	case "say":
		return kindSay
	case "menu":
		return kindMenu
	case "call":
		return kindCall
	case "python", "run":
		return kindPython
	case "input":
		return kindInput
	case "pause", "call screen":
		return kindWait
	case "label":
		return kindLabel
	}
	return kindOther
}

// entry is a statement, or the beginning or the end of a block.
type entry struct {
	statement story.Statement // Nil for a block's beginning or end.
	at        runner.Position // For a block's end, that of its last statement.
	owner     runner.Position // Of the statement whose block ends.
	path      []int
}

// section is the entries from one label up to the next, as they are written.
type section struct {
	label   string
	marks   []mark
	entries []entry
	digest  string   // Of all the marks.
	next    *section // Under the next label of its file.
}

// runsOn reports whether the story may run from s into the next section.
func (s *section) runsOn() bool {
	if s.next == nil || len(s.entries) == 0 {
		return false
	}
	switch s.entries[len(s.entries)-1].statement.(type) {
	case *story.Jump, *story.Return:
		return false
	}
	return true
}

// spot is one entry of a section.
type spot struct {
	*section
	index int
}

func (s spot) entry() entry { return s.entries[s.index] }

// outline is a story as saves see it: a row of content ids under each label.
type outline struct {
	game     *runner.Game
	sections []*section
	labels   map[string]*section // By present and former names.
	spots    map[story.Statement]spot
	copies   map[mark][]spot
	explicit map[string]spot
	oldest   map[string]string // The first name of each renamed label.

	positions map[story.Statement]runner.Position
}

// lastOutline spares each save of a game the walk over its whole story.
var lastOutline atomic.Pointer[outline]

func outlineOf(g *runner.Game) *outline {
	o := lastOutline.Load()
	if o == nil || o.game != g {
		o = newOutline(g)
		lastOutline.Store(o)
	}
	return o
}

func newOutline(g *runner.Game) *outline {
	o := &outline{
		game: g, labels: map[string]*section{}, spots: map[story.Statement]spot{}, copies: map[mark][]spot{},
		explicit: map[string]spot{}, oldest: map[string]string{}, positions: map[story.Statement]runner.Position{},
	}
	for at, statement := range g.Statements() {
		o.positions[statement] = at
		if label, ok := statement.(*story.Label); ok && len(label.Was) > 0 {
			o.oldest[label.Name] = label.Was[0]
		}
	}
	for _, script := range g.Story.Scripts {
		o.sections = append(o.sections, &section{})
		o.block(script.Body, nil)
	}
	for _, s := range o.sections {
		parts := make([]string, len(s.marks))
		for i, m := range s.marks {
			parts[i] = string(m)
		}
		s.digest = fmt.Sprintf("%08x", story.Hash(parts...))
	}
	o.positions = nil
	return o
}

func (o *outline) add(m mark, e entry) spot {
	s := o.sections[len(o.sections)-1]
	s.marks, s.entries = append(s.marks, m), append(s.entries, e)
	return spot{s, len(s.marks) - 1}
}

func (o *outline) block(block story.Block, path []int) {
	for i, statement := range block {
		at, here := o.positions[statement], append(slices.Clip(path), i)
		label, isLabel := statement.(*story.Label)
		if isLabel {
			here = nil
			o.beginSection(label)
		}
		m := o.markOf(statement)
		added := o.add(m, entry{statement: statement, at: at, path: here})
		o.spots[statement], o.copies[m] = added, append(o.copies[m], added)
		if id := explicitID(statement); id != "" {
			o.explicit[id] = added
		}
		if isLabel {
			o.block(label.Body, nil)
			continue
		}
		for n, inner := range story.Blocks(statement) {
			o.add(markOf(kindBegin, heading(statement, n)), entry{})
			o.block(inner, append(slices.Clip(here), n))
			end := entry{at: at, owner: at}
			if len(inner) > 0 {
				end.at = o.positions[inner[len(inner)-1]]
			}
			o.add(markOf(kindEnd), end)
		}
	}
}

func (o *outline) beginSection(label *story.Label) {
	s := &section{label: label.Name}
	o.sections[len(o.sections)-1].next = s
	o.sections, o.labels[label.Name] = append(o.sections, s), s
	for _, former := range label.Was {
		if !o.game.HasLabel(former) {
			o.labels[former] = s
		}
	}
}

func (o *outline) markOf(statement story.Statement) mark {
	content := story.Content(statement)
	if content[0] == "call" || content[0] == "jump" {
		if first, renamed := o.oldest[content[1]]; renamed {
			content[1] = first
		}
	}
	return markOf(kindOf(content[0]), content...)
}

// heading returns what is written above the nth block of a statement.
func heading(statement story.Statement, n int) string {
	switch s := statement.(type) {
	case *story.Menu:
		return s.Choices[n].Text
	case *story.If:
		return story.Source(s.Branches[n].Condition)
	}
	return ""
}

func explicitID(statement story.Statement) string {
	if menu, ok := statement.(*story.Menu); ok && menu.Caption != nil {
		statement = menu.Caption
	}
	if say, ok := statement.(*story.Say); ok && say.ExplicitID {
		return say.ID
	}
	return ""
}
