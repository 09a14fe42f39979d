// Package game loads a game: it finds the files, hands each to its format,
// merges the scripts and runs their definitions.
package game

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Load defines a game from some of its files, which are merged in the order
// given. It reports every fault that it finds; the game is nil if any is an error.
func Load(files *assets.Assets, paths []string, title string) (*runner.Game, diag.List) {
	return playable(define(runner.Source{Assets: files, Title: title}, paths))
}

func playable(g *runner.Game, faults diag.List) (*runner.Game, diag.List) {
	if faults.HasErrors() {
		return nil, faults
	}
	return g, faults
}

// define fills a source from scripts and runs its definitions. The game is nil if
// the scripts cannot be read.
func define(source runner.Source, paths []string, built ...*story.Script) (*runner.Game, diag.List) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return LanguageOf(file) != "" })
	scripts, faults := script.ParseFiles(source.Assets, paths)
	scripts = append(scripts, built...)

	native := slices.DeleteFunc(slices.Clone(scripts), func(s *story.Script) bool { return renpy.IsScript(s.Name) })
	if len(native) < len(scripts) {
		source.Names, source.Settings, source.Complete = renpy.Names, renpy.Settings, renpy.Complete
		source.BaseNamesWin = len(native) == 0
		scripts = adaptRenpy(scripts)
	}
	var found diag.List
	source.Story, found = story.Merge(scripts)
	addTranslations(&source)
	faults = append(append(faults, found...), unknownSettings(native)...)

	var g *runner.Game
	if !faults.HasErrors() { // Definitions would fail for want of the statements at fault.
		g, found = runner.Define(source)
		faults = append(append(faults, found...), checkEntry(g, native)...)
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
	prelude, _ := script.Parse(diag.NewSource("prelude.rpy", renpy.Prelude)) // A test holds it free of faults.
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
