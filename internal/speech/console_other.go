//go:build !windows

package speech

import "os/exec"

// hideConsole has nothing to do: only Windows opens a console for a child.
func hideConsole(*exec.Cmd) {}
