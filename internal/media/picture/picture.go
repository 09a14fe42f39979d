// Package picture reads a game's picture files. A picture's size comes from its
// header at once; its pixels are decoded in the background and held within a
// budget. No file, however damaged, causes more than an error and one warning.
// Everything here is safe to use from several goroutines.
package picture

import (
	"container/list"
	"image"
	"math"
	"sync"
)

// Picture is one picture file. A Cache gives the same *Picture for the same path.
type Picture struct {
	cache *Cache
	path  string

	once   sync.Once
	header header

	// The cache's lock guards the rest.
	err         error
	raster      *Raster
	alpha       *image.Alpha
	recent      *list.Element // Its place in the cache, while it holds memory.
	round       uint64        // The cache's, when it was last used.
	job         jobState
	needed      bool    // The job is not just a prefetch.
	scale       float64 // At which the job draws it; zero is the output scale.
	uploaded    bool
	wasUploaded bool
}

// Path returns the path that the picture was asked for by.
func (p *Picture) Path() string { return p.path }

// Cache returns the cache that the picture came from.
func (p *Picture) Cache() *Cache { return p.cache }

// Size returns the size in the game's pixels, which is zero if the header is unusable.
func (p *Picture) Size() (w, h float64) { return float64(p.header.width), float64(p.header.height) }

// Err says why the picture cannot be shown. Damage past the header is found only
// by decoding, so it can turn from nil to an error: see [Cache.Failures].
func (p *Picture) Err() error {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	return p.err
}

// Scale returns the scale of the raster that suits the picture when the game
// magnifies it by zoom. That is 1 unless it is a vector drawing. The scales come
// in steps, so that an animation does not ask for a new raster on every frame.
func (p *Picture) Scale(zoom float64) float64 {
	if !p.header.vector {
		return 1
	}
	const outputSteps, tolerated = 16, 1.25
	scale := math.Ceil(p.cache.outputScale()*outputSteps-1e-6) / outputSteps
	if zoom > tolerated {
		scale *= math.Exp2(math.Ceil(math.Log2(zoom / tolerated)))
	}
	return min(scale, p.header.largestScale())
}

// Raster returns the pixels that are at hand, which may be nil or at another
// scale, and has them decoded at the given scale ahead of anything prefetched.
func (p *Picture) Raster(scale float64) *Raster {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	p.cache.request(p, scale, wanted)
	return p.raster
}

// Wait is like Raster, but waits for the pixels. It returns nil if Err is set.
func (p *Picture) Wait(scale float64) *Raster {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	for p.cache.request(p, scale, wanted); p.err == nil && !p.has(scale); p.cache.request(p, scale, wanted) {
		p.cache.finished.Wait()
	}
	return p.raster
}

func (p *Picture) has(scale float64) bool {
	return p.raster != nil && (!p.header.vector || p.raster.Scale == scale)
}

// SetUploaded says whether a renderer has its own copy of the pixels. While it
// has, the cache neither keeps nor prefetches them.
func (p *Picture) SetUploaded(uploaded bool) {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	p.uploaded, p.wasUploaded = uploaded, p.wasUploaded || uploaded
	if uploaded {
		p.cache.hold(p, nil, p.alpha)
	}
}

// WasUploaded reports whether the renderer has ever had the pixels.
func (p *Picture) WasUploaded() bool {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	return p.wasUploaded
}

// AlphaAt returns the opacity at a point in the game's pixels. The first call
// may wait for the picture to be decoded.
func (p *Picture) AlphaAt(x, y float64) uint8 {
	if w, h := p.Size(); !(x >= 0 && y >= 0 && x < w && y < h) {
		return 0
	}
	c := p.cache
	c.mu.Lock()
	alpha := p.alpha
	c.mu.Unlock()
	if alpha == nil {
		raster := p.Wait(p.Scale(1))
		if raster == nil {
			return 0
		}
		alpha = raster.alpha(p.header.width, p.header.height)
		c.mu.Lock()
		c.hold(p, p.raster, alpha)
		c.mu.Unlock()
	}
	return alpha.AlphaAt(int(x), int(y)).A
}

// bytes returns how much memory the picture holds.
func (p *Picture) bytes() int64 {
	var n int
	if p.raster != nil {
		n += len(p.raster.Pixels.Pix)
	}
	if p.alpha != nil {
		n += len(p.alpha.Pix)
	}
	return int64(n)
}
