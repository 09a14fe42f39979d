package save

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// entry is a statement, or the beginning or the end of a block. Its positions
// count from the start of its script.
type entry struct {
	statement story.Statement // Nil for a block's beginning or end.
	at        runner.Position // For a block's end, that of its last statement.
	owner     runner.Position // Of the statement whose block ends.
	path      []int
}

// section is the entries from one label up to the next, as they are written.
type section struct {
	sheet   *sheet
	label   string
	was     []string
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

// sheet is the outline of one script. It serves every game that has the script.
type sheet struct {
	sections []*section
	spots    map[story.Statement]spot
	copies   map[mark][]spot
	explicit map[string]spot
}

// sheetMaker holds what a sheet is made from.
type sheetMaker struct {
	*sheet
	positions map[story.Statement]runner.Position
	oldest    map[string]string
}

// newSheet outlines the story's nth script.
func newSheet(g *runner.Game, n int, oldest map[string]string) *sheet {
	first, end := g.Extent(n)
	s := &sheet{spots: make(map[story.Statement]spot, end-first), copies: make(map[mark][]spot, end-first), explicit: map[string]spot{}}
	m := sheetMaker{sheet: s, positions: make(map[story.Statement]runner.Position, end-first), oldest: oldest}
	for at, statement := range g.StatementsIn(first, end) {
		m.positions[statement] = at - first
	}
	s.sections = []*section{{sheet: s}}
	m.block(g.Story.Scripts[n].Body, nil)
	for _, section := range s.sections {
		parts := make([]string, len(section.marks))
		for i, m := range section.marks {
			parts[i] = string(m)
		}
		section.digest = fmt.Sprintf("%08x", story.Hash(parts...))
	}
	return s
}

func (s *sheet) add(m mark, e entry) spot {
	last := s.sections[len(s.sections)-1]
	last.marks, last.entries = append(last.marks, m), append(last.entries, e)
	return spot{last, len(last.marks) - 1}
}

func (s *sheet) beginSection(label *story.Label) {
	next := &section{sheet: s, label: label.Name, was: label.Was}
	s.sections[len(s.sections)-1].next = next
	s.sections = append(s.sections, next)
}

func (s sheetMaker) block(block story.Block, path []int) {
	for i, statement := range block {
		at, here := s.positions[statement], append(slices.Clip(path), i)
		label, isLabel := statement.(*story.Label)
		if isLabel {
			here = nil
			s.beginSection(label)
		}
		m := s.markOf(statement)
		added := s.add(m, entry{statement: statement, at: at, path: here})
		s.spots[statement], s.copies[m] = added, append(s.copies[m], added)
		if id := explicitID(statement); id != "" {
			s.explicit[id] = added
		}
		if isLabel {
			s.block(label.Body, nil)
			continue
		}
		for n, inner := range story.Blocks(statement) {
			s.add(markOf(kindBegin, heading(statement, n)), entry{})
			s.block(inner, append(slices.Clip(here), n))
			end := entry{at: at, owner: at}
			if len(inner) > 0 {
				end.at = s.positions[inner[len(inner)-1]]
			}
			s.add(markOf(kindEnd), end)
		}
	}
}

func (s sheetMaker) markOf(statement story.Statement) mark {
	content := story.Content(statement)
	if content[0] == "call" || content[0] == "jump" {
		if first, renamed := s.oldest[content[1]]; renamed {
			content[1] = first
		}
	}
	return markOf(kindOf(content[0]), content...)
}
