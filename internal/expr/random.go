package expr

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/novella-vn/novella/internal/value"
)

// randomNamespace is both Python's module and, when called, Novella's function.
//
// How each function here draws from the Host is part of what a seed means:
// changing it changes the course of saved stories.
const randomNamespace value.Namespace = "random"

func (t *Thread) draw() uint64 {
	if t.Host == nil {
		t.fail("RuntimeError", "random numbers are not available here")
	}
	t.spend(1)
	return t.Host.Random()
}

// Dealer is a Host that may overrule chance, so that a tool can try each outcome.
type Dealer interface {
	// Outcome is asked after each draw, and returns one from 0 up to outcomes.
	Outcome(outcomes, drawn int) int
}

// fractions is how many outcomes a Dealer is offered for a random float.
const fractions = 1000

func (t *Thread) outcome(outcomes, drawn int) int {
	if dealer, ok := t.Host.(Dealer); ok {
		return dealer.Outcome(outcomes, drawn)
	}
	return drawn
}

func (t *Thread) fraction() float64 { return float64(t.draw()>>11) / (1 << 53) }

// uniform returns a float from 0 up to 1.
func (t *Thread) uniform() float64 {
	x := t.fraction()
	drawn := min(int(x*fractions), fractions-1)
	if dealt := t.outcome(fractions, drawn); dealt != drawn {
		return float64(dealt) / fractions
	}
	return x
}

// chance returns true with the probability p.
func (t *Thread) chance(p float64) bool {
	happens, drawn := p > t.fraction(), 0
	if !(p > 0 && p < 1) {
		t.outcome(1, 0)
		return happens
	}
	if happens {
		drawn = 1
	}
	return t.outcome(2, drawn) == 1
}

// below returns an int from 0 up to n. Its bias is under n / 2⁶⁴.
func (t *Thread) below(n int) int {
	high, _ := bits.Mul64(t.draw(), uint64(n))
	return t.outcome(n, int(high))
}

func (t *Thread) randomFunction(args Arguments) value.Value {
	if args.Len() == 0 {
		return value.Float(t.uniform())
	}
	return randomInt(t, t.bound(args, "random", "a", "b"))
}

func storyRandom() []native {
	return []native{
		{"choice", "items", randomChoice},
		{"chance", "p", func(t *Thread, a values) value.Value { return value.Bool(t.chance(t.number(a[0]))) }},
	}
}

func randomModule() []native {
	return []native{
		{"random", "", func(t *Thread, _ values) value.Value { return value.Float(t.uniform()) }},
		{"seed", "a?", func(t *Thread, a values) value.Value {
			if given(a[0]) {
				t.fail("NotImplementedError", "random.seed with a seed needs CPython: the story's generator is seeded when a game starts")
			}
			return nil
		}},
		{"randint", "a b", randomInt},
		{"randrange", "start stop? step?", func(t *Thread, a values) value.Value { return t.randomIn(t.newRange(a)) }},
		{"uniform", "a b", func(t *Thread, a values) value.Value {
			low, high := t.number(a[0]), t.number(a[1])
			return value.Float(low + float64((high-low)*t.uniform()))
		}},
		{"gauss", "mu? sigma?", randomNormal},
		{"normalvariate", "mu? sigma?", randomNormal},
		{"choice", "seq", randomChoice},
		{"choices", "population weights? cum_weights? k?", randomChoices},
		{"sample", "population k", func(t *Thread, a values) value.Value {
			n, k := t.length(a[0]), t.count(a[1], 0)
			if k < 0 || k > n {
				t.valueError("sample larger than population or is negative")
			}
			return t.newList(t.sample(t.indexable(a[0]), n, k))
		}},
		{"shuffle", "x", func(t *Thread, a values) value.Value {
			l := t.editable(a[0], "assignment")
			t.replaceItems(l, t.sample(l, t.size(l), t.size(l)))
			return nil
		}},
	}
}

func randomInt(t *Thread, a values) value.Value {
	return t.randomIn(value.Range{Start: t.integer(a[0]), Stop: t.add(t.integer(a[1]), 1), Step: 1})
}

func (t *Thread) randomIn(r value.Range) value.Value {
	if r.Len() == 0 {
		t.valueError("empty range for a random integer")
	}
	return r.At(t.below(r.Len()))
}

// randomNormal uses the Box-Muller transform.
func randomNormal(t *Thread, a values) value.Value {
	t.spend(2 * realSteps)
	mean, deviation := t.number(or(a[0], value.Int(0))), t.number(or(a[1], value.Int(1)))
	radius := math.Sqrt(-2 * log(1-t.uniform()))
	normal := radius * cos(2*math.Pi*t.uniform())
	return value.Float(mean + float64(deviation*normal))
}

// indexable returns the items of v in a form whose items are quick to reach.
func (t *Thread) indexable(v value.Value) value.Value {
	switch v.(type) {
	case value.List, value.Tuple, value.Range:
		return v
	}
	return value.Tuple(t.items(v))
}

func randomChoice(t *Thread, a values) value.Value {
	from := t.indexable(a[0])
	n := t.length(from)
	if n == 0 {
		t.fail("IndexError", "cannot choose from an empty sequence")
	}
	return t.item(from, value.Int(t.below(n)))
}

// sample does k steps of a Fisher-Yates shuffle, keeping only what has moved.
func (t *Thread) sample(from value.Value, n, k int) values {
	t.grow(0, k)
	picked, moved := make(values, k), map[int]int{}
	at := func(i int) int {
		if j, ok := moved[i]; ok {
			return j
		}
		return i
	}
	for i := range picked {
		j := i + t.below(n-i)
		picked[i], moved[j] = t.item(from, value.Int(at(j))), at(i)
	}
	return picked
}

func randomChoices(t *Thread, a values) value.Value {
	from, k := t.indexable(a[0]), max(t.count(a[3], 1), 0)
	choose := func() value.Value { return randomChoice(t, values{from}) }
	if given(a[1]) || given(a[2]) {
		totals := t.runningWeights(a[1], a[2])
		if len(totals) != t.length(from) {
			t.valueError("the number of weights does not match the population")
		}
		choose = func() value.Value {
			last := len(totals) - 1
			x := t.uniform() * totals[last]
			return t.item(from, value.Int(sort.Search(last, func(i int) bool { return totals[i] > x })))
		}
	}
	t.grow(0, k)
	chosen := make(values, k)
	for i := range chosen {
		chosen[i] = choose()
	}
	return t.newList(chosen)
}

func (t *Thread) runningWeights(weights, cumulative value.Value) []float64 {
	if given(weights) && given(cumulative) {
		t.typeError("cannot specify both weights and cumulative weights")
	}
	var totals []float64
	if given(cumulative) {
		totals = t.numbers(cumulative)
	} else {
		totals = t.numbers(weights)
		for i := 1; i < len(totals); i++ {
			totals[i] += totals[i-1]
		}
	}
	if len(totals) == 0 || totals[len(totals)-1] <= 0 || !finite(slices.Max(totals)) {
		t.valueError("the total of the weights must be finite and greater than zero")
	}
	return totals
}
