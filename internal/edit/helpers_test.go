package edit

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/workspace"
)

const main = "script.novella"

type texts = map[string]string

func open(t testing.TB, files texts) *Project {
	t.Helper()
	disk := fstest.MapFS{}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	work := workspace.OpenThrough(disk, "game", "")
	if err := work.Rescan(); err != nil {
		t.Fatal(err)
	}
	return New(work)
}

func with(files texts, c *Change) texts {
	files = maps.Clone(files)
	maps.Copy(files, c.Texts)
	return files
}

func line(n int) Ref { return Ref{File: main, Line: n} }
func arm(n int) Ref  { return Ref{File: main, Line: n, Branch: true} }

func say(text string) Item { return Item{Kind: Say, Text: text} }

func parsePart(source string) (Part, error) {
	tree, err := parse(expr.Dialect{LowercaseConstants: true}, source)
	if err != nil {
		return Part{}, err
	}
	return partOfTree(tree), nil
}

func part(source string) *Part {
	p, err := parsePart(source)
	if err != nil {
		panic(err)
	}
	return &p
}

func isFormatted(name, text string) bool {
	formatted, _ := script.Format(diag.NewSource(name, text))
	return formatted == text
}

// example is an operation on one script. In its text a line that starts with - is
// there only before, and one that starts with + only after.
type example struct {
	name    string
	text    string
	do      func(*Project) (*Change, error)
	refusal string // Part of the error, if there must be one.
	note    string // Part of a note, if there must be one.
	focus   int    // The line that the change turns to, if that matters.
}

func (e example) sides() (before, after string) {
	for row := range strings.Lines(strings.TrimPrefix(e.text, "\n")) {
		switch row[0] {
		case '-':
			before += row[1:]
		case '+':
			after += row[1:]
		default:
			before, after = before+row, after+row
		}
	}
	return before, after
}

// layouts are ways in which people save the same script.
var layouts = map[string]*strings.Replacer{
	"plain":      strings.NewReplacer(),
	"windows":    strings.NewReplacer("\n", "\r\n"),
	"tabs":       strings.NewReplacer("    ", "\t"),
	"two spaces": strings.NewReplacer("    ", "  ", "\n", "\r"),
}

func runExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			before, after := e.sides()
			for name, layout := range layouts {
				files, want := texts{main: layout.Replace(before)}, layout.Replace(after)
				c, err := e.do(open(t, files))
				if e.refusal != "" {
					if err == nil || !strings.Contains(err.Error(), e.refusal) {
						t.Fatalf("got the error %v, want one with %q", err, e.refusal)
					}
					continue
				} else if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				if got := with(files, c)[main]; got != want {
					t.Fatalf("%s: got\n%s\nwant\n%s", name, got, want)
				}
				if notes := strings.Join(c.Notes, " "); !strings.Contains(notes, e.note) {
					t.Fatalf("the notes are %q, want %q in them", notes, e.note)
				}
				if e.focus != 0 && c.Ref.Line != e.focus {
					t.Fatalf("%s: it turns to line %d, want %d", name, c.Ref.Line, e.focus)
				}
			}
			if isFormatted(main, before) && !isFormatted(main, after) {
				t.Error("the result is not formatted")
			}
		})
	}
}
