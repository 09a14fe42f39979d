package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// renpyLabels are those that Ren'Py itself calls, beyond the ones that Novella does.
var renpyLabels = []string{"before_main_menu", "quit", "after_warp", "hide_windows"}

// sideEntries returns the labels that the story may come to from anywhere, with
// its variables in any state: by an action, from Python, or called by the player.
func (l *linter) sideEntries() []*step {
	if l.entries != nil {
		return l.entries
	}
	config, entries := l.game.Config, []*step{}
	for name, at := range l.graph.labels {
		_, local, isLocal := strings.Cut(name, ".")
		switch {
		case name == config.StartLabel:
			// A way back to the start finds set whatever a new game does.
		case l.goDirects, l.start() == l.graph.end, name == config.SplashLabel, name == config.MainMenuLabel, name == config.AfterLoadLabel,
			inRenPy(at.statement.Place()) && (name[0] == '_' || slices.Contains(renpyLabels, name)),
			l.mentions.has(name), isLocal && l.mentions.has("."+local):
			entries = append(entries, at)
		}
	}
	l.entries = slices.Clip(entries)
	return l.entries
}

// start returns the end if the game lacks its start label, which loading has reported.
func (l *linter) start() *step { return cmp.Or(l.graph.labels[l.game.Config.StartLabel], l.graph.end) }

// checkConditions takes out of the graph the arms that no state can take.
func (l *linter) checkConditions() {
	for _, at := range l.graph.steps {
		switch s := at.statement.(type) {
		case *story.Menu:
			for _, a := range at.arms {
				switch l.decide(a.condition) {
				case never:
					l.ruleOut(a, impossibleChoice, "this choice is never offered")
				case always:
					if s.Set == nil {
						at.next = nil
					}
				}
			}
		case *story.If, *story.While:
			l.checkBranches(at)
		case *story.Label:
			if s.Storylet != nil && l.decide(s.Storylet.Condition) == never {
				l.ruleOut(&arm{span: s.Span, condition: s.Storylet.Condition}, impossibleBranch, "this storylet never fits")
			}
		}
	}
}

func (l *linter) checkBranches(at *step) {
	_, isIf := at.statement.(*story.If)
	var sure *arm
	for _, a := range at.arms {
		if sure != nil {
			a.ruledOut = true
			l.report(diag.Warningf(a.span, impossibleBranch, "this branch is never taken: `%s` is always true%s",
				sure.condition, l.because(sure.condition)))
			continue
		}
		if a.condition != nil && isIf && len(a.condition.Names()) == 0 {
			continue // `if False:` is how a block is put aside.
		}
		switch l.decide(a.condition) {
		case never:
			l.ruleOut(a, impossibleBranch, "this block never runs")
		case always:
			sure, at.next = a, nil
		}
	}
}

func (l *linter) ruleOut(a *arm, code, outcome string) {
	a.ruledOut = true
	l.report(diag.Warningf(a.span, code, "%s: `%s` is never true%s", outcome, a.condition, l.because(a.condition)))
}

func (l *linter) checkFlow() {
	g := l.graph
	l.checkWhiles()
	none, reached := g.noFacts(), g.noFacts()
	returns := g.returning(none)
	for _, at := range append(l.sideEntries(), l.start()) {
		reached[at.index] = 1
	}
	g.carry(reached, none, returns)
	for _, at := range g.steps {
		at.reached = reached[at.index] != 0
	}
	for _, top := range g.scripts {
		l.checkReached(top, true)
	}
	l.checkLoops(returns)
}

// checkReached reports the first of each run of statements that nothing reaches.
// due says that such a run would be news, and the result says so for what follows.
func (l *linter) checkReached(block []*step, due bool) bool {
	for _, at := range block {
		statement := at.statement
		label, isLabel := statement.(*story.Label)
		switch {
		case at.reached:
			due = true
		case isLabel && !isCallsLabel(label):
			due = false
			l.report(unreached(label))
		case due && !isInert(statement):
			due = false
			l.report(diag.Warningf(statement.Place(), unreachableCode, "nothing leads to this statement"))
		}
		for i, inner := range at.inner {
			if len(at.arms) == 0 {
				due = l.checkReached(inner, due)
			} else {
				l.checkReached(inner, due && !at.arms[i].ruledOut)
			}
		}
	}
	return due
}

