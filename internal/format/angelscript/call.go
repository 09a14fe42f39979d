package angelscript

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// function is one overload, of a script's or of the library's.
type function struct {
	*node
	params   []*node
	defaults []func(*frame) value.Value // One for each parameter; nil if it has none.
	slots    int
	body     action
	native   native

	calls    []*function
	mentions []runner.Mention
}

// native is a function of the library. A method's object is its first argument.
type native func(f *frame, a []value.Value) value.Value

// open returns a frame for a call, and the slots of the parameters in it.
func (fn *function) open(caller *frame) (*frame, []value.Value) {
	size := max(fn.slots, firstSlot+len(fn.params))
	caller.Spend(size)
	f := &frame{Core: caller.Core, function: fn, slots: make([]value.Value, size)}
	return f, f.slots[firstSlot : firstSlot+len(fn.params)]
}

// invoke runs fn in its frame, once the arguments that were given are there.
func (fn *function) invoke(f *frame, depth int) value.Value {
	args := f.slots[firstSlot : firstSlot+len(fn.params)]
	complete := func() {
		for i, v := range slices.Backward(args) {
			if v == nil {
				args[i] = fn.defaults[i](f)
			}
		}
	}
	if fn.native != nil {
		complete()
		f.result = fn.native(f, args)
	} else {
		f.Call(fn.text, depth, func() {
			complete()
			fn.body(f)
		})
	}
	if f.result == nil {
		return value.None
	}
	return f.result
}

func (fn *function) signature() string {
	var types []string
	for _, p := range fn.params {
		types = append(types, string(p.typ))
	}
	return fn.text + "(" + strings.Join(types, ", ") + ")"
}

func (p *node) optional() bool { return len(p.parts) > 0 && p.parts[0] != nil }

// cheapest returns the overloads that a price is lowest for, unless all are impossible.
func cheapest(overloads []*function, price func(*function) int) (best []*function) {
	lowest := impossible - 1
	for _, fn := range overloads {
		if p := price(fn); p < lowest {
			best, lowest = []*function{fn}, p
		} else if p == lowest {
			best = append(best, fn)
		}
	}
	return best
}

// unmatched says why none of some overloads takes arguments of some types.
func unmatched(overloads, best []*function, types []string) string {
	var signatures []string
	lead := "(" + strings.Join(types, ", ") + ") does not fit "
	if len(best) > 0 {
		overloads, lead = best, "("+strings.Join(types, ", ")+") could mean "
	}
	for _, fn := range overloads {
		signatures = append(signatures, fn.signature())
	}
	return lead + strings.Join(signatures, " or ")
}

// generic returns a function of the library for the type that its T stands for.
func (fn *function) generic(t typ) *function {
	made, n := *fn, *fn.node
	made.node, made.params, n.typ = &n, nil, typ(strings.ReplaceAll(string(fn.typ), "T", string(t)))
	for _, p := range fn.params {
		param := *p
		param.typ = typ(strings.ReplaceAll(string(p.typ), "T", string(t)))
		made.params = append(made.params, &param)
	}
	return &made
}

// overloads returns the functions that a call may mean.
func (c *compiler) overloads(n *node, name string, args []operand) []*function {
	table, t := c.functions, tInt
	switch {
	case n.form == methodForm:
		table, t = c.methods[args[0].typ], args[0].typ.element()
		if args[0].typ.isArray() {
			table = c.methods["T[]"]
		}
	case slices.ContainsFunc(args, func(o operand) bool { return o.typ == tVariant }):
		t = tVariant
	case len(args) > 0:
		widest := args[0]
		for _, o := range args {
			if widest.typ = common(widest, o); o.constant == nil {
				widest.constant = nil
			}
		}
		t = widest.typ
	}
	if table[name] == nil && n.form == methodForm {
		panic(unknown(n, name, slices.Collect(maps.Keys(table)), "%s has no method %q", args[0].typ.described(), name))
	} else if table[name] == nil {
		panic(unknown(n, name, slices.Collect(maps.Keys(table)), "there is no function %q", name))
	}
	found := slices.Clone(table[name])
	for i, fn := range found {
		if fn.native != nil {
			found[i] = fn.generic(t)
		}
	}
	return found
}

