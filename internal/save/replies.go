package save

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// changes is what screens did while a statement waited partway through. Loading
// runs the statement up to that wait again, so its objects are named by their
// paths in the state that it has there.
type changes struct {
	Variables rawValues       `json:"variables,omitempty"`
	Deleted   []string        `json:"deleted,omitempty"`
	Objects   json.RawMessage `json:"objects,omitempty"`
	Random    uint64          `json:"random,string"`
	Stage     json.RawMessage `json:"stage,omitempty"`
	Sound     json.RawMessage `json:"sound,omitempty"`
	Screens   []screen        `json:"screens,omitempty"`

	game    *runner.Game
	resolve value.Resolver
}

func (e *encoder) replies(c *checkpoint, from *runner.Checkpoint) {
	for _, reply := range from.Replies {
		if reply.Value != nil {
			data, err := value.Marshal(from.Heap(reply), reply.Value)
			e.check("an answer", err)
			c.Replies = append(c.Replies, data)
		}
		made, _ := reply.Saved.(*changes)
		if reply.Before != nil {
			made = e.changes(reply.Before, reply.After)
		}
		c.Changes = append(c.Changes, made)
	}
	if !slices.ContainsFunc(c.Changes, func(made *changes) bool { return made != nil }) {
		c.Changes = nil
	}
}

func (e *encoder) changes(before, after *runner.State) *changes {
	own := &encoder{values: value.NewEncoder(originsIn(e.game, before))}
	own.ifChanged("the stage", before.Stage, &own.stage)
	own.ifChanged("the sound", before.Sound, &own.sound)
	var part checkpoint
	own.variables(&part, after, before)
	c := &changes{
		Variables: part.Variables, Deleted: part.Deleted, Random: after.Random,
		Stage: own.ifChanged("the stage", after.Stage, &own.stage), Sound: own.ifChanged("the sound", after.Sound, &own.sound),
	}
	for _, shown := range after.Screens {
		c.Screens = append(c.Screens, own.screen(shown))
	}
	objects, err := own.values.Objects(&after.Heap)
	own.check("a list, a dict or a set", err)
	if c.Objects = objects; e.err == nil {
		e.err = own.err
	}
	return c
}

func (d *decoder) replies(c *checkpoint, g *runner.Game) []runner.Reply {
	var replies []runner.Reply
	for _, data := range c.Replies {
		v, err := value.UnmarshalWith(&d.state.Heap, data, d.resolve)
		d.check(err)
		replies = append(replies, runner.Reply{Value: v})
	}
	for i, made := range c.Changes {
		if made == nil || i > len(c.Replies) {
			continue
		}
		if made.game, made.resolve = g, d.resolve; i == len(replies) {
			replies = append(replies, runner.Reply{})
		}
		replies[i].Saved = made
	}
	return replies
}

// Apply makes the changes to the state in which their wait begins.
func (c *changes) Apply(s *runner.State) error {
	d := &decoder{state: s.Snapshot(), resolve: c.resolve}
	d.values = value.NewDecoder(&d.state.Heap, originsIn(c.game, s), c.resolve)
	part := &checkpoint{
		Variables: c.Variables, Deleted: c.Deleted, Objects: c.Objects, Random: c.Random, Clock: s.Clock,
		Stage: c.Stage, Sound: c.Sound, Screens: c.Screens,
	}
	d.variables(part, renames{})
	if d.presentation(part); d.err != nil {
		return fmt.Errorf("the save is damaged: %w", d.err)
	}
	d.state.Screens = slices.DeleteFunc(d.state.Screens, func(s runner.Screen) bool { return !hasScreen(c.game, s.Name) })
	*s = d.state.Snapshot()
	return nil
}

// originsIn returns the names from which paths lead to the objects of a state.
func originsIn(g *runner.Game, s *runner.State) value.Init {
	named := map[string]value.Value{}
	constants, _ := g.Constants()
	for name, v := range constants.All() {
		named[name] = v
	}
	for name, v := range s.Variables.All() {
		named[name] = v
	}
	for _, shown := range s.Screens {
		for i, v := range shown.Args.Positional {
			named[shown.Name+" "+strconv.Itoa(i)] = v
		}
		for _, f := range slices.Concat(shown.Args.Keywords, shown.Variables) {
			named[shown.Name+" "+f.Name] = f.Value
		}
	}
	return value.Init{Heap: &s.Heap, Variables: func(yield func(string, value.Value) bool) {
		for _, name := range sortedKeys(named) {
			if !yield(name, named[name]) {
				return
			}
		}
	}}
}
