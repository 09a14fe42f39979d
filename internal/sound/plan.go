// Package sound is the plan of what should be sounding: plain data that the
// runner keeps in its state and the mixer follows.
//
// A plan knows nothing of time. For each channel it holds the latest cues
// (play, queue and stop), each with an id, and the mixer performs those it has
// not met before. So a plan may change many times between two looks, and
// nothing is played twice or lost. Cues that can no longer matter are dropped:
// a plan's size is bounded, and so is every number in it.
package sound

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// Plan is an immutable value. The zero Plan is silence.
type Plan struct {
	states []*State // Sorted by channel name, and never modified.
}

// State is one channel's part of a plan. Its slices must not be modified.
type State struct {
	Channel Channel `json:"channel"`
	// Cues are oldest first.
	Cues   []Cue   `json:"cues,omitempty"`
	Volume Setting `json:"volume"`
	// Pan runs from -1, left, to 1, right.
	Pan    Setting `json:"pan,omitzero"`
	Speed  Setting `json:"speed"`
	Paused bool    `json:"paused,omitempty"`
}

// Setting is a value, and how long the change to it takes.
type Setting struct {
	Value float64       `json:"value"`
	Over  time.Duration `json:"over,omitempty"`
	// Jump says that the change starts at From, not wherever an earlier one has got to.
	Jump bool    `json:"jump,omitempty"`
	From float64 `json:"from,omitempty"`
}

// to remembers a value that was set at once, which the mixer may never have seen.
func (s Setting) to(value float64, over time.Duration) Setting {
	if s.Over == 0 && over > 0 {
		return Setting{Value: value, Over: over, Jump: true, From: s.Value}
	}
	return Setting{Value: value, Over: over}
}

// Options are the clauses of play and queue.
type Options struct {
	// Loop repeats the files until something else is played or queued.
	Loop   bool          `json:"loop,omitempty"`
	FadeIn time.Duration `json:"fadein,omitempty"`
	// FadeOut applies to what was playing before. Queue ignores it.
	FadeOut time.Duration `json:"fadeout,omitempty"`
	// Volume scales the files: 1 is as recorded, and 0 is silent.
	Volume float64 `json:"volume,omitempty"`
	// IfChanged lets one of the files carry on if it is already playing. Queue ignores it.
	IfChanged bool `json:"if_changed,omitempty"`
}

// Same reports in constant time whether q is a copy of p.
func (p Plan) Same(q Plan) bool {
	return len(p.states) == len(q.states) && (len(p.states) == 0 || &p.states[0] == &q.states[0])
}

// States yields the state of every channel that has been used, in name order.
func (p Plan) States() iter.Seq[State] {
	return func(yield func(State) bool) {
		for _, s := range p.states {
			if !yield(*s) {
				return
			}
		}
	}
}

// State returns the state of a channel. One never used is silent, at full
// volume and normal speed.
func (p Plan) State(c Channel) State {
	if i, ok := p.find(c.Name); ok {
		s := *p.states[i]
		s.Channel = c
		return s
	}
	return State{Channel: c, Volume: Setting{Value: 1}, Speed: Setting{Value: 1}}
}

// Playing returns the first file of the channel's last play or queue, unless
// it has been stopped since. Whether a file has run out is for the mixer to say.
func (p Plan) Playing(name string) (file string, ok bool) {
	last := p.State(Channel{Name: name}).Last()
	if len(last.Files) == 0 {
		return "", false
	}
	return last.Files[0], true
}

// Play stops the channel and plays files one after another.
func (p Plan) Play(c Channel, files []string, o Options) Plan {
	if len(files) == 0 {
		return p.Stop(c, o.FadeOut)
	}
	s := p.State(c)
	o.IfChanged = o.IfChanged && !c.Overlap && s.mayBePlaying(files)
	cue := Cue{Verb: Play, Files: files, Options: o}.bounded()
	if last := s.Last(); o.IfChanged && !s.Paused && last.Loop && o.Loop &&
		last.Volume == cue.Volume && slices.Equal(last.Files, files) {
		return p
	}
	return p.with(s.add(cue))
}

// Queue plays files when the current one ends, in place of whatever was
// queued at an earlier interaction.
func (p Plan) Queue(c Channel, files []string, o Options) Plan {
	o.FadeOut, o.IfChanged = 0, false
	return p.with(p.State(c).add(Cue{Verb: Queue, Files: files, Options: o}.bounded()))
}

// Stop fades the channel out and empties its queue.
func (p Plan) Stop(c Channel, fadeOut time.Duration) Plan {
	s := p.State(c)
	cue := Cue{Verb: Stop, Options: Options{FadeOut: fadeOut}}.bounded()
	if last := s.Last(); !s.Paused && (len(s.Cues) == 0 || last.Verb == Stop && last.FadeOut == cue.FadeOut) {
		return p
	}
	return p.with(s.add(cue))
}

// SetVolume scales everything that the channel plays.
func (p Plan) SetVolume(c Channel, v float64, over time.Duration) Plan {
	s := p.State(c)
	s.Volume = s.Volume.to(v, over)
	return p.with(s)
}

// SetPan moves the channel between left, -1, and right, 1.
func (p Plan) SetPan(c Channel, v float64, over time.Duration) Plan {
	s := p.State(c)
	s.Pan = s.Pan.to(v, over)
	return p.with(s)
}

// SetSpeed changes the channel's speed, and its pitch with it.
func (p Plan) SetSpeed(c Channel, v float64, over time.Duration) Plan {
	s := p.State(c)
	s.Speed = s.Speed.to(v, over)
	return p.with(s)
}

// SetPaused holds the channel where it is. Play, Queue and Stop release it.
func (p Plan) SetPaused(c Channel, paused bool) Plan {
	s := p.State(c)
	s.Paused = paused
	return p.with(s)
}

func (p Plan) find(name string) (int, bool) {
	return slices.BinarySearchFunc(p.states, name, func(s *State, name string) int {
		return strings.Compare(s.Channel.Name, name)
	})
}

func (p Plan) with(s State) Plan {
	s = s.bounded()
	i, found := p.find(s.Channel.Name)
	switch {
	case found:
		return Plan{slices.Concat(p.states[:i], []*State{&s}, p.states[i+1:])}
	case len(p.states) < maxChannels:
		return Plan{slices.Concat(p.states[:i], []*State{&s}, p.states[i:])}
	}
	return p
}
