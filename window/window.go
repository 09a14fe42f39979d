// Package window plays a game in a window, with sound, saves and the usual menus.
//
// It is the only package of Novella's that links the graphics library.
package window

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
)

// ErrNoDisplay is wrapped by the error of running where no window can be opened.
var ErrNoDisplay = render.ErrNoWindow

// Options says how to play. A nil *Options is the zero value.
type Options struct {
	// SaveDir holds saves and preferences. By default it is the platform's usual
	// folder for the game's id. A browser keeps them in its own storage.
	SaveDir string
	// FirstFrame makes Run return once the first screen is drawn, to check a build.
	// A browser ignores it.
	FirstFrame bool
	// Warn hears of what play survives, such as a missing picture. It may be called
	// from any goroutine. By default warnings go to standard error.
	Warn func(message string)
}

var opened atomic.Bool

// Run plays a game until the player quits. Call it from the main goroutine; a
// process can open only one window in its life. If the game has mistakes, the
// error lists them all and no window opens.
func Run(game *novella.Game, options *Options) error {
	exportInstead(game)
	var o Options
	if options != nil {
		o = *options
	}
	if o.Warn == nil {
		o.Warn = func(message string) { fmt.Fprintln(os.Stderr, "warning:", diag.Printable(message)) }
	}
	return play(func() (*runner.Game, error) {
		g, warnings, err := load(game)
		for _, warning := range warnings {
			o.Warn(warning.Error())
		}
		if err == nil && render.HasDisplay() && opened.Swap(true) {
			err = errors.New("window: Run has already opened the one window of this process")
		}
		return g, err
	}, o)
}
