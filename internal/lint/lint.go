// Package lint finds faults in a game without playing it.
//
// It reads the story model, so it serves every format. It says only what it can
// show: whatever depends on something that it cannot follow, such as a label
// whose name is worked out in play, is taken to be right.
package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Open loads the game at a path and returns its findings.
func Open(location string) diag.List {
	findings := Game(game.Inspect(location))
	if ext := filepath.Ext(location); renpy.IsScript(location) || strings.EqualFold(ext, ".novella") {
		// The files beside a lone script need not be meant for it.
		findings = slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool { return d.Code == unusedFile })
	}
	return findings
}

// Game returns the faults from loading g, then lint's own findings, each by
// place and without those that the scripts silence. g is nil if it could not be read.
func Game(g *runner.Game, loading diag.List) diag.List {
	if g == nil {
		return loading
	}
	l := &linter{
		game: g, thread: runner.NewView(g, runner.NewPersistent(), nil).Thread(),
		incomplete: loading.HasErrors(),
		trials:     runner.NewView(g, runner.NewPersistent(), nil).Thread(),
		reported:   map[reported]bool{}, variables: map[string]*variable{},
		screenUses: map[*story.Screen][]string{}, screensInUse: map[*story.Screen]bool{},
		keywords: map[string]bool{}, shown: map[string]map[string]bool{},
		images: map[string]imageFault{}, usedFiles: map[string]bool{}, probed: map[string]bool{},
	}
	for _, d := range loading {
		l.reported[reported{d.Span, d.Code}] = true
	}
	l.graph, l.sources = newGraph(g.Story), readSources(g)
	l.gather()
	l.findBounds()
	l.checkConditions()
	l.checkFlow()
	l.checkSites()
	l.checkUnset()
	l.checkConstants()
	l.checkStatements()
	l.checkDefinitions()
	l.checkUnusedFiles()

	silences := l.readSilences(loading)
	l.findings.Sort()
	return slices.Concat(loading.Errors(), slices.DeleteFunc(slices.Concat(loading, l.findings), func(d *diag.Diagnostic) bool {
		return silences.cover(d) || d.Severity == diag.Error && slices.Contains(loading, d)
	}))
}

// linter holds what is known about one game.
type linter struct {
	game    *runner.Game
	thread  *expr.Thread // Over a scratch copy of the constants.
	trials  *expr.Thread // Over another, for calls that may change it.
	graph   *graph
	sources []*diag.Source

	findings diag.List
	reported map[reported]bool

	sites     []*site
	texts     []text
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
