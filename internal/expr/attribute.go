package expr

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

const methodType = "method"

// boundMethod is a method of a built-in type with its receiver, as in bag.append.
type boundMethod struct {
	receiver value.Value
	method   *Builtin
}

func (*boundMethod) Type() string { return methodType }

func (m *boundMethod) Reference() *value.Reference {
	_, name, _ := strings.Cut(m.method.Name, ".")
	return &value.Reference{Kind: methodType, Name: name, Parts: value.Tuple{m.receiver}}
}

func bindMethod(receiver value.Value, name string) value.Value {
	if m := methods[receiver.Type()][name]; m != nil {
		return &boundMethod{receiver, m}
	}
	return nil
}

// qualify returns the name of the variable that is an attribute of a namespace.
func qualify(ns value.Namespace, name string) string {
	if ns == storeNamespace {
		return name
	}
	return string(ns) + "." + name
}

// findAttribute returns nil if v has no such attribute.
func (t *Thread) findAttribute(v value.Value, name string) value.Value {
	switch v := v.(type) {
	case *value.Foreign:
		found, _ := t.foreignAttribute(v, name)
		return found
	case value.Namespace:
		full := qualify(v, name)
		if found := t.global(full); found != nil || v == storeNamespace {
			return found
		}
		if onlyInCPython(full) && t.CPython != nil {
			return t.foreign("builtin(a)", value.Str(full))
		}
		return library[full]
	case *value.Record:
		return v.Get(name)
	case value.Range:
		if i := slices.Index([]string{"start", "stop", "step"}, name); i >= 0 {
			return value.Int([]int64{v.Start, v.Stop, v.Step}[i])
		}
	case value.Function:
		if c, ok := v.(class); ok && name != "__name__" {
			return c.member(name)
		}
		if name == "__name__" {
			full := v.Reference().Name
			return value.Str(full[strings.LastIndexByte(full, '.')+1:])
		}
	}
	return bindMethod(v, name)
}

func (t *Thread) attribute(v value.Value, name string) value.Value {
	if f, ok := v.(*value.Foreign); ok {
		found, err := t.foreignAttribute(f, name)
		t.pass(err)
		return found
	}
	if found := t.findAttribute(v, name); found != nil {
		return found
	}
	subject, known := "'"+v.Type()+"' object", slices.Collect(maps.Keys(methods[v.Type()]))
	switch v := v.(type) {
	case value.Namespace:
		prefix := qualify(v, "")
		if v != storeNamespace && onlyInCPython(prefix+name) {
			t.fail("AttributeError", "module '%s' has no attribute '%s' here: that needs CPython", v, name)
		}
		subject, known = "module '"+string(v)+"'", libraryNames(prefix)
		if t.Host != nil {
			known = append(known, namesUnder(prefix, slices.Values(t.Host.Names()))...)
		}
	case *value.Record:
		for _, f := range v.Fields {
			known = append(known, f.Name)
		}
	}
	t.fail("AttributeError", "%s has no attribute '%s'%s", subject, name, suggestion(name, known))
	return nil
}

// Setter is the field of a record that is called, with a name and a value, to set one
// of its attributes. Without it they cannot be set.
const Setter = "_set"

// setAttribute deletes the attribute if x is nil.
func (t *Thread) setAttribute(v value.Value, name string, x value.Value) {
	if isForeign(v) && x == nil {
		t.foreign("delattr(a, b)", v, value.Str(name))
		return
	} else if isForeign(v) {
		t.foreign("setattr(a, b, c)", v, value.Str(name), t.storable(name, x))
		return
	}
	if r, _ := v.(*value.Record); r.Get(Setter) != nil && x != nil {
		t.call(r.Get(Setter), positional(value.Str(name), x))
		return
	}
	ns, ok := v.(value.Namespace)
	if !ok {
		t.fail("AttributeError", "attribute '%s' of '%s' objects cannot be changed", name, v.Type())
	}
	t.setGlobal(qualify(ns, name), x)
}

func (t *Thread) removeAttribute(v value.Value, name string) {
	t.attribute(v, name)
	t.setAttribute(v, name, nil)
}
