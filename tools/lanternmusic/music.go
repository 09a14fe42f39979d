package main

import "strings"

// form joins sections of music, eight bars each.
func form(sections ...string) string { return strings.Join(sections, "|") }

// tacet is a section in which a part is silent.
const tacet = "|||||||"

// lowWater is the title theme, a waltz in D. A string states the tune, a music
// box answers, and they end together.
func lowWater() piece {
	const (
		descent = "D3 A3 D4 F#4 | C#3 A3 C#4 E4 | B2 F#3 B3 D4 | F#2 F#3 A3 C#4 | G2 G3 B3 D4 | F#2 F#3 A3 D4 |"
		open    = descent + "E2 G3 B3 E4 | A2 E3 A3 C#4"
		closed  = descent + "A2 G3 A3 E4 | D3 F#3 A3 D4"
		middle  = "B2 F#3 B3 D4 | G2 G3 B3 D4 | D3 A3 D4 F#4 | A2 A3 C#4 E4 | B2 F#3 B3 D4 | G2 G3 B3 D4 | E2 G3 B3 E4 | A2 G3 C#4 E4"

		question = "F#4:2 A4 | E4:2 A4 | D5:1.5 C#5:.5 D5 | C#5:2 A4 | G4 B4 D5 | A4:1.5 G4:.5 F#4 | E4:1.5 F#4:.5 G4 | E4:3"
		answer   = "F#5:2 A5 | E5:2 A4 | D5:1.5 E5:.5 F#5 | A5:2 F#5 | B5 A5 G5 | F#5 D5 A4 | B4 D5 C#5 | D5:3"
		bridge   = "F#5 B5:1.5 A5:.5 | G5:2 D5 | F#5 A5:1.5 F#5:.5 | E5:3 | F#5 B5 C#6 | D6:2 B5 | G5 F#5 E5 | A5:2 G5"
		under    = "A4:2 F#4 | A4:2 E4 | F#4:1.5 G4:.5 B4 | C#5:2 A4 | D5 C#5 B4 | A4:2 F#4 | G4:2 E4 | F#4:3"
	)
	return piece{tempo: 96, metre: 3, reverb: 2.4, chords: form(open, closed, middle, closed), parts: []part{
		{pluck(0.8), 1.25, 0.15, form(question, tacet, tacet, under)},
		{musicBox(), 0.62, 0.3, form(tacet, answer, bridge, answer)},
		{pluck(0.5), 0.85, -0.1, "0:3"},
		{pluck(0.9), 0.4, -0.45, "- 1+2 2+3 | -:.5 1:.5 2:.5 3:.5 2"},
		{pad(), 0.07, 0, "1+2+3:3"},
	}}
}

// formNine is the inspection: a fussy little march in G that softens in the middle.
func formNine() piece {
	const (
		march  = "G2 B3 D4 D3 | E2 G3 B3 B2 | A2 C4 E4 E3 | D3 A3 F#4 A2 | G2 B3 D4 D3 | C3 G3 E4 G2 | D3 C4 F#4 A2 | G2 B3 D4 D3"
		middle = "C3 G3 E4 G2 | C3 G3 Eb4 G2 | G2 B3 D4 D3 | E2 G#3 D4 B2 | A2 C4 E4 E3 | B2 F#3 D4 F#2 | C3 G3 E4 G2 | D3 C4 F#4 A2"

		tune = "B4:.5 D5:.5 G5:.5 - F#5:.5 G5 | E5 B4:.5 -:2.5 | C5:.5 E5:.5 A5:.5 - G5:.5 E5 | F#5 D5:.5 -:1.5 C5 |" +
			"B4:.5 D5:.5 G5:.5 - A5:.5 B5 | C6 G5 E5:1.5 G5:.5 | F#5:.5 E5:.5 D5 A4 F#5 | G5 -:3"
		trio = "E5:1.5 G5:.5 C6:2 | Eb5:1.5 G5:.5 C6 A5 | B5:2 G5 D5 | G#5:2 E5 D5 |" +
			"C5 E5 A5:1.5 G5:.5 | F#5 D5 B4:2 | E5:.5 F#5:.5 G5 E5 C5 | A4 D5 - C5"
		asides = "| -:2 G5:.5 B5:.5 E6 | | -:2 A5:.5 D6:.5 - | | | | - D6:.5 B5:.5 G5:2"
		held   = "1+2:4 | 1+2:4 | 1+2:4 | 1+2:4 | 1+2:4 | 1+2:4 | 1+2:4 | 1+2:4"
	)
	return piece{tempo: 104, metre: 4, reverb: 1.4, chords: form(march, middle, march), parts: []part{
		{pluck(0.25), 0.95, 0.2, form(tune, tacet, tune)},
		{musicBox(), 0.48, 0.4, form(tacet, trio, asides)},
		{pluck(0.2), 1.1, -0.1, "0 - 3 -"},
		{pluck(0.15), 0.5, -0.45, "- 1+2:.25 -:1.75 1+2:.25 -:.75"},
		{pad(), 0.1, 0, form(tacet, held, tacet)},
	}}
}

// farShore is a nocturne in B minor. Its phrases open with one note struck
// twice, as the far light blinks.
func farShore() piece {
	const (
		night = "B2 F#3 C#4 D4 | G2 D3 A3 B3 | D3 A3 E4 F#4 | A2 E3 B3 C#4 | B2 F#3 C#4 D4 | G2 D3 A3 B3 | E2 E3 G3 B3 | F#2 F#3 A#3 C#4"
		hope  = "G2 D3 B3 F#4 | A2 E3 C#4 E4 | F#2 F#3 C#4 E4 | B2 F#3 B3 D4 | E2 E3 B3 G4 | F#2 F#3 A3 D4 | G2 D3 A3 B3 | A2 E3 A3 C#4"

		call = "F#5 F#5 - D5:.5 E5:.5 | B4:4 | A5 A5 - F#5:.5 G5:.5 | E5:4 |" +
			"F#5 F#5 B5:1.5 A5:.5 | G5 F#5 D5:2 | E5:1.5 G5:.5 F#5 E5 | C#5:4"
		reply = "B5 B5 - A5:.5 G5:.5 | A5:2 E5:2 | A5 A5 C#6:1.5 A5:.5 | B5:2 F#5:2 |" +
			"G5 G5 B5 G5 | F#5:2 D5 E5 | D5 D5 - B4 | C#5:2 E5:2"
		echo = "| -:2 B5 B5 | | -:2 E6 E6 | | | | -:2 C#6 C#6"
	)
	return piece{tempo: 64, metre: 4, reverb: 3.6, chords: form(night, hope), parts: []part{
		{musicBox(), 0.7, 0.25, form(call, reply)},
		{musicBox(), 0.2, -0.7, form(echo, tacet)},
		{pluck(1.8), 0.5, -0.3, "0:.5 1:.5 2:.5 3:1.5 1"},
		{pad(), 0.11, 0.05, "0+1+3:4"},
	}}
}
