package screen

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

// Actions takes an action or a list of them, such as the `yes` of a Confirm,
// apart into those to run.
func Actions(heap *value.Heap, action value.Value) []value.Value {
	switch action := unlist(heap, action).(type) {
	case value.Tuple:
		var actions []value.Value
		for _, item := range action {
			actions = append(actions, Actions(heap, item)...)
		}
		return actions
	case *value.Record:
		if inner, wraps := wrapped(action); wraps {
			return Actions(heap, inner)
		}
		return []value.Value{action}
	case value.Function:
		return []value.Value{action}
	}
	return nil
}

// Limits on the lists within one action, which may hold themselves.
const (
	maxActionDepth = 16
	maxActions     = 4096
)

// unlist turns the lists of an action into tuples, so that taking it apart later
// needs no heap. The arguments of each action stay as they are.
func unlist(heap *value.Heap, action value.Value) value.Value {
	budget := maxActions
	return unlistWithin(heap, action, 0, &budget)
}

func unlistWithin(heap *value.Heap, action value.Value, depth int, budget *int) value.Value {
	if *budget--; *budget < 0 || depth > maxActionDepth {
		return value.None
	}
	switch a := action.(type) {
	case value.List, value.Tuple:
		items, _ := heap.Items(a)
		actions := make(value.Tuple, len(items))
		for i, item := range items {
			actions[i] = unlistWithin(heap, item, depth+1, budget)
		}
		return actions
	case *value.Record:
		if inner, wraps := wrapped(a); wraps && inner != nil {
			return a.With(a.Fields[0].Name, unlistWithin(heap, inner, depth+1, budget))
		}
	}
	return action
}

// wrapped returns what SelectedIf, SensitiveIf or InvertSelected was given.
func wrapped(action *value.Record) (value.Value, bool) {
	switch action.Kind {
	case "SelectedIf", "SensitiveIf":
		return action.Get("expression"), true
	case "InvertSelected":
		return action.Get("action"), true
	}
	return nil, false
}

// ruling returns the item of a list that decides for all of it.
func ruling(actions value.Tuple, kind string) (value.Value, bool) {
	i := slices.IndexFunc(actions, func(v value.Value) bool { return v.Type() == kind })
	if i < 0 {
		return nil, false
	}
	return actions[i], true
}

// condition answers for SelectedIf or SensitiveIf, which take an action or a truth.
func (b *builder) condition(action *value.Record, s Scope, ask func(value.Value, Scope) bool) bool {
	inner := action.Get("expression")
	if _, ok := inner.(*value.Record); ok {
		return ask(inner, s)
	}
	return inner != nil && b.thread.Heap.Truth(inner)
}

func (b *builder) sensitive(action value.Value, s Scope) bool {
	switch a := action.(type) {
	case value.Tuple:
		if rule, ok := ruling(a, "SensitiveIf"); ok {
			return b.sensitive(rule, s)
		}
		return !slices.ContainsFunc(a, func(item value.Value) bool { return !b.sensitive(item, s) })
	case *value.Record:
		switch inner, wraps := wrapped(a); {
		case a.Kind == "SensitiveIf":
			return b.condition(a, s, b.sensitive)
		case wraps:
			return b.sensitive(inner, s)
		case a.Kind == "AddToSet" || a.Kind == "RemoveFromSet":
			return b.member(a) == (a.Kind == "RemoveFromSet")
		}
		return changesData(a) || b.host.Sensitive(a)
	}
	return true
}

func (b *builder) selected(action value.Value, s Scope) bool {
	switch a := action.(type) {
	case value.Tuple:
		if rule, ok := ruling(a, "SelectedIf"); ok {
			return b.selected(rule, s)
		}
		return slices.ContainsFunc(a, func(item value.Value) bool { return b.selected(item, s) })
	case *value.Record:
		switch inner, wraps := wrapped(a); {
		case a.Kind == "SelectedIf":
			return b.condition(a, s, b.selected)
		case wraps:
			return b.selected(inner, s) != (a.Kind == "InvertSelected")
		case changesData(a):
			return b.holdsAlready(a, s)
		}
		return b.host.Selected(a)
	}
	return false
}

