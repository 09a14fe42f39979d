// Package mixer makes a sound plan heard.
//
// Three kinds of goroutine meet here. The frame loop gives orders, which only
// change a few fields. A goroutine for each track opens and decodes files a
// little ahead. The output mixes what they have ready, and never waits for
// them. So neither a frame nor the device is ever held up by a file.
//
// A channel holds voices, a voice plays tracks one after another, and a track
// is the files of one play or queue statement.
package mixer

import (
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/sound"
)

// Rate is the number of stereo frames mixed in a second.
const Rate = 48000

// restoreFade is how long music takes to give way on a load or a rollback.
const restoreFade = 250 * time.Millisecond

// Mixer is safe for concurrent use. Only Close and Pull can block.
type Mixer struct {
	library *library
	// wake tells a sleeping output that there may be something to mix.
	wake chan struct{}
	// closeOutput is nil when samples are pulled.
	closeOutput func()

	mu       sync.Mutex
	plan     sound.Plan
	channels []*channel
	volumes  map[string]float64
	paused   bool
	closed   bool
	limiter  limiter
	heardAt  time.Time // When the last frame mixed leaves the speaker.
}

// NewManual returns a mixer in which time passes only through [Mixer.Pull].
// warn is told once of each file that cannot be played; it is called from
// other goroutines, one at a time.
func NewManual(files fs.FS, warn func(string)) *Mixer {
	return &Mixer{
		library: &library{files: files, warn: warn, warned: map[string]bool{}},
		wake:    make(chan struct{}, 1),
		volumes: map[string]float64{},
	}
}

// Apply performs what the story has asked for since the last plan.
func (m *Mixer) Apply(p sound.Plan) { m.follow(p, (*channel).apply) }

// Restore moves to a plan from another time, after a load or a rollback. What
// loops in both carries on, what loops only in p starts, and nothing else is
// played again.
func (m *Mixer) Restore(p sound.Plan) { m.follow(p, (*channel).restore) }

func (m *Mixer) follow(p sound.Plan, change func(c *channel, old, next sound.State)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed || p.Same(m.plan) {
		return
	}
	for s := range p.States() {
		m.channel(s.Channel)
	}
	for _, c := range m.channels {
		change(c, m.plan.State(c.Channel), p.State(c.Channel))
	}
	m.plan = p
	m.rouse()
}

// Effect plays a file once, outside the plan: an interface sound, or a voice
// replayed. An empty name stops the channel.
func (m *Mixer) Effect(c sound.Channel, file string) {
	cue := sound.Cue{Verb: sound.Stop}
	if file != "" {
		cue = sound.Cue{Verb: sound.Play, Files: []string{file}, Options: sound.Options{Volume: 1}}
	}
	m.Perform(c, cue)
}

// Perform gives a channel one cue outside the plan: the menu's music, a track
// of the music room, or the sound of a movie.
func (m *Mixer) Perform(c sound.Channel, cue sound.Cue) {
	m.change(func() { m.channel(c).perform([]sound.Cue{cue}) })
}

// SetMixerVolume sets one of the player's volumes, from 0 to 1. That of
// [sound.MainMixer] scales the rest.
func (m *Mixer) SetMixerVolume(mixer string, v float64) {
	m.change(func() { m.volumes[sound.MixerName(mixer)] = fraction(v) })
}

// SetPaused holds every channel where it is, or lets them go on.
func (m *Mixer) SetPaused(paused bool) { m.change(func() { m.paused = paused }) }

// SetChannelPaused holds one channel where it is, whatever the plan says.
func (m *Mixer) SetChannelPaused(c sound.Channel, paused bool) {
	m.change(func() { m.channel(c).held = paused })
}

// Busy reports whether a channel has anything left to play, other than a fade-out.
func (m *Mixer) Busy(channel string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.find(channel).lead() != nil
}

// Playing returns the clip that a channel is playing, as the story wrote it.
func (m *Mixer) Playing(channel string) (clip string, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if v := m.find(channel).lead(); v != nil {
		return v.playing()
	}
	return "", false
}

// Position returns the place in a channel's file that is being heard now.
func (m *Mixer) Position(channel string) (time.Duration, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.find(channel)
	v := c.lead()
	if v == nil {
		return 0, false
	}
	var unheard time.Duration
	if !m.heardAt.IsZero() && !m.stills(c) {
		unheard = time.Duration(float64(max(0, time.Until(m.heardAt))) * c.speed.value)
	}
	return v.position(unheard), true
}

// Close stops all sound and waits until every file is closed.
func (m *Mixer) Close() {
	first := false
	m.change(func() {
		for _, c := range m.channels {
			for _, v := range c.voices {
				v.release()
			}
		}
		m.channels, m.closed, first = nil, true, true
	})
	if first && m.closeOutput != nil {
		m.closeOutput()
	}
	m.library.decoders.Wait()
}

func (m *Mixer) change(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		f()
		m.rouse()
	}
}

func (m *Mixer) rouse() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *Mixer) find(name string) *channel {
	if i := slices.IndexFunc(m.channels, func(c *channel) bool { return c.Name == name }); i >= 0 {
		return m.channels[i]
	}
	return nil
}

func (m *Mixer) channel(description sound.Channel) *channel {
	c := m.find(description.Name)
	if c == nil {
		c = newChannel(m.library, m.positionOf)
		m.channels = append(m.channels, c)
	}
	c.Channel = description
	c.Mixer = sound.MixerName(c.Mixer)
	return c
}

// positionOf returns how far a channel has been mixed.
func (m *Mixer) positionOf(name string) (time.Duration, bool) {
	if v := m.find(name).lead(); v != nil {
		return v.position(0), true
	}
	return 0, false
}

func fraction(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}
