// Package builtin holds the ready-made names of the script language: the
// constructors and constants for characters, images, transforms, transitions and
// actions. What they make is a [value.Record], plain data that saves like any
// other value and that the layers above give a meaning.
package builtin

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// table maps names, which may be dotted, to their values.
type table map[string]value.Value

var names = sync.OnceValue(func() table {
	t := table{}
	t.addCharacters()
	t.addImages()
	t.addTransforms()
	t.addTransitions()
	t.addActions()
	for _, name := range slices.Collect(maps.Keys(t)) {
		for i, c := range name {
			if c == '.' && t[name[:i]] == nil {
				t[name[:i]] = value.Namespace(name[:i])
			}
		}
	}
	return t
})

// Lookup returns the value of a ready-made name.
func Lookup(name string) (value.Value, bool) {
	v, ok := names()[name]
	return v, ok
}

// Names returns every ready-made name, sorted.
func Names() []string { return slices.Sorted(maps.Keys(names())) }

// function adds a function.
func (t table) function(name string, f func(*expr.Thread, expr.Arguments) (value.Value, error)) {
	t[name] = &expr.Builtin{Name: name, Func: f}
}

// constructor adds a function that makes a record of kind from its arguments,
// frozen so that the record needs no heap. See [bindFields] for the signature.
func (t table) constructor(name, kind, signature string) {
	t.function(name, func(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
		fields, err := bindFields(name, signature, args)
		if err != nil {
			return nil, err
		}
		for i := range fields {
			fields[i].Value = thread.Heap.Freeze(fields[i].Value)
		}
		return value.NewRecord(kind, fields...), nil
	})
}

// bindFields names the arguments of a call. The signature lists the positional
// parameters, as in "child radius? *rest": a question mark makes one optional,
// and a star gathers the others in a tuple. Any further keyword is a field too.
func bindFields(function, signature string, args expr.Arguments) ([]value.Field, error) {
	var fields []value.Field
	positional := args.Positional
	for param := range strings.FieldsSeq(signature) {
		name, optional := strings.CutSuffix(param, "?")
		named := slices.ContainsFunc(args.Keywords, func(f value.Field) bool { return f.Name == name })
		switch {
		case name[0] == '*':
			fields = append(fields, value.Field{Name: name[1:], Value: value.Tuple(slices.Clone(positional))})
			positional = nil
		case len(positional) > 0 && named:
			return nil, expr.Errorf("TypeError", "%s() got multiple values for argument '%s'", function, name)
		case len(positional) > 0:
			fields = append(fields, value.Field{Name: name, Value: positional[0]})
			positional = positional[1:]
		case !named && !optional:
			return nil, expr.Errorf("TypeError", "%s() missing required argument '%s'", function, name)
		}
	}
	if len(positional) > 0 {
		return nil, expr.Errorf("TypeError", "%s() takes at most %d positional arguments (%d given)",
			function, len(args.Positional)-len(positional), len(args.Positional))
	}
	return append(fields, args.Keywords...), nil
}
