package expr

import (
	"github.com/novella-vn/novella/internal/diag"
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

type statement interface {
	exec(t *Thread) flow
}

func (t *Thread) run(body []statement) flow {
	t.descend()
	f := onward
	for i := 0; i < len(body) && f == onward; i++ {
		f = body[i].exec(t)
	}
	t.depth--
	return f
}

type sequence struct {
	diag.Span
	body []statement
}

func (s *sequence) exec(t *Thread) flow { return t.run(s.body) }

// assignment with no targets is an expression statement.
type assignment struct {
	diag.Span
	targets []target
	value   node
}

func (s *assignment) exec(t *Thread) flow {
	t.at = &s.Span
	v := t.eval(s.value)
	t.spend(len(s.targets))
	for _, to := range s.targets {
		to.assign(t, v)
	}
	return onward
}

type update struct {
	diag.Span
	op     string
	target updatable
	value  node
}

func (s *update) exec(t *Thread) flow {
	s.target.update(t, func(old value.Value) value.Value {
		v := t.eval(s.value)
		t.at = &s.Span
		return t.inPlace(s.op, old, v)
	})
	return onward
}

type deletion struct {
	diag.Span
	target target
}

func (s *deletion) exec(t *Thread) flow {
	s.target.remove(t)
	return onward
}

type ifStatement struct {
	diag.Span
	branches  []branch
	otherwise []statement
}

type branch struct {
	condition node
	body      []statement
}

func (s *ifStatement) exec(t *Thread) flow {
	for _, b := range s.branches {
		if t.test(b.condition) {
			return t.run(b.body)
		}
	}
	return t.run(s.otherwise)
}

// loop is a for statement, or a while statement if it has no target.
type loop struct {
	diag.Span
	target          target
	head            node
	body, otherwise []statement
}

func (s *loop) exec(t *Thread) flow {
	var items iteration
	if s.target != nil {
		over := t.eval(s.head)
		t.at = &s.Span
		items = t.iterate(over)
	}
	for s.again(t, &items) {
		switch t.run(s.body) {
		case breaking:
			return onward
		case returning:
			return returning
		}
	}
	return t.run(s.otherwise)
}

func (s *loop) again(t *Thread, items *iteration) bool {
	t.at = &s.Span
	t.spend(1)
	if s.target == nil {
		return t.test(s.head)
	}
	if !items.next() {
		return false
	}
	s.target.assign(t, items.item)
	return true
}

type jump struct {
	diag.Span
	isBreak bool
}

func (s *jump) exec(*Thread) flow {
	if s.isBreak {
		return breaking
	}
	return continuing
}

type returnStatement struct {
	diag.Span
	value node // May be nil.
}

func (s *returnStatement) exec(t *Thread) flow {
	if s.value != nil {
		t.result = t.eval(s.value)
	}
	return returning
}

type assertion struct {
	diag.Span
	condition, message node
}

func (s *assertion) exec(t *Thread) flow {
	if !t.test(s.condition) {
		message := ""
		if s.message != nil {
			message = t.str(t.eval(s.message))
		}
		t.at = &s.Span
		t.fail("AssertionError", "%s", message)
	}
	return onward
}

type raise struct {
	diag.Span
	exception node // May be nil.
}

func (s *raise) exec(t *Thread) flow {
	if t.at = &s.Span; s.exception == nil {
		t.fail("RuntimeError", "no active exception to reraise")
	}
	v := t.eval(s.exception)
	t.at = &s.Span
	if c, ok := v.(class); ok && isException(string(c)) {
		t.fail(string(c), "")
	}
	if r, ok := v.(*value.Record); ok && isException(r.Kind) {
		t.fail(r.Kind, "%s", r.Text("name", ""))
	}
	t.typeError("exceptions must derive from BaseException")
	return onward
}
