// Package explore plays every route through a game, on the real runner.
//
// It merges states that differ only in what can no longer affect the story. What it
// reports as reached, it has played, and a trace can play again. What it reports as
// unreachable follows from a search that left nothing out. All else is unknown.
package explore

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// The codes of findings. Scripts and other programs name them, so they never change;
// docs/checking.md has an example of each. An error in play keeps the runner's code.
const (
	neverOffered      = "never-offered"
	neverTaken        = "never-taken"
	unreachableEnding = "unreachable-ending"
	noWayOut          = "no-way-out"
	deadEnd           = "dead-end"
	missingGlyph      = "missing-glyph"
	borrowedGlyph     = "borrowed-glyph"
	textOverflow      = "text-overflow"

	endlessLoop  = "endless-loop" // These are lint's too.
	unsupported  = "unsupported"
	missingFile  = "missing-file"
	unknownImage = "unknown-image"
)

// Result is what a search found.
type Result struct {
	Findings []Finding // By place.
	Endings  []Ending  // That were reached, as they are written.
	Gaps     []Gap     // By place. Each that is proved has a finding.

	// Complete means that the search was exhaustive. If not, Doubts says why.
	Complete bool
	Doubts   []Doubt

	// Of the lines, those that are neither reached nor proved unreachable are unknown.
	Lines, Reached, Unreachable int
	States                      int // That were told apart.

	coverage *coverage
}

// Finding is a fault, with the route that shows it if it was met in play.
type Finding struct {
	*diag.Diagnostic
	Route *Route
}

// Ending is a label under which the story ends, with a route of the fewest answers.
type Ending struct {
	Label string
	Route *Route
}

// Doubt is a reason why some routes may not have been played. It may have no place.
type Doubt struct {
	diag.Span
	Reason string
}

// Progress is how far a search has come.
type Progress struct{ States, Lines, Reached, Endings int }

// Run searches a game until it is exhausted or ctx is done. It calls progress, unless
// that is nil, about once a second. Its error is that of a game that cannot begin.
func Run(ctx context.Context, g *runner.Game, progress func(Progress)) (*Result, error) {
	persistent := runner.NewPersistent()
	g, faults := g.For(persistent)
	if faults.HasErrors() {
		return nil, faults.Errors()
	}
	s := &search{
		ctx: ctx, game: g, persistent: persistent, outline: newOutline(g), proofs: make([]proofs, g.Positions()),
		sightings: map[sightingKey]sighting{}, endings: map[string]*trail{}, failures: map[runner.Position]bool{},
	}
	s.outline.forgetUnasked(persistent)
	s.scenery = newScenery(g)
	s.readsChoices = s.outline.mentions(regexp.MustCompile(`_choice\b`))
	s.relevance = &relevance{facts: s.outline.facts, places: map[placeID]*place{}, met: map[uint64]bool{}}
	cores := runtime.GOMAXPROCS(0)
	if g.UsesCPython() {
		cores = 1 // There is one interpreter.
	}
	for range cores {
		w := newWalker(s)
		defer w.close()
		s.walkers = append(s.walkers, w)
	}
	told := time.Now()
	s.progress = func() {
		if progress != nil && time.Since(told) >= time.Second {
			r := &Result{coverage: s.coverage()}
			r.countLines()
			progress(Progress{len(s.round.nodes), r.Lines, r.Reached, len(s.endings)})
			told = time.Now()
		}
	}
	return s.result(s.run()), nil
}

// forgetUnasked spares each state the record of what the player has seen, apart from
// the kinds that some script asks about.
func (o *outline) forgetUnasked(p *runner.Persistent) {
	p.Lines, p.Choices = nil, nil
	for query, set := range map[string]*runner.Set{
		"seen_label": &p.Labels, "seen_image": &p.Images, "seen_audio": &p.Audio, "achievement.has": &p.Achievements,
	} {
		if !o.mentions(regexp.MustCompile(regexp.QuoteMeta(query))) {
			*set = nil
		}
	}
}

func (s *search) coverage() *coverage {
	c := &coverage{outline: s.outline, ran: make([]bool, s.game.Positions()), offered: map[string]bool{}, shown: map[string]bool{}}
	for _, w := range s.walkers {
		for at, ran := range w.ran {
			c.ran[at] = c.ran[at] || ran
		}
		maps.Copy(c.offered, w.offered)
		maps.Copy(c.shown, w.shown)
	}
	return c
}

var readsEarlierGames = regexp.MustCompile(`persistent\.|renpy\.seen_|achievement\.has`)

