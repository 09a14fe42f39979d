package runner

import (
	"reflect"
	"sync"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// functionResolver returns what finds the functions that a save names among the
// game's own. It searches the story when it is first asked.
func (g *Game) functionResolver() value.Resolver {
	resolver := sync.OnceValue(func() value.Resolver {
		var functions []*expr.Function
		gatherFunctions(reflect.ValueOf(g.Story.Scripts), &functions)
		return expr.NewResolver(functions, g.ReadyMade)
	})
	return func(r *value.Reference) (value.Value, bool) { return resolver()(r) }
}

// gatherFunctions finds each def and lambda in a part of a story. Nearly any
// field of the model may hold one, so it goes by reflection.
func gatherFunctions(v reflect.Value, into *[]*expr.Function) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return
		}
		switch part := v.Interface().(type) {
		case *diag.Source:
		case interface{ Functions() []*expr.Function }:
			*into = append(*into, part.Functions()...)
		default:
			gatherFunctions(v.Elem(), into)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				gatherFunctions(field, into)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			gatherFunctions(v.Index(i), into)
		}
	case reflect.Map:
		for _, item := range v.Seq2() {
			gatherFunctions(item, into)
		}
	default:
	}
}

// WithDefaults returns a state from a save with the defaults that it lacks. One
// that fails is an error in play if it is ever read.
func (g *Game) WithDefaults(persistent *Persistent, s *State) State {
	m := newMachine(g, persistent)
	m.scratch, m.state = true, s.Snapshot()
	_ = m.applyDefaults()
	return m.state.Snapshot()
}

// Heap returns the heap that holds the value of one of c's replies.
func (c *Checkpoint) Heap(reply Reply) *value.Heap {
	if reply.state != nil {
		return &reply.state.Heap
	}
	return &c.State.Heap
}
