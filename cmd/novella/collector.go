package main

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// firstCollection is the memory that a story of some 150,000 lines takes to load.
const firstCollection = 192 << 20

// postponeCollection puts off collecting, which finds little to free while a game loads
// and takes a quarter of the time. It goes on as usual after resume, or the first collection.
var postponeCollection = sync.OnceValue(func() (resume func()) {
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, firstCollection))
	percent := debug.SetGCPercent(-1)
	resume = sync.OnceFunc(func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
	runtime.AddCleanup(new(*byte), func(resume func()) { resume() }, resume)
	return resume
})