func (c *compiler) call(n *node) operand {
	var args []operand
	for _, part := range n.parts {
		args = append(args, c.expression(part))
	}
	name, made := n.text, n.typ
	if n.form == callForm && (c.enums[name] || slices.Contains(typeNames, name)) {
		made = typ(name)
	}
	if made != "" {
		switch made = c.known(n, made); {
		case len(args) == 0:
			return operand{at: n, typ: made, fresh: true, run: func(f *frame) value.Value { return f.zero(made) }}
		case made.isArray() && len(args) <= 2:
			return filled(n, made, args)
		case len(args) == 1:
			o := args[0].to(made)
			return operand{at: n, typ: made, run: o.run, constant: o.constant, local: o.local}
		case components[made] == nil:
			refuse(n.Span, codeType, "%s is not made from %d values", made.described(), len(args))
		}
		name = string(made)
	}
	overloads := c.overloads(n, name, args)
	best := cheapest(overloads, func(fn *function) (total int) {
		if len(args) > len(fn.params) || len(args) < len(fn.params) && !fn.params[len(args)].optional() {
			return impossible
		}
		for i, o := range args {
			total = min(total+cost(o.typ, fn.params[i].typ), impossible)
		}
		return total
	})
	if len(best) != 1 {
		var types []string
		for _, o := range args {
			types = append(types, string(o.typ))
		}
		panic(refusal{diag.Errorf(n.Span, codeType, "%s", unmatched(overloads, best, types))})
	}
	if of, ok := mentioned[name]; ok && best[0].native != nil {
		c.mention(of, args[slices.IndexFunc(best[0].params, func(p *node) bool { return p.typ == tString })])
	}
	if c.function != nil && best[0].native == nil {
		c.function.calls = append(c.function.calls, best[0])
	}
	return best[0].called(n, args, c.depth)
}

// filled makes an array of a length, and of copies of one value if there is a second argument.
func filled(n *node, t typ, args []operand) operand {
	length, filler := args[0].to(tUint), func(f *frame) value.Value { return f.zero(t.element()) }
	if len(args) > 1 {
		filler = args[1].to(t.element()).run
	}
	return operand{at: n, typ: t, fresh: true, run: func(f *frame) value.Value {
		v, l := filler(f), f.NewList(nil)
		f.resize(l, length.run(f), v)
		return l
	}}
}

// called runs its arguments from the last to the first, as AngelScript does.
func (fn *function) called(n *node, args []operand, depth int) operand {
	results := map[int]operand{} // What a parameter is copied back as.
	for i, o := range args {
		switch p := fn.params[i]; {
		case p.passing == "out":
			o.mustBeAssignable()
			results[i] = held(n, p.typ, firstSlot+i).to(o.typ)
			args[i].run = func(f *frame) value.Value { return f.zero(p.typ) }
		case p.passing == "inout" && !p.constant:
			if !o.fresh {
				o.mustBeAssignable()
			}
		case p.constant && p.passing != "" || fn.native != nil:
			args[i] = o.to(p.typ)
		default:
			args[i] = o.to(p.typ).owned()
		}
	}
	return operand{at: n, typ: fn.typ, fresh: true, run: func(caller *frame) value.Value {
		f, slots := fn.open(caller)
		var changed place // The string that a method of the library changes.
		for i, o := range slices.Backward(args) {
			if i == 0 && o.typ == tString && fn.params[0].passing == "inout" {
				changed = o.source(caller)
				slots[0] = changed.get()
			} else {
				slots[i] = o.run(caller)
			}
		}
		f.At(&n.Span)
		result := fn.invoke(f, depth)
		if changed.set != nil {
			changed.set(slots[0])
		}
		for i := len(args) - 1; i >= 0 && len(results) > 0; i-- {
			if o, ok := results[i]; ok {
				args[i].locate(caller).set(o.run(f))
			}
		}
		return result
	}}
}
