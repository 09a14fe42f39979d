package python

import (
	"os"
	"syscall"
)

// attributes keeps a console from opening beside the game's window.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }

func kill(p *os.Process) {
	_ = p.Kill() // It may have ended already.
}
