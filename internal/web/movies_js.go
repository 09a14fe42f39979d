package web

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"syscall/js"
	"time"

	"github.com/novella-vn/novella/internal/browser"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/mixer"
	"github.com/novella-vn/novella/internal/sound"
)

const (
	moviePoll = time.Second / 60
	// shortestSeek is how far in a movie must be joined for that to be worth a seek.
	shortestSeek = 500 * time.Millisecond
)

// projector is a [player.Projector] that plays each movie, with its sound, in a
// video element. The element keeps the time.
type projector struct {
	files    fs.FS
	warn     func(message string)
	showings []*showing
	failed   map[string]bool
	volumes  map[string]float64
	paused   bool
}

// showing is a Movie of movie.js.
type showing struct {
	file    string
	loop    bool
	movie   js.Value
	elapsed time.Duration // On the caller's clock, when last asked.
	asked   bool          // Since the last sweep.
	frame   display.Bitmap
}

func newProjector(files fs.FS, warn func(string)) *projector {
	return &projector{files: files, warn: warn, failed: map[string]bool{}, volumes: map[string]float64{sound.MainMixer: 1, sound.MusicMixer: 1}}
}

// Frame implements [paint.Movies]. A file that is shown twice at once shows one picture.
func (p *projector) Frame(file string, loop bool, t time.Duration) (display.Bitmap, display.Size, time.Duration) {
	s, err := p.showing(file, loop, t)
	if s != nil && !s.asked {
		err = s.advance(t)
	}
	if err != nil {
		p.failed[file] = true
		p.warn(fmt.Sprintf("movie %q cannot be played: %v", file, err))
	}
	if p.failed[file] {
		return display.Bitmap{}, display.Size{}, display.Never
	}
	size := display.Size{W: s.movie.Get("width").Float(), H: s.movie.Get("height").Float()}
	if s.movie.Get("ended").Bool() {
		return display.Bitmap{}, size, display.Never
	}
	return s.frame, size, t + moviePoll
}

func (p *projector) showing(file string, loop bool, t time.Duration) (*showing, error) {
	if p.failed[file] {
		return nil, nil
	}
	if i := slices.IndexFunc(p.showings, func(s *showing) bool { return s.file == file && s.loop == loop }); i >= 0 {
		return p.showings[i], nil
	}
	var source any
	if path, ok := remotePath(p.files, file); ok {
		source = path
	} else if data, err := fs.ReadFile(p.files, file); err == nil {
		source = browser.Array(data)
	} else {
		return nil, err
	}
	s := &showing{file: file, loop: loop, movie: page.Get("Movie").New(source, loop)}
	if s.frame.Key = s; t > shortestSeek {
		s.movie.Call("seek", t.Seconds())
	}
	p.showings = append(p.showings, s)
	p.adjust()
	return s, nil
}

func (s *showing) advance(t time.Duration) error {
	if t < s.elapsed { // It has been restarted or rolled back.
		s.movie.Call("seek", t.Seconds())
	}
	s.asked, s.elapsed = true, t
	if fault := s.movie.Get("error").String(); fault != "" {
		return errors.New(fault)
	}
	if picture := s.movie.Call("picture"); picture.Truthy() {
		if area := image.Rect(0, 0, s.movie.Get("width").Int(), s.movie.Get("height").Int()); s.frame.Pixels == nil || s.frame.Pixels.Rect != area {
			s.frame.Pixels = image.NewRGBA(area)
		}
		js.CopyBytesToGo(s.frame.Pixels.Pix, picture)
		s.frame.Serial++
	}
	return nil
}

// Sweep stops the movies that have not been asked for since the last sweep.
func (p *projector) Sweep() {
	p.showings = slices.DeleteFunc(p.showings, func(s *showing) bool {
		unwanted := !s.asked
		if s.asked = false; unwanted {
			s.movie.Call("close")
		}
		return unwanted
	})
}

func (p *projector) SetPaused(paused bool) {
	p.paused = paused
	p.adjust()
}

func (p *projector) Close() {
	for _, s := range p.showings {
		s.movie.Call("close")
	}
	p.showings = nil
}

func (p *projector) adjust() {
	for _, s := range p.showings {
		s.movie.Call("setVolume", min(max(p.volumes[sound.MainMixer]*p.volumes[sound.MusicMixer], 0), 1))
		s.movie.Call("setPaused", p.paused)
	}
}

// speaker is a mixer whose volumes also reach movies.
type speaker struct {
	*mixer.Mixer
	movies *projector
}

func (s speaker) SetMixerVolume(name string, volume float64) {
	s.Mixer.SetMixerVolume(name, volume)
	s.movies.volumes[sound.MixerName(name)] = volume
	s.movies.adjust()
}
