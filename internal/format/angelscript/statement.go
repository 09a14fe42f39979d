package angelscript

import (
	"slices"

	"github.com/novella-vn/novella/internal/value"
)

// flow is how a statement ended.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
)

// action is a compiled statement.
type action func(*frame) flow

func nothing(*frame) flow { return onward }

func sequence(actions []action) action {
	return func(f *frame) flow {
		f.Spend(1 + len(actions)/4)
		for _, a := range actions {
			if ended := a(f); ended != onward {
				return ended
			}
		}
		return onward
	}
}

func (c *compiler) statements(nodes []*node) []action {
	var actions []action
	for _, n := range nodes {
		actions = append(actions, c.statement(n))
	}
	return actions
}

// statement reports a fault and goes on, so that one pass finds them all.
func (c *compiler) statement(n *node) action {
	a, outer := nothing, c.context
	if n == nil {
		return a
	}
	if c.depth++; n.form == blockForm || n.form == loopForm || n.form == caseForm {
		c.scopes = append(slices.Clip(c.scopes), map[string]operand{})
	}
	attempt(&c.faults, func() { a = c.action(n) })
	c.context = outer
	return a
}

func (c *compiler) action(n *node) action {
	switch n.form {
	case blockForm, variablesForm:
		return sequence(c.statements(n.parts))
	case caseForm:
		return sequence(c.statements(n.parts[1:]))
	case declareForm:
		return c.local(n)
	case ifForm:
		then, otherwise, condition := c.statement(n.parts[1]), c.statement(n.parts[2]), c.condition(n.parts[0])
		return func(f *frame) flow {
			if truth(condition(f)) {
				return then(f)
			}
			return otherwise(f)
		}
	case loopForm:
		return c.loop(n)
	case switchForm:
		return c.cases(n)
	case jumpForm:
		return c.jump(n)
	}
	run := c.full(n, func() operand { return c.expression(n) })
	return func(f *frame) flow {
		run(f)
		return onward
	}
}

func (c *compiler) condition(n *node) func(*frame) value.Value {
	return c.full(n, func() operand { return c.expression(n).to(tBool) })
}

// declare names a variable in the innermost scope. first is nil for a parameter.
func (c *compiler) declare(n *node, t typ, first value.Value) int {
	slot := c.function.slots
	c.function.slots++
	c.bind(n, first, operand{
		typ: t, local: slot + 1, run: func(f *frame) value.Value { return f.slots[slot] },
		locate: func(f *frame) place {
			return place{func() value.Value { return f.slots[slot] }, func(v value.Value) { f.slots[slot] = v }}
		},
	})
	return slot
}

// bind gives a declaration its meaning, given its first value if that is a constant.
func (c *compiler) bind(n *node, first value.Value, o operand) {
	if n.constant && first != nil {
		o = constant(n, o.typ, first)
	} else if n.constant && o.typ != tHandle {
		o.locate = nil
	}
	c.scopes[len(c.scopes)-1][n.text] = o
}

// reserve takes a name in the innermost scope. Until it is bound, its uses are not reported.
func (c *compiler) reserve(n *node) {
	scope := c.scopes[len(c.scopes)-1]
	if _, taken := scope[n.text]; taken && n.text != "" {
		refuse(n.Span, codeName, "%s is already declared here", n.text)
	}
	scope[n.text] = operand{}
}

// first compiles the first value of a variable.
func (c *compiler) first(n *node) (o operand) {
	given, scope := n.parts[0], c.scopes[len(c.scopes)-1]
	if n.typ != tAuto || given == nil {
		n.typ = c.known(n, n.typ)
	}
	scope[n.text] = operand{typ: n.typ}
	defer func() { scope[n.text] = operand{} }()
	run := c.full(n, func() operand {
		switch {
		case given == nil:
			o = operand{typ: n.typ, run: func(f *frame) value.Value { return f.zero(n.typ) }}
		case n.typ == tAuto:
			o = c.expression(given).owned()
			c.known(n, o.typ)
		case n.typ == tString:
			o = c.expression(given).assignedTo(tString)
		default:
			o = c.given(given, n.typ)
		}
		return o
	})
	return operand{typ: o.typ, constant: o.constant, run: run}
}

func (c *compiler) local(n *node) action {
	c.reserve(n)
	first := c.first(n)
	slot := c.declare(n, first.typ, first.constant)
	return func(f *frame) flow {
		f.slots[slot] = first.run(f)
		return onward
	}
}

func (c *compiler) loop(n *node) action {
	start, step := c.statement(n.parts[0]), sequence(c.statements(n.parts[3:]))
	c.mayBreak, c.mayContinue = true, true
	body, condition := c.statement(n.parts[2]), constant(n, tBool, value.Bool(true)).run
	if n.parts[1] != nil {
		condition = c.condition(n.parts[1])
	}
	return func(f *frame) flow {
		start(f)
		for sure := n.text == "do"; sure || truth(condition(f)); sure = false {
			switch body(f) {
			case breaking:
				return onward
			case returning:
				return returning
			}
			f.At(&n.Span)
			step(f)
		}
		return onward
	}
}

func (c *compiler) cases(n *node) action {
	c.mayBreak = true
	cases, starts, t := n.parts[1:], map[int64]int{}, tInt
	bodies, otherwise := c.statements(cases), len(cases)
	subject := c.full(n.parts[0], func() operand {
		o := c.expression(n.parts[0])
		if !o.typ.isWhole() && o.typ != tVariant {
			refuse(o.at.Span, codeType, "a switch needs a whole number, not %s", o.typ.described())
		}
		return o.to(t)
	})
	for i, one := range cases {
		if one.parts[0] == nil && i < len(cases)-1 {
			refuse(one.Span, codeSyntax, "default must be the last case")
		} else if one.parts[0] == nil {
			otherwise = i
			break
		}
		o := c.expression(one.parts[0])
		if o.constant == nil || !o.typ.isWhole() {
			refuse(o.at.Span, codeType, "a case must be a constant whole number")
		}
		key := whole(o.to(t).constant)
		if _, taken := starts[key]; taken {
			refuse(o.at.Span, codeType, "the switch already has a case for %d", key)
		}
		starts[key] = i
	}
	return func(f *frame) flow {
		start, ok := starts[whole(subject(f))]
		if !ok {
			start = otherwise
		}
		if ended := sequence(bodies[start:])(f); ended != breaking {
			return ended
		}
		return onward
	}
}

func (c *compiler) jump(n *node) action {
	switch result := c.function.typ; {
	case n.text == "break" && c.mayBreak:
		return func(*frame) flow { return breaking }
	case n.text == "continue" && c.mayContinue:
		return func(*frame) flow { return continuing }
	case n.text != "return":
		refuse(n.Span, codeSyntax, "this %s is in no loop", n.text)
	case n.parts[0] != nil:
		run := c.full(n, func() operand { return c.given(n.parts[0], result) })
		return func(f *frame) flow {
			f.result = run(f)
			return returning
		}
	case result != tVoid:
		refuse(n.Span, codeType, "this must return %s", result.described())
	}
	return func(*frame) flow { return returning }
}

// returns reports whether a statement always ends in a return. As in AngelScript, no loop or switch counts.
func returns(n *node) bool {
	switch {
	case n == nil:
		return false
	case n.form == blockForm:
		return slices.ContainsFunc(n.parts, returns)
	case n.form == ifForm:
		return returns(n.parts[1]) && returns(n.parts[2])
	}
	return n.form == jumpForm && n.text == "return"
}
