package sound

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// Verb is what a cue does.
type Verb string

// The verbs are the statements of the same names.
const (
	Play  Verb = "play"
	Queue Verb = "queue"
	Stop  Verb = "stop"
)

// Cue is one order to a channel.
type Cue struct {
	// ID sums up this cue and all before it on the channel. Unlike a counter,
	// it also tells apart the cues of different playthroughs.
	ID    uint32   `json:"id"`
	Verb  Verb     `json:"verb"`
	Files []string `json:"files,omitempty"`
	// Pad makes a clip that runs out early last until its end, in silence. It
	// keeps a movie's sound in step with a longer picture, and is in no plan.
	Pad bool `json:"-"`
	Options
}

// Last returns the newest cue, or the zero Cue if there is none.
func (s State) Last() Cue {
	if len(s.Cues) == 0 {
		return Cue{}
	}
	return s.Cues[len(s.Cues)-1]
}

// Since returns the cues that were given after older was the channel's state.
func (s State) Since(older State) []Cue {
	for i, cue := range slices.Backward(s.Cues) {
		if slices.ContainsFunc(older.Cues, func(c Cue) bool { return c.ID == cue.ID }) {
			return s.Cues[i+1:]
		}
	}
	return s.Cues
}

func (s State) mayBePlaying(files []string) bool {
	return slices.ContainsFunc(s.Cues, func(c Cue) bool {
		return slices.ContainsFunc(c.Files, func(file string) bool { return slices.Contains(files, file) })
	})
}

func (s State) add(cue Cue) State {
	cue.ID = nextID(s.Last().ID, cue)
	cue.Files = slices.Clone(cue.Files)
	kept := s.Cues
	if cue.Verb == Stop || cue.Verb == Play && !cue.IfChanged && !s.Channel.Overlap {
		kept = lastFade(kept)
	}
	s.Cues, s.Paused = slices.Concat(kept, []Cue{cue}), false
	return s
}

// lastFade returns all that still matters of cues once the channel is cut: a
// fade-out that the mixer may not have started yet.
func lastFade(cues []Cue) []Cue {
	for _, cue := range slices.Backward(cues) {
		if cue.FadeOut > 0 {
			return []Cue{{ID: cue.ID, Verb: Stop, Options: Options{FadeOut: cue.FadeOut}}}
		}
	}
	return nil
}

func nextID(previous uint32, cue Cue) uint32 {
	data := append(binary.BigEndian.AppendUint32(nil, previous), cue.Verb...)
	for _, file := range cue.Files {
		data = append(append(data, 0), file...)
	}
	return crc32.ChecksumIEEE(data)
}
