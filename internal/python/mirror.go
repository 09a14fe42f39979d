package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// mirror is an object that the worker has a copy of.
type mirror struct {
	object  value.Object
	number  int64
	version value.Version // That the copy has.
	// lasting marks one from the definitions. Code may hold it, as a class holds its
	// attributes, so it is kept up to date rather than forgotten.
	lasting bool
	defined value.Version // That the definitions left.
}

// mirrors is what the worker has been shown.
type mirrors struct {
	byObject  map[value.Object]*mirror
	byNumber  map[int64]*mirror
	last      int64
	variables map[string]value.Value   // Nil for a name that is not there.
	lent      map[string]*expr.Builtin // Those that no name finds, such as a drag's methods.
	limit     int                      // How many may gather before they are forgotten; 0 until known.
	spoiled   bool                     // The worker has changes that were not taken.
}

// spareMirrors is how much garbage the worker may have to look through.
const spareMirrors = 512

func (ms *mirrors) add(o value.Object, number int64) *mirror {
	m := &mirror{object: o, number: number}
	ms.byObject[o], ms.byNumber[number] = m, m
	return m
}

// update returns a message that brings the worker to the state of a thread, and gives
// it a value.
//
// States that have gone separate ways give one handle to different objects. So when an
// object made in play is not as the worker has it, all such are forgotten, unless a
// running block may be holding them.
func (s *Session) update(t *expr.Thread, running bool, v value.Value) message {
	var out message
	e := encoder{Session: s, heap: t.Heap}
	changed := func(m *mirror) bool { return t.Heap.Version(m.object) != m.version }
	if !running && s.sealed {
		s.limit = cmp.Or(s.limit, 2*len(s.byNumber)+spareMirrors)
		out.Forget = s.spoiled || len(s.byNumber)+len(s.lent) > s.limit
		for _, m := range s.byNumber {
			out.Forget = out.Forget || !m.lasting && changed(m)
		}
	}
	if out.Forget {
		maps.DeleteFunc(s.byNumber, func(_ int64, m *mirror) bool { return !m.lasting })
		maps.DeleteFunc(s.byObject, func(_ value.Object, m *mirror) bool { return !m.lasting })
		clear(s.variables)
		clear(s.lent)
		s.spoiled, s.limit = false, 0
	}
	for _, m := range s.byNumber {
		mayHoldForgotten := out.Forget && m.version != m.defined
		if (mayHoldForgotten || changed(m)) && t.Heap.Version(m.object) != (value.Version{}) {
			e.unsent = append(e.unsent, m)
		}
	}
	for name, had := range s.variables {
		// Looking at a persistent variable would count as using it.
		if strings.HasPrefix(name, "persistent.") || !value.Identical(had, variable(t, name)) {
			out.Stale = append(out.Stale, name)
			delete(s.variables, name)
		}
	}
	out.Value = e.value(v)
	out.Objects = e.objects()
	return out
}

// variable returns what a name means to a block, or nil.
func variable(t *expr.Thread, name string) value.Value {
	if v, ok := t.Host.Get(name); ok {
		return v
	}
	if v, ok := expr.Library(name); ok {
		return v
	}
	return nil
}

// take makes the worker's changes to a thread's state, and returns its message's value.
func (s *Session) take(t *expr.Thread, in *message) (value.Value, error) {
	d := decoder{Session: s, heap: t.Heap}
	result := d.value(in.Value)
	name := func(change []any) string { return field[string](&d, change, 0) }
	slices.SortFunc(in.Variables, func(a, b []any) int { return cmp.Compare(name(a), name(b)) })
	for _, change := range in.Variables {
		var err error
		if v := d.from(change, 1); len(v) > 0 {
			s.variables[name(change)], err = v[0], t.Host.Set(name(change), v[0])
		} else {
			s.variables[name(change)], err = nil, t.Host.Delete(name(change))
		}
		d.err = cmp.Or(d.err, err)
	}
	d.objects(in.Objects)
	if d.err != nil {
		s.discard(in)
	}
	return result, d.err
}

// discard leaves the worker's changes untaken, to be undone by the next update.
func (s *Session) discard(in *message) {
	d := decoder{}
	s.spoiled = true
	for _, change := range in.Variables {
		s.variables[field[string](&d, change, 0)] = nil
	}
	for _, wire := range in.Objects {
		if m := s.byNumber[d.integer(wire, 1)]; m != nil {
			m.version = value.Version{}
		}
	}
}
