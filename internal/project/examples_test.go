package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/media/vtt"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
)

// example is a fenced block of the manual.
type example struct {
	line           int
	language, text string
}

func examplesOn(page string) (all []example) {
	open := false
	for i, line := range strings.Split(page, "\n") {
		language, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && !open:
			all = append(all, example{line: i + 1, language: language})
		case !fence && open:
			all[len(all)-1].text += line + "\n"
		}
		open = open != fence
	}
	return all
}

// scriptFiles gives the file that an example of each language would be saved as.
var scriptFiles = map[string]string{
	"novella": "a.novella", "renpy": "a.rpy", "twee": "a.twee", "showpony": "en/a.vn", "xml": "a.nml", "angelscript": "a.as",
}

// TestEveryExampleLoads fails for a block whose language it does not know, so that
// none goes unread. cmd/novella tests the command lines.
func TestEveryExampleLoads(t *testing.T) {
	for _, name := range pages() {
		examples := examplesOn(read(t, name))
		for _, e := range examples {
			t.Run(fmt.Sprintf("%s:%d", name, e.line), func(t *testing.T) {
				if err := e.check(t, examples); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func (e example) check(t *testing.T, onPage []example) error {
	source := diag.NewSource(e.language, e.text)
	switch e.language {
	case "route":
		_, faults := route.Parse(source)
		return errorOf(faults)
	case "vtt":
		_, faults := vtt.Parse(source)
		return errorOf(faults)
	case "json":
		for line := range strings.Lines(e.text) {
			if !json.Valid([]byte(line)) {
				return fmt.Errorf("this is not JSON: %s", line)
			}
		}
	case "go":
		return checkGo(t, e.text)
	case "sh", "console", "text", "lua":
		if _, faults := script.Parse(source); !faults.HasErrors() && strings.Contains(e.text, `"`) {
			return errors.New("this reads as a script, so name its language")
		}
	default:
		if scriptFiles[e.language] == "" {
			return fmt.Errorf("no test reads the language %q", e.language)
		}
		return e.load(onPage)
	}
	return nil
}

func errorOf(faults diag.List) error {
	if len(faults) == 0 {
		return nil
	}
	return errors.New(faults.Report())
}

// load defines a game from an example, and from the scene objects of its page.
func (e example) load(onPage []example) error {
	contents := map[string][]byte{}
	for _, other := range onPage {
		if other.language == "xml" {
			contents[fmt.Sprint(other.line, ".nml")] = []byte(other.text)
		}
	}
	if e.language != "xml" {
		contents[scriptFiles[e.language]] = []byte(strings.ReplaceAll(e.text, "⇥", "\t"))
	}
	files := assets.New()
	switch {
	case strings.Contains(e.text, "label start:"), strings.Contains(e.text, ":: Start"), e.language == "showpony":
	case e.language == "twee": // Passages for an adventure, which needs levels.
		if err := files.Add(os.DirFS(filepath.Join(need.Root(), "examples", "adventure"))); err != nil {
			return err
		}
	default:
		contents["start.novella"] = []byte("label start:\n    pass\n")
	}
	if err := files.Add(assets.Memory(contents)); err != nil {
		return err
	}
	_, faults := game.Load(files, game.Scripts(files), "Example", func(s *runner.Source) {
		s.CPython = runner.CPython{Withheld: true, Allowed: e.language == "renpy"}
	})
	return errorOf(faults.Errors())
}

// goPreamble is what the manual's fragments of Go take for granted.
const goPreamble = `package example
import ("testing"; . "` + module + `"; "` + module + `/novellatest")
var g *Game
var newGame func() *Game
`

// checkGo checks the types of a program, a declaration or some statements.
func checkGo(t *testing.T, text string) error {
	switch text = strings.ReplaceAll(text, ", ...)", ")"); {
	case strings.HasPrefix(text, "func "):
		text = goPreamble + text
	case !strings.HasPrefix(text, "package "):
		text = goPreamble + "func _() {\n" + text + "}"
	}
	places := token.NewFileSet()
	file, err := parser.ParseFile(places, "example.go", text, 0)
	if err != nil {
		return err
	}
	var faults []error
	config := types.Config{
		Importer: importer.ForCompiler(places, "gc", func(path string) (io.ReadCloser, error) {
			compiled, err := exec.CommandContext(t.Context(), need.Program(t, "go"), "list", "-export", "-f", "{{.Export}}", path).Output()
			if err != nil {
				return nil, err
			}
			return os.Open(strings.TrimSpace(string(compiled)))
		}),
		Error: func(err error) {
			if fault, _ := errors.AsType[types.Error](err); !fault.Soft { // A fragment need not use all its names.
				faults = append(faults, err)
			}
		},
	}
	_, _ = config.Check("example", places, []*ast.File{file}, nil) // Error has had them all.
	return errors.Join(faults...)
}
