package player

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/sound"
)

const frameTime = 10 * time.Millisecond

// rig is a player with no devices, on a clock that the test turns.
type rig struct {
	*Player
	t        testing.TB
	at       time.Duration
	frame    display.Frame
	heard    *recorder
	spoken   *reader
	warnings []string
}

func define(t testing.TB, script string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"script.novella": script})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

// open returns a game at its first screen. Its saves go to a new folder unless
// an option says otherwise.
func open(t testing.TB, script string, options ...func(*Options)) *rig {
	t.Helper()
	return openGame(t, define(t, script), options...)
}

func openGame(t testing.TB, g *runner.Game, options ...func(*Options)) *rig {
	t.Helper()
	r := &rig{t: t, heard: &recorder{volumes: map[string]float64{}, paused: map[string]bool{}}, spoken: &reader{}}
	o := Options{Speaker: r.heard, Voice: r.spoken, Seed: 1, Warn: func(m string) { r.warnings = append(r.warnings, m) }}
	o.Store.Dir = t.TempDir()
	for _, option := range options {
		option(&o)
	}
	r.Player = New(g, o)
	t.Cleanup(func() { _ = r.Close() })
	r.send()
	return r
}

func savesIn(dir string) func(*Options) { return func(o *Options) { o.Store.Dir = dir } }

// begin returns a game that has been started, and shows its lines at once unless it says otherwise.
func begin(t testing.TB, script string, options ...func(*Options)) *rig {
	t.Helper()
	r := open(t, "define config.text_speed = 0\n"+script, options...)
	r.press("Start")
	return r
}

func (r *rig) send(events ...input.Event) {
	r.at += frameTime
	r.frame = r.Step(r.at, events)
	for _, c := range r.frame.Captures {
		c.Done(image.NewRGBA(image.Rect(0, 0, c.Width, c.Height)))
	}
}

func (r *rig) pass(d time.Duration) {
	for range d / frameTime {
		r.send()
	}
}

func (r *rig) keys(keys ...input.Key) {
	for _, key := range keys {
		r.send(input.Event{Kind: input.Press, Key: key}, input.Event{Kind: input.Release, Key: key})
	}
}

func (r *rig) shift(key input.Key) { r.send(input.Event{Kind: input.Press, Key: key, Shift: true}) }

func (r *rig) enter(text string) {
	r.send(input.Event{Kind: input.Type, Text: text})
	r.keys(input.Enter)
}

func (r *rig) region(text string) (screen.Region, bool) {
	for _, region := range slices.Backward(r.Status().Regions) {
		if strings.HasPrefix(region.Text, text) {
			return region, true
		}
	}
	return screen.Region{}, false
}

func (r *rig) offers(text string) bool {
	_, ok := r.region(text)
	return ok
}

// press clicks a button, and takes the pointer away again.
func (r *rig) press(text string) {
	r.t.Helper()
	region, ok := r.region(text)
	if !ok {
		r.t.Fatalf("nothing says %q on %v; warnings: %q", text, r.Status().Screens, r.warnings)
	}
	x, y := region.Box.Center()
	r.send(input.Event{Kind: input.Move, X: x, Y: y}, input.Event{Kind: input.Press, Key: input.MouseLeft, X: x, Y: y},
		input.Event{Kind: input.Release, Key: input.MouseLeft, X: x, Y: y}, input.Event{Kind: input.Move})
}

// flush lets the writer finish, and the player hear of it.
func (r *rig) flush() {
	r.send()
	r.files.writer.Wait()
	r.send()
}

func (r *rig) line() string {
	if line := r.Status().Interaction.Line; line != nil {
		return markup.Plain(line.Text)
	}
	return ""
}

func (r *rig) wantLine(want string) {
	r.t.Helper()
	if got := r.line(); got != want {
		r.t.Fatalf("the line is %q, want %q; screens %v, warnings %q", got, want, r.Status().Screens, r.warnings)
	}
}

func (r *rig) shows(name string) bool { return slices.Contains(r.Status().Screens, name) }

func (r *rig) wantScreen(name string) {
	r.t.Helper()
	if !r.shows(name) {
		r.t.Fatalf("the screens are %v, want %s; warnings %q", r.Status().Screens, name, r.warnings)
	}
}

// message returns what the confirm screen says.
func (r *rig) message() string {
	if popup := r.overlays.popup("confirm"); popup != nil {
		return record("", popup.args.Keywords...).Text("message", "")
	}
	return ""
}

// recorder is a speaker that notes what it is told.
type recorder struct {
	silence
	plan     sound.Plan
	restored int
	places   map[string]sound.Place
	track    string
	effects  []string
	volumes  map[string]float64
	paused   map[string]bool
	speaking bool
}

func (s *recorder) Apply(plan sound.Plan)                              { s.plan = plan }
func (s *recorder) Restore(plan sound.Plan)                            { s.plan, s.restored = plan, s.restored+1 }
func (s *recorder) Places() map[string]sound.Place                     { return s.places }
func (s *recorder) Resume(_ sound.Plan, places map[string]sound.Place) { s.places = places }
func (s *recorder) Effect(_ sound.Channel, file string)                { s.effects = append(s.effects, file) }
func (s *recorder) SetMixerVolume(mixer string, v float64)             { s.volumes[mixer] = v }
func (s *recorder) SetChannelPaused(c sound.Channel, pause bool)       { s.paused[c.Name] = pause }
func (s *recorder) Busy(channel string) bool                           { return s.speaking && channel == "voice" }

func (s *recorder) Perform(c sound.Channel, cue sound.Cue) {
	if c == menuMusic {
		s.track = strings.Join(cue.Files, ",")
	}
}

// reader is a voice that notes what it says.
type reader struct {
	said []string
	err  error
}

func (v *reader) Say(text string) error {
	v.said = append(v.said, text)
	return v.err
}

func (v *reader) Busy() bool { return false }
