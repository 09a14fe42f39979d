package sound

import (
	"math"
	"time"
)

// What goes beyond a limit is brought within it: sound is never worth stopping a story for.
const (
	maxChannels = 256
	maxCues     = 32   // On one channel between two interactions.
	maxFiles    = 4096 // In one cue.
	maxDuration = 24 * time.Hour
	maxVolume   = 16
	minSpeed    = 1.0 / 16
	maxSpeed    = 8
)

func (s State) bounded() State {
	s.Channel.Mixer = MixerName(s.Channel.Mixer)
	s.Cues = s.Cues[max(0, len(s.Cues)-maxCues):]
	s.Volume = s.Volume.bounded(0, maxVolume)
	s.Pan = s.Pan.bounded(-1, 1)
	s.Speed = s.Speed.bounded(minSpeed, maxSpeed)
	return s
}

func (s Setting) bounded(low, high float64) Setting {
	s.Value, s.Over = clamp(s.Value, low, high), clampDuration(s.Over)
	if s.Jump {
		s.From = clamp(s.From, low, high)
	}
	return s
}

func (c Cue) bounded() Cue {
	c.Files = c.Files[:min(len(c.Files), maxFiles)]
	c.FadeIn, c.FadeOut = clampDuration(c.FadeIn), clampDuration(c.FadeOut)
	c.Volume = clamp(c.Volume, 0, maxVolume)
	return c
}

func clamp(v, low, high float64) float64 {
	if math.IsNaN(v) {
		v = 0
	}
	return min(max(v, low), high)
}

func clampDuration(d time.Duration) time.Duration { return min(max(d, 0), maxDuration) }
