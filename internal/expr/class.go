package expr

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

const classType = "type"

// class is a type as a value, by its name.
type class string

var (
	classNames = []string{"bool", "int", "float", "str", "list", "tuple", "dict", "set", "frozenset", "range", "type"}

	exceptionNames = []string{
		"Exception", "ArithmeticError", "AssertionError", "AttributeError", "IndexError", "KeyError",
		"LookupError", "NameError", "NotImplementedError", "OverflowError", "RuntimeError",
		"StopIteration", "TypeError", "ValueError", "ZeroDivisionError",
	}
)

func isException(name string) bool { return slices.Contains(exceptionNames, name) }

func (class) Type() string { return classType }

func (c class) Reference() *value.Reference {
	return &value.Reference{Kind: classType, Name: string(c)}
}

// member returns a method such as str.lower, or nil.
func (c class) member(name string) value.Value {
	if m := methods[string(c)][name]; m != nil {
		return m
	}
	return library[string(c)+"."+name]
}

func (t *Thread) isInstance(v, of value.Value) bool {
	switch of := of.(type) {
	case class:
		return v.Type() == string(of) || of == "int" && v.Type() == "bool" || of == "Exception" && isException(v.Type())
	case *Builtin: // The constructor of an engine object.
		return v.Type() == of.Name
	case value.Tuple:
		t.descend()
		is := slices.ContainsFunc(t.items(of), func(of value.Value) bool { return t.isInstance(v, of) })
		t.depth--
		return is
	}
	t.typeError("isinstance() arg 2 must be a type or a tuple of types")
	return false
}

func (t *Thread) bound(args Arguments, function string, names ...string) values {
	a, err := args.Bind(function, names...)
	t.pass(err)
	return a
}

func (t *Thread) construct(c class, args Arguments) value.Value {
	name := string(c)
	optional := func(fallback value.Value) value.Value { return or(t.bound(args, name, "object?")[0], fallback) }
	switch name {
	case "bool":
		return value.Bool(t.Heap.Truth(optional(value.None)))
	case "int":
		a := t.bound(args, name, "x?", "base?")
		return t.toInt(or(a[0], value.Int(0)), a[1])
	case "float":
		return t.toFloat(optional(value.Int(0)))
	case "str":
		return value.Str(t.str(optional(value.Str(""))))
	case "list":
		return t.newList(t.items(optional(value.Tuple{})))
	case "tuple":
		return t.newTuple(t.items(optional(value.Tuple{})))
	case "set":
		return t.newSet(t.items(optional(value.Tuple{})))
	case "frozenset":
		return t.newSetLike(value.FrozenSet{}, t.items(optional(value.Tuple{})))
	case "dict":
		d := t.newDict()
		t.call(bindMethod(d, "update"), args)
		return d
	case "range":
		return t.newRange(t.bound(args, name, "start", "stop?", "step?"))
	case "type":
		return class(t.bound(args, name, "object")[0].Type())
	}
	if !isException(name) {
		t.typeError("cannot create '%s' instances", name)
	}
	// The field called name is what str gives.
	var message value.Value = value.Tuple(args.Positional)
	if len(args.Positional) <= 1 {
		message = optional(value.Str(""))
	}
	t.fill(objectSteps)
	return value.NewRecord(name, value.Field{Name: "name", Value: value.Str(t.str(message))})
}

// newRange takes start, stop and step, of which the last two may be nil.
func (t *Thread) newRange(a values) value.Range {
	if a[1] == nil {
		a[0], a[1] = value.Int(0), a[0]
	}
	r := value.Range{Start: t.integer(a[0]), Stop: t.integer(a[1]), Step: t.integer(or(a[2], value.Int(1)))}
	if r.Step == 0 {
		t.valueError("range() arg 3 must not be zero")
	}
	return r
}

// numeral prepares what a player may have typed for parsing: it drops the
// surrounding space and turns the digits of any script into ASCII.
func (t *Thread) numeral(s value.Str) string {
	t.spend(len(s))
	return strings.Map(func(r rune) rune {
		if r < 0x80 || !isDecimal(r) {
			return r
		}
		// Unicode keeps each script's digits in a run of ten, from zero.
		zero := r
		for isDecimal(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, strings.TrimFunc(string(s), isSpace))
}

func (t *Thread) toInt(v, base value.Value) value.Value {
	s, isText := v.(value.Str)
	if !isText {
		n, isInt := value.Integer(v)
		x, isFloat := v.(value.Float)
		switch {
		case base != nil:
			t.typeError("int() can't convert non-string with explicit base")
		case isFloat:
			return t.truncate(float64(x))
		case !isInt:
			t.typeError("int() argument must be a string or a real number, not '%s'", v.Type())
		}
		return value.Int(n)
	}
	radix := t.count(base, 10)
	if radix != 0 && (radix < 2 || radix > 36) {
		t.valueError("int() base must be >= 2 and <= 36, or 0")
	}
	n, err := parseInt(t.numeral(s), radix)
	t.overflowIf(errors.Is(err, strconv.ErrRange))
	if err != nil {
		t.valueError("invalid literal for int() with base %d: %s", radix, t.brief(v))
	}
	return value.Int(n)
}

func (t *Thread) toFloat(v value.Value) value.Value {
	x, ok := value.Number(v)
	if s, isText := v.(value.Str); isText {
		if x, ok = parseFloat(t.numeral(s)); !ok {
			t.valueError("could not convert string to float: %s", t.brief(v))
		}
	}
	if !ok {
		t.typeError("float() argument must be a string or a real number, not '%s'", v.Type())
	}
	return value.Float(x)
}
