package expr

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

func scalarBuiltins() []native {
	inBase := func(name, spec string) native {
		return native{name, "x", func(t *Thread, a values) value.Value {
			return value.Str(t.format(value.Int(t.integer(a[0])), spec))
		}}
	}
	return []native{
		{"abs", "x", builtinAbs},
		{"round", "number ndigits?", builtinRound},
		{"pow", "base exp mod?", builtinPow},
		{"divmod", "x y", func(t *Thread, a values) value.Value {
			t.number(a[0])
			return t.newTuple(values{t.binary("//", a[0], a[1]), t.binary("%", a[0], a[1])})
		}},
		inBase("bin", "#b"), inBase("oct", "#o"), inBase("hex", "#x"),
		{"chr", "i", func(t *Thread, a values) value.Value { return value.Str(t.character(t.integer(a[0]))) }},
		{"ord", "c", func(t *Thread, a values) value.Value {
			if n := utf8.RuneCountInString(t.text(a[0])); n != 1 {
				t.typeError("ord() expected a character, but string of length %d found", n)
			}
			return value.Int([]rune(t.text(a[0]))[0])
		}},
		{"repr", "object", func(t *Thread, a values) value.Value { return t.convert(a[0], 'r') }},
		{"ascii", "object", func(t *Thread, a values) value.Value { return t.convert(a[0], 'a') }},
		{"format", "value format_spec?", func(t *Thread, a values) value.Value {
			return value.Str(t.format(a[0], t.text(or(a[1], value.Str("")))))
		}},
		{"print", "*objects sep? end? file? flush?", builtinPrint},
	}
}

func (t *Thread) character(code int64) string {
	if code < 0 || code > utf8.MaxRune {
		t.valueError("chr() arg not in range(0x110000)")
	}
	return string(rune(code))
}

func builtinAbs(t *Thread, a values) value.Value {
	if n, ok := value.Integer(a[0]); ok {
		return value.Int(t.abs(n))
	}
	return value.Float(math.Abs(t.number(a[0])))
}

func builtinRound(t *Thread, a values) value.Value {
	if given(a[1]) {
		return t.round(a[0], t.integer(a[1]))
	}
	return t.whole(a[0], math.RoundToEven)
}

// whole rounds a number to an int.
func (t *Thread) whole(v value.Value, round func(float64) float64) value.Value {
	if n, ok := value.Integer(v); ok {
		return value.Int(n)
	}
	return t.truncate(round(t.number(v)))
}

func builtinPow(t *Thread, a values) value.Value {
	if !given(a[2]) {
		return t.binary("**", a[0], a[1])
	}
	base, exponent, modulus := big.NewInt(t.integer(a[0])), big.NewInt(t.integer(a[1])), big.NewInt(t.integer(a[2]))
	if modulus.Sign() == 0 {
		t.valueError("pow() 3rd argument cannot be 0")
	}
	t.spend(realSteps)
	size := new(big.Int).Abs(modulus)
	result := new(big.Int).Exp(base.Mod(base, size), exponent, size)
	if result == nil {
		t.valueError("base is not invertible for the given modulus")
	}
	return t.binary("%", value.Int(result.Int64()), a[2])
}

func builtinPrint(t *Thread, a values) value.Value {
	separator := " "
	if given(a[1]) {
		separator = t.text(a[1])
	}
	line := t.join(separator, t.items(a[0]), t.str)
	if given(a[2]) {
		line += strings.TrimSuffix(t.text(a[2]), "\n")
	}
	if t.Print != nil {
		t.Print(line)
	}
	return nil
}

func intMethods() []native {
	return []native{{"bit_length", "", func(_ *Thread, a values) value.Value {
		n := a[0].(value.Int)
		return value.Int(bits.Len64(uint64(max(n, -n))))
	}}}
}

func floatMethods() []native {
	return []native{{"is_integer", "", func(t *Thread, a values) value.Value {
		x := t.number(a[0])
		return value.Bool(finite(x) && x == math.Trunc(x))
	}}}
}

func objectBuiltins() []native {
	return []native{
		{"isinstance", "object classinfo", func(t *Thread, a values) value.Value {
			return value.Bool(t.isInstance(a[0], a[1]))
		}},
		{"callable", "object", func(_ *Thread, a values) value.Value { return value.Bool(isCallable(a[0])) }},
		{"getattr", "object name default?", func(t *Thread, a values) value.Value {
			if a[2] == nil {
				return t.attribute(a[0], t.text(a[1]))
			}
			return or(t.findAttribute(a[0], t.text(a[1])), a[2])
		}},
		{"hasattr", "object name", func(t *Thread, a values) value.Value {
			return value.Bool(t.findAttribute(a[0], t.text(a[1])) != nil)
		}},
		{"setattr", "object name value", func(t *Thread, a values) value.Value {
			t.setAttribute(a[0], t.text(a[1]), a[2])
			return nil
		}},
		{"delattr", "object name", func(t *Thread, a values) value.Value {
			t.removeAttribute(a[0], t.text(a[1]))
			return nil
		}},
		{"eval", "source", builtinEval},
	}
}

func builtinEval(t *Thread, a values) value.Value {
	source := t.text(a[0])
	t.spend(objectSteps + parseSteps*len(source))
	e, fault := Dialect{}.ParseExpr(diag.NewSource(textSource, source).Whole())
	if fault != nil {
		t.fail("SyntaxError", "%s", fault.Message)
	}
	v, err := t.Eval(e, t.visible(e.Names()))
	t.pass(err)
	return v
}

