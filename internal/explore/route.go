package explore

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/trace"
)

// seed is that of a trace with no --seed.
const seed = 1

// move is what a player does at a state.
type move struct {
	kind   moveKind
	choice int
	text   string
}

type moveKind uint8

const (
	goOn moveKind = iota
	choose
	write
	begin
	beginAgain
)

// trail is how the story came to a state: a passage, after the trail before it.
type trail struct {
	before *trail
	move
	draws []int // The outcome of each one in the passage.

	// These count from the start of the first playthrough.
	drawn    int32
	dealt    int32 // The draws up to the last that did not fall as the seed has it.
	records  int32 // That a trace has printed and answered.
	answers  int32
	restarts int32
	pauses   bool // It has met a pause with buttons to press.
}

// after begins the trail of a passage.
func (t *trail) after(m move) *trail {
	next := new(*t)
	next.before, next.move, next.draws = t, m, nil
	switch m.kind {
	case choose, write:
		next.answers++
	case beginAgain:
		next.restarts++
	default:
	}
	return next
}

// outcome returns that of a draw that has been made.
func (t *trail) outcome(nth int) int {
	for nth < int(t.drawn)-len(t.draws) {
		t = t.before
	}
	return t.draws[nth-(int(t.drawn)-len(t.draws))]
}

func (t *trail) isShorterThan(other *trail) bool {
	return t.restarts < other.restarts || t.restarts == other.restarts && t.answers < other.answers
}

// Route is a way through a story, as the options of a trace.
type Route struct {
	trace.Options
	byChance bool // It meets a random draw.
}

func (t *trail) route(stopAfter int) *Route {
	r := &Route{trace.Options{Seed: seed, Pauses: t.pauses, StopAfter: stopAfter, Playthroughs: int(t.restarts) + 1}, t.drawn > 0}
	for passage := t; passage != nil; passage = passage.before {
		switch passage.kind {
		case choose:
			r.Choose = append(r.Choose, passage.choice)
		case write:
			r.Inputs = append(r.Inputs, passage.text)
		default:
		}
		for _, outcome := range slices.Backward(passage.draws) {
			r.Draws = append(r.Draws, outcome)
		}
	}
	slices.Reverse(r.Choose)
	slices.Reverse(r.Inputs)
	slices.Reverse(r.Draws)
	r.Draws = r.Draws[:t.dealt]
	return r
}

// Args returns the arguments that make `novella trace` follow the route.
func (r *Route) Args() []string {
	args := []string{}
	list := func(flag string, numbers []int) {
		words := make([]string, len(numbers))
		for i, n := range numbers {
			words[i] = strconv.Itoa(n)
		}
		if len(words) > 0 {
			args = append(args, flag, strings.Join(words, ","))
		}
	}
	list("--choose", r.Choose)
	for _, text := range r.Inputs {
		args = append(args, "--input", text)
	}
	list("--draw", r.Draws)
	if r.Pauses {
		args = append(args, "--pauses")
	}
	if r.Playthroughs > 1 {
		list("--playthroughs", []int{r.Playthroughs})
	}
	if r.StopAfter > 0 {
		list("--stop-after", []int{r.StopAfter})
	}
	return args
}
