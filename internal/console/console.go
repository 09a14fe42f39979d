// Package console hears when a program is told to stop, and keeps the programs that
// a game starts from opening a window over it.
package console

import "os/exec"

// Hide has a command start with no console. Only Windows would give it one.
func Hide(cmd *exec.Cmd) { hide(cmd) }
