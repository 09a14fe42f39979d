package mixer

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/sound"
)

const ms = time.Millisecond

var (
	music, _   = sound.Builtin("music")
	effects, _ = sound.Builtin("sound")
	overlap, _ = sound.Builtin("audio")
	speech, _  = sound.Builtin("voice")
	once       = sound.Options{Volume: 1}
	loop       = sound.Options{Volume: 1, Loop: true}
)

func files(names ...string) []string { return names }

// recording makes a WAV file of a function of time.
func recording(rate int, length time.Duration, wave func(seconds float64) float64) *fstest.MapFile {
	frames := make([]audio.Frame, audio.Frames(length, rate))
	for i := range frames {
		sample := float32(wave(float64(i) / float64(rate)))
		frames[i] = audio.Frame{sample, sample}
	}
	var file bytes.Buffer
	if err := newWAVWriter(&file).write(frames); err != nil {
		panic(err)
	}
	binary.LittleEndian.PutUint32(file.Bytes()[24:], uint32(rate))
	return &fstest.MapFile{Data: file.Bytes()}
}

func sine(seconds float64) float64 { return 0.5 * math.Sin(2*math.Pi*500*seconds) }

// testFiles can be told apart by level: a, b and c hold 0.1, 0.2 and 0.4 for
// 100 ms, and the level of "clock" is the time in it.
func testFiles() fstest.MapFS {
	level := func(v float64) *fstest.MapFile { return recording(Rate, 100*ms, func(float64) float64 { return v }) }
	return fstest.MapFS{
		"a": level(0.1), "b": level(0.2), "c": level(0.4),
		"clock":   recording(Rate, 900*ms, func(seconds float64) float64 { return seconds }),
		"sine":    recording(44100, 100*ms, sine),
		"empty":   recording(Rate, 0, sine),
		"garbage": {Data: []byte("not a sound")},
	}
}

// rig is a mixer, the plan given to it and all that it has played.
type rig struct {
	*Mixer
	t        *testing.T
	plan     sound.Plan
	heard    []audio.Frame
	warnings []string
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.Mixer = NewManual(testFiles(), func(message string) { r.warnings = append(r.warnings, message) })
	t.Cleanup(r.Close)
	return r
}

// run applies a plan and plays on for a while.
func (r *rig) run(p sound.Plan, length time.Duration) {
	r.plan = p
	r.Apply(p)
	frames := make([]audio.Frame, audio.Frames(length, Rate))
	r.Pull(frames)
	r.heard = append(r.heard, frames...)
}

func (r *rig) restore(p sound.Plan, length time.Duration) {
	r.Restore(p)
	r.run(p, length)
}

// levels gives the left channel at times in milliseconds.
type levels map[int]float64

func (r *rig) want(want levels) {
	r.t.Helper()
	for at, level := range want {
		if got := float64(r.heard[at*Rate/1000][0]); math.Abs(got-level) > 0.002 {
			r.t.Errorf("at %d ms the level is %.3f, want %.3f", at, got, level)
		}
	}
}

func (r *rig) wantNoClicks() {
	r.t.Helper()
	for i := 1; i < len(r.heard); i++ {
		if jump := math.Abs(float64(r.heard[i][0] - r.heard[i-1][0])); jump > 0.002 {
			r.t.Fatalf("the level jumps by %.3f at frame %d", jump, i)
		}
	}
}

func TestListAndQueuePlayInOrderWithoutGaps(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("a", "b"), loop).Queue(music, files("c"), loop).Queue(music, files("<silence 0.1>", "a"), loop), 700*ms)
	for i, frame := range r.heard {
		if want := []float64{0.1, 0.2, 0.4, 0, 0.1, 0, 0.1}[i/4800]; math.Abs(float64(frame[0])-want) > 1e-4 {
			t.Fatalf("frame %d is %v, want %v", i, frame, want)
		}
	}
}

