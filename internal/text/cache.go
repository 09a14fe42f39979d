package text

import (
	"hash/maphash"
	"image/color"

	"github.com/novella-vn/novella/internal/markup"
)

const (
	// cacheBytes bounds each of the cache's two generations.
	cacheBytes = 16 << 20
	// trimBytes is how much is laid out anew before Trim begins a generation.
	trimBytes = 1 << 20
	// Estimates of what a cached layout holds.
	layoutBytes, clusterBytes = 768, 160

	// Fit shrinks text in shrinkSteps steps of shrinkStep.
	shrinkSteps, shrinkStep = 4, 0.05

	// maxImageDepth stops a picture made of text that shows the same picture.
	maxImageDepth = 4
)

// Layout lays out marked-up text in lines no wider than maxWidth; 0 means no
// wrapping. Asking again for the same text is cheap and does not allocate.
func (f *Fonts) Layout(source string, style Style, maxWidth float64) *Layout {
	return f.Fit(source, style, maxWidth, 0)
}

// Fit is Layout for a box of limited height; 0 means no limit. Text that is
// too tall is shrunk by up to a fifth. If that is not enough, it keeps its size
// and is divided into pages, each of which ends a part.
func (f *Fonts) Fit(source string, style Style, maxWidth, maxHeight float64) *Layout {
	source, style = source[:min(len(source), maxMarkup)], style.bounded()
	maxWidth, maxHeight = clamp(maxWidth, 0, maxLength), clamp(maxHeight, 0, maxLength)
	f.mu.Lock()
	key := f.cache.key(source, &style, maxWidth, maxHeight)
	l := f.cache.get(&key)
	f.mu.Unlock()
	if l == nil {
		l = f.fit(source, style, maxWidth, maxHeight)
		f.mu.Lock()
		f.cache.made += f.cache.put(&key, l)
		f.mu.Unlock()
	}
	return l
}

// Trim lets go of layouts that have long been out of use. Call it between frames:
// those of the last frame are kept, however many they are.
func (f *Fonts) Trim() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.cache.made > trimBytes {
		f.cache.turn()
	}
}

func (f *Fonts) fit(source string, style Style, maxWidth, maxHeight float64) *Layout {
	at := func(scale float64) (*Layout, *document) {
		// Parsing measures pictures, which may lay out text, so it cannot hold the lock.
		d := parse(source, style, scale, f.imageSize)
		f.mu.Lock()
		defer f.mu.Unlock()
		return f.build(d, style, maxWidth), d
	}
	l, d := at(1)
	if maxHeight > 0 && l.Height > maxHeight {
		// Text several times too tall is not worth laying out again.
		for step := 1; step <= shrinkSteps && l.Height > maxHeight && l.Height < 4*maxHeight; step++ {
			if smaller, sd := at(1 - shrinkStep*float64(step)); smaller.Height <= maxHeight {
				l, d = smaller, sd
			}
		}
		if l.Height > maxHeight {
			l.paginate(maxHeight)
		}
	}
	after, noWait := markup.NoWait(source)
	l.divide(d.fast, append(d.pauses, pause{d.done, after, noWait}))
	return l
}

func (f *Fonts) imageSize(name string) (width, height float64) {
	defer f.measuring.Add(-1)
	if f.measuring.Add(1) > maxImageDepth || f.ImageSize == nil {
		return 0, 0
	}
	return f.ImageSize(name)
}

// cache keeps the layouts used lately. When the recent generation is full the
// older one is dropped, so a hit costs one lookup and no bookkeeping.
type cache struct {
	recent, older map[cacheKey]*Layout
	bytes         int // in recent
	made          int // of those, the ones not taken over from older
	seed          maphash.Seed
}

type cacheKey struct {
	source, font, language string
	lengths                [7]float64
	outlines               uint64 // a hash
	colors                 [2]color.NRGBA
	flags                  [6]bool
}

func (c *cache) key(source string, s *Style, maxWidth, maxHeight float64) cacheKey {
	key := cacheKey{
		source: source, font: s.Font, language: s.Language,
		lengths: [...]float64{s.Size, s.Align, s.LineSpacing, s.Kerning, s.MinWidth, maxWidth, maxHeight},
		colors:  [...]color.NRGBA{s.Color, s.LinkColor},
		flags:   [...]bool{s.Bold, s.Italic, s.Underline, s.Strikethrough, s.Justify, s.Balance},
	}
	type chain struct {
		previous uint64
		next     Outline
	}
	for _, o := range s.Outlines {
		key.outlines = maphash.Comparable(c.seed, chain{key.outlines, o.bounded()})
	}
	return key
}

func (c *cache) get(key *cacheKey) *Layout {
	l := c.recent[*key]
	if l == nil {
		if l = c.older[*key]; l != nil {
			c.put(key, l)
		}
	}
	return l
}

func (c *cache) put(key *cacheKey, l *Layout) (size int) {
	size = layoutBytes + len(key.source) + clusterBytes*len(l.clusters)
	if c.recent == nil || c.bytes+size > cacheBytes {
		c.turn()
	}
	c.recent[*key] = l
	c.bytes += size
	return size
}

func (c *cache) turn() { c.older, c.recent, c.bytes, c.made = c.recent, map[cacheKey]*Layout{}, 0, 0 }
