// Package movie gives the pictures of a movie by time.
//
// VP8 in WebM or Matroska is decoded here, and anything else by ffmpeg. A
// goroutine decodes a few pictures ahead of the time last asked for. It reads
// no clock: a movie that nobody looks at costs nothing. The sound is the
// mixer's business, which plays the same file as a clip; a [Projector] keeps
// the two in step.
package movie

import (
	"image"
	"io/fs"
	"math"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
)

const (
	never = time.Duration(math.MaxInt64)
	// framesAhead is how many pictures wait, converted, for their time.
	framesAhead = 3
	// A move of up to jitter back, or leap forward, is not worth a seek.
	jitter = 100 * time.Millisecond
	leap   = time.Second
	// retry is how soon to ask again for a picture that is not decoded yet.
	retry = 5 * time.Millisecond
)

// Movie is an open movie. Times count from its start, and go on growing while it loops.
type Movie struct {
	name string
	size image.Point
	loop bool
	done chan struct{} // Closed when the decoder has let go of the file.

	mu      sync.Mutex
	changed sync.Cond
	shown   frame
	serial  uint64
	queue   []frame
	spare   []*image.RGBA
	wanted  time.Duration // The time last asked for.
	sought  time.Duration // That of the last seek.
	seeks   int           // What was decoded for an earlier seek is dropped.
	offset  time.Duration // From the caller's clock to the sound's.

	duration  time.Duration
	exhausted bool // There are no more pictures before a seek.
	closed    bool
	err       error
}

type frame struct {
	pixels *image.RGBA
	at     time.Duration
}

// Open reads a movie's headers and starts decoding. Its errors name the file.
func Open(files fs.FS, name string, loop bool) (*Movie, error) {
	in, err := cursor.Open(files, name)
	if err != nil {
		return nil, named(name, err)
	}
	s, err := openSource(in)
	if err != nil {
		in.Close()
		return nil, named(name, err)
	}
	m := &Movie{name: name, loop: loop, done: make(chan struct{})}
	m.changed.L = &m.mu
	m.size, m.duration = s.describe()
	go func() {
		defer close(m.done)
		defer in.Close()
		defer s.close()
		(&decoder{movie: m, source: s, seeks: -1}).run()
	}()
	return m, nil
}

// Size returns the size of the first picture. Later ones may differ, and are to be scaled to it.
func (m *Movie) Size() image.Point { return m.size }

// Duration returns the length of one pass. If the file does not say, it is zero until the end is found.
func (m *Movie) Duration() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.duration
}

// Frame returns at once the best picture there is for t, which is nil until the
// first is decoded. It is valid until the next call, and the serial number changes when it does.
func (m *Movie) Frame(t time.Duration) (pixels *image.RGBA, serial uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.want(t, jitter)
	m.advance()
	return m.shown.pixels, m.serial
}

// AwaitFrame is like Frame, but waits for exactly the picture for t.
func (m *Movie) AwaitFrame(t time.Duration) (pixels *image.RGBA, serial uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.want(t, 0)
	for m.advance(); len(m.queue) == 0 && !m.exhausted && !m.closed; m.advance() {
		m.changed.Wait()
	}
	return m.shown.pixels, m.serial
}

// Next returns when to call Frame again, if the picture will ever change.
func (m *Movie) Next() (t time.Duration, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.queue) > 0 {
		return m.queue[0].at, true
	}
	return m.wanted + retry, !m.exhausted && !m.closed
}

// Ended reports whether the movie is over at t. One that loops is over only if it has no pictures.
func (m *Movie) Ended(t time.Duration) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.loop || m.duration == 0 {
		return m.exhausted
	}
	return t >= m.duration
}

// follow turns the time elapsed on the caller's clock into the time to show.
// While the sound track is sounding, that is the place being heard in the file;
// afterwards the clock carries on from there.
func (m *Movie) follow(elapsed, heard time.Duration, sounding bool) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	if sounding {
		drift := heard - (elapsed + m.offset)
		if m.loop && m.duration > 0 { // The sound is in the nearest pass.
			drift -= drift.Round(m.duration)
		}
		m.offset += drift
	}
	return max(0, elapsed+m.offset)
}

// resetClock forgets how far the sound had drifted from the caller's clock.
func (m *Movie) resetClock() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.offset = 0
}

// Err returns the first fault met in decoding, which names the file. The movie plays as much as it can.
func (m *Movie) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

// Close stops decoding, and waits for the file and any process to be released.
func (m *Movie) Close() {
	m.mu.Lock()
	m.closed = true
	m.changed.Broadcast()
	m.mu.Unlock()
	<-m.done
}

func (m *Movie) want(t, slack time.Duration) {
	t = max(t, 0)
	back := t+slack < max(m.shown.at, m.sought)
	forward := t > m.wanted+leap && !m.exhausted && (len(m.queue) == 0 || t > m.queue[len(m.queue)-1].at+leap)
	if m.wanted = t; back || forward {
		for _, f := range m.queue {
			m.spare = append(m.spare, f.pixels)
		}
		m.queue, m.shown.at, m.sought, m.exhausted = nil, t, t, false
		m.seeks++
		m.changed.Broadcast()
	}
}

// advance shows the last picture whose time has come.
func (m *Movie) advance() {
	for len(m.queue) > 0 && m.queue[0].at <= m.wanted {
		if m.shown.pixels != nil {
			m.spare = append(m.spare, m.shown.pixels)
		}
		m.shown, m.queue = m.queue[0], m.queue[1:]
		m.serial++
		m.changed.Broadcast()
	}
}
