package export

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/web/site"
)

func (b *build) web(ctx context.Context, dir string, s shipment) error {
	r, err := b.runtime(ctx, runtimes.Web)
	if err != nil {
		return err
	}
	g, err := b.page(ctx, r, s)
	if err != nil {
		return err
	}
	files, err := site.Files(g)
	if err != nil {
		return err
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return copyFile(filepath.Join(dir, name), files, name)
	})
}

func (b *build) page(ctx context.Context, r runtimes.Runtime, s shipment) (site.Game, error) {
	g := site.Game{
		Config: b.game.Config, Files: s.files, Icon: s.icon, Live: b.Live, Progress: b.finder().Progress,
		Runtime: r.Program, Glue: r.Glue, Notices: slices.Concat(r.Notices, []byte(s.notices)),
	}
	if b.game.UsesCPython() {
		pyodide, err := b.finder().Pyodide(ctx)
		if err != nil {
			return g, err
		}
		g.Pyodide, g.Notices = os.DirFS(pyodide), append(g.Notices, runtimes.PyodideNotice...)
	}
	return g, nil
}
