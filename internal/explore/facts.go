package explore

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// fact is something that a story reads: a variable, the visits to a label, the text
// typed at an input.
type fact struct {
	id   int
	name string
	// varies is set once two states may differ in it. Most facts are constants.
	varies atomic.Bool
}

// facts numbers the facts of a game as they are met. It is safe for concurrent use.
type facts struct {
	mu     sync.Mutex
	byName map[string]*fact
	all    []*fact
}

func (t *facts) named(name string) *fact {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.byName[name]
	if f == nil {
		f = &fact{id: len(t.all), name: name}
		f.varies.Store(strings.Contains(name, " ") || runner.Outlives(name))
		t.byName[name], t.all = f, append(t.all, f)
	}
	return f
}

// uses is how one passage depends on the state that it starts from.
type uses struct {
	needs []*fact // Their values decided something.
	types []*fact // They were only shown or added to, which cannot fail but by type.
	// writes is what it assigned, each with the facts that it was worked out from.
	writes []assignment
}

type assignment struct {
	to   *fact
	from []*fact
}

// tracker works out the uses of the passage being played.
type tracker struct {
	facts *facts
	known map[string]*fact // Spares the lock.

	needs, types map[*fact]bool
	writes       map[*fact][]*fact

	// Of the statement that is running:
	idle    bool    // It decides nothing by the scalars that it reads,
	sources []*fact // which come from these.
	// repeating counts down to the end of a statement that is running again, whose
	// assignments may be replaced by what a screen has made of them since.
	repeating int
}

func newTracker(all *facts) *tracker {
	return &tracker{
		facts: all, known: map[string]*fact{},
		needs: map[*fact]bool{}, types: map[*fact]bool{}, writes: map[*fact][]*fact{},
	}
}

func (t *tracker) begin(midway bool) {
	clear(t.needs)
	clear(t.types)
	clear(t.writes)
	t.idle, t.sources, t.repeating = false, t.sources[:0], 0
	if midway {
		t.repeating = 2
	}
}

func (t *tracker) statement(idle bool) {
	t.idle, t.sources, t.repeating = idle, t.sources[:0], max(t.repeating-1, 0)
}

func (t *tracker) fact(name string, v value.Value) *fact {
	f := t.known[name]
	if f == nil {
		f = t.facts.named(name)
		t.known[name] = f
		if canChange(v) {
			f.varies.Store(true)
		}
	}
	return f
}

func (t *tracker) read(name string, v value.Value) {
	if !t.idle || !isInert(v) {
		// A list may be indexed by what was read before it, and a function given it.
		for _, source := range t.sources {
			t.needs[source] = true
		}
		t.idle, t.sources = false, t.sources[:0]
		t.need(name, v)
		return
	}
	f := t.fact(name, v)
	if from, written := t.writes[f]; written {
		t.sources = append(t.sources, from...)
	} else {
		t.types[f], t.sources = true, append(t.sources, f)
	}
}

func (t *tracker) show(name string, v value.Value) {
	f := t.fact(name, v)
	if _, written := t.writes[f]; !written {
		t.types[f] = true
	}
}

func (t *tracker) need(name string, v value.Value) {
	f := t.fact(name, v)
	from, written := t.writes[f]
	if !written {
		t.needs[f] = true
	}
	for _, source := range from {
		t.needs[source] = true
	}
}

func (t *tracker) wrote(name string) {
	f := t.fact(name, nil)
	if !f.varies.Load() {
		f.varies.Store(true)
	}
	if t.repeating == 0 {
		from := slices.Clone(t.sources)
		slices.SortFunc(from, func(a, b *fact) int { return a.id - b.id })
		t.writes[f] = slices.Compact(from)
	}
}

// digest is the same for passages with the same uses.
func (t *tracker) digest() (sum uint64) {
	for f := range t.needs {
		sum += mix(1, uint64(f.id))
	}
	for f := range t.types {
		sum += mix(2, uint64(f.id))
	}
	for f, from := range t.writes {
		h := mix(3, uint64(f.id))
		for _, source := range from {
			h = mix(h, uint64(source.id))
		}
		sum += h
	}
	return sum
}

func (t *tracker) uses() *uses {
	u := &uses{needs: slices.Collect(maps.Keys(t.needs)), types: slices.Collect(maps.Keys(t.types))}
	for f, from := range t.writes {
		u.writes = append(u.writes, assignment{f, from})
	}
	return u
}

// mix hashes one more number into h.
func mix(h, n uint64) uint64 {
	z := h*0xD6E8FEB86659FD93 + (n+1)*0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func isScalar(v value.Value) bool {
	switch v.(type) {
	case value.NoneType, value.Bool, value.Int, value.Float, value.Str:
		return true
	}
	return false
}

// isInert reports whether reading a value cannot make other values matter.
func isInert(v value.Value) bool {
	switch v.(type) {
	case *value.Record, value.Namespace:
		return true
	}
	return isScalar(v)
}

// canChange reports whether a value holds anything that can be changed in place.
func canChange(v value.Value) bool {
	const mostParts = 10_000
	pending := []value.Value{v}
	for i := 0; i < len(pending); i++ {
		if len(pending) > mostParts {
			return true
		}
		switch part := pending[i].(type) {
		case value.Object:
			return true
		case value.Tuple:
			pending = append(pending, part...)
		case *value.Record:
			for _, f := range part.Fields {
				pending = append(pending, f.Value)
			}
		case value.Function:
			pending = append(pending, part.Reference().Parts...)
		}
	}
	return false
}
