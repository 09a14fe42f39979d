package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// A piece is a loop of music.
type piece struct {
	tempo  float64 // beats a minute
	metre  int     // beats in a bar
	reverb float64 // seconds
	// chords has one chord a bar, bars separated by "|", each spelt from the bass up.
	chords string
	parts  []part
}

// A part is what one instrument plays.
//
// Its notes are bars separated by "|", repeated to the end of the piece. A note
// is a pitch ("F#5"), the number of a tone in the bar's chord ("0" is the bass),
// several of those joined by "+", or a rest ("-"). It lasts one beat unless a
// length follows (":1.5"). An empty bar is silent.
type part struct {
	instrument instrument
	gain, pan  float64
	notes      string
}

// A note is a pitch placed in time, measured in beats.
type note struct{ hertz, start, length float64 }

func (p piece) render() (buffer, error) {
	beat := 60 / p.tempo
	chords := strings.Split(p.chords, "|")
	out := newBuffer(float64(len(chords)*p.metre) * beat)
	// Slight unevenness of touch and timing keeps the parts from sounding typed.
	touch := rand.New(rand.NewPCG(4, 1))
	for _, part := range p.parts {
		bars := strings.Split(part.notes, "|")
		for i, chord := range chords {
			notes, err := parseBar(bars[i%len(bars)], strings.Fields(chord), p.metre)
			if err != nil {
				return nil, fmt.Errorf("bar %d: %w", i+1, err)
			}
			for _, n := range notes {
				at := (float64(i*p.metre)+n.start)*beat + 0.012*touch.Float64()
				gain := part.gain * (1 - 0.04*n.start - 0.15*touch.Float64())
				out.add(part.instrument.play(n.hertz, n.length*beat), at, gain, part.pan)
			}
		}
	}
	out.reverberate(p.reverb, 0.06)
	return out, nil
}

func parseBar(bar string, chord []string, metre int) ([]note, error) {
	var notes []note
	beats := 0.0
	for word := range strings.FieldsSeq(bar) {
		pitches, written, timed := strings.Cut(word, ":")
		length := 1.0
		if timed {
			var err error
			if length, err = strconv.ParseFloat(written, 64); err != nil || !(length > 0) {
				return nil, fmt.Errorf("%q has a bad length", word)
			}
		}
		for pitch := range strings.SplitSeq(pitches, "+") {
			if pitch == "-" {
				continue
			}
			hertz, err := frequency(pitch, chord)
			if err != nil {
				return nil, err
			}
			notes = append(notes, note{hertz, beats, length})
		}
		beats += length
	}
	if beats != 0 && beats != float64(metre) {
		return nil, fmt.Errorf("%g beats where %d are needed", beats, metre)
	}
	return notes, nil
}

// frequency returns the frequency of a pitch or of a numbered tone of the chord.
func frequency(pitch string, chord []string) (float64, error) {
	if tone, err := strconv.Atoi(pitch); err == nil && tone >= 0 && tone < len(chord) {
		pitch = chord[tone]
	}
	name := strings.TrimRight(pitch, "0123456789")
	octave, err := strconv.Atoi(pitch[len(name):])
	for semitone, known := range []string{"C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "A#", "B"} {
		if err == nil && name == known {
			return 440 * math.Exp2(float64(octave-4)+float64(semitone-9)/12), nil
		}
	}
	return 0, fmt.Errorf("%q is not a pitch", pitch)
}
