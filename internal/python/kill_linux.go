package python

import "syscall"

// endWithParent works even while the worker's own watch cannot run, as in 10**10**9.
func endWithParent(a *syscall.SysProcAttr) { a.Pdeathsig = syscall.SIGKILL }