func unreached(label *story.Label) *diag.Diagnostic {
	if label.Storylet != nil {
		return diag.Warningf(label.Span, unreachableLabel, "the story never comes to a `call any %s`", label.Storylet.Group)
	}
	return diag.Warningf(label.Span, unreachableLabel, "no route leads to the label %q", label.Name)
}

// isCallsLabel reports whether a label is the `from` clause of a call.
func isCallsLabel(label *story.Label) bool { return strings.HasPrefix(label.Content(), "call") }

// isInert reports whether a statement is one that authors add to be safe, or one
// that may be a definition.
func isInert(statement story.Statement) bool {
	switch statement.(type) {
	case *story.Return, *story.Pass, *story.Label, *story.Unsupported:
		return true
	}
	return false
}

// checkLoops reports the cycles that the story can enter and never leave.
func (l *linter) checkLoops(returns facts) {
	stuck := func(at *step, visit func(*step)) {
		switch {
		case !at.reached || returns[at.index] != 0:
		case at.surviving(returns) == 0:
			for _, to := range at.calls {
				visit(to)
			}
		default:
			at.onward(visit)
		}
	}
	if !slices.ContainsFunc(l.graph.steps, func(at *step) bool { return at.reached && returns[at.index] == 0 }) {
		return
	}
	for _, cycle := range l.graph.cycles(stuck) {
		inside := map[*step]bool{}
		for _, at := range cycle {
			inside[at] = true
		}
		closed := true
		var closing *step // The last to lead back.
		for _, at := range cycle {
			stuck(at, func(to *step) {
				closed = closed && inside[to]
				if to.index <= at.index {
					if _, isWhile := to.statement.(*story.While); isWhile {
						at = to
					}
					if closing == nil || at.index > closing.index {
						closing = at
					}
				}
			})
		}
		if closed {
			l.reportLoop(closing, cycle, "no route from here reaches a return or an end")
		}
	}
}

// checkWhiles reports each while whose block does nothing to its condition.
func (l *linter) checkWhiles() {
	for _, at := range l.graph.steps {
		s, ok := at.statement.(*story.While)
		if !ok || at.arms[0].ruledOut || !l.isPlain(s.Condition.Tree()) || len(s.Condition.Names()) == 0 {
			continue
		}
		body := l.graph.steps[at.index+1 : at.past]
		names := s.Condition.Names()
		if !slices.ContainsFunc(body, func(at *step) bool { return l.mayBreak(at, names) }) {
			l.reportLoop(at, body, "nothing in it changes "+strings.Join(names, " or "))
		}
	}
}

// isPlain reports whether only an assignment in the story can change the value of t.
func (l *linter) isPlain(t *expr.Tree) bool {
	switch t.Kind {
	case expr.TreeLiteral:
		return true
	case expr.TreeGlobal:
		values := l.valuesOf(t.Text)
		return values != nil && !l.variable(t.Text).anywhere && !slices.ContainsFunc(values, func(c candidate) bool {
			_, changes := c.Value.(value.Object)
			return changes
		})
	case expr.TreeOperator:
		return !slices.ContainsFunc(t.Parts, func(part *expr.Tree) bool { return !l.isPlain(part) })
	}
	return false
}

// mayBreak reports whether a step may leave its loop or assign one of names.
func (l *linter) mayBreak(at *step, names []string) bool {
	switch at.statement.(type) {
	case *story.Jump, *story.Call, *story.CallAny, *story.Return:
		return true
	}
	return at.moves || slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(l.variable(name).assignments, func(a assignment) bool { return a.at == at })
	})
}

// reportLoop gives an error for a loop that would hang, and a warning for one
// that the player can at least go round.
func (l *linter) reportLoop(at *step, loop []*step, reason string) {
	d := diag.Errorf(at.statement.Place(), endlessLoop, "this loop has no way out: %s", reason)
	if slices.ContainsFunc(loop, mayWait) {
		if l.screensMove && l.screensShown {
			return
		}
		d.Severity = diag.Warning
	}
	l.report(d)
}

func mayWait(at *step) bool {
	return slices.ContainsFunc(at.statements, waits) || slices.ContainsFunc(at.sites, func(s *site) bool { return s.calls })
}

func waits(statement story.Statement) bool {
	switch s := statement.(type) {
	case *story.Say, *story.Menu, *story.Input, *story.Pause, *story.Movie, *story.With, *story.Call, *story.CallAny:
		return true
	case *story.Show:
		return s.With != nil
	case *story.Scene:
		return s.With != nil
	case *story.Hide:
		return s.With != nil
	}
	return false
}
