package expr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Arguments is what a call passes.
type Arguments struct {
	Positional []value.Value
	Keywords   []value.Field
}

// Len returns the number of arguments of both kinds.
func (a Arguments) Len() int { return len(a.Positional) + len(a.Keywords) }

func positional(values ...value.Value) Arguments { return Arguments{Positional: values} }

// Bind returns one value for each named parameter of a builtin. A name that
// ends in "?" is optional, and its value is nil when it is not given.
func (a Arguments) Bind(function string, names ...string) ([]value.Value, error) {
	if len(a.Positional) > len(names) {
		least := slices.IndexFunc(append(slices.Clip(names), "?"), isOptional)
		return nil, tooManyArguments(function, least, len(names), len(a.Positional))
	}
	values := make([]value.Value, len(names))
	copy(values, a.Positional)
	for _, k := range a.Keywords {
		i := slices.IndexFunc(names, func(name string) bool { return withoutMark(name) == k.Name })
		if i < 0 {
			known := make([]string, len(names))
			for i, name := range names {
				known[i] = withoutMark(name)
			}
			return nil, unexpectedKeyword(function, k.Name, known)
		}
		if values[i] != nil {
			return nil, repeatedArgument(function, k.Name)
		}
		values[i] = k.Value
	}
	var missing []string
	for i, name := range names {
		if values[i] == nil && !isOptional(name) {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return nil, missingArguments(function, "positional", missing)
	}
	return values, nil
}

func isOptional(name string) bool    { return strings.HasSuffix(name, "?") }
func withoutMark(name string) string { return strings.TrimSuffix(name, "?") }

func callError(function, format string, args ...any) error {
	subject := "the call "
	if function != "" {
		subject = function + "() "
	}
	return Errorf("TypeError", "%s%s", subject, fmt.Sprintf(format, args...))
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func tooManyArguments(function string, least, most, given int) error {
	takes := fmt.Sprintf("%d positional %s", most, plural(most, "argument", "arguments"))
	if least < most {
		takes = fmt.Sprintf("from %d to %d positional arguments", least, most)
	}
	return callError(function, "takes %s but %d %s given", takes, given, plural(given, "was", "were"))
}

func unexpectedKeyword(function, name string, known []string) error {
	return callError(function, "got an unexpected keyword argument '%s'%s", name, suggestion(name, known))
}

func repeatedArgument(function, name string) error {
	return callError(function, "got multiple values for argument '%s'", name)
}

func missingArguments(function, kind string, names []string) error {
	n := len(names)
	list := "'" + names[n-1] + "'"
	if n > 1 {
		list = "'" + strings.Join(names[:n-1], "', '") + plural(n-1, "' and ", "', and ") + list
	}
	return callError(function, "missing %d required %s %s: %s", n, kind, plural(n, "argument", "arguments"), list)
}

// Builtin is a function written in Go. A *Builtin is a Value, saved by Name. A
// nil result stands for None.
type Builtin struct {
	Name string
	Func func(t *Thread, args Arguments) (value.Value, error)
}

const builtinType = "builtin_function_or_method"

// Type implements value.Value.
func (*Builtin) Type() string { return builtinType }

// Reference implements value.Function.
func (b *Builtin) Reference() *value.Reference {
	return &value.Reference{Kind: builtinType, Name: b.Name}
}

type call struct {
	diag.Span
	callee node
	args   []argument
}

type argument struct {
	name  string
	stars int
	value node
}

func (n *call) eval(t *Thread) value.Value {
	fn := t.eval(n.callee)
	var args Arguments
	if generator, enough := n.shortCircuit(t, fn); generator != nil {
		first := generator.evalUntil(t, enough)
		args = t.arguments(n.args[1:])
		args.Positional = slices.Insert(args.Positional, 0, first)
	} else {
		args = t.arguments(n.args)
	}
	t.at = &n.Span
	return t.call(fn, args)
}

// shortCircuit recognises any, all or next applied to a generator expression.
// Generators run at once, to the end, but these must stop at their answer.
func (n *call) shortCircuit(t *Thread, fn value.Value) (*comprehension, func(value.Value) bool) {
	b, ok := fn.(*Builtin)
	if !ok || len(n.args) == 0 || n.args[0].stars > 0 || n.args[0].name != "" {
		return nil, nil
	}
	if c, ok := n.args[0].value.(*comprehension); ok && c.kind == iteratorKind {
		switch b.Name {
		case "any", "all":
			return c, func(v value.Value) bool { return t.truth(v) == (b.Name == "any") }
		case "next":
			return c, func(value.Value) bool { return true }
		}
	}
	return nil, nil
}

func (t *Thread) arguments(list []argument) Arguments {
	var a Arguments
	for _, arg := range list {
		switch v := t.eval(arg.value); {
		case arg.stars == 1:
			a.Positional = append(a.Positional, t.items(v)...)
			t.checkLength(len(a.Positional))
		case arg.stars == 2:
			keys, values := t.Heap.Entries(t.mapping(v))
			for i, key := range keys {
				name, ok := key.(value.Str)
				if !ok {
					t.typeError("keywords must be strings")
				}
				t.addKeyword(&a, string(name), values[i])
			}
		case arg.name != "":
			t.addKeyword(&a, arg.name, v)
		default:
			a.Positional = append(slices.Grow(a.Positional, max(len(list)-a.Len(), 0)), v)
		}
	}
	return a
}

func (t *Thread) addKeyword(a *Arguments, name string, v value.Value) {
	t.spend(len(a.Keywords) + itemSteps)
	if slices.ContainsFunc(a.Keywords, func(f value.Field) bool { return f.Name == name }) {
		t.pass(repeatedArgument("", name))
	}
	a.Keywords = append(a.Keywords, value.Field{Name: name, Value: v})
}

func (t *Thread) call(fn value.Value, args Arguments) value.Value {
	t.spend(1)
	t.descend()
	v, err := t.dispatch(fn, args)
	t.pass(err)
	t.depth--
	if v == nil {
		return value.None
	}
	return v
}

func (t *Thread) dispatch(fn value.Value, args Arguments) (value.Value, error) {
	if isForeign(fn) || t.defersToCPython(fn, args) {
		return t.callForeign(fn, args), nil
	}
	switch fn := fn.(type) {
	case *closure:
		return t.callClosure(fn, args), nil
	case *Builtin:
		return fn.Func(t, args)
	case *boundMethod:
		if _, keyed := fn.receiver.(value.Keyed); keyed && slices.ContainsFunc(args.Positional, isForeign) {
			// The class may have its own idea of which keys are equal.
			return t.callForeign(t.foreign("getattr(a, b)", fn.receiver, value.Str(fn.Reference().Name)), args), nil
		}
		args.Positional = slices.Concat([]value.Value{fn.receiver}, args.Positional)
		return fn.method.Func(t, args)
	case class:
		return t.construct(fn, args), nil
	case value.Namespace:
		if fn == randomNamespace {
			return t.randomFunction(args), nil
		}
	case *value.Record:
		if t.Host != nil {
			return t.Host.Call(t, fn, args)
		}
	case *value.Reference:
		return nil, Errorf("NameError", "the saved function '%s' is no longer in the game", fn.Name)
	}
	return nil, Errorf("TypeError", "'%s' object is not callable", fn.Type())
}

func isCallable(v value.Value) bool {
	switch v.(type) {
	case value.Function, *value.Record:
		return true
	}
	return v == value.Value(randomNamespace)
}

type parameterKind uint8

const (
	positionalOnly parameterKind = iota
	ordinary
	extraPositional
	keywordOnly
	extraKeywords
)

type parameter struct {
	name     string
	kind     parameterKind
	fallback node // The default, or nil.
}

// bind puts the value of each parameter in values. fallback returns a default,
// or nil if it cannot.
func (t *Thread) bind(function string, params []parameter, a Arguments, values []value.Value, fallback func(parameter) value.Value) {
	t.spend(len(params) * (1 + len(a.Keywords)))
	least, most := 0, 0
	for ; most < len(params) && params[most].kind <= ordinary; most++ {
		if params[most].fallback == nil {
			least++
		}
	}
	extra := a.Positional[copy(values[:most], a.Positional):]
	if most < len(params) && params[most].kind == extraPositional {
		values[most] = t.newTuple(slices.Clone(extra))
	} else if len(extra) > 0 {
		t.pass(tooManyArguments(function, least, most, len(a.Positional)))
	}
	t.bindKeywords(function, params, a.Keywords, values)

	var missing []string
	kind := "keyword-only"
	for i, p := range params {
		if values[i] == nil && p.fallback != nil {
			values[i] = fallback(p)
		}
		if values[i] == nil && i < most {
			kind = "positional"
		}
		if values[i] == nil && (i < most || kind != "positional") {
			missing = append(missing, p.name)
		}
	}
	if missing != nil {
		t.pass(missingArguments(function, kind, missing))
	}
}

func (t *Thread) bindKeywords(function string, params []parameter, keywords []value.Field, values []value.Value) {
	var extra value.Keyed
	if last := len(params) - 1; last >= 0 && params[last].kind == extraKeywords {
		extra = t.newDict()
		values[last] = extra
	}
	for _, k := range keywords {
		i := slices.IndexFunc(params, func(p parameter) bool {
			return p.name == k.Name && (p.kind == ordinary || p.kind == keywordOnly)
		})
		switch {
		case i >= 0 && values[i] != nil:
			t.pass(repeatedArgument(function, k.Name))
		case i >= 0:
			values[i] = k.Value
		case extra != nil:
			t.put(extra, value.Str(k.Name), k.Value)
		default:
			t.pass(unexpectedKeyword(function, k.Name, (&Params{list: params}).Names()))
		}
	}
}
