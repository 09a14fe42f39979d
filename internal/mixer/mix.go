package mixer

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

const (
	// stepFrames is the most that is mixed at one speed and under one hold of the lock.
	stepFrames = 240
	duckLevel  = 0.5 // Of music, under a voice.
	duckTime   = 200 * time.Millisecond
	unduckTime = 600 * time.Millisecond
)

// Pull mixes the next frames of a mixer from [NewManual]. It waits for the
// decoders, so the same calls always give the same samples.
func (m *Mixer) Pull(out []audio.Frame) { m.mix(out, true, time.Time{}) }

// mix fills out, whose first frame will be heard at the time given.
func (m *Mixer) mix(out []audio.Frame, wait bool, heardAt time.Time) {
	for step := range slices.Chunk(out, stepFrames) {
		m.mu.Lock()
		m.mixStep(step, wait)
		if !heardAt.IsZero() {
			heardAt = heardAt.Add(audio.Duration(int64(len(step)), Rate))
			m.heardAt = heardAt
		}
		m.mu.Unlock()
	}
}

func (m *Mixer) mixStep(out []audio.Frame, wait bool) {
	clear(out)
	speaking := m.volume(sound.VoiceMixer) > 0 && slices.ContainsFunc(m.channels, func(c *channel) bool {
		return c.Mixer == sound.VoiceMixer && c.lead() != nil && !m.stills(c)
	})
	for _, c := range m.channels {
		if speaking && c.Mixer == sound.MusicMixer {
			c.move(&c.duck, duckLevel, duckTime)
		} else {
			c.move(&c.duck, 1, unduckTime)
		}
		c.move(&c.level, m.volume(sound.MainMixer)*m.volume(c.Mixer), glide)
		if m.stills(c) {
			c.move(&c.gate, 0, declick)
		} else {
			c.move(&c.gate, 1, declick)
		}
		c.mix(out, wait)
	}
	m.limiter.limit(out)
}

func (m *Mixer) volume(mixer string) float64 {
	if v, ok := m.volumes[mixer]; ok {
		return v
	}
	return 1
}

// stills reports whether anything pauses the channel.
func (m *Mixer) stills(c *channel) bool { return m.paused || c.held || c.paused }

// idle reports whether mixing would give silence and change nothing.
func (m *Mixer) idle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !slices.ContainsFunc(m.channels, func(c *channel) bool {
		return c.volume.moving() || c.pan.moving() || c.speed.moving() ||
			len(c.voices) > 0 && (!m.stills(c) || c.gate.value > 0)
	})
}

// limiter turns the mix down at once when it would pass full scale, and back up slowly.
type limiter struct {
	excess float32 // How far the recent peak was over full scale.
}

func (l *limiter) limit(frames []audio.Frame) {
	const release = 1 - 1/(0.15*Rate)
	for i, f := range frames {
		l.excess = max(l.excess*release, f[0]-1, -f[0]-1, f[1]-1, -f[1]-1)
		if l.excess < 1e-8 { // Subnormal numbers are slow.
			l.excess = 0
		}
		frames[i] = audio.Frame{f[0] / (1 + l.excess), f[1] / (1 + l.excess)}
	}
}
