package audio

import (
	"math"
	"slices"
	"testing"
)

func resample(input []Frame, ratio float64) []Frame {
	var r Resampler
	var output []Frame
	buffer := make([]Frame, 10000)
	for run := range slices.Chunk(input, 100) {
		r.Write(run)
		output = append(output, buffer[:r.Read(buffer, ratio)]...)
	}
	r.End()
	return append(output, buffer[:r.Read(buffer, ratio)]...)
}

func tone(hertz float64, rate int) []Frame {
	frames := make([]Frame, rate/10)
	for i := range frames {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / float64(rate))
		frames[i] = Frame{float32(sin), float32(cos)}
	}
	return frames
}

func TestResamplerKeepsTones(t *testing.T) {
	for rate, hertz := range map[int]float64{8000: 3000, 22050: 440, 44100: 17000, 96000: 15000, 384000: 1000} {
		got, want := resample(tone(hertz, rate), float64(rate)/48000), tone(hertz, 48000)
		if len(got) != len(want) && len(got) != len(want)+1 {
			t.Fatalf("%d Hz: %d frames, want %d", rate, len(got), len(want))
		}
		if d := distance(got[200:4600], want[200:]); d > 1e-4 {
			t.Errorf("%d Hz: %.2g from the tone", rate, d)
		}
	}
}

func TestResamplerRemovesWhatWouldAlias(t *testing.T) {
	if d := distance(resample(tone(30000, 96000), 2)[200:4600], make([]Frame, 4400)); d > 1e-4 {
		t.Errorf("%.2g of the tone is left", d)
	}
}

func TestResamplerAtOneChangesNothing(t *testing.T) {
	if input := tone(440, 48000); !slices.Equal(resample(input, 1), input) {
		t.Error("the sound changed")
	}
}

func BenchmarkResampleOneSecond(b *testing.B) {
	input := chirp(44100, 44100)
	for b.Loop() {
		resample(input, 44100.0/48000)
	}
}
