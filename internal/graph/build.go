package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Build maps a game, which may have come with faults from loading.
func Build(g *runner.Game, loading diag.List) *Graph {
	b := &builder{
		Graph: &Graph{Title: g.Config.Title}, survey: newSurvey(g),
		labels: map[string]*Node{}, numbers: map[string]int{}, shared: map[sharedNode]*Node{}, prefixes: map[*Node]string{},
	}
	b.unreached, b.ruledOut = lint.Unreachable(g, loading)
	for _, script := range g.Story.Scripts {
		b.label = &Node{Label: script.Name}
		b.leave(b.block(script.Body, nil), Return, b.label.Span)
	}
	b.link()
	b.Start = b.labels[g.Config.StartLabel]
	b.cutDeadReturns()
	b.findEndings(g.Config)
	return b.Graph
}

type builder struct {
	*Graph
	*survey
	unreached map[story.Statement]bool
	ruledOut  map[diag.Span]bool

	label    *Node // The latest.
	labels   map[string]*Node
	numbers  map[string]int // How many nodes stand under each label.
	shared   map[sharedNode]*Node
	jumps    []jump
	prefixes map[*Node]string // How each name that is worked out begins.
}

// jump is an edge to a label that may not have been read yet.
type jump struct {
	edge  *Edge
	label string
	under *Node
}

type sharedNode struct {
	kind        NodeKind
	label, text string
}

// ways is the edges that lead to the statement being read, and have no end yet.
type ways []*Edge

func (b *builder) add(kind NodeKind, text string, span diag.Span) *Node {
	name := b.label.Label
	b.numbers[name]++
	n := &Node{ID: name + "#" + strconv.Itoa(b.numbers[name]), Kind: kind, Label: name, Text: text, Span: span, returns: kind == Return}
	b.Nodes = append(b.Nodes, n)
	return n
}

// once returns the one node of a kind and a text under the latest label.
func (b *builder) once(kind NodeKind, text string, span diag.Span) *Node {
	key := sharedNode{kind, b.label.Label, text}
	if b.shared[key] == nil {
		b.shared[key] = b.add(kind, text, span)
	}
	return b.shared[key]
}

// arrive ends some ways at a new node for a statement.
func (b *builder) arrive(in ways, kind NodeKind, text string, at story.Statement) *Node {
	n := b.add(kind, text, at.Place())
	n.Unreachable = b.unreached[at]
	in.end(n)
	return n
}

func (in ways) end(at *Node) {
	for _, e := range in {
		e.To = at
	}
}

func (b *builder) edge(from *Node, kind EdgeKind, span diag.Span) *Edge {
	e := &Edge{Kind: kind, Span: span, Unreachable: from.Unreachable || b.ruledOut[span]}
	from.Edges = append(from.Edges, e)
	return e
}

func (b *builder) leave(in ways, kind NodeKind, span diag.Span) {
	if len(in) > 0 {
		in.end(b.once(kind, b.label.Label, span))
	}
}

func (b *builder) goTo(in ways, target story.Target) {
	for _, e := range in {
		e.written = target.Source != nil
	}
	b.follow(in, move{target: target, computed: target.Expr.Tree()})
}

func (b *builder) follow(in ways, m move) {
	for _, e := range in {
		switch e.Target = m.target.Span; {
		case m.ends:
			b.leave(ways{e}, Ending, e.Span)
		case m.target.Label != "":
			b.jumps = append(b.jumps, jump{e, m.target.Label, b.label})
		default:
			e.To = b.once(Unknown, strings.Join(strings.Fields(m.target.Content()), " "), m.target.Span)
			if prefix := beginning(m.computed); prefix != "" {
				b.prefixes[e.To] = prefix
			}
		}
	}
}

// link ends the edges to labels. A name that is worked out leads to each label that begins as it does.
func (b *builder) link() {
	for _, j := range b.jumps {
		if j.edge.To = b.labels[j.label]; j.edge.To == nil {
			b.label = j.under
			j.edge.To = b.once(Unknown, j.label+" is missing", j.edge.Target)
		}
	}
	for from, prefix := range b.prefixes {
		for _, n := range b.Nodes {
			if rest, ok := strings.CutPrefix(n.ID, prefix); ok && n.Kind == Label && !strings.Contains(rest, ".") {
				b.edge(from, Action, from.Span).To = n
			}
		}
	}
}

// block reads statements that some ways lead to, and returns the ways out of them.
func (b *builder) block(block story.Block, in ways) ways {
	for _, statement := range block {
		if label, ok := statement.(*story.Label); ok && label.Storylet != nil {
			outer := b.label
			b.leave(b.enter(label, nil), Return, label.Span)
			b.label = outer
			continue
		}
		_, isLabel := statement.(*story.Label)
		for _, e := range in {
			e.Unreachable = e.Unreachable || b.unreached[statement]
			e.joined = e.joined || len(in) > 1 && !isLabel
		}
		if b.steers(statement) {
			in = b.steer(statement, in)
		} else {
			in.read(b.wordsIn(statement))
			b.note(statement)
		}
	}
	return in
}

func (in ways) read(words Range) {
	for _, e := range in {
		e.Words = e.Words.Plus(words)
	}
}

// note adds to the latest label what is in a statement that keeps the story's course.
func (b *builder) note(statement story.Statement) {
	for inner := range (story.Block{statement}).All() {
		switch s := inner.(type) {
		case *story.Say:
			b.label.Count.Add(s.Text)
		case *story.Call:
			if !slices.ContainsFunc(b.label.Edges, func(e *Edge) bool { return e.Kind == Calls && e.Target.Content() == s.Target.Content() }) {
				b.goTo(ways{b.edge(b.label, Calls, s.Span)}, s.Target)
			}
		}
	}
}

