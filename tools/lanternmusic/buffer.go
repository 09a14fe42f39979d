package main

import (
	"encoding/binary"
	"math"
)

const (
	sampleRate = 48000
	// ceiling leaves room for the overshoot of lossy encoding.
	ceiling = 0.7
)

// A buffer holds stereo samples. It is a ring: the first frame follows the last.
type buffer [][2]float64

func frames(seconds float64) int { return int(math.Round(seconds * sampleRate)) }

func newBuffer(seconds float64) buffer { return make(buffer, frames(seconds)) }

// add mixes in a sound from a time in seconds. Pan runs from -1, left, to 1.
func (b buffer) add(sound []float64, at, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	start := frames(at)
	for i, sample := range sound {
		frame := &b[(start+i)%len(b)]
		frame[0] += sample * gain * left
		frame[1] += sample * gain * right
	}
}

// reverberate adds a room: parallel damped echoes, of different lengths on
// each side. The room first hears the end of the ring, so the tail wraps round.
func (b buffer) reverberate(seconds, wet float64) {
	warmUp := min(len(b), frames(2*seconds))
	for side := range 2 {
		dry := make([]float64, len(b))
		for i := range b {
			dry[i] = b[i][side]
		}
		for _, delay := range []int{1423, 1619, 1867, 2083, 2357, 2633, 2917, 3259} {
			line := make([]float64, delay+side*46)
			feedback := math.Pow(0.001, float64(len(line))/sampleRate/seconds)
			damped := 0.0
			for i := range warmUp + len(b) {
				at, cell := (len(b)-warmUp+i)%len(b), &line[i%len(line)]
				damped += (*cell - damped) * 0.45
				*cell = dry[at] + damped*feedback
				if i >= warmUp {
					b[at][side] += damped * wet
				}
			}
		}
	}
}

// levels returns the RMS and the peak, as fractions of full scale.
func (b buffer) levels() (rms, peak float64) {
	for _, frame := range b {
		for _, sample := range frame {
			rms += sample * sample
			peak = max(peak, math.Abs(sample))
		}
	}
	return math.Sqrt(rms / float64(2*len(b))), peak
}

// normalise brings the RMS to a level in decibels, or as near as the ceiling allows.
func (b buffer) normalise(decibels float64) {
	rms, peak := b.levels()
	gain := min(math.Pow(10, decibels/20)/rms, ceiling/peak)
	for i := range b {
		b[i][0] *= gain
		b[i][1] *= gain
	}
}

// wav returns the buffer as a 16-bit WAV file.
func (b buffer) wav() []byte {
	const headerSize, frameSize = 44, 4
	le := binary.LittleEndian
	size := uint32(len(b) * frameSize)
	out := append(make([]byte, 0, headerSize+size), "RIFF"...)
	out = append(le.AppendUint32(out, headerSize-8+size), "WAVEfmt "...)
	out = le.AppendUint32(out, 16)                    // the size of this chunk
	out = le.AppendUint16(le.AppendUint16(out, 1), 2) // PCM, two channels
	out = le.AppendUint32(le.AppendUint32(out, sampleRate), sampleRate*frameSize)
	out = le.AppendUint16(le.AppendUint16(out, frameSize), 16)
	out = le.AppendUint32(append(out, "data"...), size)
	for _, frame := range b {
		for _, sample := range frame {
			out = le.AppendUint16(out, uint16(int16(math.Round(sample*math.MaxInt16))))
		}
	}
	return out
}
