// Package value holds the values of a story, which are Python's.
//
// Every Value is immutable. What Python lets change (a list, a dict, a set) is
// a handle into a Heap, so aliases and cycles behave as in Python while a
// snapshot of all of them costs O(1). A value without handles is frozen and
// needs no heap: the methods that only read work on a nil *Heap.
//
// Do not compare two Values with ==, which panics on tuples; use Heap.Equal or
// Identical. Comparing with a known scalar, as in v == None, is fine.
package value

import "math"

// Value is a Python value.
type Value interface {
	// Type returns Python's name for the value's type.
	Type() string
}

// NoneType is the type of None.
type NoneType uint8

// None is Python's None.
const None NoneType = 0

type (
	// Bool is Python's bool.
	Bool bool
	// Int is Python's int, limited to 64 bits.
	Int int64
	// Float is Python's float.
	Float float64
	// Str is Python's str, held as UTF-8.
	Str string
	// Tuple is Python's tuple. Its items must not be changed.
	Tuple []Value
	// Namespace is a group of dotted variables, such as config: its attribute
	// x is the variable "config.x".
	Namespace string
)

// Range is Python's range. Step is never 0.
type Range struct{ Start, Stop, Step int64 }

// Type implements Value.
func (NoneType) Type() string { return "NoneType" }

// Type implements Value.
func (Bool) Type() string { return "bool" }

// Type implements Value.
func (Int) Type() string { return "int" }

// Type implements Value.
func (Float) Type() string { return "float" }

// Type implements Value.
func (Str) Type() string { return "str" }

// Type implements Value.
func (Tuple) Type() string { return "tuple" }

// Type implements Value.
func (Namespace) Type() string { return "module" }

// Type implements Value.
func (Range) Type() string { return "range" }

// Len returns the number of items, or the largest int if there are more.
func (r Range) Len() int {
	var distance, step uint64
	switch {
	case r.Step > 0 && r.Start < r.Stop:
		distance, step = uint64(r.Stop-r.Start), uint64(r.Step)
	case r.Step < 0 && r.Start > r.Stop:
		distance, step = uint64(r.Start-r.Stop), uint64(-r.Step)
	default:
		return 0
	}
	return int(min((distance-1)/step+1, math.MaxInt))
}

// At returns item i.
func (r Range) At(i int) Int { return Int(r.Start + int64(i)*r.Step) }

// canonical returns the same numbers with the length in place of Stop, so that
// equal ranges are ==.
func (r Range) canonical() Range {
	switch n := int64(r.Len()); n {
	case 0:
		return Range{}
	case 1:
		return Range{r.Start, 1, 0}
	default:
		return Range{r.Start, n, r.Step}
	}
}

// Number returns an int, a float or a bool as a float64.
func Number(v Value) (float64, bool) {
	if f, ok := v.(Float); ok {
		return float64(f), true
	}
	n, ok := Integer(v)
	return float64(n), ok
}

// Integer returns an int or a bool as an int64.
func Integer(v Value) (int64, bool) {
	switch v := v.(type) {
	case Int:
		return int64(v), true
	case Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// Function is a value that stands for code. It is compared and saved by
// reference, so a save holds nothing that can run.
type Function interface {
	Value
	Reference() *Reference
}

// Reference names a function and holds the data it carries. It is itself the
// Function that stands in for a saved one which can no longer be found.
type Reference struct {
	Kind  string // The Type of the function.
	Name  string
	Hash  string // Of its source, if it has any.
	Parts Tuple  // Its receiver, defaults or closure.
}

// Type implements Value.
func (r *Reference) Type() string { return r.Kind }

// Reference implements Function.
func (r *Reference) Reference() *Reference { return r }
