package angelscript

import (
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

// typ is a type as it is written, with an array as T[].
type typ string

const (
	tVoid    typ = "void"
	tBool    typ = "bool"
	tInt     typ = "int"
	tUint    typ = "uint"
	tInt64   typ = "int64"
	tFloat   typ = "float"
	tDouble  typ = "double"
	tString  typ = "string"
	tVector  typ = "Vector2" // A Tuple of floats, as a Color is.
	tColor   typ = "Color"
	tHandle  typ = "Object@" // The object's key, or None.
	tVariant typ = "Variant" // Any value of the story's.
	tNull    typ = "null"
	tAuto    typ = "auto"
)

var typeNames = []string{"bool", "int", "uint", "int64", "float", "double", "string", "Vector2", "Color", "Object@", "Variant"}

// components names the floats of a Vector2 and a Color.
var components = map[typ][]string{tVector: {"x", "y"}, tColor: {"red", "green", "blue", "alpha"}}

func (t typ) isWhole() bool  { return t == tInt || t == tUint || t == tInt64 }
func (t typ) isNumber() bool { return t.isWhole() || t == tFloat || t == tDouble }
func (t typ) isArray() bool  { return strings.HasSuffix(string(t), "[]") }
func (t typ) element() typ   { return typ(strings.TrimSuffix(string(t), "[]")) }

// isPrintable reports whether a value of the type can be added to a string.
func (t typ) isPrintable() bool { return t.isNumber() || t == tBool || t == tString || t == tVariant }

func (t typ) bits() int {
	if t == tInt64 {
		return 64
	}
	return 32
}

// operand is a compiled expression.
type operand struct {
	at  *node
	typ typ
	run func(*frame) value.Value

	constant  value.Value
	locate    func(*frame) place          // Nil unless it can be assigned to.
	component func(f *frame, i int) place // Of a Vector2 or a Color whose parts are kept apart.
	// local is one more than the slot of the variable that the operand is. As in AngelScript,
	// an operator reads that only after its other operand has run.
	local int
	fresh bool // It is an array that nothing else holds.
}

// place is where a value is kept.
type place struct {
	get func() value.Value
	set func(value.Value)
}

func constant(n *node, t typ, v value.Value) operand {
	return operand{at: n, typ: t, constant: v, run: func(*frame) value.Value { return v }}
}

func located(n *node, t typ, locate func(*frame) place) operand {
	return operand{at: n, typ: t, locate: locate, run: func(f *frame) value.Value { return locate(f).get() }}
}

// then returns o changed by a function that cannot fail.
func (o operand) then(t typ, change func(value.Value) value.Value) operand {
	if o.constant != nil {
		return constant(o.at, t, change(o.constant))
	}
	return operand{at: o.at, typ: t, run: func(f *frame) value.Value { return change(o.run(f)) }}
}

const impossible = 1 << 20

// cost says how far a conversion strays, which decides between overloads.
func cost(from, to typ) int {
	switch {
	case from == to, from == tNull && to == tHandle:
		return 0
	case from.isNumber() && to.isNumber() && from.isWhole() != to.isWhole():
		return 4
	case from.isNumber() && to.isNumber() && (from == tUint || to == tUint):
		return 3
	case from.isNumber() && to.isNumber():
		return 2
	case from == tVariant && to.isPrintable(), from.isPrintable() && to == tVariant:
		return 8
	}
	return impossible
}

// to converts o as an assignment would.
func (o operand) to(t typ) operand {
	switch from := o.typ; {
	case cost(from, t) == impossible:
		refuse(o.at.Span, codeType, "this is %s, where %s is needed", from.described(), t.described())
	case from == tVariant && t != tVariant:
		return operand{at: o.at, typ: t, run: func(f *frame) value.Value { return f.narrow(o.at, o.run(f), t) }}
	case from == tFloat && t == tVariant:
		return o.then(t, widened)
	case from.isNumber() && t.isNumber() && from != t:
		converted := o.then(t, func(v value.Value) value.Value { return cast(v, t) })
		if from.isWhole() && t.isWhole() && from.bits() == t.bits() {
			converted.local = o.local // AngelScript makes no copy for this.
		}
		return converted
	}
	o.typ = t
	return o
}

// owned returns o as a value that shares no array with anything.
func (o operand) owned() operand {
	if !o.typ.isArray() || o.fresh {
		return o
	}
	return operand{at: o.at, typ: o.typ, fresh: true, run: func(f *frame) value.Value { return f.kept(o.run(f)) }}
}

func (t typ) described() string {
	switch {
	case t == tVoid:
		return "no value"
	case t == tNull:
		return "null"
	case t[0] == 'i' || t[0] == 'O':
		return "an " + string(t)
	}
	return "a " + string(t)
}

// common returns the type in which an operator works on two numbers. A constant gives way to a variable.
func common(a, b operand) typ {
	either := func(t typ) bool { return a.typ == t || b.typ == t }
	varies := func(t typ) bool { return a.typ == t && a.constant == nil || b.typ == t && b.constant == nil }
	switch {
	case either(tDouble) && (varies(tDouble) || !varies(tFloat)):
		return tDouble
	case either(tFloat):
		return tFloat
	case either(tInt64):
		return tInt64
	case either(tUint) && !varies(tInt):
		return tUint
	}
	return tInt
}
