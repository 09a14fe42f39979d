// Package diag describes faults in a game as data: a place, a stable code, a
// message and, where one exists, a fix.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a diagnostic is a fault or only advice.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// Position is a place as people read it. Line and Column count from 1, Column
// in characters; each is 0 when it is not known.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	if p.Column == 0 {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Diagnostic is one fault.
type Diagnostic struct {
	Span     Span
	Severity Severity
	Code     string // Stable and in kebab case, such as "unknown-label".
	Message  string
	Fix      *Fix
	Notes    []Note
}

// Fix is an edit that probably mends a fault.
type Fix struct {
	Span Span
	Text string
}

// Note points at a second place that a fault involves.
type Note struct {
	Span    Span
	Message string
}

// Errorf returns an error at span.
func Errorf(span Span, code, format string, args ...any) *Diagnostic {
	const longest = 4000 // Bytes. A message may quote a value of any size.
	message := fmt.Sprintf(format, args...)
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest/2]+"…"+message[len(message)-longest/2:], "")
	}
	return &Diagnostic{Span: span, Code: code, Message: message}
}

// Warningf returns a warning at span.
func Warningf(span Span, code, format string, args ...any) *Diagnostic {
	d := Errorf(span, code, format, args...)
	d.Severity = Warning
	return d
}

// Note adds a second place to d and returns d.
func (d *Diagnostic) Note(span Span, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{span, fmt.Sprintf(format, args...)})
	return d
}

// Suggest adds the candidate that word most likely misspells, if there is one,
// and returns d.
func (d *Diagnostic) Suggest(word string, candidates []string) *Diagnostic {
	best := Closest(word, candidates)
	if best == "" {
		return d
	}
	d.Message += fmt.Sprintf("; did you mean %q?", best)
	if i := strings.LastIndex(d.Span.Content(), word); i >= 0 {
		start := int(d.Span.Start) + i
		d.Fix = &Fix{d.Span.Source.Span(start, start+len(word)), best}
	}
	return d
}

// Error returns the place and the message on one line.
func (d *Diagnostic) Error() string {
	return placed(d.Span, d.Message)
}

func placed(span Span, message string) string {
	if span.Source == nil {
		return message
	}
	return span.Position().String() + ": " + message
}

// List is the diagnostics of one job.
type List []*Diagnostic

// Add appends d unless it is nil.
func (l *List) Add(d *Diagnostic) {
	if d != nil {
		*l = append(*l, d)
	}
}

// Errors returns l without its warnings.
func (l List) Errors() List {
	return slices.DeleteFunc(slices.Clone(l), func(d *Diagnostic) bool { return d.Severity != Error })
}

// HasErrors reports whether l holds more than warnings.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Sort orders l by file and place.
func (l List) Sort() {
	name := func(d *Diagnostic) string {
		if d.Span.Source == nil {
			return ""
		}
		return d.Span.Source.Name
	}
	slices.SortStableFunc(l, func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.Span.Start, b.Span.Start))
	})
}

// Error returns one line for each diagnostic.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}
