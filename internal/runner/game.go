package runner

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/cow"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/python"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Source is what a format hands over to define a game.
type Source struct {
	Story  *story.Story
	Assets *assets.Assets
	Title  string // For a game that sets none.
	// OnlyRead saves laying the story out, for a game that will never be played.
	OnlyRead bool
	// RenPyOnly says that all the scripts are Ren'Py's, which settles what no one
	// script can: a clash between the two names of image files, and a character's font.
	RenPyOnly bool
	Commands  map[string]Command
	Functions map[string]value.Value // Written in Go, by the names that expressions use.
	Scripts   Scripts
	CPython   CPython
	Live      LiveScript // What a [story.Live] runs.
	// Names supplies the ready-made names that only this format has.
	Names func(name string) (value.Value, bool)
	// Settings gives config and theme keys from the format's own settings, once
	// the definitions have run. A key that the game sets itself wins.
	Settings func(*expr.Thread, *story.Story, *assets.Assets) []value.Field
	// Complete may then add definitions to a copy of the story, and take screens away.
	Complete func(*expr.Thread, *story.Story)

	Languages []string
	// Translation reads what the game has in a language, even one not among Languages.
	Translation func(language string) (*story.Translation, diag.List)
}

// Game is a game's definition: its story with the definitions run. It never
// changes, and any number of runners may share it.
type Game struct {
	Story   *story.Story
	Assets  *assets.Assets
	Config  story.Config
	Theme   story.Theme
	Catalog *stage.Catalog
	Objects map[string]*value.Record // Scene objects, by key.

	PythonModules []*diag.Source // The .py files that its blocks may import.

	Language          string // Empty for the one that it is written in.
	TranslationFaults diag.List

	translation *story.Translation
	versions    *versions
	preferred   bool // For makes Language the player's choice.

	source       Source
	program      *program
	functions    map[string]value.Value
	constants    cow.Map[value.Value]
	heap         value.Heap
	resolver     value.Resolver
	cpython      *python.Session
	needsCPython *diag.Diagnostic // The first thing that does.
	defaults     []*story.Default
	channels     map[string]sound.Channel
	achievements map[string]*story.Achievement
	namesakes    map[string][]string // The keys of the objects that have each name.

	seeded         *Persistent // What the definitions stored.
	usesPersistent bool
	hasCharacters  bool // Speakers are looked for in the namespace `character` first.
	defined        bool
}

// Define runs a story's definitions. It reports every one that fails.
func Define(source Source) (*Game, diag.List) {
	if source.OnlyRead {
		return define(source, &program{}, NewPersistent())
	}
	return define(source, compile(source.Story), NewPersistent())
}

// For returns the game as one player has it, in their language: definitions may read
// and set persistent variables, but those are found only through the game's id.
func (g *Game) For(persistent *Persistent) (_ *Game, faults diag.List) {
	if g.preferred {
		persistent.chooseLanguage(g.Language)
	}
	switch _, chosen := persistent.chosenLanguage(); {
	case !g.versions.written.usesPersistent:
	case len(persistent.Variables) == 0 && !chosen:
		maps.Copy(persistent.Variables, g.seeded.Variables)
		maps.Copy(persistent.Preferences, g.seeded.Preferences)
	default:
		if g.cpython != nil {
			g.cpython.Close()
		}
		again, found := define(g.source, g.program, persistent)
		g, faults = cmp.Or(again, g), found
	}
	return g.inLanguageOf(persistent), faults
}

func define(source Source, code *program, persistent *Persistent) (*Game, diag.List) {
	paths := slices.DeleteFunc(source.Assets.ByRank(), func(file string) bool { return strings.HasPrefix(assets.InnerKey(file), "tl/") })
	g := &Game{
		Story: source.Story, Assets: source.Assets, Config: story.DefaultConfig(), Theme: story.DefaultTheme(),
		Catalog: stage.NewCatalog(paths, source.RenPyOnly), translation: &story.Translation{},
		source: source, program: code, functions: functions(), seeded: persistent,
		channels: map[string]sound.Channel{}, achievements: map[string]*story.Achievement{},
	}
	g.Config.Title, g.resolver = source.Title, g.functionResolver()
	for _, s := range story.Settings(&g.Config, &g.Theme) {
		g.constants.Set(s.Name, s.Value())
	}
	maps.Copy(g.functions, source.Functions)
	g.addAudioAliases(paths)

	refusal := g.startCPython()
	if refusal != nil && !source.CPython.Withheld {
		return nil, diag.List{refusal}
	}
	d := &definer{machine: newMachine(g, persistent), places: map[string]diag.Span{}}
	for _, definition := range source.Story.Definitions {
		if d.run(definition); d.overfull || g.cpython.Lost() {
			return nil, d.faults
		}
	}
	d.complete()
	d.sealCPython()
	g.versions = newVersions(g, d.state.Variables.Snapshot())
	d.applySettings()
	for name, v := range d.state.Variables.All() {
		g.constants.Set(name, v)
	}
	g.constants, g.heap = g.constants.Snapshot(), d.state.Heap.Snapshot()
	_, g.hasCharacters = g.constants.Get("character")
	g.indexObjects()
	d.checkHandlers()
	g.defined = true
	if g.cpython != nil || !g.UsesCPython() {
		d.tryDefaults()
	}
	if refusal != nil {
		d.faults.Add(refusal)
	}
	return g.In(""), d.faults
}

// addAudioAliases names each sound under audio/ by its base name.
func (g *Game) addAudioAliases(paths []string) {
	for _, file := range paths {
		key := assets.InnerKey(file)
		switch ext := path.Ext(key); ext {
		case ".opus", ".ogg", ".oga", ".mp3", ".wav", ".flac":
			alias := "audio." + strings.TrimSuffix(path.Base(key), ext)
			if _, taken := g.constants.Get(alias); !taken && strings.HasPrefix(key, "audio/") {
				g.constants.Set(alias, value.Str(file))
			}
		}
	}
}

// Constants returns what the definitions set, and the heap that it lives in.
func (g *Game) Constants() (cow.Map[value.Value], value.Heap) {
	return g.constants, g.heap.Snapshot()
}

// HasLabel reports whether the story has a label.
func (g *Game) HasLabel(name string) bool {
	return g.Story.Labels[name] != nil
}

// Channel returns the sound channel of a name.
func (g *Game) Channel(name string) (sound.Channel, bool) {
	if c, ok := g.channels[name]; ok {
		return c, true
	}
	return sound.Builtin(name)
}

// RenPyOnly returns [Source.RenPyOnly].
func (g *Game) RenPyOnly() bool { return g.source.RenPyOnly }
