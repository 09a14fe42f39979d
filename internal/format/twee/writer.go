package twee

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/story"
)

// writer writes the conditions and choices of a script.
type writer struct{ emit.Writer }

// when writes what body does under a condition, which may be empty.
func (w *writer) when(condition string, body func()) {
	if condition == "" {
		body()
	} else {
		w.Block("if "+condition, body)
	}
}

// inCase is [writer.when] for a case that the story may never come to, through no
// fault of its author's.
func (w *writer) inCase(condition string, body func()) {
	w.Line("# lint: ignore never-taken, impossible-branch")
	w.when(condition, body)
}

// choice writes one of a menu.
func (w *writer) choice(text, condition string, body func()) {
	if condition != "" {
		text += " if " + condition
	}
	w.Block(text, body)
}

// both joins the conditions that are not empty.
func both(conditions ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(conditions), func(c string) bool { return c == "" }), " and ")
}

// escapeString is escape for text that is no line or choice, where % means nothing.
var escapeString = strings.NewReplacer("[", "[[", "{", "{{").Replace

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func seconds(d time.Duration) string { return number(d.Seconds()) }

// withOptions returns a line or a choice with its arguments, if it has any.
func withOptions(text string, options ...string) string {
	if len(options) == 0 {
		return text
	}
	return text + " (" + strings.Join(options, ", ") + ")"
}

// namer gives things distinct names that a script can write.
type namer struct {
	names map[string]string
	taken map[string]bool
	order []string // The names, as they were given.
}

// name returns the name of a key, which is made from some words when it is first met.
func (n *namer) name(key, words string) string {
	if name, ok := n.names[key]; ok {
		return name
	}
	if n.names == nil {
		n.names, n.taken = map[string]string{}, map[string]bool{}
	}
	name := identifier(words)
	for n.taken[name] {
		name = fmt.Sprintf("%s_%04x", name, story.Hash(key)&0xFFFF)
	}
	n.names[key], n.taken[name], n.order = name, true, append(n.order, name)
	return name
}

func identifier(words string) string {
	name := strings.Join(strings.FieldsFunc(words, func(c rune) bool {
		return c != '_' && !unicode.IsLetter(c) && (c < '0' || c > '9')
	}), "_")
	if name == "" || name[0] <= '9' {
		name = "n" + name
	}
	if emit.IsKeyword(name) {
		name += "_"
	}
	return name
}
