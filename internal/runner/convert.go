package runner

import (
	"math"
	"time"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// isSet reports whether an optional argument was given and is not None.
func isSet(v value.Value) bool { return v != nil && v != value.None }

// orNone returns an optional argument, or None if it was not given.
func orNone(v value.Value) value.Value {
	if v == nil {
		return value.None
	}
	return v
}

func asText(what string, v value.Value) (string, error) {
	text, ok := v.(value.Str)
	if !ok {
		return "", expr.Errorf("TypeError", "%s must be text, not %s", what, v.Type())
	}
	return string(text), nil
}

// textIn returns a value if it is a str, and otherwise "".
func textIn(v value.Value) string {
	text, _ := v.(value.Str)
	return string(text)
}

func asNumber(what string, v value.Value, fallback float64) (float64, error) {
	if !isSet(v) {
		return fallback, nil
	}
	n, ok := value.Number(v)
	if !ok || math.IsNaN(n) {
		return 0, expr.Errorf("TypeError", "%s must be a number, not %s", what, v.Type())
	}
	return n, nil
}

// maxSeconds, about a day, keeps sums of durations from overflowing.
const maxSeconds = 100_000

func asDuration(what string, v value.Value) (time.Duration, error) {
	seconds, err := asNumber(what, v, 0)
	return time.Duration(min(max(seconds, 0), maxSeconds) * float64(time.Second)), err
}

// itemsOf returns the items of a list or a tuple, or else v alone.
func itemsOf(heap *value.Heap, v value.Value) []value.Value {
	switch v.(type) {
	case nil, value.NoneType:
		return nil
	case value.List, value.Tuple:
		items, _ := heap.Items(v)
		return items
	}
	return []value.Value{v}
}
