package timeline

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Value returns a timeline as a transform, with the variables it captures fixed
// at the values they have in the thread. locals may be nil.
func Value(thread *expr.Thread, t *story.Timeline, locals expr.Locals) *value.Record {
	var bound []value.Field
	for _, name := range t.Captures {
		v, ok := locals[name]
		if !ok {
			v, ok = thread.Host.Get(name)
		}
		switch v.(type) {
		case value.Function, value.Namespace:
			// These are the same in every game, and are looked up when they are needed.
		default:
			if ok && !slices.Contains(t.Params.Names(), name) {
				bound = append(bound, value.Field{Name: name, Value: freeze(thread.Heap, v)})
			}
		}
	}
	return t.Value(bound...)
}

// frozenDict marks the pairs of a frozen dict, so that it can be a dict again.
const frozenDict = "frozen dict"

func freeze(heap *value.Heap, v value.Value) value.Value {
	if _, ok := v.(value.Dict); ok {
		return value.NewRecord(frozenDict, value.Field{Name: "items", Value: heap.Freeze(v)})
	}
	return heap.Freeze(v)
}

func thaw(thread *expr.Thread, v value.Value) (value.Value, error) {
	if r, _ := v.(*value.Record); r.Type() == frozenDict && r.Get("items") != nil {
		dict, _ := expr.Library("dict")
		return thread.Call(dict, expr.Arguments{Positional: []value.Value{r.Get("items")}})
	}
	return v, nil
}

func lookUp(timelines func(id string) *story.Timeline, r *value.Record) (*story.Timeline, error) {
	id := r.Text(story.TimelineID, "")
	if t := timelines(id); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("the story no longer has the timeline %q", id)
}

// scope returns the names that the expressions of t see: the fields of r, and
// the defaults of the parameters that r leaves out.
func scope(thread *expr.Thread, t *story.Timeline, r *value.Record) (expr.Locals, error) {
	locals := expr.Locals{}
	var given expr.Arguments
	for _, f := range r.Fields {
		v, err := thaw(thread, f.Value)
		if err != nil {
			return locals, err
		}
		locals[f.Name] = v
		if slices.Contains(t.Params.Names(), f.Name) {
			given.Keywords = append(given.Keywords, value.Field{Name: f.Name, Value: v})
		}
	}
	if len(given.Keywords) == len(t.Params.Names()) {
		return locals, nil
	}
	bound, err := thread.Bind(t.Params, given, locals)
	for _, f := range bound {
		locals[f.Name] = f.Value
	}
	return locals, err
}

// Call is a script's call of a record, which must be a transform.
// The arguments fill the parameters that are still open; when there are none,
// one argument is the picture to transform.
func Call(thread *expr.Thread, timelines func(id string) *story.Timeline, callee *value.Record, args expr.Arguments) (value.Value, error) {
	if !IsTransform(callee) {
		return nil, expr.Errorf("TypeError", "'%s' object is not callable", callee.Type())
	}
	if callee.Kind != story.TimelineKind {
		return fill(thread, callee, "the transform", nil, args)
	}
	t, err := lookUp(timelines, callee)
	if err != nil {
		return nil, expr.Errorf("NameError", "%v", err)
	}
	called, err := fill(thread, callee, t.ID, t.Params.Names(), args)
	if err != nil {
		return nil, err
	}
	locals, err := scope(thread, t, called)
	if err != nil {
		return nil, err
	}
	for _, name := range t.Params.Names() {
		if called.Get(name) == nil {
			called = called.With(name, freeze(thread.Heap, locals[name]))
		}
	}
	return called, nil
}

func fill(thread *expr.Thread, r *value.Record, what string, params []string, args expr.Arguments) (*value.Record, error) {
	open := slices.DeleteFunc(slices.Clone(params), func(name string) bool { return r.Get(name) != nil })
	if len(open) == 0 {
		open = []string{"child"}
	}
	if len(args.Positional) > len(open) {
		return nil, expr.Errorf("TypeError", "%s takes at most %d arguments (%d given)", what, len(open), len(args.Positional))
	}
	for i, v := range args.Positional {
		r = r.With(open[i], freeze(thread.Heap, v))
	}
	for _, k := range args.Keywords {
		switch {
		case slices.Contains(open[:len(args.Positional)], k.Name):
			return nil, expr.Errorf("TypeError", "%s got multiple values for argument '%s'", what, k.Name)
		case k.Name != "child" && !slices.Contains(params, k.Name):
			return nil, expr.Errorf("TypeError", "%s got an unexpected keyword argument '%s'", what, k.Name)
		}
		r = r.With(k.Name, freeze(thread.Heap, k.Value))
	}
	return r, nil
}