// visible returns the Locals, or within a function its variables among names.
func (t *Thread) visible(names []string) Locals {
	if t.function == nil {
		return t.locals
	}
	locals := Locals{}
	for _, name := range names {
		v := t.outer.Get(name)
		if local := t.function.variables[name]; local != nil && local.slot >= 0 {
			v = t.slots[local.slot]
		}
		if v = t.unbox(v); v != nil {
			locals[name] = v
		}
	}
	return locals
}

func iterableBuiltins() []native {
	return []native{
		{"len", "object", func(t *Thread, a values) value.Value { return value.Int(t.length(a[0])) }},
		extreme("min", "<"), extreme("max", ">"),
		quantifier("any", true), quantifier("all", false),
		{"sum", "iterable start?", builtinSum},
		{"sorted", "iterable *none key? reverse?", func(t *Thread, a values) value.Value {
			t.noExtra("sorted", a[1])
			return t.newList(t.sorted(a[0], a[2], a[3]))
		}},
		{"reversed", "sequence", builtinReversed},
		{"enumerate", "iterable start?", func(t *Thread, a values) value.Value {
			start := t.integer(or(a[1], value.Int(0)))
			var pairs values
			for i, item := range t.items(a[0]) {
				pairs = append(pairs, t.newTuple(values{value.Int(t.add(start, int64(i))), item}))
			}
			return t.newIterator(pairs)
		}},
		{"zip", "*iterables", func(t *Thread, a values) value.Value {
			return t.zip(t.items(a[0]), t.newTuple)
		}},
		{"map", "function iterable *more", func(t *Thread, a values) value.Value {
			return t.zip(append(values{a[1]}, t.items(a[2])...), func(row values) value.Value {
				return t.call(a[0], positional(row...))
			})
		}},
		{"filter", "function iterable", func(t *Thread, a values) value.Value {
			return t.newIterator(slices.DeleteFunc(slices.Clone(t.items(a[1])), func(v value.Value) bool {
				return !t.truth(t.keyOf(a[0], v))
			}))
		}},
		{"iter", "iterable", func(t *Thread, a values) value.Value {
			if _, ok := a[0].(value.Iterator); ok {
				return a[0]
			}
			return t.newIterator(t.items(a[0]))
		}},
		{"next", "iterator default?", builtinNext},
	}
}

func (t *Thread) noExtra(function string, extra value.Value) {
	if t.truth(extra) {
		t.typeError("%s() takes key and reverse only as keyword arguments", function)
	}
}

// keyOf applies an optional key function.
func (t *Thread) keyOf(key, v value.Value) value.Value {
	if given(key) {
		return t.call(key, positional(v))
	}
	return v
}

func extreme(name, better string) native {
	return native{name, "first *more key? default?", func(t *Thread, a values) value.Value {
		over := a[0]
		if t.truth(a[1]) {
			over = append(value.Tuple{a[0]}, t.items(a[1])...)
		}
		best, bestKey := a[3], value.Value(nil)
		for it := t.iterate(over); it.next(); {
			if key := t.keyOf(a[2], it.item); bestKey == nil || t.compare(better, key, bestKey) {
				best, bestKey = it.item, key
			}
		}
		if best == nil {
			t.valueError("%s() arg is an empty sequence", name)
		}
		return best
	}}
}

func quantifier(name string, decisive bool) native {
	return native{name, "iterable", func(t *Thread, a values) value.Value {
		for it := t.iterate(a[0]); it.next(); {
			if t.truth(it.item) == decisive {
				return value.Bool(decisive)
			}
		}
		return value.Bool(!decisive)
	}}
}

func builtinSum(t *Thread, a values) value.Value {
	total := or(a[1], value.Int(0))
	if _, ok := total.(value.Str); ok {
		t.typeError("sum() can't sum strings [use ''.join(seq) instead]")
	}
	for it := t.iterate(a[0]); it.next(); {
		total = t.binary("+", total, it.item)
	}
	return total
}

func (t *Thread) sorted(iterable, key, reverse value.Value) values {
	type keyed struct{ key, item value.Value }
	items := slices.Clone(t.items(iterable))
	order := make([]keyed, len(items))
	for i, item := range items {
		order[i] = keyed{t.keyOf(key, item), item}
	}
	descending := t.truth(reverse)
	slices.SortStableFunc(order, func(a, b keyed) int {
		if descending {
			a, b = b, a
		}
		return t.order("<", a.key, b.key)
	})
	for i, k := range order {
		items[i] = k.item
	}
	return items
}

func builtinReversed(t *Thread, a values) value.Value {
	if _, iterator := a[0].(value.Iterator); iterator || isSet(a[0]) || !isIterable(a[0]) {
		t.typeError("'%s' object is not reversible", a[0].Type())
	}
	items := slices.Clone(t.items(a[0]))
	slices.Reverse(items)
	return t.newIterator(items)
}

// zip combines an item from each iterable at a time, until one runs out.
func (t *Thread) zip(iterables values, combine func(row values) value.Value) value.Value {
	t.spend(entrySteps * len(iterables))
	loops := make([]iteration, len(iterables))
	for i, v := range iterables {
		loops[i] = t.iterate(v)
	}
	var results values
	for len(loops) > 0 {
		row := make(values, len(loops))
		for i := range loops {
			if !loops[i].next() {
				return t.newIterator(results)
			}
			row[i] = loops[i].item
		}
		results = t.push(results, combine(row))
	}
	return t.newIterator(nil)
}

func builtinNext(t *Thread, a values) value.Value {
	it, ok := a[0].(value.Iterator)
	if !ok {
		t.typeError("'%s' object is not an iterator", a[0].Type())
	}
	v := or(t.Heap.Next(it), a[1])
	if v == nil {
		t.fail("StopIteration", "")
	}
	return v
}
