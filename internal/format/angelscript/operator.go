package angelscript

import (
	"errors"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

const needsUint64 = "this would give a uint64, which object scripts do not have"

func (c *compiler) unary(n *node) operand {
	o := c.expression(n.parts[0])
	switch op, t := n.text, o.typ; {
	case op == "@":
		return o.to(tHandle)
	case op == "!":
		return o.to(tBool).then(tBool, func(v value.Value) value.Value { return value.Bool(!truth(v)) })
	case op == "~" && t == tInt64:
		refuse(n.Span, codeUnsupported, needsUint64)
	case op == "~" && (t.isWhole() || t == tVariant):
		if t = tUint; o.typ == tVariant {
			t = tInt64
		}
		return o.to(t).then(t, func(v value.Value) value.Value { return wrap(t, ^whole(v)) })
	case len(op) == 2 && (t.isNumber() || t == tVariant):
		return increment(n, o)
	case (op == "-" || op == "+") && t.isNumber():
		if t == tUint {
			t = tInt
		}
		if op == "+" {
			return operand{at: n, typ: t, run: o.to(t).run, constant: o.to(t).constant}
		}
		return o.to(t).then(t, func(v value.Value) value.Value {
			if t.isWhole() {
				return wrap(t, -whole(v))
			}
			return value.Float(-real64(v))
		})
	case op == "-" && (t == tVariant || components[t] != nil):
		return binary(n, "*", o, constant(n, tInt, value.Int(-1)))
	}
	refuse(n.Span, codeType, "%s cannot be applied to %s", n.text, o.typ.described())
	return o
}

func (o operand) mustBeAssignable() {
	if o.locate == nil {
		refuse(o.at.Span, codeType, "this cannot be changed: it is constant, or no variable")
	}
}

// held returns an operand that reads a slot which no variable has.
func held(n *node, t typ, slot int) operand {
	return operand{at: n, typ: t, run: func(f *frame) value.Value { return f.slots[slot] }}
}

// The first slots of every frame hold the two sides of an assignment, while they are combined.
const (
	oldSlot = iota
	newSlot
	firstSlot
)

func increment(n *node, o operand) operand {
	o.mustBeAssignable()
	next := binary(n, n.text[:1], held(n, o.typ, oldSlot), constant(n, tInt, value.Int(1))).to(o.typ)
	return operand{at: n, typ: o.typ, run: func(f *frame) value.Value {
		p := o.locate(f)
		old := p.get()
		f.slots[oldSlot] = old
		v := next.run(f)
		if p.set(v); n.form == postfixForm {
			return old
		}
		return v
	}}
}

// assignment runs its right side first, as AngelScript does.
func (c *compiler) assignment(n *node) operand {
	op, to := strings.TrimSuffix(n.text, "="), c.expression(n.parts[0])
	to.mustBeAssignable()
	if to.typ == tHandle && n.parts[0].form != prefixForm {
		refuse(n.Span, codeType, "a handle is assigned with @ before it, as in @h = other")
	}
	var from operand
	if to.typ.isArray() && op == "" {
		from = c.given(n.parts[1], to.typ)
	} else if from = c.expression(n.parts[1]); op == "" {
		if member := n.parts[0]; member.form == memberForm && slices.Contains(objectEvents, member.text) {
			c.mention(runner.AHandler, from)
		}
		from = from.assignedTo(to.typ)
	}
	combined := held(from.at, from.typ, newSlot)
	if combined.constant = from.constant; op != "" {
		combined = binary(n, op, held(n, to.typ, oldSlot), combined).to(to.typ)
	}
	if to.typ == tString {
		to.local = 0 // The result is a copy.
	}
	return operand{at: n, typ: to.typ, local: to.local, run: func(f *frame) value.Value {
		v := from.run(f)
		p := to.locate(f)
		if v = from.reread(f, v); op != "" {
			old := p.get()
			f.slots[oldSlot], f.slots[newSlot] = old, v
			v = combined.run(f)
		}
		if f.At(&n.Span); to.typ.isArray() { // In place, for a parameter that stands for it.
			l, length := f.list(p.get())
			f.Heap.Splice(l, 0, length, f.items(v)...)
			v = l
		}
		p.set(v)
		return v
	}}
}

// assignedTo is to, but a string also takes a number or a bool.
func (o operand) assignedTo(t typ) operand {
	if t == tString && o.typ != tString && o.typ != tVariant && o.typ.isPrintable() {
		return o.then(t, func(v value.Value) value.Value { return value.Str(written(v)) })
	}
	return o.to(t)
}

// reread returns the value that an operand has now, given the one that it had when it ran.
func (o operand) reread(f *frame, v value.Value) value.Value {
	switch {
	case o.local == 0 || o.typ.isArray() || o.typ == tVariant:
		return v
	case o.typ.isWhole():
		return wrap(o.typ, whole(f.slots[o.local-1]))
	}
	return f.slots[o.local-1]
}

// combine returns the operand that applies a function to two others. Constants are worked out at once.
func combine(n *node, t typ, a, b operand, apply func(x, y value.Value) (value.Value, error)) operand {
	if a.constant == nil || b.constant == nil {
		return both(n, t, a, b, func(f *frame, x, y value.Value) value.Value {
			v, err := apply(x, y)
			f.Check(err)
			return v
		})
	}
	v, err := apply(a.constant, b.constant)
	if err != nil {
		refuse(n.Span, codeType, "%v", err)
	}
	return constant(n, t, v)
}

func both(n *node, t typ, a, b operand, apply func(f *frame, x, y value.Value) value.Value) operand {
	return operand{at: n, typ: t, run: func(f *frame) value.Value {
		x, y := a.run(f), b.run(f)
		f.At(&n.Span)
		return apply(f, a.reread(f, x), y)
	}}
}

func isAmong(op, ops string) bool { return strings.Contains(ops, " "+op+" ") }

const (
	equalities  = " == != "
	comparisons = " == != < <= > >= "
	bitwise     = " & | ^ << >> >>> "
)

func holds(op string, order int) value.Value {
	return value.Bool(order < 0 && isAmong(op, " < <= != ") || order > 0 && isAmong(op, " > >= != ") || order == 0 && isAmong(op, " == <= >= "))
}

func binary(n *node, op string, a, b operand) operand {
	either := func(t typ) bool { return a.typ == t || b.typ == t }
	printable := a.typ.isPrintable() && b.typ.isPrintable()
	switch {
	case op == "&&", op == "||":
		return logical(n, op == "||", a.to(tBool), b.to(tBool))
	case op == "^^", a.typ == tBool && b.typ == tBool && isAmong(op, equalities):
		return combine(n, tBool, a.to(tBool), b.to(tBool), func(x, y value.Value) (value.Value, error) {
			return value.Bool(truth(x) == truth(y) == (op == "==")), nil
		})
	case op == "is", op == "!is":
		return same(n, op == "is", a.to(tHandle), b.to(tHandle))
	case a.typ.isNumber() && b.typ.isNumber():
		return numeric(n, op, a, b)
	case printable && either(tString) && op == "+":
		return both(n, tString, a.assignedTo(tString), b.assignedTo(tString), func(f *frame, x, y value.Value) value.Value {
			return f.join(text(x), text(y))
		})
	case printable && either(tVariant):
		return dynamic(n, op, a.to(tVariant), b.to(tVariant))
	case a.typ == tString && b.typ == tString && isAmong(op, comparisons):
		return both(n, tBool, a, b, func(f *frame, x, y value.Value) value.Value {
			return holds(op, strings.Compare(f.scan(x), text(y)))
		})
	case (either(tHandle) || either(tNull)) && isAmong(op, equalities):
		refuse(n.Span, codeType, "handles are compared with is and !is")
	case a.typ == b.typ && a.typ != tVoid && isAmong(op, equalities):
		return same(n, op == "==", a, b)
	case (either(tVector) || either(tColor)) && isAmong(op, " + - * / "):
		return componentwise(n, op, a, b)
	}
	panic(mismatch(n, op, a, b))
}

func mismatch(n *node, op string, a, b operand) refusal {
	return refusal{diag.Errorf(n.Span, codeType, "%s cannot be applied to %s and %s", op, a.typ.described(), b.typ.described())}
}

func same(n *node, want bool, a, b operand) operand {
	return both(n, tBool, a, b, func(f *frame, x, y value.Value) value.Value { return value.Bool(f.equal(x, y) == want) })
}

func logical(n *node, enough bool, a, b operand) operand {
	run := func(f *frame) value.Value {
		if v := a.run(f); truth(v) == enough {
			return v
		}
		return b.run(f)
	}
	if a.constant != nil && b.constant != nil {
		return constant(n, tBool, run(nil))
	}
	return operand{at: n, typ: tBool, run: run}
}

func numeric(n *node, op string, a, b operand) operand {
	t := common(a, b)
	if isAmong(op, comparisons) {
		outcomes := [...]value.Value{holds(op, -1), holds(op, 0), holds(op, 1)}
		return combine(n, tBool, a.to(t), b.to(t), func(x, y value.Value) (value.Value, error) { return outcomes[order(x, y)+1], nil })
	}
	right := t
	switch shifts := isAmong(op, " << >> >>> "); {
	case isAmong(op, bitwise) && (!a.typ.isWhole() || !b.typ.isWhole() && !shifts):
		panic(mismatch(n, op, a, b))
	case shifts:
		t, right = a.typ, tUint
	case t == tInt64 && (a.typ == tUint && (isAmong(op, bitwise) || b.constant != nil) || b.typ == tUint && !isAmong(op, bitwise) && a.constant != nil):
		refuse(n.Span, codeUnsupported, needsUint64)
	case isAmong(op, bitwise) && t != tInt64:
		t, right = a.typ, a.typ
	case op == "-" && t == tUint && a.constant != nil && b.constant != nil && order(a.to(t).constant, b.to(t).constant) < 0:
		t, right = tInt, tInt
	}
	a, b = a.to(t), b.to(right)
	if (op == "/" || op == "%") && b.constant != nil && order(b.constant, cast(value.Int(0), t)) == 0 {
		refuse(n.Span, codeType, "this divides by zero")
	}
	folded := a.constant != nil && b.constant != nil
	return combine(n, t, a, b, func(x, y value.Value) (value.Value, error) {
		v, err := arithmetic(op, t, x, y)
		if folded && errors.Is(err, errDivision) {
			return value.Int(0), nil
		}
		return v, err
	})
}

// dynamic applies an operator to Variants, by what they hold.
func dynamic(n *node, op string, a, b operand) operand {
	result, compares := tVariant, isAmong(op, comparisons)
	if compares {
		result = tBool
	}
	return both(n, result, a, b, func(f *frame, x, y value.Value) value.Value {
		s, u, t := f.typeOf(a.at, x), f.typeOf(b.at, y), tInt64
		switch {
		case s == tString && u == tString && compares:
			return holds(op, strings.Compare(f.scan(x), text(y)))
		case (s == tString || u == tString) && op == "+":
			return f.join(written(x), written(y))
		case (s == tString || u == tString) && isAmong(op, equalities):
			return holds(op, 1)
		case (s == tDouble || u == tDouble) && !isAmong(op, bitwise):
			t = tDouble
		}
		if x, y = f.narrow(a.at, x, t), f.narrow(b.at, y, t); compares {
			return holds(op, order(x, y))
		}
		v, err := arithmetic(op, t, x, y)
		f.Check(err)
		return v
	})
}

// componentwise works on two of a Vector2 or a Color, or multiplies or divides one by a number.
func componentwise(n *node, op string, a, b operand) operand {
	t := a.typ
	switch scales := op == "*" || op == "/"; {
	case a.typ == b.typ:
	case scales && components[b.typ] == nil:
		b = b.to(tFloat)
	case op == "*" && components[a.typ] == nil:
		t, a = b.typ, a.to(tFloat)
	default:
		panic(mismatch(n, op, a, b))
	}
	count := len(components[t])
	return combine(n, t, a, b, func(x, y value.Value) (_ value.Value, err error) {
		all, others := floats(x, count), floats(y, count)
		for i := 0; i < count && err == nil; i++ {
			all[i], err = arithmetic(op, tFloat, all[i], others[i])
		}
		return all, err
	})
}
