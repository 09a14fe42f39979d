package main

import (
	"math"
	"math/cmplx"
)

// A partial is one dying sine wave in an instrument's tone.
type partial struct {
	ratio float64 // of its frequency to the note's
	gain  float64
	decay float64 // seconds to fall to 1/e
}

// An instrument is a set of partials under an envelope, timed in seconds.
type instrument struct {
	partials        []partial
	attack, release float64
}

// play returns a note that is held for some seconds and then released.
func (in instrument) play(hertz, seconds float64) []float64 {
	out := make([]float64, frames(seconds+in.release))
	for _, p := range in.partials {
		if hertz*p.ratio >= sampleRate/2 {
			continue // it would alias
		}
		// One complex multiplication both turns the phase and applies the decay.
		step := cmplx.Exp(complex(-1/p.decay, 2*math.Pi*hertz*p.ratio) / sampleRate)
		wave := complex(p.gain, 0)
		for i := range out {
			out[i] += imag(wave)
			wave *= step
		}
	}
	for i := range out {
		t := float64(i) / sampleRate
		release := min(1, (seconds+in.release-t)/in.release)
		out[i] *= min(1, t/in.attack) * release * release
	}
	return out
}

// pluck is a gut string plucked near one end. Its high partials die first, and
// stiffness makes them slightly sharp.
func pluck(release float64) instrument {
	in := instrument{attack: 0.004, release: release}
	for n := 1.0; n <= 12; n++ {
		in.partials = append(in.partials, partial{
			ratio: n * (1 + 0.00006*n*n),
			gain:  math.Sin(n*math.Pi*0.19) / math.Pow(n, 1.5),
			decay: 1.3 / math.Pow(n, 0.85),
		})
	}
	return in
}

// musicBox is a pair of steel tines, not quite in tune with each other.
func musicBox() instrument {
	return instrument{attack: 0.002, release: 2, partials: []partial{
		{1, 0.6, 1}, {1.002, 0.2, 1.3}, {2, 0.1, 0.5}, {3, 0.03, 0.3}, {6.27, 0.07, 0.09},
	}}
}

// pad is a soft reed organ, whose paired partials beat slowly.
func pad() instrument {
	return instrument{attack: 0.9, release: 1.4, partials: []partial{
		{0.9985, 0.5, 9}, {1.0015, 0.3, 9}, {1.998, 0.14, 7}, {2.003, 0.14, 7}, {3.002, 0.07, 5}, {3.996, 0.03, 4},
	}}
}
