package mixer

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

const (
	// maxVoices is how many sounds may overlap on a channel before the oldest is stopped.
	maxVoices = 16
	// maxFading bounds the voices that pile up when cues come faster than fades end.
	maxFading = 16
)

// channel is a channel's voices and settings. Unless the channel overlaps, all
// voices but the last are fading out.
type channel struct {
	sound.Channel
	library    *library
	positionOf func(channel string) (time.Duration, bool)
	voices     []*voice

	volume, pan, speed ramp // As the story sets them.
	level, duck, gate  ramp // From the player's volumes, a voice and pausing.
	paused, held       bool // By the story, and by the player.
	audible            bool // Something has been mixed since the channel was last empty.
}

func newChannel(l *library, positionOf func(string) (time.Duration, bool)) *channel {
	one := steady(1)
	return &channel{library: l, positionOf: positionOf, volume: one, speed: one, level: one, duck: one, gate: one}
}

// lead returns the newest voice, unless it is on its way out. The channel may be nil.
func (c *channel) lead() *voice {
	if c == nil || len(c.voices) == 0 || c.voices[len(c.voices)-1].leaving {
		return nil
	}
	return c.voices[len(c.voices)-1]
}

func (c *channel) apply(old, next sound.State) {
	if len(next.Cues) == 0 && len(old.Cues) > 0 { // The plan is from another playthrough.
		c.stop(restoreFade)
	}
	c.perform(next.Since(old))
	c.set(&c.volume, old.Volume, next.Volume)
	c.set(&c.pan, old.Pan, next.Pan)
	c.set(&c.speed, old.Speed, next.Speed)
	c.paused = next.Paused
}

func (c *channel) restore(old, next sound.State) { c.resume(old, next, sound.Place{}) }

// resume starts a loop from a place in it, or from its beginning if it has no such place.
func (c *channel) resume(old, next sound.State, place sound.Place) {
	last, v := next.Last(), c.lead()
	switch {
	case last.Loop && v != nil && v.loops(last.Files):
		v.setVolume(last.Volume)
	case last.Loop:
		c.stop(restoreFade)
		turn := slices.Index(last.Files, place.Clip)
		t := c.newTrack(last, max(turn, 0))
		if turn >= 0 && place.At > 0 {
			t.synced, t.fadeIn = place.At, restoreFade
		}
		c.start(nil).enqueue(t)
	case last.ID != old.Last().ID:
		c.stop(glide)
	}
	c.move(&c.volume, next.Volume.Value, glide)
	c.move(&c.pan, next.Pan.Value, glide)
	c.move(&c.speed, next.Speed.Value, glide)
	c.paused = next.Paused
}

func (c *channel) set(r *ramp, old, next sound.Setting) {
	if next == old {
		return
	}
	if next.Jump {
		*r = steady(next.From)
	}
	if next.Over == 0 {
		c.move(r, next.Value, glide)
	} else {
		r.moveTo(next.Value, max(next.Over, glide), Rate)
	}
}

// move changes a setting smoothly, or at once if nobody could hear the jump.
func (c *channel) move(r *ramp, goal float64, over time.Duration) {
	switch {
	case !c.audible:
		*r = steady(goal)
	case goal != r.goal || r.left > audio.Frames(over, Rate):
		r.moveTo(goal, over, Rate)
	}
}

// perform carries out the cues of one interaction.
func (c *channel) perform(cues []sound.Cue) {
	var fading *voice // What the next voice must wait for.
	for i, cue := range cues {
		v := c.lead()
		switch {
		case cue.Verb == sound.Queue && v != nil:
			if i == 0 {
				v.clearQueue()
			}
			v.enqueue(c.newTrack(cue, 0))
			continue
		case cue.Verb == sound.Queue:
			if len(c.voices) > 0 {
				fading = c.voices[len(c.voices)-1]
			}
		case cue.IfChanged && c.carryOn(v, cue):
			continue
		case cue.Verb == sound.Stop || !c.Overlap:
			if stopped := c.stop(cue.FadeOut); stopped != nil {
				fading = stopped
			}
			if cue.Verb == sound.Stop && i == len(cues)-1 {
				c.hurry(cue.FadeOut)
			}
		}
		if len(cue.Files) > 0 {
			c.start(fading).enqueue(c.newTrack(cue, 0))
		}
	}
}

// carryOn lets a voice go on into the cue's files, if it is playing one of them.
func (c *channel) carryOn(v *voice, cue sound.Cue) bool {
	if v == nil {
		return false
	}
	clip, _ := v.playing()
	i := slices.Index(cue.Files, clip)
	if i < 0 {
		return false
	}
	cue.FadeIn = 0
	v.clearQueue()
	v.enqueue(c.newTrack(cue, i+1))
	v.setVolume(cue.Volume)
	return true
}

// stop fades out every voice that is not fading already. It returns the last
// one whose fade is long enough to wait for.
func (c *channel) stop(fade time.Duration) (fading *voice) {
	for _, v := range c.voices {
		switch {
		case v.leaving:
		case !v.audible || c.gate.value == 0:
			if v.after != nil && !v.after.done {
				fading = v.after
			}
			v.release()
		default:
			v.fadeOut(fade)
			if fade > declick {
				fading = v
			}
		}
	}
	c.sweep()
	return fading
}

// hurry shortens the fades that would outlast a new one.
func (c *channel) hurry(fade time.Duration) {
	for _, v := range c.voices {
		if v.fade.left > audio.Frames(fade, Rate) {
			v.fadeOut(fade)
		}
	}
}

// start adds a voice that is silent until after, which may be nil, is done.
func (c *channel) start(after *voice) *voice {
	if n := len(c.voices) - maxVoices; n >= 0 {
		c.voices[n].fadeOut(0)
		if n >= maxFading {
			c.voices[0].release()
			c.sweep()
		}
	}
	v := &voice{after: after, fade: steady(1)}
	c.voices = append(c.voices, v)
	return v
}

func (c *channel) sweep() {
	c.voices = slices.DeleteFunc(c.voices, func(v *voice) bool { return v.done })
	c.audible = c.audible && len(c.voices) > 0
}

// mix adds the channel to out, which is at most a step long.
func (c *channel) mix(out []audio.Frame, wait bool) {
	speed := c.speed.advance(len(out))
	if len(c.voices) == 0 || c.gate.value == 0 && !c.gate.moving() {
		for _, r := range []*ramp{&c.volume, &c.pan, &c.level, &c.duck} {
			r.advance(len(out))
		}
		return
	}
	var sum [stepFrames]audio.Frame
	for _, v := range c.voices {
		v.mix(sum[:len(out)], speed, wait)
		c.audible = c.audible || v.audible
	}
	for i := range out {
		gain := c.volume.advance(1) * c.level.advance(1) * c.duck.advance(1) * c.gate.advance(1)
		pan := c.pan.advance(1)
		out[i][0] += sum[i][0] * float32(gain*min(1, 1-pan))
		out[i][1] += sum[i][1] * float32(gain*min(1, 1+pan))
	}
	c.sweep()
}
