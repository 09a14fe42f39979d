package timeline

import (
	"sort"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// transformObject is the first argument of a `function`: its attributes are the
// properties. No script can spell the name.
const transformObject = "<transform>"

// host lets a timeline's expressions draw from the image's seed rather than
// from the story's generator, and a function reach the state.
type host struct {
	expr.Host
	seed, draws uint64
	state       *State
	heap        *value.Heap
}

func seededThread(base *expr.Thread, seed uint64, state *State) *expr.Thread {
	return &expr.Thread{Heap: base.Heap, Host: &host{Host: base.Host, seed: seed, state: state, heap: base.Heap}}
}

func (h *host) Random() uint64 {
	h.draws++
	return Mix(h.seed, h.draws)
}

func (h *host) Get(name string) (value.Value, bool) {
	attribute, ok := strings.CutPrefix(name, transformObject+".")
	if !ok || h.state == nil {
		return h.Host.Get(name)
	}
	if p, ok := properties[attribute]; ok {
		return h.state.property(p), true
	}
	if attribute == colorProperty && h.state.Color != nil {
		return h.state.Color, true
	}
	return value.None, attribute == colorProperty
}

func (h *host) Set(name string, v value.Value) error {
	attribute, ok := strings.CutPrefix(name, transformObject+".")
	if !ok || h.state == nil {
		return h.Host.Set(name, v)
	}
	if err := h.state.set(attribute, h.heap.Freeze(v)); err != nil {
		return expr.Errorf("ValueError", "%v", err)
	}
	return nil
}

// function hands the state to a function of the story, which returns how soon
// to call it again, or None when it has finished.
type function struct {
	span diag.Span
	f    value.Value
}

// tick is how exactly the end of a function is found.
const tick = time.Second / 200

func (f function) play(r *run, start, until time.Duration, seed uint64) outcome {
	before := r.State
	call := func(elapsed time.Duration) (again time.Duration, over bool) {
		r.State = before
		result, ok := r.call(f.span, f.f, Mix(seed, uint64(elapsed)),
			value.Namespace(transformObject), value.Float(elapsed.Seconds()), value.Float((start + elapsed).Seconds()))
		return Seconds(result), !ok
	}
	if again, over := call(until - start); !over {
		return running(until + again)
	}
	if _, over := call(0); over {
		return finished(start)
	}
	// Nothing is kept between frames, so the moment it finished is searched for.
	ticks := sort.Search(int((until-start)/tick)+1, func(i int) bool {
		_, over := call(time.Duration(i) * tick)
		return over
	})
	elapsed := min(time.Duration(ticks)*tick, until-start)
	call(elapsed)
	return finished(start + elapsed)
}

// call calls a function of the story and reports whether it gave a number.
func (r *run) call(span diag.Span, f value.Value, seed uint64, args ...value.Value) (float64, bool) {
	if r.Fault != nil || !r.spend(callCost) {
		return 0, false
	}
	// The function gets a copy, so that one that fails changes nothing.
	state := r.State
	result, err := seededThread(r.world.Thread(), seed, &state).Call(f, expr.Arguments{Positional: args})
	if err != nil {
		r.Fault = fault(span, err)
		return 0, false
	}
	r.State = state
	return number(result)
}
