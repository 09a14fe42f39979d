// Package headless plays a game with no display. It is what a trace and the
// terminal share: the passing of time, screens as lists of offers, and saves.
package headless

import (
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// readingTime is how long an interaction with no end of its own is taken to last.
const readingTime = 3 * time.Second

// LoopingPauses with nothing asked between them mean that the story is waiting on
// its screens, in a loop round a pause.
const LoopingPauses = 1000

// Session is one player's time with a game.
type Session struct {
	*runner.Runner

	view   *runner.View
	store  save.Store
	keeper *save.Keeper // Nil when nothing is kept.
	notify func(string)

	atMenu  bool
	settled screen.Summary
	acting  map[string]bool // Whether each screen is more than a display.
}

// Open returns a session that has not begun. With no saveDir, nothing is read or
// written. notify receives what the player should know about their files.
func Open(g *runner.Game, saveDir string, seed uint64, notify func(string)) (*Session, error) {
	s := &Session{store: save.Store{Dir: saveDir}, notify: notify}
	persistent := runner.NewPersistent()
	var faults diag.List
	if saveDir == "" {
		g, faults = g.For(persistent)
	} else {
		var notice string
		s.keeper, notice = s.store.Keep()
		s.tell(notice)
		persistent = s.keeper.Data
		g, faults = s.keeper.Open(g)
	}
	if faults.HasErrors() {
		return nil, faults.Errors()
	}
	s.attach(g, persistent, seed)
	return s, nil
}

// New returns a session that has not begun, for a player whose persistent data is
// given and is not stored. g must be the game as that player has it.
func New(g *runner.Game, persistent *runner.Persistent, seed uint64) *Session {
	s := &Session{}
	s.attach(g, persistent, seed)
	return s
}

func (s *Session) attach(g *runner.Game, persistent *runner.Persistent, seed uint64) {
	settings := player.SettingNames(g)
	s.Runner, s.acting = runner.New(g, persistent, seed), map[string]bool{}
	s.view = runner.NewView(g, persistent, func(name string) (value.Value, bool) {
		switch {
		case name == "main_menu" && s.atMenu:
			return value.Bool(true), true
		case name == "SideImage": // Nothing is drawn here, so no line has one.
			return &expr.Builtin{Name: name, Func: func(*expr.Thread, expr.Arguments) (value.Value, error) { return value.None, nil }}, true
		}
		v, ok := settings[name]
		return v, ok
	})
}

// WatchScreens has a tool follow what the screens read.
func (s *Session) WatchScreens(w runner.Watch) { s.view.SetWatch(w) }

func (s *Session) tell(notice string) {
	if notice != "" && s.notify != nil {
		s.notify(notice)
	}
}

// Begin starts a new game.
func (s *Session) Begin() { s.BeginAt(s.Game().Config.StartLabel) }

// BeginAt starts a new game at a label.
func (s *Session) BeginAt(label string) {
	s.Start(label)
	s.settle()
}

// BeginAgain starts another playthrough, with the random draws that come next.
func (s *Session) BeginAgain() {
	s.Renew(s.State().Random)
	s.Begin()
}

// Over reports whether the story has ended or failed.
func (s *Session) Over() bool {
	kind := s.Interaction().Kind
	return kind == runner.Ended && !s.atMenu || kind == runner.Failed
}

// Reply lets the interaction take its time, and answers it.
func (s *Session) Reply(answer value.Value) error {
	lasts := readingTime
	if in := s.Interaction(); in.Timed {
		lasts = in.Duration
	}
	s.SetTime(s.State().Clock + lasts)
	err := s.Answer(answer)
	s.settle()
	return err
}
