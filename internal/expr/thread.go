package expr

import (
	"cmp"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Limits on one outermost call of a Thread.
const (
	// MaxSteps is the default budget. An operation takes a step, and more in
	// proportion to the memory it fills, so the budget bounds memory too.
	MaxSteps = 50_000_000

	maxCallDepth = 500
	maxEvalDepth = 10_000 // Of expressions and calls within each other.

	itemSteps    = 4  // To add an item to a list.
	entrySteps   = 24 // To add a key to a dict or a set.
	objectSteps  = 48 // To make an object or a function.
	bytesPerScan = 32 // The text that one step reads without copying.
)

// Host is the story, as its Python sees it.
type Host interface {
	// Get returns a global or dotted variable. It is asked before Library.
	Get(name string) (value.Value, bool)
	Set(name string, v value.Value) error
	Delete(name string) error
	// Names lists variables, for spelling suggestions.
	Names() []string
	// Random draws from the story's generator.
	Random() uint64
	// Call calls an engine object, such as a character.
	Call(t *Thread, callee *value.Record, args Arguments) (value.Value, error)
}

// Locals is variables that hide the Host's. Assignments go to it, unless it is
// nil: then they go to the Host.
type Locals map[string]value.Value

// Thread runs Python. It can be used again after an error, and by the builtins
// and the Host that it calls, but by only one goroutine at a time. The heap
// must not be collected while a call is in progress.
type Thread struct {
	Heap *value.Heap
	Host Host // May be nil: there are then no globals.

	CPython   CPython                  // Nil in a game that does not use it.
	Print     func(line string)        // Receives what print writes, if set.
	Translate func(text string) string // Applies the !t flag, if set.
	Steps     int                      // The budget of each outermost call; 0 means MaxSteps.

	Used Usage // By all its calls that have ended.

	context
	budget value.Budget
	calls  []Frame
	fields map[string]*textField // Interpolations already parsed.
}

// Usage is what a thread has done.
type Usage struct {
	Steps int64
	Bytes int64 // Roughly, of all the values that it has made.
}

// context is the part of a thread that an error must put back.
type context struct {
	frame
	at      *diag.Span // What is being evaluated.
	depth   int
	entries int // Exported methods in progress.
	nCalls  int
}

// frame holds the variables of a function call or of top-level code.
type frame struct {
	function *Function     // Nil at the top level.
	slots    []value.Value // A slot holds a Cell once a closure shares it.
	result   value.Value

	locals Locals
	unit   *unit
	shared map[string]value.Cell // The locals that closures can see change.

	outer *value.Record // The locals around the function's definition.
}

// enter begins an exported method, which must defer leave with the result.
func (t *Thread) enter() context {
	if t.entries == 0 {
		t.budget = value.Budget(cmp.Or(t.Steps, MaxSteps))
		if t.Heap == nil {
			t.Heap = new(value.Heap)
		}
	}
	saved := t.context
	saved.nCalls = len(t.calls)
	t.entries++
	return saved
}

// leave turns a failure into *err and puts the thread back as it was.
func (t *Thread) leave(saved context, err *error) {
	r := recover()
	t.context, t.calls = saved, t.calls[:saved.nCalls]
	if t.entries == 0 {
		t.Used.Steps += int64(cmp.Or(t.Steps, MaxSteps)) - int64(t.budget)
	}
	if f, ok := r.(failure); ok {
		*err = f.err
	} else if r != nil {
		panic(r)
	}
}

// open starts a frame for top-level code.
func (t *Thread) open(u *unit, locals Locals) {
	t.frame = frame{locals: locals, unit: u}
	if u != nil && u.slots > 0 {
		t.slots = make([]value.Value, u.slots)
	}
}

func (t *Thread) spend(steps int) {
	if t.budget -= value.Budget(steps); t.budget < 0 {
		t.check(value.ErrBudget)
	}
}

// fill is spend for steps that stand for memory.
func (t *Thread) fill(steps int) {
	t.spend(steps)
	t.Used.Bytes += int64(steps) * value.BytesPerStep
}

// descend counts one level of recursion, which the caller ends with t.depth--.
func (t *Thread) descend() {
	if t.depth++; t.depth > maxEvalDepth {
		t.fail("RecursionError", "maximum recursion depth exceeded")
	}
}

func (t *Thread) eval(n node) value.Value {
	t.spend(1)
	t.descend()
	v := n.eval(t)
	t.depth--
	return v
}

func (t *Thread) test(n node) bool { return t.truth(t.eval(n)) }

// Eval returns the value of e.
func (t *Thread) Eval(e *Expr, locals Locals) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	t.open(e.unit, locals)
	return t.eval(e.root), nil
}