func changesData(action *value.Record) bool {
	for _, suffix := range [...]string{"Variable", "Field", "Dict", "Set", "SetMembership"} {
		if strings.HasSuffix(action.Kind, suffix) {
			return true
		}
	}
	return false
}

// holdsAlready reports whether the data that an action sets or toggles is in the
// state that the action stands for.
func (b *builder) holdsAlready(action *value.Record, s Scope) bool {
	if action.Kind == "ToggleSetMembership" {
		return b.member(action)
	}
	toggles := strings.HasPrefix(action.Kind, "Toggle")
	if !toggles && !strings.HasPrefix(action.Kind, "Set") {
		return false
	}
	current := b.read(action, s)
	switch on := action.Get("true_value"); {
	case current == nil:
		return false
	case !toggles:
		return b.thread.Heap.Equal(current, action.Get("value"))
	case on != nil && on != value.None:
		return b.thread.Heap.Equal(current, on)
	}
	return b.thread.Heap.Truth(current)
}

func (b *builder) member(action *value.Record) bool {
	found, err := b.thread.Contains(action.Get("set"), action.Get("value"))
	return err == nil && found
}

// read returns the present value of what an action would set, or nil.
func (b *builder) read(action *value.Record, s Scope) value.Value {
	switch {
	case action.Get("object") != nil:
		return b.attribute(action.Get("object"), action.Text("field", ""))
	case action.Get("dict") != nil:
		v, _ := b.thread.GetItem(action.Get("dict"), action.Get("key"))
		return v
	case strings.HasSuffix(action.Kind, "ScreenVariable") || strings.HasSuffix(action.Kind, "LocalVariable"):
		_, v := s.Variable(action)
		return v
	}
	name, path, dotted := strings.Cut(action.Text("name", ""), ".")
	v, ok := b.thread.Host.Get(name)
	if !ok {
		return nil
	}
	if dotted {
		return b.attribute(v, path)
	}
	return v
}

func (b *builder) attribute(v value.Value, path string) value.Value {
	for name := range strings.SplitSeq(path, ".") {
		var err error
		if v, err = b.thread.GetAttr(v, name); err != nil {
			return nil
		}
	}
	return v
}

// setter returns the action, still without its value, that changes what a bar or
// an input is tied to. It is nil for a value that is not the story's.
func setter(tie *value.Record) *value.Record {
	field := func(to, from string) value.Field { return value.Field{Name: to, Value: tie.Get(from)} }
	switch what := strings.TrimSuffix(strings.TrimSuffix(tie.Type(), "Value"), "Input"); what {
	case "Variable", "ScreenVariable":
		return value.NewRecord("Set"+what, field("name", "variable"))
	case "Field":
		return value.NewRecord("SetField", field("object", "object"), field("field", "field"))
	case "Dict":
		return value.NewRecord("SetDict", field("dict", "dict"), field("key", "key"))
	}
	return nil
}

func setScreenVariable(name string, v value.Value) value.Value {
	return value.NewRecord("SetScreenVariable", value.Field{Name: "name", Value: value.Str(name)}, value.Field{Name: "value", Value: v})
}

// calling returns the action that calls a function, or nil if there is none.
func calling(function value.Value, args ...value.Value) value.Value {
	if function == nil {
		return nil
	}
	return value.NewRecord("Function",
		value.Field{Name: "callable", Value: function}, value.Field{Name: "args", Value: value.Tuple(args)})
}

// actionName describes an action for a button that says nothing, as in "Jump cellar".
func actionName(action value.Value) string {
	for _, a := range Actions(nil, action) {
		if record, ok := a.(*value.Record); ok {
			if len(record.Fields) > 0 {
				switch v := record.Fields[0].Value.(type) {
				case value.Str, value.Int, value.Bool:
					return record.Kind + " " + (*value.Heap)(nil).Str(v)
				}
			}
			return record.Kind
		}
	}
	return ""
}

// trigger returns the trigger that runs the given actions, of which any may be nil.
func (n *node) trigger(actions ...value.Value) Trigger {
	t := Trigger{Kind: Run, Scope: n.scope.Scope}
	t.Scope.Timer = n.kind == timerKind
	for _, action := range actions {
		t.Actions = append(t.Actions, Actions(nil, action)...)
	}
	return t
}
