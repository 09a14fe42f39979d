package lint

import (
	"errors"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// possible is every value that something can have, whatever the route. Nil
// means that it could be anything.
type possible []candidate

// candidate is a value, or a sample that stands for all the values of its type.
// Trying the real evaluator on samples is what finds type errors.
type candidate struct {
	value.Value
	exact bool
}

// maxCandidates is how many exact values are kept before samples replace them.
const maxCandidates = 24

func (l *linter) exactly(v value.Value) possible {
	if _, changes := v.(value.Object); changes {
		return l.any(v.Type())
	}
	return possible{{v, true}}
}

// any returns all the values of a type.
func (l *linter) any(kind string) possible {
	if l.samples == nil {
		heap := l.thread.Heap
		l.samples = map[string]possible{"NoneType": {{value.None, true}}, "bool": {{value.Bool(false), true}, {value.Bool(true), true}}}
		for _, v := range []value.Value{value.Int(1), value.Float(1.5), value.Str("a"), value.Tuple{}, heap.NewList(), heap.NewDict(), heap.NewSet()} {
			l.samples[v.Type()] = possible{{v, false}}
		}
	}
	return l.samples[kind]
}

func (l *linter) union(a, b possible) possible {
	if a == nil || b == nil {
		return nil
	}
	for _, c := range b {
		if !slices.ContainsFunc(a, func(had candidate) bool {
			return had.Type() == c.Type() && (!had.exact || c.exact && value.Identical(had.Value, c.Value))
		}) {
			a = append(slices.Clip(a), c)
		}
	}
	if len(a) > maxCandidates {
		return l.widen(a)
	}
	return a
}

// widen keeps only the types.
func (l *linter) widen(p possible) possible {
	if p == nil {
		return nil
	}
	wide := possible{}
	for _, c := range p {
		wide = l.union(wide, l.any(c.Type()))
	}
	return wide
}

// readyMade returns the value of a name that the game does not have to define.
func (l *linter) readyMade(name string) (value.Value, bool) {
	if v, ok := l.game.ReadyMade(name); ok {
		return v, true
	}
	return expr.Library(name)
}

// initial returns the value that a name has before the story starts.
func (l *linter) initial(name string) (value.Value, bool) {
	if v, ok := l.thread.Host.Get(name); ok {
		return v, true
	}
	return expr.Library(name)
}

// isTheEngines reports whether something other than the story may set a name.
func isTheEngines(name string) bool {
	root, _, dotted := strings.Cut(name, ".")
	return strings.HasPrefix(name, "_") && name != "_" && name != "__" || name == "main_menu" ||
		dotted && slices.Contains([]string{"persistent", "config", "preferences"}, root)
}

// valuesOf returns what a variable of the story can hold.
func (l *linter) valuesOf(name string) possible {
	v := l.variable(name)
	switch {
	case v.solved, len(l.finding) > 0 && l.finding[len(l.finding)-1] == v:
		return v.values
	case slices.Contains(l.finding, v), len(l.finding) > maxChain:
		return nil
	}
	if !l.isOpen(v) && !isTheEngines(v.name) {
		l.finding = append(l.finding, v)
		l.solve(v)
		l.finding = l.finding[:len(l.finding)-1]
	}
	if v.solved = true; len(v.values) == 0 {
		v.values = nil
	}
	return v.values
}

// maxChain bounds how far one variable is followed through others.
const maxChain = 50

func (l *linter) solve(v *variable) {
	v.values = possible{}
	if start, ok := l.initial(v.name); ok && len(v.defaults) == 0 {
		v.values = l.exactly(start)
		if _, readyMade := l.readyMade(v.name); readyMade && strings.HasPrefix(v.name, "renpy.") && start.Type() == "bool" {
			v.values = l.any("bool") // It depends on where the game is played.
		}
	}
	for _, d := range v.defaults {
		v.values = l.union(v.values, l.evaluate(d, &setting{}))
	}
	type change struct {
		operator string
		by       value.Int
	}
	var assignments []*assignment // A score is changed in the same few ways all over a story.
	made := map[change]bool{}
	for i, a := range v.assignments {
		if by, whole := a.value.Value.(value.Int); !whole || !made[change{a.operator, by}] {
			assignments = append(assignments, &v.assignments[i])
			made[change{a.operator, by}] = made[change{a.operator, by}] || whole
		}
	}
	// An assignment may read the variable itself. If that gives anything new, it would go on doing so.
	for round := 0; v.values != nil; round++ {
		before := len(v.values)
		for _, a := range assignments {
			v.values = l.union(v.values, l.assigned(v.values, a))
		}
		if round > 0 && len(v.values) == before || len(v.assignments) == 0 {
			return
		}
		if round > 0 {
			v.values = l.widen(v.values)
		}
		if round > maxCandidates {
			v.values = nil
		}
	}
}

func (l *linter) assigned(old possible, a *assignment) possible {
	given := l.evaluate(a.value, &a.setting)
	if a.operator == "" {
		return given
	}
	result, _ := l.update(a.operator, old, given)
	return result
}

// update is apply for += and the like, which a list takes from any iterable.
func (l *linter) update(operator string, old, given possible) (possible, error) {
	if slices.ContainsFunc(old, func(c candidate) bool { _, is := c.Value.(value.Object); return is }) {
		if len(old) == 1 {
			return old, nil
		}
		return nil, nil
	}
	result, err := l.apply(operator, old, given)
	return l.widen(result), err
}

// evaluate returns what t can give. That is empty, but not nil, if it always fails.
func (l *linter) evaluate(t *expr.Tree, in *setting) possible {
	switch t.Kind {
	case expr.TreeLiteral:
		return l.exactly(t.Value)
	case expr.TreeGlobal, expr.TreeAttribute:
		if name, ok := l.variableOf(t, in); ok {
			return l.valuesOf(name)
		}
	case expr.TreeFormat:
		return l.any("str")
	case expr.TreeDisplay:
		return l.any(t.Text)
	case expr.TreeChoice:
		return l.union(l.evaluate(t.Parts[1], in), l.evaluate(t.Parts[2], in))
	case expr.TreeAssign:
		if t.Text == "" {
			return l.evaluate(t.Parts[0], in)
		}
	case expr.TreeOperator:
		result, _ := l.operate(t, in)
		return result
	case expr.TreeCall:
		result, _ := l.call(t, in)
		return result
	}
	return nil
}

// variableOf returns the variable that t is: a name, or one in a namespace.
func (l *linter) variableOf(t *expr.Tree, in *setting) (string, bool) {
	if t.Kind == expr.TreeGlobal {
		return t.Text, !l.isLocal(in, t.Text)
	}
	if t.Kind != expr.TreeAttribute {
		return "", false
	}
	if owner := l.evaluate(t.Parts[0], in); len(owner) == 1 {
		if namespace, ok := owner[0].Value.(value.Namespace); ok {
			return storeName(string(namespace) + "." + t.Text), true
		}
	}
	return "", false
}

func (l *linter) operate(t *expr.Tree, in *setting) (possible, error) {
	switch {
	case t.Text == "not":
		return l.verdictValues(l.truth(t, in)), nil
	case t.Text == "and" || t.Text == "or":
		return l.union(l.evaluate(t.Parts[0], in), l.evaluate(t.Parts[1], in)), nil
	case len(t.Parts) == 1 && t.Text == "-":
		result, _ := l.apply("-", l.exactly(value.Int(0)), l.evaluate(t.Parts[0], in))
		return result, nil
	case len(t.Parts) == 1:
		return nil, nil
	}
	if v := l.compareWithBounds(t, in); v != sometimes {
		return l.verdictValues(v), nil
	}
	return l.apply(t.Text, l.evaluate(t.Parts[0], in), l.evaluate(t.Parts[1], in))
}

// apply tries an operator on every pair. The error is set if all of them fail.
func (l *linter) apply(operator string, left, right possible) (possible, error) {
	if left == nil || right == nil {
		return nil, nil
	}
	results := possible{}
	var fault error
	for _, a := range left {
		for _, b := range right {
			exact := a.exact && b.exact
			if !exact && (operator == "**" || operator == "%" && a.Type() == "str") {
				return nil, nil // The outcome depends on more than the types.
			}
			v, err := l.thread.Binary(operator, a.Value, b.Value)
			switch {
			case err != nil && !exact && !isKind(err, "TypeError"):
				return nil, nil
			case err != nil:
				fault = err
			case exact:
				results = l.union(results, l.exactly(v))
			default:
				results = l.union(results, l.inexact(operator, a, b, v))
			}
		}
	}
	if results == nil || len(results) > 0 {
		fault = nil
	}
	return results, fault
}

// inexact returns what an operator can give, where it gave v for samples.
func (l *linter) inexact(operator string, a, b candidate, v value.Value) possible {
	_, aCounts := value.Number(a.Value)
	_, bCounts := value.Number(b.Value)
	if (operator == "==" || operator == "!=") && (aCounts && b.Type() == "str" || bCounts && a.Type() == "str") {
		return l.exactly(v) // No text equals a number.
	}
	return l.any(v.Type())
}

func isKind(err error, kind string) bool {
	e, ok := errors.AsType[*expr.Error](err)
	return ok && e.Kind == kind
}

// resultTypes gives the type of what the commonest functions return.
var resultTypes = map[string]string{
	"len": "int", "int": "int", "float": "float", "str": "str", "bool": "bool", "repr": "str", "_": "str",
	"list": "list", "sorted": "list", "dict": "dict", "set": "set", "tuple": "tuple",
	"visits": "int", "visited": "bool", "chance": "bool",
	"renpy.input": "str", "renpy.random.randint": "int", "random.randint": "int", "renpy.random.random": "float",
}

// textMethods are the methods of text that give text.
var textMethods = []string{"strip", "lstrip", "rstrip", "lower", "upper", "title", "capitalize", "replace", "format", "join"}

// call returns what a call can give, and the error if it always fails.
func (l *linter) call(t *expr.Tree, in *setting) (possible, error) {
	name, ok := l.variableOf(t.Parts[0], in)
	if !ok {
		if method := t.Parts[0]; method.Kind == expr.TreeAttribute && slices.Contains(textMethods, method.Text) &&
			l.evaluate(method.Parts[0], in).all(func(c candidate) bool { return c.Type() == "str" }) {
			return l.any("str"), nil
		}
		return nil, nil
	}
	if !l.isReadyMade(name) {
		return nil, nil
	}
	constructor, ok := builtin.Lookup(name)
	if !ok {
		return l.any(resultTypes[name]), nil
	}
	// These make data and do nothing else, so they can simply be run.
	args, exact := l.arguments(t.Parts[1:], in)
	if !exact {
		return nil, nil
	}
	v, err := l.thread.Call(constructor, args)
	if record, ok := v.(*value.Record); ok && err == nil {
		return l.exactly(record), nil
	}
	if _, isFunction := constructor.(*expr.Builtin); !isFunction {
		err = nil
	}
	return nil, err
}

// isReadyMade reports whether a name keeps its ready-made meaning throughout.
func (l *linter) isReadyMade(name string) bool {
	_, ok := l.readyMade(name)
	v := l.variables[name]
	// An author's Go function may do anything, so it is never tried.
	return ok && !strings.HasPrefix(name, story.GoNamespace+".") && (v == nil || !v.unknown && len(v.definitions)+len(v.defaults)+len(v.assignments) == 0)
}

// arguments returns those of a call, with None for each that is not certain.
func (l *linter) arguments(trees []*expr.Tree, in *setting) (args expr.Arguments, exact bool) {
	exact = true
	for _, t := range trees {
		given := t
		if t.Kind == expr.TreeKeyword {
			given = t.Parts[0]
		}
		var v value.Value = value.None
		if p := l.evaluate(given, in); len(p) == 1 && p[0].exact {
			v = p[0].Value
		} else {
			exact = false
		}
		if t.Kind == expr.TreeKeyword {
			args.Keywords = append(args.Keywords, value.Field{Name: t.Text, Value: v})
		} else {
			args.Positional = append(args.Positional, v)
		}
	}
	return args, exact
}

// all reports whether the values are known and each is such.
func (p possible) all(such func(candidate) bool) bool {
	return len(p) > 0 && !slices.ContainsFunc(p, func(c candidate) bool { return !such(c) })
}
