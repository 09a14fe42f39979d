package markup

import (
	"strings"
	"time"
)

// Plain returns s with its tags removed and all of its text kept, as a trace
// records it. It does not allocate when s has no tags.
func Plain(s string) string {
	if strings.IndexByte(s, '{') < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for token := range Tokens(s) {
		if token.Kind == Text {
			b.WriteString(token.Value)
		}
	}
	return b.String()
}

// Shown returns what a reader of s sees, for a display with no fonts: {p}
// starts a new line, ruby follows its base in brackets, and neither {alt} text
// nor what follows {done} appears.
func Shown(s string) string { return flatten(s, "alt") }

// Spoken returns what a screen reader says for s. It is Shown, except that it
// has the {alt} text in place of the {noalt} text.
func Spoken(s string) string { return flatten(s, "noalt") }

func flatten(s, omit string) string {
	var b strings.Builder
	omitting, inRuby := 0, false
	for token := range Tokens(s) {
		opens := token.Kind == Open
		switch {
		case opens && token.Name == "done":
			return b.String()
		case opens && token.Name == omit:
			omitting++
		case token.Name == omit:
			omitting = max(omitting-1, 0)
		case omitting > 0:
		case token.Kind == Text:
			b.WriteString(token.Value)
		case opens && (token.Name == "p" || token.Name == "vspace"):
			b.WriteByte('\n')
		case opens && token.Name == "space":
			b.WriteByte(' ')
		case IsRuby(token.Name) && opens && !inRuby:
			b.WriteByte('(')
			inRuby = true
		case IsRuby(token.Name) && !opens && inRuby:
			b.WriteByte(')')
			inRuby = false
		}
	}
	return b.String()
}

// NoWait reports whether the line s moves on by itself, and how long after it
// is fully shown. A {fast} cancels any {nw} before it, which lets `extend`
// continue such a line.
func NoWait(s string) (after time.Duration, ok bool) {
	if !strings.Contains(s, "{nw") {
		return 0, false
	}
	for token := range Tokens(s) {
		if token.Kind != Open {
			continue
		}
		switch token.Name {
		case "nw":
			after, _ = ParseSeconds(token.Value)
			ok = true
		case "fast":
			after, ok = 0, false
		case "done":
			return after, ok
		}
	}
	return after, ok
}
