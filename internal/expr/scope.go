package expr

import "slices"

// variable is a local of a function or a comprehension.
type variable struct {
	name     string
	slot     int
	assigned bool      // It is more than a parameter, so closures must share it.
	outer    *variable // What it stands for in the enclosing function.
}

// root returns the variable in the function that owns it.
func (v *variable) root() *variable {
	for v.outer != nil {
		v = v.outer
	}
	return v
}

type scopeKind uint8

const (
	topScope scopeKind = iota
	functionScope
	comprehensionScope // Its variables have slots in the enclosing frame.
)

// scope gathers the names in a piece of source while it is parsed. They are
// resolved at the end, since a later assignment makes a name local.
type scope struct {
	kind     scopeKind
	parent   *scope
	children []*scope
	function *Function // Of a function scope.
	uses     []*nameNode
	bound    map[string]*variable
	declared map[string]string // To "global" or "nonlocal".
	slots    int
	globals  []string
	isGlobal map[string]bool
}

func (s *scope) open(kind scopeKind) *scope {
	child := &scope{kind: kind, parent: s}
	s.children = append(s.children, child)
	return child
}

// scopeMark is how far a scope had got at some point of the source.
type scopeMark struct{ uses, children int }

func (s *scope) mark() scopeMark { return scopeMark{len(s.uses), len(s.children)} }

// openAt opens a comprehension that turns out to have begun at m.
func (s *scope) openAt(m scopeMark) *scope {
	uses, children := slices.Clone(s.uses[m.uses:]), slices.Clone(s.children[m.children:])
	s.uses, s.children = s.uses[:m.uses], s.children[:m.children]
	child := s.open(comprehensionScope)
	child.uses, child.children = uses, children
	for _, moved := range children {
		moved.parent = child
	}
	return child
}

// frame returns the scope that holds the slots of s.
func (s *scope) frame() *scope {
	for s.kind == comprehensionScope {
		s = s.parent
	}
	return s
}

func (s *scope) bind(name string) *variable {
	if s.bound[name] == nil {
		put(&s.bound, name, &variable{name: name, slot: -1})
	}
	return s.bound[name]
}

func put[V any](m *map[string]V, key string, v V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = v
}

func (s *scope) giveSlot(v *variable) *variable {
	if v.slot < 0 {
		frame := s.frame()
		v.slot = frame.slots
		frame.slots++
	}
	return v
}

// find returns the local that name means in s, or nil for a global, and
// whether a global statement says so.
func (s *scope) find(name string) (v *variable, declaredGlobal bool) {
	declared := s.declared[name]
	if s.kind == topScope || declared == "global" {
		return nil, declared == "global"
	}
	if v := s.bound[name]; v != nil && (declared == "" || v.outer != nil) {
		return s.giveSlot(v), false
	}
	v, declaredGlobal = s.parent.find(name)
	if v == nil || s.kind == comprehensionScope {
		return v, declaredGlobal
	}
	free := s.giveSlot(&variable{name: name, slot: -1, outer: v})
	put(&s.bound, name, free)
	s.function.free = append(s.function.free, free)
	return free, false
}

func (s *scope) resolve(u *unit) {
	for _, n := range s.uses {
		n.local, n.global = s.find(n.name)
		switch {
		case n.local == nil && s.declared[n.name] == "nonlocal":
			refuse(n.Span, "no binding for nonlocal '%s' found", n.name)
		case n.local == nil && !n.optional:
			s.useGlobal(n.name)
		case s.declared[n.name] == "nonlocal":
			n.local.root().assigned = true
		}
	}
	for name, declared := range s.declared {
		if declared == "global" && s.bound[name] != nil {
			u.exported = append(u.exported, name)
		}
	}
	for _, child := range s.children {
		child.resolve(u)
	}
	if f := s.function; f != nil {
		f.slots, f.globals, f.hash = s.slots, s.globals, f.sourceHash()
		f.variables = s.bound
		u.functions = append(u.functions, f)
	}
}

func (s *scope) useGlobal(name string) {
	for ; s != nil && !s.isGlobal[name]; s = s.parent {
		put(&s.isGlobal, name, true)
		s.globals = append(s.globals, name)
	}
}

// finish resolves the top scope and all within it.
func (s *scope) finish() *unit {
	if len(s.uses) == 0 && len(s.children) == 0 {
		return nil
	}
	u := new(unit)
	s.resolve(u)
	u.slots, u.names = s.slots, s.globals
	for name := range s.bound {
		put(&u.assigned, name, true)
	}
	return u
}
