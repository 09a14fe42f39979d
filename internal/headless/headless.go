// Package headless plays a game with no display. It is what a trace and the
// terminal share: the passing of time, screens as lists of offers, and saves.
package headless

import (
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/value"
)

// readingTime is how long an interaction with no end of its own is taken to last.
const readingTime = 3 * time.Second

// Session is one player's time with a game.
type Session struct {
	*runner.Runner

	view   *runner.View
	store  save.Store
	keeper *save.Keeper // Nil when nothing is kept.
	notify func(string)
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
	settings := player.SettingNames(g)
	s.Runner = runner.New(g, persistent, seed)
	s.view = runner.NewView(g, persistent, func(name string) (value.Value, bool) {
		v, ok := settings[name]
		return v, ok
	})
	return s, nil
}

func (s *Session) tell(notice string) {
	if notice != "" && s.notify != nil {
		s.notify(notice)
	}
}

// Begin starts a new game.
func (s *Session) Begin() {
	s.Start(s.Game().Config.StartLabel)
	s.settle()
}

// Over reports whether the story has ended or failed.
func (s *Session) Over() bool {
	kind := s.Interaction().Kind
	return kind == runner.Ended || kind == runner.Failed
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
