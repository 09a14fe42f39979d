package lint

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// verdict says when a condition holds.
type verdict int8

const (
	never verdict = iota - 1
	sometimes
	always
)

// decide returns when a condition of the story holds. An absent one always does.
func (l *linter) decide(condition *expr.Expr) verdict {
	if condition == nil {
		return always
	}
	key := wording{condition.Span().Content(), inRenPy(condition.Span())}
	v, known := l.verdicts[key]
	if !known || key.text == "" {
		v = l.weigh(condition)
		l.verdicts[key] = v
	}
	return v
}

// wording is text in one of the two dialects.
type wording struct {
	text  string
	renpy bool
}

func (l *linter) weigh(condition *expr.Expr) verdict {
	// Constants such as `define debug = False` are there to be changed by the author.
	names := condition.Names()
	if len(names) > 0 && !slices.ContainsFunc(names, l.isStoryVariable) || slices.ContainsFunc(names, l.isSwitch) {
		return sometimes
	}
	return l.truth(condition.Tree(), &setting{})
}

func (l *linter) isStoryVariable(name string) bool {
	v := l.variable(name)
	return len(v.defaults)+len(v.assignments) > 0
}

func (l *linter) isSwitch(name string) bool {
	return !l.isStoryVariable(name) && l.valuesOf(name).all(func(c candidate) bool { return c.Type() == "bool" })
}

func (l *linter) truth(t *expr.Tree, in *setting) verdict {
	if t.Kind == expr.TreeOperator {
		switch t.Text {
		case "not":
			return -l.truth(t.Parts[0], in)
		case "and":
			return min(l.truth(t.Parts[0], in), l.truth(t.Parts[1], in))
		case "or":
			return max(l.truth(t.Parts[0], in), l.truth(t.Parts[1], in))
		}
	}
	values := l.evaluate(t, in)
	switch {
	case values.all(func(c candidate) bool { return c.exact && l.thread.Heap.Truth(c.Value) }):
		return always
	case values.all(func(c candidate) bool { return c.exact && !l.thread.Heap.Truth(c.Value) }):
		return never
	}
	return sometimes
}

func (l *linter) verdictValues(v verdict) possible {
	if v == sometimes {
		return l.any("bool")
	}
	return l.exactly(value.Bool(v == always))
}

// because says what is known of the variables in a condition that is decided.
func (l *linter) because(condition *expr.Expr) string {
	var reasons []string
	for _, name := range condition.Names() {
		if !l.isStoryVariable(name) {
			continue
		}
		values := l.valuesOf(name)
		if b := l.variable(name).bounds; b != nil {
			reasons = append(reasons, name+" "+b.String())
		} else if values.all(func(c candidate) bool { return c.exact }) {
			var each []string
			for _, c := range values {
				each = append(each, l.thread.Heap.Repr(c.Value))
			}
			reasons = append(reasons, name+" is only ever "+strings.Join(each, " or "))
		} else if values.all(func(c candidate) bool { return c.Type() == "str" }) {
			reasons = append(reasons, name+" is always text")
		}
	}
	if reasons == nil {
		return ""
	}
	return ", as " + strings.Join(reasons, " and ")
}

// bounds is the range of a score: a whole number that is only set to constants
// and changed by them.
type bounds struct{ low, high float64 }

func (b *bounds) String() string {
	switch {
	case math.IsInf(b.high, 0):
		return fmt.Sprintf("never falls below %.0f", b.low)
	case math.IsInf(b.low, 0):
		return fmt.Sprintf("never rises above %.0f", b.high)
	}
	return fmt.Sprintf("stays between %.0f and %.0f", b.low, b.high)
}

// findBounds adds up what the story can do to each score. A change that may be
// made more than once leaves it unbounded on that side.
func (l *linter) findBounds() {
	g := l.graph
	again := g.noFacts()
	for _, at := range l.sideEntries() {
		again[at.index] = 1
	}
	for _, at := range g.steps {
		for _, to := range at.calls {
			again[to.index] = 1
		}
	}
	if l.mentions.has(l.game.Config.StartLabel) {
		again[l.start().index] = 1
	}
	g.spread(again, func(at *step, add func(*step, uint64)) { at.successors(func(to *step) { add(to, 1) }) })
	for _, cycle := range g.cycles((*step).onward) {
		for _, at := range cycle {
			again[at.index] = 1
		}
	}
	for _, v := range l.variables {
		if len(v.assignments) > 0 && !v.anywhere && !l.isOpen(v) && !isTheEngines(v.name) {
			v.bounds = l.boundsOf(v, again)
		}
	}
}

func (l *linter) boundsOf(v *variable, again facts) *bounds {
	set := bounds{math.Inf(1), math.Inf(-1)}
	var change bounds
	starts := slices.Clone(v.defaults)
	if start, ok := l.initial(v.name); ok {
		starts = append(starts, &expr.Tree{Kind: expr.TreeLiteral, Value: start})
	}
	for _, a := range v.assignments {
		if a.operator == "" {
			starts = append(starts, a.value)
			continue
		}
		n, ok := wholeNumber(a.value)
		if !ok || a.operator != "+" && a.operator != "-" {
			return nil
		}
		if a.operator == "-" {
			n = -n
		}
		// Anything but a lone $ line may be a loop.
		s, is := a.at.statement.(*story.Python)
		if alone := is && s.Code.String() == a.span.Content(); n != 0 && (again[a.at.index] != 0 || !alone) {
			n = math.Copysign(math.Inf(1), n)
		}
		change.low, change.high = change.low+min(n, 0), change.high+max(n, 0)
	}
	for _, t := range starts {
		n, ok := wholeNumber(t)
		if !ok {
			return nil
		}
		set.low, set.high = min(set.low, n), max(set.high, n)
	}
	if len(starts) == 0 || change == (bounds{}) || math.IsInf(change.low, 0) && math.IsInf(change.high, 0) {
		return nil
	}
	return &bounds{set.low + change.low, set.high + change.high}
}

// wholeNumber returns an int literal that is small enough to add up exactly.
func wholeNumber(t *expr.Tree) (float64, bool) {
	if t.Kind == expr.TreeOperator && t.Text == "-" && len(t.Parts) == 1 {
		n, ok := wholeNumber(t.Parts[0])
		return -n, ok
	}
	n, ok := t.Value.(value.Int)
	return float64(n), ok && n > -1<<31 && n < 1<<31
}

// compareWithBounds decides a comparison of a score with a number.
func (l *linter) compareWithBounds(t *expr.Tree, in *setting) verdict {
	a, b := l.rangeOf(t.Parts[0], in), l.rangeOf(t.Parts[1], in)
	if a == nil || b == nil {
		return sometimes
	}
	less := func(a, b *bounds) verdict {
		switch {
		case a.high < b.low:
			return always
		case a.low >= b.high:
			return never
		}
		return sometimes
	}
	switch t.Text {
	case "<":
		return less(a, b)
	case ">":
		return less(b, a)
	case ">=":
		return -less(a, b)
	case "<=":
		return -less(b, a)
	case "!=":
		return max(less(a, b), less(b, a))
	case "==":
		return -max(less(a, b), less(b, a))
	}
	return sometimes
}

func (l *linter) rangeOf(t *expr.Tree, in *setting) *bounds {
	if n, ok := wholeNumber(t); ok {
		return &bounds{n, n}
	}
	if t.Kind == expr.TreeGlobal && !l.isLocal(in, t.Text) {
		return l.variable(t.Text).bounds
	}
	return nil
}
