package save

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/value"
)

// keptCheckpoints is how many checkpoints a save holds.
const keptCheckpoints = 50

// ErrNotHere is the error of saving before the first checkpoint or after the end.
var ErrNotHere = errors.New("the game cannot be saved here")

// Snapshot is a game at one moment. It may be encoded on another goroutine while
// play goes on.
type Snapshot struct {
	Header
	Places      map[string]sound.Place // Of the loops that are heard, by channel.
	game        *runner.Game
	checkpoints []runner.Checkpoint
}

// Take returns a snapshot of r's newest checkpoints, at a cost that does not
// depend on the size of the story or of its state.
func Take(r *runner.Runner, now time.Time, played time.Duration) (*Snapshot, error) {
	return take(r, now, played, keptCheckpoints)
}

func take(r *runner.Runner, now time.Time, played time.Duration, keep int) (*Snapshot, error) {
	checkpoints, g := r.Checkpoints(keep), r.Game()
	if len(checkpoints) == 0 || r.Interaction().Kind == runner.Ended {
		return nil, ErrNotHere
	}
	return &Snapshot{game: g, checkpoints: checkpoints, Header: Header{
		Game: g.Config.ID, Version: g.Config.Version, Time: now, PlayTime: played.Seconds(),
		Label: g.LabelAt(checkpoints[len(checkpoints)-1].State.At), Line: caption(r),
	}}, nil
}

// Encode returns the contents of a snapshot's file.
func Encode(s *Snapshot) ([]byte, error) {
	constants, heap := s.game.Constants()
	e := &encoder{
		file: file{stamp: stamp{saveKind, Format}, Header: s.Header, Places: s.Places, Characters: []json.RawMessage{}},
		game: s.game, outline: outlineOf(s.game), historyLength: s.game.Config.HistoryLength,
		values:    value.NewEncoder(value.Init{Heap: &heap, Variables: constants.All()}),
		addresses: map[spot]int{}, characters: map[string]int{}, records: map[*value.Record]int{},
	}
	before := &runner.State{}
	for i := range s.checkpoints {
		e.file.Checkpoints = append(e.file.Checkpoints, e.checkpoint(&s.checkpoints[i], before))
		before = &s.checkpoints[i].State
	}
	if e.err != nil {
		return nil, e.err
	}
	return encode(e.file)
}

// encoder keeps its first error.
type encoder struct {
	file          file
	game          *runner.Game
	outline       *outline
	historyLength int
	values        *value.Encoder
	addresses     map[spot]int
	characters    map[string]int
	records       map[*value.Record]int
	stage, sound  []byte // As last written.
	err           error
}

func (e *encoder) check(what string, err error) {
	if err != nil && e.err == nil {
		e.err = fmt.Errorf("%s cannot be saved: %w", what, err)
	}
}

func (e *encoder) value(what string, v value.Value) json.RawMessage {
	data, err := e.values.Value(v)
	e.check(what, err)
	return data
}

func (e *encoder) checkpoint(from *runner.Checkpoint, before *runner.State) checkpoint {
	s := &from.State
	c := checkpoint{
		Passing: from.Passing, Barrier: from.Barrier, Random: s.Random, Clock: s.Clock, Visits: map[string]int{},
		Voice: s.Voice, Sustained: s.Sustained, Language: s.Language, Window: windowNames[s.Window], WindowShown: s.WindowShown,
		Calls: e.calls(s.Calls, before.Calls), History: e.history(s.History, before.History), Page: e.page(s.Page, before.Page),
		Stage: e.ifChanged("the stage", s.Stage, &e.stage), Sound: e.ifChanged("the sound", s.Sound, &e.sound),
	}
	c.At, _ = e.address(s.At)
	e.variables(&c, s, before)
	for change := range s.Visits.Changes(before.Visits) {
		c.Visits[change.Key] = change.Value
	}
	for _, shown := range s.Screens {
		c.Screens = append(c.Screens, e.screen(shown))
	}
	e.replies(&c, from)
	if s.Last != nil {
		c.Last = &line{Text: s.Last.Text, Character: e.character(s.Last.Character)}
	}
	if s.Held != nil {
		c.Held = new(e.line(s.Held))
	}
	objects, err := e.values.Objects(&s.Heap)
	e.check("a list, a dict or a set", err)
	c.Objects = objects
	return c
}

