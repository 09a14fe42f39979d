package novella

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// A built story is written as script, and read by the parser of script files. So
// it cannot differ from its printed form, and the parser checks it.

// builtName is the name of that script.
const builtName = "Go"

// writer writes script, and notes which line of Go each line came from.
type writer struct {
	text     strings.Builder
	origins  []diag.Position
	depth    int
	within   site // The statement whose block is being written.
	printing bool // The script is for people, so what only stands in for Go code is left out.
	faults   diag.List
}

func (w *writer) line(at site, text string) {
	if at == (site{}) {
		w.faults.Add(w.within.errorf("this holds a statement that is nil or a zero value"))
	} else if message := mistakeIn(text); message != "" {
		w.faults.Add(at.errorf("%s", message))
	}
	if text != "" {
		w.text.WriteString(strings.Repeat("    ", w.depth) + text)
	}
	w.text.WriteByte('\n')
	w.origins = append(w.origins, at.position())
}

// block writes a line that opens a block, and then whatever body writes.
func (w *writer) block(at site, head string, body func()) {
	if w.line(at, head+":"); at == (site{}) {
		return // That is reported, and nothing in the block would have a place.
	}
	outer, lines := w.within, len(w.origins)
	w.depth, w.within = w.depth+1, at
	if body(); len(w.origins) == lines {
		w.line(at, "pass")
	}
	w.depth, w.within = w.depth-1, outer
}

func (w *writer) statements(at site, head string, body []Statement) {
	w.block(at, head, func() { w.all(body) })
}

func (w *writer) all(body []Statement) {
	for _, s := range body {
		if s == nil {
			s = plain{}
		}
		s.write(w)
	}
}

// parse reads what has been written. The script is nil if that has mistakes.
func (w *writer) parse() (*story.Script, diag.List) {
	if len(w.faults) > 0 {
		return nil, w.faults
	}
	return script.Parse(&diag.Source{Name: builtName, Text: w.text.String(), Origins: w.origins})
}

// mistakeMark encloses the message of a mistake, which takes the place of the
// script that could not be written. That lets a part such as an Expr be a plain
// string, and still be reported at the statement that uses it. No script holds one.
const mistakeMark = "\x00"

func mistake(format string, args ...any) string {
	return mistakeMark + strings.ReplaceAll(fmt.Sprintf(format, args...), mistakeMark, "") + mistakeMark
}

func mistakeIn(text string) string {
	_, rest, found := strings.Cut(text, mistakeMark)
	message, _, closed := strings.Cut(rest, mistakeMark)
	if found && (!closed || message == "") {
		return "script cannot hold a zero byte"
	}
	return message
}

// quoted returns text as a string of the script language.
func quoted(text string) string {
	if !utf8.ValidString(text) {
		return mistake("the text %q is not UTF-8", text)
	}
	return script.Quote(text)
}

func isWord(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(c rune) bool {
		return c != '_' && !unicode.In(c, unicode.L, unicode.Nd, unicode.M)
	})
}

// identifier returns a name, which may have dots, if a script can write it.
func identifier(what, name string) string {
	for word := range strings.SplitSeq(name, ".") {
		if first, _ := utf8.DecodeRuneInString(word); !isWord(word) || unicode.IsDigit(first) {
			return mistake("%q cannot name %s: use letters, digits and _, and no digit first", name, what)
		}
	}
	return name
}

func labelName(name string) string { return identifier("a label", name) }

func lineID(id string) string {
	if !isWord(id) {
		return mistake("%q cannot be the id of a line: use letters, digits and _", id)
	}
	return id
}

// imageWords returns the words of an image's name, or of attributes.
func imageWords(name string) string {
	words := strings.Fields(name)
	for _, word := range words {
		if !script.IsImageWord(word) {
			return mistake("%q cannot be a word in the name of an image, as it is in %q", word, name)
		}
	}
	return strings.Join(words, " ")
}

// joined joins the parts that are not empty.
func joined(parts ...string) string {
	var text string
	for _, part := range parts {
		if text != "" && part != "" {
			text += " "
		}
		text += part
	}
	return text
}

// listed writes each item, with commas between.
func listed[T any](items []T, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, ", ")
}

// listClause is empty if the list is.
func listClause[T any](keyword string, items []T, write func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return keyword + " " + listed(items, write)
}
