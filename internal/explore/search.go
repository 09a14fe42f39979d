package explore

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
)

const (
	firstWidth = 4
	widening   = 6
	// mostUnusual is how many states a place takes beyond the width, for their traits.
	mostUnusual = 128
	// mostStates bounds a round, and so the memory.
	mostStates = 2_000_000
	// mostWaiting bounds the states yet to be expanded, which are the large ones.
	mostWaiting = 250_000
	batchSize   = 256
)

// search is rounds of a breadth-first search, each from the start of the story.
//
// A round goes on from only so many states at each place, its width, and from those
// that are unusual there. So a story too large to exhaust is still played to its end.
// Rounds grow wider until one leaves nothing out and teaches [relevance] nothing.
type search struct {
	scenery    *scenery
	ctx        context.Context
	game       *runner.Game
	persistent *runner.Persistent // A new player's.
	outline    *outline
	relevance  *relevance
	walkers    []*walker
	proofs     []proofs // By position.
	progress   func()
	// readsChoices means that the text of a choice may matter, by way of _choice.
	readsChoices bool

	round     *round
	played    int // Passages, in all rounds.
	sightings map[sightingKey]sighting
	endings   map[string]*trail // By label.
	failures  map[runner.Position]bool
}

type sightingKey struct {
	span diag.Span
	code string
}

// round is one breadth-first search.
type round struct {
	width   int
	random  *rand.Rand // Picks among too many states; nil takes the first.
	ids     map[key]int32
	nodes   []node
	edges   [][2]int32
	crowds  map[placeID]*crowd
	doubts  map[Doubt]bool
	waiting [3][]*state // By rank.
	pruned  bool
	full    bool // It met a limit on memory.
	stopped bool // The time ran out.
}

// node is what is kept of a state once it has been expanded.
type node struct {
	trail *trail
	at    runner.Position
	// open means that the story ends here, or may go on in ways that were not followed.
	open  bool
	input *fact
}

// rank orders the states to expand, so that each is first reached by a route of the
// fewest playthroughs and then the fewest answers.
func (s *state) rank() int {
	switch {
	case s.kind == runner.Ended:
		return 2
	case s.decides:
		return 1
	default:
		return 0
	}
}

// run searches until nothing more can be learnt or the time is up. It returns the
// last round that finished, and whether its merging was sound; or else the first.
func (s *search) run() (last *round, sound bool) {
	const mostRepeats = 3 // Of one width, while there is still more to learn.
	root := state{trail: &trail{}, mark: s.walkers[0].session.Bookmark()}
	for width, repeats := firstWidth, 0; ; {
		r := &round{width: width, ids: map[key]int32{}, crowds: map[placeID]*crowd{}, doubts: map[Doubt]bool{}}
		if last != nil && last.pruned {
			r.random = rand.New(rand.NewPCG(seed, uint64(s.played)))
		}
		s.round = r
		s.sweep(root)
		changed := s.relevance.update()
		switch {
		case r.stopped && last != nil:
			last.stopped = true
			return last, sound
		case r.stopped, !changed && (!r.pruned || r.full):
			return r, !changed
		}
		last, sound = r, !changed
		r.ids, r.crowds = nil, nil
		if repeats++; r.pruned && (!changed || repeats >= mostRepeats) {
			width, repeats = min(width*widening, mostStates), 0
		}
	}
}

func (s *search) sweep(root state) {
	r := s.round
	r.nodes = append(r.nodes, node{trail: root.trail, open: true})
	for wave := []*state{&root}; ; {
		for batch := range slices.Chunk(wave, batchSize) {
			for i, passages := range s.expand(batch) {
				s.takeIn(batch[i], passages)
				batch[i] = nil
			}
			if s.progress(); s.ctx.Err() != nil {
				r.stopped, r.pruned = true, true
				return
			}
		}
		rank := slices.IndexFunc(r.waiting[:], func(states []*state) bool { return len(states) > 0 })
		if rank < 0 {
			return
		}
		wave, r.waiting[rank] = r.admit(r.waiting[rank]), nil
	}
}

