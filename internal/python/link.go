package python

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Link is one goroutine's way into a session. It is an [expr.CPython].
type Link struct {
	session *Session
	serving *expr.Thread // Whose request is in progress.
	signal  error        // With which the story is leaving it.
}

// Link returns a new way into s, or nil if s is.
func (s *Session) Link() *Link {
	if s == nil {
		return nil
	}
	return &Link{session: s}
}

// Run runs a python statement.
func (l *Link) Run(t *expr.Thread, s *story.Python) error {
	var locals value.Value
	if s.Hide {
		locals = &value.Record{}
	}
	_, err := l.exec(t, s, locals)
	return err
}

func (l *Link) exec(t *expr.Thread, s *story.Python, locals value.Value) (value.Value, error) {
	return l.request(t, locals, func(m *message) { m.Op, m.Blocks = "exec", []block{l.session.block(s)} })
}

// Exec implements [expr.CPython].
func (l *Link) Exec(t *expr.Thread, b *expr.Block, locals expr.Locals) error {
	if locals == nil {
		return l.Run(t, &story.Python{Code: b})
	}
	given := &value.Record{}
	for _, name := range slices.Sorted(maps.Keys(locals)) {
		given.Fields = append(given.Fields, value.Field{Name: name, Value: locals[name]})
	}
	result, err := l.exec(t, &story.Python{Code: b}, given)
	if left, ok := result.(*value.Record); ok {
		clear(locals)
		for _, f := range left.Fields {
			locals[f.Name] = f.Value
		}
	}
	return err
}

// Eval implements [expr.CPython].
func (l *Link) Eval(t *expr.Thread, expression string, operands ...value.Value) (value.Value, error) {
	return l.request(t, value.Tuple(operands), func(m *message) { m.Op, m.Name = "eval", expression })
}

// Attribute implements [expr.CPython]. It looks in an instance and then in its own class.
func (l *Link) Attribute(h *value.Heap, of *value.Foreign, name string) value.Value {
	if of.Form != "instance" && of.Form != "class" || len(of.Parts) == 0 {
		return nil
	}
	key, err := h.Key(value.Str(name), new(value.Budget(expr.MaxSteps)))
	for _, holder := range []value.Value{of.Parts[0], l.session.classes[of.Pickle]} {
		if attributes, ok := holder.(value.Dict); ok && err == nil {
			if v := h.Find(attributes, key); v != nil {
				return v
			}
		}
	}
	return nil
}

// request has the worker do something to a thread's state.
func (l *Link) request(t *expr.Thread, operand value.Value, describe func(*message)) (_ value.Value, err error) {
	s, nested := l.session, l.serving != nil
	switch {
	case nested && l.serving != t:
		return nil, expr.Errorf("RuntimeError", "an image cannot use CPython while a block is showing it")
	case !nested:
		s.mu.Lock()
		defer s.mu.Unlock()
		if err := s.revive(); err != nil {
			return nil, err
		}
		l.serving = t
		defer func() { l.serving, l.signal = nil, nil }()
		if seconds := timeLimit(t); seconds > 0 {
			lift := s.limitTime(time.Duration(seconds * float64(time.Second)))
			defer func() {
				if overdue := lift(); overdue && (errors.Is(err, errStopped) || errors.Is(err, errLost)) {
					err = expr.Errorf("TimeoutError",
						"this Python was stopped after %g s; is there an endless loop? config.python_timeout sets the limit", seconds)
				}
			}()
		}
	}
	request := s.update(t, nested, operand)
	request.Nested = nested
	describe(&request)
	reply, err := s.exchange(request, l.answer)
	if err != nil {
		return nil, err
	}
	if l.signal != nil {
		s.discard(reply)
		return nil, l.signal
	}
	result, err := s.take(t, reply)
	if reply.Error != nil {
		return nil, s.exception(reply.Error)
	}
	return result, err
}

// limitTime ends the worker after some time, unless lift is called first.
func (s *Session) limitTime(limit time.Duration) (lift func() (overdue bool)) {
	began, timer := time.Now(), time.AfterFunc(limit, s.Close)
	var own Deadliner
	if transport := s.worker.Load(); transport != nil {
		if own, _ = (*transport).(Deadliner); own != nil {
			own.SetDeadline(limit)
		}
	}
	return func() bool {
		if timer.Stop(); own != nil {
			own.SetDeadline(0)
		}
		return time.Since(began) >= limit
	}
}

// timeLimit reads the setting as a variable, since definitions are held to it too.
func timeLimit(t *expr.Thread) float64 {
	seconds, _ := value.Number(variable(t, "config.python_timeout"))
	return min(seconds, math.MaxInt32)
}

// answer answers a question of the worker's.
func (l *Link) answer(question *message) message {
	s, t := l.session, l.serving
	if question.Op == "get" {
		v := variable(t, question.Name)
		s.variables[question.Name] = v
		e := encoder{Session: s, heap: t.Heap}
		return message{Value: e.value(v), Objects: e.objects(), Missing: v == nil}
	}
	if l.signal != nil { // It comes from a finally clause, which must not undo the story's leaving.
		s.discard(question)
		return message{Signal: true}
	}
	v, err := s.take(t, question)
	if err == nil {
		v, err = serve(t, question.Op, v)
	}
	exception, catchable := err.(*expr.Error) //nolint:errorlint // A wrapped one is a signal.
	if l.signal != nil || err != nil && !catchable {
		l.signal = cmp.Or(l.signal, err)
		return message{Signal: true}
	}
	answer := s.update(t, true, v)
	if catchable {
		answer.Error = &raised{Kind: exception.Kind, Message: exception.Message}
	}
	return answer
}

func serve(t *expr.Thread, op string, v value.Value) (value.Value, error) {
	operands, _ := v.(value.Tuple)
	switch {
	case op == "random":
		return value.Int(t.Host.Random() >> 1), nil
	case op == "names":
		var names value.Tuple
		for _, name := range t.Host.Names() {
			names = append(names, value.Str(name))
		}
		return names, nil
	case op == "multiply" && len(operands) == 2:
		return t.Binary("*", operands[0], operands[1])
	case op == "call" && len(operands) == 3:
		positional, _ := operands[1].(value.Tuple)
		if keywords, ok := operands[2].(*value.Record); ok {
			return t.Call(operands[0], expr.Arguments{Positional: positional, Keywords: keywords.Fields})
		}
	}
	return nil, fmt.Errorf("%w: %q", errGarbled, op)
}
