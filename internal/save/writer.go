package save

import (
	"image"
	"sync"
)

// Result is how a piece of a [Writer]'s work came out.
type Result struct {
	Slot    string // Empty for persistent data.
	Deleted bool
	Err     error
}

// Writer does a store's slow work in the background, in the order asked. Only
// Wait ever blocks.
type Writer struct {
	store Store

	mu      sync.Mutex
	idle    *sync.Cond
	queue   []func() Result // The first is being done.
	results []Result
	// flushError is how the last flush failed, so that a full disk is reported once.
	flushError string
}

// NewWriter returns a writer for a store. It needs no closing.
func NewWriter(store Store) *Writer {
	w := &Writer{store: store}
	w.idle = sync.NewCond(&w.mu)
	return w
}

// Save writes a snapshot and its thumbnail, which may be nil and must not be
// changed afterwards.
func (w *Writer) Save(slot string, s *Snapshot, thumbnail image.Image) {
	w.add(func() Result { return Result{Slot: slot, Err: w.store.Save(slot, s, thumbnail)} })
}

// Delete removes a save.
func (w *Writer) Delete(slot string) {
	w.add(func() Result { return Result{Slot: slot, Deleted: true, Err: w.store.Delete(slot)} })
}

// Flush writes persistent data if it has changed. It gives a result only when it
// fails, and not again while it fails in the same way.
func (w *Writer) Flush(k *Keeper) {
	if !k.Changed() {
		return
	}
	write := k.Flush()
	w.add(func() Result {
		last, err := w.flushError, write()
		if w.flushError = ""; err != nil {
			w.flushError = err.Error()
		}
		if w.flushError == last {
			return Result{}
		}
		return Result{Err: err}
	})
}

// Results returns what has been finished since it was last called.
func (w *Writer) Results() []Result {
	w.mu.Lock()
	defer w.mu.Unlock()
	results := w.results
	w.results = nil
	return results
}

// Wait returns when all the work is done.
func (w *Writer) Wait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.queue) > 0 {
		w.idle.Wait()
	}
}

func (w *Writer) add(work func() Result) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.queue = append(w.queue, work); len(w.queue) == 1 {
		go w.run(work)
	}
}

func (w *Writer) run(work func() Result) {
	for work != nil {
		work = w.finish(work())
	}
}

// finish records a result and returns the next piece of work, or nil.
func (w *Writer) finish(result Result) func() Result {
	w.mu.Lock()
	defer w.mu.Unlock()
	if result.Slot != "" || result.Err != nil {
		w.results = append(w.results, result)
	}
	w.queue[0] = nil
	if w.queue = w.queue[1:]; len(w.queue) > 0 {
		return w.queue[0]
	}
	w.idle.Broadcast()
	return nil
}
