package expr

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

func (t *Thread) unary(op string, v value.Value) value.Value {
	if op == "not" {
		return value.Bool(!t.truth(v))
	}
	if isForeign(v) {
		return t.foreign(op+"a", v)
	}
	n, isInt := value.Integer(v)
	f, isFloat := v.(value.Float)
	switch {
	case isInt && op == "-":
		return value.Int(t.subtract(0, n))
	case isInt && op == "~":
		return value.Int(^n)
	case isInt:
		return value.Int(n)
	case isFloat && op == "-":
		return -f
	case !isFloat || op == "~":
		t.typeError("bad operand type for unary %s: '%s'", op, v.Type())
	}
	return v
}

func (t *Thread) binary(op string, a, b value.Value) value.Value {
	if isForeign(a) || isForeign(b) {
		return t.foreign("a "+op+" b", a, b)
	}
	v := t.arithmetic(op, a, b)
	if v == nil {
		v = t.combine(op, a, b)
	}
	if v != nil {
		return v
	}
	if op == "+" && isSequence(a) {
		t.typeError(`can only concatenate %s (not "%s") to %[1]s`, a.Type(), b.Type())
	}
	t.typeError("unsupported operand type(s) for %s: '%s' and '%s'", op, a.Type(), b.Type())
	return nil
}

func isSequence(v value.Value) bool {
	switch v.(type) {
	case value.Str, value.List, value.Tuple:
		return true
	}
	return false
}

func isSet(v value.Value) bool {
	switch v.(type) {
	case value.Set, value.FrozenSet:
		return true
	}
	return false
}

// combine applies an operator to what are not both numbers, or returns nil.
func (t *Thread) combine(op string, a, b value.Value) value.Value {
	switch {
	case op == "+" && isSequence(a) && a.Type() == b.Type() && isSequence(b):
		if s, ok := a.(value.Str); ok {
			t.growText(0, len(s)+len(b.(value.Str)))
			return s + b.(value.Str)
		}
		return t.sequenceLike(a, slices.Concat(t.items(a), t.items(b)))
	case op == "*" && isSequence(a):
		return t.repeat(a, b)
	case op == "*" && isSequence(b):
		return t.repeat(b, a)
	case isSet(a) && isSet(b) && isSetOperator(op):
		return t.setOperation(op, a.(value.Keyed), b)
	}
	switch a := a.(type) {
	case value.Str:
		if op == "%" {
			return value.Str(t.percent(string(a), b))
		}
	case value.Dict:
		if _, ok := b.(value.Dict); ok && op == "|" {
			return t.inPlace(op, t.copy(a), b)
		}
	case *value.Record:
		if _, ok := b.(*value.Record); ok && op == "*" {
			t.fill(objectSteps)
			return value.NewRecord("Product", value.Field{Name: "left", Value: a}, value.Field{Name: "right", Value: b})
		}
	}
	return nil
}

func isSetOperator(op string) bool { return op == "|" || op == "&" || op == "-" || op == "^" }

func (t *Thread) sequenceLike(like value.Value, items []value.Value) value.Value {
	if _, ok := like.(value.List); ok {
		return t.newList(items)
	}
	return t.newTuple(items)
}

func (t *Thread) repeat(sequence, times value.Value) value.Value {
	n, ok := value.Integer(times)
	if !ok {
		t.typeError("can't multiply sequence by non-int of type '%s'", times.Type())
	}
	n = min(max(n, 0), value.MaxText+1)
	if s, ok := sequence.(value.Str); ok {
		t.growText(0, int(min(n*int64(len(s)), value.MaxText+1)))
		return value.Str(strings.Repeat(string(s), int(n)))
	}
	items := t.items(sequence)
	t.checkLength(int(min(n*int64(len(items)), value.MaxItems+1)))
	return t.sequenceLike(sequence, slices.Repeat(items, int(n)))
}

// setOperation returns a new set of the same type as a.
func (t *Thread) setOperation(op string, a value.Keyed, other value.Value) value.Keyed {
	b, ok := other.(value.Keyed)
	if !ok {
		b = t.newSet(t.items(other))
	}
	where := func(from, in value.Keyed, wanted bool) []value.Value {
		return slices.DeleteFunc(t.items(from), func(v value.Value) bool { return (t.find(in, v) != nil) != wanted })
	}
	switch op {
	case "|":
		return t.newSetLike(a, append(t.items(a), t.items(b)...))
	case "&":
		return t.newSetLike(a, where(a, b, true))
	case "-":
		return t.newSetLike(a, where(a, b, false))
	}
	return t.newSetLike(a, append(where(a, b, false), where(b, a, false)...))
}

