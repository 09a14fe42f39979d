// Lanternmusic synthesises the music and sounds of examples/lantern.
//
// From the root of the repository, with ffmpeg installed:
//
//	go run ./tools/lanternmusic examples/lantern/audio
//
// It writes each recording as WAV and has ffmpeg encode that as Ogg Opus. The
// same source always gives the same samples. Loops have no seam, because
// whatever rings past the end of one is added to its start.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A recording is one file of the game.
type recording struct {
	name   string
	level  float64 // RMS, in decibels below full scale
	render func() (buffer, error)
}

func recordings() []recording {
	return []recording{
		{"low_water", -23, lowWater().render},
		{"form_nine", -23, formNine().render},
		{"far_shore", -23, farShore().render},
		{"tide", -32, tide},
		{"bell", -26, bell},
		{"match", -30, match},
		{"shutter", -30, shutter},
	}
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: lanternmusic FOLDER")
		os.Exit(2)
	}
	for _, r := range recordings() {
		if err := r.write(os.Args[1]); err != nil {
			fmt.Fprintf(os.Stderr, "lanternmusic: %s: %v\n", r.name, err)
			os.Exit(1)
		}
	}
}

func (r recording) write(folder string) error {
	sound, err := r.render()
	if err != nil {
		return err
	}
	sound.normalise(r.level)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	// Without bitexact, ffmpeg gives each Ogg stream a random serial number.
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-y", "-i", "-",
		"-c:a", "libopus", "-b:a", "72k", "-fflags", "+bitexact", filepath.Join(folder, r.name+".opus"))
	ffmpeg.Stdin = bytes.NewReader(sound.wav())
	ffmpeg.Stderr = os.Stderr
	return ffmpeg.Run()
}
