package angelscript

import (
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// full compiles an expression that stands in no other, which pays for all its parts.
func (c *compiler) full(n *node, compile func() operand) func(*frame) value.Value {
	before := c.nodes
	o := compile()
	steps := 1 + c.nodes - before
	return func(f *frame) value.Value {
		f.At(&n.Span)
		f.Spend(steps)
		return o.run(f)
	}
}

// given compiles the value for a variable of a type, which may be a list in braces.
func (c *compiler) given(n *node, t typ) operand {
	if n.form != listForm || !t.isArray() {
		return c.expression(n).to(t).owned()
	}
	var items []operand
	for _, part := range n.parts {
		items = append(items, c.given(part, t.element()))
	}
	return operand{at: n, typ: t, fresh: true, run: func(f *frame) value.Value {
		values := make([]value.Value, len(items))
		for i, item := range items {
			if values[i] = item.run(f); !item.typ.isArray() {
				values[i] = f.kept(values[i])
			}
		}
		return f.NewList(values)
	}}
}

func (c *compiler) expression(n *node) operand {
	c.nodes++
	c.depth++
	defer func() { c.depth-- }()
	switch n.form {
	case numberForm:
		t, v := literal(n)
		return constant(n, t, v)
	case textForm:
		c.scripts.Texts = append(c.scripts.Texts, n.text)
		return constant(n, tString, value.Str(n.text))
	case wordForm:
		if n.text == "null" {
			return constant(n, tNull, value.None)
		}
		return constant(n, tBool, value.Bool(n.text == "true"))
	case nameForm:
		return c.named(n)
	case variableForm:
		return c.variant(n)
	case prefixForm, postfixForm:
		return c.unary(n)
	case binaryForm:
		return binary(n, n.text, c.expression(n.parts[0]), c.expression(n.parts[1]))
	case assignForm:
		return c.assignment(n)
	case choiceForm:
		return c.choice(n)
	case memberForm:
		return c.member(n, c.expression(n.parts[0]))
	case indexForm:
		return item(n, c.expression(n.parts[0]), c.expression(n.parts[1]))
	case listForm:
		refuse(n.Span, codeType, "a list in braces can only be assigned to an array, or returned as one")
	}
	return c.call(n)
}

func (c *compiler) named(n *node) operand {
	for _, scope := range slices.Backward(c.scopes) {
		switch o, ok := scope[n.text]; {
		case !ok:
		case o.typ == "":
			panic(refusal{})
		case o.run == nil:
			refuse(n.Span, codeName, "%s is used before it has its first value", n.text)
		default:
			o.at = n
			return o
		}
	}
	if c.functions[n.text] != nil {
		refuse(n.Span, codeType, "%s is a function; call it as %[1]s(...)", n.text)
	}
	var names []string
	for _, scope := range c.scopes {
		names = slices.AppendSeq(names, maps.Keys(scope))
	}
	panic(unknown(n, n.text, names, "there is no variable %q", n.text))
}

func unknown(n *node, name string, known []string, format string, args ...any) refusal {
	return refusal{diag.Errorf(n.Span, codeName, format, args...).Suggest(name, known)}
}

func (c *compiler) variant(n *node) operand {
	if len(n.parts) > 0 {
		return property(n, c.expression(n.parts[0]).to(tHandle), constant(n, tString, value.Str(n.text)))
	}
	c.variables[n.text] = true
	c.scripts.Mentions = append(c.scripts.Mentions, runner.Mention{Span: n.Span, Of: runner.AVariable, Name: n.text})
	return located(n, tVariant, func(f *frame) place { return f.variable(n.text, tVariant) })
}

// mention notes what an operand names, if it is a constant, so that tools can check it.
func (c *compiler) mention(of runner.Mentioned, o operand) {
	if name, _ := o.constant.(value.Str); name != "" {
		m := runner.Mention{Span: o.at.Span, Of: of, Name: string(name)}
		if c.scripts.Mentions = append(c.scripts.Mentions, m); c.function != nil {
			c.function.mentions = append(c.function.mentions, m)
		}
	}
}

func (c *compiler) choice(n *node) operand {
	condition, a, b := c.expression(n.parts[0]).to(tBool), c.expression(n.parts[1]), c.expression(n.parts[2])
	yields := func(o, other operand) bool {
		return o.typ == tNull || other.typ == tVariant || o.typ == tInt && o.constant == value.Int(0) && other.typ.isNumber()
	}
	switch {
	case yields(a, b):
		a = a.to(b.typ)
	case yields(b, a):
		b = b.to(a.typ)
	case a.typ != b.typ:
		refuse(n.Span, codeType, "the two results must be of one type, but are %s and %s", a.typ.described(), b.typ.described())
	}
	return operand{at: n, typ: a.typ, run: func(f *frame) value.Value {
		if truth(condition.run(f)) {
			return a.run(f)
		}
		return b.run(f)
	}}
}

// source returns where o is kept, or else a place that only gives its value.
func (o operand) source(f *frame) place {
	if o.locate != nil {
		return o.locate(f)
	}
	v := o.run(f)
	return place{get: func() value.Value { return v }}
}

// part returns an operand for some of o's value, which can be assigned to if o can.
func (o operand) part(n *node, t typ, locate func(*frame) place) operand {
	p := located(n, t, locate)
	if o.locate == nil {
		p.locate = nil
	}
	return p
}

func (c *compiler) member(n *node, of operand) operand {
	if of.typ == tHandle {
		if slices.Contains(objectEvents, n.text) && !slices.Contains(c.scripts.Events, n.text) {
			c.scripts.Events = append(c.scripts.Events, n.text)
		}
		return objectMember(n, of)
	}
	names := components[of.typ]
	i := slices.IndexFunc(names, func(name string) bool { return n.text == name || n.text == name[:1] })
	if i < 0 && (of.typ.isArray() || of.typ == tString) {
		refuse(n.Span, codeName, "%s has only methods, which need brackets, as in length()", of.typ.described())
	} else if i < 0 {
		panic(unknown(n, n.text, names, "%s has no member %q", of.typ.described(), n.text))
	}
	return of.part(n, tFloat, func(f *frame) place {
		if of.component != nil {
			return of.component(f, i)
		}
		all := of.source(f)
		return place{func() value.Value { return floats(all.get(), len(names))[i] }, func(v value.Value) {
			changed := floats(all.get(), len(names))
			changed[i] = v
			all.set(changed)
		}}
	})
}

// floats returns a copy of the n components of v. A float stands for all of them.
func floats(v value.Value, n int) value.Tuple {
	all := slices.Repeat(value.Tuple{value.Float(real64(v))}, n)
	if t, ok := v.(value.Tuple); ok {
		copy(all, t)
	}
	return all
}

func item(n *node, of, index operand) operand {
	switch {
	case of.typ == tHandle:
		return property(n, of, index.to(tString))
	case of.typ != tString && !of.typ.isArray():
		refuse(n.Span, codeType, "%s has no items", of.typ.described())
	}
	index = index.to(tUint)
	t, find := of.typ.element(), (*frame).element
	if of.typ == tString {
		t, find = tUint, (*frame).byteOf
	}
	return of.part(n, t, func(f *frame) place {
		i := index.run(f) // Like any argument, it runs before its object.
		all := of.source(f)
		f.At(&n.Span)
		return find(f, all, i)
	})
}

// The places within an array or a string check the index on each use, as the length may have changed.

func (f *frame) element(all place, i value.Value) place {
	l, _ := f.list(all.get())
	index := func() int { _, n := f.list(l); return f.index(i, n) }
	return place{func() value.Value { return f.Heap.Index(l, index()) }, func(v value.Value) { f.Heap.SetIndex(l, index(), f.kept(v)) }}
}

func (f *frame) byteOf(all place, i value.Value) place {
	return place{func() value.Value {
		s := text(all.get())
		return value.Int(s[f.index(i, len(s))])
	}, func(v value.Value) {
		s := text(all.get())
		at := f.index(i, len(s))
		all.set(f.join(s[:at], string([]byte{byte(whole(v))}), s[at+1:]))
	}}
}
