package window

import (
	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/web"
)

func play(load func() (*runner.Game, error), o Options) error { return web.Play(load, o.Warn) }

// load defines a game with what an export has added to it: fonts, converted movies and Pyodide.
func load(game *novella.Game) (*runner.Game, diag.List, error) {
	g, warnings, err := bridge.Load(game, runner.CPython{Allowed: true})
	if err == nil {
		err = web.AddFiles(g.Assets)
	}
	return g, warnings, err
}
