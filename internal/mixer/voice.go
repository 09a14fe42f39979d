package mixer

import (
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
)

// feedFrames is how much a voice takes from a track at once. It is small so
// that a queue or a change of volume is not heard late.
const feedFrames = 128

// voice plays tracks end to end. One resampler serves them all, so that it
// filters across loops and joins and leaves no seam.
type voice struct {
	tracks      []*track // The first is playing.
	resampler   audio.Resampler
	rate        int           // Of the frames fed last.
	fed         time.Duration // The place in the file that they reach.
	left, began time.Duration // At the last seam: where one clip was left, and where the next began.
	inClip      bool          // The clip being fed has more to come.
	fade        ramp
	after       *voice

	audible bool // It has made a sound.
	leaving bool // It is fading out.
	done    bool
}

func (v *voice) playing() (clip string, ok bool) {
	if len(v.tracks) == 0 {
		return "", false
	}
	return v.tracks[0].clip(), true
}

// position returns the place in the file that was mixed a while ago, which may be before a seam.
func (v *voice) position(ago time.Duration) time.Duration {
	if v.rate == 0 {
		if len(v.tracks) == 0 {
			return 0
		}
		return v.tracks[0].from()
	}
	at := v.fed - audio.Duration(int64(v.resampler.Buffered()), v.rate) - ago
	if at < v.began && v.left > 0 {
		return max(0, v.left-(v.began-at))
	}
	return max(at, v.began)
}

// loops reports whether the voice will end up repeating these files.
func (v *voice) loops(files []string) bool {
	if len(v.tracks) == 0 {
		return false
	}
	last := v.tracks[len(v.tracks)-1]
	return last.until == forever && slices.Equal(last.files, files)
}

func (v *voice) setVolume(volume float64) {
	for _, t := range v.tracks {
		if t.gain.goal != volume {
			t.gain.moveTo(volume, glide, Rate)
		}
	}
}

// enqueue adds a track, which may be nil, and ends the loop of the one before.
func (v *voice) enqueue(t *track) {
	if n := len(v.tracks); n > 0 {
		v.tracks[n-1].until = min(v.tracks[n-1].until, endOfList)
	}
	if t != nil {
		v.tracks = append(v.tracks, t)
		v.prefetch()
	}
}

// prefetch keeps the current track and the next one decoding.
func (v *voice) prefetch() {
	for _, t := range v.tracks[:min(2, len(v.tracks))] {
		t.start()
	}
}

// clearQueue drops whatever would follow the current clip.
func (v *voice) clearQueue() {
	if len(v.tracks) > 0 {
		v.dropTracks(1, len(v.tracks))
		v.tracks[0].until = endOfClip
	}
}

func (v *voice) dropTracks(from, to int) {
	for _, t := range v.tracks[from:to] {
		t.stop()
	}
	v.tracks = slices.Delete(v.tracks, from, to)
}

// fadeOut starts the voice's end. A loop goes on looping under the fade.
func (v *voice) fadeOut(over time.Duration) {
	if len(v.tracks) > 0 && v.tracks[0].until != forever {
		v.clearQueue()
	}
	v.fade.moveTo(0, max(over, declick), Rate)
	v.leaving = true
}

func (v *voice) release() {
	v.dropTracks(0, len(v.tracks))
	v.leaving, v.done, v.after = true, true, nil
}

// mix adds the voice to out, which is at most a step long.
func (v *voice) mix(out []audio.Frame, speed float64, wait bool) {
	if v.after != nil {
		if v.after.done {
			v.after = nil // It has had this step, so start with the next.
		}
		return
	}
	var frames [stepFrames]audio.Frame
	n, ended := v.read(frames[:len(out)], speed, wait)
	v.audible = v.audible || n > 0
	for i := range out {
		gain := float32(v.fade.advance(1))
		out[i][0] += frames[i][0] * gain
		out[i][1] += frames[i][1] * gain
	}
	if ended || v.leaving && !v.fade.moving() {
		v.release()
	}
}

// read fills out, unless the voice ends or its decoder has fallen behind.
func (v *voice) read(out []audio.Frame, speed float64, wait bool) (n int, ended bool) {
	for {
		if len(v.tracks) == 0 {
			v.resampler.End()
		}
		if v.rate > 0 {
			n += v.resampler.Read(out[n:], speed*float64(v.rate)/Rate)
		}
		if len(v.tracks) == 0 {
			return n, v.resampler.Buffered() == 0
		}
		if n == len(out) || !v.feed(wait) {
			return n, false
		}
	}
}

// feed moves a few frames from the current track to the resampler, if it has any ready.
func (v *voice) feed(wait bool) bool {
	t := v.tracks[0]
	turn := t.turn
	frames, ok := t.take(feedFrames, wait)
	if len(frames) > 0 {
		v.resampler.Write(frames)
		if !v.inClip {
			v.left, v.began, v.inClip = v.fed, audio.Duration(t.block.first-int64(len(frames)), t.block.rate), true
		}
		v.rate, v.fed = t.block.rate, audio.Duration(t.block.first, t.block.rate)
	}
	v.inClip = v.inClip && t.turn == turn
	if t.ended {
		v.dropTracks(0, 1)
		v.prefetch()
	}
	return ok
}
