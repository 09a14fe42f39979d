//go:build !js

package window

import (
	"errors"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/pack"
	"github.com/novella-vn/novella/internal/runner"
)

func play(load func() (*runner.Game, error), o Options) error {
	g, err := load()
	if err != nil {
		return err
	}
	loaded := func() (*runner.Game, error) { return g, nil }
	return desktop.Play(loaded, desktop.Options{SaveDir: o.SaveDir, FirstFrame: o.FirstFrame, Warn: o.Warn})
}

// load defines a game with what an export has added to it: fonts, converted movies
// and CPython. Their file stays open for as long as the process plays.
func load(game *novella.Game) (*runner.Game, diag.List, error) {
	added, err := pack.Own()
	if errors.Is(err, pack.ErrNone) {
		return bridge.Load(game, runner.CPython{})
	} else if err != nil {
		return nil, nil, err
	}
	g, warnings, err := bridge.Load(game, runner.CPython{Allowed: true, Interpreter: added.Python})
	if err == nil {
		err = g.Assets.Add(added.Files)
	}
	return g, warnings, err
}
