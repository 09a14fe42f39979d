package audio

import (
	"math"
	"sync"
)

const (
	// lobes is half the width of the filter, in frames of the slower side.
	lobes = 24
	// kernelSteps is how finely the filter is tabulated within a frame.
	kernelSteps = 256
	// maxStretch bounds the cost of a steep fall in rate, at the price of some aliasing beyond it.
	maxStretch = 8
	maxReach   = lobes * maxStretch
)

// kernel is one half of a sinc under a Blackman-Harris window. Its cut-off is
// a little under half the rate, so that it has fallen away by then.
var kernel = sync.OnceValue(func() *[lobes*kernelSteps + 2]float32 {
	const cutoff = 0.95
	table := [lobes*kernelSteps + 2]float32{cutoff}
	for i := 1; i < lobes*kernelSteps; i++ {
		x := math.Pi * float64(i) / kernelSteps
		w := x / lobes
		window := 0.35875 + 0.48829*math.Cos(w) + 0.14128*math.Cos(2*w) + 0.01168*math.Cos(3*w)
		table[i] = float32(math.Sin(cutoff*x) / x * window)
	}
	return &table
})

// Resampler changes the rate of a stream by a ratio that may vary. It adds no
// delay, and at a ratio of 1 its output is its input. The zero value is ready.
type Resampler struct {
	input []Frame
	at    float64 // The place in input of the next output.
	ended bool
}

// Write adds input.
func (r *Resampler) Write(frames []Frame) {
	if spent := min(int(r.at)-maxReach, len(r.input)); spent > len(r.input)/2 {
		r.input = append(r.input[:0], r.input[spent:]...)
		r.at -= float64(spent)
	}
	r.input, r.ended = append(r.input, frames...), false
}

// End says that silence follows, so that the last of the input can be read.
func (r *Resampler) End() { r.ended = true }

// Buffered returns how many frames of input have yet to be passed.
func (r *Resampler) Buffered() int { return max(0, len(r.input)-int(r.at)) }

// Read fills out as far as the input allows, passing ratio frames of input for each.
func (r *Resampler) Read(out []Frame, ratio float64) int {
	if ratio == 1 && r.at == math.Trunc(r.at) {
		n := copy(out, r.input[len(r.input)-r.Buffered():])
		r.at += float64(n)
		return n
	}
	stretch := min(max(ratio, 1), maxStretch)
	limit := float64(len(r.input))
	if !r.ended {
		limit -= lobes * stretch
	}
	n := 0
	for ; n < len(out) && r.at < limit; n++ {
		out[n] = r.filter(stretch)
		r.at += ratio
	}
	return n
}

func (r *Resampler) filter(stretch float64) Frame {
	table, reach := kernel(), lobes*stretch
	first := max(0, int(math.Ceil(r.at-reach)))
	last := min(len(r.input)-1, int(r.at+reach))
	// The place in the table is a fixed-point number, which is cheaper to split than a float.
	const point = 16
	scale := kernelSteps << point / stretch
	place, step := int((float64(first)-r.at)*scale), int(scale)
	var left, right float32
	for _, f := range r.input[first : last+1] {
		distance := max(place, -place)
		i, fraction := distance>>point, float32(distance&(1<<point-1))/(1<<point)
		weight := table[i] + (table[i+1]-table[i])*fraction
		left, right = left+f[0]*weight, right+f[1]*weight
		place += step
	}
	return Frame{left / float32(stretch), right / float32(stretch)}
}
