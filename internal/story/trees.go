package story

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Parts yields each statement, definition, screen node and piece of Python within
// a part of the model, and the part itself, as pointers. It is for tools that must
// miss nothing, and so goes by the types' own fields.
func Parts(part any) iter.Seq[any] {
	return func(yield func(any) bool) { eachPart(reflect.ValueOf(part), yield) }
}

func eachPart(v reflect.Value, yield func(any) bool) bool {
	switch v.Kind() {
	case reflect.Interface:
		return eachPart(v.Elem(), yield)
	case reflect.Pointer:
		return v.IsNil() || v.Type() == reflect.TypeFor[*diag.Source]() || yield(v.Interface()) && eachPart(v.Elem(), yield)
	case reflect.Slice:
		for i := range v.Len() {
			if !eachPart(v.Index(i), yield) {
				return false
			}
		}
	case reflect.Map:
		keys := v.MapKeys() // All are strings.
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			if !eachPart(v.MapIndex(key), yield) {
				return false
			}
		}
	case reflect.Struct:
		for i := 0; v.Type() != reflect.TypeFor[diag.Span]() && i < v.NumField(); i++ {
			if field := v.Field(i); field.CanInterface() && !eachPart(field, yield) {
				return false
			}
		}
	}
	return true
}

// Trees returns the Python of one of the things that [Parts] yields, if it is Python.
func Trees(part any) []*expr.Tree {
	switch p := part.(type) {
	case interface{ Tree() *expr.Tree }:
		return []*expr.Tree{p.Tree()}
	case *expr.Args:
		return p.Trees()
	case *expr.Params:
		return p.Defaults()
	}
	return nil
}
