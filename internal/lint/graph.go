package lint

import (
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// graph is where the story can go from each statement.
type graph struct {
	steps  []*step // As written, and then end.
	end    *step   // Returns to the caller, or ends the game.
	of     map[story.Statement]*step
	labels map[string]*step
	groups map[string][]*step // Storylets.
	guard  *arm               // Of the block being linked.
}

// step is one statement.
type step struct {
	statement story.Statement
	index     int
	next      *step   // Where it goes when it takes no arm, or once its call returns.
	arms      []*arm  // Of an if, a while or a menu.
	calls     []*step // The labels of which it calls one.
	mayPass   bool    // It may call none of them.
	moves     bool    // It may go somewhere that lint cannot follow.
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

func newGraph(s *story.Story) *graph {
	g := &graph{of: map[story.Statement]*step{}, labels: map[string]*step{}, groups: map[string][]*step{}}
	for _, script := range s.Scripts {
		for statement := range script.Body.All() {
			at := g.add(statement)
			if label, ok := statement.(*story.Label); ok {
				g.labels[label.Name] = at
				if label.Storylet != nil {
					g.groups[label.Storylet.Group] = append(g.groups[label.Storylet.Group], at)
				}
			}
		}
	}
	g.end = g.add(nil)
	for _, script := range s.Scripts {
		g.link(script.Body, g.end)
	}
	return g
}

func (g *graph) add(statement story.Statement) *step {
	at := &step{statement: statement, index: len(g.steps)}
	g.steps, g.of[statement] = append(g.steps, at), at
	return at
}

// link joins the statements of a block that runs on into follow, and returns
// where it starts.
func (g *graph) link(block story.Block, follow *step) *step {
	for _, statement := range slices.Backward(block) {
		at := g.of[statement]
		at.guard = g.guard
		if label, ok := statement.(*story.Label); ok && label.Storylet != nil {
			at.next = g.link(label.Body, g.end)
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
		at.next = g.link(s.Body, follow)
	case *story.Cutscene:
		at.next = g.link(s.Body, follow)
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
		at.arms = []*arm{{span: s.Span, condition: s.Condition, to: g.link(s.Body, at)}}
	case *story.If:
		for _, branch := range s.Branches {
			a := &arm{span: branch.Span, condition: branch.Condition, outer: at.guard}
			g.guard, at.arms = a, append(at.arms, a)
			a.to = g.link(branch.Body, follow)
		}
		g.guard = at.guard
	case *story.Menu:
		for _, choice := range s.Choices {
			at.arms = append(at.arms, &arm{span: choice.Span, condition: choice.Condition, to: g.link(choice.Body, follow)})
		}
	case *story.UseScreen:
		at.moves = s.Verb == story.CallScreen
	case *story.Run, *story.Live:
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

// returning finds, for each fact, the steps from which a route leads to the end
// of the call without meeting a step that stops the fact.
func (g *graph) returning(stops facts) facts {
	before := make([][]*step, len(g.steps))
	returns := g.noFacts()
	for _, at := range g.steps {
		at.successors(func(to *step) { before[to.index] = append(before[to.index], at) })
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
// Tarjan's algorithm.
func (g *graph) cycles(edges func(*step, func(*step))) [][]*step {
	var (
		found      [][]*step
		stack      []*step
		depth, low = make([]int, len(g.steps)), make([]int, len(g.steps)) // 0 until a step is met.
		visit      func(*step)
	)
	done := len(g.steps) + 1
	visit = func(at *step) {
		stack = append(stack, at)
		depth[at.index], low[at.index] = len(stack), len(stack)
		loops := false
		edges(at, func(to *step) {
			if depth[to.index] == 0 {
				visit(to)
			}
			loops = loops || to == at
			low[at.index] = min(low[at.index], low[to.index])
		})
		if low[at.index] < depth[at.index] {
			return
		}
		members := stack[depth[at.index]-1:]
		if stack = stack[:depth[at.index]-1]; loops || len(members) > 1 {
			found = append(found, slices.Clone(members))
		}
		for _, member := range members {
			low[member.index] = done
		}
	}
	for _, at := range g.steps {
		if depth[at.index] == 0 {
			visit(at)
		}
	}
	return found
}
