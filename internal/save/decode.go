package save

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// decoder replays a file's checkpoints onto one state, and keeps its first error.
// The positions that it gives are numbers of addresses, for placing to translate.
type decoder struct {
	file       *file
	state      runner.State
	values     *value.Decoder
	resolve    value.Resolver
	characters map[int]*value.Record
	err        error
}

func decodeCheckpoints(f *file, g *runner.Game, persistent *runner.Persistent) ([]runner.Checkpoint, error) {
	constants, heap := g.Constants()
	d := &decoder{file: f, state: runner.State{Heap: heap.Snapshot()}, resolve: g.Resolver(), characters: map[int]*value.Record{}}
	d.values = value.NewDecoder(&d.state.Heap, value.Init{Heap: &heap, Variables: constants.All()}, d.resolve)
	renamed := renamesOf(g.Story)
	checkpoints := make([]runner.Checkpoint, len(f.Checkpoints))
	for i := range f.Checkpoints {
		saved, c := &f.Checkpoints[i], &checkpoints[i]
		d.variables(saved, renamed)
		d.presentation(saved)
		d.dialogue(saved)
		d.position(saved)
		c.Passing, c.Barrier, c.Replies = saved.Passing, saved.Barrier, d.replies(saved, g)
		if d.err != nil {
			return nil, fmt.Errorf("it is damaged: checkpoint %d: %w", i+1, d.err)
		}
		c.State = g.WithDefaults(persistent, &d.state)
		// What the defaults made stays in the heap, so that no handle is given out twice.
		d.state.Heap = c.State.Heap.Snapshot()
	}
	return checkpoints, nil
}

func (d *decoder) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) value(data json.RawMessage) value.Value {
	v, err := d.values.Value(data)
	if err != nil {
		d.check(err)
		return value.None
	}
	return v
}

func (d *decoder) variables(c *checkpoint, renamed renames) {
	s := &d.state
	d.check(d.values.Objects(c.Objects))
	for _, name := range sortedKeys(c.Variables) {
		s.Variables.Set(name, d.value(c.Variables[name]))
	}
	for _, name := range c.Deleted {
		s.Variables.Delete(name)
	}
	for _, key := range sortedKeys(c.Visits) {
		s.Visits.Set(renamed.counter(key), c.Visits[key])
	}
	s.Random, s.Clock = c.Random, max(c.Clock, 0)
}

func (d *decoder) presentation(c *checkpoint) {
	s := &d.state
	if c.Stage != nil {
		d.check(s.Stage.UnmarshalJSON(c.Stage))
		d.findFunctions(s.Stage)
	}
	if c.Sound != nil {
		d.check(s.Sound.UnmarshalJSON(c.Sound))
	}
	s.Screens = nil
	for _, saved := range c.Screens {
		args := expr.Arguments{Keywords: d.fields(saved.Keywords, value.None)}
		for _, data := range saved.Arguments {
			args.Positional = append(args.Positional, d.value(data))
		}
		s.Screens = append(s.Screens, runner.Screen{
			Name: saved.Name, Args: args, Variables: d.fields(saved.Variables, value.None), ShownAt: saved.Shown, Called: saved.Called,
		})
	}
}

// findFunctions resolves the functions in a stage that has just been read, and
// that nothing shares yet.
func (d *decoder) findFunctions(s stage.Stage) {
	for _, layer := range s.Layers() {
		motions := []*stage.Motion{layer.Transform, layer.Camera}
		for _, image := range layer.Images {
			image.Source, motions = d.resolved(image.Source), append(motions, image.Motion)
		}
		for _, motion := range motions {
			for i := 0; motion != nil && i < len(motion.Links); i++ {
				motion.Links[i].Transform = d.resolved(motion.Links[i].Transform)
			}
		}
	}
}

func (d *decoder) resolved(v value.Value) value.Value {
	switch v := v.(type) {
	case value.Tuple:
		for i := range v {
			v[i] = d.resolved(v[i])
		}
	case *value.Record:
		for i := range v.Fields {
			v.Fields[i].Value = d.resolved(v.Fields[i].Value)
		}
	case *value.Reference:
		d.resolved(v.Parts)
		if function, ok := d.resolve(v); ok {
			return function
		}
	}
	return v
}

func (d *decoder) dialogue(c *checkpoint) {
	s := &d.state
	s.Voice, s.Sustained, s.WindowShown, s.Language = c.Voice, c.Sustained, c.WindowShown, c.Language
	s.Window = story.WindowMode(max(slices.Index(windowNames[:], c.Window), 0))
	s.History = changeStack(s.History, c.History, d.line)
	if c.Page.Drop >= len(s.Page) {
		s.Page = nil
	} else {
		s.Page = slices.Clip(s.Page[:len(s.Page)-max(c.Page.Drop, 0)])
	}
	for _, l := range c.Page.Add {
		s.Page = append(s.Page, d.line(l))
	}
	s.Last, s.Held = nil, nil
	if c.Last != nil {
		s.Last = &runner.Speech{Character: d.character(c.Last.Character), Text: c.Last.Text}
	}
	if c.Held != nil {
		s.Held = d.line(*c.Held)
	}
}

func (d *decoder) position(c *checkpoint) {
	d.state.At = d.address(c.At)
	d.state.Calls = changeStack(d.state.Calls, c.Calls, func(saved call) runner.Call {
		return runner.Call{From: d.address(saved.From), Resume: saved.Resume, Shadowed: d.fields(saved.Shadowed, nil)}
	})
}

func (d *decoder) address(number int) runner.Position {
	if number < 0 || number >= len(d.file.Addresses) {
		d.check(fmt.Errorf("there is no address %d", number))
		return 0
	}
	return runner.Position(number)
}

func changeStack[S, T any](s *runner.Stack[T], change stackChange[S], decode func(S) T) *runner.Stack[T] {
	for n := 0; n < change.Drop && s != nil; n++ {
		s = s.Below
	}
	for _, saved := range change.Add {
		s = s.Push(decode(saved))
	}
	return s
}

func (d *decoder) fields(saved []field, unset value.Value) []value.Field {
	var fields []value.Field
	for _, f := range saved {
		v := unset
		if f.Value != nil {
			v = d.value(f.Value)
		}
		fields = append(fields, value.Field{Name: f.Name, Value: v})
	}
	return fields
}

func (d *decoder) line(l line) *runner.Line {
	made := &runner.Line{ID: l.ID, Who: l.Who, Text: l.Text, Character: d.character(l.Character), Extends: l.Extends, Voice: l.Voice}
	for _, p := range l.Phrases {
		made.Phrases = append(made.Phrases, runner.Phrase{
			ID: p.ID, Speaker: p.Speaker, Text: p.Text, Values: d.fields(p.Values, value.None), Turn: p.Turn, Follows: p.Follows,
		})
	}
	return made
}

// character decodes one when it is first used, as it may hold that checkpoint's
// objects.
func (d *decoder) character(number int) *value.Record {
	if d.characters[number] == nil && number >= 0 && number < len(d.file.Characters) {
		d.characters[number], _ = d.value(d.file.Characters[number]).(*value.Record)
	}
	if d.characters[number] == nil {
		d.check(errors.New("a line has no character"))
	}
	return d.characters[number]
}
