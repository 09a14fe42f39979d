package novella

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/value"
)

// Arg is an argument with a name. [Named] makes one.
type Arg struct {
	name  string
	value any
}

// Named returns an argument that is passed by name, as in greet(times=2). It may
// stand wherever a function takes args.
func Named(name string, v any) Arg { return Arg{name, v} }

// arguments returns the brackets of a call, or nothing if there are no arguments.
func arguments(args []any) string {
	if len(args) == 0 {
		return ""
	}
	return "(" + listed(args, func(v any) string {
		if named, ok := v.(Arg); ok {
			return identifier("an argument", named.name) + "=" + literal(named.value)
		}
		return literal(v)
	}) + ")"
}

// literal returns the expression for a Go value.
func literal(v any) string { return literalOf(reflect.ValueOf(v), 0) }

// maxNesting is within what the parser reads, and ends a slice that holds itself.
const maxNesting = 50

func literalOf(v reflect.Value, depth int) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if s, ok := scalar(v); ok {
		return scalarLiteral(s)
	}
	if depth > maxNesting {
		return mistake("the value is nested more than %d deep", maxNesting)
	}
	var items []string
	switch v.Kind() {
	case reflect.String:
		if e, ok := v.Interface().(Expr); ok {
			return e.code()
		}
		return quoted(v.String()) // It is not UTF-8.
	case reflect.Slice, reflect.Array, reflect.Map:
		for key, item := range v.Seq2() {
			text := literalOf(item, depth+1)
			if mistakeIn(text) != "" {
				return text
			}
			if v.Kind() == reflect.Map {
				text = literalOf(key, depth+1) + ": " + text
			}
			items = append(items, text)
		}
	default:
		if v.CanUint() {
			return mistake("%d is too large for a story's numbers", v.Uint())
		}
		return mistake("a story has no value for a %s: give nil, a bool, a number, a string, a slice, a map or an Expr", v.Type())
	}
	if v.Kind() == reflect.Map {
		slices.Sort(items) // The story must be the same on every run.
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// scalar converts a value that has no parts and needs no evaluation.
func scalar(v reflect.Value) (value.Value, bool) {
	switch {
	case !v.IsValid():
		return value.None, true
	case v.Type() == reflect.TypeFor[time.Duration]():
		return value.Float(time.Duration(v.Int()).Seconds()), true
	case v.Kind() == reflect.Bool:
		return value.Bool(v.Bool()), true
	case v.Kind() == reflect.String:
		return value.Str(v.String()), v.Type() != reflect.TypeFor[Expr]() && utf8.ValidString(v.String())
	case v.CanInt():
		return value.Int(v.Int()), true
	case v.CanUint():
		return value.Int(v.Uint()), v.Uint() <= math.MaxInt64
	case v.CanFloat():
		return value.Float(v.Float()), true
	}
	return nil, false
}

func scalarLiteral(v value.Value) string {
	text := (*value.Heap)(nil).Repr(v)
	switch v := v.(type) {
	case value.Str:
		return strconv.Quote(string(v)) // Python reads each of Go's escapes alike.
	case value.Int:
		if v == math.MinInt64 {
			return "(-9223372036854775807 - 1)" // Its digits alone are too large.
		}
	case value.Float:
		if f := float64(v); math.IsInf(f, 0) || math.IsNaN(f) {
			return `float("` + text + `")`
		}
	}
	return text
}
