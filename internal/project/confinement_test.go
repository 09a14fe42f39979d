package project

import (
	"slices"
	"strings"
	"testing"
)

// What reads a game's words gets files only through package assets, which keeps
// every name within the game. These few packages reach the system for other ends.
func TestOnlyAFewPackagesReachTheSystem(t *testing.T) {
	allowed := []string{
		"assets", "game", "pack", // Open the folder or the file that the user names.
		"save", "player", // Write saves, screenshots and routes, under names of their own.
		"text",                    // Reads installed fonts.
		"media/ffmpeg", "console", // Pipe a file to ffmpeg.
		"python", "runner", // Start CPython, and pass on what it prints.
		"need", "golden", "pack/packtest",
	}
	rows := layers(t)
	for dir, paths := range imports(t) {
		if row, _ := rowOf(rows, dir); row < rows["player"] || slices.Contains(allowed, strings.TrimPrefix(dir, "internal/")) {
			continue
		}
		for _, path := range paths {
			if slices.Contains([]string{"os", "os/exec", "io/ioutil", "syscall", "net", "net/http"}, path) {
				t.Errorf("%s imports %s, which could take a game outside its folder", dir, path)
			}
		}
	}
}
