package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
)

// This file is what a program must know to write a script.

// Quote returns a string of the script language that reads back as text, which
// must be valid UTF-8.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	var previous rune
	for _, c := range text {
		switch {
		case c == '"', c == '\\', c == ' ' && previous == ' ':
			b.WriteByte('\\')
			b.WriteRune(c)
		case c == '\n':
			b.WriteString(`\n`)
		case c <= 0xFFFF && !unicode.IsGraphic(c):
			fmt.Fprintf(&b, `\u%04x`, c)
		default:
			b.WriteRune(c)
		}
		previous = c
	}
	b.WriteByte('"')
	return b.String()
}

// Keywords returns the words that begin a statement in the script of a name, sorted.
func Keywords(name string) []string {
	return slices.Sorted(maps.Keys(keywords(isRenPy(&diag.Source{Name: name}))))
}

// IsReserved reports whether a line that starts with word is never dialogue.
func IsReserved(word string) bool {
	k, ok := keywords(false)[word]
	return ok && k.yields == never
}

// IsImageWord reports whether word can be part of the name of an image.
func IsImageWord(word string) bool {
	r := reader{text: word}
	return word != "" && r.peekImageWord() == word
}

// Elements returns the kinds of element that screens have, sorted.
func Elements() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(elements)), func(kind string) bool { return kind == "image" })
}

// Element returns what each positional argument of a kind of element is, and
// whether it holds other elements.
func Element(kind string) (arguments []string, container bool) {
	return elements[kind].arguments, elements[kind].container
}

// CheckProperty returns an error, with no place, unless a kind of element has a property.
func CheckProperty(kind, name string) *diag.Diagnostic {
	known := elements[kind].properties
	if known.has(name) {
		return nil
	}
	return diag.Errorf(diag.Span{}, "unknown-property", "`%s` has no property %q", kind, name).Suggest(name, known.spellings(name))
}
