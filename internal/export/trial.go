package export

import (
	"context"
	"io"
	"io/fs"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/web/site"
)

// Trial makes the pages on which Studio plays a game, and writes no export. It finds
// the runtime once. The zero Trial is ready, and is for one goroutine.
type Trial struct{ runtime *runtimes.Runtime }

// Site returns the page of a game. lone is its one script, if its folder is not the game.
func (t *Trial) Site(ctx context.Context, g *runner.Game, lone string, messages io.Writer) (fs.FS, error) {
	b := &build{Options: Options{Live: true, Messages: messages}, game: g, loneScript: lone}
	if t.runtime == nil {
		r, err := b.runtime(ctx, runtimes.Web)
		if err != nil {
			return nil, err
		}
		t.runtime = &r
	}
	c, err := b.gather()
	if err != nil {
		return nil, err
	}
	s, err := b.convert(ctx, c, Web)
	if err != nil {
		return nil, err
	}
	page, err := b.page(ctx, *t.runtime, s)
	if err != nil {
		return nil, err
	}
	page.Trial = true
	return site.Files(page)
}
