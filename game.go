package novella

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// Game is the definition of a game. Scripts load in the order of their paths, and
// then what is built in Go, in the order of the calls; a later definition
// replaces an earlier one of the same name.
//
// A Game is filled by one goroutine. Playing does not change it, so it may then
// be played any number of times at once.
type Game struct {
	title     string
	sources   []source
	parts     []part
	commands  map[string]runner.Command
	functions map[string]value.Value
	places    map[string]site // Where each thing written in Go was registered.
	live      *liveScript
	faults    diag.List
}

// part is a label, a screen or a definition.
type part interface{ writePart(*writer) }

type definition plain

func (d definition) writePart(w *writer) { w.line(d.at, d.text) }

type source struct {
	at    site
	files fs.FS
}

// New returns a game with nothing in it. Unless config.id is defined, the title
// also names the folder of its saves.
func New(title string) *Game { return &Game{title: title} }

// AddFiles adds the scripts, pictures, sounds and fonts under a directory of fsys,
// which is "." for all of it. The game knows them by their paths within that
// directory. A file replaces one of the same path that was added before.
func (g *Game) AddFiles(fsys fs.FS, dir string) {
	if fsys == nil {
		g.faults.Add(here().errorf("the file system is nil"))
	} else if files, err := fs.Sub(fsys, path.Clean(dir)); err != nil {
		g.faults.Add(here().errorf("%q is not a directory within the file system: it must be relative, with forward slashes", dir))
	} else if entries, err := fs.ReadDir(fsys, path.Clean(dir)); err != nil {
		g.faults.Add(here().errorf("the files cannot be added: %v", err))
	} else if len(entries) == 0 {
		g.faults.Add(here().errorf("there are no files in %q; is a //go:embed line missing?", dir))
	} else {
		g.sources = append(g.sources, source{here(), files})
	}
}

// AddScript adds text as a script file, whose name ends in .novella or .rpy.
func (g *Game) AddScript(name, text string) {
	file, found := assets.Memory(map[string][]byte{name: []byte(text)}), assets.New()
	if !fs.ValidPath(name) || found.Add(file) != nil || len(game.Scripts(found)) == 0 {
		g.faults.Add(here().errorf("%q cannot name a script: give a relative path that ends in .novella or .rpy", name))
		return
	}
	g.sources = append(g.sources, source{here(), file})
}

// Define sets a constant, or a key such as "config.width" or "theme.accent".
func (g *Game) Define(name string, v any) { g.define("define", string(Var(name)), "=", literal(v)) }

// Default gives a variable its value in a new game, and in a save that lacks it.
func (g *Game) Default(name string, v any) { g.define("default", string(Var(name)), "=", literal(v)) }

// Character defines who speaks as id, with options such as Named("color", "#f2c879").
func (g *Game) Character(id, name string, options ...Arg) {
	args := []any{name}
	for _, option := range options {
		args = append(args, option)
	}
	g.define("define", identifier("a character", id), "=", "Character"+arguments(args))
}

// Image names a picture: a file, a colour, or an [Expr] such as a filter. Image
// files have names of their own, and do not need it.
func (g *Game) Image(name string, source any) {
	g.define("image", shownName(name), "=", literal(source))
}

func (g *Game) define(words ...string) { g.parts = append(g.parts, definition(statement(words...))) }

// Script returns what is built in Go as the text of a .novella file, which reads
// back as the same story with the same line ids. Go code has no such form: a
// condition or an effect is printed as a call of its name, and a screen or a live
// script as a comment.
func (g *Game) Script() (string, error) {
	w := g.write(true)
	_, faults := w.parse()
	if err := bridge.Error(slices.Concat(g.faults, faults)); err != nil {
		return "", err
	}
	return w.text.String(), nil
}

func (g *Game) write(printing bool) *writer {
	w := &writer{printing: printing}
	var afterDefinition bool
	for i, p := range g.parts {
		_, isDefinition := p.(definition)
		if i > 0 && (!isDefinition || !afterDefinition) {
			w.line(here(), "")
		}
		p.writePart(w)
		afterDefinition = isDefinition
	}
	if g.live != nil {
		g.live.writePart(w)
	}
	return w
}

func init() {
	bridge.Define = func(g any, python runner.CPython) (*runner.Game, diag.List) { return g.(*Game).load(python) }
}

// load defines the game, which may come with errors.
func (g *Game) load(python runner.CPython) (*runner.Game, diag.List) {
	if g == nil {
		return nil, diag.List{diag.Errorf(diag.Span{}, "no-game", "the game is nil")}
	}
	built, faults := g.write(false).parse()
	faults = slices.Concat(g.faults, faults)
	files := assets.New()
	for _, s := range g.sources {
		if err := files.Add(s.files); err != nil {
			faults.Add(s.at.errorf("the files cannot be added: %v", err))
		}
	}
	if faults.HasErrors() {
		return nil, faults
	}
	from := runner.Source{
		Assets: files, Title: cmp.Or(strings.TrimSpace(g.title), "Untitled"),
		Commands: maps.Clone(g.commands), Functions: g.functions, CPython: python,
	}
	if g.live != nil {
		g.live.install(built, &from)
	}
	defined, found := game.Build(from, built)
	return defined, append(faults, found...)
}
