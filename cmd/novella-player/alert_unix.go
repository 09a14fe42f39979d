//go:build unix

package main

import (
	"os/exec"
	"runtime"
)

// alert shows why the game cannot start on macOS, where Finder hides what it prints.
func alert(message string) {
	if runtime.GOOS == "darwin" {
		const script = "on run words_\ndisplay alert \"The game cannot start\" message (item 1 of words_)\nend run"
		_ = exec.Command("osascript", "-e", script, "--", message).Run()
	}
}
