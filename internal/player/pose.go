package player

import (
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/media/movie"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/runner"
)

// Poser makes one picture after another, and decodes each file once. The games that
// it is given must all have the same pictures, fonts and movies.
type Poser struct {
	Options Options
	// Mark is handed to the painter.
	Mark paint.Mark

	last     *look
	failures uint64 // Of the pictures, as the last pose began.
}

func (s *Poser) player(r *runner.Runner) *Player {
	p := newPlayer(s.Options)
	p.files.store, p.files.page, p.persistent = s.Options.Store, firstPage, r.Persistent()
	if p.look = s.last; p.look != nil {
		p.look.files, p.look.language = r.Game().Assets, r.Game().Language // So that it hands on its media alone.
	}
	p.adopt(r.Game())
	s.last, p.look.painter.Mark = p.look, s.Mark
	if own, ok := p.look.projector.(*movie.Projector); ok {
		own.Exact = true
	}
	return p
}

// Posed is a picture, with less and less over it.
type Posed struct {
	Whole display.Node
	Story display.Node // Without the player's menus and messages.
	Stage display.Node // Without any screens.
}

// Pose returns the picture of a runner some time into its interaction, with the
// line fully shown. If a menu is named, that is open. Nothing is written.
func (s *Poser) Pose(r *runner.Runner, menu string, elapsed time.Duration) Posed {
	p := s.player(r)
	s.failures = p.look.cache.Failures()
	p.listSlots()
	if menu == "main_menu" {
		p.enter(atMainMenu, p.newRunner())
	} else {
		p.enter(playing, r)
	}
	p.notes = notes{}
	p.now, p.wait.elapsed, p.wait.whole = elapsed, elapsed, true
	p.settle()
	if menu != "" && menu != "main_menu" {
		p.openPage(menu, noArguments)
		p.picture.change = nil
		p.settle()
	}
	return Posed{Whole: p.picture.root, Story: p.picture.scene, Stage: p.onBlack(p.picture.stage)}
}

// Spoilt reports whether drawing the last pose found a picture that cannot be decoded.
// It warns of that picture, for which the next pose has a placeholder.
func (s *Poser) Spoilt() bool { return s.last.cache.Failures() != s.failures }

// Painter returns what draws the images of a runner's game, and the world that it reads.
func (s *Poser) Painter(r *runner.Runner) (*paint.Painter, *runner.View) {
	p := s.player(r)
	l := p.look
	p.runner = r // The traits of objects ask about its line.
	l.host.Refresh(r)
	return l.painter, l.host.View
}

// Close releases what the poser holds.
func (s *Poser) Close() {
	if s.last != nil {
		s.last.projector.Close()
	}
}
