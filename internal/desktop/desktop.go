// Package desktop joins a player to the devices of a computer: a window, the
// sound card, the save folder, speech and the web browser.
package desktop

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"os/exec"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/mixer"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/speech"
)

// Options says how to play a game.
type Options struct {
	SaveDir    string // By default the platform's usual folder.
	FirstFrame bool   // Return once the first screen is drawn.
	Seed       uint64
	// Recording, if set, receives the sound as a WAV file, and none is played.
	Recording io.Writer
	// Warn hears of what play survives. It may be called from any goroutine.
	Warn func(message string)

	// Reload reads the game again. Giving it turns on developer mode, in which a
	// change to anything at the path Watch reloads too.
	Reload func() (*runner.Game, diag.List)
	Watch  string
}

// Session is a player with its devices. It is a [display.Game].
type Session struct {
	*player.Player
	Window render.Options

	mixer   *mixer.Mixer
	voice   speech.Voice
	ended   context.Context // By a signal.
	stop    context.CancelFunc
	changed atomic.Bool
}

// Play loads a game, perhaps on another goroutine, and plays it in a window until the
// player quits. It must be called from the main goroutine, and only once. With no
// display it returns [render.ErrNoWindow], and has stored nothing.
func Play(load func() (*runner.Game, error), o Options) error {
	var s *Session
	var slow *patient
	err := render.Start(func() (display.Game, render.Options, error) {
		g, err := load()
		if err != nil || !render.HasDisplay() {
			return nil, render.Options{}, cmp.Or(err, render.ErrNoWindow)
		}
		if s = Open(g, o); !g.UsesCPython() {
			return s, s.Window, nil
		}
		slow = newPatient(s, s.Interrupt)
		slow.last.Fullscreen = s.Window.Fullscreen
		return slow, s.Window, nil
	})
	if s == nil {
		return err
	}
	if slow != nil {
		slow.finish()
	}
	if err == nil && !o.FirstFrame {
		s.Quit() // In case the window went without asking.
	}
	return errors.Join(err, s.Close())
}

// Open returns a session that is ready for a window.
func Open(g *runner.Game, o Options) *Session {
	s, files := &Session{}, &assets.Current{}
	files.Store(g.Assets)
	if o.Recording != nil {
		s.mixer = mixer.NewRecorder(files, o.Warn, o.Recording)
	} else {
		s.mixer = mixer.New(files, o.Warn)
	}
	s.ended, s.stop = console.UntilStopped(context.Background())
	options := player.Options{
		Store: storeFor(g, o), Speaker: s.mixer, Voice: &s.voice, OpenURL: OpenURL, Warn: o.Warn, Seed: o.Seed,
		Files: files.Store, Reload: o.Reload,
	}
	if o.Reload != nil {
		assets.Watch(s.ended, o.Watch, options.Store.Dir, func() {
			s.changed.Store(true)
			render.Wake()
		})
	}
	s.Player = player.New(g, options)
	context.AfterFunc(s.ended, s.Interrupt) // Or the step that would see the signal might never come.
	s.Window = render.Options{
		Title: g.Config.Title, Size: display.Size{W: float64(g.Config.Width), H: float64(g.Config.Height)},
		Icon: icon(g), Fullscreen: s.Fullscreen(), FirstFrame: o.FirstFrame, Opening: s.Opening,
	}
	return s
}

// Step implements [display.Game].
func (s *Session) Step(now time.Duration, events []input.Event) display.Frame {
	defer s.Rescue()
	if s.ended.Err() != nil {
		s.Quit()
	} else if s.changed.Swap(false) {
		s.Reload()
	}
	return s.Player.Step(now, events)
}

// Close stores what is left to store, and releases the devices.
func (s *Session) Close() error {
	err := s.Player.Close()
	s.stop()
	s.voice.Close()
	s.mixer.Close()
	return err
}

func storeFor(g *runner.Game, o Options) save.Store {
	if o.SaveDir != "" {
		return save.Store{Dir: o.SaveDir}
	}
	dir, err := save.UsualDir(g.Config.ID)
	if err != nil && o.Warn != nil {
		o.Warn("nothing can be saved: " + err.Error())
	}
	return save.Store{Dir: dir}
}

// icon returns the window's icon, or nil: a game plays as well without.
func icon(g *runner.Game) image.Image {
	if pixels, err := picture.Read(g.Assets, g.Config.Icon); err == nil {
		return pixels
	}
	return nil
}

// OpenURL opens an address in the user's browser.
func OpenURL(url string) error {
	command := map[string][]string{
		"darwin": {"open", url}, "windows": {"rundll32", "url.dll,FileProtocolHandler", url},
	}[runtime.GOOS]
	if command == nil {
		command = []string{"xdg-open", url}
	}
	cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // The browser may outlive the game.
	return nil
}
