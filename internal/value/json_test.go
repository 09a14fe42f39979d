package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/cow"
)

func TestMarshal(t *testing.T) {
	h := new(Heap)
	cycle := h.NewList()
	h.Append(cycle, cycle)
	frozen := setOf(t, h, h.NewFrozenSet(), Int(1))
	for _, c := range []struct {
		value Value
		want  string
	}{
		{Tuple{None, Bool(true), Int(math.MinInt64), Str("a\"\\\n\x00é")}, `[null,true,-9223372036854775808,"a\"\\\n\u0000é"]`},
		{Tuple{Float(7), Float(1e16), Float(math.Copysign(0, -1)), Float(5e-324)}, `[7.0,1e+16,-0.0,5e-324]`},
		{Tuple{Float(math.NaN()), Float(math.Inf(-1))}, `[{"float":"nan"},{"float":"-inf"}]`},
		{Tuple{Range{0, 5, 2}, Namespace("config")}, `[{"range":[0,5,2]},{"namespace":"config"}]`},
		{NewRecord("Solid", Field{"color", Str("#fff")}), `{"record":"Solid","fields":[["color","#fff"]]}`},
		{&Reference{"function", "heal", "ab", Tuple{Int(1)}}, `{"function":"heal","kind":"function","hash":"ab","parts":[1]}`},
		{Tuple{cycle, cycle}, `{"value":[{"list":1},{"list":1}],"objects":[{"list":1,"items":[{"list":1}]}]}`},
		{
			dictOf(t, h, frozen, h.NewIterator(Tuple{Int(1), Int(2)})),
			`{"value":{"dict":1},"objects":[{"dict":1,"items":[{"frozenset":2}],"values":[{"iterator":3}]},` +
				`{"frozenset":2,"items":[1]},{"iterator":3,"items":[2,1]}]}`,
		},
	} {
		if got, err := Marshal(h, c.value); err != nil || string(got) != c.want {
			t.Errorf("got %s, %v, want %s", got, err, c.want)
		}
		other := new(Heap)
		v, err := Unmarshal(other, []byte(c.want))
		if again, _ := Marshal(other, v); err != nil || string(again) != c.want {
			t.Errorf("%s came back as %s, %v", c.want, again, err)
		}
		if d, ok := v.(Dict); ok && other.Find(d, mustKey(t, h, frozen)) == nil {
			t.Error("a frozenset no longer finds its entry")
		}
	}
}

func TestALongChainOfObjectsIsSaved(t *testing.T) {
	h, other := new(Heap), new(Heap)
	var chain Value = None
	for range 20_000 {
		chain = h.NewList(chain)
	}
	data, err := Marshal(h, chain)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Unmarshal(other, data); err != nil || other.objects.Len() != 20_000 {
		t.Errorf("%d objects, %v", other.objects.Len(), err)
	}
}

func TestMarshalRefusesWhatIsPastItsLimits(t *testing.T) {
	var deep Value = None
	for range maxEncodedDepth + 1 {
		deep = Tuple{deep}
	}
	if _, err := Marshal(nil, deep); !errors.Is(err, ErrTooDeep) {
		t.Errorf("a deep tuple: %v", err)
	}
	w := writer{Encoder: NewEncoder(Init{}), budget: 1000}
	if w.value(doubled(), 0); !errors.Is(w.err, ErrTooLarge) {
		t.Errorf("a wide tuple: %v", w.err)
	}
}

var damaged = []struct{ data, want string }{
	{``, "EOF"},
	{`1 2`, "more after its end"},
	{`9223372036854775808`, "does not fit in 64 bits"},
	{`1e999`, "too large for a float"},
	{`{"float":"pi"}`, "is not a float"},
	{`{"range":[0,5,0]}`, "a step that is not 0"},
	{`{"record":"R","fields":[1]}`, "needs a name and a value"},
	{`{"socket":1}`, "type is unknown"},
	{`{"list":1}`, "list 1 has no contents"},
	{`{"objects":[]}`, "without a value"},
	{`{"value":{"dict":1},"objects":[{"list":1,"items":[]}]}`, "dict 1 has no contents"},
	{`{"value":1,"objects":[{"list":1,"items":[]},{"list":1,"items":[]}]}`, "given twice"},
	{`{"value":1,"objects":[{"dict":1,"items":[1],"values":[]}]}`, "1 keys and 0 values"},
	{`{"value":1,"objects":[{"set":1,"items":[{"set":1}]}]}`, "unhashable type: 'set'"},
	{`{"value":1,"objects":[{"frozenset":1,"items":[{"frozenset":1}]}]}`, "nested more than"},
	{`{"value":1,"objects":[{"list":1,"splice":[0,9],"items":[]}]}`, "outside its list"},
	{strings.Repeat("[", 500) + strings.Repeat("]", 500), "nested more than"},
}

