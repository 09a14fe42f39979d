package main

import (
	"math"
	"math/rand/v2"
)

// rush returns noise between two frequencies that swells for rise seconds and
// dies away over fall. It grows duller as it grows quieter, as water and flame do.
func rush(random *rand.Rand, low, high, rise, fall float64) []float64 {
	out := make([]float64, frames(rise+fall))
	var once, twice, rumble float64
	for i := range out {
		t := float64(i) / sampleRate
		level := math.Pow(min(t/rise, (rise+fall-t)/fall), 2)
		cutoff := smoothing(high * (0.35 + 0.65*level))
		once += (random.NormFloat64() - once) * cutoff
		twice += (once - twice) * cutoff
		rumble += (twice - rumble) * smoothing(low)
		out[i] = (twice - rumble) * level
	}
	return out
}

// smoothing returns the coefficient of a one-pole low-pass filter.
func smoothing(hertz float64) float64 { return 1 - math.Exp(-2*math.Pi*hertz/sampleRate) }

// tide is a loop of small waves, each followed by a hiss of shingle.
func tide() (buffer, error) {
	const waves, interval = 7, 4.5
	random := rand.New(rand.NewPCG(4, 1))
	out := newBuffer(waves * interval)
	for i := range waves {
		at, gain := float64(i)*interval+1.5*random.Float64(), 0.6+0.4*random.Float64()
		for _, pan := range []float64{-0.8, 0.8} {
			out.add(rush(random, 60, 350, 6, 8), at, 0.9, pan)
			out.add(rush(random, 150, 1100, 2, 4), at+0.4*random.Float64(), gain, pan)
			out.add(rush(random, 1500, 4000, 1, 3.5), at+1.6, 0.16*gain, pan)
		}
	}
	return out, nil
}

// bell is two strokes of a harbour bell tuned to D.
func bell() (buffer, error) {
	bronze := instrument{attack: 0.002, release: 3, partials: []partial{
		{0.5, 0.35, 2}, {1, 0.6, 1.4}, {1.004, 0.3, 1.4}, {1.19, 0.35, 0.9},
		{1.5, 0.15, 0.7}, {2, 0.45, 0.6}, {2.99, 0.2, 0.3}, {4.15, 0.12, 0.15},
	}}
	out := newBuffer(7)
	out.add(bronze.play(587.33, 1), 0, 1, -0.1)
	out.add(bronze.play(587.33, 1), 0.7, 0.8, -0.1)
	out.reverberate(2, 0.05)
	return out, nil
}

// match is a scrape along the box and then the flare.
func match() (buffer, error) {
	random := rand.New(rand.NewPCG(4, 1))
	out := newBuffer(1.6)
	for range 24 {
		out.add(rush(random, 1800, 7000, 0.001, 0.014), 0.16*random.Float64(), random.Float64(), 0)
	}
	out.add(rush(random, 900, 5000, 0.05, 0.6), 0.15, 0.6, 0)
	out.add(rush(random, 90, 500, 0.12, 1.2), 0.17, 1.2, 0)
	return out, nil
}

// shutter is the lamp's brass shutter, closed and opened twice.
func shutter() (buffer, error) {
	brass := instrument{attack: 0.001, release: 0.2, partials: []partial{
		{1, 1, 0.03}, {2.3, 0.6, 0.025}, {4.1, 0.4, 0.04}, {7.7, 0.2, 0.05},
	}}
	random := rand.New(rand.NewPCG(4, 1))
	out := newBuffer(2.6)
	for i, at := range []float64{0, 0.3, 0.9, 1.2} {
		out.add(brass.play(210+60*float64(i%2), 0.05), at, 1, -0.2)
		out.add(rush(random, 700, 4500, 0.002, 0.06), at, 0.9, -0.2)
	}
	out.reverberate(0.7, 0.04)
	return out, nil
}
