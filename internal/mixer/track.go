package mixer

import (
	"cmp"
	"context"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

// A decoder runs blocksAhead blocks of blockTime ahead of the mix.
const (
	blockTime   = 40 * time.Millisecond
	blocksAhead = 24
)

// boundary is a place where a track can end.
type boundary int

const (
	endOfClip boundary = iota
	endOfList
	forever
)

// block is a run of decoded frames from one clip.
type block struct {
	frames []audio.Frame
	rate   int
	first  int64 // The place of frames[0] in the file.
	last   bool  // The clip ends with it.
}

// track is the files of one cue, as a goroutine decodes them. The decoder
// knows nothing of queues: it runs on, and what is not wanted is dropped.
type track struct {
	library *library
	files   []string
	loop    bool
	pad     bool
	synced  time.Duration // Where the first clip starts if it follows another channel, or resumes.
	fadeIn  time.Duration
	blocks  chan block
	cancel  context.CancelFunc

	// turn counts clips: it is the index in files, and more once they have looped.
	turn  int
	block block
	gain  ramp
	until boundary
	ended bool
}

// newTrack returns the track that plays a cue's files from one on, or nil if that leaves none.
func (c *channel) newTrack(cue sound.Cue, turn int) *track {
	if len(cue.Files) == 0 || turn == len(cue.Files) && !cue.Loop {
		return nil
	}
	t := &track{
		library: c.library, files: cue.Files, loop: cue.Loop, pad: cue.Pad, fadeIn: cue.FadeIn,
		turn: turn, gain: steady(cue.Volume), until: endOfList,
	}
	if cue.Loop {
		t.until = forever
	}
	if clip, err := sound.ParseClip(t.clip()); err == nil && clip.Sync != "" && turn == 0 {
		t.synced, _ = c.positionOf(clip.Sync)
	}
	return t
}

// from returns the place in its file at which the track starts.
func (t *track) from() time.Duration {
	clip, _ := sound.ParseClip(t.clip()) // The decoder reports the error.
	return cmp.Or(t.synced, clip.From)
}

func (t *track) clip() string { return t.files[t.turn%len(t.files)] }

func (t *track) start() {
	if t.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.blocks, t.cancel = make(chan block, blocksAhead), cancel
	d := decoder{library: t.library, blocks: t.blocks, stopped: ctx.Done(), pad: t.pad}
	files, turn, loop, synced := t.files, t.turn, t.loop, t.synced
	t.library.decoders.Go(func() { d.run(files, turn, loop, synced) })
}

func (t *track) stop() {
	if t.cancel != nil {
		t.cancel()
	}
}

// take returns up to limit frames, at the track's volume. It fails if none are decoded yet.
func (t *track) take(limit int, wait bool) (frames []audio.Frame, ok bool) {
	b := &t.block
	if len(b.frames) == 0 {
		if !t.receive(wait) {
			return nil, false
		}
	}
	if t.fadeIn > 0 && len(b.frames) > 0 {
		volume := t.gain.goal
		t.gain = steady(0)
		t.gain.moveTo(volume, t.fadeIn, b.rate)
		t.fadeIn = 0
	}
	n := min(limit, len(b.frames))
	frames, b.frames, b.first = b.frames[:n], b.frames[n:], b.first+int64(n)
	for i, f := range frames {
		gain := float32(t.gain.advance(1))
		frames[i] = audio.Frame{f[0] * gain, f[1] * gain}
	}
	if len(b.frames) == 0 && b.last {
		t.turn++
		t.ended = t.until == endOfClip || t.until == endOfList && t.turn%len(t.files) == 0
	}
	return frames, true
}

func (t *track) receive(wait bool) bool {
	var open bool
	if wait {
		t.block, open = <-t.blocks
	} else {
		select {
		case t.block, open = <-t.blocks:
		default:
			return false
		}
	}
	t.ended = !open
	return true
}
