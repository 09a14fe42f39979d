package render

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// sweeper gives back the memory that a change of scene took, once it is over. Left
// alone, the collector would let the heap grow to twice what decoding needed.
type sweeper struct {
	uploads int // At the last sweep.
	busy    atomic.Bool
}

func (s *sweeper) sweep(r *renderer) {
	uploads := r.textures.uploads
	// A browser has one thread, and takes no memory back.
	if runtime.GOOS == "js" || uploads == s.uploads || s.busy.Swap(true) {
		return
	}
	s.uploads = uploads
	r.layers.freeOlder(-1)
	go func() {
		debug.FreeOSMemory()
		s.busy.Store(false)
	}()
}
