package main

import (
	"math"
	"slices"
	"testing"
)

func TestParseBar(t *testing.T) {
	got, err := parseBar("A4:1.5 -:.5 0+1", []string{"A2", "A3"}, 3)
	want := []note{{440, 0, 1.5}, {110, 2, 1}, {220, 2, 1}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, bar := range []string{"A4 A4", "H4:3", "A:3", "7:3", "A4:x", "A4:-1 A4:4", "+:3"} {
		if _, err := parseBar(bar, []string{"A2"}, 3); err == nil {
			t.Errorf("%q was accepted", bar)
		}
	}
}

func FuzzParseBar(f *testing.F) {
	f.Add("F#5:1.5 -:.5 0+1")
	f.Fuzz(func(t *testing.T, bar string) {
		notes, _ := parseBar(bar, []string{"A2", "A3"}, 3)
		for _, n := range notes {
			if n.start < 0 || n.start+n.length > 3 {
				t.Errorf("%v lies outside the bar", n)
			}
		}
	})
}

// A loop is seamless if playing it twice equals a rendering of twice the music.
func TestReverbWrapsRound(t *testing.T) {
	note := musicBox().play(440, 0.1)
	once, twice := newBuffer(1), newBuffer(2)
	once.add(note, 0.9, 1, 0)
	twice.add(note, 0.9, 1, 0)
	twice.add(note, 1.9, 1, 0)
	once.reverberate(0.5, 0.06)
	twice.reverberate(0.5, 0.06)
	for i, frame := range twice {
		if want := once[i%len(once)]; math.Abs(frame[0]-want[0]) > 1e-4 {
			t.Fatalf("frame %d is %v, want %v", i, frame, want)
		}
	}
}

func TestRecordingsReachTheirLevels(t *testing.T) {
	for _, r := range recordings() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			sound, err := r.render()
			if err != nil {
				t.Fatal(err)
			}
			sound.normalise(r.level)
			rms, peak := sound.levels()
			if level := 20 * math.Log10(rms); !(math.Abs(level-r.level) < 1) || peak >= 1 {
				t.Errorf("level %.1f dB and peak %.2f, want %g dB without clipping", level, peak, r.level)
			}
		})
	}
}
