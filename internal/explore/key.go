package explore

import (
	"encoding/binary"
	"hash/maphash"
	"math"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// key is the same for states from which the story goes the same ways. At 128 bits,
// it is the same for no others.
type key [2]uint64

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// trait is the value of a relevant fact, by which unusual states are picked out.
type trait struct {
	fact     int32
	isNumber bool
	bits     uint64 // Of the number as a float, or else a hash.
}

// keyer works out keys.
type keyer struct {
	view   *runner.View // Nobody watches it.
	data   []byte
	held   value.Tuple // The values that are no scalars, which may share their parts.
	traits []trait

	readsChoices bool
}

// of returns the key of a runner's state. Its error is a value that cannot be compared.
func (k *keyer) of(r *runner.Runner, relevant []relevant, t *trail) (key, error) {
	in, state := r.Interaction(), r.State()
	k.data, k.traits = k.data[:0], k.traits[:0]
	k.number(uint64(in.Kind), uint64(state.At), uint64(in.Length))
	k.text(in.Default, in.Allow, in.Exclude, in.Screen)
	for _, choice := range in.Choices {
		if k.text(choice.ID); k.readsChoices || choice.ID == "" {
			k.text(choice.Text)
		}
	}
	earlier, replies := r.Midway()
	for _, reply := range replies {
		k.value(reply.Value)
	}
	if earlier != nil {
		for nth := earlier[0].Draws(seed); nth < state.Draws(seed); nth++ {
			k.number(uint64(t.outcome(nth)))
		}
	}
	err := k.state(state, relevant, in.Kind == runner.Ended)
	traits := len(k.traits)
	for i := 0; i < len(earlier) && err == nil; i++ {
		err = k.state(earlier[i], relevant, false)
	}
	k.traits = k.traits[:traits]
	return key{maphash.Bytes(keySeeds[0], k.data), maphash.Bytes(keySeeds[1], k.data)}, err
}

func (k *keyer) state(s *runner.State, relevant []relevant, over bool) error {
	k.view.Look(s)
	heap := k.view.Thread().Heap
	for _, f := range relevant {
		v := k.view.Fact(f.name)
		if !f.byValue && isScalar(v) {
			k.text(v.Type())
			continue
		}
		from := len(k.data)
		k.value(v)
		if n, ok := value.Number(v); ok {
			k.traits = append(k.traits, trait{int32(f.id), true, math.Float64bits(n)})
		} else if isScalar(v) {
			k.traits = append(k.traits, trait{int32(f.id), false, maphash.Bytes(keySeeds[0], k.data[from:])})
		} else if size, ok := heap.Len(v); ok {
			k.traits = append(k.traits, trait{int32(f.id), true, math.Float64bits(float64(size))})
		}
	}
	if !over {
		k.surroundings(s)
	}
	if len(k.held) == 0 {
		return nil
	}
	data, err := value.Marshal(heap, k.held)
	k.data, k.held = append(k.data, data...), k.held[:0]
	return err
}

// surroundings adds the calls and the screens, which always matter.
func (k *keyer) surroundings(s *runner.State) {
	k.number(uint64(s.Calls.Len()), uint64(len(s.Screens)))
	for c := s.Calls; c != nil; c = c.Below {
		k.number(uint64(c.Top.From))
		k.value(value.Bool(c.Top.Resume))
		k.fields(c.Top.Shadowed)
	}
	for _, up := range s.Screens {
		k.text(up.Name)
		k.value(value.Bool(up.Called))
		k.number(uint64(len(up.Args.Positional)))
		for _, v := range up.Args.Positional {
			k.value(v)
		}
		k.fields(up.Args.Keywords)
		k.fields(up.Variables)
	}
}

func (k *keyer) fields(fields []value.Field) {
	k.number(uint64(len(fields)))
	for _, f := range fields {
		k.text(f.Name)
		k.value(f.Value)
	}
}

func (k *keyer) value(v value.Value) {
	switch v := v.(type) {
	case nil:
		k.data = append(k.data, 'u')
	case value.NoneType:
		k.data = append(k.data, 'n')
	case value.Bool:
		if k.data = append(k.data, 'b'); v {
			k.data[len(k.data)-1] = 'B'
		}
	case value.Int:
		k.data = binary.AppendVarint(append(k.data, 'i'), int64(v))
	case value.Float:
		k.data = binary.AppendUvarint(append(k.data, 'f'), math.Float64bits(float64(v)))
	case value.Str:
		k.data = append(k.data, 's')
		k.text(string(v))
	default:
		k.data, k.held = append(k.data, 'h'), append(k.held, v)
	}
}

func (k *keyer) number(all ...uint64) {
	for _, n := range all {
		k.data = binary.AppendUvarint(k.data, n)
	}
}

func (k *keyer) text(all ...string) {
	for _, s := range all {
		k.number(uint64(len(s)))
		k.data = append(k.data, s...)
	}
}