func TestLaterQueueTakesOverWhenTheClipEnds(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("a", "b"), loop), 220*ms)
	r.run(r.plan.Queue(music, files("b"), loop), 20*ms)
	r.run(r.plan.Queue(music, files("c"), once), 200*ms)
	r.want(levels{199: 0.2, 299: 0.1, 300: 0.4, 399: 0.4, 400: 0})
	if r.Busy("music") {
		t.Error("the channel is busy after its last clip")
	}
}

func TestSeamsOfResampledSound(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("sine"), once).Queue(music, files("sine"), loop), 500*ms)
	for i := 100; i < len(r.heard); i++ {
		if want := sine(float64(i) / Rate); math.Abs(float64(r.heard[i][0])-want) > 1e-4 {
			t.Fatalf("frame %d is %v, want %v", i, r.heard[i], want)
		}
	}
}

func TestFromToLoop(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("<from 0.1 to 0.4 loop 0.3>clock"), loop), 450*ms)
	r.want(levels{0: 0.1, 299: 0.399, 300: 0.3, 399: 0.399, 400: 0.3})
	if at, ok := r.Position("music"); at != 350*ms || !ok {
		t.Errorf("the position is %v, %v", at, ok)
	}
	r.run(r.plan.Play(effects, files("<sync music volume 0.5>clock"), once), 20*ms)
	r.want(levels{460: 0.36 * 1.5})
}

func TestFades(t *testing.T) {
	r := newRig(t)
	fadeIn := sound.Options{Volume: 0.5, Loop: true, FadeIn: 200 * ms}
	r.run(r.plan.Play(music, files("c"), fadeIn), 300*ms)
	r.run(r.plan.Stop(music, 200*ms).Play(music, files("b"), fadeIn), 500*ms)
	r.run(r.plan.Stop(music, 0), 20*ms)
	r.want(levels{0: 0, 50: 0.05, 150: 0.15, 250: 0.2, 400: 0.1, 500: 0, 600: 0.05, 750: 0.1, 810: 0})
	r.wantNoClicks()
}

func TestPlayDuringAFadeOut(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("c"), loop), 100*ms)
	r.run(r.plan.Play(music, files("a"), sound.Options{Volume: 1, FadeOut: 200 * ms}), 100*ms)
	r.run(r.plan.Play(music, files("b"), loop), 200*ms)
	r.run(r.plan.Stop(music, time.Second), 100*ms)
	r.run(r.plan.Stop(music, 0), 20*ms)
	r.want(levels{250: 0.1, 350: 0.2, 499: 0.18, 510: 0})
}

func TestIfChanged(t *testing.T) {
	r := newRig(t)
	ifChanged := sound.Options{Volume: 1, IfChanged: true}
	r.run(r.plan.Play(music, files("<to 0.3>clock"), loop), 100*ms)
	r.run(r.plan.Play(music, files("b", "<to 0.3>clock", "a"), ifChanged), 350*ms)
	r.run(r.plan.Play(music, files("b"), ifChanged), 50*ms)
	r.want(levels{200: 0.2, 299: 0.299, 350: 0.1, 420: 0, 470: 0.2})
}

func TestOverlapAndLimiter(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(overlap, files("a"), once).Play(effects, files("a"), once), 50*ms)
	r.run(r.plan.Play(overlap, files("b"), once).Play(effects, files("c"), once), 150*ms)
	r.want(levels{10: 0.2, 70: 0.7, 120: 0.6, 160: 0})
	for range 100 {
		r.run(r.plan.Play(overlap, files("c"), once), ms)
	}
	r.want(levels{250: 1})
	if slices.ContainsFunc(r.heard, func(f audio.Frame) bool { return f[0] > 1 }) {
		t.Error("the mix passes full scale")
	}
}

func TestVolumesAndPan(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.SetVolume(music, 0, 0).SetVolume(music, 1, 100*ms).Play(music, files("c"), loop), 150*ms)
	r.SetMixerVolume("music", 0.5)
	r.SetMixerVolume("main", 0.5)
	r.SetMixerVolume("sfx", 0)
	r.run(r.plan.Play(effects, files("c"), once), 50*ms)
	r.run(r.plan.SetPan(music, 1, 0), 50*ms)
	r.want(levels{0: 0, 50: 0.2, 120: 0.4, 190: 0.1, 240: 0})
	r.wantNoClicks()
	if right := r.heard[len(r.heard)-1][1]; math.Abs(float64(right)-0.1) > 1e-3 {
		t.Errorf("the right is %v", right)
	}
}

