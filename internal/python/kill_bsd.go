//go:build unix && !linux

package python

import "syscall"

// endWithParent leaves it to the worker, which watches its parent.
func endWithParent(*syscall.SysProcAttr) {}
