package lint

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

// playCodes are those that only playing the routes finds. The same comments silence them.
var playCodes = []string{
	"story-error", "screen-error", "dead-end", "no-way-out", "never-offered", "never-taken", "unreachable-ending",
	"missing-glyph", "borrowed-glyph", "text-overflow",
}

// BeforePlay is [Open] for a tool that goes on to play. It also returns the game,
// unless that fails to load, and whether the scripts silence a finding.
func BeforePlay(location string, options ...game.Option) (g *runner.Game, findings diag.List, silenced func(*diag.Diagnostic) bool) {
	g, loading := game.Inspect(location, options...)
	if g == nil {
		return nil, loading, nil
	}
	l := new(Cache).follow(g, loading)
	if findings = forLocation(location, l.finish(loading)); loading.HasErrors() {
		return nil, findings, nil
	}
	return g, findings, l.readSilences(loading).cover
}

// Silenced returns whether the scripts of a game that is already loaded silence a finding.
func Silenced(g *runner.Game, loading diag.List) func(*diag.Diagnostic) bool {
	return new(Cache).follow(g, loading).readSilences(loading).cover
}
