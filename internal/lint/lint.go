// Package lint finds faults in a game without playing it.
//
// It reads the story model, so it serves every format. It says only what it can
// show: whatever depends on something that it cannot follow, such as a label
// whose name is worked out in play, is taken to be right.
package lint

import (
	"slices"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Open loads the game at a path and returns its findings.
func Open(location string) diag.List { return forLocation(location, Game(game.Inspect(location))) }

func forLocation(location string, findings diag.List) diag.List {
	if game.IsScript(location) || game.IsLowered(location) {
		// The files beside a lone script need not be meant for it.
		findings = slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool { return d.Code == unusedFile })
	}
	return findings
}

// Game returns the faults from loading g, then lint's own findings, each by
// place and without those that the scripts silence. g is nil if it could not be read.
func Game(g *runner.Game, loading diag.List) diag.List {
	return (&Cache{thorough: true}).Game(g, loading)
}

// Cache lints one version of a game after another, and keeps the work on each
// script for as long as the versions share it. The zero Cache is ready for use.
type Cache struct {
	digests map[*story.Script]*digest

	room []step // Those of the last version, which would otherwise be most of the garbage.

	files      *assets.Assets
	namedFiles []string // The files that the translations among those name.

	// thorough has translations and drawings checked too, which takes reading them all each time.
	thorough bool
}

// Game is the function [Game].
func (c *Cache) Game(g *runner.Game, loading diag.List) diag.List {
	if g == nil {
		return loading
	}
	l := c.follow(g, loading)
	if c.thorough {
		l.checkTranslations()
	}
	return l.finish(loading)
}

// Unreachable returns the statements that lint finds no route to, whatever the
// scripts silence, and the places of the choices and the branches never taken.
func Unreachable(g *runner.Game, loading diag.List) (statements map[story.Statement]bool, arms map[diag.Span]bool) {
	statements, arms = map[story.Statement]bool{}, map[diag.Span]bool{}
	for _, at := range new(Cache).follow(g, loading).graph.steps {
		for _, a := range at.arms {
			if a.ruledOut {
				arms[a.span] = true
			}
		}
		for i := 0; !at.reached && i < len(at.statements); i++ {
			statements[at.statements[i]] = true
		}
	}
	return statements, arms
}

func (c *Cache) digest(scripts []*story.Script) []*digest {
	all, kept := make([]*digest, len(scripts)), make(map[*story.Script]*digest, len(scripts))
	var making sync.WaitGroup
	for i, s := range scripts {
		if all[i] = c.digests[s]; all[i] == nil {
			making.Go(func() { all[i] = newDigest(s) })
		}
	}
	making.Wait()
	for i, s := range scripts {
		kept[s] = all[i]
	}
	c.digests = kept
	return all
}

// follow works out where the story can go.
func (c *Cache) follow(g *runner.Game, loading diag.List) *linter {
	l := &linter{
		cache: c, digests: c.digest(g.Story.Scripts), verdicts: map[wording]verdict{},
		game: g, thread: runner.NewView(g, runner.NewPersistent(), nil).Thread(),
		incomplete: loading.HasErrors() || g.UsesCPython(),
		trials:     runner.NewView(g, runner.NewPersistent(), nil).Thread(),
		reported:   map[reported]bool{}, variables: map[string]*variable{},
		screenUses: map[*story.Screen][]string{}, screensInUse: map[*story.Screen]bool{},
		keywords: map[string]bool{}, shown: map[string]map[string]bool{},
		images: map[string]imageFault{}, usedFiles: map[string]bool{}, probed: map[string]bool{},
	}
	for _, d := range loading {
		l.reported[reported{d.Span, d.Code}] = true
	}
	l.graph = newGraph(l.digests, &c.room)
	l.gather()
	l.findBounds()
	l.checkConditions()
	l.checkFlow()
	return l
}

// finish makes the remaining checks, and returns all the findings.
func (l *linter) finish(loading diag.List) diag.List {
	l.checkSites(l.sites)
	l.checkQuiet()
	l.checkUnset()
	l.checkConstants()
	l.checkStatements()
	l.checkDefinitions()
	l.checkImageCycles()
	l.checkBitmapFonts()
	l.checkScripts()
	l.checkUnusedFiles()
	if l.cache.thorough {
		l.checkDrawings()
	}

	silences := l.readSilences(loading)
	l.findings.Sort()
	return slices.Concat(loading.Errors(), slices.DeleteFunc(slices.Concat(loading, l.findings), func(d *diag.Diagnostic) bool {
		return silences.cover(d) || d.Severity == diag.Error && slices.Contains(loading, d)
	}))
}

// linter holds what is known about one game.
type linter struct {
	cache   *Cache
	game    *runner.Game
	thread  *expr.Thread // Over a scratch copy of the constants.
	trials  *expr.Thread // Over another, for calls that may change it.
	graph   *graph
	digests []*digest // Of each script.

	findings diag.List
	reported map[reported]bool
	concerns int // Counts findings, repeated or not, and reads that may become one.

	sites     []*site
	texts     []text
	entries   []*step // The side entries, once they are known.
	quiet     []*quiet
	verdicts  map[wording]verdict
	variables map[string]*variable
	mentions  mentions
	keywords  map[string]bool // The name of every keyword argument and screen variable.
	finding   []*variable     // Those whose values are being worked out, innermost last.

	screenUses   map[*story.Screen][]string // Under nil, those of the story.
	screensInUse map[*story.Screen]bool

	incomplete    bool // A definition failed.
	namesInText   bool // Variables are reached through their names as text.
	filesListed   bool // Python looks through the game's files.
	functionsMove bool // A function of the game's may jump, call or end it.
	screensMove   bool // So may a screen, or a link in a line.
	goDirects     bool // Go code may go to any label and show any file.
	screensShown  bool // One of those may be up while the story waits.

	shown       map[string]map[string]bool // The attributes named with each tag.
	images      map[string]imageFault      // What is wrong with each name looked up, if anything.
	usedFiles   map[string]bool
	probed      map[string]bool     // The sounds whose headers have been read.
	byStem      map[string][]string // Made on demand.
	suggestions int                 // How many have been looked for.
	samples     map[string]possible // By type.
}

type reported struct {
	span diag.Span
	code string
}

// report adds a finding, unless its place has one of that code already.
func (l *linter) report(d *diag.Diagnostic) {
	l.concerns++
	if key := (reported{d.Span, d.Code}); !l.reported[key] {
		l.reported[key] = true
		l.findings.Add(d)
	}
}

// suggest is [diag.Diagnostic.Suggest] for a list that grows with the game. It stops
// once there are more findings than anyone reads, as each compares every candidate.
func (l *linter) suggest(d *diag.Diagnostic, word string, candidates func() []string) *diag.Diagnostic {
	return d.Suggest(word, []string{l.closest(word, candidates)})
}

func (l *linter) closest(word string, candidates func() []string) string {
	const maxSuggestions = 200
	if l.suggestions++; l.suggestions > maxSuggestions {
		return ""
	}
	return diag.Closest(word, candidates())
}

func inRenPy(span diag.Span) bool { return span.Source != nil && renpy.IsScript(span.Source.Name) }
