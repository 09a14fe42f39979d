package player

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// longestRecording ends one that a screen's timer keeps adding to.
const longestRecording = 50_000

// recording is what the player has done since a new game, as the steps of a route.
// There are none after a load, as a save does not hold the way to it.
type recording struct {
	steps []recorded
	line  uint64 // The serial of the line that was last expected.
}

type recorded struct {
	route.Step
	// at is the story time of the step. Rollback turns that back, which undoes the step.
	at time.Duration
}

// untaken is the time of a step that the runner has yet to be told of.
const untaken = -1

// settleRecording follows a change to the story: it dates the steps that made it.
func (p *Player) settleRecording() {
	steps := p.recording.steps
	for i := len(steps) - 1; i >= 0 && steps[i].at == untaken; i-- {
		steps[i].at = p.runner.State().Clock
	}
}

func (p *Player) beginRecording(label string, seed uint64) {
	steps := []recorded{{Step: route.Step{Verb: route.Seed, Number: seed}}}
	for _, name := range slices.Sorted(maps.Keys(p.persistent.Variables)) {
		var heap value.Heap
		if v, err := value.Unmarshal(&heap, p.persistent.Variables[name]); err == nil {
			steps = append(steps, recorded{Step: route.Step{Verb: route.Set, Text: "persistent." + name + " = " + heap.Repr(v)}})
		}
	}
	if label != p.game.Config.StartLabel {
		steps = append(steps, recorded{Step: route.Step{Verb: route.Start, Text: label}})
	}
	p.recording = recording{steps: steps}
}

// stepsSoFar leaves out those that have been rolled back over.
func (p *Player) stepsSoFar() []recorded {
	steps := p.recording.steps
	for len(steps) > 0 && steps[len(steps)-1].at > p.runner.State().Clock {
		steps = steps[:len(steps)-1]
	}
	return steps
}

// recordStep notes a step that is about to be taken.
func (p *Player) recordStep(step route.Step) {
	if p.phase != playing {
		return
	}
	if steps := p.stepsSoFar(); len(steps) > 0 && len(steps) < longestRecording {
		steps = append(steps, recorded{step, untaken})
		p.recording.steps = steps
	} else {
		p.recording.steps = nil
	}
}

// placeStep returns the step that reads on to where the story is.
func (p *Player) placeStep() route.Step {
	in := p.runner.Interaction()
	if in.Kind == runner.Say {
		return route.Step{Verb: route.ExpectLine, Text: markup.Plain(in.Line.Text)}
	}
	return route.Step{Verb: route.Read}
}

// recordHere notes a step that may be taken anywhere, after the way to here.
func (p *Player) recordHere(step route.Step) {
	if in := p.runner.Interaction(); in.Serial != p.recording.line && in.Kind != runner.CallScreen && in.Kind != runner.Pause {
		p.recordStep(p.placeStep())
		p.recording.line = in.Serial
	}
	p.recordStep(step)
}

// choiceStep names a choice by its text if that tells it from the rest.
func choiceStep(verb route.Verb, labels []string, n int) route.Step {
	if labels[n] == "" || slices.Index(labels, labels[n]) != n {
		return route.Step{Verb: verb, Number: uint64(n) + 1}
	}
	return route.Step{Verb: verb, Text: labels[n]}
}

func (p *Player) recordAnswer(v value.Value) {
	in := p.runner.Interaction()
	switch answer := v.(type) {
	case value.Str:
		p.recordStep(route.Step{Verb: route.Type, Text: string(answer)})
	case value.Int:
		if labels := in.ChoiceTexts(); answer >= 0 && int(answer) < len(labels) {
			p.recordStep(choiceStep(route.Choose, labels, int(answer)))
		}
	}
}

// recordPress notes the offer of the story's screens that a trigger came from, if any.
func (p *Player) recordPress(t screen.Trigger) {
	if p.recording.steps == nil || !strings.HasPrefix(t.Scope.Key, storyPrefix) {
		return
	}
	if t.Text != "" { // A timer may fire on every frame, which is too often to work out the offers.
		p.recordHere(route.Step{Verb: route.Press, Text: t.Text})
		return
	}
	other := p.look.otherHost
	other.Refresh(p.runner)
	instances := slices.DeleteFunc(p.storyInstances(p.runner.State(), p.runner.Interaction()), func(i screen.Instance) bool {
		return !strings.HasPrefix(i.Key, storyPrefix)
	})
	offers, pressed := screen.Summarize(other, instances).Offers, p.look.host.Thread().Heap.Repr(value.Tuple(t.Actions))
	labels, n := make([]string, len(offers)), -1
	for i, offer := range slices.Backward(offers) {
		if labels[i] = offer.Label; other.Thread().Heap.Repr(value.Tuple(offer.Trigger.Actions)) == pressed {
			n = i
		}
	}
	if n >= 0 {
		p.recordHere(choiceStep(route.Press, labels, n))
	}
}

func (p *Player) canWriteRoute() bool {
	return p.recording.steps != nil && p.files.store.Dir != "" && p.files.store.Folder == nil
}

// writeRoute writes the last playthrough so far as a route file, beside the saves.
func (p *Player) writeRoute() {
	if !p.canWriteRoute() {
		p.inform("A route is recorded from a new game. Start one, and play to here without loading.")
		return
	}
	var b strings.Builder
	in, steps := p.runner.Interaction(), p.recording.steps
	if in.Kind == runner.Failed {
		b.WriteString("# Meets the error " + strings.Join(strings.Fields(in.Fault.Error()), " ") + "\n")
	}
	if p.phase == playing {
		steps = p.stepsSoFar()
	}
	for _, step := range steps {
		b.WriteString(step.String() + "\n")
	}
	if p.phase == playing && in.Kind == runner.Say && in.Serial != p.recording.line {
		b.WriteString(p.placeStep().String() + "\n")
	}
	path, err := writeNumbered(filepath.Join(p.files.store.Dir, "routes"), "route", route.Extension, []byte(b.String()))
	if err != nil {
		p.inform("The route could not be saved: " + sentence(assets.Cause(err).Error()))
		return
	}
	p.options.Warn("saved a route as " + path)
	p.inform("Saved the route as " + path)
}