func (t *Thread) updateSet(op string, s value.Set, other value.Value) {
	if op != "|" {
		other = t.setOperation(op, s, other)
		t.Heap.Clear(s)
	}
	t.addAll(s, t.items(other))
}

// inPlace applies op= and returns what is to be assigned.
func (t *Thread) inPlace(op string, a, b value.Value) value.Value {
	if isForeign(a) {
		return t.foreign("operator."+inPlaceFunctions[op]+"(a, b)", a, b)
	}
	switch c := a.(type) {
	case value.List:
		switch op {
		case "+":
			t.extend(c, t.items(b)...)
			return a
		case "*":
			t.replaceItems(c, t.items(t.repeat(a, b)))
			return a
		}
	case value.Set:
		if isSet(b) && isSetOperator(op) {
			t.updateSet(op, c, b)
			return a
		}
	case value.Dict:
		if op == "|" {
			t.updateDict(c, b)
			return a
		}
	}
	return t.binary(op, a, b)
}

func (t *Thread) compare(op string, a, b value.Value) bool {
	switch op {
	case "==", "!=":
		if order, ok := value.CompareNumbers(a, b); ok {
			return (order == 0) == (op == "==")
		}
		return t.equal(a, b) == (op == "==")
	case "in", "not in":
		return t.contains(b, a) == (op == "in")
	case "is", "is not":
		same, err := value.IdenticalWithin(a, b, &t.budget)
		t.check(err)
		return same == (op == "is")
	}
	if isForeign(a) || isForeign(b) {
		return t.truth(t.foreign("a "+op+" b", a, b))
	}
	order := t.order(op, a, b)
	return order == 0 && len(op) == 2 || order == -1 && op[0] == '<' || order == 1 && op[0] == '>'
}

func (t *Thread) equal(a, b value.Value) bool {
	if (isForeign(a) || isForeign(b)) && !value.Identical(a, b) {
		return t.truth(t.foreign("a == b", a, b))
	}
	equal, err := t.Heap.EqualWithin(a, b, &t.budget)
	t.check(err)
	return equal
}

// order returns -1, 0, 1 or value.Unordered. op is for the error message.
func (t *Thread) order(op string, a, b value.Value) int {
	t.spend(1)
	if order, ok := value.CompareNumbers(a, b); ok {
		return order
	}
	if isForeign(a) || isForeign(b) {
		return int(t.integer(t.foreign("-1 if a < b else int(b < a)", a, b)))
	}
	if isSet(a) && isSet(b) {
		return t.orderSets(a.(value.Keyed), b.(value.Keyed))
	}
	if !isSequence(a) || !isSequence(b) || a.Type() != b.Type() {
		t.typeError("'%s' not supported between instances of '%s' and '%s'", op, a.Type(), b.Type())
	}
	if s, ok := a.(value.Str); ok {
		return strings.Compare(t.scan(s), string(b.(value.Str)))
	}
	t.descend()
	order := slices.CompareFunc(t.items(a), t.items(b), func(x, y value.Value) int {
		if t.equal(x, y) {
			return 0
		}
		return t.order(op, x, y)
	})
	t.depth--
	return order
}

func (t *Thread) orderSets(a, b value.Keyed) int {
	switch within, around := t.subset(a, b), t.subset(b, a); {
	case within && around:
		return 0
	case within:
		return -1
	case around:
		return 1
	}
	return value.Unordered
}

func (t *Thread) subset(a value.Value, b value.Keyed) bool {
	return !slices.ContainsFunc(t.items(a), func(v value.Value) bool { return t.find(b, v) == nil })
}

func (t *Thread) contains(container, item value.Value) bool {
	if isForeign(container) || isForeign(item) {
		return t.truth(t.foreign("b in a", container, item))
	}
	switch c := container.(type) {
	case value.Str:
		part, ok := item.(value.Str)
		if !ok {
			t.typeError("'in <string>' requires string as left operand, not %s", item.Type())
		}
		return strings.Contains(t.scan(c), string(part))
	case value.Keyed:
		if s, ok := item.(value.Set); ok && isSet(c) {
			item = t.addAll(t.Heap.NewFrozenSet(), t.items(s))
		}
		return t.find(c, item) != nil
	case value.Range:
		if n, ok := value.Integer(item); ok {
			before := value.Range{Start: c.Start, Stop: n, Step: c.Step}.Len()
			return before < c.Len() && int64(c.At(before)) == n
		}
	}
	if !isIterable(container) {
		t.typeError("argument of type '%s' is not iterable", container.Type())
	}
	for it := t.iterate(container); it.next(); {
		if t.equal(it.item, item) {
			return true
		}
	}
	return false
}
