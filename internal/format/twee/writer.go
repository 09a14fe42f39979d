package twee

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// writer writes script, and notes where each line came from.
type writer struct {
	text    strings.Builder
	origins []diag.Span
	at      diag.Span // Of the lines being written.
	depth   int
}

func (w *writer) line(format string, args ...any) {
	w.text.WriteString(strings.Repeat("    ", w.depth))
	fmt.Fprintf(&w.text, format, args...)
	w.blank()
}

func (w *writer) blank() {
	w.text.WriteByte('\n')
	w.origins = append(w.origins, w.at)
}

// block writes a line that opens a block, and then whatever body writes.
func (w *writer) block(head string, body func()) {
	if w.depth == 0 {
		w.blank()
	}
	w.line("%s:", head)
	w.depth++
	body()
	w.depth--
}

// when writes what body does under a condition, which may be empty.
func (w *writer) when(condition string, body func()) {
	if condition == "" {
		body()
	} else {
		w.block("if "+condition, body)
	}
}

// inCase is [writer.when] for a case that the story may never come to, through no
// fault of its author's.
func (w *writer) inCase(condition string, body func()) {
	w.line("# lint: ignore never-taken, impossible-branch")
	w.when(condition, body)
}

// choice writes one of a menu.
func (w *writer) choice(text, condition string, body func()) {
	if condition != "" {
		text += " if " + condition
	}
	w.block(text, body)
}

// both joins the conditions that are not empty.
func both(conditions ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(conditions), func(c string) bool { return c == "" }), " and ")
}

// literal returns text as a string of Python.
func literal(text string) string { return strconv.QuoteToGraphic(text) }

// escape returns text that a line shows as it is.
var escape = strings.NewReplacer("[", "[[", "{", "{{", "%", "%%").Replace

// escapeString is escape for text that is no line or choice, where % means nothing.
var escapeString = strings.NewReplacer("[", "[[", "{", "{{").Replace

func boolean(on bool) string {
	if on {
		return "True"
	}
	return "False"
}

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

var keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except false
	finally for from global if import in is lambda none nonlocal not or pass raise return true try while with yield`)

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
	if slices.Contains(keywords, name) {
		name += "_"
	}
	return name
}
