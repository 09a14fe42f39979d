package lint

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
)

// Silenced returns whether the scripts of a game that is already loaded silence a finding.
func Silenced(g *runner.Game, loading diag.List) func(*diag.Diagnostic) bool {
	return new(Cache).follow(g, loading).readSilences(loading).cover
}
