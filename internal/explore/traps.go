package explore

import (
	"github.com/novella-vn/novella/internal/diag"
)

// traps finds the states from which no ending can be reached. It gives a finding for
// each label where such states go round, with the route that first enters the trap.
func (s *search) traps(r *round, isOpen func(*node) bool) (found []sighting) {
	forward, back := r.neighbours(0, 1), r.neighbours(1, 0)
	free := make([]bool, len(r.nodes))
	var pending []int32
	for id := range r.nodes {
		if id > 0 && isOpen(&r.nodes[id]) {
			free[id], pending = true, append(pending, int32(id))
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, from := range back(pending[0]) {
			if !free[from] {
				free[from], pending = true, append(pending, from)
			}
		}
	}

	// A trace takes the first choice once its list runs out, and so does this.
	followed, reported := make([]int, len(r.nodes)), map[string]bool{}
	for first := 1; first < len(r.nodes); first++ {
		if free[first] || followed[first] != 0 {
			continue
		}
		id := int32(first)
		for followed[id] == 0 && len(forward(id)) > 0 {
			followed[id], id = first, forward(id)[0]
		}
		loop, entry := &r.nodes[id], &r.nodes[first]
		if label := s.game.EndingAt(loop.at); followed[id] == first && !reported[label] {
			reported[label] = true
			d := diag.Warningf(s.outline.span(loop.at), noWayOut, "the story can get stuck here: whatever the player does, no ending can be reached")
			if entry.at != loop.at && entry.trail.answers > 0 {
				d = d.Note(s.outline.span(entry.at), "on this route, it is too late by the time the story is here")
			}
			found = append(found, sighting{d, entry.trail, 0})
		}
	}
	return found
}

// neighbours indexes the edges by one of their ends, keeping their order.
func (r *round) neighbours(from, to int) func(id int32) []int32 {
	starts := make([]int32, len(r.nodes)+2)
	for _, e := range r.edges {
		starts[e[from]+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	ends := make([]int32, len(r.edges))
	for _, e := range r.edges {
		ends[starts[e[from]+1]] = e[to]
		starts[e[from]+1]++
	}
	return func(id int32) []int32 { return ends[starts[id]:starts[id+1]] }
}
