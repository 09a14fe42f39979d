package sound

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Clip is a stretch of a file, or of silence.
type Clip struct {
	// File is empty for silence.
	File string
	// From is where the first pass starts, and LoopFrom where every later one does.
	From, LoopFrom time.Duration
	// To is where each pass ends. Zero is the end of the file.
	To time.Duration
	// Volume scales the clip; it is 1 unless the clip gives another.
	Volume float64
	// Sync names a channel whose position the first pass starts from.
	Sync string
}

// ParseClip reads a file name that may start with properties in angle
// brackets: "song.ogg", "<from 1 to 9 loop 2>song.ogg" or "<silence 2>".
func ParseClip(spec string) (Clip, error) {
	clip, err := parseClip(spec)
	if err != nil {
		return Clip{}, fmt.Errorf("sound %q: %w", spec, err)
	}
	return clip, nil
}

func parseClip(spec string) (Clip, error) {
	clip := Clip{File: spec, LoopFrom: -1, Volume: 1}
	var words []string
	if rest, ok := strings.CutPrefix(spec, "<"); ok {
		properties, file, closed := strings.Cut(rest, ">")
		if !closed {
			return clip, errors.New(`the "<" is never closed`)
		}
		words, clip.File = strings.Fields(properties), file
	}
	silent := false
	for ; len(words) > 0; words = words[2:] {
		if len(words) == 1 {
			return clip, fmt.Errorf("%q needs a value after it", words[0])
		}
		if err := clip.set(words[0], words[1]); err != nil {
			return clip, err
		}
		silent = silent || words[0] == "silence"
	}
	if clip.LoopFrom < 0 {
		clip.LoopFrom = clip.From
	}
	switch {
	case silent:
		clip.File = ""
	case clip.File == "":
		return clip, errors.New("it names no file")
	}
	if clip.To > 0 && clip.To <= max(clip.From, clip.LoopFrom) {
		return clip, errors.New("it ends before it starts")
	}
	return clip, nil
}

func (c *Clip) set(property, word string) error {
	var field *time.Duration
	switch property {
	case "sync":
		c.Sync = word
		return nil
	case "from":
		field = &c.From
	case "loop":
		field = &c.LoopFrom
	case "to", "silence":
		field = &c.To
	case "volume":
	default:
		return fmt.Errorf("%q is not one of from, to, loop, silence, volume and sync", property)
	}
	n, err := strconv.ParseFloat(word, 64)
	if inRange := n >= 0 && n <= maxDuration.Seconds(); err != nil || !inRange {
		return fmt.Errorf("%q needs a number from 0 to %.0f, not %q", property, maxDuration.Seconds(), word)
	}
	if field == nil {
		c.Volume = min(n, maxVolume)
	} else {
		*field = time.Duration(n*float64(time.Second) + 0.5)
	}
	return nil
}

// Place is how far a channel has got in one of the clips of its loop. A plan knows
// nothing of time, so a save keeps these beside it.
type Place struct {
	Clip string        `json:"clip"`
	At   time.Duration `json:"at"`
}