func TestUnmarshalRefusesDamage(t *testing.T) {
	for _, c := range damaged {
		h := new(Heap)
		if _, err := Unmarshal(h, []byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) || h.objects.Len() > 0 {
			t.Errorf("%.60s: got %v and %d objects, want %q and none", c.data, err, h.objects.Len(), c.want)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	for _, c := range damaged {
		f.Add([]byte(c.data))
	}
	f.Add([]byte(`{"value":[{"dict":1},{"function":"f","kind":"function","parts":[{"cell":3}]}],"objects":[` +
		`{"dict":1,"from":["a",[0,1]],"edited":true,"merge":true,"items":[[{"frozenset":2}]],"values":[{"dict":1}]},` +
		`{"frozenset":2,"items":[1.5,"x"]},{"cell":3,"items":[{"record":"R","fields":[["a",null]]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		g := newGame()
		g.variables.Set("a", g.heap.NewList(g.heap.NewDict()))
		g = g.snapshot()
		var whole struct{ Objects json.RawMessage }
		if json.Unmarshal(data, &whole) == nil {
			d := NewDecoder(&g.snapshot().heap, g.init(), nil)
			for i := 0; i < 2 && d.Objects(whole.Objects) == nil; i++ {
				d.heap.Snapshot()
			}
		}

		h, other := new(Heap), new(Heap)
		v, err := Unmarshal(h, data)
		if err != nil {
			return
		}
		first, err := Marshal(h, v)
		if err != nil {
			t.Fatalf("what was read cannot be written: %v", err)
		}
		v, err = Unmarshal(other, first)
		if second, _ := Marshal(other, v); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("%s came back as %s, %v", first, second, err)
		}
	})
}

// game is the part of a story's state that holds values.
type game struct {
	heap      Heap
	variables cow.Map[Value]
}

func newGame() *game { return new(game) }

func (g *game) snapshot() *game { return &game{g.heap.Snapshot(), g.variables.Snapshot()} }
func (g *game) init() Init      { return Init{&g.heap, g.variables.All()} }

func (g *game) get(name string) Value {
	v, _ := g.variables.Get(name)
	return v
}

// picture is the same for two games only if their values and aliases are.
func (g *game) picture(t *testing.T) string {
	t.Helper()
	var all Tuple
	for name, v := range g.variables.All() {
		all = append(all, Str(name), v)
	}
	data, err := Marshal(&g.heap, all)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// reload saves checkpoints that descend from one set of definitions, and loads
// them over another. It also returns the size of each one's objects.
func reload(t *testing.T, saved, loaded *game, checkpoints ...*game) (restored []*game, sizes []int) {
	t.Helper()
	g, last := loaded.snapshot(), saved
	e, d := NewEncoder(saved.init()), NewDecoder(&g.heap, loaded.init(), nil)
	for _, c := range checkpoints {
		var changes []cow.Change[json.RawMessage]
		for change := range c.variables.Changes(last.variables) {
			data, err := e.Value(change.Value)
			if err != nil {
				t.Fatal(err)
			}
			changes = append(changes, cow.Change[json.RawMessage]{Key: change.Key, Value: data})
		}
		objects, err := e.Objects(&c.heap)
		if err := errors.Join(err, d.Objects(objects)); err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			v, err := d.Value(change.Value)
			if err != nil {
				t.Fatal(err)
			}
			g.variables.Set(change.Key, v)
		}
		restored, sizes, last = append(restored, g.snapshot()), append(sizes, len(objects)), c
	}
	return restored, sizes
}

// editAtRandom makes one change to the objects, or to the variables that hold them.
func editAtRandom(t *testing.T, random *rand.Rand, g *game, objects []Object) []Object {
	h := &g.heap
	pick := func() Object { return objects[random.IntN(len(objects))] }
	v := []Value{Int(random.IntN(3)), Float(random.IntN(3)), Str("s"), pick(), Tuple{pick()}}[random.IntN(5)]
	key := mustKey(t, h, []Value{Int(random.IntN(60)), Float(random.IntN(60)), Str("k"), Tuple{None}}[random.IntN(4)])
	switch random.IntN(12) {
	case 0:
		members, _ := h.Items(Range{0, 40, 1})
		made := []Object{h.NewList(members...), dictOf(t, h, slices.Concat(members, members[1:], members[:1])...), setOf(t, h, h.NewSet(), members...), h.NewCell()}
		return append(objects, made[random.IntN(len(made))])
	case 1:
		g.variables.Set(string('a'+rune(random.IntN(8))), v)
		return objects
	}
	switch o := pick().(type) {
	case List:
		n, _ := h.Len(o)
		start := random.IntN(n + 1)
		h.Splice(o, start, min(start+random.IntN(2), n), Tuple{v, v}[:random.IntN(3)]...)
	case Cell:
		h.Store(o, v)
	case Keyed:
		if _, isSet := o.(Set); isSet {
			v = None
		}
		if h.Put(o, key, v); random.IntN(4) == 0 {
			h.Remove(o, key)
		}
	}
	return objects
}

func TestCheckpointsSurviveJSON(t *testing.T) {
	for seed := range uint64(40) {
		random, g := rand.New(rand.NewPCG(seed, 0)), newGame()
		objects := []Object{numbers(&g.heap, 40)}
		g.variables.Set("first", objects[0])
		for range 60 {
			objects = editAtRandom(t, random, g, objects)
		}
		defined := g.snapshot()
		var checkpoints []*game
		for range 30 {
			for range random.IntN(12) {
				objects = editAtRandom(t, random, g, objects)
			}
			checkpoints = append(checkpoints, g.snapshot())
		}
		restored, _ := reload(t, defined, defined, checkpoints...)
		for i, c := range checkpoints {
			if got, want := restored[i].picture(t), c.picture(t); got != want {
				t.Fatalf("seed %d, checkpoint %d:\n got %s\nwant %s", seed, i, got, want)
			}
		}
	}
}

func TestASaveMeetsChangedDefinitions(t *testing.T) {
	define := func(damage Int, quests ...Value) *game {
		g := newGame()
		h := &g.heap
		numbers(h, int64(damage))
		list := h.NewList()
		for _, name := range quests {
			h.Append(list, h.NewList(name))
		}
		g.variables.Set("quests", list)
		g.variables.Set("weapons", dictOf(t, h, Str("sword"), h.NewList(damage)))
		g.variables.Set("log", h.NewList(damage))
		return g.snapshot()
	}
	sword := func(g *game) Value { return g.heap.Find(g.get("weapons").(Dict), mustKey(t, nil, Str("sword"))) }
	first := define(3, Str("ferry"))
	g := first.snapshot()
	g.variables.Set("held", sword(g))
	g.variables.Set("quest", g.heap.Index(g.get("quests").(List), 0))
	g.heap.Append(g.get("log").(List), Str("met Ada"))

	restored, _ := reload(t, first, define(5, Str("prologue"), Str("ferry")), g.snapshot())
	g = restored[0]
	if !Identical(g.get("held"), sword(g)) {
		t.Error("the alias of a constant came back as a copy")
	}
	wantRepr(t, &g.heap, g.get("held"), "[5]")
	wantRepr(t, &g.heap, g.get("log"), "[3, 'met Ada']")
	wantRepr(t, &g.heap, g.get("quest"), "['ferry']")
	wantRepr(t, &g.heap, g.get("quests"), "[['prologue'], ['ferry']]")
}

func TestASavedCheckpointHoldsOnlyWhatChanged(t *testing.T) {
	g := newGame()
	list, flags := numbers(&g.heap, 10_000), g.heap.NewDict()
	for i := range Int(5000) {
		g.heap.Put(flags, mustKey(t, nil, i), Bool(false))
	}
	g.variables.Set("both", Tuple{list, flags})
	checkpoints := []*game{g.snapshot()}
	for _, edit := range []func(h *Heap){
		func(*Heap) {},
		func(h *Heap) { h.Append(list, None) },
		func(h *Heap) { h.SetIndex(list, 5000, None) },
		func(h *Heap) { h.Splice(list, 0, 1) },
		func(h *Heap) { h.Put(flags, mustKey(t, nil, Int(7)), Bool(true)) },
	} {
		edit(&g.heap)
		checkpoints = append(checkpoints, g.snapshot())
	}
	restored, sizes := reload(t, newGame(), newGame(), checkpoints...)
	if sizes[1] != 0 || slices.Max(sizes[1:]) > 80 {
		t.Errorf("the checkpoints take %v bytes", sizes)
	}
	if restored[len(restored)-1].picture(t) != g.picture(t) {
		t.Error("the last checkpoint came back changed")
	}
}

func BenchmarkMarshal(b *testing.B) {
	h := new(Heap)
	list := numbers(h, 10_000)
	for b.Loop() {
		if _, err := Marshal(h, list); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkUnmarshal(b *testing.B) {
	h := new(Heap)
	data, _ := Marshal(h, numbers(h, 10_000))
	for b.Loop() {
		if _, err := Unmarshal(new(Heap), data); err != nil {
			b.Fatal(err)
		}
	}
}
