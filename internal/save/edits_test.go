package save

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

var (
	stories   = flag.Uint64("stories", 600, "how many generated stories are edited under a save")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated story")
)

// trail returns the node that r is at, then those that it will return to.
func (p printing) trail(r *runner.Runner) []*node {
	at := func(position runner.Position) *node {
		if statement := r.Game().Statement(position); statement != nil {
			place := statement.Place().Position()
			return p.nodes[fmt.Sprintf("%s:%d", place.File, place.Line)]
		}
		return nil
	}
	trail := []*node{at(r.State().At)}
	for c := r.State().Calls; c != nil; c = c.Below {
		trail = append(trail, at(c.Top.From))
	}
	return trail
}

func logOf(r *runner.Runner) []value.Value {
	log, _ := r.State().Variables.Get("log")
	items, _ := r.State().Heap.Items(log)
	return items
}

// wander answers up to n times, choosing at random, and returns how often it did.
func (d *draft) wander(r *runner.Runner, n int) int {
	for i := range n {
		var answer value.Value = value.None
		if in := r.Interaction(); in.Kind == runner.Menu {
			answer = value.Int(d.IntN(len(in.Choices)))
		}
		if r.Answer(answer) != nil {
			return i
		}
	}
	return n
}

// trial is a story that has been saved, edited and loaded.
type trial struct {
	*draft
	old, edited printing
	edits       []string
	trail       []*node // Where it was saved.
	log         []value.Value
	loaded      *Loaded // Nil if the save was refused.
}

func newTrial(t *testing.T, seed uint64) *trial {
	t.Helper()
	c := &trial{draft: newDraft(seed)}
	c.old = c.print()
	g := defineFiles(t, c.old.files)
	r := start(g)
	length := c.wander(r, 1000)
	if length == 0 {
		return nil
	}
	for range 1 + c.IntN(length) {
		r.RollBack()
	}
	c.trail, c.log = c.old.trail(r), logOf(r)
	data := saved(t, r)
	for range 1 + c.IntN(4) {
		c.edits = append(c.edits, c.edit(slices.Concat(c.trail, c.trail[:1])))
	}
	c.edited = c.print()
	var err error
	c.loaded, err = Decode(data, defineFiles(t, c.edited.files), runner.NewPersistent())
	if _, lost := errors.AsType[lostError](err); !lost {
		must(t, err)
	}
	return c
}

// survives reports whether the saved statement and all its calls are still there.
func (c *trial) survives() bool {
	slots := c.slots()
	return !slices.ContainsFunc(c.trail, func(n *node) bool {
		return !slices.ContainsFunc(slots, func(s slot) bool { return s.node() == n })
	})
}

// repeated reports whether other statements may have the same words as n.
func (c *trial) repeated(n *node) bool {
	if n == nil || n.kind == "call" {
		return n != nil && n.target.shared
	}
	return n.text == "" || slices.Contains(stockLines, n.text)
}

// judge returns how the load came out, and what is wrong with that.
func (c *trial) judge() (outcome, fault string) {
	here, told, right := c.trail[0], true, false
	var trail []*node
	if c.loaded != nil {
		trail = c.edited.trail(c.loaded.Runner)
		told, right = len(c.loaded.Notices) > 0, slices.Equal(trail, c.trail)
	}
	switch {
	case !c.survives():
		outcome = "gone"
	case here.change != "":
		outcome = here.change
	case slices.ContainsFunc(c.trail, c.repeated):
		outcome = "repeated"
	default:
		outcome = "unique"
	}
	// Two edits can take a statement away and put a twin in its place, and then
	// nothing could tell that it is another.
	twin := len(c.edits) > 1 && len(trail) == len(c.trail) && slices.ContainsFunc(trail, func(n *node) bool {
		return c.repeated(n) && n.added && !slices.Contains(c.trail, n)
	}) && outcome != "repeated"
	switch {
	case !right && !told && !twin:
		fault = "it resumed silently in the wrong place"
	case right && !slices.Equal(logOf(c.loaded.Runner), c.log):
		fault = "the variables are not those of the save"
	case !right && outcome == "unique":
		fault = "the line still exists, but the game did not resume on it"
	case !right && outcome != "gone" && len(c.edits) == 1 && (outcome != "repeated" || !told):
		fault = "the game did not resume on the line's new wording"
	case c.loaded != nil:
		fault = c.playOn()
	}
	if !right {
		outcome += ", elsewhere"
	}
	if c.loaded == nil {
		outcome += ", refused"
	} else if told {
		outcome += ", told"
	}
	return outcome, fault
}

func (c *trial) playOn() (fault string) {
	r := c.loaded.Runner
	if c.wander(r, 1000); r.Interaction().Kind != runner.Ended {
		return "the story did not reach its end: " + showing(r)
	}
	log := logOf(r)
	for i, n := range log {
		if slices.Contains(log[:i], n) {
			return fmt.Sprintf("log.append(%v) ran twice", n)
		}
	}
	return ""
}

func TestSavesSurviveEdits(t *testing.T) {
	need.Time(t)
	outcomes, edits, faults := map[string]int{}, map[string]bool{}, 0
	for seed := *firstSeed; seed < *firstSeed+*stories; seed++ {
		c := newTrial(t, seed)
		if c == nil {
			continue
		}
		resumed := "nothing"
		if c.loaded != nil {
			resumed = fmt.Sprint(showing(c.loaded.Runner), c.loaded.Notices)
		}
		outcome, fault := c.judge()
		outcomes[outcome]++
		for _, name := range c.edits {
			edits[name] = true
		}
		if fault == "" {
			continue
		}
		t.Errorf("seed %d: %s: saved at %q, resumed at %q after %q", seed, fault, c.trail[0].text, resumed, c.edits)
		if faults++; faults == 1 {
			t.Logf("before:\n%v\nafter:\n%v", c.old, c.edited)
		}
	}
	for _, outcome := range sortedKeys(outcomes) {
		t.Logf("%6d %s", outcomes[outcome], outcome)
	}
	if *stories >= 600 && len(edits) < len(draftEdits) {
		t.Errorf("only these edits were tried: %v", sortedKeys(edits))
	}
}
