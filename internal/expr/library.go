package expr

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

// The built-in names, and the methods by the name of their type. Neither
// changes after init, which sets them because they refer to themselves.
var (
	library map[string]value.Value
	methods map[string]map[string]*Builtin
)

func init() {
	library = mathConstants()
	library["random"] = randomNamespace
	for _, name := range slices.Concat(classNames, exceptionNames) {
		library[name] = class(name)
	}
	// Ren'Py keeps these from Python 2, with a dict's has_key and iteritems.
	library["unicode"], library["basestring"] = class("str"), class("str")
	library["xrange"] = class("range")
	for prefix, functions := range map[string][]native{
		"":        slices.Concat(scalarBuiltins(), iterableBuiltins(), objectBuiltins(), storyRandom()),
		"math.":   mathModule(),
		"random.": randomModule(),
		"copy.":   copyModule(),
		"dict.":   {{"fromkeys", "iterable value?", dictFromKeys}},
	} {
		for _, n := range functions {
			library[prefix+n.name] = n.builtin(prefix, "")
		}
	}
	methods = map[string]map[string]*Builtin{}
	for owner, functions := range map[string][]native{
		"str":       textMethods(),
		"list":      slices.Concat(sequenceMethods(), listMethods()),
		"tuple":     sequenceMethods(),
		"range":     sequenceMethods(),
		"dict":      dictMethods(),
		"set":       slices.Concat(frozenSetMethods(), setMethods()),
		"frozenset": frozenSetMethods(),
		"int":       intMethods(),
		"float":     floatMethods(),
	} {
		methods[owner] = map[string]*Builtin{}
		for _, n := range functions {
			methods[owner][n.name] = n.builtin(owner+".", owner)
		}
	}
	for _, name := range []string{"keys", "values", "items"} {
		methods["dict"]["iter"+name] = methods["dict"][name]
	}
}

// Library returns one of Python's built-ins, one of Novella's, or a member of
// a module such as "math.floor" or "random.choice".
func Library(name string) (value.Value, bool) {
	v, ok := library[name]
	return v, ok
}

// LibraryNames returns every name that Library knows, sorted.
func LibraryNames() []string { return slices.Sorted(maps.Keys(library)) }

func libraryNames(prefix string) []string { return namesUnder(prefix, maps.Keys(library)) }

// namesUnder returns, sorted and without the prefix, the names directly under it.
func namesUnder(prefix string, names iter.Seq[string]) []string {
	var under []string
	for name := range names {
		if rest, ok := strings.CutPrefix(name, prefix); ok && !strings.Contains(rest, ".") {
			under = append(under, rest)
		}
	}
	slices.Sort(under)
	return under
}

// values is the arguments of a native, in the order of its signature.
type values = []value.Value

// native is a function of the library. Its signature is names with spaces
// between: "x?" is optional and nil when absent, "*x" is a Tuple of the other
// positional arguments and "**x" a Dict of the other keywords. A method's
// receiver comes first and is not listed. A nil result stands for None.
type native struct {
	name      string
	signature string
	run       func(t *Thread, a values) value.Value
}

// parameters returns the signature in the form that defs have.
func (n native) parameters(method bool) []parameter {
	var params []parameter
	if method {
		params = append(params, parameter{name: "self", kind: positionalOnly})
	}
	kind := ordinary
	for word := range strings.FieldsSeq(n.signature) {
		p := parameter{name: strings.Trim(word, "*?"), kind: kind}
		switch {
		case strings.HasPrefix(word, "**"):
			p.kind = extraKeywords
		case strings.HasPrefix(word, "*"):
			p.kind, kind = extraPositional, keywordOnly
		case isOptional(word):
			p.fallback = new(literal)
		}
		params = append(params, p)
	}
	return params
}

// absent marks an optional argument that was not given, until binding is done.
type absent struct{ value.NoneType }

func (n native) builtin(prefix, owner string) *Builtin {
	name, params := prefix+n.name, n.parameters(owner != "")
	return &Builtin{name, func(t *Thread, args Arguments) (_ value.Value, err error) {
		defer t.leave(t.enter(), &err)
		a := make(values, len(params))
		t.bind(name, params, args, a, func(parameter) value.Value { return absent{} })
		for i, v := range a {
			switch v := v.(type) {
			case absent:
				a[i] = nil
			case value.Str:
				t.scan(v)
			}
		}
		if owner != "" && !hasType(a[0], owner) {
			t.typeError("%s() needs a '%s' object but received a '%s'", name, owner, a[0].Type())
		}
		if v := n.run(t, a); v != nil {
			return v, nil
		}
		return value.None, nil
	}}
}

// hasType is false for a record that only bears the name of a built-in type.
func hasType(v value.Value, name string) bool {
	switch v.(type) {
	case *value.Record, *value.Reference:
		return false
	}
	return v.Type() == name
}

// given reports whether an optional argument is there and is not None.
func given(v value.Value) bool { return v != nil && v != value.None }

// or returns an optional argument, or fallback if it is absent.
func or(v, fallback value.Value) value.Value {
	if v == nil {
		return fallback
	}
	return v
}

func (t *Thread) integer(v value.Value) int64 {
	n, ok := value.Integer(v)
	if !ok {
		t.typeError("'%s' object cannot be interpreted as an integer", v.Type())
	}
	return n
}

// count returns an optional integer, held to a size that is safe to add to.
func (t *Thread) count(v value.Value, fallback int) int {
	if v == nil {
		return fallback
	}
	return int(min(max(t.integer(v), -2*value.MaxText), 2*value.MaxText))
}

func (t *Thread) number(v value.Value) float64 {
	x, ok := value.Number(v)
	if !ok {
		t.typeError("must be real number, not %s", v.Type())
	}
	return x
}

func (t *Thread) text(v value.Value) string {
	s, ok := v.(value.Str)
	if !ok {
		t.typeError("must be str, not %s", v.Type())
	}
	return string(s)
}

func (t *Thread) str(v value.Value) string {
	if t.holdsForeign(v) {
		return t.foreignText("str(a)", v)
	}
	s, err := t.Heap.StrWithin(v, &t.budget)
	t.check(err)
	return s
}

func (t *Thread) repr(v value.Value) string {
	if t.holdsForeign(v) {
		return t.foreignText("repr(a)", v)
	}
	s, err := t.Heap.ReprWithin(v, &t.budget)
	t.check(err)
	return s
}
