package movie

import (
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/sound"
)

// maxShowings bounds the decoders, and the memory, that one frame can ask for.
const maxShowings = 16

// Speaker plays the sound of movies. A mixer is one.
type Speaker interface {
	Perform(c sound.Channel, cue sound.Cue)
	Position(channel string) (time.Duration, bool)
	SetChannelPaused(c sound.Channel, paused bool)
}

// Projector plays the movies that frames ask for, each in step with its sound,
// and stops those that they no longer ask for. It is for one goroutine.
type Projector struct {
	// Exact makes Frame wait for the very picture for its time, whatever the sound has reached.
	Exact bool

	files    fs.FS
	speaker  Speaker
	warn     func(message string)
	showings []*showing
	failed   map[string]bool // Files that would not open.
	warned   map[string]bool
	paused   bool
}

// showing is one movie on the screen. A file shown at two times has two.
type showing struct {
	movie   *Movie
	channel sound.Channel // It has no name while the showing is silent.
	elapsed time.Duration // On the caller's clock, when last asked.
	asked   bool          // Since the last sweep.

	frame display.Bitmap
	next  time.Duration
}

// NewProjector returns a projector. It calls warn once for each file that it
// cannot play in full. With a nil speaker, movies are silent.
func NewProjector(files fs.FS, speaker Speaker, warn func(message string)) *Projector {
	return &Projector{files: files, speaker: speaker, warn: warn, failed: map[string]bool{}, warned: map[string]bool{}}
}

// Frame returns what a movie shows a time t after it began, and when to ask
// again. The pixels are valid until the movie is asked for after the next sweep.
// There are none before the first picture is decoded. There are none either, and
// next is [display.Never], when the movie is over or cannot be played.
func (p *Projector) Frame(file string, loop bool, t time.Duration) (frame display.Bitmap, size display.Size, next time.Duration) {
	s := p.find(file, loop, t)
	if s == nil {
		if s = p.open(file, loop, t); s == nil {
			return display.Bitmap{}, display.Size{}, display.Never
		}
	}
	if !s.asked {
		p.advance(s, t)
	}
	pixels := s.movie.Size()
	return s.frame, display.Size{W: float64(pixels.X), H: float64(pixels.Y)}, s.next
}

// Sweep stops the movies that have not been asked for since the last sweep.
// Call it after building each frame.
func (p *Projector) Sweep() {
	p.showings = slices.DeleteFunc(p.showings, func(s *showing) bool {
		if s.asked {
			s.asked = false
			return false
		}
		if s.channel.Name != "" {
			p.speaker.Perform(s.channel, sound.Cue{Verb: sound.Stop})
		}
		s.movie.Close()
		return true
	})
}

// SetPaused holds the sound of every movie, for when the caller's clock stands still.
func (p *Projector) SetPaused(paused bool) {
	p.paused = paused
	for _, s := range p.showings {
		if s.channel.Name != "" {
			p.speaker.SetChannelPaused(s.channel, paused)
		}
	}
}

// Close stops every movie.
func (p *Projector) Close() {
	for _, s := range p.showings {
		s.asked = false
	}
	p.Sweep()
}

// find returns the showing that is already at t in this frame, or else the free one nearest to it.
func (p *Projector) find(file string, loop bool, t time.Duration) (nearest *showing) {
	for _, s := range p.showings {
		switch {
		case s.movie.name != file || s.movie.loop != loop:
		case s.asked && s.elapsed == t:
			return s
		case !s.asked && (nearest == nil || (t-s.elapsed).Abs() < (t-nearest.elapsed).Abs()):
			nearest = s
		}
	}
	return nearest
}

func (p *Projector) open(file string, loop bool, t time.Duration) *showing {
	if p.failed[file] {
		return nil
	}
	if len(p.showings) >= maxShowings {
		p.report(file, named(file, fmt.Errorf("%d movies are playing already", maxShowings)))
		return nil
	}
	m, err := Open(p.files, file, loop)
	if err != nil {
		p.failed[file] = true
		p.report(file, err)
		return nil
	}
	s := &showing{movie: m, elapsed: t}
	p.showings = append(p.showings, s)
	return s
}

func (p *Projector) advance(s *showing, t time.Duration) {
	m := s.movie
	// A clock that goes back has been restarted or rolled back. One that leaps
	// forward has only been slow to draw, and the sound has gone on meanwhile.
	if t < s.elapsed {
		m.resetClock()
	}
	if t < s.elapsed || s.channel.Name == "" {
		p.startSound(s, t)
	}
	s.asked, s.elapsed = true, t

	at, picture := t, m.AwaitFrame
	if !p.Exact {
		heard, sounding := p.heard(s)
		at, picture = m.follow(t, heard, sounding), m.Frame
	}
	s.frame.Key = s
	s.frame.Pixels, s.frame.Serial = picture(at)
	p.report(m.name, m.Err())
	change, changes := m.Next()
	switch {
	case m.Ended(at):
		s.frame.Pixels, s.next = nil, display.Never
	case changes:
		s.next = t + max(change-at, time.Millisecond)
	default:
		s.next = t + max(m.Duration()-at, retry)
	}
}

func (p *Projector) heard(s *showing) (time.Duration, bool) {
	if s.channel.Name == "" {
		return 0, false
	}
	return p.speaker.Position(s.channel.Name)
}

// startSound plays a showing's sound from t, unless another showing of the file is heard.
func (p *Projector) startSound(s *showing, t time.Duration) {
	m := s.movie
	if p.speaker == nil || slices.ContainsFunc(p.showings, func(other *showing) bool {
		return other != s && other.movie.name == m.name && other.channel.Name != ""
	}) {
		return
	}
	if s.channel.Name == "" {
		s.channel = p.freeChannel()
	}
	length := m.Duration()
	if m.loop && length > 0 {
		t %= length
	}
	cue := sound.Cue{Verb: sound.Stop}
	if length == 0 || t < length {
		clip := fmt.Sprintf("<from %.9f to %.9f loop 0>%s", t.Seconds(), length.Seconds(), m.name)
		cue = sound.Cue{Verb: sound.Play, Files: []string{clip}, Pad: true, Options: sound.Options{Loop: m.loop, Volume: 1}}
	}
	p.speaker.SetChannelPaused(s.channel, p.paused)
	p.speaker.Perform(s.channel, cue)
}

// freeChannel returns one that no showing uses. The space keeps its name apart from a story's channels.
func (p *Projector) freeChannel() sound.Channel {
	for n := 1; ; n++ {
		c := sound.Channel{Name: fmt.Sprint("movie ", n), Mixer: sound.MusicMixer}
		if !slices.ContainsFunc(p.showings, func(s *showing) bool { return s.channel == c }) {
			return c
		}
	}
}

func (p *Projector) report(file string, err error) {
	if err != nil && !p.warned[file] {
		p.warned[file] = true
		p.warn(err.Error())
	}
}
