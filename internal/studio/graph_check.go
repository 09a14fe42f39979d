package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/explore"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
)

const longestCheck = 10 * 60 // Seconds.

type checkRequest struct {
	Seconds int `json:"seconds"`
}

// checked is what playing every route has shown.
type checked struct {
	Endings  []checkedEnding  `json:"endings"`
	Findings []checkedFinding `json:"findings"` // Those that lint lacks, or lacks a route to.
	Doubts   []string         `json:"doubts"`   // Why some routes may not have been played.
	TimedOut bool             `json:"timedOut"`
	Lines    int              `json:"lines"`
	Reached  int              `json:"reached"`
}

type checkedEnding struct {
	Scene   string  `json:"scene"`
	Answers answers `json:"answers"`
}

type checkedFinding struct {
	Problem problem  `json:"problem"`
	Answers *answers `json:"answers"`
}

// answers is what it takes to play a route again.
type answers struct {
	Choose       []int    `json:"choose"`
	Inputs       []string `json:"inputs"`
	Draws        []int    `json:"draws"`
	Pauses       bool     `json:"pauses"`
	Seed         uint64   `json:"seed"`
	StopAfter    int      `json:"stopAfter"`
	Playthroughs int      `json:"playthroughs"`
}

func answersOf(r *explore.Route) *answers {
	if r == nil {
		return nil
	}
	return &answers{r.Choose, r.Inputs, r.Draws, r.Pauses, r.Seed, r.StopAfter, r.Playthroughs}
}

func gameToCheck(p *project) (*runner.Game, diag.List, error) {
	g, loading := locked(p, (*project).snapshot).playable()
	if faults := loading.Errors(); len(faults) > 0 {
		return nil, nil, fmt.Errorf("the story cannot be played until this is mended: %w", faults[0])
	} else if g == nil || g.UsesCPython() {
		return nil, nil, errors.New("this story needs Python, which Studio does not start; run `novella check --python`")
	}
	return g, loading, nil
}

func checkStory(ctx context.Context, p *project, req checkRequest) (checked, error) {
	if req.Seconds < 1 || req.Seconds > longestCheck {
		return checked{}, fmt.Errorf("a check takes from 1 to %d seconds", longestCheck)
	}
	g, loading, err := gameToCheck(p)
	if err != nil {
		return checked{}, err
	}
	budget, cancel := context.WithTimeout(ctx, time.Duration(req.Seconds)*time.Second)
	defer cancel()
	result, err := explore.Run(budget, g, nil)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return checked{}, err
	}
	c := checked{Lines: result.Lines, Reached: result.Reached, TimedOut: !result.Complete && budget.Err() != nil}
	for _, ending := range result.Endings {
		c.Endings = append(c.Endings, checkedEnding{ending.Label, *answersOf(ending.Route)})
	}
	for _, doubt := range result.Doubts {
		if !slices.Contains(c.Doubts, doubt.Reason) {
			c.Doubts = append(c.Doubts, doubt.Reason)
		}
	}
	linted, silenced := locked(p, func(p *project) diag.List { return p.workspace.Diagnostics() }), lint.Silenced(g, loading)
	for _, f := range result.With(linted) {
		if known := slices.Contains(linted, f.Diagnostic); known && f.Route != nil || !known && !silenced(f.Diagnostic) {
			c.Findings = append(c.Findings, checkedFinding{problemOf(f.Diagnostic), answersOf(f.Route)})
		}
	}
	return c, nil
}

// walked is a route as the board shows it.
type walked struct {
	Scenes  []string         `json:"scenes"`
	Exits   map[string][]int `json:"exits"`   // Those that it takes, by their scene.
	Choices []string         `json:"choices"` // What the player picks or types.
}

func followRoute(ctx context.Context, p *project, a answers) (walked, error) {
	g, loading, err := gameToCheck(p)
	if err != nil {
		return walked{}, err
	}
	w, walk := walked{Exits: map[string][]int{}}, graph.NewWalk(g, graph.Scenes(g, loading))
	_, err = trace.Run(g, trace.Options{
		Choose: a.Choose, Inputs: a.Inputs, Draws: a.Draws, Pauses: a.Pauses, Seed: a.Seed,
		StopAfter: a.StopAfter, Playthroughs: a.Playthroughs, Step: walk.Step,
	}, func(r trace.Record) error {
		if r.Choice != nil {
			w.Choices = append(w.Choices, r.Choices[r.Chose])
		} else if r.Question != nil {
			w.Choices = append(w.Choices, r.Answer)
		}
		return ctx.Err()
	})
	// Any other error is the story's own, and is where the route was meant to lead.
	if _, ok := errors.AsType[trace.ChoiceError](err); ok {
		return walked{}, errors.New("the story has changed since it was checked; check it again")
	}
	for _, scene := range walk.Scenes {
		w.Scenes = append(w.Scenes, scene.ID)
		for i, exit := range scene.Exits {
			if walk.Exits[exit] {
				w.Exits[scene.ID] = append(w.Exits[scene.ID], i)
			}
		}
	}
	return w, ctx.Err()
}
