package ffmpeg

import (
	"os/exec"
	"syscall"
)

// hideConsole keeps a console window from opening over the game.
func hideConsole(command *exec.Cmd) {
	const createNoWindow = 0x08000000
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}
