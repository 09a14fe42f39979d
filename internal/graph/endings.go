package graph

import (
	"slices"

	"github.com/novella-vn/novella/internal/story"
)

// MayReturn reports whether the story may go back to a caller from this very node.
func (n *Node) MayReturn() bool { return n.returns || n.Kind == Unknown && len(n.Edges) == 0 }

// cutDeadReturns takes away the way on from each call that never comes back.
// Authors often call where they mean to jump, and that way would show a false ending.
func (b *builder) cutDeadReturns() {
	before, returning := map[*Node][]*Node{}, map[*Node]bool{}
	for _, n := range b.Nodes {
		for _, e := range n.Edges {
			before[e.To] = append(before[e.To], n)
		}
	}
	isStuck := func(n *Node) bool {
		return n.callsOne() && !returning[n.Edges[0].To]
	}
	for queue := slices.Clone(b.Nodes); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if !returning[n] && !isStuck(n) && (n.MayReturn() || slices.ContainsFunc(n.Edges, func(e *Edge) bool { return e.Kind != Calls && returning[e.To] })) {
			returning[n], queue = true, append(queue, before[n]...)
		}
	}
	entered := map[*Node]bool{}
	for _, n := range b.Nodes {
		if isStuck(n) {
			n.Edges = n.Edges[:1]
		}
		for _, e := range n.Edges {
			entered[e.To] = true
		}
	}
	b.Nodes = slices.DeleteFunc(b.Nodes, func(n *Node) bool { return n.Kind == Return && !entered[n] })
}

// findEndings turns into an ending each return that the story may come to with no
// caller, or that is unreachable and that nothing calls.
func (b *builder) findEndings(config story.Config) {
	called := []*Node{b.labels[config.SplashLabel], b.labels[config.MainMenuLabel], b.labels[config.AfterLoadLabel]}
	entered := map[*Node]bool{}
	for _, n := range b.Nodes {
		for _, e := range n.Edges {
			if entered[e.To] = entered[e.To] || !e.Unreachable; e.Kind == Calls {
				called = append(called, e.To)
			}
		}
		if label := b.story.Labels[n.ID]; label != nil && (label.Storylet != nil || label.Params != nil) {
			called = append(called, n)
		}
	}
	atTop, inCall := withinCall(b.Start), withinCall(called...)
	for _, n := range b.Nodes {
		if n.Kind == Return || n.Kind == Ending || n.Kind == Unknown {
			n.Unreachable = !entered[n]
		}
		if n.Kind == Return && (atTop[n] || n.Unreachable && !inCall[n]) {
			n.Kind = Ending
		}
	}
}

// withinCall returns the nodes that some lead to with no further call.
func withinCall(from ...*Node) map[*Node]bool {
	found := map[*Node]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; n != nil && !found[n] {
			found[n] = true
			for _, e := range n.Edges {
				if e.Kind != Calls {
					queue = append(queue, e.To)
				}
			}
		}
	}
	return found
}
