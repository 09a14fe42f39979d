// Package route reads and writes route files: an author's tests, as what a player
// does and what should come of it. docs/checking.md describes them.
package route

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Extension is that of a route file.
const Extension = ".route"

// Verb is the words that a step begins with.
type Verb string

// The steps.
const (
	Seed    Verb = "seed"
	Start   Verb = "start"
	Restart Verb = "restart"
	Choose  Verb = "choose"
	Press   Verb = "press"
	Type    Verb = "type"
	Read    Verb = "read"
	Set     Verb = "set"
	Jump    Verb = "jump"

	ExpectLine     Verb = "expect line"
	ExpectPicture  Verb = "expect picture"
	ExpectChoice   Verb = "expect choice"
	ExpectNoChoice Verb = "expect no choice"
	ExpectEnd      Verb = "expect end"
	Expect         Verb = "expect"
)

// Step is one line of a route.
type Step struct {
	diag.Span
	Verb   Verb
	Text   string // What is in quotes; or else a label, an image's name or Python.
	Who    string // The speaker that a line must have, if any.
	Number uint64 // A seed; or, in place of a text, a choice counted from 1.

	Condition *expr.Expr  // Of Expect.
	Code      *expr.Block // Of Set.
}

// String returns the step as a line of a file.
func (s Step) String() string {
	rest := s.Text
	switch {
	case s.Verb == Seed || s.Number > 0:
		rest = strconv.FormatUint(s.Number, 10)
	case s.Who != "":
		rest = strconv.Quote(s.Who) + " " + strconv.Quote(s.Text)
	case s.Verb.takesText():
		rest = strconv.Quote(s.Text)
	}
	return strings.TrimSpace(string(s.Verb) + " " + rest)
}

func (v Verb) takesText() bool {
	return v == Choose || v == Press || v == Type || v == ExpectLine || v == ExpectChoice || v == ExpectNoChoice
}

// verbs has each verb before any that it begins with.
var verbs = []Verb{
	Seed, Start, Restart, Choose, Press, Type, Read, Set, Jump,
	ExpectLine, ExpectPicture, ExpectChoice, ExpectNoChoice, ExpectEnd, Expect,
}

const badRoute = "bad-route"

// Parse reads a route, and reports every line that is wrong.
func Parse(src *diag.Source) (steps []Step, faults diag.List) {
	for start := 0; start < len(src.Text); {
		length := strings.IndexAny(src.Text[start:], "\r\n")
		if length < 0 {
			length = len(src.Text) - start
		}
		line := &reader{trimmed(src.Span(start, start+length))}
		if start += length + 1; line.atEnd() {
			continue
		}
		step, fault := line.step()
		if fault == nil && step.Verb == Seed && len(steps) > 0 {
			fault = diag.Errorf(step.Span, badRoute, "the seed must come first")
		}
		if faults.Add(fault); fault == nil {
			steps = append(steps, step)
		}
	}
	return steps, faults
}

func trimmed(span diag.Span) diag.Span {
	text := strings.TrimRightFunc(span.Content(), unicode.IsSpace)
	span.End = span.Start + int32(len(text))
	span.Start = span.End - int32(len(strings.TrimLeftFunc(text, unicode.IsSpace)))
	return span
}

// reader holds what is left of a line.
type reader struct{ diag.Span }

func (r *reader) atEnd() bool { return r.Start == r.End || r.Content()[0] == '#' }

func (r *reader) skip(n int) {
	r.Start += int32(n)
	r.Span = trimmed(r.Span)
}

func (r *reader) word() string {
	if r.atEnd() {
		return ""
	}
	text := r.Content()
	if i := strings.IndexFunc(text, func(c rune) bool { return c == '"' || c == '#' || unicode.IsSpace(c) }); i >= 0 {
		text = text[:i]
	}
	r.skip(len(text))
	return norm.NFC.String(text)
}

func (r *reader) verb() (Verb, bool) {
	for _, verb := range verbs {
		ahead, fits := *r, true
		for word := range strings.FieldsSeq(string(verb)) {
			fits = fits && ahead.word() == word
		}
		// As in `expect line == 3`, a variable may share a name with a keyword.
		if isPython := strings.Contains(string(verb), " ") && strings.IndexAny(ahead.Content(), "=!<>") == 0; fits && !isPython {
			*r = ahead
			return verb, true
		}
	}
	return "", false
}

func (r *reader) step() (s Step, fault *diag.Diagnostic) {
	var known bool
	s.Span = r.Span
	if s.Verb, known = r.verb(); !known {
		names := make([]string, len(verbs))
		for i, verb := range verbs {
			names[i] = string(verb)
		}
		word := r.word()
		return s, diag.Errorf(s.Span, badRoute, "a route has no step %q", word).Suggest(word, names)
	}
	python := expr.Dialect{LowercaseConstants: true}
	switch quoted := strings.HasPrefix(r.Content(), `"`); {
	case r.atEnd() && s.Verb != Read && s.Verb != Restart && s.Verb != ExpectEnd:
		return s, diag.Errorf(s.Span, badRoute, "something must follow `%s`", s.Verb)
	case s.Verb == Expect:
		s.Text = r.Content()
		s.Condition, fault = python.ParseExpr(r.Span)
		return s, fault
	case s.Verb == Set:
		s.Text = r.Content()
		s.Code, fault = python.ParseBlock(r.Span)
		return s, fault
	case s.Verb == Seed, !quoted && (s.Verb == Choose || s.Verb == Press):
		fault = r.number(&s)
	case s.Verb.takesText():
		if s.Text, fault = r.text(); fault == nil && s.Verb == ExpectLine && !r.atEnd() {
			s.Who = s.Text
			s.Text, fault = r.text()
		}
	case s.Verb == ExpectPicture:
		for word := r.word(); word != ""; word = r.word() {
			s.Text = strings.TrimSpace(s.Text + " " + word)
		}
	case s.Verb != Read && s.Verb != Restart:
		s.Text = r.word()
	}
	if fault == nil && !r.atEnd() {
		fault = diag.Errorf(r.Span, badRoute, "`%s` does not take this", s.Verb)
	}
	return s, fault
}

func (r *reader) number(s *Step) *diag.Diagnostic {
	at := r.Span
	var err error
	switch s.Number, err = strconv.ParseUint(r.word(), 10, 64); {
	case err != nil && s.Verb == Seed:
		return diag.Errorf(at, badRoute, "a seed is a whole number")
	case err != nil || s.Number == 0 && s.Verb != Seed:
		return diag.Errorf(at, badRoute, "`%s` takes a text in straight double quotes, or a number from 1", s.Verb)
	}
	return nil
}

func (r *reader) text() (string, *diag.Diagnostic) {
	quoted, err := strconv.QuotedPrefix(r.Content())
	if err != nil || quoted[0] != '"' {
		return "", diag.Errorf(r.Span, badRoute, `expected a text in straight double quotes, with \" for a quote and \\ for a backslash inside it`)
	}
	r.skip(len(quoted))
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
	return text, nil
}
