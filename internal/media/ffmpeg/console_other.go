//go:build !windows

package ffmpeg

import "os/exec"

// hideConsole has nothing to do: only Windows opens a console for a child.
func hideConsole(*exec.Cmd) {}
