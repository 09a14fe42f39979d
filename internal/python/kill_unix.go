//go:build unix

package python

import (
	"os"
	"syscall"
)

// attributes gives the worker a process group, so that what it starts ends with it.
func attributes() *syscall.SysProcAttr {
	a := &syscall.SysProcAttr{Setpgid: true}
	endWithParent(a)
	return a
}

func kill(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // It may have ended already.
}