// Exec runs b.
func (t *Thread) Exec(b *Block, locals Locals) (err error) {
	defer t.leave(t.enter(), &err)
	if d := b.unsupported; d != nil && t.CPython != nil {
		return t.CPython.Exec(t, b, locals)
	} else if d != nil {
		return &Error{Kind: "NotImplementedError", Message: d.Message, Span: d.Span}
	}
	t.open(b.unit, locals)
	t.run(b.body)
	return nil
}

// EvalArgs evaluates arguments. A nil a gives none.
func (t *Thread) EvalArgs(a *Args, locals Locals) (_ Arguments, err error) {
	if a == nil {
		return Arguments{}, nil
	}
	defer t.leave(t.enter(), &err)
	t.open(a.unit, locals)
	return t.arguments(a.list), nil
}

// Assign stores v in target.
func (t *Thread) Assign(target *Target, v value.Value, locals Locals) (err error) {
	defer t.leave(t.enter(), &err)
	t.open(target.unit, locals)
	target.root.assign(t, v)
	return nil
}

// Bind matches arguments to parameters and returns a field for each parameter.
// Defaults are evaluated now. A nil p has no parameters.
func (t *Thread) Bind(p *Params, a Arguments, locals Locals) (fields []value.Field, err error) {
	if p == nil {
		if a.Len() == 0 {
			return nil, nil
		}
		p = new(Params)
	}
	defer t.leave(t.enter(), &err)
	t.open(p.unit, locals)
	values := make([]value.Value, len(p.list))
	t.bind("", p.list, a, values, func(param parameter) value.Value { return t.eval(param.fallback) })
	for i, v := range values {
		fields = append(fields, value.Field{Name: p.list[i].name, Value: v})
	}
	return fields, nil
}

// Call calls fn.
func (t *Thread) Call(fn value.Value, args Arguments) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	return t.call(fn, args), nil
}

// Iterate returns the items that a for loop over v would see. They must not be
// changed.
func (t *Thread) Iterate(v value.Value) (_ []value.Value, err error) {
	defer t.leave(t.enter(), &err)
	return t.items(v), nil
}

// GetAttr returns v.name.
func (t *Thread) GetAttr(v value.Value, name string) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	return t.attribute(v, name), nil
}

// SetAttr does v.name = x.
func (t *Thread) SetAttr(v value.Value, name string, x value.Value) (err error) {
	defer t.leave(t.enter(), &err)
	t.setAttribute(v, name, x)
	return nil
}

// GetItem returns v[key].
func (t *Thread) GetItem(v, key value.Value) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	return t.item(v, key), nil
}

// SetItem does v[key] = x.
func (t *Thread) SetItem(v, key, x value.Value) (err error) {
	defer t.leave(t.enter(), &err)
	t.setItem(v, key, x)
	return nil
}

// Binary applies an arithmetic operator or a comparison, such as "+" or "<=".
func (t *Thread) Binary(op string, a, b value.Value) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	if precedence(op) == comparisonLevel || op == "not in" || op == "is not" {
		return value.Bool(t.compare(op, a, b)), nil
	}
	return t.binary(op, a, b), nil
}

// Contains returns item in container.
func (t *Thread) Contains(container, item value.Value) (_ bool, err error) {
	defer t.leave(t.enter(), &err)
	return t.contains(container, item), nil
}
