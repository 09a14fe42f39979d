// Package vtt reads subtitles in WebVTT.
package vtt

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// Folder holds a folder of subtitles for each track.
const Folder = "subtitles"

// The variables by which a story names subtitles that belong to no one file.
const (
	FileVariable     = "subtitles.file"     // Within a track's folder, without .vtt.
	ClockVariable    = "subtitles.clock"    // Seconds, for the cues that name no sound.
	ChannelsVariable = "subtitles.channels" // A dict from the ids of cues to channels.
)

// Cue is words that show from one time until another.
type Cue struct {
	ID         string // Empty if it has none, or only a number.
	Start, End time.Duration
	Text       string // Without tags.
}

// Covers reports whether the cue shows at a time.
func (c Cue) Covers(t time.Duration) bool { return c.Start <= t && t < c.End }

const stamp = `(?:(\d{1,4}):)?(\d{1,4}):(\d{1,2}(?:[.,]\d+)?)`

var (
	timing = regexp.MustCompile(`^` + stamp + `\s*-->\s*` + stamp + `(?:\s|$)`)
	tag    = regexp.MustCompile(`</?[\w.:]+(?: [^<>]*)?>`)
	aside  = regexp.MustCompile(`^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)`)
)

// Parse returns the cues of a file, with a warning for each block that is not one.
// The header may be missing, and a repeated id replaces the earlier cue.
func Parse(source *diag.Source) (cues []Cue, faults diag.List) {
	var block []string
	var span diag.Span
	byID := map[string]int{}
	finish := func() {
		cue, ok := cueOf(block)
		switch i, repeated := byID[cue.ID]; {
		case ok && repeated && cue.ID != "":
			cues[i] = cue
		case ok:
			byID[cue.ID], cues = len(cues), append(cues, cue)
		case len(block) > 0 && !aside.MatchString(block[0]):
			faults.Add(diag.Warningf(span, "bad-subtitle", "this cue has no times such as 00:01.0 --> 00:04.5, so it never shows"))
		}
		block = nil
	}
	at := 0
	// Each replacement is as long as what it replaces, so places stay as they are.
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(source.Text)) {
		if text := strings.TrimSpace(line); text == "" {
			finish()
		} else if block = append(block, text); len(block) == 1 {
			span = source.Span(at, at+len(strings.TrimRight(line, "\r\n")))
		}
		at += len(line)
	}
	finish()
	return cues, faults
}

func cueOf(block []string) (Cue, bool) {
	i := slices.IndexFunc(block, timing.MatchString)
	if i < 0 {
		return Cue{}, false
	}
	m := timing.FindStringSubmatch(block[i])
	text := html.UnescapeString(tag.ReplaceAllString(strings.Join(block[i+1:], "\n"), ""))
	cue := Cue{Start: timeOf(m[1:4]), End: timeOf(m[4:7]), Text: text}
	if i > 0 && strings.Trim(block[i-1], "0123456789") != "" && !aside.MatchString(block[i-1]) {
		cue.ID = norm.NFC.String(block[i-1])
	}
	return cue, true
}

func timeOf(parts []string) time.Duration {
	var seconds float64
	for _, part := range parts {
		n, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // Missing hours are 0.
		seconds = seconds*60 + n
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
}
