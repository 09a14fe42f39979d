package game

import (
	"io/fs"
	"sync"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Reopener returns a function that is [Open], but parses only the scripts whose
// text has changed since its last call.
func Reopener(location string, options ...Option) func() (*runner.Game, diag.List) {
	var cache script.Cache
	var sources sync.Map // By name.
	parse := func(files fs.FS, paths []string) ([]*story.Script, diag.List) {
		return cache.Parse(paths, func(name string) (*diag.Source, *diag.Diagnostic) {
			source, fault := diag.Read(files, name)
			if source == nil {
				return nil, fault
			}
			kept, _ := sources.Load(name)
			if old, ok := kept.(*diag.Source); ok && old.Text == source.Text {
				return old, nil
			}
			sources.Store(name, source)
			return source, nil
		})
	}
	return func() (*runner.Game, diag.List) { return playable(open(location, parse, options)) }
}
