package lint

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// checkUnset finds the variables with no default that a route reads before it sets them.
func (l *linter) checkUnset() {
	var tracked []*variable
	for _, v := range l.variables {
		if len(v.reads) > 0 {
			tracked = append(tracked, v)
		}
	}
	for batch := range slices.Chunk(tracked, 64) {
		l.checkBatch(batch)
	}
}

func (l *linter) checkBatch(batch []*variable) {
	g := l.graph
	sets := g.noFacts()
	for i, v := range batch {
		for _, a := range v.assignments {
			if a.operator == "" {
				sets[a.at.index] |= 1 << i
			}
		}
	}
	for _, at := range g.steps {
		if at.moves { // Whatever runs meanwhile may set anything.
			sets[at.index] = allFacts
		}
	}
	unset := g.noFacts()
	unset[l.start().index] = allFacts
	g.carry(unset, sets, g.returning(sets))

	var set facts
	for i, v := range batch {
		slices.SortFunc(v.reads, func(a, b read) int {
			return cmp.Or(cmp.Compare(a.at.index, b.at.index), cmp.Compare(a.span.Start, b.span.Start))
		})
		first := slices.IndexFunc(v.reads, func(r read) bool { return unset[r.at.index]>>i&1 != 0 && !v.setBefore(r) })
		if first < 0 {
			continue
		}
		if set == nil {
			set = l.perhapsSet(sets)
		}
		r := v.reads[first] // One default mends them all.
		d := diag.Warningf(r.span, unsetVariable, "a route may come here without setting %[1]s; add `default %[1]s = ...`", v.name)
		if set[r.at.index]>>i&1 == 0 {
			d = diag.Errorf(r.span, unsetVariable, "%[1]s is read before anything sets it; add `default %[1]s = ...`", v.name)
		}
		setter := slices.IndexFunc(v.assignments, func(a assignment) bool { return a.operator == "" })
		l.report(d.Note(v.assignments[setter].span, "it is set here"))
	}
}

// setBefore reports whether v may be set by the statement that makes a read, or
// was set under the same condition as it stands under.
func (v *variable) setBefore(r read) bool {
	return slices.ContainsFunc(v.assignments, func(a assignment) bool {
		inOwnValue := a.span.Start <= r.span.Start && r.span.End <= a.span.End
		return a.operator == "" && (a.at == r.at && !inOwnValue || repeatsTest(r.at, a.at.guard))
	})
}

func repeatsTest(at *step, earlier *arm) bool {
	for a := at.guard; a != nil && earlier != nil && earlier.condition != nil; a = a.outer {
		if a != earlier && story.Source(a.condition) == earlier.condition.String() {
			return true
		}
	}
	return false
}

// perhapsSet finds the steps that some route may reach with a variable set.
func (l *linter) perhapsSet(sets facts) facts {
	g := l.graph
	set := g.noFacts()
	for _, at := range l.sideEntries() {
		set[at.index] = allFacts
	}
	var calls []*step
	for _, at := range g.steps {
		at.successors(func(to *step) { set[to.index] |= sets[at.index] })
		if len(at.calls) > 0 {
			calls = append(calls, at)
		}
	}
	g.spread(set, func(at *step, add func(*step, uint64)) {
		at.successors(func(to *step) { add(to, set[at.index]) })
		for i := 0; at == g.end && i < len(calls); i++ {
			add(calls[i].next, set[at.index])
		}
	})
	return set
}
