//go:build !windows

package console

import "os/exec"

func hide(*exec.Cmd) {}
