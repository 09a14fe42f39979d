package audio

import (
	"fmt"
	"math"
	"strings"
)

// downmix holds each channel's share of the left and the right.
type downmix []Frame

// Speaker orders by channel count: front Left, Right and Centre, left and
// right surround, back centre, and bass.
const (
	waveOrder   = "M LR LRC LRlr LRClr LRC_lr LRC_clr LRC_lrlr"
	vorbisOrder = "M LR LCR LRlr LCRlr LCRlr_ LCRlrc_ LCRlrlr_"
)

func newDownmix(order string, channels int) (downmix, error) {
	if channels < 1 || channels > maxChannels {
		return nil, fmt.Errorf("the sound has %d channels; from 1 to %d can be played", channels, maxChannels)
	}
	const half = math.Sqrt2 / 2 // Half the power.
	shares := map[rune]Frame{
		'M': {1, 1}, 'L': {1, 0}, 'R': {0, 1}, 'C': {half, half}, 'l': {half, 0}, 'r': {0, half}, 'c': {0.5, 0.5},
	}
	var mix downmix
	var total float32
	for _, speaker := range strings.Fields(order)[channels-1] {
		mix = append(mix, shares[speaker])
		total += shares[speaker][0]
	}
	for i, share := range mix {
		mix[i] = Frame{share[0] / total, share[1] / total}
	}
	return mix, nil
}

// append adds interleaved samples to frames.
func (m downmix) append(frames []Frame, samples []float32) []Frame {
	for ; len(samples) >= len(m); samples = samples[len(m):] {
		var f Frame
		for i, share := range m {
			f[0] += samples[i] * share[0]
			f[1] += samples[i] * share[1]
		}
		frames = append(frames, f)
	}
	return frames
}
