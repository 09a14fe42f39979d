// Package stats measures a story: its lines and words by speaker, label and route.
package stats

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// WordsPerMinute is the pace that reading times assume.
const WordsPerMinute = 200

// Stats is what `novella stats --json` prints.
type Stats struct {
	graph.Count
	Menus    int       `json:"menus"`
	Choices  int       `json:"choices"`
	Speakers []Speaker `json:"speakers"` // The most talkative first.
	Labels   []Label   `json:"labels"`   // As written.
	Routes   []Route   `json:"routes"`   // As their endings are written.
}

// Speaker is what one character says.
type Speaker struct {
	Speaker string `json:"speaker"` // As the script writes it; "narrator" for narration.
	Name    string `json:"name"`    // As the player sees it, if that is known.
	graph.Count
}

// Label is what stands between a label and the next.
type Label struct {
	Label string `json:"label"`
	graph.Count
}

// Route is how many words are read on the way to an ending.
type Route struct {
	Ending   string `json:"ending"`
	Shortest int    `json:"shortest"`
	Longest  int    `json:"longest"`
}

// Of measures a game, which may have come with faults from loading.
func Of(g *runner.Game, loading diag.List) *Stats {
	s := &Stats{Speakers: []Speaker{}, Labels: []Label{}, Routes: []Route{}}
	s.countLines(g)
	m := graph.Build(g, loading)
	var reached map[*graph.Node]graph.Range
	if m.Start != nil {
		reached = routes{}.from(m.Start)
	}
	for _, n := range m.Nodes {
		if words, ok := reached[n]; ok && n.Kind == graph.Ending {
			s.Routes = append(s.Routes, Route{n.Label, words.Least, words.Most})
		} else if n.Kind == graph.Label {
			s.Labels = append(s.Labels, Label{n.Label, n.Count})
		}
	}
	return s
}

func (s *Stats) countLines(g *runner.Game) {
	index, last := map[string]int{}, "narrator"
	count := func(say *story.Say) {
		if !say.Extend {
			last = cmp.Or(say.Speaker(), "narrator")
		}
		if _, known := index[last]; !known {
			index[last], s.Speakers = len(s.Speakers), append(s.Speakers, Speaker{Speaker: last, Name: nameOf(g, last)})
		}
		s.Speakers[index[last]].Add(say.Text)
	}
	for _, script := range g.Story.Scripts {
		for statement := range script.Body.All() {
			if say, ok := statement.(*story.Say); ok {
				count(say)
			} else if menu, ok := statement.(*story.Menu); ok {
				if s.Menus, s.Choices = s.Menus+1, s.Choices+len(menu.Choices); menu.Caption != nil {
					count(menu.Caption)
				}
			}
		}
	}
	for _, speaker := range s.Speakers {
		s.Lines, s.Words = s.Lines+speaker.Lines, s.Words+speaker.Words
	}
	slices.SortStableFunc(s.Speakers, func(a, b Speaker) int { return b.Words - a.Words })
}

func nameOf(g *runner.Game, speaker string) string {
	constants, _ := g.Constants()
	for _, name := range []string{"character." + speaker, speaker} {
		v, _ := constants.Get(name)
		if character, ok := v.(*value.Record); ok {
			return markup.Plain(character.Text("name", ""))
		}
	}
	return ""
}

// routes holds the result of from for each label that has been measured.
type routes map[*graph.Node]map[*graph.Node]graph.Range

// from returns the words on the way from a label to each node in the same call,
// and to the endings within the calls that it makes. No route goes round a loop.
func (r routes) from(start *graph.Node) map[*graph.Node]graph.Range {
	if known, ok := r[start]; ok {
		return known
	}
	r[start] = map[*graph.Node]graph.Range{start: {}} // What a call of itself finds.
	words, order := map[*graph.Node]graph.Range{start: {}}, inOrder(start)
	reach := func(n *graph.Node, by graph.Range) {
		if had, ok := words[n]; ok {
			by = by.Or(had)
		}
		words[n] = by
	}
	passed := map[*graph.Node]bool{}
	for _, n := range order {
		here, ok := words[n]
		if passed[n] = true; !ok {
			continue
		}
		if n.Kind == graph.Call {
			called, returns := r.call(n, func(ending *graph.Node, inner graph.Range) { reach(ending, here.Plus(inner)) })
			if here = here.Plus(called); !returns {
				continue
			}
		}
		for _, e := range n.Edges {
			if isOnward(e) && !passed[e.To] {
				reach(e.To, here.Plus(e.Words))
			}
		}
	}
	r[start] = words
	return words
}

// call returns the words read until a call returns, if it can, and reports the
// endings that stop the game within it.
func (r routes) call(n *graph.Node, end func(*graph.Node, graph.Range)) (words graph.Range, returns bool) {
	add := func(way graph.Range) {
		if returns {
			way = way.Or(words)
		}
		words, returns = way, true
	}
	for _, e := range n.Edges {
		if e.Kind != graph.Calls {
			continue
		}
		for to, way := range r.from(e.To) {
			switch {
			case to.MayReturn():
				add(way)
			case to.Kind == graph.Ending:
				end(to, way)
			}
		}
	}
	if !slices.ContainsFunc(n.Edges, func(e *graph.Edge) bool { return e.Kind == graph.Calls && e.Condition == "" }) {
		add(graph.Range{}) // No storylet may fit.
	}
	return words, returns
}

func isOnward(e *graph.Edge) bool { return e.Kind != graph.Calls && !e.Unreachable }

// inOrder lists the nodes of a call so that only an edge that closes a loop leads to an earlier one.
func inOrder(start *graph.Node) []*graph.Node {
	var finished []*graph.Node
	met := map[*graph.Node]bool{}
	var visit func(*graph.Node)
	visit = func(n *graph.Node) {
		met[n] = true
		for _, e := range n.Edges {
			if isOnward(e) && !met[e.To] {
				visit(e.To)
			}
		}
		finished = append(finished, n)
	}
	visit(start)
	slices.Reverse(finished)
	return finished
}
