// Package angelscript compiles a game's object scripts, which are written in the subset of
// AngelScript that docs/object-scripts.md describes.
//
// Each expression is checked and becomes a closure that runs on the built-in evaluator's
// [expr.Core], so it has the heap, the budget and the errors of any other code in a story.
package angelscript

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// IsScript reports whether a file is an object script, by its name.
func IsScript(file string) bool { return strings.EqualFold(path.Ext(file), ".as") }

// maxSize bounds the bytes of all the scripts, and so the memory that compiling takes.
const maxSize = 1 << 20

// Load compiles all the scripts among a game's files as one program.
func Load(files *assets.Assets) (runner.Scripts, diag.List) {
	var sources []*diag.Source
	var faults diag.List
	size := 0
	for _, file := range files.Paths() {
		if !IsScript(file) {
			continue
		}
		if source, fault := diag.Read(files, file); source == nil {
			faults.Add(fault)
		} else if size += len(source.Text); size > maxSize {
			return runner.Scripts{}, diag.List{diag.Errorf(diag.File(file), codeSyntax, "a game's object scripts may hold %d MB in all", maxSize>>20)}
		} else {
			sources = append(sources, source)
		}
	}
	if len(sources) == 0 || len(faults) > 0 {
		return runner.Scripts{}, faults
	}
	return compile(sources...)
}

type compiler struct {
	functions map[string][]*function
	methods   map[typ]map[string][]*function
	handlers  map[string]*function
	enums     map[string]bool
	variables map[string]bool // The story's, that the scripts name.
	nodes     int             // Expressions compiled so far.
	faults    diag.List
	scripts   runner.Scripts
	context
}

// context is where in a function the compiler is.
type context struct {
	function              *function
	scopes                []map[string]operand // The globals first.
	depth                 int
	mayBreak, mayContinue bool
}

func compile(sources ...*diag.Source) (runner.Scripts, diag.List) {
	c := &compiler{
		functions: map[string][]*function{}, methods: map[typ]map[string][]*function{}, handlers: map[string]*function{},
		enums: map[string]bool{}, variables: map[string]bool{},
		scripts: runner.Scripts{Functions: map[string]runner.Routine{}, Handlers: map[string]runner.Routine{}},
		context: context{scopes: []map[string]operand{{}}},
	}
	var declarations []*node
	for _, source := range append([]*diag.Source{diag.NewSource("", prelude)}, sources...) {
		parsed, faults := parse(source)
		declarations, c.faults = append(declarations, parsed...), append(c.faults, faults...)
	}
	if len(c.faults) > 0 { // What was passed over would be missed everywhere.
		return runner.Scripts{}, c.faults
	}
	c.addLibrary()
	c.scripts.Texts = nil
	each := func(f form, work func(*node)) {
		for _, n := range declarations {
			if outer := c.context; n != nil && n.form == f && len(c.faults) < maxFaults {
				attempt(&c.faults, func() { work(n) })
				c.context = outer
			}
		}
	}
	defined := map[*node]*function{}
	each(enumForm, func(n *node) { c.enums[n.text] = true })
	each(functionForm, func(n *node) { defined[n] = c.addFunction(n) })
	if len(c.faults) > 0 {
		return runner.Scripts{}, c.faults
	}
	each(enumForm, c.addEnum)
	each(variablesForm, c.addGlobals)
	each(functionForm, func(n *node) { c.define(defined[n]) })
	each(eventForm, c.addHandler)
	c.findJumps()
	c.scripts.Variables = slices.Sorted(maps.Keys(c.variables))
	return c.scripts, c.faults
}

// known returns a type that values can have. An enum is an int.
func (c *compiler) known(n *node, t typ) typ {
	base := strings.TrimRight(string(t), "[]")
	switch {
	case c.enums[base]:
		return tInt + t[len(base):]
	case slices.Contains(typeNames, base):
		return t
	case base == "Object":
		refuse(n.Span, codeType, "an Object is used through a handle; write Object@")
	case strings.HasSuffix(base, "@"):
		refuse(n.Span, codeUnsupported, "only an Object has handles; take the @ off %s, and pass an array with &inout to share it", base)
	case t == tVoid, t == tNull, t == tAuto:
		refuse(n.Span, codeType, "%s needs a type, which %s does not give", n.text, t)
	}
	panic(unknown(n, base, typeNames, "there is no type %q in object scripts", base))
}

func (c *compiler) addFunction(n *node) *function {
	fn := &function{node: n, params: n.parts[1:]}
	if n.typ != tVoid {
		n.typ = c.known(n, n.typ)
	}
	for i, p := range fn.params {
		if p.typ = c.known(p, p.typ); p.passing == "inout" && !p.typ.isArray() {
			refuse(p.Span, codeType, "only an array can be shared with a function; write &in or &out")
		} else if i > 0 && fn.params[i-1].optional() && !p.optional() {
			refuse(p.Span, codeType, "a parameter after one with a default needs one too")
		}
	}
	others := slices.DeleteFunc(c.functions[n.text], func(other *function) bool {
		return other.native != nil && (other.signature() == fn.signature() || other.typ == "T")
	})
	c.functions[n.text] = others
	if i := slices.IndexFunc(others, func(other *function) bool { return other.signature() == fn.signature() }); i >= 0 {
		panic(refusal{diag.Errorf(n.Span, codeName, "%s is defined twice", fn.signature()).Note(others[i].Span, "it is first defined here")})
	}
	c.functions[n.text] = append(others, fn)
	c.scripts.Functions[n.text] = entry(slices.DeleteFunc(slices.Clone(c.functions[n.text]), func(f *function) bool { return f.native != nil }))
	return fn
}

