package vtt

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/diag"
)

const sample = `WEBVTT

NOTE for the editor

bell#2
00:01.0 --> 00:02.0
(replaced)

7
01:00:00,25 --> 01:00:03,5 line:0
<v Ada>Salt &amp; <i>rope</i>
and tar

bell#2
00:03.0 --> 00:04.0
(a bell)

soon --> later
(lost)
`

func TestParse(t *testing.T) {
	cues, faults := Parse(diag.NewSource("a.vtt", sample))
	want := []Cue{
		{"bell#2", 3 * time.Second, 4 * time.Second, "(a bell)"},
		{"", time.Hour + 250*time.Millisecond, time.Hour + 3500*time.Millisecond, "Salt & rope\nand tar"},
	}
	if !slices.Equal(cues, want) {
		t.Errorf("got %v, want %v", cues, want)
	}
	if len(faults) != 1 || faults[0].Span.Position().Line != 18 {
		t.Errorf("faults: %v", faults)
	}
}

func TestEveryLineEndIsRead(t *testing.T) {
	want, _ := Parse(diag.NewSource("a.vtt", sample))
	for _, end := range []string{"\r\n", "\r"} {
		if got, _ := Parse(diag.NewSource("a.vtt", strings.ReplaceAll(sample, "\n", end))); !slices.Equal(got, want) {
			t.Errorf("with %q, got %v", end, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		cues, _ := Parse(diag.NewSource("a.vtt", text))
		for _, cue := range cues {
			if cue.Start < 0 || cue.End < 0 {
				t.Errorf("a time is negative in %v", cue)
			}
		}
	})
}
