package preview

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// placed is a statement and the line that it begins on.
type placed struct {
	line int
	at   runner.Position
}

func (s *Survey) labelled(name string) (runner.Position, bool) {
	if label := s.game.Story.Labels[name]; label != nil {
		for at, statement := range s.game.Statements() {
			if statement == story.Statement(label) {
				return at, true
			}
		}
	}
	return 0, false
}

// Label returns the statement that stands for a label: its first line or menu, or else its last.
func (s *Survey) Label(name string) (runner.Position, bool) {
	at, ok := s.labelled(name)
	if !ok {
		return 0, false
	}
	return s.opening(at), true
}

func (s *Survey) opening(label runner.Position) runner.Position {
	at := label
	for _, at = range s.from(label) {
		switch statement := s.game.Statement(at).(type) {
		case *story.Say, *story.Menu, *story.Input, *story.Late:
			return at
		case *story.UseScreen:
			if statement.Verb == story.CallScreen {
				return at
			}
		}
	}
	return at
}

// Scene returns the statements from the label that a position stands under up to the next.
func (s *Survey) Scene(at runner.Position) []runner.Position {
	for at > 0 && s.game.Statement(at-1) != nil && !s.beginsScene(at) {
		at--
	}
	return s.from(at)
}

// beginsScene reports whether a position has a label that is more than the name
// of a menu, or of the place that a call returns to.
func (s *Survey) beginsScene(at runner.Position) bool {
	if label, ok := s.game.Statement(at).(*story.Label); !ok || len(label.Body) > 0 || at == 0 {
		return ok
	}
	_, menu := s.game.Statement(at + 1).(*story.Menu)
	_, call := s.game.Statement(at - 1).(*story.Call)
	return !menu && !call
}

func (s *Survey) from(start runner.Position) (scene []runner.Position) {
	seen := map[story.Statement]bool{} // A transition and the end of a block repeat their statement.
	for at := start; s.game.Statement(at) != nil && (at == start || !s.beginsScene(at)); at++ {
		if statement := s.game.Statement(at); !seen[statement] {
			seen[statement] = true
			scene = append(scene, s.running(at))
		}
	}
	return scene
}

// running passes over the transition that a line or a menu has before it.
func (s *Survey) running(at runner.Position) runner.Position {
	switch statement := s.game.Statement(at); statement.(type) {
	case *story.Say, *story.Menu:
		if s.game.Statement(at+1) == statement {
			return at + 1
		}
	}
	return at
}

// Line returns the statement that a line of a file belongs to, or else the next one.
// A label stands for its first line.
func (s *Survey) Line(file string, line int) (runner.Position, bool) {
	if s.lines == nil {
		s.lines = map[string][]placed{}
		for at, statement := range s.game.Statements() {
			p := statement.Place().Position()
			s.lines[p.File] = append(s.lines[p.File], placed{p.Line, at})
		}
		for _, lines := range s.lines {
			slices.SortStableFunc(lines, func(a, b placed) int { return cmp.Compare(a.line, b.line) })
		}
	}
	lines := s.lines[file]
	if len(lines) == 0 {
		return 0, false
	}
	i, exact := slices.BinarySearchFunc(lines, line, func(p placed, line int) int { return cmp.Compare(p.line, line) })
	if i == len(lines) || !exact && i > 0 && line <= lastLine(s.game.Statement(lines[i-1].at)) {
		i--
	}
	if _, ok := s.game.Statement(lines[i].at).(*story.Label); ok {
		return s.opening(lines[i].at), true
	}
	return lines[i].at, true
}

// lastLine returns the last line that is a statement's own: of a caption or an animation, say.
func lastLine(statement story.Statement) int {
	span := statement.Place()
	switch s := statement.(type) {
	case *story.Menu:
		if s.Caption != nil {
			span = s.Caption.Span
		}
	case *story.Show:
		if t := s.Image.Timeline; t != nil && len(t.Body) > 0 {
			span = t.Body[len(t.Body)-1].Place()
		}
	}
	span.Start = max(span.End-1, span.Start)
	return span.Position().Line
}