func (c *compiler) addDefaults(fn *function) {
	fn.defaults = make([]func(*frame) value.Value, len(fn.params))
	for i, p := range fn.params {
		if p.optional() && fn.native != nil {
			fn.defaults[i] = c.given(p.parts[0], p.typ).run // It has no place in a file.
		} else if p.optional() {
			fn.defaults[i] = c.full(p, func() operand { return c.given(p.parts[0], p.typ) })
		}
	}
}

// define compiles a function's body.
func (c *compiler) define(fn *function) {
	c.function, fn.slots = fn, firstSlot
	c.addDefaults(fn)
	c.scopes = append(slices.Clip(c.scopes), map[string]operand{})
	for _, p := range fn.params {
		c.reserve(p)
		c.declare(p, p.typ, nil)
	}
	fn.body = sequence(c.statements(fn.parts[0].parts))
	if fn.typ != tVoid && !returns(fn.parts[0]) {
		refuse(fn.Span, codeType, "%s can reach its end without returning %s", fn.text, fn.typ.described())
	}
}

func (c *compiler) addEnum(n *node) {
	next := value.Value(value.Int(0))
	for _, member := range n.parts {
		if c.reserve(member); member.optional() {
			next = c.first(member).constant
		}
		if next == nil {
			refuse(member.Span, codeType, "the value of %s must be a constant", member.text)
		}
		o := constant(member, tInt, next)
		c.scopes[0][member.text], c.scopes[0][n.text+"::"+member.text], next = o, o, wrap(tInt, whole(next)+1)
	}
}

func (c *compiler) addGlobals(all *node) {
	for _, n := range all.parts {
		c.reserve(n)
		first := c.first(n)
		// The type is in the name, so that an old save never gives a variable a value of another.
		name := "_script:" + n.text + ":" + string(first.typ)
		c.bind(n, first.constant, located(n, first.typ, func(f *frame) place { return f.variable(name, first.typ) }))
		if !n.constant || first.constant == nil {
			c.scripts.Globals = append(c.scripts.Globals, runner.Routine{Name: name, Span: n.Span, Call: command(func(f *frame, _ expr.Arguments) value.Value {
				return f.kept(first.run(f))
			})})
		}
	}
}

func (c *compiler) addHandler(n *node) {
	object, event, _ := strings.Cut(n.text, ".")
	fn, known := &function{node: n}, objectEvents
	if n.typ = tVoid; object == runner.Novel {
		known = append([]string{runner.OnInit}, known...)
	}
	if !slices.Contains(known, event) {
		panic(unknown(n, event, known, "%s has no event %q", object, event))
	} else if other, taken := c.scripts.Handlers[n.text]; taken {
		panic(refusal{diag.Errorf(n.Span, codeName, "%s has two handlers", n.text).Note(other.Span, "the first is here")})
	}
	if event != runner.OnInit {
		fn.params = append(fn.params, &node{text: "sender", typ: tHandle})
	}
	if event == runner.OnUpdate {
		fn.params = append(fn.params, &node{text: "elapsed", typ: tFloat})
	}
	c.define(fn)
	c.handlers[n.text], c.scripts.Handlers[n.text] = fn, entry([]*function{fn})
}

func command(code func(*frame, expr.Arguments) value.Value) runner.Command {
	return func(t *expr.Thread, args expr.Arguments) (value.Value, error) {
		return t.Run(func(core *expr.Core) value.Value {
			return code(&frame{Core: core, slots: make([]value.Value, firstSlot)}, args)
		})
	}
}

// entry returns some overloads as the story calls them, which chooses one by the values that it gives.
func entry(overloads []*function) runner.Routine {
	r := runner.Routine{Name: overloads[0].text, Span: overloads[0].Span, Least: impossible}
	for _, fn := range overloads {
		required := slices.IndexFunc(append(slices.Clip(fn.params), nil), func(p *node) bool { return p == nil || p.optional() })
		r.Least, r.Most = min(r.Least, required), max(r.Most, len(fn.params))
	}
	r.Call = command(func(caller *frame, args expr.Arguments) value.Value {
		frames := map[*function]*frame{}
		best := cheapest(overloads, func(fn *function) (total int) {
			frames[fn], total = fn.admit(caller, args)
			return total
		})
		if len(best) != 1 {
			var given []string
			for _, v := range args.Positional {
				given = append(given, v.Type())
			}
			for _, k := range args.Keywords {
				given = append(given, k.Name+"="+k.Value.Type())
			}
			caller.fail("TypeError", "%s", unmatched(overloads, best, given))
		}
		return caller.release(best[0].invoke(frames[best[0]], 0), best[0].typ)
	})
	return r
}

// admit returns a frame with the story's arguments in it, and the cost of converting them.
func (fn *function) admit(caller *frame, args expr.Arguments) (*frame, int) {
	var names []string
	for _, p := range fn.params {
		names = append(names, cmp.Or(p.text, "_")+"?")
	}
	given, err := args.Bind(fn.text, names...)
	if err != nil {
		return nil, impossible
	}
	f, slots := fn.open(caller)
	total := 0
	for i, p := range fn.params {
		cost := 0
		if given[i] != nil {
			slots[i], cost = f.admit(given[i], p.typ)
		} else if !p.optional() {
			cost = impossible
		}
		total = min(total+cost, impossible)
	}
	return f, total
}