func (b *builder) enter(label *story.Label, in ways) ways {
	b.label = &Node{ID: label.Name, Kind: Label, Label: label.Name, Text: label.Name, Span: label.Span, Unreachable: b.unreached[label]}
	b.Nodes, b.labels[label.Name] = append(b.Nodes, b.label), b.label
	in.end(b.label)
	out := ways{b.edge(b.label, Onward, label.Span)}
	if label.Name == b.game.Config.StartLabel {
		out = b.handlers(label, out)
	}
	return b.block(label.Body, out)
}

// handlers reads the whole game's handlers that no statement stands for. They hold
// from the start, so that is where they are put. Those of the pointer are in screens.
func (b *builder) handlers(start *story.Label, in ways) ways {
	for _, event := range append([]string{runner.OnInit}, object.Events()...) {
		var found moves
		name := runner.Novel + "." + event
		if found.addScripted(b.game.Scripts().JumpsOf(name)); len(found.moves) == 0 || strings.HasPrefix(event, "OnMouse") {
			continue
		}
		n := b.arrive(in, Screen, name, start)
		n.Span = b.game.Scripts().Handlers[name].Span
		for _, m := range found.moves {
			b.follow(ways{b.edge(n, Action, start.Span)}, m)
		}
		in = ways{b.edge(n, Onward, start.Span)}
	}
	return in
}

func (b *builder) steer(statement story.Statement, in ways) ways {
	switch s := statement.(type) {
	case *story.Label:
		return b.enter(s, in)
	case *story.Cutscene:
		return b.block(s.Body, in)
	case *story.Jump:
		b.goTo(in, targetOf(s.Target))
		return nil
	case *story.Return:
		for _, e := range in {
			e.ends, e.written = s.Span, true
		}
		b.leave(in, Return, s.Span)
		return nil
	case *story.Menu:
		return b.menu(s, in)
	case *story.If:
		return b.branches(b.arrive(in, Condition, "if", s), s.Branches)
	case *story.While:
		n := b.arrive(in, Condition, "while", s)
		b.arm(n, story.Branch[story.Block]{Span: s.Span, Condition: s.Condition, Body: s.Body}).end(n)
		if story.Source(s.Condition) == "True" {
			return nil
		}
		return ways{b.edge(n, Branch, diag.Span{})}
	case *story.Call:
		target := targetOf(s.Target)
		n := b.arrive(in, Call, cmp.Or(target.Label, story.Source(target.Expr)), s)
		b.goTo(ways{b.edge(n, Calls, s.Span)}, target)
		return ways{b.edge(n, Onward, s.Span)}
	case *story.CallAny:
		n := b.arrive(in, Call, "any "+s.Group, s)
		for _, label := range b.groups[s.Group] {
			e := b.edge(n, Calls, s.Span)
			e.Condition = story.Source(label.Storylet.Condition)
			b.goTo(ways{e}, story.Target{Label: label.Name})
		}
		return ways{b.edge(n, Onward, s.Span)}
	}
	return b.act(statement, in)
}

func (b *builder) menu(s *story.Menu, in ways) (out ways) {
	caption := ""
	if s.Caption != nil {
		caption = plain(s.Caption.Text)
		in.read(b.wordsIn(s.Caption))
		b.note(s.Caption)
	}
	n, mayBeEmpty := b.arrive(in, Menu, caption, s), true
	for _, choice := range s.Choices {
		e := b.edge(n, Choice, choice.Span)
		e.Text, e.Condition = plain(choice.Text), story.Source(choice.Condition)
		mayBeEmpty = mayBeEmpty && (choice.Condition != nil || s.Set != nil)
		out = append(out, b.block(choice.Body, ways{e})...)
	}
	if mayBeEmpty {
		out = append(out, b.edge(n, Branch, diag.Span{}))
	}
	return out
}

func (b *builder) branches(n *Node, branches []story.Branch[story.Block]) (out ways) {
	for _, branch := range branches {
		out = append(out, b.arm(n, branch)...)
	}
	if branches[len(branches)-1].Condition != nil {
		out = append(out, b.edge(n, Branch, diag.Span{}))
	}
	return out
}

func (b *builder) arm(n *Node, branch story.Branch[story.Block]) ways {
	e := b.edge(n, Branch, branch.Span)
	e.Condition = story.Source(branch.Condition)
	return b.block(branch.Body, ways{e})
}

// act reads Python or a screen that may take the story elsewhere.
func (b *builder) act(statement story.Statement, in ways) ways {
	found := b.movesOf(statement)
	kind, text := Condition, "python"
	if s, ok := statement.(*story.UseScreen); ok {
		kind, text = Screen, screenName(s.Name)
	} else if screen := b.story.ObjectScreen(statement); screen != nil {
		kind, text = Screen, screen.Name
	} else if s, ok := statement.(*story.Run); ok {
		text = "run " + s.Command
	} else if found.certain && !found.moves[0].returns {
		b.follow(in, found.moves[0])
		return nil
	}
	// A screen that never comes back is one place, wherever it is called from.
	key := sharedNode{kind: Screen, text: strings.Join(strings.Fields(statement.Place().Content()), " ")}
	if n := b.shared[key]; n != nil && n.Unreachable == b.unreached[statement] {
		in.end(n)
		return nil
	}
	n := b.arrive(in, kind, text, statement)
	for _, m := range found.moves {
		how := Action
		if m.returns {
			how = Calls
		}
		b.follow(ways{b.edge(n, how, statement.Place())}, m)
	}
	if found.holds {
		b.shared[key] = n
		return nil
	}
	return ways{b.edge(n, Onward, statement.Place())}
}

func plain(text string) string { return strings.Join(strings.Fields(markup.Plain(text)), " ") }