func (s *search) result(last *round, sound bool) *Result {
	c := s.coverage()
	r := &Result{coverage: c, States: len(last.nodes) - 1}
	out := s.outside(c.ran, c.shown)
	unseen := s.unseenDoubts(out)
	r.Doubts = slices.Concat(unseen, s.inputDoubts(), slices.Collect(maps.Keys(last.doubts)))
	slices.SortFunc(r.Doubts, func(a, b Doubt) int { return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Reason, b.Reason)) })
	switch r.Doubts = slices.CompactFunc(r.Doubts, func(a, b Doubt) bool { return a.Reason == b.Reason && a.Position() == b.Position() }); {
	case last.stopped:
		r.Doubts = slices.Insert(r.Doubts, 0, Doubt{Reason: "the time ran out"})
	case last.pruned:
		r.Doubts = slices.Insert(r.Doubts, 0, Doubt{Reason: "the story has more states than the search can hold"})
	}
	if r.Complete = len(r.Doubts) == 0; r.Complete {
		// What lies beyond an error may be reached once that is mended.
		c.doubtful = s.outline.beyond(slices.Collect(maps.Keys(s.failures)), s.outline.mentions(readsEarlierGames))
		for at, runs := range out.runs {
			c.doubtful[at] = c.doubtful[at] || runs
		}
	}
	r.countLines()

	found := slices.Collect(maps.Values(s.sightings))
	if sound && len(unseen) == 0 {
		found = append(found, s.traps(last, func(n *node) bool { return n.open || n.input != nil && s.relevance.needed.has(n.input.id) })...)
	}
	for _, f := range found {
		r.Findings = append(r.Findings, Finding{f.Diagnostic, f.trail.route(f.stopAfter)})
	}
	r.Gaps = append(c.gaps(), s.missedEndings(c)...)
	slices.SortFunc(r.Gaps, func(a, b Gap) int { return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.What, b.What)) })
	for _, gap := range r.Gaps {
		if gap.Proved {
			r.Findings = append(r.Findings, Finding{Diagnostic: gap.finding()})
		}
	}
	sortFindings(r.Findings)

	for label, t := range s.endings {
		r.Endings = append(r.Endings, Ending{label, t.route(0)})
	}
	slices.SortFunc(r.Endings, func(a, b Ending) int {
		first, _ := s.outline.entry(a.Label)
		second, _ := s.outline.entry(b.Label)
		return cmp.Compare(first, second)
	})
	return r
}

// unseenDoubts returns those that may bear on any state at all.
func (s *search) unseenDoubts(out *outside) []Doubt {
	doubts := out.doubts
	if s.game.UsesCPython() {
		doubts = append(doubts, Doubt{Reason: "the game uses CPython, which may keep state that the search cannot see"})
	}
	for id := range s.relevance.needed.all {
		if d, ok := out.doubtAbout(s.relevance.facts.all[id].name); ok {
			doubts = append(doubts, d)
		}
	}
	return doubts
}

// inputDoubts returns one for each input whose text decides something.
func (s *search) inputDoubts() (doubts []Doubt) {
	for id := range s.relevance.needed.all {
		if number, ok := strings.CutPrefix(s.relevance.facts.all[id].name, inputPrefix); ok {
			at, _ := strconv.Atoi(number) // It was made from a position.
			doubts = append(doubts, Doubt{s.outline.span(runner.Position(at)), "the story depends on what is typed here, and only some answers were tried"})
		}
	}
	return doubts
}

// missedEndings returns the endings whose labels no route enters.
func (s *search) missedEndings(c *coverage) (gaps []Gap) {
	for _, label := range s.outline.endings() {
		// A call enters a label past its own position.
		if at := c.positions[label]; !c.ran[at] && !c.ran[at+1] && s.endings[label.Name] == nil {
			gaps = append(gaps, Gap{label.Span, "ending", label.Name, c.proved(at)})
		}
	}
	return gaps
}

func (r *Result) countLines() {
	for at, statement := range r.coverage.game.Statements() {
		if !story.IsLine(statement) {
			continue
		}
		if r.Lines++; r.coverage.ran[at] {
			r.Reached++
		} else if r.coverage.proved(at) {
			r.Unreachable++
		}
	}
}

// Reaches reports whether some route that was played runs a statement.
func (r *Result) Reaches(statement story.Statement) bool {
	at, ok := r.coverage.positions[statement]
	return ok && r.coverage.ran[at]
}

func compareSpans(a, b diag.Span) int {
	name := func(s diag.Span) string {
		if s.Source == nil {
			return ""
		}
		return s.Source.Name
	}
	return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.Start, b.Start))
}

func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Code, b.Code)) })
}

// With returns lint's findings and the search's, by place. Where both have found one
// fault, lint's finding stands for it and gains the route. A gap that lint has
// proved is no longer unknown.
func (r *Result) With(linted diag.List) []Finding {
	type line struct {
		file   string
		number int
	}
	lineOf := func(d *diag.Diagnostic) line {
		span := d.Span
		if d.Code == endlessLoop || d.Code == noWayOut {
			span = r.coverage.labelOver(span)
		}
		at := span.Position()
		return line{at.File, at.Line}
	}
	all, byLine := make([]Finding, len(linted)), map[line][]int{}
	for i, d := range linted {
		all[i].Diagnostic, byLine[lineOf(d)] = d, append(byLine[lineOf(d)], i)
	}
	for i, gap := range r.Gaps {
		d := gap.finding()
		r.Gaps[i].Proved = gap.Proved || slices.ContainsFunc(byLine[lineOf(d)], func(i int) bool { return isSameFault(linted[i], d) })
	}
	for _, f := range r.Findings {
		near := byLine[lineOf(f.Diagnostic)]
		if i := slices.IndexFunc(near, func(i int) bool { return isSameFault(linted[i], f.Diagnostic) }); i < 0 {
			all = append(all, f)
		} else if known := &all[near[i]]; known.Route == nil {
			known.Route = f.Route
		}
	}
	sortFindings(all)
	return all
}

func isSameFault(linted, found *diag.Diagnostic) bool {
	switch found.Code {
	case neverOffered, neverTaken, unreachableEnding:
		return strings.HasPrefix(linted.Code, "impossible-") || strings.HasPrefix(linted.Code, "unreachable-")
	case noWayOut, endlessLoop:
		return linted.Code == endlessLoop
	}
	return linted.Severity == diag.Error && found.Severity == diag.Error || linted.Code == found.Code
}
