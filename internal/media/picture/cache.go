package picture

import (
	"container/list"
	"fmt"
	"image"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// jobState says where a picture is on its way to being decoded, by urgency.
type jobState uint8

const (
	idle jobState = iota
	prefetched
	wanted
	decoding
)

// maxWorkers bounds the memory that pictures being decoded can take at once.
const maxWorkers = 4

// Cache finds pictures and keeps the pixels of those most recently used.
type Cache struct {
	files    fs.FS
	budget   int64
	warn     func(string)
	failures atomic.Uint64
	scale    atomic.Uint64 // The bits of a float64.

	mu       sync.Mutex
	finished sync.Cond // Signals the end of each job.
	pictures map[string]*Picture
	recent   list.List // Of *Picture, the most recently used in front.
	held     int64
	round    uint64 // Counts the calls of Prefetch.
	queues   [decoding][]*Picture
	workers  int
	warnings []string
}

// NewCache returns a cache that holds about budget bytes of pixels. It calls
// warn, which may be nil, once for each unusable file, and only from within Get
// and Failures.
func NewCache(files fs.FS, budget int64, warn func(message string)) *Cache {
	c := &Cache{files: files, budget: budget, warn: warn, pictures: map[string]*Picture{}}
	c.finished.L = &c.mu
	c.SetOutputScale(1)
	return c
}

// Get returns the picture at a path, having read its header. It is never nil.
func (c *Cache) Get(path string) *Picture {
	c.mu.Lock()
	p := c.find(path)
	c.mu.Unlock()
	p.once.Do(p.readHeader)
	c.report()
	return p
}

// Prefetch has pictures decoded, in order, when nothing more urgent is waiting.
// It reads no file itself. Those that do not fit in the budget beside the
// earlier ones, and beside what has been used since the call, are left out.
func (c *Cache) Prefetch(paths ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.round++
	for _, path := range paths {
		switch p := c.find(path); {
		case p.raster != nil:
			c.touch(p)
		case !p.uploaded:
			c.request(p, 0, prefetched)
		}
	}
}

// Failures counts the pictures whose header was good but whose pixels were not.
// When it changes, build the frame again, to give them their placeholders.
func (c *Cache) Failures() uint64 {
	n := c.failures.Load()
	c.report()
	return n
}

// SetOutputScale says how many device pixels one of the game's pixels covers,
// which is the scale at which vector drawings are rasterised.
func (c *Cache) SetOutputScale(scale float64) { c.scale.Store(math.Float64bits(scale)) }

func (c *Cache) outputScale() float64 { return math.Float64frombits(c.scale.Load()) }

// report passes on the warnings that have gathered, so that workers never call warn.
func (c *Cache) report() {
	c.mu.Lock()
	warnings := c.warnings
	c.warnings = nil
	c.mu.Unlock()
	if c.warn != nil {
		for _, message := range warnings {
			c.warn(message)
		}
	}
}

func (p *Picture) readHeader() {
	h, err := readHeader(p.cache.files, p.path)
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	if err != nil {
		p.cache.fail(p, err)
		return
	}
	p.header = h
}

// work decodes pictures until none is waiting.
func (c *Cache) work() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for p := c.next(); p != nil; p = c.next() {
		c.mu.Unlock()
		p.once.Do(p.readHeader)
		c.mu.Lock()
		if p.err == nil {
			c.decode(p)
		}
		p.job, p.needed = idle, false
		c.finished.Broadcast()
	}
	c.workers--
}

// The methods below need the lock.

func (c *Cache) find(path string) *Picture {
	p := c.pictures[path]
	if p == nil {
		p = &Picture{cache: c, path: path}
		c.pictures[path] = p
	}
	return p
}

func (c *Cache) touch(p *Picture) {
	c.recent.MoveToFront(p.recent)
	p.round = c.round
}

// decode reads p's pixels, and lets go of the lock meanwhile.
func (c *Cache) decode(p *Picture) {
	scale := p.scale
	if scale == 0 || !p.header.vector {
		scale = p.Scale(1)
	}
	if w, h := p.Size(); !c.admits(p, int64(4*w*h*scale*scale)) {
		return
	}
	c.mu.Unlock()
	raster, err := readRaster(c.files, p.path, scale)
	c.mu.Lock()
	if err != nil {
		c.fail(p, err)
		c.failures.Add(1)
	} else if c.admits(p, int64(len(raster.Pixels.Pix))) { // Another worker may have taken the room.
		c.hold(p, raster, p.alpha)
	}
}

// admits reports whether p may take more bytes. A guess must not evict a picture that is needed sooner.
func (c *Cache) admits(p *Picture, bytes int64) bool {
	for e := c.recent.Front(); e != nil && e.Value.(*Picture).round == c.round; e = e.Next() {
		bytes += e.Value.(*Picture).bytes()
	}
	return p.needed || bytes <= c.budget
}

func (c *Cache) fail(p *Picture, err error) {
	p.err = fmt.Errorf("cannot show picture %s: %w", p.path, err)
	c.warnings = append(c.warnings, p.err.Error())
	c.hold(p, nil, nil)
}

// request queues p unless it has its pixels, or has a job at least as urgent.
func (c *Cache) request(p *Picture, scale float64, urgency jobState) {
	if p.has(scale) {
		c.touch(p)
		return
	}
	p.needed = p.needed || urgency == wanted
	if p.err != nil || p.job > urgency {
		return
	}
	p.scale = scale
	if p.job == urgency {
		return
	}
	if i := slices.Index(c.queues[p.job], p); i >= 0 {
		c.queues[p.job] = slices.Delete(c.queues[p.job], i, i+1)
	}
	p.job = urgency
	c.queues[urgency] = append(c.queues[urgency], p)
	// Prefetching leaves a core to the frame loop, and a worker to what is wanted now.
	limit := max(2, min(runtime.GOMAXPROCS(0), maxWorkers))
	if urgency == prefetched {
		limit--
	}
	if c.workers < limit {
		c.workers++
		go c.work()
	}
}

// next takes the most urgent job, if there is one.
func (c *Cache) next() *Picture {
	for _, urgency := range [...]jobState{wanted, prefetched} {
		if queue := c.queues[urgency]; len(queue) > 0 {
			c.queues[urgency] = queue[1:]
			queue[0].job = decoding
			return queue[0]
		}
	}
	return nil
}

// hold sets what p holds, and evicts others to stay within the budget.
func (c *Cache) hold(p *Picture, raster *Raster, alpha *image.Alpha) {
	c.drop(p)
	if raster == nil && alpha == nil {
		return
	}
	p.raster, p.alpha = raster, alpha
	p.recent, p.round = c.recent.PushFront(p), c.round
	c.held += p.bytes()
	for c.held > c.budget && c.recent.Len() > 1 {
		c.drop(c.recent.Back().Value.(*Picture))
	}
}

func (c *Cache) drop(p *Picture) {
	if p.recent != nil {
		c.held -= p.bytes()
		c.recent.Remove(p.recent)
	}
	p.raster, p.alpha, p.recent = nil, nil, nil
}
