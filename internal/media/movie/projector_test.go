package movie

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/sound"
)

// fakeSpeaker holds the cue that each channel plays, and is as far on as the test says.
type fakeSpeaker struct {
	cues     map[string]sound.Cue
	paused   map[string]bool
	position time.Duration
}

func (s *fakeSpeaker) Perform(c sound.Channel, cue sound.Cue) {
	if s.cues[c.Name] = cue; cue.Verb == sound.Stop {
		delete(s.cues, c.Name)
	}
}

func (s *fakeSpeaker) Position(channel string) (time.Duration, bool) {
	_, ok := s.cues[channel]
	return s.position, ok
}

func (s *fakeSpeaker) SetChannelPaused(c sound.Channel, paused bool) { s.paused[c.Name] = paused }

// booth is a projector with three good movies and two bad ones.
type booth struct {
	*Projector
	fakeSpeaker
	t        *testing.T
	warnings []string
}

func newBooth(t *testing.T, exact bool) *booth {
	b := &booth{t: t, fakeSpeaker: fakeSpeaker{cues: map[string]sound.Cue{}, paused: map[string]bool{}}}
	good, greys := &fstest.MapFile{Data: fixture(t, "live.webm")}, fixture(t, "greys.webm")
	files := fstest.MapFS{"a": good, "b": good, "c": good, "cut": {Data: greys[:len(greys)*3/4]}, "text": {Data: []byte("label start:")}}
	b.Projector = NewProjector(files, &b.fakeSpeaker, func(message string) { b.warnings = append(b.warnings, message) })
	b.Exact = exact
	t.Cleanup(b.Close)
	return b
}

// want asks for a movie at a time in milliseconds, and returns when to ask again.
func (b *booth) want(file string, loop bool, at time.Duration, want int) time.Duration {
	b.t.Helper()
	frame, _, next := b.Frame(file, loop, at*ms)
	if got := number(frame.Pixels, 0); got != want {
		b.t.Errorf("%s at %d ms: frame %d, want %d", file, at, got, want)
	}
	return next
}

// wantSound takes the files being heard, each with where it started.
func (b *booth) wantSound(want ...string) {
	b.t.Helper()
	var got []string
	for cue := range maps.Values(b.cues) {
		clip, _ := sound.ParseClip(cue.Files[0])
		got = append(got, fmt.Sprint(clip.File, " ", clip.From))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		b.t.Errorf("the sound is %q, want %q", got, want)
	}
}

func TestThreeMoviesAtOnce(t *testing.T) {
	b := newBooth(t, true)
	b.want("a", false, 50, 0)
	b.want("b", false, 1250, 12)
	b.want("c", true, 3550, 5)
	b.Sweep()
	b.wantSound("a 50ms", "b 1.25s", "c 550ms")

	b.SetPaused(true)
	if want := map[string]bool{"movie 1": true, "movie 2": true, "movie 3": true}; !maps.Equal(b.fakeSpeaker.paused, want) {
		t.Errorf("paused: %v", b.fakeSpeaker.paused)
	}
	if next := b.want("b", false, 1350, 13); next != 1400*ms {
		t.Errorf("the next picture is at %v", next)
	}
	b.Sweep()
	b.wantSound("b 1.25s")
	b.Close()
	b.wantSound()
}

func TestMovieShownTwiceIsHeardOnce(t *testing.T) {
	b := newBooth(t, true)
	b.want("a", false, 50, 0)
	b.want("a", false, 2050, 20)
	b.want("a", false, 50, 0)
	b.Sweep()
	b.wantSound("a 50ms")
	if len(b.showings) != 2 {
		t.Errorf("there are %d decoders", len(b.showings))
	}
}

func TestMovieEndsAndIsRolledBack(t *testing.T) {
	b := newBooth(t, true)
	if next := b.want("a", false, 2950, 29); next != 3*time.Second {
		t.Errorf("the last picture lasts until %v", next)
	}
	b.Sweep()
	if next := b.want("a", false, 3000, -1); next != display.Never {
		t.Errorf("after the end, the next picture is at %v", next)
	}
	b.Sweep()
	b.want("a", false, 750, 7)
	b.wantSound("a 750ms")
}

func TestPictureFollowsTheSound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBooth(t, false)
		settled := func(at time.Duration, want int) {
			t.Helper()
			b.Frame("a", false, at*ms)
			b.Sweep()
			synctest.Wait()
			b.want("a", false, at, want)
			b.Sweep()
		}
		settled(0, 0)
		b.position = 650 * ms
		settled(1000, 6)
		clear(b.cues) // The sound has run out, and the clock carries on from there.
		settled(1500, 11)
	})
}

func TestBadMoviesEndWithOneWarning(t *testing.T) {
	b := newBooth(t, true)
	names := []string{"absent", "text", "cut"}
	for range 2 {
		for _, name := range names {
			if next := b.want(name, false, 2500, -1); next != display.Never {
				t.Errorf("%s goes on at %v", name, next)
			}
		}
		b.Sweep()
	}
	if !slices.EqualFunc(b.warnings, names, func(warning, name string) bool { return strings.Contains(warning, `"`+name+`"`) }) {
		t.Errorf("warnings: %q", b.warnings)
	}
}

func TestTooManyMoviesAreRefused(t *testing.T) {
	b := newBooth(t, true)
	for i := range maxShowings {
		b.want("a", true, time.Duration(i), 0)
	}
	if b.want("b", true, 0, -1); len(b.warnings) != 1 {
		t.Errorf("warnings: %q", b.warnings)
	}
}