func TestSpeed(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.SetSpeed(music, 2, 0).Play(music, files("clock"), once), 500*ms)
	r.want(levels{100: 0.2, 400: 0.8, 460: 0})
}

func TestMusicDucksUnderVoice(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("c"), loop), 100*ms)
	r.run(r.plan.Play(speech, files("<silence 0.3>"), once), 1000*ms)
	r.want(levels{50: 0.4, 200: 0.3, 350: 0.2, 1050: 0.4})
	r.wantNoClicks()
}

func TestPause(t *testing.T) {
	for name, pause := range map[string]func(*rig, bool){
		"story":   func(r *rig, paused bool) { r.plan = r.plan.SetPaused(music, paused) },
		"channel": func(r *rig, paused bool) { r.SetChannelPaused(music, paused) },
		"mixer":   func(r *rig, paused bool) { r.SetPaused(paused) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.run(r.plan.Play(music, files("clock"), once), 100*ms)
			pause(r, true)
			r.run(r.plan, 200*ms)
			if !r.idle() {
				t.Error("a paused mixer is not idle")
			}
			pause(r, false)
			r.run(r.plan, 100*ms)
			r.want(levels{200: 0, 350: 0.155})
			r.wantNoClicks()
		})
	}
}

func TestRestore(t *testing.T) {
	r := newRig(t)
	first := r.plan.Play(music, files("clock"), loop).Play(effects, files("a"), once)
	r.run(first, 150*ms)
	r.run(r.plan.Play(effects, files("c"), once), 20*ms)
	r.restore(first, 130*ms)
	r.want(levels{160: 0.56, 200: 0.2, 290: 0.29}) // The music carries on, and no effect is heard.

	r.run(r.plan.Play(music, files("b"), loop), 100*ms)
	r.restore(first, 400*ms)
	r.restore(sound.Plan{}, 50*ms)
	r.want(levels{350: 0.2, 750: 0.35, 840: 0})
}

func TestEffect(t *testing.T) {
	r := newRig(t)
	r.Effect(speech, "a")
	if clip, ok := r.Playing("voice"); clip != "a" || !ok || !r.Busy("voice") {
		t.Errorf("playing %q, %v", clip, ok)
	}
	r.run(r.plan.Play(music, files("<silence 1>"), once), 50*ms)
	r.Effect(speech, "")
	r.run(r.plan, 20*ms)
	r.want(levels{40: 0.1, 60: 0})
}

func TestBadFilesAreSilenceAndOneWarning(t *testing.T) {
	r := newRig(t)
	r.run(r.plan.Play(music, files("missing", "a", "garbage", "<from x>a"), loop), 300*ms)
	r.run(r.plan.Play(effects, files("missing", "empty", "<silence 0>"), loop), 50*ms)
	r.want(levels{0: 0.1, 150: 0.1, 349: 0.1})
	if r.Busy("sound") {
		t.Error("a loop of nothing goes on")
	}
	r.Close()
	if len(r.warnings) != 3 {
		t.Fatalf("warnings: %q", r.warnings)
	}
	for i, name := range []string{`"missing"`, `"garbage"`, `"<from x>a"`} {
		if !strings.Contains(r.warnings[i], name) {
			t.Errorf("%q does not name %s", r.warnings[i], name)
		}
	}
}

func BenchmarkMixOneSecond(b *testing.B) {
	m := NewManual(testFiles(), nil)
	defer m.Close()
	m.Apply(sound.Plan{}.Play(music, files("sine"), loop).Play(effects, files("a"), loop))
	frames := make([]audio.Frame, Rate)
	for b.Loop() {
		m.Pull(frames)
	}
}
