// Package game loads a game: it finds the files, hands each to its format,
// merges the scripts and runs their definitions.
package game

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/angelscript"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Load defines a game from some of its files, which are merged in the order
// given. It reports every fault that it finds; the game is nil if any is an error.
func Load(files *assets.Assets, paths []string, title string, options ...Option) (*runner.Game, diag.List) {
	return playable(define(sourceOf(files, title, options), script.ParseFiles, paths))
}

// Option changes how a game is loaded.
type Option func(*runner.Source)

// AllowCPython lets a game that has not opted in use real Python, if allowed is true.
func AllowCPython(allowed bool) Option { return func(s *runner.Source) { s.CPython.Allowed = allowed } }

// Interpreter names the program that is CPython; "" is the machine's own.
func Interpreter(program string) Option {
	return func(s *runner.Source) { s.CPython.Interpreter = program }
}

func sourceOf(files *assets.Assets, title string, options []Option) runner.Source {
	source := runner.Source{Assets: files, Title: title}
	for _, option := range options {
		option(&source)
	}
	return source
}

func playable(g *runner.Game, faults diag.List) (*runner.Game, diag.List) {
	if faults.HasErrors() {
		return nil, faults
	}
	return g, faults
}

// parser is [script.ParseFiles], or something that gives the same.
type parser func(files fs.FS, paths []string) ([]*story.Script, diag.List)

// define fills a source from scripts and runs its definitions. The game is nil if
// the scripts cannot be read.
func define(source runner.Source, parse parser, paths []string, built ...*story.Script) (*runner.Game, diag.List) {
	scripts, faults := parse(source.Assets, slices.DeleteFunc(WithoutTranslations(paths), IsLowered))
	scripts, found := Lower(source.Assets, paths, append(scripts, built...))
	return FromParsed(source, scripts, append(faults, found...))
}

// WithoutTranslations returns the paths that are in no language's folder.
func WithoutTranslations(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return LanguageOf(file) != "" })
}

// FromParsed is [Inspect] for scripts that have been parsed, with the faults found
// in them. The same scripts may be given again.
func FromParsed(source runner.Source, scripts []*story.Script, faults diag.List) (*runner.Game, diag.List) {
	scripts, faults = slices.Clip(scripts), slices.Clone(faults)
	native := slices.DeleteFunc(slices.Clone(scripts), func(s *story.Script) bool { return renpy.IsScript(s.Name) })
	if len(native) < len(scripts) {
		source.Names, source.Settings, source.Complete = renpy.Names, renpy.Settings, renpy.Complete
		source.RenPyOnly = len(native) == 0
		for _, s := range scripts {
			faults = append(faults, renpy.Decorations(s)...)
		}
		scripts = adaptRenpy(scripts)
	}
	var found diag.List
	source.Story, found = story.Merge(scripts)
	addTranslations(&source)
	faults = append(faults, found...)
	source.Scripts, found = angelscript.Load(source.Assets)
	faults = append(faults, unread(source.Assets)...)
	faults = append(append(faults, found...), unknownSettings(native)...)

	var g *runner.Game
	if !faults.HasErrors() { // Definitions would fail for want of the statements at fault.
		g, found = runner.Define(source)
		if faults = append(faults, found...); g != nil {
			faults = append(faults, checkEntry(g, native)...)
		}
	}
	faults.Sort()
	return g, faults
}

// FromScripts defines a game from scripts held in memory, by file name.
func FromScripts(scripts map[string]string) (*runner.Game, diag.List) {
	contents := map[string][]byte{}
	for name, text := range scripts {
		contents[name] = []byte(text)
	}
	files := assets.New()
	if err := files.Add(assets.Memory(contents)); err != nil {
		return nil, diag.List{diag.Errorf(diag.Span{}, "no-game", "%v", err)}
	}
	return Load(files, Scripts(files), "Untitled")
}

func adaptRenpy(scripts []*story.Script) []*story.Script {
	for _, s := range scripts {
		if renpy.IsScript(s.Name) {
			renpy.Adapt(s)
		}
	}
	source := diag.NewSource("prelude.rpy", renpy.Prelude)
	prelude, _ := script.Parse(source) // A test holds it free of faults.
	source.Name = ""                   // An error in it is blamed on the project's statement that led there.
	for _, d := range prelude.Definitions {
		if init, ok := d.(*story.InitBlock); ok {
			if init.Priority < -2000 {
				init.Priority-- // Its early block goes before the project's.
			}
			for statement := range init.Body.All() {
				if python, ok := statement.(*story.Python); ok {
					python.Block = false // Like a $ line, it stays on the built-in evaluator.
				}
			}
		}
	}
	return append(scripts, prelude)
}

func unknownSettings(scripts []*story.Script) diag.List {
	var keys []string
	for _, s := range story.Settings(&story.Config{}, &story.Theme{}) {
		keys = append(keys, s.Name)
	}
	var faults diag.List
	for _, s := range scripts {
		for _, definition := range s.Definitions {
			switch d := definition.(type) {
			case *story.Define:
				if isSetting(d.Name) && !slices.Contains(keys, d.Name) {
					faults.Add(diag.Errorf(d.Span, "unknown-setting", "there is no setting %s", d.Name).Suggest(d.Name, keys))
				}
			case *story.Default:
				if isSetting(d.Name) {
					faults.Add(diag.Errorf(d.Span, "bad-setting", "%s is a setting: write define, not default", d.Name))
				}
			}
		}
	}
	return faults
}

func isSetting(name string) bool {
	return strings.HasPrefix(name, "config.") || strings.HasPrefix(name, "theme.")
}

// checkEntry finds what keeps a defined game from starting.
func checkEntry(g *runner.Game, native []*story.Script) diag.List {
	var faults diag.List
	for _, s := range native {
		if len(s.PythonBlocks) > 0 && !g.Config.Python {
			faults.Add(diag.Errorf(s.PythonBlocks[0], "python-not-allowed", "python blocks need `define config.python = True`"))
		}
	}
	if start := g.Config.StartLabel; !g.HasLabel(start) {
		d := g.Story.UnknownLabel(diag.Span{}, start)
		d.Message = "a game begins at `label " + start + ":`, but " + d.Message
		if len(g.Story.Scripts) > 0 {
			d.Span = diag.File(g.Story.Scripts[0].Name)
		}
		faults.Add(d)
	}
	return faults
}