// expand shares out some states among the walkers. Nothing that they read changes
// meanwhile, and the results keep their order, so the search is repeatable.
func (s *search) expand(batch []*state) [][]*passage {
	results := make([][]*passage, len(batch))
	var next atomic.Int32
	work := func(w *walker) {
		for i := int(next.Add(1)) - 1; i < len(batch); i = int(next.Add(1)) - 1 {
			results[i] = w.expand(batch[i])
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.walkers[1:min(len(s.walkers), len(batch))] {
		helpers.Go(func() { work(w) })
	}
	work(s.walkers[0])
	helpers.Wait()
	return results
}

func (s *search) takeIn(from *state, passages []*passage) {
	r := s.round
	open := from.kind == runner.Ended || s.ctx.Err() != nil
	for _, p := range passages {
		s.played++
		if p.uses != nil {
			s.relevance.learn(p.digest, from.place, p.place, from.kind == runner.Ended, p.uses)
		}
		for _, found := range p.findings {
			s.note(found)
		}
		for _, d := range p.doubts {
			r.doubts[d] = true
		}
		if p.failed {
			s.failures[p.at] = true
		}
		if p.ended {
			if label := s.game.EndingAt(p.at); s.endings[label] == nil || p.trail.isShorterThan(s.endings[label]) {
				s.endings[label] = p.trail
			}
		}
		open = open || p.to == nil || p.mayLeave || len(p.doubts) > 0
		r.nodes[from.id].input = p.input
		if p.to != nil {
			r.edges = append(r.edges, [2]int32{from.id, r.reach(p.to, p.at)})
		}
	}
	r.nodes[from.id].open = open
}

func (s *search) note(found sighting) {
	k := sightingKey{found.Span, found.Code}
	switch found.Code {
	case endlessLoop: // It may be stopped anywhere in the loop.
		k.span = s.outline.labelOver(found.Span)
	case borrowedGlyph: // One font mends them all.
		k.span = diag.Span{}
	}
	if old, ok := s.sightings[k]; !ok || found.trail.isShorterThan(old.trail) {
		s.sightings[k] = found
	}
}

// reach returns the number of a state, and queues it if it is new.
func (r *round) reach(to *state, at runner.Position) int32 {
	if id, known := r.ids[to.key]; known {
		return id
	}
	to.id = int32(len(r.nodes))
	r.ids[to.key], r.nodes = to.id, append(r.nodes, node{trail: to.trail, at: at, open: true})
	switch rank := to.rank(); {
	case to.kind == runner.Ended && to.trail.restarts+1 >= mostPlaythroughs:
		r.doubts[Doubt{Reason: "persistent data is still changing after a dozen playthroughs"}] = true
	case len(r.nodes) > mostStates || len(r.waiting[rank]) > mostWaiting:
		r.pruned, r.full = true, true
	default:
		r.waiting[rank] = append(r.waiting[rank], to)
	}
	return to.id
}

// crowd is the states that a round has had at one place.
type crowd struct {
	admitted, arriving int
	least, most        map[int32]*record // By fact.
	values             map[trait]bool    // Those that are no numbers.
}

type record struct {
	number float64
	holder *state
}

// admit returns the states that there is room for.
func (r *round) admit(states []*state) []*state {
	for _, s := range states {
		if r.crowds[s.place] == nil {
			r.crowds[s.place] = &crowd{}
		}
		r.crowds[s.place].arriving++
	}
	crowded := func(s *state) bool { c := r.crowds[s.place]; return c.admitted+c.arriving > r.width }
	unusual := map[*state]bool{}
	if slices.ContainsFunc(states, crowded) {
		if r.random != nil {
			r.random.Shuffle(len(states), func(i, j int) { states[i], states[j] = states[j], states[i] })
		}
		var broken []*record
		for _, s := range states {
			if crowded(s) {
				broken, unusual[s] = r.crowds[s.place].compare(s, broken)
			}
		}
		for _, best := range broken {
			unusual[best.holder], best.holder = true, nil
		}
	}
	return slices.DeleteFunc(states, func(s *state) bool {
		c := r.crowds[s.place]
		c.arriving, s.traits = 0, nil
		if c.admitted >= r.width && (!unusual[s] || c.admitted >= r.width+mostUnusual) {
			r.pruned = true
			return true
		}
		c.admitted++
		return false
	})
}

// compare adds the records that a state is the first of its wave to break, and
// reports whether it has a value that no other has had.
func (c *crowd) compare(s *state, broken []*record) (_ []*record, novel bool) {
	if c.values == nil {
		c.least, c.most, c.values = map[int32]*record{}, map[int32]*record{}, map[trait]bool{}
	}
	try := func(records map[int32]*record, fact int32, number float64) {
		best := records[fact]
		if best == nil {
			best = &record{number: math.Inf(-1)}
			records[fact] = best
		}
		if number > best.number {
			if best.holder == nil {
				broken = append(broken, best)
			}
			best.number, best.holder = number, s
		}
	}
	for _, t := range s.traits {
		if t.isNumber {
			try(c.most, t.fact, math.Float64frombits(t.bits))
			try(c.least, t.fact, -math.Float64frombits(t.bits))
		} else if !c.values[t] && len(c.values) < mostUnusual {
			c.values[t], novel = true, true
		}
	}
	return broken, novel
}
