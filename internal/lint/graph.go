package lint

import (
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// graph is where the story can go from each statement.
type graph struct {
	steps   []*step   // As written, and then end.
	end     *step     // Returns to the caller, or ends the game.
	scripts [][]*step // The steps at the top of each.
	labels  map[string]*step
	groups  map[string][]*step // Storylets.
	guard   *arm               // Of the block being linked.
	before  [][]*step          // Those that lead to each step; made on demand.
}

// step is one statement, or a run of quiet ones.
type step struct {
	*passage
	statement story.Statement // The first.
	index     int
	inner     [][]*step // The steps at the top of each of its blocks.
	past      int       // The index after those of its blocks.
	next      *step     // Where it goes when it takes no arm, or once its call returns.
	arms      []*arm    // Of an if, a while or a menu.
	calls     []*step   // The labels of which it calls one.
	mayPass   bool      // It may call none of them.
	moves     bool      // It may go somewhere that lint cannot follow.
	sites     []*site
	reached   bool
	guard     *arm // The innermost branch of an if that it stands in.
}

// arm is a way out of a step that has a condition, which is nil if it always holds.
type arm struct {
	span      diag.Span
	condition *expr.Expr
	to        *step
	ruledOut  bool
	outer     *arm // The guard of its if.
}

// newGraph makes its steps in reused, which it grows if need be.
func newGraph(digests []*digest, reused *[]step) *graph {
	size := 1
	for _, d := range digests {
		size += d.steps
	}
	g := &graph{steps: make([]*step, 0, size), labels: map[string]*step{}, groups: map[string][]*step{}}
	room := slices.Grow((*reused)[:0], size)[:size]
	clear(room[:cap(room)])
	*reused = room
	for _, d := range digests {
		g.scripts = append(g.scripts, g.add(d.passages, room))
	}
	g.end = &step{passage: &passage{}, index: len(g.steps)}
	g.steps = append(g.steps, g.end)
	for _, top := range g.scripts {
		g.link(top, g.end)
	}
	return g
}

// add makes the steps of a block in room, and returns those at its top.
func (g *graph) add(passages []passage, room []step) []*step {
	top := make([]*step, len(passages))
	for i := range passages {
		at := &room[len(g.steps)]
		at.passage, at.statement, at.index = &passages[i], passages[i].statements[0], len(g.steps)
		g.steps, top[i] = append(g.steps, at), at
		if label, ok := at.statement.(*story.Label); ok {
			g.labels[label.Name] = at
			if label.Storylet != nil {
				g.groups[label.Storylet.Group] = append(g.groups[label.Storylet.Group], at)
			}
		}
		for _, block := range at.blocks {
			at.inner = append(at.inner, g.add(block, room))
		}
		at.past = len(g.steps)
	}
	return top
}

// link joins the steps of a block that runs on into follow, and returns where it starts.
func (g *graph) link(block []*step, follow *step) *step {
	for _, at := range slices.Backward(block) {
		at.guard = g.guard
		if label, ok := at.statement.(*story.Label); ok && label.Storylet != nil {
			at.next = g.link(at.inner[0], g.end)
			continue
		}
		g.linkStep(at, follow)
		follow = at
	}
	return follow
}

func (g *graph) linkStep(at, follow *step) {
	at.next = follow
	switch s := at.statement.(type) {
	case *story.Label:
		at.next = g.link(at.inner[0], follow)
	case *story.Cutscene:
		at.next = g.link(at.inner[0], follow)
	case *story.Return:
		at.next = g.end
	case *story.Jump:
		at.next = g.labels[s.Target.Label]
		at.moves = at.next == nil
	case *story.Call:
		if to := g.labels[s.Target.Label]; to != nil {
			at.calls = []*step{to}
		}
		at.moves = at.calls == nil
	case *story.CallAny:
		at.calls = g.groups[s.Group]
		at.mayPass = !slices.ContainsFunc(at.calls, func(to *step) bool {
			fit := to.statement.(*story.Label).Storylet
			return fit.Condition == nil && !fit.Once
		})
	case *story.While:
		at.arms = []*arm{{span: s.Span, condition: s.Condition, to: g.link(at.inner[0], at)}}
	case *story.If:
		for i, branch := range s.Branches {
			a := &arm{span: branch.Span, condition: branch.Condition, outer: at.guard}
			g.guard, at.arms = a, append(at.arms, a)
			a.to = g.link(at.inner[i], follow)
		}
		g.guard = at.guard
	case *story.Menu:
		for i, choice := range s.Choices {
			at.arms = append(at.arms, &arm{span: choice.Span, condition: choice.Condition, to: g.link(at.inner[i], follow)})
		}
	case *story.UseScreen:
		at.moves = s.Verb == story.CallScreen
	case *story.Run, *story.Live, *story.Late:
		at.moves = true
	case *story.Unsupported:
		at.moves = !s.Decoration
	}
}

// onward calls visit with each step that may come after at in the same call.
func (at *step) onward(visit func(*step)) {
	if at.next != nil {
		visit(at.next)
	}
	for _, a := range at.arms {
		if !a.ruledOut {
			visit(a.to)
		}
	}
}

// successors is onward, and the labels that at calls too.
func (at *step) successors(visit func(*step)) {
	at.onward(visit)
	for _, to := range at.calls {
		visit(to)
	}
}

// facts holds up to 64 separate facts about each step, by its index.
type facts []uint64

const allFacts = ^uint64(0)

func (g *graph) noFacts() facts { return make(facts, len(g.steps)) }

// spread adds facts to steps until nothing changes. pass hands on those of one step.
func (g *graph) spread(known facts, pass func(from *step, add func(to *step, more uint64))) {
	var queue []*step
	queued := make([]bool, len(g.steps))
	add := func(to *step, more uint64) {
		if known[to.index]|more != known[to.index] {
			known[to.index] |= more
			if !queued[to.index] {
				queued[to.index], queue = true, append(queue, to)
			}
		}
	}
	for _, at := range g.steps {
		if known[at.index] != 0 {
			pass(at, add)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		queued[queue[0].index] = false
		pass(queue[0], add)
	}
}

// predecessors may be called only once no more arms are to be ruled out.
func (g *graph) predecessors() [][]*step {
	if g.before == nil {
		g.before = make([][]*step, len(g.steps))
		room := make([]*step, len(g.steps)) // Most steps have just one.
		for i := range room {
			g.before[i] = room[i : i : i+1]
		}
		for _, at := range g.steps {
			at.successors(func(to *step) { g.before[to.index] = append(g.before[to.index], at) })
		}
	}
	return g.before
}

// returning finds, for each fact, the steps from which a route leads to the end
// of the call without meeting a step that stops the fact.
func (g *graph) returning(stops facts) facts {
	before, returns := g.predecessors(), g.noFacts()
	for _, at := range g.steps {
		if at == g.end || at.moves {
			returns[at.index] = ^stops[at.index]
		}
	}
	g.spread(returns, func(to *step, add func(*step, uint64)) {
		for _, at := range before[to.index] {
			var onward uint64
			at.onward(func(next *step) { onward |= returns[next.index] })
			add(at, onward&at.surviving(returns)&^stops[at.index])
		}
	})
	return returns
}

// surviving returns the facts that may outlast whatever the step calls.
func (at *step) surviving(returns facts) uint64 {
	if len(at.calls) == 0 || at.mayPass {
		return allFacts
	}
	var some uint64
	for _, to := range at.calls {
		some |= returns[to.index]
	}
	return some
}

// carry takes the facts known at some steps along every route, as far as a step
// that stops them. returns is the result of [graph.returning] for those stops.
func (g *graph) carry(known, stops, returns facts) {
	g.spread(known, func(at *step, add func(*step, uint64)) {
		passed := known[at.index] &^ stops[at.index]
		for _, to := range at.calls {
			add(to, passed)
		}
		at.onward(func(to *step) { add(to, passed&at.surviving(returns)) })
	})
}

// cycles returns each largest set of steps that all lead to one another, by
// Tarjan's algorithm. It does not recurse, as a route may be as long as the story.
func (g *graph) cycles(edges func(*step, func(*step))) [][]*step {
	type visit struct {
		at    *step
		first int32 // Where its edges begin in pending.
		loops bool
	}
	var (
		found          [][]*step
		stack, pending []*step
		route          []visit
		depth, low     = make([]int32, len(g.steps)), make([]int32, len(g.steps)) // 0 until a step is met.
	)
	done := int32(len(g.steps) + 1)
	postpone := func(to *step) { pending = append(pending, to) }
	enter := func(at *step) {
		stack, route = append(stack, at), append(route, visit{at: at, first: int32(len(pending))})
		depth[at.index], low[at.index] = int32(len(stack)), int32(len(stack))
		edges(at, postpone)
	}
	for _, root := range g.steps {
		if depth[root.index] == 0 {
			enter(root)
		}
		for len(route) > 0 {
			v := &route[len(route)-1]
			at := v.at
			if last := len(pending) - 1; last >= int(v.first) {
				if to := pending[last]; depth[to.index] == 0 {
					enter(to) // The edge is looked at again afterwards.
				} else {
					pending, v.loops, low[at.index] = pending[:last], v.loops || to == at, min(low[at.index], low[to.index])
				}
				continue
			}
			if route = route[:len(route)-1]; low[at.index] < depth[at.index] {
				continue
			}
			members := stack[depth[at.index]-1:]
			if stack = stack[:depth[at.index]-1]; v.loops || len(members) > 1 {
				found = append(found, slices.Clone(members))
			}
			for _, member := range members {
				low[member.index] = done
			}
		}
	}
	return found
}
