package expr

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

const (
	functionType = "function"
	lambdaName   = "<lambda>"
)

// Function is the code of a def or a lambda.
type Function struct {
	diag.Span
	name   string // With those of the enclosing defs, joined by dots.
	hash   string
	params []parameter
	body   []statement

	slots     int                  // The parameters have the first.
	variables map[string]*variable // For eval and for spelling suggestions.
	free      []*variable          // The locals of enclosing functions that it uses.
	globals   []string
}

// sourceHash covers the free variables too: the same lambda means something
// else where they are globals.
func (f *Function) sourceHash() string {
	h := fnv.New64a()
	fmt.Fprint(h, oneLine(f.Span, f.name != lambdaName))
	for _, v := range f.free {
		fmt.Fprint(h, " ", v.name)
	}
	return fmt.Sprintf("%016x", h.Sum64())
}

// closure is a function as a value. It holds its data by name, so that a saved
// one still fits code that has been edited since.
type closure struct {
	code     *Function
	defaults *value.Record // Those that are not constants.
	free     *value.Record // A Cell for a variable that can change, or else its value.
	outer    *value.Record // The Locals that it uses, likewise.
}

func (*closure) Type() string { return functionType }

func (c *closure) Reference() *value.Reference {
	r := &value.Reference{Kind: functionType, Name: c.code.name, Hash: c.code.hash}
	for _, part := range []*value.Record{c.defaults, c.free, c.outer} {
		if part != nil {
			r.Parts = append(r.Parts, part)
		}
	}
	return r
}

// The kinds of the records in a closure.
const (
	defaultsPart = "defaults"
	freePart     = "free"
	outerPart    = "outer"
)

func addField(r **value.Record, kind, name string, v value.Value) {
	if *r == nil {
		*r = value.NewRecord(kind)
	}
	(*r).Fields = append((*r).Fields, value.Field{Name: name, Value: v})
}

func (f *Function) eval(t *Thread) value.Value {
	t.fill(objectSteps + itemSteps*(len(f.params)+len(f.free)))
	c := &closure{code: f, outer: t.outer}
	for _, p := range f.params {
		if _, constant := p.fallback.(*literal); p.fallback != nil && !constant {
			addField(&c.defaults, defaultsPart, p.name, t.eval(p.fallback))
		}
	}
	for _, v := range f.free {
		slot := &t.slots[v.outer.slot]
		if _, shared := (*slot).(value.Cell); !shared && (*slot == nil || v.root().assigned) {
			*slot = t.newCell(*slot)
		}
		addField(&c.free, freePart, v.name, *slot)
	}
	for i := 0; t.locals != nil && i < len(f.globals); i++ {
		if v := t.captureLocal(f.globals[i]); v != nil {
			addField(&c.outer, outerPart, f.globals[i], v)
		}
	}
	return c
}

// captureLocal returns one of the Locals for a closure. The map is its
// caller's, so the closure gets the value as it is now, or a cell if this very
// block assigns to the name.
func (t *Thread) captureLocal(name string) value.Value {
	t.spend(itemSteps)
	if !t.unit.assigned[name] {
		return t.locals[name]
	}
	if _, ok := t.shared[name]; !ok {
		put(&t.shared, name, t.newCell(t.locals[name]))
	}
	return t.shared[name]
}

func (t *Thread) newCell(v value.Value) value.Cell {
	t.fill(objectSteps)
	c := t.Heap.NewCell()
	t.Heap.Store(c, v)
	return c
}

func (t *Thread) callClosure(c *closure, args Arguments) value.Value {
	f := c.code
	if len(t.calls) >= maxCallDepth {
		t.fail("RecursionError", "maximum recursion depth exceeded")
	}
	t.spend(f.slots)
	slots := make([]value.Value, f.slots)
	t.bind(f.name, f.params, args, slots, func(p parameter) value.Value {
		if l, ok := p.fallback.(*literal); ok {
			return l.value
		}
		return c.defaults.Get(p.name)
	})
	for _, v := range f.free {
		slots[v.slot] = c.free.Get(v.name)
	}
	caller, at := t.frame, t.at
	t.calls = append(t.calls, Frame{f.name, t.place()})
	t.frame = frame{function: f, slots: slots, outer: c.outer}
	t.run(f.body)
	result := t.result
	t.frame, t.at, t.calls = caller, at, t.calls[:len(t.calls)-1]
	return result
}

// NewResolver returns what finds saved functions again. A def or a lambda is
// the one of functions with the same source, or else the last def of the same
// name. A Builtin is found by its name: in builtins, which may be nil, and
// then in Library.
func NewResolver(functions []*Function, builtins func(name string) (value.Value, bool)) value.Resolver {
	type identity struct{ name, hash string }
	code := map[identity]*Function{}
	for _, f := range functions {
		code[identity{f.name, f.hash}] = f
		if f.name != lambdaName {
			code[identity{name: f.name}] = f
		}
	}
	return func(r *value.Reference) (value.Value, bool) {
		switch r.Kind {
		case functionType:
			f := cmp.Or(code[identity{r.Name, r.Hash}], code[identity{name: r.Name}])
			return restoreClosure(f, r.Parts), f != nil
		case classType:
			return class(r.Name), true
		case methodType:
			if len(r.Parts) != 1 {
				return nil, false
			}
			m := bindMethod(r.Parts[0], r.Name)
			return m, m != nil
		}
		if builtins != nil {
			if v, ok := builtins(r.Name); ok && v.Type() == builtinType {
				return v, true
			}
		}
		if owner, name, ok := strings.Cut(r.Name, "."); ok {
			member := class(owner).member(name)
			return member, member != nil
		}
		return Library(r.Name)
	}
}

func restoreClosure(f *Function, parts value.Tuple) *closure {
	c := &closure{code: f}
	for _, part := range parts {
		switch r, _ := part.(*value.Record); r.Type() {
		case defaultsPart:
			c.defaults = r
		case freePart:
			c.free = r
		case outerPart:
			c.outer = r
		}
	}
	return c
}
