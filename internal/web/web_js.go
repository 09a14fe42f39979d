package web

import (
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/browser"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/mixer"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/python"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/text"
)

// stall is how long a step may wait for the network before the page says so.
const stall = 400 * time.Millisecond

var page = js.Global().Get("novella")

var errNoPage = errors.New("this program needs the page that `novella build --target web` makes")

// Main plays the game that the page holds. It does not return.
func Main() {
	_ = Play(func() (*runner.Game, error) { // The page has shown the error.
		files := assets.New()
		if err := AddFiles(files); err != nil {
			return nil, err
		}
		// The build has refused any game that needs CPython and has not opted in.
		g, faults := game.Load(files, game.Scripts(files), page.Get("title").String(), game.AllowCPython(true))
		if g == nil {
			return nil, faults.Errors()
		}
		return g, nil
	}, func(message string) { js.Global().Get("console").Call("warn", message) })
	select {} // The canvas still has listeners that call into the program.
}

// Play plays the game that load returns until the player quits. The page shows any error.
func Play(load func() (*runner.Game, error), warn func(message string)) (err error) {
	if !page.Truthy() {
		return errNoPage
	}
	defer func() {
		if err != nil {
			page.Call("stopped", err.Error())
		} else {
			page.Call("stopped", "")
		}
	}()
	python.Start, text.FetchBold = startPython, fetchBold
	g, err := load()
	if err != nil {
		return err
	}
	s, err := open(g, warn)
	if err != nil {
		return err
	}
	err = render.Run(s, render.Options{Title: g.Config.Title, Size: s.size})
	s.mu.Lock() // For good: the page may still call.
	s.mixer.SetPaused(true)
	_ = voice{}.Say("")
	return errors.Join(err, s.player.Close())
}

// session is a player with a page. It is a [display.Game].
type session struct {
	game  *runner.Game
	size  display.Size
	mixer *mixer.Mixer
	warn  func(message string)

	stalled atomic.Bool // A step is waiting for a file.

	// mu is held while the player is in use. A step can wait long for a file, and
	// the page may call meanwhile.
	mu         sync.Mutex
	player     *player.Player
	mirror     mirror
	events     []input.Event // From the mirror's buttons.
	lost       time.Duration // In steps that stalled.
	steps      int
	fullscreen bool
}

func open(g *runner.Game, warn func(string)) (*session, error) {
	saves, err := browser.Await(page.Call("openSaves", save.FolderName(g.Config.ID)))
	if err != nil {
		return nil, err
	}
	files := &assets.Current{}
	files.Store(g.Assets)
	s := &session{
		game: g, size: display.Size{W: float64(g.Config.Width), H: float64(g.Config.Height)},
		mixer: mixer.New(files, warn), warn: warn,
	}
	movies := newProjector(files, warn)
	s.player = player.New(g, player.Options{
		Store:   save.Store{Dir: "this browser's storage", Folder: folder{saves}},
		Speaker: speaker{s.mixer, movies}, Projector: movies, Voice: voice{}, OpenURL: openURL, Warn: warn,
		Files: files.Store, Ahead: func(names []string) { fetchAhead(files, names) },
		Screenshot: func(data []byte) {
			page.Call("download", save.FolderName(g.Config.ID)+"-screenshot.png", browser.Array(data))
		},
	})
	if page.Get("resume").Bool() {
		s.player.Continue()
	}
	return s, s.begin(page.Get("beginning").String())
}

// begin starts the story where Studio says, if it says anything.
func (s *session) begin(beginning string) error {
	if beginning == "" {
		return nil
	}
	var at struct {
		New  bool
		Save []byte
	}
	if err := json.Unmarshal([]byte(beginning), &at); err != nil {
		return err
	} else if len(at.Save) > 0 {
		return s.player.BeginAt(at.Save)
	} else if at.New {
		s.player.Begin()
	}
	return nil
}

// Step implements [display.Game].
func (s *session) Step(now time.Duration, events []input.Event) display.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	events, s.events = append(s.events, events...), nil

	began := time.Now()
	waiting := time.AfterFunc(stall, func() { s.setStalled(true) })
	frame := s.player.Step(now-s.lost, events)
	if !waiting.Stop() {
		s.setStalled(false)
		s.lost += time.Since(began)
	}

	// The window takes no second step until it has drawn the first, with its pictures.
	if s.steps++; s.steps == 2 {
		page.Call("started", s.controls())
	}
	if s.steps >= 2 {
		s.mirror.update(frame.Root, s.player, s.size)
	}
	if frame.Typing != nil {
		page.Call("wantText")
	}
	if frame.Fullscreen != s.fullscreen {
		s.fullscreen = frame.Fullscreen
		page.Call("setFullscreen", s.fullscreen)
	}
	frame.Fullscreen = false // The window would fill the screen with the canvas alone.
	return frame
}

func (s *session) setStalled(on bool) {
	s.stalled.Store(on)
	page.Call("setWaiting", on)
}

func openURL(url string) error {
	tab := js.Global().Call("open", url, "_blank")
	if !tab.Truthy() {
		return errors.New("the browser has blocked the new tab")
	}
	tab.Set("opener", nil)
	return nil
}
