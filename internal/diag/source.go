package diag

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Source is the text of one file. It is safe for concurrent use.
type Source struct {
	Name string
	Text string
	// Origins, for text that a program wrote, is the place in the program that each
	// line came from. Positions are then those.
	Origins []Position

	originals []Span // The same for text that was made from other files.

	// Most files never have a fault, so lines are counted only on demand.
	once   sync.Once
	starts []int
}

// NewSource wraps text that is already UTF-8.
func NewSource(name, text string) *Source {
	return &Source{Name: name, Text: text}
}

// Derived wraps text that was made from other files, given the place that each of
// its lines came from. A report then points at that place, and quotes it.
func Derived(name, text string, originals []Span) *Source {
	s := &Source{Name: name, Text: text, originals: originals}
	for _, span := range originals {
		s.Origins = append(s.Origins, span.Position())
	}
	return s
}

// Span returns the bytes from start up to end.
func (s *Source) Span(start, end int) Span {
	return Span{Source: s, Start: int32(start), End: int32(end)}
}

// Whole returns the span of all the text.
func (s *Source) Whole() Span { return s.Span(0, len(s.Text)) }

// line returns the number, from 1, and the start of the line holding offset.
func (s *Source) line(offset int) (number, start int) {
	s.once.Do(func() {
		s.starts = []int{0}
		for i := range len(s.Text) {
			c := s.Text[i]
			if c == '\n' || c == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n") {
				s.starts = append(s.starts, i+1)
			}
		}
	})
	number, _ = slices.BinarySearch(s.starts, offset+1)
	return number, s.starts[number-1]
}

// Span is a range of bytes in a source. The zero Span is nowhere.
type Span struct {
	Source     *Source
	Start, End int32
}

// File returns a span that names a file and no place within it.
func File(name string) Span {
	return Span{Source: &Source{Name: name}, Start: -1, End: -1}
}

// Place returns s, so that embedding a Span gives a node its place.
func (s Span) Place() Span { return s }

func (s Span) located() bool { return s.Source != nil && s.Start >= 0 }

// Content returns the text that s covers.
func (s Span) Content() string {
	if !s.located() {
		return ""
	}
	return s.Source.Text[s.Start:s.End]
}

// Original returns the place that a span of [Derived] text came from, and any other span as it is.
func (s Span) Original() Span {
	if !s.located() || len(s.Source.originals) == 0 {
		return s
	}
	line, _ := s.Source.line(min(int(s.Start), len(s.Source.Text)))
	return s.Source.originals[min(line, len(s.Source.originals))-1]
}

// Position returns where s begins.
func (s Span) Position() Position {
	if s.Source == nil {
		return Position{}
	}
	p := Position{File: s.Source.Name}
	if s.located() {
		offset := min(int(s.Start), len(s.Source.Text))
		line, start := s.Source.line(offset)
		if origins := s.Source.Origins; len(origins) > 0 {
			return origins[min(line, len(origins))-1]
		}
		p.Line, p.Column = line, utf8.RuneCountInString(s.Source.Text[start:offset])+1
	}
	return p
}
