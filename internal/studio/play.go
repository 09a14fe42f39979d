package studio

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/novella-vn/novella/internal/export"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/story"
)

var playRoutes = []route{
	slow("play.start", startPlay),
	slow("play.progress", func(_ context.Context, p *project, _ none) ([]string, error) { return p.theatre.said(), nil }),
}

// theatre serves the web player. It has a port and a token of its own, so that
// nothing a game runs, such as its Python, has Studio's origin.
type theatre struct {
	job
	address string
	trial   export.Trial
	showing atomic.Pointer[showing]
}

type showing struct {
	of    *snapshot
	site  fs.FS
	start playStart
}

// playStart is where the player begins: in a new game, at a save, or else at the main menu.
type playStart struct {
	New  bool   `json:"new"`
	Save []byte `json:"save"`
}

func (t *theatre) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch now := t.showing.Load(); {
	case now == nil:
		http.NotFound(w, r)
	case r.URL.Path == "/start":
		reply(w, http.StatusOK, now.start)
	default:
		if strings.HasPrefix(r.URL.Path, "/files/") { // The game's own.
			inert(w)
		}
		http.FileServerFS(now.site).ServeHTTP(w, r)
	}
}

type played struct {
	URL string `json:"url"`
	// Shape is the width of the stage over its height.
	Shape float64 `json:"shape"`
	// Guessed means that no route leads to the line, so the variables may be ones that no player has.
	Guessed bool `json:"guessed"`
	// Problems are the errors that keep the game from being played.
	Problems []problem `json:"problems"`
}

func startPlay(ctx context.Context, p *project, from place) (_ played, err error) {
	t := &p.theatre
	defer t.begin()()
	s := locked(p, freshSnapshot)
	g, faults := s.playable()
	if g != nil && g.UsesCPython() && !g.MayUseCPython() {
		g, faults = nil, s.findings
	}
	if g == nil {
		return played{Problems: problemsIn(faults.Errors())}, nil
	}
	next := &showing{of: s}
	result := played{URL: t.address, Shape: float64(g.Config.Width) / float64(g.Config.Height)}
	if from != (place{}) {
		if next.start, result.Guessed, err = startAt(g, from); err != nil {
			return played{}, err
		}
	}
	if last := t.showing.Load(); last != nil && last.of == s {
		next.site = last.site
	} else if next.site, err = t.trial.Site(ctx, g, s.lone, t); err != nil {
		return played{}, err
	}
	t.showing.Store(next)
	return result, nil
}

// freshSnapshot does not wait for the watcher to see what has just been saved elsewhere.
func freshSnapshot(p *project) *snapshot {
	p.refresh()
	return p.snapshot()
}

// startAt makes a save of the story as a short route brings it to a line or a label.
func startAt(g *runner.Game, from place) (start playStart, guessed bool, err error) {
	survey := preview.New(g)
	at, found := survey.Line(from.File, from.Line)
	// A label begins at itself, not at its first line of dialogue.
	for position, statement := range survey.Game().Statements() {
		label, ok := statement.(*story.Label)
		if !ok {
			continue
		}
		if here := label.Position(); from.Line == 0 && label.Name == from.Label || here.File == from.File && here.Line == from.Line {
			if label.Name == g.Config.StartLabel {
				return playStart{New: true}, false, nil
			}
			at, found = position, true
			break
		}
	}
	if !found {
		return playStart{New: true}, false, nil
	}
	moment := survey.Before(at)
	r := survey.Runner(moment, nil)
	defer r.Close()
	taken, err := save.Take(r, time.Now(), 0)
	if err == nil {
		start.Save, err = save.Encode(taken)
	}
	if err != nil {
		return start, false, fmt.Errorf("the game cannot be started at this line: %w", err)
	}
	return start, moment.Guessed, nil
}