func (e *encoder) variables(c *checkpoint, s, before *runner.State) {
	c.Variables = rawValues{}
	for change := range s.Variables.Changes(before.Variables) {
		if change.Deleted {
			c.Deleted = append(c.Deleted, change.Key)
		} else {
			c.Variables[change.Key] = e.value("the variable "+change.Key, change.Value)
		}
	}
}

func (e *encoder) ifChanged(what string, part json.Marshaler, last *[]byte) json.RawMessage {
	data, err := part.MarshalJSON()
	e.check(what, err)
	if bytes.Equal(data, *last) {
		return nil
	}
	*last = data
	return data
}

// address returns the number of a statement's address, and whether the position
// is the transition that plays before it.
func (e *encoder) address(at runner.Position) (number int, early bool) {
	s := e.outline.spotAt(at)
	if s.section == nil {
		e.check("the position", ErrNotHere)
		return 0, false
	}
	number, known := e.addresses[s]
	if !known {
		number = len(e.file.Addresses)
		e.addresses[s], e.file.Addresses = number, append(e.file.Addresses, e.outline.addressOf(s))
	}
	return number, at < e.outline.position(s.section, s.entry().at)
}

func (e *encoder) calls(now, before *runner.Stack[runner.Call]) (change stackChange[call]) {
	for now != before {
		if before.Len() >= now.Len() {
			change.Drop, before = change.Drop+1, before.Below
			continue
		}
		from, early := e.address(now.Top.From)
		change.Add = append(change.Add, call{from, now.Top.Resume || early, e.fields(now.Top.Shadowed)})
		now = now.Below
	}
	slices.Reverse(change.Add)
	return change
}

// history relies on a line being added at the top, or replacing the top one.
func (e *encoder) history(now, before *runner.Stack[*runner.Line]) (change stackChange[line]) {
	change.Drop = before.Len()
	for ; now != nil && len(change.Add) <= e.historyLength; now = now.Below {
		if before != nil && now.Top == before.Top {
			change.Drop = 0
			break
		}
		if before.Len() > 1 && now.Top == before.Below.Top {
			change.Drop = 1
			break
		}
		change.Add = append(change.Add, e.line(now.Top))
	}
	slices.Reverse(change.Add)
	return change
}

func (e *encoder) page(now, before []*runner.Line) (change stackChange[line]) {
	kept := commonPrefix(now, before)
	change.Drop = len(before) - kept
	for _, l := range now[kept:] {
		change.Add = append(change.Add, e.line(l))
	}
	return change
}

func (e *encoder) line(l *runner.Line) line {
	var phrases []phrase
	for _, p := range l.Phrases {
		phrases = append(phrases, phrase{p.ID, p.Speaker, p.Text, e.fields(p.Values), p.Turn, p.Follows})
	}
	return line{l.ID, l.Who, l.Text, e.character(l.Character), l.Extends, l.Voice, phrases}
}

func (e *encoder) character(c *value.Record) int {
	number, known := e.records[c]
	if known {
		return number
	}
	data := e.value("the character "+cmp.Or(c.Text("name", ""), "narrator"), c)
	if number, known = e.characters[string(data)]; !known {
		number = len(e.file.Characters)
		e.characters[string(data)], e.file.Characters = number, append(e.file.Characters, data)
	}
	e.records[c] = number
	return number
}

func (e *encoder) fields(fields []value.Field) []field {
	var saved []field
	for _, f := range fields {
		saved = append(saved, field{Name: f.Name})
		if f.Value != nil {
			saved[len(saved)-1].Value = e.value("the variable "+f.Name, f.Value)
		}
	}
	return saved
}

func (e *encoder) screen(s runner.Screen) screen {
	saved := screen{Name: s.Name, Keywords: e.fields(s.Args.Keywords), Variables: e.fields(s.Variables), Shown: s.ShownAt, Called: s.Called}
	for _, v := range s.Args.Positional {
		saved.Arguments = append(saved.Arguments, e.value("an argument of the screen "+s.Name, v))
	}
	return saved
}
