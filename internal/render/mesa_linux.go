package render

import "github.com/ebitengine/purego"

// With no GPU, Mesa draws on threads of its own, and may free a fence that one of
// them has counted but not yet unlocked (lp_fence_signalled takes no lock). On a busy
// machine that corrupts the heap within minutes, so Mesa is told to start none.
//
// Only C's copy of the environment changes, which the programs that we start do not
// inherit. It changes here, before any library's thread can be reading it.
func init() {
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "setenv")
	if err != nil {
		return
	}
	var setenv func(name, value string, overwrite bool) int32
	purego.RegisterFunc(&setenv, address)
	setenv("LP_NUM_THREADS", "0", false)
}
