package movie

import (
	"errors"
	"image"
	"io"
	"time"

	"github.com/novella-vn/novella/internal/media/yuv"
)

const (
	// maxDropped is how many late pictures in a row go unshown, so that a slow machine still shows some.
	maxDropped = 3
	// maxLate is how far decoding falls behind before it skips to a key frame.
	maxLate = 2 * time.Second
)

// decoder is the goroutine that fills a movie's queue.
type decoder struct {
	movie  *Movie
	source source

	seeks    int           // The seek being served.
	sought   time.Duration // Its time.
	pass     time.Duration // When the current pass of a loop began.
	reached  time.Duration // The time in the file of the last picture.
	pictures int           // Decoded in this pass.
	queued   bool          // Something has been, since the seek.
	dropped  int
	broken   bool // There has been a fault since the last picture.
}

// orders is what the decoder needs of the movie's state for one step.
type orders struct {
	seeks                    int
	sought, wanted, duration time.Duration
}

func (d *decoder) run() {
	for {
		o, ok := d.await()
		if !ok {
			return
		}
		if o.seeks != d.seeks {
			d.seek(o)
			continue
		}
		p, err := d.source.next()
		switch {
		case errors.Is(err, io.EOF):
			d.endPass()
		case err != nil:
			d.broken = true
			d.fail(err)
		default:
			d.offer(p, o.wanted)
		}
	}
}

// await waits until there is work, and fails once the movie is closed.
func (d *decoder) await() (orders, bool) {
	m := d.movie
	m.mu.Lock()
	defer m.mu.Unlock()
	for !m.closed && (m.exhausted || len(m.queue) >= framesAhead) {
		m.changed.Wait()
	}
	return orders{m.seeks, m.sought, m.wanted, m.duration}, !m.closed
}

func (d *decoder) seek(o orders) {
	*d = decoder{movie: d.movie, source: d.source, seeks: o.seeks, sought: o.sought}
	t := o.sought
	if d.movie.loop && o.duration > 0 {
		d.pass = t.Truncate(o.duration)
	} else if o.duration > 0 {
		t = min(t, o.duration)
	}
	d.fail(d.source.seek(t - d.pass))
}

// offer queues a picture, unless its time is over.
func (d *decoder) offer(p picture, wanted time.Duration) {
	d.pictures, d.reached, d.broken = d.pictures+1, max(d.reached, p.at), false
	if p.until <= d.sought-d.pass {
		return
	}
	if d.queued && wanted-d.pass-maxLate > p.until {
		d.source.hurry()
	} else if p.until <= wanted-d.pass && d.dropped < maxDropped {
		d.dropped++
		return
	}
	f := frame{d.canvas(p.Rect), d.pass + p.at}
	if !d.queued {
		f.at = min(f.at, d.sought) // The first picture also stands for any time before it.
	}
	yuv.Convert(f.pixels.Pix, p.YCbCr)
	d.queued, d.dropped = true, 0
	d.update(func(m *Movie) { m.queue = append(m.queue, f) })
}

func (d *decoder) canvas(bounds image.Rectangle) (pixels *image.RGBA) {
	d.update(func(m *Movie) {
		if n := len(m.spare); n > 0 {
			pixels, m.spare = m.spare[n-1], m.spare[:n-1]
		}
	})
	if pixels == nil || pixels.Rect != bounds {
		pixels = image.NewRGBA(bounds)
	}
	return pixels
}

func (d *decoder) endPass() {
	// A pass entered by a seek may be empty for that reason alone.
	again := d.movie.loop && (d.pictures > 0 || d.sought > d.pass)
	var length time.Duration
	d.update(func(m *Movie) {
		if end := d.reached + usualFrame; m.duration == 0 || m.duration < d.reached || d.broken && d.pictures > 0 {
			m.duration = end // The file did not say, was wrong, or is cut short.
		}
		length, m.exhausted = max(m.duration, usualFrame), !again
	})
	if again {
		d.pass, d.pictures = d.pass+length, 0
		d.pass = max(d.pass, d.sought.Truncate(length))
		d.fail(d.source.seek(0))
	}
}

func (d *decoder) fail(err error) {
	d.update(func(m *Movie) {
		if err != nil && m.err == nil {
			m.err = named(m.name, err)
		}
	})
}

// update changes the movie, unless it has sought elsewhere in the meantime.
func (d *decoder) update(change func(*Movie)) {
	m := d.movie
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.seeks == d.seeks {
		change(m)
		m.changed.Broadcast()
	}
}
