//go:build novella_export

package window

import (
	"fmt"
	"os"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export"
	"github.com/novella-vn/novella/internal/runner"
)

// exportInstead makes the export that `novella build` has compiled the program
// for, and ends it.
func exportInstead(game *novella.Game) {
	define := func(python runner.CPython) (*runner.Game, diag.List) { return bridge.Define(game, python) }
	if err := export.FromProgram(define); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}
